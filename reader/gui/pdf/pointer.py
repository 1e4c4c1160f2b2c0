"""The mouse on the pages: selecting, hovering and clicking."""

from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from reader.gui.actions import Act
from reader.gui.host import Host
from reader.gui.look import as_tooltip
from reader.gui.pdf.area import Area
from reader.gui.pdf.area_drag import AreaDrag
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.selection import Caret, Selection
from reader.gui.pdf.spots import Spot, spot_at
from reader.records.paper import Highlight

_Shape = Qt.CursorShape
_TAKES_AN_AREA = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Pointer(QObject):
    pointed = Signal(object)  # at a Spot, or None
    followed = Signal(object)  # Spot
    menu_requested = Signal(object, QPoint)  # with the highlight under it, or None
    chosen = Signal(object, QPoint)  # the highlight that was clicked, or None for a selection
    back_requested = Signal()

    def __init__(
        self,
        host: Host,
        canvas: Canvas,
        document: Document,
        marks: Marks,
        selection: Selection,
        area: Area,
    ) -> None:
        super().__init__(canvas)
        self._host = host
        self._canvas, self._document, self._marks = canvas, document, marks
        self._selection, self._area = selection, area
        self._drag_of: AreaDrag | None = None
        self._pressed: QPointF | None = None
        self._anchor = Caret(0, 0)
        self._is_dragging = False
        self._last = QPointF()
        self._double_clicked_at = 0.0
        self._edge_scroll = QTimer(self, interval=25)
        self._edge_scroll.timeout.connect(self._drag)
        canvas.viewport().setMouseTracking(True)
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._last = event.position()
            {
                QEvent.Type.MouseButtonPress: self._press,
                QEvent.Type.MouseButtonDblClick: self._press,
                QEvent.Type.MouseButtonRelease: self._release,
            }.get(event.type(), self._move)(event)
        elif isinstance(event, QContextMenuEvent):
            at = self._canvas.point_at(QPointF(event.pos()))
            self.menu_requested.emit(at and self._marks.at(*at), event.globalPos())
        elif isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), as_tooltip(self._remark(event.pos())), self._canvas
            )
        else:
            if event.type() == QEvent.Type.Leave:
                self.pointed.emit(None)
                self._area.hover(None)
            return False
        return True

    def _remark(self, point: QPoint) -> str:
        at, spot = self._canvas.point_at(QPointF(point)), self._spot(QPointF(point))
        highlight = at and self._marks.at(*at)
        if spot and spot.address:
            return spot.address
        comment = [highlight.comment] if highlight and highlight.comment else []
        return "\n".join([*comment, *(self._glosses(*at) if at and not spot else ())])

    def _glosses(self, page: int, x: float, y: float) -> list[str]:
        text = self._document.contents[page].text
        if not (self._host.actions[Act.GLOSSES].isChecked() and text.has_text_at(x, y)):
            return []
        glossary, gap = self._host.workspace.glossary, text.offset_at(x, y)
        return glossary.glosses_at(text.text, gap) or glossary.glosses_at(text.text, gap - 1)

    def _spot(self, point: QPointF) -> Spot | None:
        at = self._canvas.point_at(point)
        return at and spot_at(self._document.contents[at[0]], at[1], at[2])

    def _caret(self, point: QPointF) -> Caret | None:
        at = self._canvas.point_at(point)
        return at and Caret(at[0], self._document.contents[at[0]].text.offset_at(at[1], at[2]))

    def _press(self, event: QMouseEvent) -> None:
        self._canvas.setFocus()
        if event.button() == Qt.MouseButton.BackButton:
            self.back_requested.emit()
        if event.button() != Qt.MouseButton.LeftButton or not (caret := self._caret(self._last)):
            return
        is_third = (
            1000 * (monotonic() - self._double_clicked_at) < QApplication.doubleClickInterval()
        )
        if event.type() == QEvent.Type.MouseButtonDblClick or (is_third and self._is_on(caret)):
            self._selection.select_around(caret, whole_sentence=is_third and self._is_on(caret))
            self._double_clicked_at = monotonic()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._selection.extend(caret)
        else:
            is_forced = self._area.is_armed or bool(event.modifiers() & _TAKES_AN_AREA)
            self._area.clear()
            self._selection.set(caret, caret)
            self._pressed, self._anchor = self._last, caret
            self._drag_of = AreaDrag(
                self._canvas, self._document, self._area, self._last, is_forced
            )

    def _is_on(self, caret: Caret) -> bool:
        return bool(self._selection) and self._selection.start <= caret <= self._selection.end

    def _move(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            at, spot = self._canvas.point_at(self._last), self._spot(self._last)
            is_text = at and self._document.contents[at[0]].text.has_text_at(at[1], at[2])
            shape = _Shape.IBeamCursor if is_text else _Shape.ArrowCursor
            part = at and not _leads(spot) and not self._marks.at(*at) and self._area.part_at(*at)
            if self._area.is_armed or (part and part.kind == "figure"):
                shape = _Shape.CrossCursor
            elif _leads(spot):
                shape = _Shape.PointingHandCursor
            self._canvas.viewport().setCursor(shape)
            self._area.hover(part.rect if part else None)
            self.pointed.emit(spot)
        elif self._is_dragging or (self._last - self._pressed).manhattanLength() > 3:
            self._is_dragging = True
            self.pointed.emit(None)
            self._area.hover(None)
            self._edge_scroll.start()
            self._drag()

    def _drag(self) -> None:
        y, height = self._last.y(), self._canvas.viewport().height()
        self._canvas.scroll_by((min(y, 0) + max(y - height, 0)) / 2)
        point = QPointF(self._last.x(), min(max(y, 0), height))
        if self._drag_of and self._drag_of.takes_area(point):
            self._selection.set(self._anchor, self._anchor)
            self._area.set(self._drag_of.rect(point))
        elif caret := self._caret(point):
            self._area.clear()
            self._selection.set(self._anchor, caret)

    def _release(self, event: QMouseEvent) -> None:
        was_click = self._pressed is not None and not self._is_dragging
        if self._is_dragging and self._selection:
            self._selection.take_whole_words()
        self._pressed, self._is_dragging = None, False
        self._edge_scroll.stop()
        clipboard, where = QGuiApplication.clipboard(), event.globalPosition().toPoint()
        if was_click and _leads(spot := self._spot(self._last)):
            self.followed.emit(spot)
        elif was_click:
            self._select_what_was_clicked(where)
        elif self._area and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(None, where)
        elif self._selection and event.button() == Qt.MouseButton.LeftButton:
            if clipboard.supportsSelection():
                clipboard.setText(self._selection.words(), clipboard.Mode.Selection)
            self.chosen.emit(None, where)

    def _select_what_was_clicked(self, where: QPoint) -> None:
        """Select a highlight, or else a figure or the like, so that the keys can act on it."""
        if not (at := self._canvas.point_at(self._last)):
            return
        if highlight := self._marks.at(*at):
            if highlight.is_area:
                self._area.set(self._marks.placed(at[0])[highlight][0])
            else:
                self._select_words_of(highlight)
            self.chosen.emit(highlight, where)
        elif part := self._area.part_at(*at):
            self._area.set(part.rect)
            self.chosen.emit(None, where)

    def _select_words_of(self, highlight: Highlight) -> None:
        pages = [n for n in sorted(self._document.contents) if highlight in self._marks.placed(n)]
        ends = []
        for side, page in ((0, pages[0]), (-1, pages[-1])):
            rect = self._marks.placed(page)[highlight][side]
            ends.append(Caret(page, self._document.contents[page].text.span_of(rect, rect)[side]))
        self._selection.set(*ends)


def _leads(spot: Spot | None) -> bool:
    return bool(spot and (spot.address or (spot.mention and spot.mention.target)))
