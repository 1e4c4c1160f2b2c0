"""A scrolling column of cards, whose heights differ."""

from PySide6.QtCore import QAbstractListModel, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from reader.gui.core.gallery import gallery
from reader.gui.look import Theme, give_viewport, reserve_scroll_bar
from reader.gui.papers.cards import CardDelegate

_USUAL_HEIGHT = 80  # taken for a row until it comes near the screen
_MOST_KEPT = 300


class CardTable(QTableView):
    """Only the rows near the screen are laid out, as all of 10,000 would take seconds."""

    def __init__(self, theme: Theme, rows: QAbstractListModel, delegate: CardDelegate) -> None:
        super().__init__()
        give_viewport(self)
        self._delegate = delegate
        self._is_fitting = False
        self.setModel(rows)
        self.setItemDelegate(delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        reserve_scroll_bar(self)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(_USUAL_HEIGHT)
        self.verticalHeader().hide()
        self.verticalScrollBar().setSingleStep(_USUAL_HEIGHT // 3)
        self.verticalScrollBar().valueChanged.connect(lambda: self._fit())
        theme.changed.connect(self._lay_out_again)
        gallery().changed.connect(self._lay_out_again)
        gallery().decoded.connect(self._repaint)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def _show_cursor(self) -> None:
        row, height = self.row, self.viewport().height()
        self._fit(row, min(max(self.rowViewportPosition(row), 0), height))
        spare = max(height - self.rowHeight(row), 0)
        glimpse = min(_USUAL_HEIGHT // 2, spare // 2)
        self._fit(row, min(max(self.rowViewportPosition(row), glimpse), spare - glimpse))

    def _fit(self, anchor: int | None = None, top: int = 0) -> None:
        """Give their heights to the rows within a screen of one, and put that one at `top`.

        By default it is the first in sight, and stays put, so that scrolling never jumps.
        """
        if self._is_fitting or not self.model().rowCount():
            return
        bar, cards = self.verticalScrollBar(), self._delegate.cards
        width, height = self.viewport().width(), self.viewport().height()
        is_at_end = anchor is None and 0 < bar.value() == bar.maximum()
        if anchor is None:
            anchor = max(self.verticalHeader().logicalIndexAt(0), 0)
            top = self.rowViewportPosition(anchor)
        self._is_fitting = True
        if len(cards) > _MOST_KEPT:
            cards.clear()
        for rows, room in (
            (range(anchor, self.model().rowCount()), height - min(top, 0)),
            (range(anchor - 1, -1, -1), height),
        ):
            for row in rows:
                if row not in cards:
                    cards[row] = self._delegate.lay_out(row, width)
                    self.setRowHeight(row, cards[row].height)
                if (room := room - cards[row].height) < 0:
                    break
        self.updateGeometries()
        wanted = self.verticalHeader().sectionPosition(anchor) - top
        bar.setValue(bar.maximum() if is_at_end else wanted)
        self._is_fitting = False
        self.viewport().update()

    def _repaint(self) -> None:
        self.viewport().update()

    def _lay_out_again(self) -> None:
        self._delegate.cards.clear()
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out_again()

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the cursor, nor read every highlight."""
