"""Laying out and painting one highlight, under its paper's title if it is the paper's first."""

from dataclasses import dataclass, field

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from reader.gui.core import tr
from reader.gui.look import Index, Theme, icons
from reader.gui.look.painting import Lines, Pen, draw_pill
from reader.gui.papers.captions import where_published
from reader.gui.papers.excerpts import bylines, matching_author
from reader.gui.papers.highlights_page.model import HighlightModel
from reader.gui.papers.listing import Listing
from reader.markup import plain_text
from reader.records.paper import Highlight, Paper

_LEFT, _INSET, _RIGHT, _PADDING = 16, 12, 12, 6
_MOST_LINES = 10  # of a quote, which may run for pages, and of a comment
_FIELD = "highlight"  # so that only plain words are marked, and not those of `title:`


@dataclass
class Card:
    """A row's parts, placed from its top left corner."""

    height: int = 0
    texts: list[tuple[Lines, int, int]] = field(default_factory=list)
    rule: int | None = None  # the line between two papers
    top: int = 0  # where the highlight begins, below any title
    stripe: QRectF = field(default_factory=QRectF)
    colour: str = ""
    comment_middle: float | None = None
    link: QRect = field(default_factory=QRect)  # to the page in the PDF

    def add(self, lines: Lines, left: int) -> None:
        self.texts.append((lines, left, self.height))
        self.height += lines.height


class HighlightDelegate(QStyledItemDelegate):
    def __init__(self, theme: Theme, listing: Listing, model: HighlightModel) -> None:
        super().__init__()
        self._theme, self._listing, self._model = theme, listing, model
        self.cards: dict[int, Card] = {}  # by row: those near the screen

    def _pen(self, font: QFont, colour: str) -> Pen:
        return Pen(font, self._theme.colour(colour), self._theme.colour("match"))

    def lay_out(self, row: int, width: int) -> Card:
        model, card = self._model, Card()
        self.cards[row] = card
        rows = model.rows_of(model.place_of(row))
        if row == model.first_without_words:
            pen = self._pen(self._theme.font(12, bold=True), "muted")
            card.rule, card.height = 0, 16
            card.add(pen.lay_out(tr("In papers that match elsewhere"), width - _LEFT), _LEFT)
        elif row == rows.start > 0:
            card.rule = 0
        if row == rows.start and (paper := model.paper(row)):
            self._add_title(card, paper, width - _LEFT - _RIGHT)
        card.top = card.height
        if highlight := model.highlight(row):
            self._add_highlight(card, highlight, width - _LEFT - _INSET - _RIGHT)
        card.height += _PADDING * (row == rows.stop - 1)
        return card

    def _add_title(self, card: Card, paper: Paper, width: int) -> None:
        font, marker, title = self._theme.font, self._listing.marker, plain_text(paper.title)
        card.height += 10
        pen = self._pen(font(13, bold=True), "text")
        card.add(pen.lay_out(title, width, 2, marker.spans(title, "title")), _LEFT)
        authors = bylines(paper, matching_author(paper.people, marker))[-1:]
        byline = "  ·  ".join(filter(None, (*authors, where_published(paper))))
        pen = self._pen(font(12), "muted")
        card.add(pen.lay_out(byline, width, 1, marker.spans(byline, "author")), _LEFT)
        card.height += 3

    def _add_highlight(self, card: Card, highlight: Highlight, width: int) -> None:
        theme, left = self._theme, _LEFT + _INSET
        card.height += _PADDING
        pen = self._pen(theme.reading_font(14), "text" if highlight.quote else "muted")
        quote = self._lines(pen, highlight.quote or tr("A marked area"), width, _MOST_LINES)
        card.stripe = QRectF(_LEFT + 0.5, card.height + 2.5, 4, quote.height - 4)
        card.colour = highlight.colour
        card.add(quote, left)
        if highlight.in_pdf:
            pen, text = self._pen(theme.font(12), "accent"), tr("p. {page}", page=highlight.page)
            size = (pen.metrics.horizontalAdvance(text), pen.line_height)
            last = quote.layout.lineAt(quote.layout.lineCount() - 1)
            if not quote.ellipsis and last.naturalTextWidth() + size[0] + 12 < width:
                card.height -= pen.line_height
            card.link = QRect(left + width - size[0], card.height, *size).adjusted(-8, -4, 8, 4)
            card.add(pen.lay_out(text, width), left + width - size[0])
        if paragraphs := [each for each in highlight.comment.splitlines() if each.strip()]:
            pen, room, indent = self._pen(theme.font(13), "text"), _MOST_LINES, icons.SIZE + 5
            card.height += 4
            card.comment_middle = card.height + pen.line_height / 2
            while paragraphs and room > 0:  # the last line takes all the rest, and so ends in "…"
                text = paragraphs.pop(0) if room > 1 else " ".join(paragraphs)
                card.add(lines := self._lines(pen, text, width - indent, room), left + indent)
                room -= lines.height // pen.line_height or 1
        card.height += _PADDING

    def _lines(self, pen: Pen, text: str, width: int, most: int) -> Lines:
        """A text with its matches marked. Of a long one, the part that has them."""
        marker, text = self._listing.marker, " ".join(text.split()) or " "
        room = most * pen.capacity(width) * 2 // 3
        if len(text) > room and marker.best_place(text, _FIELD) > room // 2:
            text = marker.passage(text, 2 * room, (_FIELD,))
        return pen.lay_out(text, width, most, marker.spans(text[: 2 * room], _FIELD))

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
            top, bottom = card.top if card.colour else 4, card.height - _PADDING * is_last
            fill = theme.colour("selection" if is_current else "hover")
            draw_pill(painter, QRect(8, top, width - 12, bottom - top), fill)
        if card.colour:
            fill_name, ink = theme.palette.tint(card.colour)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(fill_name))
            painter.setPen(QColor(ink))
            painter.drawRoundedRect(card.stripe, 2, 2)
        if card.comment_middle is not None:
            icons.draw(painter, "note", theme.palette.muted, _LEFT + _INSET, card.comment_middle)
        for lines, left, top in card.texts:
            lines.draw(painter, left, top)
        painter.restore()
