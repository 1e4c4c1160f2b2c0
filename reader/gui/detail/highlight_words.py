"""A highlight's quote and comment as labels, with a search's words marked."""

import html
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from reader.gui.core import tr
from reader.gui.look import Theme, WrappedLabel, shortened
from reader.records.paper import Highlight
from reader.search.marker import Marker

FIELD = "highlight"  # so that only plain words are marked, and not those of `title:`


class Words(NamedTuple):
    text: str
    matches: tuple[tuple[int, int], ...] = ()


def words_of(text: str, marker: Marker | None, longest: int | None = None) -> Words:
    """Of a text that is longer than `longest`, the part that matches, or else its start."""
    text = text.strip()
    if longest is not None:
        if marker and len(text := " ".join(text.split())) > longest:
            is_late = marker.best_place(text, FIELD) > longest // 2
            text = marker.passage(text, longest + 1, (FIELD,)) if is_late else text
        text = shortened(text, longest)
    return Words(text, tuple(marker.spans(text, FIELD)) if marker else ())


def quote_of(highlight: Highlight, marker: Marker | None, longest: int | None) -> Words:
    return words_of(highlight.quote or tr("A marked area"), marker, longest)


def matching(highlights: list[Highlight], marker: Marker) -> list[Highlight]:
    """Those whose quote or comment has words of the search, those with the most first."""
    held = marker.held_by(
        [text for each in highlights for text in (each.quote, each.comment)], FIELD
    )
    counts = {
        number: len(held.get(2 * number, set()) | held.get(2 * number + 1, set()))
        for number in (index // 2 for index in held)
    }
    return [highlights[number] for number in sorted(counts, key=lambda number: -counts[number])]


class MarkedLabel(WrappedLabel):
    def __init__(self, words: Words, theme: Theme, role: str = "") -> None:
        self._words, self._fill = words, theme.palette.match
        super().__init__(words.text)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        super().setText(text)
        if self._words.matches:  # a label marks words only in HTML, so all its text is escaped
            text, pieces, done = self._words.text, [], 0
            for start, end in self._words.matches:
                before, match = html.escape(text[done:start]), html.escape(text[start:end])
                pieces.append(f'{before}<span style="background: {self._fill}">{match}</span>')
                done = end
            pieces.append(html.escape(text[done:]))
            self.setTextFormat(Qt.TextFormat.RichText)
            QLabel.setText(self, f'<p style="white-space: pre-wrap">{"".join(pieces)}</p>')
