"""Refreshing the follows: importing the papers that are new on arXiv for each."""

import time
from dataclasses import replace
from typing import NamedTuple

from reader.records.paper import ImportReport, Parsed, Record
from reader.sources.follow_refresh import fetch_news
from reader.store import Store, Transaction, arrivals, connection, follows, journal, rows
from reader.store.follows import Followed
from reader.store.importing.plan import Plan, import_records
from reader.system.disk import locked
from reader.system.messages import Message, Progress


class Refreshed(NamedTuple):
    report: ImportReport  # its problems are the follows that failed
    ids: list[int]  # of the papers that arrived
    failures: dict[str, str]  # the same problems, by the follow's key
    is_fruitless: bool = False  # every follow failed, and no paper arrived
    is_offline: bool = False


def refresh(store: Store, automatic: bool, progress: Progress) -> Refreshed:
    """An automatic refresh takes only the follows that were not tried within a day."""
    store.check_in_place()
    with store.reading():
        last_operation = journal.latest(store.db)
    with connection.explained(store.paths.database), locked(store.paths.folder / ".refreshing"):
        due = [each for each in follows.listed(store) if each.is_due or not automatic]
        if not due:
            return Refreshed(ImportReport(), [], {})
        # Save the try before the first request, so that it counts even if the window closes.
        now = int(time.time())
        tried = [each._replace(position=each.position._replace(tried=now)) for each in due]
        store.write(lambda transaction: follows.save_positions(transaction, tried))

        found = fetch_news(tried, follows.seen(store), progress)
        names = {each.name for each in follows.listed(store)}  # one may have been unfollowed since
        records = {
            key: replace(record, brought_by=brought_by)
            for key, record in found.records.items()
            if (brought_by := [name for name in record.brought_by if name in names])
        }
        moved = _untried(due, found.follows) if found.is_offline else found.follows
        ids: list[int] = []

        def remember(transaction: Transaction) -> None:
            arrivals.see(transaction, records)
            follows.save_positions(transaction, moved)
            ids.extend(transaction.added)
            # Undo must go on meaning what the user did last.
            if automatic or journal.latest(transaction.db) != last_operation:
                transaction.role = "aside"

        unknown = _unknown(store, list(records.values()))
        fresh = Parsed(unknown, list(found.failures.values()), found.skipped)
        report, _ = import_records(store, fresh, Message("Refresh follows"), along_with=remember)
    report = replace(report, unchanged=len(records) - len(ids), updated=0)
    is_fruitless = not records and len(found.failures) == len(found.follows)
    return Refreshed(report, ids, found.failures, is_fruitless, found.is_offline)


def _untried(due: list[Followed], moved: list[Followed]) -> list[Followed]:
    """After going offline: the follow that failed, and those after it, count as not tried."""
    *done, last = moved
    position = last.position._replace(tried=due[len(done)].position.tried)
    return [*done, last._replace(position=position), *due[len(moved) :]]


def _unknown(store: Store, records: list[Record]) -> list[Record]:
    """The records that match no paper. One that the library has in any version is not new."""
    with store.reading():
        highest, ids = rows.highest_id(store.db), Plan(store.db, records).ids
    return [record for record, paper_id in zip(records, ids, strict=True) if paper_id > highest]
