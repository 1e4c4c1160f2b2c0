"""Gathering a page's characters into lines, and putting those in reading order."""

import math
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from ctypes import byref
from dataclasses import dataclass, field
from itertools import compress, pairwise
from statistics import median

from pypdfium2 import PdfPage, PdfTextPage, raw

from reader.paper import CHINESE
from reader.pdf import wording
from reader.pdf.engine.documents import characters_of, turns_of
from reader.pdf.page_text import Box, Line, PageText, upright

_HYPHENS = ("\x02", "\ufffe", wording.SOFT_HYPHEN)
_FOOTNOTE_MARK = re.compile(r"[*∗†‡§¶⋆]|\d{1,2}(?![\d.\])])|[①-⑳]")
_MARGIN = 0.11  # of the page's height, in which running heads and page numbers stand
_SAMPLES = 5  # letters of a line whose size is asked for
_MOST_LINES = 2000  # more are a map or a table, which has no footnotes to look for


@dataclass
class _Run:
    """A line while it is gathered."""

    turns: int
    characters: list[str] = field(default_factory=list)
    edges: list[float] = field(default_factory=list)
    bands: list[tuple[float, float]] = field(default_factory=list)
    indexes: list[int] = field(default_factory=list)  # PDFium's, of its letters
    size: float = 0
    box: Box = (0, 0, 0, 0)

    @property
    def band(self) -> tuple[float, float]:
        """That of most characters, as a sum's sign or an index reaches into the next line."""
        return sorted(self.bands[-80:], key=sum)[min(len(self.bands), 80) // 2]

    def goes_on_with(self, box: Box, after_break: bool) -> bool:
        """PDFium also sees a break around indexes and fractions, and misses some between cells."""
        bottom, top = self.band if after_break else self.bands[-1]
        height, step = max(top - bottom, box[3] - box[1]), box[0] - self.edges[-1]
        shared = min(top, box[3]) - max(bottom, box[1])
        least = 0.25 * min(top - bottom, box[3] - box[1]) if after_break else -height
        return shared >= least and -4 * height <= step <= 1.5 * height

    def takes_accent(self, accent: str, own: Box) -> bool:
        """PDFium may list an accent only after the rest of its line."""
        left, bottom, right, top = upright(own, self.turns)
        if top > self.bands[-1][0] and bottom < self.bands[-1][1]:
            for at in range(max(len(self.characters) - 200, 0), len(self.characters)):
                if self.edges[2 * at] <= (left + right) / 2 < self.edges[2 * at + 1]:
                    self.characters.insert(at, accent)
                    self.edges[2 * at : 2 * at] = self.edges[2 * at : 2 * at + 2]
                    return True
        return False


def read(page: PdfPage, number: int, known_text: str = "") -> PageText:
    """`known_text` shows which hyphens are hard. It is best the page's, as an import mended it."""
    with characters_of(page) as characters:
        runs = list(_runs(characters))
        for run in runs:
            _measure(run, characters)
    crop = page.get_bbox()
    runs = [run for run in runs if _overlap(upright(run.box, -run.turns), crop)]
    asides = _asides(runs, crop)
    body = [run for run in runs if id(run) not in asides]
    pitch = median([a.box[1] - b.box[1] for a, b in pairwise(body) if a.box[1] > b.box[3]] or [0])
    text: list[str] = []
    edges, lines, body_end = array("f"), [], 0
    ordered = body + [run for run in runs if id(run) in asides]
    for place, run in enumerate(ordered):
        if place and (gap := _between(ordered[place - 1], run, pitch, place == len(body))):
            text.append(gap)
            edges.extend(edges[-1:] * 2)
        lines.append(
            Line(len(text), len(text) + len(run.characters), *run.box, run.turns, run.size)
        )
        text += run.characters
        edges.extend(run.edges)
        body_end = len(text) if place < len(body) else body_end
    whole = wording.with_ligatures("".join(text))
    return PageText(
        number, wording.Hyphens(known_text or whole).mended(whole), lines, edges, body_end
    )


def _runs(characters: PdfTextPage) -> Iterator[_Run]:
    handle, rect = characters.raw, raw.FS_RECTF()
    run, blank, half = None, "", 0
    for index in range(characters.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            half = code
            continue
        if half and 0xDC00 <= code < 0xE000:
            code = 0x10000 + ((half - 0xD800) << 10) + code - 0xDC00
        character, half = chr(code) if code < 0x110000 else "\0", 0
        if character in " \r\n\t\xa0":
            blank += character
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, byref(rect))
        own = (rect.left, rect.bottom, rect.right, rect.top)
        if not math.isfinite(sum(own)):
            continue
        if run and character in wording.ACCENTS and run.takes_accent(character, own):
            continue
        if run:
            box, last = upright(own, run.turns), run.characters[-1]
            if not run.goes_on_with(box, "\n" in blank or last == wording.SOFT_HYPHEN):
                yield run
                run = None
            # PDFium sees a space where small capitals follow a large one.
            elif blank and not (last.isupper() and character.isupper() and _touch(run, box)):
                run.characters.append(" ")
                run.edges += (run.edges[-1], max(box[0], run.edges[-1]))
        if run is None:
            run = _Run(turns_of(characters, index))
            box = upright(own, run.turns)
        run.characters.append(wording.SOFT_HYPHEN if character in _HYPHENS else character)
        run.edges += (box[0], box[2])
        run.bands.append((box[1], box[3]))
        if character.isalpha():
            run.indexes.append(index)
        blank = ""
    if run:
        yield run


def _touch(run: _Run, box: Box) -> bool:
    return box[0] - run.edges[-1] < 0.1 * (box[3] - box[1])


def _measure(run: _Run, characters: PdfTextPage) -> None:
    bottom, top = (median(side) for side in zip(*run.bands, strict=True))
    run.box = (min(run.edges), bottom, max(run.edges), top)
    matrix, sizes = raw.FS_MATRIX(), []
    for index in run.indexes[:: max(len(run.indexes) // _SAMPLES, 1)]:
        raw.FPDFText_GetMatrix(characters, index, byref(matrix))
        sizes.append(raw.FPDFText_GetFontSize(characters, index) * math.hypot(matrix.c, matrix.d))
    size, height = median(sizes or [0]), top - bottom
    run.size = size if 0.3 * height < size < 2 * height else height  # bitmap fonts state none


def _overlap(first: Box, second: Box) -> bool:
    return all(first[at] < second[at + 2] and second[at] < first[at + 2] for at in (0, 1))


def _between(before: _Run, run: _Run, pitch: float, is_first_aside: bool) -> str:
    last, drop = before.characters[-1], before.box[1] - run.box[1]
    if is_first_aside or before.turns != run.turns:
        return "\n"
    if last in ("-", "–", "—", wording.SOFT_HYPHEN) and before.characters[-2:-1] != [" "]:
        return ""
    is_indented = run.size / 2 < run.box[0] - before.box[0] < 4 * run.size
    is_closed = last in ".:?!。：？！" and (
        is_indented or before.box[2] < run.box[2] - 3 * run.size
    )
    if drop > 1.3 * max(pitch, 1.2 * run.size) or (drop > 0 and is_closed):
        return "\n"
    return "" if CHINESE.match(last) or CHINESE.match(run.characters[0]) else " "


def _asides(runs: list[_Run], crop: Box) -> set[int]:
    """The ids of the lines that interrupt a sentence which goes on in the next column or page."""
    if not 0 < len(runs) <= _MOST_LINES:
        return set()
    weights: Counter[tuple[int, float]] = Counter()
    for run in runs:
        weights[run.turns, round(run.size, 1)] += len(run.characters)
    turns, size = weights.most_common(1)[0][0]
    _, bottom, _, top = upright(crop, turns)
    body = [run for run in runs if run.turns == turns]
    prose = [run.box for run in body if len(run.indexes) > 10]
    left, right = min((b[0] for b in prose), default=0), max((b[2] for b in prose), default=0)
    # Lines are numbered in the margin of a paper under review.
    body = [run for run in body if run.indexes or not prose or left < run.box[2] < right + size]
    margin = _MARGIN * (top - bottom)
    for edge, sign in ((top, 1), (bottom, -1)):
        depths = [sign * (edge - (run.box[1] + run.box[3]) / 2) for run in body]
        outermost = min(depths, default=margin)
        is_inner = [depth > outermost + size / 2 for depth in depths]
        gap = min(compress(depths, is_inner), default=0) - outermost
        is_small = all(
            inner or r.size < 1.1 * size for r, inner in zip(body, is_inner, strict=True)
        )
        if outermost < margin and gap > 1.9 * size and is_small:
            body = list(compress(body, is_inner))
    kept = {id(run) for run in body} - _footnotes(body, size, (top + bottom) / 2)
    return {id(run) for run in runs} - kept


def _footnotes(body: list[_Run], size: float, middle: float) -> set[int]:
    """Small type at the foot of a column, from a line that begins with a mark."""
    prose = [run.box for run in body if run.size > 0.95 * size and len(run.indexes) > 3]
    found: set[int] = set()
    has_begun = False
    for run in body:
        left, _, right, top = run.box
        is_low = top < middle and not any(
            _overlap(box, (left, -math.inf, right, top)) for box in prose
        )
        is_marked = len(run.indexes) > 10 and _FOOTNOTE_MARK.match("".join(run.characters[:4]))
        has_begun = is_low and bool(has_begun or is_marked)
        if has_begun:
            found.add(id(run))
    return found
