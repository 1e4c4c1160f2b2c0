"""Which files each paper has, and where the user left off in them."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from reader.records.paper import Pdf
from reader.store.checks import storable
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Transaction
from reader.system.paths import LibraryPaths


class Reading(NamedTuple):
    sha256: str
    page: int  # that fills most of the window
    top: float  # of the window, in pages from the start of the file


class Stored(NamedTuple):
    paper_id: int
    title: str
    pdf: Pdf


def attach(transaction: Transaction, paper_id: int, pdf: Pdf) -> None:
    if not transaction.get("pdfs", (paper_id, pdf.sha256)):
        query = "SELECT coalesce(max(place), 0) + 1 FROM pdfs WHERE paper_id = ?"
        (place,) = transaction.db.execute(query, [paper_id]).fetchone()
        facts = {"name": storable(pdf.name), "size": pdf.size, "pages": pdf.pages, "place": place}
        transaction.put("pdfs", (paper_id, pdf.sha256), facts)


def absorb(transaction: Transaction, paper_id: int, others: list[Pdf]) -> None:
    for pdf in others:
        attach(transaction, paper_id, pdf)


def detach(transaction: Transaction, files: Iterable[tuple[int, str]]) -> None:
    """Take files off papers, by id and SHA-256. Highlights and bytes stay, for an undo."""
    for key in files:
        transaction.put("pdfs", key, None)


def save_reading(transaction: Transaction, paper_id: int, reading: Reading) -> None:
    if transaction.present([paper_id]):
        values = {"page": reading.page, "top": reading.top, "read_at": time.time()}
        transaction.put("readings", (paper_id, reading.sha256), values)


def readings(db: Database, paper_id: int) -> list[Reading]:
    """Where the user left off in each of a paper's files, the latest first."""
    query = "SELECT sha256, page, top FROM readings WHERE paper_id = ? ORDER BY read_at DESC"
    return [Reading(*row) for row in db.execute(query, [paper_id])]


def listed(db: Database) -> list[Stored]:
    found = db.execute(
        """SELECT id, title, sha256, name, size, pdfs.pages FROM pdfs JOIN papers ON id = paper_id
           ORDER BY id, place"""
    )
    return [Stored(paper_id, title, Pdf(*facts)) for paper_id, title, *facts in found]


def holders(db: Database) -> list[tuple[int, str]]:
    """Each paper with each of its files."""
    return db.conn.execute("SELECT paper_id, sha256 FROM pdfs ORDER BY paper_id, place").fetchall()


def held_outside_trash(db: Database, files: Iterable[str] | None) -> list[tuple[int, str]]:
    """The `holders` that are not in the Trash, of these files or with None of all."""
    query = "SELECT paper_id, sha256 FROM pdfs WHERE paper_id NOT IN (SELECT paper_id FROM trash)"
    if files is None:
        return db.conn.execute(query).fetchall()
    return db.conn.execute(f"{query} AND sha256 {IN_LIST}", as_list(files)).fetchall()


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM pdfs").fetchone()[0])


def on_disk(paths: LibraryPaths, pdfs: list[Pdf]) -> list[Pdf]:
    return [each for each in pdfs if paths.pdf(each.sha256).is_file()]
