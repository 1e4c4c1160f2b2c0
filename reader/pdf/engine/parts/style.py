"""How a file sets its running text: the type, the columns and the margins."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.lines import TextLine

FLUSH = 3.0  # points within which a line meets the edge of its column
_FULL_LINE = 4  # words
_MARGIN = 0.08  # of the page's height, in which no float lies unless the text goes there too
_WIDEST_MARGIN = 0.22  # in which a running head can stand
_MOST_COLUMNS = 12


class Style(NamedTuple):
    turns: int
    size: float
    font: str
    pitch: float  # from one baseline to the next
    columns: list[Area]  # each as high as its text ever reaches, the most used first
    body: Area  # what running heads, page numbers and line numbers lie outside

    def is_body_size(self, line: TextLine) -> bool:
        return abs(line.size - self.size) < 0.07 * self.size


def of(pages: list[list[TextLine]], crop: Area) -> Style:
    paragraphs = [paragraph for lines in pages for paragraph in _paragraphs(lines)]
    paragraphs = paragraphs or [[line] for lines in pages for line in lines]
    sizes: Counter[float] = Counter()
    for paragraph in paragraphs:
        sizes[round(paragraph[0].size, 1)] += len(paragraph) * paragraph[0].words
    # The references may outweigh a short paper's text, and are set smaller.
    size = max((s for s, n in sizes.items() if n >= 0.6 * max(sizes.values())), default=10)
    body = [each for each in paragraphs if abs(each[0].size - size) < 0.07 * size]
    fonts = [line.font for paragraph in body for line in paragraph]
    pitches = [round(a.baseline - b.baseline, 0) for each in body for a, b in pairwise(each)]
    columns = _columns(body)
    turns = mode([paragraph[0].turns for paragraph in body] or [0])
    body_area = _within_margins(pages, columns, crop.turned(turns), size)
    return Style(
        turns, size, mode(fonts or [""]), mode(pitches or [1.2 * size]), columns, body_area
    )


def _within_margins(
    pages: list[list[TextLine]], columns: list[Area], crop: Area, em: float
) -> Area:
    if not columns:
        return crop
    text, margin = around(columns), _MARGIN * crop.height
    top = max(text.top + 0.6 * em, crop.top - margin)
    bottom = min(text.bottom - 0.8 * em, crop.bottom + margin)
    running, widest = _repeated_outside(pages, text), _WIDEST_MARGIN * crop.height
    # A rule may stand between a running head and the text.
    if heads := [area.bottom for area in running if area.y > max(text.top, crop.top - widest)]:
        top = max(min(heads) - 2 * em, min(text.top + 0.4 * em, (min(heads) + text.top) / 2))
    if feet := [area.top for area in running if area.y < min(text.bottom, crop.bottom + widest)]:
        bottom = max(bottom, min(max(feet) + em / 2, (max(feet) + text.bottom) / 2))
    return text._replace(bottom=bottom, top=top)


def _repeated_outside(pages: list[list[TextLine]], text: Area) -> list[Area]:
    """The lines above and below the text that page after page has, but for their numbers."""
    places: dict[tuple[str, int], list[Area]] = {}
    for lines in pages:
        outer = [x for x in lines if x.area.bottom > text.top or x.area.top < text.bottom]
        keyed = {(re.sub(r"[\d ]", "", x.text), round(x.baseline / 3)): x.area for x in outer}
        for key, area in keyed.items():
            places.setdefault(key, []).append(area)
    return [each[0] for each in places.values() if len(each) >= max(2, len(pages) / 4)]


def _paragraphs(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Runs of full lines that begin below each other."""
    run: list[TextLine] = []
    for line in lines:
        if line.text.isdigit():  # lines are numbered in a paper under review
            continue
        is_full = line.words >= _FULL_LINE and not line.is_spaced
        if run and not (
            is_full
            and abs(line.area.left - run[-1].area.left) < FLUSH
            and 0 < run[-1].baseline - line.baseline < 2.6 * line.size
        ):
            if len(run) > 1:
                yield run
            run = []
        if is_full:
            run.append(line)
    if len(run) > 1:
        yield run


def _columns(paragraphs: list[list[TextLine]]) -> list[Area]:
    shapes: dict[tuple[int, int], list[Area]] = {}
    for paragraph in paragraphs:
        area = around(line.area for line in paragraph)
        shapes.setdefault((round(area.left / 2), round(area.right / 2)), []).extend(
            [area] * len(paragraph)
        )
    columns: list[list[Area]] = []
    for shape in sorted(shapes.values(), key=len, reverse=True):
        area = shape[0]
        for column in columns:
            # Lists, quotations and ragged lines are a little narrower than their column.
            if column[0].shared_width(area) > 0.75 * max(column[0].width, area.width):
                if abs(column[0].left - area.left) < FLUSH:
                    column += shape
                    break
                if column[0].spans(area, FLUSH):
                    break
        else:
            if len(columns) < _MOST_COLUMNS:
                columns.append(list(shape))
    columns.sort(key=len, reverse=True)
    usual = [_usual(each) for each in columns if len(each) >= min(len(columns[0]) / 8, 12)]
    return [column for column in usual if column.width > 0]


def _usual(areas: list[Area]) -> Area:
    """Their extent, but for the few lines that stick out to the right."""
    rights = sorted(area.right for area in areas)
    return around(areas)._replace(left=areas[0].left, right=rights[len(rights) * 4 // 5])
