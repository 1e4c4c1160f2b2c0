"""Giving the areas that come from other programs their pictures and captions."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from reader.attachments import pictures
from reader.pdf import work
from reader.pdf.captions import caption_of
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.pdf.structure import Part
from reader.records.paper import Highlight
from reader.system import FormatError, limits
from reader.system.paths import LibraryPaths

T = TypeVar("T")

_MOST_FAILURES = 3  # in one file, as each may take until the time limit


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
            quote = area.quote or caption_of(area.rects[0], parts()[area.rects[0].page])
            picture = pictures.add(self._paths, data) if data else ""
            whole[area] = replace(area, quote=quote, picture=picture)
        return [whole.get(each, each) for each in highlights]

    def redraw(self, areas: Iterable[Highlight]) -> None:
        """The same file gives the same picture, and so the name that its area has."""
        for area in areas:
            source = Source.stored(self._paths, area.pdf)
            if data := self._attempt(work.picture, source, area.rects[0]):
                pictures.add(self._paths, data)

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
