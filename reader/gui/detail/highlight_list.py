"""A paper's highlights in reading order, including those that its abstract no longer contains."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QScrollArea, QWidget

from reader.gui.core import delayed, tr
from reader.gui.detail.highlight_words import MarkedLabel, Words, matching, quote_of, words_of
from reader.gui.detail.thumbnail import Thumbnail
from reader.gui.look import (
    STRETCH,
    IconButton,
    Theme,
    button,
    column,
    discard,
    label,
    panel,
    row,
)
from reader.records.paper import Highlight
from reader.search.marker import Marker, marker_for

Placed = dict[Highlight, tuple[int, int] | None]

_AT_FIRST = 8  # rows, so that passing a well-read paper does not hold the list up
_AT_ONCE = 200
_LAID_OUT_MS = 50  # by which time Qt has laid out a new row
_LONGEST_QUOTE = 400  # characters shown of a PDF's highlight, which may run for pages
_LONGEST_CAPTION = 140


class _Comment(MarkedLabel):
    clicked = Signal()

    def __init__(self, words: Words, theme: Theme) -> None:
        super().__init__(words, theme)
        self.setCursor(Qt.CursorShape.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


class HighlightList(QWidget):
    comment_clicked = Signal(object)  # Highlight
    menu_requested = Signal(object, QPoint)  # Highlight
    place_requested = Signal(object)  # Highlight, in a PDF

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.pixels: float = 14
        self._placed: Placed = {}
        self._marker, self._has_matches = marker_for(""), False
        self._most = _AT_FIRST
        self._made: dict[object, QWidget] = {}  # the rows, each by everything that it shows
        self.more = button("", self._show_more, "link")
        self._column = column(8, label(tr("Highlights"), "section"), row(self.more, STRETCH))
        self.setLayout(self._column)
        self._soon = delayed(self, self._show_more, 200)  # after the first page is painted
        self.shelf: QScrollArea | None = None  # the area that holds this list beside the page
        self.hide()

    @property
    def rows(self) -> list[QWidget]:
        return list(self._made.values())

    def lines_of(self, highlight: Highlight) -> list[QRectF]:
        """Where a highlight's quote is in the list, whatever its colour and comment are by now."""
        self._column.activate()
        rows = (
            row
            for each, row in zip(self._placed, self.rows, strict=False)
            if each.uid == highlight.uid
        )
        quotes = filter(None, (each.findChild(QLabel, "quote") for each in rows))
        return [QRectF(each.mapTo(self, QPoint()), each.size().toSizeF()) for each in quotes]

    def set_complete(self, is_complete: bool) -> None:
        if is_complete:
            self._soon.start()
        else:
            self._soon.stop()
            self._most = _AT_FIRST

    def _show_more(self) -> None:
        self._most += _AT_ONCE
        self.show_highlights(self._placed)

    def show_matches(self, marker: Marker) -> None:
        self._marker = marker
        if self._has_matches or matching(list(self._placed), marker):
            self.show_highlights(self._placed)

    def show_highlights(self, placed: Placed) -> None:
        """`placed` has the highlights in reading order, each with its range in the abstract."""
        fresh = placed.keys() - self._placed.keys()
        self._placed, old, self._made = placed, self._made, {}
        look = (self._theme.palette.surface, self._theme.font(self.pixels).pixelSize())
        found = set(matching(list(placed), self._marker))
        self._has_matches = bool(found)
        for number, (highlight, place) in enumerate(islice(placed.items(), self._most)):
            marker = self._marker if highlight in found else None
            longest = _LONGEST_CAPTION if highlight.picture else _LONGEST_QUOTE
            quote = quote_of(highlight, marker, longest if highlight.in_pdf else None)
            comment = words_of(highlight.comment, marker)
            shown = (highlight, bool(place or highlight.in_pdf), quote, comment)
            made = old.pop((shown, look)) if (shown, look) in old else self._row(*shown)
            self._made[shown, look] = made
            if self._column.indexOf(made) != number + 2:
                self._column.insertWidget(number + 2, made)
                made.show()
            if fresh == {highlight}:
                QTimer.singleShot(_LAID_OUT_MS, made, partial(self._reveal, made))
        for each in old.values():
            self._column.removeWidget(each)
            discard(each)
        self.more.setText(tr("Show {count:,} more", count=min(len(placed) - self._most, _AT_ONCE)))
        self.more.setVisible(len(placed) > self._most)
        self.setVisible(bool(placed))

    def _reveal(self, made: QWidget) -> None:
        if self.shelf and self.shelf.isAncestorOf(made):
            self.shelf.ensureWidgetVisible(made, 0, 8)

    def _row(self, highlight: Highlight, is_placed: bool, quoted: Words, said: Words) -> QWidget:
        theme = self._theme
        quote = MarkedLabel(
            quoted, theme, "muted" if highlight.comment or highlight.picture else ""
        )
        quote.setObjectName("quote")
        quote.setFont(theme.reading_font(self.pixels))
        words = column(quote, spacing=2)
        if highlight.picture:
            thumbnail = Thumbnail(theme, highlight)
            thumbnail.clicked.connect(partial(self.place_requested.emit, highlight))
            words.insertWidget(0, thumbnail)
            words.insertSpacing(1, 2)
        if highlight.comment:
            comment = _Comment(said, theme)
            comment.clicked.connect(partial(self.comment_clicked.emit, highlight))
            comment.setFont(theme.font(self.pixels - 1))
            words.addWidget(comment)
        if not is_placed:
            words.addWidget(label(tr("No longer in the abstract"), "danger", wrap=True))
        more = IconButton(theme, "more", tr("Change this highlight"), text=False)
        more.clicked.connect(
            lambda: self.menu_requested.emit(highlight, more.mapToGlobal(more.rect().bottomLeft()))
        )
        if highlight.in_pdf:
            words.addLayout(page_link(highlight, partial(self.place_requested.emit, highlight)))
        layout = row(stripe(theme, highlight), words, column(more, STRETCH), spacing=10)
        layout.setStretchFactor(words, 1)
        return panel(layout)


def stripe(theme: Theme, highlight: Highlight) -> QFrame:
    made = QFrame()
    made.setFixedWidth(4)
    fill, ink = theme.palette.tint(highlight.colour)
    made.setStyleSheet(f"background: {fill}; border: 1px solid {ink}; border-radius: 2px")
    return made


def page_link(highlight: Highlight, clicked: Callable[[], object]) -> QLayout:
    link = button(tr("p. {page}", page=highlight.printed_page), clicked, "link")
    link.setObjectName("pageLink")
    return row(link, STRETCH)
