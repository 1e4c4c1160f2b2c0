"""A page's lines with their places, at a few calls into PDFium for each."""

import math
import re
from dataclasses import dataclass
from statistics import median, mode

from reader.pdf.engine.bibliography.characters import FILLER, LINE_END_HYPHEN, Ruler
from reader.pdf.facts import Destination
from reader.pdf.page_text import upright

_PIECE = re.compile(rf"[^\s{FILLER}{LINE_END_HYPHEN}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
_BLANK = f" \t\xa0\u3000{FILLER}"
_MOST_LINES = 3000  # a page with more is a map or a plot
_ASCENT = 0.8  # of a font's size
_LETTER_WIDTH = 0.45  # likewise, on average


@dataclass(slots=True)
class Line:
    """Its coordinates are turned so that it reads from left to right."""

    page: int
    start: int  # in the page's text
    end: int
    text: str
    left: float
    right: float
    base: float
    size: float
    turns: int

    @property
    def place(self) -> Destination:
        top = self.base + _ASCENT * self.size
        x, y, _, _ = upright((self.left, top, self.left, top), -self.turns)
        return Destination(self.page, round(x, 2), round(y, 2))

    def is_above(self, other: "Line", most: float) -> bool:
        """Whether another line follows in this one's column, within `most` times its size."""
        return (
            self.page == other.page
            and 0 < self.base - other.base < most * max(self.size, other.size)
            and other.left < self.right + self.size
            and self.left < other.right + 4 * self.size
        )

    def is_in_later_column(self, other: "Line") -> bool:
        if self.page != other.page:
            return self.page > other.page
        return self.base > other.base - self.size and self.left > other.right

    def has_size_of(self, other: "Line") -> bool:
        return abs(self.size - other.size) < 0.085 * self.size


def words_of(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines)


def lines_of(ruler: Ruler, text: str, page: int) -> list[Line]:
    """The lines that run as most of a page's do, in the order in which the file sets them."""
    pieces = list(_PIECE.finditer(text))
    if not pieces or len(pieces) > _MOST_LINES:
        return []
    found = []
    for piece in pieces:
        words, start = piece[0].rstrip(_BLANK), piece.start()
        # A mark, a small capital or an address may be smaller than the rest of its line.
        middle = start + len(words[: len(words) // 2 + 1].rstrip(_BLANK)) - 1
        size, turns = max(ruler.font(start), ruler.font(middle))
        left, base = ruler.origin(start, turns)
        right, last_base = ruler.origin(start + len(words) - 1, turns)
        if math.isfinite(left + right + base + size):
            base = last_base if 0 < base - last_base < size / 2 else base
            words = words.replace(FILLER, "")
            found.append(Line(page, start, piece.end(), words, left, right, base, size, turns))
    turns = mode([line.turns for line in found if len(line.text) > 20] or [0])
    found = [line for line in found if line.turns == turns]
    _guess_missing_sizes(found)
    return _whole(found)


def _guess_missing_sizes(lines: list[Line]) -> None:
    """Bitmap fonts have no size, so theirs is judged by the width of the page's letters."""
    widths = [(each.right - each.left) / len(each.text) for each in lines if len(each.text) > 20]
    usual = max(median(widths or [4]) / _LETTER_WIDTH, 1)
    for line in lines:
        if not usual / 4 < line.size < usual * 4:
            line.size = usual


def _whole(pieces: list[Line]) -> list[Line]:
    """Join the pieces into which PDFium breaks a line at a superscript or a wide gap."""
    lines = pieces[:1]
    for piece in pieces[1:]:
        last = lines[-1]
        size = max(last.size, piece.size)
        gap = piece.left - last.right
        is_level = abs(piece.base - last.base) < 0.6 * size
        if not (is_level and last.left - size < piece.left and gap < 6 * size):
            lines.append(piece)
            continue
        if len(piece.text) > len(last.text):
            last.base, last.size = piece.base, piece.size
        last.text += " " * (gap > 0.75 * size or gap < -size) + piece.text
        last.end, last.right = piece.end, max(piece.right, last.right)
    return lines
