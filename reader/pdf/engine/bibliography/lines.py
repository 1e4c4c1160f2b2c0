"""A page's lines with their places, at a few calls into PDFium for each."""

import math
import re
from ctypes import byref, c_double
from dataclasses import dataclass
from statistics import median, mode

from pypdfium2 import PdfTextPage, raw

from reader.pdf.facts import Destination
from reader.pdf.page_text import upright

LINE_END_HYPHEN = "\ufffe"  # PDFium puts no line break after it
_PIECE = re.compile(rf"[^\s{LINE_END_HYPHEN}][^\r\n{LINE_END_HYPHEN}]*{LINE_END_HYPHEN}?")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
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
            and 0 < self.base - other.base < most * self.size
            and other.left < self.right + self.size
            and self.left < other.right + 4 * self.size
        )

    def has_size_of(self, other: "Line") -> bool:
        return abs(self.size - other.size) < 0.085 * self.size


def text_of(characters: PdfTextPage) -> str:
    """A page's text, in which each character has the index that PDFium gives it."""
    text: str = characters.get_text_range(errors="replace")
    is_narrow = len(text.encode("utf-16-le")) == 2 * len(text)
    return text if is_narrow else _TWO_UNITS.sub("\\g<0>\0", text)


class Ruler:
    """Measures the characters of a page's text."""

    def __init__(self, characters: PdfTextPage, text: str) -> None:
        self._handle = characters.raw
        self._has_gaps = len(text) != characters.count_chars()
        self._x, self._y, self._matrix = c_double(), c_double(), raw.FS_MATRIX()
        self._origin = byref(self._x), byref(self._y)

    def _index(self, offset: int) -> int:
        if not self._has_gaps:
            return offset
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))

    def origin(self, offset: int, turns: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, self._index(offset), *self._origin)
        x, y = self._x.value, self._y.value
        return upright((x, y, x, y), turns)[:2] if turns else (x, y)

    def font(self, offset: int) -> tuple[float, int]:
        """A character's size, and its quarter turns."""
        index, matrix = self._index(offset), self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, index)
        a, b = matrix.a * size, matrix.b * size
        turns = (0 if a > 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)
        return abs(size) * math.hypot(matrix.c, matrix.d), turns


def lines_of(ruler: Ruler, text: str, page: int) -> list[Line]:
    """The lines that run as most of a page's do, in the order in which the file sets them."""
    pieces = list(_PIECE.finditer(text))
    if not pieces or len(pieces) > _MOST_LINES:
        return []
    found = []
    for piece in pieces:
        words, start = piece[0].rstrip(), piece.start()
        # The middle, as a label, a mark or a small capital may begin a line in another size.
        size, turns = ruler.font(start + len(words[: len(words) // 2 + 1].rstrip()) - 1)
        left, base = ruler.origin(start, turns)
        right, last_base = ruler.origin(start + len(words) - 1, turns)
        if math.isfinite(left + right + base + size):
            base = last_base if 0 < base - last_base < size / 2 else base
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
