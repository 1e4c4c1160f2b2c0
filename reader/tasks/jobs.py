"""The long operations on a library, which the window has child processes run.

The window imports this at launch, so each job loads its own tools.
"""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from reader.records.paper import ImportReport, Parsed
from reader.store import Store, Transaction, backups, connection, file_guard, pdfs
from reader.system.messages import Message, Progress, no_progress
from reader.system.paths import LibraryPaths

if TYPE_CHECKING:
    from reader.store.recovery import Restored


class Imported(NamedTuple):
    report: ImportReport
    operation: int | None  # None if nothing changed
    guessed_encoding: str
    ids: Sequence[int]  # of all the papers that it named, changed or not
    lacking_abstracts: Sequence[int]  # those of them that arXiv could complete
    locked: Sequence[Path] = ()  # PDFs that were left out for want of their password


def add_starter_papers(transaction: Transaction) -> None:
    from reader.formats import starter
    from reader.store.importing.plan import Plan

    Plan(transaction.db, starter().records).apply(transaction)


@contextmanager
def without_collections() -> Iterator[None]:
    """Records hold no cycles, and the collector would walk all of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def brings_pdfs(path: Path) -> bool:
    """Whether it is a PDF, a folder or Zotero's database, and so no file of records."""
    from reader.formats.zotero_folder import folder_of

    return path.is_dir() or _is_pdf(path) or folder_of(path) is not None


def _is_pdf(path: Path) -> bool:
    """By its name or its start. Whoever reads it reports one that cannot be read."""
    if path.suffix.lower() == ".pdf":
        return True
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return file.read(5) == b"%PDF-"
    return False


def read_file(store: Store, path: Path, venue: str, year: int | None, encoding: str) -> Parsed:
    from reader import formats
    from reader.formats.files.site_abstracts import LoneAbstractsError
    from reader.store.abstracts import completed

    try:
        parsed = formats.read_file(path, encoding)
    except LoneAbstractsError as abstracts:
        parsed = completed(store, abstracts)
    if not (venue or year):
        return parsed
    records = [
        replace(record, venue=record.venue or venue, year=record.year or year)
        for record in parsed.records
    ]
    return replace(parsed, records=records)


def fetch(
    venue: str, which: int | str, limit: int, newest_first: bool, progress: Progress
) -> tuple[str, Parsed]:
    """A name for what was fetched, and its papers."""
    from reader import sources

    if venue.lower() == "arxiv":
        name = f"arXiv {' '.join(str(which).split())[:80]}"
        fetched = sources.download_arxiv(
            str(which), limit=limit, newest_first=newest_first, progress=progress
        )
    else:
        fetched = sources.download(venue, int(which), progress=progress)
        name = fetched.parsed.records[0].published
    return name, replace(fetched.parsed, notices=fetched.notices)


def fetch_abstracts(store: Store, ids: Sequence[int] | None, progress: Progress) -> Parsed:
    """arXiv's records for those of the papers, or of all, that lack an abstract."""
    from reader.formats.identifiers import plain_id
    from reader.sources.arxiv import by_ids
    from reader.store.abstracts import fitting, lacking

    papers = lacking(store, ids)
    if not papers:
        return Parsed([], notices=[Message("No paper with an arXiv id lacks its abstract.")])
    fetched = by_ids(list(dict.fromkeys(plain_id(each.arxiv_id) for each in papers)), progress)
    found = {plain_id(record.arxiv_id): record for record in fetched.parsed.records}
    records, notices = fitting(
        (paper, record) for paper in papers if (record := found.get(plain_id(paper.arxiv_id)))
    )
    return Parsed(records, fetched.parsed.problems, fetched.notices + notices)


def import_parsed(
    store: Store, parsed: Parsed, label: str = "", progress: Progress = no_progress, tag: str = ""
) -> Imported:
    from reader.store.abstracts import lacking
    from reader.store.importing.identity import has_abstract
    from reader.store.importing.plan import import_records

    ids: set[int] = set()
    report, operation = import_records(
        store, parsed, label, progress, tag=tag, along_with=lambda it: ids.update(it.listed or ())
    )
    if any(record.pdfs for record in parsed.records):
        report.notices.extend(missing_pdfs(store, lambda each: each.paper_id in ids))
    may_lack = any(record.arxiv_id and not has_abstract(record) for record in parsed.records)
    bare = [paper.id for paper in lacking(store) if paper.id in ids] if may_lack else []
    return Imported(report, operation, parsed.guessed_encoding, sorted(ids), bare)


def missing_pdfs(store: Store, matters: Callable[[pdfs.Stored], bool]) -> list[str]:
    """Notices of the papers' PDFs that are not on the disk."""
    from reader.store.pdf_copies import missing

    with store.reading():
        return missing(store.paths, filter(matters, pdfs.listed(store.db)))


def restore(folder: Path, source: Path, *, progress: Progress = no_progress) -> "Restored":
    """Needs no library that opens, but makes no folder where one has gone."""
    from reader.store.recovery import recover

    paths = LibraryPaths(folder)
    if not folder.is_dir():
        raise file_guard.missing(paths)
    return recover(paths, source, progress)


def check(store: Store) -> str:
    """Read the whole database, raising if it is damaged, and say what it holds."""
    with store.reading():
        connection.verify(store.db, store.paths.database)
        papers, notes = (store.db.table(name).count for name in ("papers", "notes"))
        return Message(
            "The library is intact: {papers:,} {papers:paper|papers}, {notes:,} {notes:note|notes}"
            " and {backups:,} {backups:backup|backups}.",
            papers=papers,
            notes=notes,
            backups=len(backups.found(store.paths)),
        )
