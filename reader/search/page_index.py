"""Bring the index of the PDFs' pages up to date.

A file never changes, so this index needs no queue: each segment lists the files that it holds.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from reader.pdf import text_cache
from reader.search import indexing
from reader.search import seal as seals
from reader.search.seal import DamagedIndexError, Seal
from reader.search.segments import MemorySegment
from reader.store import Store, pdfs
from reader.system import FormatError, Progress, no_progress
from reader.system.paths import LibraryPaths

if TYPE_CHECKING:
    from reader.search.whoosh_index import DiskSegment

Files = list[tuple[str, int]]  # the SHA-256 and page count of each PDF in a segment, in order

_PAGES_PER_SEGMENT = 3000
_SMALL_SEGMENT = 60  # pages


def open_index(folder: Path) -> tuple[Seal | None, list["DiskSegment"]]:
    """The seal and segments of the index of pages. A damaged index counts as none."""
    while seal := seals.read_seal(folder):
        try:
            return seal, indexing.open_sealed(folder, seal)
        except DamagedIndexError:
            if seals.latest_generation(folder) == seal.generation:  # so no update replaced it
                seals.break_seal(folder, seal)
                break
    return None, []


def _readable(store: Store) -> list[str]:
    with store.reading():
        attached = dict.fromkeys(sha256 for _, sha256 in pdfs.holders(store.db))
    paths = store.paths
    return [
        each for each in attached if paths.pdf_text(each).is_file() or paths.pdf(each).is_file()
    ]


def page_backlog(store: Store) -> int:
    """How many PDFs wait to be indexed."""
    if not (wanted := _readable(store)):
        return 0
    folder = store.paths.page_index
    seal = seals.read_seal(folder)
    if seal and indexing.looks_intact(folder, seal):
        return len(set(wanted).difference(seal.pdfs))
    return len(wanted)


def build_segments(
    paths: LibraryPaths,
    waiting: Sequence[str],
    progress: Progress = no_progress,
    *,
    afresh: bool = False,
    completes: bool = False,
) -> Iterator[tuple[MemorySegment, Files]]:
    """`completes` reads a PDF again whose cached text is release 2's, without respellings."""
    pages: list[str] = []
    files: Files = []
    for done, (sha256, texts) in enumerate(_texts(paths, waiting, afresh, completes)):
        progress(done, len(waiting))
        if files and len(pages) + len(texts) > _PAGES_PER_SEGMENT:
            yield _segment(pages), files
            pages, files = [], []
        pages += texts
        files.append((sha256, len(texts)))
    if files:
        yield _segment(pages), files


def _segment(pages: list[str]) -> MemorySegment:
    return MemorySegment.of_texts(enumerate(pages, 1))


def _texts(
    paths: LibraryPaths, waiting: Sequence[str], afresh: bool, completes: bool
) -> Iterator[tuple[str, list[str]]]:
    """Each PDF's SHA-256 and the text of its pages, from the cache unless `afresh`."""
    from reader.pdf import work
    from reader.pdf.facts import FrontPage, Source, Survey
    from reader.pdf.process import PdfProcess

    with PdfProcess() as process:
        for sha256 in waiting:
            source = Source.stored(paths, sha256)
            texts = text_cache.searchable(source.text)
            is_due = (
                texts is None or afresh or (completes and not text_cache.is_complete(source.text))
            )
            if is_due and source.path.is_file():
                try:
                    survey = process.call(work.survey, source)
                except FormatError as error:  # the user is told on opening or checking the PDF
                    logging.getLogger(__name__).info("Not indexed: %s", error)
                    survey = Survey(
                        text_cache.read(source.text) or [""], FrontPage(), [], [], False, False
                    )
                texts = text_cache.with_respellings(survey.texts, survey.respellings)
                if paths.page_index.is_dir():  # an update makes that folder, but a search must not
                    text_cache.write(source.text, survey)
            if texts is not None:
                yield sha256, texts


def update_page_index(folder: Path, rebuild: bool, *, progress: Progress = no_progress) -> None:
    with Store(folder) as store:
        if _readable(store):
            update = partial(_update, store, rebuild, progress)
            indexing.update_with_lock(store.paths, store.paths.page_index, update)


def _update(store: Store, rebuild: bool, progress: Progress, opened: ExitStack) -> bool:
    from reader.search import whoosh_index

    folder, wanted = store.paths.page_index, set(_readable(store))
    seal, segments = (None, []) if rebuild else open_index(folder)
    for segment in segments:
        opened.enter_context(closing(segment))
    waiting = wanted.difference(sha256 for segment in segments for sha256, _ in segment.pdfs)
    if not waiting:
        return True
    # Small segments, and those mostly of removed PDFs, are merged into the new ones.
    size = _SMALL_SEGMENT
    for segment in sorted(segments, key=lambda each: len(each.ids)):
        live = {sha256: count for sha256, count in segment.pdfs if sha256 in wanted}
        is_small = len(segment.ids) <= 2 * size <= _PAGES_PER_SEGMENT
        if is_small or 2 * sum(live.values()) < len(segment.ids):
            waiting.update(live)
            size += sum(live.values())
            segment.close()
            segments.remove(segment)
    generation = seals.latest_generation(folder)
    built = build_segments(store.paths, sorted(waiting), progress, afresh=rebuild, completes=True)
    for pages, files in built:
        written = whoosh_index.write_segment(folder, pages, 0, files)
        segments.append(opened.enter_context(closing(written)))
        generation += 1
        held = [sha256 for segment in segments for sha256, _ in segment.pdfs]
        seal = indexing.publish(folder, segments, seal, Seal(generation, "", 0, 0, {}, held))
    return True
