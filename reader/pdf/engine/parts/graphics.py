"""Where a page has rules, drawings and images."""

import math
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_float, c_int, c_uint
from typing import Any

from pypdfium2 import PdfMatrix, PdfPage, raw

from reader.pdf.engine.parts.areas import Area, around

_DEEPEST = 6  # forms inside forms
_MOST_OPENED = 60  # objects in a form whose ink is measured; a fuller one fills its bounds
_MOST_CLIP_POINTS = 12
_MOST_AREAS = 1500
_CELLS = 24  # along a side of the grid in which more than that many are joined
_WHITE = 250


def is_rule(area: Area) -> bool:
    return area.height < 3.5 and area.width > 20


def read(page: PdfPage, crop: Area, captions: list[Area]) -> list[Area]:
    """The area of each object that leaves ink. A form is one, unless it holds a caption."""
    count = raw.FPDFPage_CountObjects(page)
    handle = page.raw
    objects = (raw.FPDFPage_GetObject(handle, index) for index in range(count))
    areas = list(_Reader(captions).areas(objects, None, crop, 0))
    if len(areas) <= _MOST_AREAS:
        return areas
    cells = defaultdict(list)
    side = max(crop.width, crop.height, 1) / _CELLS
    for area in areas:
        cells[area.x // side, area.y // side, area.width > side, is_rule(area)].append(area)
    return [around(cell) for cell in cells.values()]


class _Reader:
    def __init__(self, captions: list[Area]) -> None:
        self._captions = captions
        self._edges = [c_float() for _ in range(4)]
        self._pointers = [byref(edge) for edge in self._edges]
        self._colour = [c_uint() for _ in range(4)]

    def areas(
        self, objects: Iterator[Any], matrix: PdfMatrix | None, shown: Area, depth: int
    ) -> Iterator[Area]:
        for each in objects:
            kind = raw.FPDFPageObj_GetType(each)
            if kind == raw.FPDF_PAGEOBJ_TEXT and not depth:
                continue
            if not raw.FPDFPageObj_GetBounds(each, *self._pointers):
                continue
            area: Area | None = Area(*(edge.value for edge in self._edges))
            if not area or not math.isfinite(sum(area)):
                continue
            # A small mark cannot hide much of itself, and there may be thousands of them.
            if area.width > 12 or area.height > 12:
                if kind == raw.FPDF_PAGEOBJ_PATH and self._is_blank(each):
                    continue
                area = self._clipped(each, area)
            if area and matrix:
                area = Area(*matrix.on_rect(*area))
            if not (area := area and area.within(shown)):
                continue
            if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
                yield from self._in_form(each, matrix, area, depth)
            else:
                yield area

    def _in_form(
        self, form: Any, outer: PdfMatrix | None, area: Area, depth: int
    ) -> Iterator[Area]:
        count = raw.FPDFFormObj_CountObjects(form)
        is_page = not depth and any(area.holds(caption, 1) for caption in self._captions)
        if count > _MOST_OPENED and not is_page:
            yield area
            return
        own = raw.FS_MATRIX(1, 0, 0, 1)
        raw.FPDFPageObj_GetMatrix(form, own)
        matrix = PdfMatrix.from_raw(own).multiply(outer or PdfMatrix())
        objects = (raw.FPDFFormObj_GetObject(form, index) for index in range(count))
        if is_page and self._pages_opened < _DEEPEST:
            self._pages_opened += 1
            yield from self.areas(objects, matrix, area, depth)
        elif inked := list(self.areas(objects, matrix, area, depth + 1)):
            yield around(inked)

    _pages_opened = 0

    def _is_blank(self, path: Any) -> bool:
        fills, strokes = c_int(), c_int()
        raw.FPDFPath_GetDrawMode(path, fills, strokes)
        for is_used, colour_of in (
            (strokes.value, raw.FPDFPageObj_GetStrokeColor),
            (fills.value, raw.FPDFPageObj_GetFillColor),
        ):
            if is_used:
                if not colour_of(path, *self._colour):
                    return False
                *channels, opacity = (each.value for each in self._colour)
                if opacity and min(channels) < _WHITE:
                    return False
        return True

    def _clipped(self, each: Any, area: Area) -> Area | None:
        """A picture that was trimmed still has its whole bounds."""
        clip = raw.FPDFPageObj_GetClipPath(each)
        left: Area | None = area
        for path in range(min(raw.FPDFClipPath_CountPaths(clip), _DEEPEST) if clip else 0):
            count = raw.FPDFClipPath_CountPathSegments(clip, path)
            if left and 0 < count <= _MOST_CLIP_POINTS:
                points = []
                for at in range(count):
                    segment = raw.FPDFClipPath_GetPathSegment(clip, path, at)
                    raw.FPDFPathSegment_GetPoint(segment, *self._pointers[:2])
                    points.append((self._edges[0].value, self._edges[1].value))
                xs, ys = zip(*points, strict=True)
                left = left.within(Area(min(xs), min(ys), max(xs), max(ys)))
        return left
