"""The papers whose keywords may be the user's own labels, each with an identifier that says so."""

from collections.abc import Iterable

from sqlite_utils import Database

from reader.formats.identifiers import PERSONAL_KEYWORDS
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Transaction


def among(db: Database, ids: Iterable[int]) -> list[tuple[int, str]]:
    """Each paper with its identifier."""
    query = f"SELECT paper_id, key FROM identifiers WHERE paper_id {IN_LIST} AND key GLOB ?"
    return db.execute(f"{query} ORDER BY 1, 2", [*as_list(ids), f"{PERSONAL_KEYWORDS}*"]).fetchall()


def hand_over(transaction: Transaction, duplicate: int, survivor: int) -> None:
    """For a merge, which may give the survivor the duplicate's keywords."""
    for _, key in among(transaction.db, [duplicate]):
        transaction.put("identifiers", (survivor, key), {})
