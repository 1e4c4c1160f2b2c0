"""The rich text widget, and how it answers keys, the mouse and the wheel."""

import html

from PySide6 import QtCore
from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from reader.gui.richtext import painting, pictures
from reader.gui.richtext.display import TextDisplay
from reader.markup import is_web_link

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
_LINE_ENDS = (Qt.Key.Key_Home, Qt.Key.Key_End)


class RichText(TextDisplay):
    """A text with links, which leaves to the window every key that does not select or copy."""

    link_clicked = Signal(str)
    clicked = Signal(int)  # at this offset, which is on no link
    released = Signal(QPoint)  # the left button, after a click or a selection, but not on a link

    def __init__(self, parent: QWidget | None = None, *, fit_height: bool = True) -> None:
        super().__init__(parent, fit_height=fit_height)
        self._pressed_link = ""
        self.viewport().setMouseTracking(True)

    # Keys and the wheel

    def _wants(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Copy):
            return self.textCursor().hasSelection()
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        return (
            event.matches(QKeySequence.StandardKey.SelectAll)
            or event.key() in _LINE_ENDS
            or (event.key() in _ARROWS and bool(held))
        )

    def event(self, event: QtCore.QEvent) -> bool:
        if event.type() == QtCore.QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._wants(event))
            return True
        handled = super().event(event)
        # Not in resizeEvent, where a change of height would not reach the viewport.
        if event.type() == QtCore.QEvent.Type.Resize:
            self._adapt_to_width()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        link = self.textCursor().charFormat().anchorHref()
        pages = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and link:
            self.link_clicked.emit(link)
        elif self._wants(event) or (event.key() in pages and not self._fit_height):
            super().keyPressEvent(event)
            self._reveal_caret()
        else:
            event.ignore()

    def _reveal_caret(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (page := area.widget()) and page.isAncestorOf(self):
            caret = self.viewport().mapTo(page, self.cursorRect().center())
            area.ensureVisible(caret.x(), caret.y(), 0, 2 * self._look.em)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fit_height or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().wheelEvent(event)

    # The mouse

    def offset_at(self, point: QPoint) -> int | None:
        """The character under a point of the viewport, or None where there is no text."""
        spot = QPointF(point.x(), point.y() + self.verticalScrollBar().value())
        offsets, on_line = self._composition.offsets, self._line_middle(QPointF(point)).toPoint()
        nearest = offsets.offset(self.cursorForPosition(on_line).position(), round_up=True)
        slack = self._look.em / 4  # so that the gap between two lines is no hole
        for offset in (nearest, nearest - 1):
            start, end = offsets.position(offset), offsets.position(offset + 1, round_up=True)
            for stretch in painting.stretches(self.document(), start, end):
                if stretch.box().adjusted(0, -slack, 0, slack).contains(spot):
                    return offsets.offset(start)
        return None

    def _line_middle(self, point: QPointF) -> QPointF:
        """Move a point onto the nearest line, as Qt takes one between lines for a line break."""
        document, scrolled = self.document(), self.verticalScrollBar().value()
        block = self.cursorForPosition(point.toPoint()).block()
        top = document.documentLayout().blockBoundingRect(block).top() - scrolled
        lines = (block.layout().lineAt(number) for number in range(block.layout().lineCount()))
        middles = (top + line.y() + line.height() / 2 for line in lines)
        nearest = min(middles, key=lambda middle: abs(middle - point.y()), default=point.y())
        return QPointF(point.x(), nearest) if abs(nearest - point.y()) < self._look.em else point

    def _on_a_line(self, event: QMouseEvent) -> QMouseEvent:
        point, buttons = self._line_middle(event.position()), (event.button(), event.buttons())
        return QMouseEvent(event.type(), point, event.globalPosition(), *buttons, event.modifiers())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._on_a_line(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed_link = self.anchorAt(event.position().toPoint()) if left else ""
        super().mousePressEvent(self._on_a_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._on_a_line(event))
        self._hover("" if event.buttons() else self.anchorAt(event.position().toPoint()))

    def leaveEvent(self, event: QtCore.QEvent) -> None:
        self._hover("")

    def _hover(self, link: str) -> None:
        shape = Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)
        if link != self._hovered_link:
            self._hovered_link = link
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._on_a_line(event))
        link, self._pressed_link = self._pressed_link, ""
        clicked = link == self.anchorAt(event.position().toPoint()) and not self.selected_range()
        if clicked and link:
            self.link_clicked.emit(link)
        elif event.button() == Qt.MouseButton.LeftButton:
            if clicked:
                on_line = self._line_middle(event.position()).toPoint()
                position = self.cursorForPosition(on_line).position()
                self.clicked.emit(self._composition.offsets.offset(position))
            self.released.emit(event.position().toPoint())

    def viewportEvent(self, event: QtCore.QEvent) -> bool:
        if isinstance(event, QHelpEvent) and is_web_link(link := self.anchorAt(event.pos())):
            QToolTip.showText(event.globalPos(), f"<qt>{html.escape(link)}</qt>", self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not pictures.offer_copy(self, self.placed_pictures(), event):
            super().contextMenuEvent(event)
