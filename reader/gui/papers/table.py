"""The scrolling list itself."""

import json

import numpy as np
from PySide6 import QtGui
from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolTip, QWidget

from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Index, Theme, as_tooltip, give_viewport, reserve_scroll_bar
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.look.painting import CHIP_PADDING, draw_chip
from reader.gui.papers.delegate import GUTTER, PaperDelegate
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons

PAPERS_MIME_TYPE = "application/x-abstract-reader-papers"
_EDGE = 36  # pixels within which a drag scrolls the list


def dragged_ids(data: QMimeData) -> list[int]:
    ids: list[int] = json.loads(bytes(data.data(PAPERS_MIME_TYPE).data()))
    return ids


def drag_as_chip(source: QWidget, data: QMimeData, text: str, theme: Theme) -> None:
    """Drag something, shown as a chip beside the pointer. Returns once it is dropped."""
    area = QRect(0, 0, source.fontMetrics().horizontalAdvance(text) + 2 * CHIP_PADDING, 24)
    picture = QPixmap(area.size() * source.devicePixelRatio())
    picture.setDevicePixelRatio(source.devicePixelRatio())
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_chip(painter, text, area, theme.palette.tint("blue"))
    drag = QDrag(source)
    drag.setMimeData(data)
    drag.setPixmap(picture)
    drag.setHotSpot(QPoint(-12, -12))
    drag.exec(Qt.DropAction.CopyAction)


class PaperTable(QTableView):
    """A table of one column, because a QListView visits every row on each new result."""

    star_clicked = Signal(int)
    papers_moved = Signal(object, object)  # ids, and the paper that they go before or None
    page_requested = Signal(int)  # scroll the abstract down (1) or up (-1)

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, reasons: Reasons
    ) -> None:
        super().__init__()
        give_viewport(self)
        self._theme = theme
        self._listing = listing
        self._delegate = PaperDelegate(theme, workspace, listing, reasons)
        self._reasons = reasons
        self._cursor_top = self._scrolled = 0
        self._pointer = 0
        self._hovered = -1  # row
        self._taller: list[int] = []  # the rows whose height is not the usual one
        self._gap: int | None = None  # the row before which dragged papers would land
        self._look_ahead = delayed(self, self._prepare_next)
        self._edge_scroll = QTimer(self, interval=30)
        self._edge_scroll.timeout.connect(self._scroll_at_edge)
        self._pressed: QPoint | None = None
        self._pressed_on_selection = False
        self.setObjectName("papers")
        self.setAccessibleName(tr("Papers"))
        self.setModel(listing.model)
        self.setSelectionModel(listing.selection)
        self.setShowGrid(False)
        self.setAcceptDrops(True)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        reserve_scroll_bar(self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().hide()
        self._restyle()
        theme.changed.connect(self._restyle)
        listing.about_to_rearrange.connect(self._note_place)
        listing.rows_placed.connect(self._return_to_place)
        for changed in (workspace.changed, reasons.arrived):
            changed.connect(lambda: self.viewport().update())

    def _restyle(self) -> None:
        self._delegate.restyle()
        self._fit_rows()
        self._show_cursor()
        self.viewport().update()

    def _fit_rows(self) -> None:
        # So that scrolling moves the painted rows. The style sheet takes this off again.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        if (height := self._delegate.row_height) != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
            self.verticalScrollBar().setSingleStep(height // 3)
        self._even_rows()
        model, delegate = self._listing.model, self._delegate
        hits = list(self._listing.found.hits) if self._listing.found else []
        with_passage = np.flatnonzero(np.isin(model.ids, hits)).tolist() if hits else []
        heights = dict.fromkeys(model.headings, height)
        heights |= dict.fromkeys(with_passage, delegate.tall_row_height)
        for row, own in heights.items():
            self.setRowHeight(row, own + delegate.heading_height(row))
        self._taller = list(heights)
        self.updateGeometries()

    def _even_rows(self) -> None:
        """Reset the taller rows, as Qt keeps a height by row number, whatever is listed there."""
        while self._taller:
            self.setRowHeight(self._taller.pop(), self.verticalHeader().defaultSectionSize())

    def _note_place(self) -> None:
        self._scrolled = self.verticalScrollBar().value()
        self._cursor_top = self._top_of_cursor() - self._scrolled

    def _top_of_cursor(self) -> int:
        return max(self.verticalHeader().sectionPosition(self._listing.row), 0)

    def _return_to_place(self, fresh: bool) -> None:
        """After a rearrangement, scroll the current row back to where it was on the screen."""
        self._fit_rows()
        self._hovered = -1 if fresh else self._hovered
        offset = self.viewport().height() // 3 if fresh else self._cursor_top
        if not fresh and self._listing.request.is_in_queue_order:  # the row itself was moved
            self.verticalScrollBar().setValue(self._scrolled)
            if self._top_of_cursor() - self._scrolled != offset:
                self._show_cursor()
        else:
            self.verticalScrollBar().setValue(self._top_of_cursor() - offset)
        (self.viewport().repaint if fresh else self.viewport().update)()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not QApplication.mouseButtons():
            self._show_cursor()
        self._look_ahead.start(self._listing.quiet_ms // 2)

    def _prepare_next(self) -> None:
        """Lay out the next row between two presses of `j`, so that the second has only to paint."""
        if (last := self.rowAt(self.viewport().height() - 1)) >= 0:
            self._delegate.prepare(last + 1, self.columnWidth(0))

    def _show_cursor(self) -> None:
        """Scroll the current row into view, with a glimpse of the rows on either side."""
        bar, height = self.verticalScrollBar(), self.rowHeight(self._listing.row)
        top, glimpse = self._top_of_cursor(), min(height, (self.viewport().height() - height) // 2)
        lowest = top + height + glimpse - self.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), top - glimpse))

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() != event.oldSize().height():
            self.updateGeometries()
            self._show_cursor()

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() == Qt.Key.Key_Space:
            self.page_requested.emit(-1 if shift else 1)
        elif event.key() in ENTER_KEYS:  # on a Mac, Qt would not activate the row
            self.activated.emit(self.currentIndex())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and not shift:
            self._listing.move_to(0 if event.key() == Qt.Key.Key_Home else self.model().rowCount())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the cursor, nor read every title."""

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        below_top = point.y() - self.rowViewportPosition(index.row())
        if not index.isValid() or below_top < self._delegate.heading_height(index.row()):
            return
        if plain and point.x() < GUTTER:
            self.star_clicked.emit(int(self._listing.model.ids[index.row()]))
            return
        self._pressed = point if plain else None
        # A press on the selection may begin a drag of all of it, so the release decides.
        self._pressed_on_selection = plain and self.selectionModel().isSelected(index)
        if not self._pressed_on_selection:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        if self._pressed is not None and event.buttons():
            distance = (event.position().toPoint() - self._pressed).manhattanLength()
            if distance > QApplication.startDragDistance():
                self._pressed = None
                self._drag()

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        if self._pressed is not None and self._pressed_on_selection:
            self._listing.move_to(self.indexAt(self._pressed).row())
        self._pressed = None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QtGui.QHoverEvent):
            has_left = event.type() == QEvent.Type.HoverLeave
            self._hover(-1 if has_left else self.rowAt(round(event.position().y())))
        if isinstance(event, QtGui.QHelpEvent):
            reason = self._reasons.on_show(self.indexAt(event.pos()).row()) or ""
            QToolTip.showText(event.globalPos(), as_tooltip(reason), self)
            return True
        return super().viewportEvent(event)

    def _hover(self, row: int) -> None:
        before, self._hovered = self._hovered, row
        if row != before:
            for each in (before, row):
                self.update(self.model().index(each, 0))

    def dragEnterEvent(self, event: QtGui.QDragEnterEvent) -> None:
        is_ours = event.mimeData().hasFormat(PAPERS_MIME_TYPE)
        event.setAccepted(is_ours and self._listing.request.is_in_queue_order)

    def dragMoveEvent(self, event: QtGui.QDragMoveEvent) -> None:
        self._pointer = event.position().toPoint().y()
        self._edge_scroll.start()
        self._scroll_at_edge()
        event.accept()

    def _scroll_at_edge(self) -> None:
        bar, height = self.verticalScrollBar(), self._delegate.row_height
        past_edge = min(self._pointer - _EDGE, 0) + max(self._pointer + _EDGE - self.height(), 0)
        bar.setValue(bar.value() + past_edge // 2)
        ordered = len(self._listing.model.exact)
        self._gap = min(round((self._pointer + bar.value()) / height), ordered)
        self.viewport().update()

    def dragLeaveEvent(self, event: QtGui.QDragLeaveEvent) -> None:
        self._end_drag()

    def dropEvent(self, event: QtGui.QDropEvent) -> None:
        if self._gap is not None:
            ids = dragged_ids(event.mimeData())
            model = self._listing.model
            later = model.ids[model.exact][self._gap :]
            followers = later[~np.isin(later, ids)]
            self.papers_moved.emit(ids, int(followers[0]) if len(followers) else None)
            event.accept()
        self._end_drag()

    def _end_drag(self) -> None:
        self._gap = None
        self._edge_scroll.stop()
        self.viewport().update()

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        """Qt's own loop would draw a style under each row, and add a tenth to a keystroke."""
        area, listing = event.rect(), self._listing
        width, first, last = self.columnWidth(0), self.rowAt(area.top()), self.rowAt(area.bottom())
        rows = range(first, last + 1 or len(listing.model.ids)) if first >= 0 else ()
        focused = listing.row if self.hasFocus() else -1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, self._theme.colour("surface"))
            for row in rows:
                self._delegate.paint(
                    painter,
                    QRect(0, self.rowViewportPosition(row), width, self.rowHeight(row)),
                    row,
                    selected=listing.selection.isSelected(listing.model.createIndex(row, 0)),
                    hovered=row == self._hovered,
                    focused=row == focused,
                )
            if self._gap is not None:
                top = max(self._gap * self._delegate.row_height - self.verticalOffset() - 1, 0)
                painter.fillRect(8, top, width - 12, 2, self._theme.colour("accent"))

    def _drag(self) -> None:
        ids = self._listing.selected_ids()
        data = QMimeData()
        data.setData(PAPERS_MIME_TYPE, json.dumps(ids).encode())
        text = tr("{count:,} {count:paper|papers}", count=len(ids))
        drag_as_chip(self, data, text, self._theme)
