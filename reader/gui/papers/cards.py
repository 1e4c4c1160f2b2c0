"""Rows that show a paper's title, a highlight or a note, each laid out once and then painted."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainter
from PySide6.QtWidgets import QStyledItemDelegate

from reader.gui.core import tr
from reader.gui.look import Theme, icons
from reader.gui.look.painting import Lines, Pen
from reader.gui.papers.captions import where_published
from reader.gui.papers.excerpts import bylines, matching_author
from reader.gui.richtext import pictures
from reader.markup import plain_text
from reader.records.paper import Highlight, Paper
from reader.search.marker import Marker

PADDING = 6
_INSET = 12
_MOST_LINES = 10  # of a quote, which may run for pages, and of a comment
_CAPTION_LINES = 2
_FIELD = "highlight"  # so that only plain words are marked, and not those of `title:`


@dataclass
class Card:
    """A row's parts, placed from its top left corner."""

    left: int
    width: int  # of its texts, from `left`
    height: int = 0
    texts: list[tuple[Lines, int, int]] = field(default_factory=list)
    rule: int | None = None  # the line between two papers
    top: int = 0  # where the highlight begins, below any title
    stripe: QRectF = field(default_factory=QRectF)
    colour: str = ""
    pencil: tuple[int, float] | None = None  # the left and the middle of the icon by own words
    link: QRect = field(default_factory=QRect)  # to the page in the PDF
    picture: tuple[str, QRectF] | None = None  # an area's, by name

    def add(self, lines: Lines, left: int) -> None:
        self.texts.append((lines, left, self.height))
        self.height += lines.height


class CardDelegate(QStyledItemDelegate):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.cards: dict[int, Card] = {}  # by row: those near the screen

    @property
    def marker(self) -> Marker:
        raise NotImplementedError

    def lay_out(self, row: int, width: int) -> Card:
        raise NotImplementedError

    def _pen(self, font: QFont, colour: str) -> Pen:
        return Pen(font, self._theme.colour(colour), self._theme.colour("match"))

    def _add_title(self, card: Card, paper: Paper, most_lines: int = 2, remark: str = "") -> None:
        font, marker, title = self._theme.font, self.marker, plain_text(paper.title)
        pen = self._pen(font(13, bold=most_lines > 1), "text")  # one line heads nothing
        card.add(
            pen.lay_out(title, card.width, most_lines, marker.spans(title, "title")), card.left
        )
        authors = bylines(paper, matching_author(paper.people, marker))[-1:]
        byline = "  ·  ".join(filter(None, (remark, *authors, where_published(paper))))
        pen = self._pen(font(12), "muted")
        card.add(pen.lay_out(byline, card.width, 1, marker.spans(byline, "author")), card.left)

    def _add_highlight(self, card: Card, highlight: Highlight) -> None:
        theme, left, width = self._theme, card.left + _INSET, card.width - _INSET
        card.height += PADDING
        top, most = card.height, _CAPTION_LINES if highlight.picture else _MOST_LINES
        if highlight.picture:
            self._add_picture(card, highlight.picture, left, width)
        is_quote = highlight.quote and not highlight.picture
        pen = self._pen(theme.reading_font(14), "text" if is_quote else "muted")
        quote = self._lines(pen, highlight.quote or tr("A marked area"), width, most)
        card.add(quote, left)
        card.stripe = QRectF(card.left + 0.5, top + 2.5, 4, card.height - top - 4)
        card.colour = highlight.colour
        if highlight.in_pdf:
            pen, text = (
                self._pen(theme.font(12), "accent"),
                tr("p. {page}", page=highlight.printed_page),
            )
            size = (pen.metrics.horizontalAdvance(text), pen.line_height)
            last = quote.layout.lineAt(quote.layout.lineCount() - 1)
            if not quote.ellipsis and last.naturalTextWidth() + size[0] + 12 < width:
                card.height -= pen.line_height
            card.link = QRect(left + width - size[0], card.height, *size).adjusted(-8, -4, 8, 4)
            card.add(pen.lay_out(text, width), left + width - size[0])
        self._add_own_words(card, highlight.comment, _INSET)
        card.height += PADDING

    def _add_picture(self, card: Card, name: str, left: int, width: int) -> None:
        em = self._theme.font().pixelSize()
        ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
        size = pictures.fitted(name, QSizeF(width, pictures.THUMBNAIL_EMS * em), em, ratio)
        card.picture = (name, QRectF(QPointF(left, card.height + 2), QSizeF(size)))
        card.height += size.height() + PADDING

    def _add_own_words(self, card: Card, words: str, inset: int, room: int = _MOST_LINES) -> None:
        if paragraphs := [each for each in words.splitlines() if each.strip()]:
            pen, indent = self._pen(self._theme.font(13), "text"), inset + icons.SIZE + 5
            card.height += 4
            card.pencil = (card.left + inset, card.height + pen.line_height / 2)
            while paragraphs and room > 0:  # the last line takes all the rest, and so ends in "…"
                text = paragraphs.pop(0) if room > 1 else " · ".join(paragraphs)
                lines = self._lines(pen, text, card.width - indent, room)
                card.add(lines, card.left + indent)
                room -= lines.height // pen.line_height or 1

    def _lines(self, pen: Pen, text: str, width: int, most: int) -> Lines:
        """A text with its matches marked. Of a long one, the part that has them."""
        marker, text = self.marker, " ".join(text.split()) or " "
        room = most * pen.capacity(width) * 2 // 3
        if len(text) > room and marker.best_place(text, _FIELD) > room // 2:
            text = marker.passage(text, 2 * room, (_FIELD,))
        return pen.lay_out(text, width, most, marker.spans(text[: 2 * room], _FIELD))

    def _draw(self, painter: QPainter, card: Card) -> None:
        theme = self._theme
        if card.colour:
            fill_name, ink = theme.palette.tint(card.colour)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(fill_name))
            painter.setPen(QColor(ink))
            painter.drawRoundedRect(card.stripe, 2, 2)
        if card.picture:
            pictures.paint(painter, *card.picture, theme.font(), theme.colour("text"))
        if card.pencil:
            icons.draw(painter, "note", theme.palette.muted, *card.pencil)
        for lines, left, top in card.texts:
            lines.draw(painter, left, top)
