"""The scrolling highlights. The listing's current paper is always that of the current one."""

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QPoint, Qt, Signal, SignalInstance

from reader.gui.actions import Act, Actions
from reader.gui.core import tr
from reader.gui.look import Index, Theme
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.papers.card_table import CardTable
from reader.gui.papers.highlights_page.delegate import HighlightDelegate
from reader.gui.papers.highlights_page.model import HighlightModel
from reader.gui.papers.listing import Listing
from reader.gui.richtext import pictures


class HighlightTable(CardTable):
    opened = Signal(object)  # each has a Highlight of the current paper
    reached = Signal(object)  # by the cursor
    removal_requested = Signal(object)
    menu_requested = Signal(object, QPoint)
    page_requested = Signal(int)  # scroll the abstract down (1) or up (-1)

    def __init__(self, theme: Theme, listing: Listing, actions: Actions) -> None:
        rows = HighlightModel(listing)
        super().__init__(theme, rows, HighlightDelegate(theme, listing, rows))
        self._listing, self._actions, self.rows = listing, actions, rows
        # The current paper, its current highlight's number, and that row's place on the screen.
        self._place: tuple[int | None, int, int] = (None, 0, 0)
        self.setObjectName("papers")
        self.setAccessibleName(tr("Highlights"))
        self._follow_rows(fresh=True)
        listing.about_to_rearrange.connect(self._note_place)
        listing.rows_placed.connect(self._follow_rows)
        listing.selection_changed.connect(self._follow_paper)

    def _note_place(self) -> None:
        first = self.rows.rows_of(self._listing.row).start
        self._place = (self._listing.paper_id, self.row - first, self.rowViewportPosition(self.row))

    def _follow_rows(self, fresh: bool) -> None:
        """Keep the cursor's highlight at its place on the screen."""
        listing, (paper_id, number, top) = self._listing, self._place
        scrolled, self._is_fitting = self.verticalScrollBar().value(), True
        self._delegate.cards.clear()
        self.rows.follow_listing()
        if rows := self.rows.rows_of(listing.row):
            is_same = not fresh and listing.model.ids[listing.row] == paper_id
            number = min(max(number, 0), len(rows) - 1) if is_same else 0
            self.setCurrentIndex(self.rows.index(rows[number]))
        self._is_fitting = False
        height = self.viewport().height()
        if fresh or -height < top < height:
            self._fit(max(self.row, 0), height // 3 if fresh else top)
        else:  # the user has scrolled away from the cursor
            self.verticalScrollBar().setValue(scrolled)
            self._fit()

    def _follow_paper(self) -> None:
        if (rows := self.rows.rows_of(self._listing.row)) and self.row not in rows:
            self.setCurrentIndex(self.rows.index(rows.start))
        self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self._is_fitting or not current.isValid():
            return
        if (place := self.rows.place_of(current.row())) != self._listing.row:
            self._listing.move_to(place)
        if not QtGui.QGuiApplication.mouseButtons():
            self._show_cursor()
        self._emit_current(self.reached)

    def _emit_current(self, signal: SignalInstance) -> None:
        if highlight := self.rows.highlight(self.row):
            signal.emit(highlight)

    def _is_removal(self, event: QtGui.QKeyEvent) -> bool:
        return self._actions.with_key(QtGui.QKeySequence(event.keyCombination())) == Act.TRASH

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QtGui.QKeyEvent):
            is_copy = event.matches(QtGui.QKeySequence.StandardKey.Copy)
            if is_copy or self._is_removal(event):  # they mean the highlight here, not its paper
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._emit_current(self.opened)
        elif self._is_removal(event):
            if not event.isAutoRepeat():
                self._emit_current(self.removal_requested)
        elif event.matches(QtGui.QKeySequence.StandardKey.Copy) and self._copy_picture():
            event.accept()
        elif event.key() == Qt.Key.Key_Space:
            is_back = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.page_requested.emit(-1 if is_back else 1)
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            last = self.rows.rowCount() - 1
            self.setCurrentIndex(self.rows.index(last * (event.key() == Qt.Key.Key_End)))
        else:
            super().keyPressEvent(event)

    def _copy_picture(self) -> bool:
        highlight = self.rows.highlight(self.row)
        return bool(highlight and highlight.picture and pictures.copy(highlight.picture))

    def _is_on_link(self, point: QPoint) -> bool:
        row = self.rowAt(point.y())
        card = self._delegate.cards.get(row)
        return bool(card and card.link.contains(point - QPoint(0, self.rowViewportPosition(row))))

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        point = event.position().toPoint()
        is_on_link, index = self._is_on_link(point), self.indexAt(point)
        if not index.isValid():
            return
        self.setCurrentIndex(index)
        self._listing.select_one()
        # The abstract is beside the page anyway, but a PDF replaces it and so takes a clear wish.
        highlight = self.rows.highlight(self.row)
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        is_left = event.button() == Qt.MouseButton.LeftButton
        if highlight and is_left and (is_on_link or is_double or not highlight.in_pdf):
            self.opened.emit(highlight)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        shapes, is_on_link = Qt.CursorShape, self._is_on_link(event.position().toPoint())
        self.viewport().setCursor(shapes.PointingHandCursor if is_on_link else shapes.ArrowCursor)

    def contextMenuEvent(self, event: QtGui.QContextMenuEvent) -> None:
        where = event.globalPos()
        if event.reason() != QtGui.QContextMenuEvent.Reason.Mouse:
            where = self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).center())
        elif not self.indexAt(event.pos()).isValid():
            return
        if highlight := self.rows.highlight(self.row):
            self.menu_requested.emit(highlight, where)
