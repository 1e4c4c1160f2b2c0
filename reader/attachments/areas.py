"""Giving the areas that come from other programs their pictures and captions."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from reader.attachments import pictures
from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.pdf.structure import Part
from reader.records.paper import Highlight, Rect
from reader.system import FormatError, limits
from reader.system.paths import LibraryPaths

T = TypeVar("T")

_MOST_FAILURES = 3  # in one file, as each may take until the time limit
_LEAST_OVERLAP = 0.5  # of an area and of the figure that it is taken to be


def completed(
    paths: LibraryPaths, process: PdfProcess, source: Source, highlights: list[Highlight]
) -> list[Highlight]:
    """The highlights, with each area's picture. One that cannot be drawn stays without."""
    areas = [each for each in highlights if each.is_area][: limits.PDF_PICTURED_AREAS]
    parts: dict[int, list[Part]] = defaultdict(list)
    failures = 0

    def attempt(job: Callable[..., T], *arguments: object) -> T | None:
        nonlocal failures
        try:
            return process.call(job, source, *arguments) if failures < _MOST_FAILURES else None
        except FormatError as error:
            logging.getLogger(__name__).warning("An area lacks its picture or caption. %s", error)
            failures += 1
            return None

    if any(not (area.quote or area.uid) for area in areas) and (read := attempt(work.structure)):
        for part in read.parts:
            parts[part.rect.page].append(part)
    whole = {}
    for area in areas:
        data = attempt(work.picture, area.rects[0])
        quote = area.quote or _caption(area, parts[area.rects[0].page])
        whole[area] = replace(area, quote=quote, picture=pictures.add(paths, data) if data else "")
    return [whole.get(each, each) for each in highlights]


def _caption(area: Highlight, parts: list[Part]) -> str:
    """The label and caption of the figure, table, algorithm or equation that an area frames."""
    for part in parts:
        is_framed = any(_are_alike(area.rects[0], each) for each in (part.rect, part.whole))
        if is_framed and part.label and part.kind not in ("section", "statement"):
            return f"{part.label}: {part.caption}" if part.caption else part.label
    return ""


def _are_alike(first: Rect, second: Rect) -> bool:
    width = min(first.right, second.right) - max(first.left, second.left)
    height = min(first.top, second.top) - max(first.bottom, second.bottom)
    larger = max((each.right - each.left) * (each.top - each.bottom) for each in (first, second))
    return width > 0 and width * height >= _LEAST_OVERLAP * larger
