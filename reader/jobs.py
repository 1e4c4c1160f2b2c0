"""The long operations on a library, which the window has child processes run.

The window imports this at launch, so each job loads its own tools.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from reader.messages import Message, Progress, no_progress
from reader.paper import ImportReport, Parsed
from reader.paths import LibraryPaths
from reader.store import Store, Transaction, backups, connection, link


class Imported(NamedTuple):
    report: ImportReport
    operation: int | None  # None if nothing changed
    guessed_encoding: str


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


def read_file(path: Path, venue: str, year: int | None, encoding: str) -> Parsed:
    from reader import formats

    parsed = formats.read_file(path, encoding)
    if not (venue or year):
        return parsed
    records = [
        replace(record, venue=record.venue or venue, year=record.year or year)
        for record in parsed.records
    ]
    return replace(parsed, records=records)


def fetch(venue: str, which: int | str, limit: int, progress: Progress) -> tuple[str, Parsed]:
    """A name for what was fetched, and its papers."""
    from reader import sources

    if venue.lower() == "arxiv":
        name = f"arXiv {' '.join(str(which).split())[:80]}"
        fetched = sources.download_arxiv(str(which), limit=limit, progress=progress)
    else:
        fetched = sources.download(venue, int(which), progress=progress)
        name = fetched.parsed.records[0].published
    return name, replace(fetched.parsed, notices=fetched.notices)


def import_parsed(
    store: Store, parsed: Parsed, label: str = "", progress: Progress = no_progress
) -> Imported:
    from reader.store.importing.plan import import_records

    return Imported(*import_records(store, parsed, label, progress), parsed.guessed_encoding)


def restore(folder: Path, backup: Path, *, progress: Progress = no_progress) -> Path | None:
    """Needs no library that opens."""
    from reader.store import restoring

    paths = LibraryPaths(folder)
    if not folder.is_dir():
        raise link.missing(paths)
    return restoring.restore(paths, backup)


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
