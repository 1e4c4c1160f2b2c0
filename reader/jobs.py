"""Long operations on a library, each whole in one call so that a child process can run it.

The window imports this at launch, so each job loads its own tools.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from reader.errors import ReaderError
from reader.limits import ARXIV_LIMIT
from reader.messages import Message, Progress, no_progress
from reader.paper import ImportReport, Paper, Parsed
from reader.paths import LibraryPaths, default_library
from reader.store import Store, backups, connection


def open_store(folder: Path) -> Store:
    """Only the default library is created with the starter papers."""
    return Store.open(folder, seed=_add_starter_papers if folder == default_library() else None)


def _add_starter_papers(store: Store) -> None:
    from reader.formats import starter

    import_parsed(store, starter())


def import_parsed(store: Store, parsed: Parsed, progress: Progress = no_progress) -> ImportReport:
    from reader.store.importing.plan import import_records

    return import_records(store, parsed, progress)


@contextmanager
def _without_collections() -> Iterator[None]:
    """Records hold no cycles, and the collector would walk all of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _import(folder: Path, parsed: Parsed, progress: Progress) -> ImportReport:
    with Store.open(folder) as store:
        return import_parsed(store, parsed, progress)


@_without_collections()
def import_file(
    folder: Path,
    path: Path,
    venue: str = "",
    year: int | None = None,
    *,
    progress: Progress = no_progress,
) -> ImportReport:
    from reader.formats import read_file

    parsed = read_file(path)
    if venue or year:
        records = [
            replace(record, venue=record.venue or venue, year=record.year or year)
            for record in parsed.records
        ]
        parsed = replace(parsed, records=records)
    return _import(folder, parsed, progress)


def import_text(folder: Path, text: str, *, progress: Progress = no_progress) -> ImportReport:
    from reader.formats import read_text

    return _import(folder, read_text(text, Message("Clipboard")), progress)


def download(
    folder: Path,
    venue: str,
    which: int | str,
    limit: int = ARXIV_LIMIT,
    *,
    progress: Progress = no_progress,
) -> ImportReport:
    """`which` is a year, or for the venue "arxiv" some ids or a query."""
    from reader import sources

    if venue.lower() == "arxiv":
        fetched = sources.download_arxiv(str(which), limit=limit, progress=progress)
    else:
        fetched = sources.download(venue, int(which), progress=progress)
    return replace(_import(folder, fetched.parsed, progress), notices=fetched.notices)


@_without_collections()
def export(
    folder: Path,
    ids: Sequence[int] | None,
    path: Path,
    format: str,
    *,
    progress: Progress = no_progress,
) -> tuple[int, list[str]]:
    """Returns how many papers were written, and notices. No ids means everything."""
    from reader import formats

    with Store.open(folder) as store:
        target = path.resolve()
        if (
            target == store.paths.database.resolve()
            or target.parent == store.paths.backups.resolve()
        ):
            raise ReaderError(Message("{path} is the library itself.", path=str(path)))
        papers = papers_to_export(store, ids, format)
    return len(papers), formats.export(papers, path, format)


def papers_to_export(store: Store, ids: Sequence[int] | None, format: str) -> list[Paper]:
    """Without ids, every paper. The Trash then goes only into the format that loses nothing."""
    with store.reading():
        if ids is None:
            kept = "" if format == "jsonl" else "WHERE id NOT IN (SELECT paper_id FROM trash)"
            ids = [row[0] for row in store.db.execute(f"SELECT id FROM papers {kept} ORDER BY id")]
        return store.papers(ids)


def back_up(folder: Path, reason: backups.Reason, *, progress: Progress = no_progress) -> Path:
    with Store.open(folder) as store:
        return backups.make(store.db, store.paths, reason)


def restore(folder: Path, backup: Path, *, progress: Progress = no_progress) -> Path | None:
    return backups.restore(LibraryPaths(folder), backup)


def check(folder: Path, *, progress: Progress = no_progress) -> str:
    """Read the whole database, raising if it is damaged, and say what it holds."""
    with Store.open(folder) as store, store.reading():
        connection.verify(store.db, store.paths.database)
        papers, notes = (store.db.table(name).count for name in ("papers", "notes"))
        return Message(
            "The library is intact: {papers:,} {papers:paper|papers}, {notes:,} {notes:note|notes}"
            " and {backups:,} {backups:backup|backups}.",
            papers=papers,
            notes=notes,
            backups=len(backups.listed(store.paths)),
        )
