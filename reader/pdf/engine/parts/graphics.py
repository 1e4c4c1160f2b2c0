"""Where a page has rules, drawings and images."""

import math
from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_float, c_int, c_uint
from typing import Any

from pypdfium2 import PdfMatrix, PdfPage, raw

from reader.pdf.engine.parts.areas import Area, around

_DEEPEST = 6  # forms inside forms
_MOST_OPENED = 1500  # objects in a form whose ink is measured; a fuller one fills its bounds
_MOST_CLIP_POINTS = 12
_MOST_AREAS = 1500
_CELLS = 24  # along a side of the grid in which more than that many are joined
_MARK = 12  # points
_WHITE = 250


def is_rule(area: Area) -> bool:
    return area.height < 3.5 and area.width > 20


def read(page: PdfPage, crop: Area, captions: list[Area]) -> list[Area]:
    """The area of each object that leaves ink. A form is one, unless it holds a caption."""
    handle = page.raw
    objects = (
        raw.FPDFPage_GetObject(handle, at) for at in range(raw.FPDFPage_CountObjects(handle))
    )
    areas = list(_Reader(captions).areas(objects, PdfMatrix(), crop, 0))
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
        self, objects: Iterator[Any], matrix: PdfMatrix, shown: Area, depth: int
    ) -> Iterator[Area]:
        for each in objects:
            kind = raw.FPDFPageObj_GetType(each)
            if kind == raw.FPDF_PAGEOBJ_TEXT or not (area := self._bounds(each)):
                continue
            # A small mark cannot hide much of itself, and there may be thousands of them.
            is_small = area.width < _MARK and area.height < _MARK
            if not (area := area if is_small else self._visible(each, kind, area)):
                continue
            if not (area := (Area(*matrix.on_rect(*area)) if depth else area).within(shown)):
                continue
            if kind != raw.FPDF_PAGEOBJ_FORM or depth > _DEEPEST:
                yield area
            elif any(area.holds(caption, 1) for caption in self._captions):
                yield from self.areas(
                    _inside(each), _matrix(each).multiply(matrix), area, depth + 1
                )
            elif ink := self._ink(each, 0):
                yield Area(*matrix.on_rect(*ink)).within(area) or area

    def _ink(self, form: Any, depth: int) -> Area | None:
        """What a form's objects cover, as its bounds take in a white background too."""
        if raw.FPDFFormObj_CountObjects(form) > _MOST_OPENED or depth > _DEEPEST:
            return self._bounds(form)
        ink: Area | None = None
        matrix, (left, bottom, right, top) = _matrix(form), self._edges
        for each in _inside(form):
            if not raw.FPDFPageObj_GetBounds(each, *self._pointers) or (
                ink
                and ink[0] <= left.value <= right.value <= ink[2]
                and ink[1] <= bottom.value <= top.value <= ink[3]
            ):
                continue
            kind = raw.FPDFPageObj_GetType(each)
            area = (
                self._ink(each, depth + 1) if kind == raw.FPDF_PAGEOBJ_FORM else self._bounds(each)
            )
            if area := area and self._visible(each, kind, area):
                ink = around((ink, area)) if ink else area
        return ink and Area(*matrix.on_rect(*ink))

    def _bounds(self, each: Any) -> Area | None:
        is_known = raw.FPDFPageObj_GetBounds(each, *self._pointers)
        left, bottom, right, top = self._edges
        area = Area(left.value, bottom.value, right.value, top.value)
        return area if is_known and math.isfinite(sum(area)) else None

    def _visible(self, each: Any, kind: int, area: Area) -> Area | None:
        if kind == raw.FPDF_PAGEOBJ_PATH and self._is_blank(each):
            return None
        return self._clipped(each, area)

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


def _inside(form: Any) -> Iterator[Any]:
    return (raw.FPDFFormObj_GetObject(form, at) for at in range(raw.FPDFFormObj_CountObjects(form)))


def _matrix(form: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX(1, 0, 0, 1)
    raw.FPDFPageObj_GetMatrix(form, matrix)
    return PdfMatrix.from_raw(matrix)
