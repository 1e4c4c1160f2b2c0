"""Laying out and painting one highlight, under its paper's title if it is the paper's first."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem

from reader.gui.core import tr
from reader.gui.look import Index, Theme
from reader.gui.look.painting import draw_pill
from reader.gui.papers.cards import PADDING, Card, CardDelegate
from reader.gui.papers.highlights_page.model import HighlightModel
from reader.gui.papers.listing import Listing
from reader.search.marker import Marker

_LEFT, _RIGHT = 16, 12


class HighlightDelegate(CardDelegate):
    def __init__(self, theme: Theme, listing: Listing, model: HighlightModel) -> None:
        super().__init__(theme)
        self._listing, self._model = listing, model

    @property
    def marker(self) -> Marker:
        return self._listing.marker

    def lay_out(self, row: int, width: int) -> Card:
        model, card = self._model, Card(_LEFT, width - _LEFT - _RIGHT)
        rows = model.rows_of(model.place_of(row))
        if row == model.first_without_words:
            pen = self._pen(self._theme.font(12, bold=True), "muted")
            card.rule, card.height = 0, 16
            card.add(pen.lay_out(tr("In papers that match elsewhere"), width - _LEFT), _LEFT)
        elif row == rows.start > 0:
            card.rule = 0
        if row == rows.start and (paper := model.paper(row)):
            card.height += 10
            self._add_title(card, paper)
            card.height += 3
        card.top = card.height
        if highlight := model.highlight(row):
            self._add_highlight(card, highlight)
        card.height += PADDING * (row == rows.stop - 1)
        return card

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, listing = self._theme, self._listing
        if (card := self.cards.get(index.row())) is None:
            return
        painter.fillRect(option.rect, theme.colour("surface"))  # over Qt's own selection
        painter.save()
        painter.translate(option.rect.topLeft())
        width, place = option.rect.width(), self._model.place_of(index.row())
        if card.rule is not None:
            painter.fillRect(_LEFT, card.rule, width - _LEFT - _RIGHT, 1, theme.colour("line"))
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        if listing.selected_count > 1:
            is_current = listing.selection.isSelected(listing.model.index(place))
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            is_last = index.row() == self._model.rows_of(place).stop - 1
            top, bottom = card.top if card.colour else 4, card.height - PADDING * is_last
            fill = theme.colour("selection" if is_current else "hover")
            draw_pill(painter, QRect(8, top, width - 12, bottom - top), fill)
        self._draw(painter, card)
        painter.restore()
