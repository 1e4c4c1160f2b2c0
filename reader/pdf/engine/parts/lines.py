"""A page's lines, with a few calls to PDFium for each. `layout` makes some for each character."""

import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from ctypes import byref, c_double, c_ushort, create_string_buffer
from dataclasses import dataclass
from itertools import pairwise

from pypdfium2 import PdfTextPage, raw

from reader.pdf import labels, typography
from reader.pdf.engine.parts.areas import Area, around

# An equation's number, at the end of its line. Some publishers' fonts call brackets ð and Þ.
TAG = re.compile(r"[(（ð] ?((?:[A-Z]{1,2}[.-]?)?\d{1,3}(?:[.-]\d{1,3}){0,2}[a-z]?) ?[)）Þ]$")
# The start of a caption or a statement.
HEAD = re.compile(
    rf"\[?{labels.SUPPLEMENT}(?P<name>{labels.names('figure', 'table', 'algorithm', 'statement')})"
    rf" {{0,2}}(?P<number>{labels.NUMBER}(?:-\d\d?(?![\d,)]))?)"
)
# The mark of an item in a list.
ITEM = re.compile(r"[•◦▪■–∗] |\(?(?:[A-Z]?\d{1,2}|[a-z]|[ivx]{1,4})[.):] |\[\d+\] ")
_WORD = re.compile(r"[A-Za-zﬀ-ﬆ][a-zﬀ-ﬆ]{2,}|[A-Z]{4,}|[\u3400-\u9fff]{1,2}|[а-яА-Я]{3,}")

_LINE = re.compile(r"[^\s\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?[\x02\ufffe]?")
_INNER_CAPTION = re.compile(r" (?=(?:Fig|FIG|Tab|TAB|Algo)[A-Za-z]*\.? ?[A-Z\d]|[图表] ?\d)")
_LINE_NUMBER = re.compile(r"\d{1,5} (?=\S)")  # in the margin of a paper under review
_WIDE = "[\u3000-\u9fff\uff00-\uffef]"
_SEAM = re.compile(f"\n(?:(?<=[-{typography.SOFT_HYPHEN}]\n)|(?<={_WIDE}\n)(?={_WIDE}))")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_LETTER = re.compile(r"[^\W\d_]")
_ACRONYM = re.compile(r"[A-Z\d.]{1,8} [A-Z]{2}")  # as the title of a section
_LONGEST_FONT_NAME = 128
_WIDE_GAP = 1.6  # in ems, as between columns
_MOST_JUMPS = 6  # to another height, at which a line is cut
_MOST_GAPS = 2  # a line with more is a row of a table, and stays whole


@dataclass(slots=True, eq=False)
class TextLine:
    text: str
    area: Area  # of its ink, turned by `turns`
    turns: int
    baseline: float
    size: float
    font: str  # of its first word
    later_font: str = ""  # of the word after its label, if it begins with one
    is_spaced: bool = False  # as a row of a table is
    words: int = 0


def joined(lines: list[TextLine]) -> str:
    """Their text, with hyphens at the ends of lines still soft."""
    return " ".join(_SEAM.sub("", "\n".join(line.text for line in lines)).split())


def read(characters: PdfTextPage) -> list[TextLine]:
    """The lines in the order in which the file sets them."""
    lines: list[TextLine] = []
    pieces: list[str] = []  # of the last line
    for piece in _Reader(characters).pieces():
        if lines and _goes_on(lines[-1], piece):
            _extend(lines[-1], piece)
            pieces.append(piece.text)
            continue
        if len(pieces) > 1:
            lines[-1].text = " ".join(pieces)
        lines.append(piece)
        pieces = [piece.text]
    if lines:
        lines[-1].text = " ".join(pieces)
    return lines


def _goes_on(line: TextLine, piece: TextLine) -> bool:
    """PDFium breaks a line at its subscripts and fractions."""
    size = max(line.size, piece.size)
    gap, rise = piece.area.left - line.area.right, piece.area.y - line.baseline
    if line.turns != piece.turns or not -0.62 * size < rise < 1.1 * size:
        return False
    if TAG.match(piece.text) or (line.size < 0.75 * piece.size and line.text.isdigit()):
        return -size < gap < 0.3 * size
    return -4 * size < gap < 1.3 * size and piece.area.right > line.area.left


def _extend(line: TextLine, piece: TextLine) -> None:
    if (piece.size > 1.15 * line.size and (piece.words or not line.words)) or (
        piece.words > line.words and piece.size > 0.85 * line.size
    ):
        line.baseline, line.size = piece.baseline, piece.size
    if line.font and not line.later_font:
        line.later_font = piece.font
    line.font = line.font or piece.font
    line.area = around((line.area, piece.area))
    line.words += piece.words
    line.is_spaced |= piece.is_spaced


class _Reader:
    def __init__(self, characters: PdfTextPage) -> None:
        self._handle = characters.raw
        self._count = max(characters.count_chars(), 0)
        self._numbers = [c_double() for _ in range(4)]
        self._pointers = [byref(number) for number in self._numbers]
        self._matrix = raw.FS_MATRIX()
        self._name = create_string_buffer(_LONGEST_FONT_NAME)
        buffer = (c_ushort * (2 * self._count + 1))()
        length = max(raw.FPDFText_GetText(self._handle, 0, self._count, buffer) - 1, 0)
        text = bytes(buffer)[: 2 * length].decode("utf-16-le", "replace")
        if len(text) < length:  # PDFium counts a mathematical letter as two characters
            text = _ASTRAL.sub(lambda it: unicodedata.normalize("NFKC", it[0])[0] + "\0", text)
        self._text = typography.with_ligatures(text)

    def pieces(self) -> Iterator[TextLine]:
        for found in _LINE.finditer(self._text):
            start, end = found.span()
            if not (rects := self._rects(start, end)):
                continue
            line = self._line(start, end, rects)
            if not (cuts := self._cuts(line, start, end, rects)):
                yield line
                continue
            for left, right in pairwise((start, *cuts, end)):
                piece = _LINE.search(self._text, left, right)
                if piece and (rects := self._rects(*piece.span())):
                    yield self._line(*piece.span(), rects)

    def _index(self, offset: int) -> int:
        """The text lacks some characters that PDFium counts."""
        if len(self._text) == self._count:
            return offset
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._handle, offset))

    def _count_rects(self, start: int, end: int) -> int:
        """PDFium has a rectangle for each run of characters that is set at once."""
        first = self._index(start)
        return int(raw.FPDFText_CountRects(self._handle, first, self._index(end - 1) + 1 - first))

    def _rects(self, start: int, end: int) -> list[Area]:
        rects, (left, top, right, bottom) = [], self._numbers
        for at in range(self._count_rects(start, end)):
            raw.FPDFText_GetRect(self._handle, at, *self._pointers)
            rects.append(Area(left.value, bottom.value, right.value, top.value))
        return rects if rects and any(rects[0]) else []

    def _line(self, start: int, end: int, rects: list[Area]) -> TextLine:
        text, matrix = self._text[start:end], self._matrix
        words = _WORD.findall(text)
        word = max(words, key=len, default="")  # a short one may be a subscript
        index = self._index(start + text.find(word))
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        angle = math.atan2(matrix.b, matrix.a)
        turns = round(2 * angle / math.pi) % 4 if angle and math.isfinite(angle) else 0
        area = (around(rects) if len(rects) > 1 else rects[0]).turned(turns)
        size = raw.FPDFText_GetFontSize(self._handle, index) * math.hypot(matrix.c, matrix.d)
        if not 2 < size < 200 or (word and size > 3 * area.height):  # bitmap fonts have no size
            size = min(max(1, 1.1 * rects[0].turned(turns).height), 200)
        raw.FPDFText_GetCharOrigin(self._handle, index, *self._pointers[:2])
        x, y = self._numbers[0].value, self._numbers[1].value
        baseline = (y, -x, -y, x)[turns]
        if not area.bottom - size < baseline < area.top + size:
            baseline = area.bottom
        if text[-1] in "\x02\ufffe":
            text = text[:-1] + typography.SOFT_HYPHEN
        line = TextLine(text.replace("\0", "") or "\ufffd", area, turns, baseline, size, "")
        if word:
            line.words, line.font = len(words), self._font(self._index(start + text.find(words[0])))
            if (head := HEAD.match(text)) and (later := _LETTER.search(text, head.end() + 1)):
                line.later_font = self._font(self._index(start + later.start()))
        elif acronym := _ACRONYM.match(text):
            line.font = self._font(self._index(start + acronym.end() - 1))
        return line

    def _font(self, index: int) -> str:
        if not raw.FPDFText_GetFontInfo(self._handle, index, self._name, _LONGEST_FONT_NAME, None):
            return ""
        return self._name.value.decode("latin-1").rpartition("+")[2]  # without its subset's tag

    def _cuts(self, line: TextLine, start: int, end: int, rects: list[Area]) -> list[int]:
        """Where PDFium's line holds several: of two columns or captions, or a formula's number."""
        size, gaps, jumps = line.size, [], []
        if len(rects) > 1:
            own = [rect.turned(line.turns) for rect in rects] if line.turns else rects
            _, low, reach, high = own[0]
            for place, (left, bottom, right, top) in enumerate(own):
                if bottom - high > size or low - top > (0 if reach - left > 6 * size else size):
                    jumps.append(place)
                    reach = right
                elif left - reach > _WIDE_GAP * size:
                    gaps.append(place)
                low, high, reach = bottom, top, right if right > reach else reach
        ems = (len(line.text) + (0 if line.text.isascii() else line.words * 2)) * 0.68 + 1
        line.is_spaced = len(gaps) > _MOST_GAPS or line.area.width > ems * size
        cuts = {
            bisect_right(range(end), place, start, key=lambda at: self._count_rects(start, at + 1))
            for place in jumps[-_MOST_JUMPS:] + (gaps if len(gaps) <= _MOST_GAPS else [])
        }
        if (
            (number := _LINE_NUMBER.match(line.text))
            and len(rects) > 1
            and rects[0].height < size / 2
        ):
            cuts.add(start + number.end())
        for inner in _INNER_CAPTION.finditer(self._text, start, end):
            if self._gap_before(inner.end(), line.turns) > 0.7 * size:
                cuts.add(inner.end())
        if line.text[-1:] in ")）Þ" and (
            tag := TAG.search(self._text, max(start + 2, end - 16), end)
        ):
            is_formula = (
                line.words < 4 and not line.text[: tag.start() - end].strip()[-2:].isalpha()
            )
            if self._gap_before(tag.start(), line.turns) > (0.3 if is_formula else 0.7) * size:
                cuts.add(tag.start())
        return sorted(cut for cut in cuts if start < cut < end)

    def _gap_before(self, offset: int, turns: int) -> float:
        boxes = []
        for at in (offset - 1 - (self._text[offset - 1] == " "), offset):
            raw.FPDFText_GetCharBox(self._handle, self._index(at), *self._pointers)
            left, right, bottom, top = (number.value for number in self._numbers)
            boxes.append(Area(left, bottom, right, top).turned(turns))
        return -min(boxes[0].shared_width(boxes[1]), boxes[0].shared_height(boxes[1]))
