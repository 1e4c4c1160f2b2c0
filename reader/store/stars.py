"""Stars, which make the reading queue: each has a stage and a place."""

from collections.abc import Iterable

from sqlite_utils import Database

from reader.records.paper import STAGES, Stage
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Transaction
from reader.system import ReaderError

_SMALLEST_GAP = 1e-6  # between two places, before all are spread out again


def set_starred(transaction: Transaction, ids: Iterable[int], starred: bool) -> None:
    """Star or unstar papers. A new star goes to the end of the queue."""
    ids = transaction.existing(ids)
    if not starred:
        for paper_id in ids:
            transaction.put("stars", (paper_id,), None)
        return
    query = f"SELECT paper_id FROM stars WHERE paper_id {IN_LIST}"
    had = {row[0] for row in transaction.db.conn.execute(query, as_list(ids))}
    (last,) = transaction.db.conn.execute("SELECT coalesce(max(place), 0) FROM stars").fetchone()
    for number, paper_id in enumerate((each for each in ids if each not in had), 1):
        transaction.put("stars", (paper_id,), {"stage": "to-read", "place": last + number})


def set_stage(transaction: Transaction, ids: Iterable[int], stage: Stage) -> None:
    """Set the reading stage. A paper without a star gets one."""
    if stage not in STAGES:
        raise ReaderError(
            "“{stage}” is not a stage. Use to-read, reading or finished.", stage=stage
        )
    ids = transaction.existing(ids)
    set_starred(transaction, ids, True)
    for paper_id in ids:
        transaction.put("stars", (paper_id,), {"stage": stage})


def absorb_stage(transaction: Transaction, paper_id: int, stage: Stage) -> None:
    """Take another copy's stage, if that is further on."""
    star = transaction.get("stars", (paper_id,))
    if star and STAGES.index(stage) > STAGES.index(star["stage"]):
        transaction.put("stars", (paper_id,), {"stage": stage})


def absorb_place(transaction: Transaction, paper_id: int, place: float) -> None:
    """Take the other copy's place in the queue, but only if this write added the star."""
    step = transaction.steps.get(("stars", (paper_id,)))
    if step and step.before is None:
        transaction.put("stars", (paper_id,), {"place": place})


def in_order(db: Database) -> list[tuple[int, bool]]:
    """The queue, finished papers last, each with whether it is finished."""
    return db.conn.execute(
        """SELECT paper_id, stage = 'finished' FROM stars
           WHERE paper_id NOT IN (SELECT paper_id FROM trash) ORDER BY 2, place, paper_id"""
    ).fetchall()


def move_before(transaction: Transaction, ids: Iterable[int], follower: int | None) -> None:
    """Put starred papers, in their order, before another one, or with None at the end."""
    wanted = set(ids)
    places = dict(transaction.db.execute("SELECT paper_id, place FROM stars ORDER BY 2, 1"))
    moving = [paper_id for paper_id in places if paper_id in wanted]
    others = [paper_id for paper_id in places if paper_id not in wanted]
    at = others.index(follower) if follower in others else len(others)
    arranged = [*others[:at], *moving, *others[at:]]
    if follower in wanted or arranged == list(places):
        return
    room = len(moving) + 1
    low = places[others[at - 1]] if at else places[others[0]] - room
    gap = (places[others[at]] - low) / room if at < len(others) else 1
    if gap < _SMALLEST_GAP:
        moving, low, gap = arranged, 0, 1
    for number, paper_id in enumerate(moving, 1):
        transaction.put("stars", (paper_id,), {"place": float(low + number * gap)})


def move_by(transaction: Transaction, ids: Iterable[int], steps: int) -> None:
    """Move papers sooner or later in the queue. Finished ones move among themselves."""
    wanted, queue = set(ids), in_order(transaction.db)
    for finished in (False, True):
        peers = [paper_id for paper_id, is_finished in queue if is_finished == finished]
        rows = [row for row, paper_id in enumerate(peers) if paper_id in wanted]
        others = [paper_id for paper_id in peers if paper_id not in wanted]
        if rows and others:
            start = rows[0] if steps < 0 else rows[-1] + 1 - len(rows)
            at = min(max(start + steps, 0), len(others))
            if rows != list(range(at, at + len(rows))):
                follower = others[at] if at < len(others) else None
                move_before(transaction, (peers[row] for row in rows), follower)
