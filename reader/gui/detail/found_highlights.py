"""The highlights that a search has found, above the abstract, as their list is out of view."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reader.gui.detail.highlight_list import page_link, stripe
from reader.gui.detail.highlight_words import (
    FIELD,
    MarkedLabel,
    Words,
    matching,
    quote_of,
    words_of,
)
from reader.gui.look import Theme, column, discard, panel, row
from reader.records.paper import Highlight, Paper
from reader.search.marker import Marker

_MOST_SHOWN = 2
_IN_VIEW = 3  # the first rows of the list, if no abstract comes before it
_LONGEST = 180  # characters


class FoundHighlights(QWidget):
    place_requested = Signal(object)  # Highlight, in a PDF

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._shown: object = None
        self.rows: list[QWidget] = []
        self._column = column(spacing=8, margins=(0, 4))
        self.setLayout(self._column)
        self.hide()

    def show_matches(self, paper: Paper | None, marker: Marker) -> None:
        """A quote from the abstract is marked there, so it comes here only for its comment."""
        highlights = paper.highlights[0 if paper.abstract else _IN_VIEW :] if paper else []
        found = [
            each
            for each in matching(highlights, marker)
            if each.in_pdf or marker.held_by([each.comment], FIELD)
        ]
        shown = [
            (each, quote_of(each, marker, _LONGEST), words_of(each.comment, marker, _LONGEST))
            for each in found[:_MOST_SHOWN]
        ]
        if (state := (shown, self._theme.palette, self._theme.font().pixelSize())) == self._shown:
            return
        self._shown = state
        for old in self.rows:
            self._column.removeWidget(old)
            discard(old)
        self.rows = [self._row(*each) for each in shown]
        for new in self.rows:
            self._column.addWidget(new)
        self.setVisible(bool(shown))

    def _row(self, highlight: Highlight, quote: Words, comment: Words) -> QWidget:
        theme = self._theme
        words = column(spacing=2)
        for text, role in ((quote, "muted" if comment.text else ""), (comment, "")):
            if text.text:
                words.addWidget(label := MarkedLabel(text, theme, role))
                label.setFont(theme.reading_font(14) if text is quote else theme.font(13))
        if highlight.in_pdf:
            words.addLayout(page_link(highlight, partial(self.place_requested.emit, highlight)))
        layout = row(stripe(theme, highlight), words, spacing=10)
        layout.setStretchFactor(words, 1)
        return panel(layout)
