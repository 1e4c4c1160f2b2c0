"""A page's text, in which each character keeps the index by which PDFium measures it."""

import math
import re
import unicodedata
from ctypes import byref, c_double
from itertools import islice

from pypdfium2 import PdfTextPage, raw

from reader.pdf.citation_forms import superscripted
from reader.pdf.page_text import Box, upright
from reader.pdf.typography import ACCENTS, SOFT_HYPHEN, with_ligatures

LINE_END_HYPHEN = "\ufffe"  # PDFium puts no line break after it
FILLER = "\0"  # stands for no character, and keeps the indexes of those after it
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
_TEX_SIGNS = dict(zip("\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“”–—ﬀﬁﬂﬃﬄ", strict=True))
# Away from words and numbers, these codes are the symbols of a formula.
_TEX_SIGN = re.compile(rf"[{''.join(_TEX_SIGNS)}](?:(?=[\w\[])|(?<=[\w,.?].))")
_BEFORE_A_LIGATURE = re.compile(r"-\r\n(?=[ﬀ-ﬄ])")
_MOST_ACCENTS = 80  # on a page
_FURTHEST_LETTER = 140  # characters before its accent
_WORD_SPACE = 0.12  # of a line's height, at least


def text_of(characters: PdfTextPage) -> str:
    text: str = characters.get_text_range(errors="replace")
    if (named := with_ligatures(text)) != text:  # so the fonts are TeX's, and name no signs
        text = _TEX_SIGN.sub(lambda found: _TEX_SIGNS[found[0]], named)
        text = _BEFORE_A_LIGATURE.sub(LINE_END_HYPHEN + 2 * FILLER, text)
    for hyphen in ("‐\r\n", f"{SOFT_HYPHEN}\r\n"):
        text = text.replace(hyphen, LINE_END_HYPHEN + 2 * FILLER)
    is_narrow = len(text.encode("utf-16-le")) == 2 * len(text)
    return text if is_narrow else _TWO_UNITS.sub(rf"\g<0>{FILLER}", text)


class Ruler:
    """Measures the characters of a page's text."""

    def __init__(self, characters: PdfTextPage, text: str) -> None:
        self._handle = characters.raw
        self._has_gaps = len(text) != characters.count_chars()
        self._x, self._y, self._matrix = c_double(), c_double(), raw.FS_MATRIX()
        self._rect = raw.FS_RECTF()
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

    def box(self, offset: int) -> Box:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, self._index(offset), rect)
        return rect.left, rect.bottom, rect.right, rect.top


def with_raised_numbers(text: str, ruler: Ruler) -> str:
    """Put superscript digits for the numbers that are raised after a word."""

    def is_raised(word_end: int, offset: int) -> bool:
        size, turns = ruler.font(word_end)
        rise = ruler.origin(offset, turns)[1] - ruler.origin(word_end, turns)[1]
        return 0.15 * size < rise < 0.7 * size

    return superscripted(text, is_raised)


def with_accents_placed(text: str, ruler: Ruler) -> str:
    """Give TeX's accents back to their letters. PDFium puts many of them some words later."""
    strays = [found.start() for found in islice(_ACCENT.finditer(text), _MOST_ACCENTS)]
    if not strays:
        return text
    characters = list(text)
    for at in strays:
        if (base := _letter_under(text, at, ruler)) is None:
            continue
        characters[base] = _accented(characters[base], text[at]) or characters[base]
        start, end = at, at + 1
        while start > base and characters[start - 1] in f" {FILLER}":
            start -= 1
        end += text.startswith(" ", end)
        characters[start:end] = FILLER * (end - start)
        if start and text[end : end + 1].strip():
            (_, bottom, right, top), following = ruler.box(start - 1), ruler.box(end)
            if abs(following[0] - right) > _WORD_SPACE * (top - bottom):
                characters[start] = " "
    return "".join(characters)


def _accented(letter: str, accent: str) -> str:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + ACCENTS[accent])
    return composed if len(composed) == 1 and letter.isalpha() else ""


def _letter_under(text: str, at: int, ruler: Ruler) -> int | None:
    left, bottom, right, top = ruler.box(at)
    x, y = (left + right) / 2, (bottom + top) / 2
    earliest = max(text.rfind("\n", 0, at), at - _FURTHEST_LETTER, -1)
    for offset in range(min(at + 2, len(text) - 1), earliest, -1):
        if offset != at and _accented(text[offset], text[at]):
            left, bottom, right, top = ruler.box(offset)
            if left < x < right and bottom < y < 2 * top - bottom:
                return offset
    return None
