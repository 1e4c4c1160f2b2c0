"""A page's text in reading order, with the place of each character."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from reader.formats.identifiers import letters
from reader.pdf import typography
from reader.records.paper import Highlight, Rect

Box = tuple[float, float, float, float]  # left, bottom, right, top
Span = tuple[int, int]

_AS_READ = re.compile("[\\s\xad\u2010-\u2015'\"‘’“”-]+")
_EDGES = ".,;:。，；："
_SOUGHT_LETTERS = 20  # a shorter quote would be found in the wrong place
_CAPTION_GAP = 20  # points from an area's edge to a line of its caption, inside it or outside
_SOUGHT_PAGES = 2  # searched before and after a highlight's own page


def upright(box: Box, turns: int) -> Box:
    """Rotate a box so that text which is set at `turns` quarter turns runs from left to right."""
    for _ in range(turns % 4):
        box = (box[1], -box[2], box[3], -box[0])
    return box


def _middles_of_sides(rect: Rect) -> list[tuple[float, float]]:
    """The two points at which a line of text enters and leaves a rectangle."""
    x, y = (rect.left + rect.right) / 2, (rect.bottom + rect.top) / 2
    is_wide = rect.right - rect.left >= (rect.top - rect.bottom) / 3
    return [(rect.left, y), (rect.right, y)] if is_wide else [(x, rect.bottom), (x, rect.top)]


def is_repeat(comment: str, quote: str) -> bool:
    """Whether a comment is only the marked words, which some programs copy into it.

    Each reads line ends, ligatures and the sentence's end in its own way.
    """
    said, marked = (_AS_READ.sub("", normalize("NFKC", t)).strip(_EDGES) for t in (comment, quote))
    return said == marked != "" or comment.split() == quote.split()


def pages_for(highlight: Highlight, pdf: str, count: int) -> list[int]:
    """The pages of a PDF on which a highlight may lie, the likeliest first."""
    pages, first = [rect.page for rect in highlight.rects], highlight.page or 1
    if highlight.pdf != pdf and not highlight.is_area:
        pages += (first + sign * away for away in range(1, _SOUGHT_PAGES + 1) for sign in (1, -1))
    return [page for page in dict.fromkeys(pages) if 1 <= page <= count]


class Line(NamedTuple):
    """A line's span in the page's text, and its box, rotated so that it reads left to right."""

    start: int
    end: int
    left: float
    bottom: float
    right: float
    top: float
    turns: int
    size: float  # of its font, in points
    font: str = ""  # of its first letter
    raised: tuple[int, ...] = ()  # the places of its superscripts, from its start

    def distance(self, x: float, y: float) -> float:
        """How far a point is from the line. Any way sideways costs extra, to stay in a column."""
        along, across, _, _ = upright((x, y, x, y), self.turns)
        beside = max(self.left - along, along - self.right, 0)
        return max(self.bottom - across, across - self.top, 0) + beside / 2 + bool(beside)


@dataclass(frozen=True)
class PageText:
    number: int  # from 1
    text: str  # in which only a paragraph ends with a line break
    lines: list[Line]
    edges: "array[float]"  # where each character begins and ends along its line
    body_end: int  # running heads, page numbers and footnotes come after this

    def words(self, start: int, end: int) -> str:
        return typography.clean(self.text[start:end]).strip()

    def line_at(self, offset: int) -> int:
        return max(bisect_right(self.lines, offset, key=lambda line: line.start) - 1, 0)

    def rects(self, start: int, end: int) -> list[Rect]:
        found = []
        for line in self.lines[self.line_at(start) : self.line_at(end) + 1]:
            if edges := self.edges[2 * max(start, line.start) : 2 * min(end, line.end)]:
                box = upright((min(edges), line.bottom, max(edges), line.top), -line.turns)
                found.append(Rect(self.number, *(round(edge, 2) for edge in box)))
        return found

    def nearest_line(self, x: float, y: float) -> Line | None:
        return min(self.lines, key=lambda line: line.distance(x, y), default=None)

    def has_text_at(self, x: float, y: float) -> bool:
        line = self.nearest_line(x, y)
        return line is not None and line.distance(x, y) < line.size / 4

    def offset_at(self, x: float, y: float) -> int:
        """The gap between two characters that is nearest to a point."""
        if (line := self.nearest_line(x, y)) is None:
            return 0
        along = upright((x, y, x, y), line.turns)[0]
        return line.start + sum(self._middle(at) < along for at in range(line.start, line.end))

    def span_of(self, first: Rect, last: Rect) -> Span:
        """The text from the start of one rectangle to the end of another, however thin they are."""
        ends = [
            [self.offset_at(x, y) for x, y in _middles_of_sides(rect)] for rect in (first, last)
        ]
        return min(ends[0]), max(ends[1])

    def _middle(self, offset: int) -> float:
        return (self.edges[2 * offset] + self.edges[2 * offset + 1]) / 2

    def _spans_under(self, rect: Rect) -> Iterator[Span]:
        for line in self.lines:
            left, bottom, right, top = upright(rect[1:], line.turns)
            if bottom <= (line.bottom + line.top) / 2 <= top:
                inside = [
                    i for i in range(line.start, line.end) if left <= self._middle(i) <= right
                ]
                if inside:
                    yield inside[0], inside[-1] + 1

    def under(self, rects: Iterable[Rect]) -> tuple[str, int]:
        """The words whose characters have their centres in the rectangles, and where they begin."""
        runs: list[Span] = []
        own = [rect for rect in rects if rect.page == self.number]
        for start, end in sorted(span for rect in own for span in self._spans_under(rect)):
            if runs and not self.text[runs[-1][1] : start].strip(f" \n-{typography.SOFT_HYPHEN}"):
                runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
            else:
                runs.append((start, end))
        words = " ".join(self.words(*run) for run in runs).strip()
        if runs or not own:
            return words, runs[0][0] if runs else 0
        return "", self.offset_at(own[0].left, own[0].top)

    def place_of(self, highlight: Highlight, pdf: str) -> list[Rect]:
        """A highlight's rectangles on this page. One from another PDF is found by its words."""
        own = [rect for rect in highlight.rects if rect.page == self.number]
        if highlight.pdf == pdf:
            return own
        if highlight.is_area:
            return own if own and self._has_in_place(highlight) else []
        quote, here = letters(highlight.quote), letters(self.under(own)[0])
        is_part = len(own) < len(highlight.rects) and len(here) >= _SOUGHT_LETTERS
        if here and (here == quote or (is_part and here in quote)):
            return own
        is_near = highlight.page and abs(highlight.page - self.number) <= _SOUGHT_PAGES
        if is_near and len(quote) >= _SOUGHT_LETTERS and quote in letters(self.text):
            for span in typography.occurrences(highlight.quote, self.text):
                return self.rects(*span)
        return []

    def _has_in_place(self, area: Highlight) -> bool:
        """Whether the area's caption is at its edge here, with as much text before it as ever."""
        caption, frame = area.quote.partition(": ")[2], area.rects[0]
        if len(letters(caption)) < _SOUGHT_LETTERS or self.under([frame])[1] != area.offset:
            return False
        spans = islice(typography.occurrences(caption, self.text), 1)
        return any(
            line.left < frame.right
            and frame.left < line.right
            and min(abs(line.top - frame.bottom), abs(line.bottom - frame.top)) < _CAPTION_GAP
            for span in spans
            for line in self.rects(*span)
        )
