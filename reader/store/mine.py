"""The papers that are the user's own, as against those that are only there to browse.

A row's `since` is in milliseconds since 1970. It is null once the user has taken the mark off, so
that neither an import nor another computer takes the paper for one that was never asked about.
"""

import time
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlite_utils import Database

from reader.store import clocks
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Step, Transaction

IS_ON = "since IS NOT NULL"
_LATEST_FIRST = "ORDER BY since DESC, added_at DESC, id DESC"  # an import gives many one time
# The tables in which a new row shows that the user cares about a paper.
SURE_SIGNS = ("stars", "highlights", "pdfs")
SIGNS = (*SURE_SIGNS, "notes", "paper_tags")  # a list or a bibliography can bring these two
# The clock of a mark that was derived for an earlier release's paper. Any choice of the user's, on
# any computer, is later.
DERIVED_CLOCK = 1


class Mark(NamedTuple):
    since: int
    is_derived: bool


def public_time(since: int) -> str:
    return f"{datetime.fromtimestamp(since // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}"


def _stored_time(public: str) -> int:
    """A time that is missing, impossible or yet to come counts as now."""
    now = time.time_ns() // 10**6
    try:
        return min(max(int(datetime.fromisoformat(public).timestamp()) * 1000, 0), now)
    except ValueError:
        return now


def among(db: Database, ids: Iterable[int]) -> set[int]:
    query = f"SELECT paper_id FROM mine WHERE {IS_ON} AND paper_id {IN_LIST}"
    return {paper_id for (paper_id,) in db.conn.execute(query, as_list(ids))}


def set_mine(transaction: Transaction, ids: Iterable[int], mine: bool = True) -> None:
    """Put the mark on or take it off. A paper that has it already keeps its time."""
    ids = transaction.existing(ids)
    had, since = among(transaction.db, ids), _stored_time("") if mine else None
    for paper_id in ids:
        if (paper_id in had) != mine:
            transaction.put("mine", (paper_id,), {"since": since})


def offer(transaction: Transaction, paper_id: int, since: str = "") -> None:
    """Make a paper the user's, unless they have taken the mark off."""
    if transaction.get("mine", (paper_id,)) is None:
        transaction.put("mine", (paper_id,), {"since": _stored_time(since)})


def follow_marks(transaction: Transaction) -> None:
    """Make those papers the user's that this write has starred, tagged or annotated."""
    marked = [
        step.key[0]
        for step in transaction.steps.values()
        if step.table in SIGNS and step.after is not None
        if step.before is None or step.table in ("notes", "highlights")
    ]
    set_mine(transaction, marked)


def adopt(transaction: Transaction, ids: Iterable[int]) -> None:
    """Make the papers of imported PDFs the user's. Only a new file overrules a mark taken off."""
    ids = list(ids)
    with_new_file = {key[0] for table, key in transaction.steps if table == "pdfs"}
    set_mine(transaction, (paper_id for paper_id in ids if paper_id in with_new_file))
    for paper_id in ids:
        offer(transaction, paper_id)


def without_signs(db: Database, ids: Iterable[int]) -> dict[int, Mark]:
    """Those of the papers that are the user's, and have no star, tag, text or PDF."""
    bare = " AND ".join(f"paper_id NOT IN (SELECT paper_id FROM {table})" for table in SIGNS)
    query = f"""SELECT paper_id, since, max(clock) = {DERIVED_CLOCK}
                FROM mine JOIN clocks USING (paper_id)
                WHERE {IS_ON} AND table_name = 'mine' AND paper_id {IN_LIST} AND {bare}
                GROUP BY paper_id"""
    return {paper_id: Mark(*rest) for paper_id, *rest in db.conn.execute(query, as_list(ids))}


def gained(steps: Iterable[Step]) -> dict[int, int]:
    """The papers that the steps of a write made the user's, each with its `since`."""
    rows = ((step.key[0], step.after) for step in steps if step.table == "mine")
    return {paper_id: row["since"] for paper_id, row in rows if row and row["since"] is not None}


def switchable(transaction: Transaction, ids: Collection[int]) -> tuple[bool, list[int]]:
    """Whether an import's papers are all the user's, and those that its notice offers to switch.

    A file can carry the mark itself. If only some of its papers do, the switch is for the rest.
    """
    others = set(ids) - among(transaction.db, ids)
    return not others, sorted(others or gained(transaction.steps.values()))


def stamp_as_derived(db: Database, ids: Iterable[int]) -> None:
    clocks.stamp(db, ((paper_id, "mine", "", "") for paper_id in ids), DERIVED_CLOCK)


def put_on_after(db: Database, clock: int) -> set[int]:
    query = f"""SELECT paper_id FROM mine JOIN clocks USING (paper_id)
                WHERE {IS_ON} AND table_name = 'mine' AND clock > ?"""
    return {paper_id for (paper_id,) in db.conn.execute(query, [clock])}


def with_signs_after(db: Database, ids: Iterable[int], clock: int) -> set[int]:
    """Those of the papers on which a star, tag, text or PDF was written after a clock."""
    query = f"""SELECT paper_id FROM clocks
                WHERE paper_id {IN_LIST} AND table_name IN {SIGNS} AND clock > ?"""
    return {paper_id for (paper_id,) in db.conn.execute(query, [*as_list(ids), clock])}


def latest_first(db: Database) -> list[int]:
    query = f"SELECT id FROM mine JOIN papers ON id = paper_id WHERE {IS_ON} {_LATEST_FIRST}"
    return [paper_id for (paper_id,) in db.conn.execute(query)]


def titles(db: Database) -> list[tuple[int, str, str]]:
    """The id, title, and venue with year of each that is not in the Trash, latest first."""
    return db.conn.execute(
        f"""SELECT id, title, trim(venue || ' ' || coalesce(year, ''))
            FROM mine JOIN papers ON id = paper_id
            WHERE {IS_ON} AND id NOT IN (SELECT paper_id FROM trash) {_LATEST_FIRST}"""
    ).fetchall()
