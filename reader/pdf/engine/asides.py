"""The lines of a page that are no part of its running text."""

import math
import re
from collections import Counter
from itertools import compress

from reader.pdf.engine.runs import Run, overlap
from reader.pdf.page_text import Box, upright

_FOOTNOTE_MARK = re.compile(r"[*∗†‡§¶⋆]|\d{1,2}(?![\d.\])]|[a-zA-Z][- ])|[①-⑳]")
_CAPTION = re.compile(r"(?i:fig(?:ure|\.)|table) ?[A-Z]?\d+[.:]")
_PROSE_LETTERS = 25
_MARGIN = 0.11  # of the page's height, in which running heads and page numbers stand
_MOST_LINES = 2000  # a page with more is a map or a table, and has no footnotes


def asides_among(runs: list[Run], crop: Box) -> set[int]:
    """The `id()` of each running head, page number, footnote and float among a page's lines."""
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
    footnotes = _footnotes(body, size, (top + bottom) / 2)
    body = [run for run in body if id(run) not in footnotes]
    kept = {id(run) for run in body} - _floats(body, size)
    return {id(run) for run in runs} - kept


def _footnotes(body: list[Run], size: float, middle: float) -> set[int]:
    """The `id()` of each line of small type at a column's foot, from a footnote's mark on."""
    prose = [run.box for run in body if run.size > 0.95 * size and len(run.indexes) > 3]
    found: set[int] = set()
    has_begun = False
    for run in body:
        left, _, right, top = run.box
        is_low = top < middle and not any(
            overlap(box, (left, -math.inf, right, top)) for box in prose
        )
        is_marked = len(run.indexes) > 10 and _FOOTNOTE_MARK.match("".join(run.characters[:4]))
        has_begun = is_low and bool(has_begun or is_marked)
        if has_begun:
            found.add(id(run))
    return found


def _floats(body: list[Run], size: float) -> set[int]:
    """The `id()` of each line of a figure or table that stands in the middle of a sentence."""
    found: set[int] = set()
    between: list[Run] = []  # since the last line of prose
    has_caption = in_caption = False
    for run in body:
        is_next_line = bool(between) and -size / 2 < between[-1].box[1] - run.box[1] < 1.5 * size
        in_caption = bool(_CAPTION.match("".join(run.characters[:16]))) or (
            in_caption and is_next_line
        )
        has_caption |= in_caption
        if in_caption or abs(run.size - size) > 0.05 * size or len(run.indexes) < _PROSE_LETTERS:
            between.append(run)
            continue
        if has_caption and run.characters[0].islower():
            found.update(map(id, between))
        between, has_caption = [], False
    return found
