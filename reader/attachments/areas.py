"""Giving the areas that come from other programs their pictures and captions."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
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


class AreaPictures:
    def __init__(
        self, paths: LibraryPaths, process: PdfProcess, known: Iterable[Highlight]
    ) -> None:
        """The `known` areas are not drawn again, whether they come by their uid or their file."""
        self._paths, self._process, self._failures = paths, process, 0
        pictured = [each for each in known if each.is_area and each.picture]
        self._known = {_key(name, a): a for a in pictured for name in (a.uid, a.pdf) if name}

    def completed(self, source: Source, highlights: list[Highlight]) -> list[Highlight]:
        """A stored file's highlights, with its areas' pictures, as far as those can be drawn."""
        self._failures = 0
        parts = cache(partial(self._parts_by_page, source))
        areas = [each for each in highlights if each.is_area][: limits.PDF_PICTURED_AREAS]
        whole = {}
        for area in areas:
            old = self._known.get(_key(area.uid or source.path.stem, area))
            if old and self._paths.picture(old.picture).is_file():
                whole[area] = replace(area, quote=area.quote or old.quote, picture=old.picture)
                continue
            data = self._attempt(work.picture, source, area.rects[0])
            quote = area.quote or _caption(area, parts()[area.rects[0].page])
            picture = pictures.add(self._paths, data) if data else ""
            whole[area] = replace(area, quote=quote, picture=picture)
        return [whole.get(each, each) for each in highlights]

    def _parts_by_page(self, source: Source) -> dict[int, list[Part]]:
        parts, structure = defaultdict(list), self._attempt(work.structure, source)
        for part in structure.parts if structure else ():
            parts[part.rect.page].append(part)
        return parts

    def _attempt(self, job: Callable[..., T], source: Source, *arguments: object) -> T | None:
        if self._failures >= _MOST_FAILURES:
            return None
        try:
            return self._process.call(job, source, *arguments)
        except FormatError as error:
            logging.getLogger(__name__).warning("An area lacks its picture or caption. %s", error)
            self._failures += 1
            return None


def _key(name: str, area: Highlight) -> tuple[object, ...]:
    return name, *map(round, area.rects[0])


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
