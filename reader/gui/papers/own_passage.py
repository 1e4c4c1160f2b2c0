"""Fitting the user's matching words into a row."""

from PySide6.QtCore import QRect

from reader.gui.look.painting import Lines, Pen
from reader.gui.papers.excerpts import OwnMatch
from reader.search.marker import Marker

Placed = list[tuple[Lines, int, int]]

_GAP = 8


def lay_out(
    match: OwnMatch, marker: Marker, muted: Pen, pen: Pen, area: QRect, most_lines: int
) -> Placed:
    """The text's name and its passage. In a narrow row, the name gives way to matching words."""
    name = [(muted.lay_out(match.name, area.width()), area.left(), area.top())]
    best: tuple[int, Placed] = (-1, [])
    for indent in (muted.metrics.horizontalAdvance(match.name) + _GAP, 0):
        width = max(area.width() - indent, 1)
        for text in match.passages(marker, most_lines * pen.capacity(width) + 1):
            lines = pen.lay_out(text, width, most_lines, marker.spans(text, match.icon))
            if (shown := len(phrases_shown(lines, marker, match.icon))) > best[0]:
                best = (shown, [*name * bool(indent), (lines, area.left() + indent, area.top())])
            if shown >= len(match.phrases):
                return best[1]
    return best[1]


def phrases_shown(lines: Lines, marker: Marker, field: str) -> set[int]:
    """The numbers of the query's phrases that come before the text is cut off."""
    layout = lines.layout
    if not layout.lineCount():
        return set()
    last = layout.lineAt(layout.lineCount() - 1)
    shown = layout.text()[: last.textStart() + last.textLength()]
    return marker.held_by([shown], field).get(0, set())
