"""The long operations on a library, which the window has child processes run.

The window imports this at launch, so each job loads its own tools.
"""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from reader.errors import ReaderError
from reader.messages import Message, Progress, no_progress
from reader.paper import ImportReport, Paper, Parsed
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


@without_collections()
def export(
    store: Store, ids: Sequence[int] | None, path: Path, format: str
) -> tuple[int, list[str]]:
    from reader import formats

    target = path.resolve()
    if target == store.paths.database.resolve() or target.parent == store.paths.backups.resolve():
        raise ReaderError(Message("{path} is the library itself.", path=str(path)))
    papers = papers_to_export(store, ids, format)
    return len(papers), formats.export(papers, path, format)


def papers_to_export(store: Store, ids: Sequence[int] | None, format: str) -> list[Paper]:
    """Without ids, every paper. The Trash then goes only into the format that loses nothing."""
    with store.reading():
        if ids is None:
            kept = "" if format == "jsonl" else "WHERE id NOT IN (SELECT paper_id FROM trash)"
            ids = [row[0] for row in store.db.execute(f"SELECT id FROM papers {kept} ORDER BY id")]
        papers = store.papers(ids)
        # So that a library with an earlier wording of a note can tell that it is one.
        noted = {paper.id: paper for paper in papers if paper.note and format == "jsonl"}
        query = "SELECT paper_id, key FROM identifiers WHERE key GLOB 'note:*' ORDER BY key"
        for paper_id, key in store.db.execute(query):
            if paper_id in noted:
                noted[paper_id].identifiers.append(key)
    return papers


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
