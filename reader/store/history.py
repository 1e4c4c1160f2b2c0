"""A library's history: listing it, undoing and redoing.

An undo is a new operation that reverts an earlier one, and a redo reverts an undo. So all of it
works from any process, and after a restart.
"""

import zlib
from typing import NamedTuple

from reader.records.paper import Operation, UndoReport
from reader.store import journal, rows
from reader.store.journal import Entry
from reader.store.store import Store
from reader.store.transaction import Transaction
from reader.system import Message, ReaderError


class Labels(NamedTuple):
    """What undo and redo would each act on, or ""."""

    undo: str = ""
    redo: str = ""


def labels(store: Store) -> Labels:
    with store.reading():
        return Labels(*(e.label if e else "" for e in (_to_undo(store), _to_redo(store))))


def _last(store: Store, where: str, *values: object) -> Entry | None:
    return next(iter(journal.entries(store.db, where, *values, limit=1)), None)


def _to_undo(store: Store) -> Entry | None:
    return _last(store, "role IN ('do', 'redo') AND NOT undone")


def _to_redo(store: Store) -> Entry | None:
    last = _last(store, "role = 'do' OR (role = 'undo' AND NOT undone)")
    return last if last and last.role == "undo" else None


def listed(store: Store, limit: int | None = None, *, with_undos: bool = True) -> list[Operation]:
    """The operations, newest first."""
    with store.reading():
        where = "1" if with_undos else "origin IS NULL"
        return [
            Operation(e.id, _caption(e), rows.public_time(e.time), e.undone, _subject(store, e))
            for e in journal.entries(store.db, where, limit=-1 if limit is None else limit)
        ]


def _caption(entry: Entry) -> str:
    if entry.role in ("do", "aside"):
        return entry.label
    if entry.role == "undo":
        return Message("Undo {step}", step=entry.label)
    return Message("Redo {step}", step=entry.label)


def _subject(store: Store, entry: Entry) -> str:
    runs = journal.runs(store.db, "papers", "id = ?", entry.id)
    count = sum(map(len, runs))
    if count == 1:
        for (title,) in store.db.execute("SELECT title FROM papers WHERE id = ?", [runs[0].start]):
            return str(title)
    return Message("{count:,} {count:paper|papers}", count=count) if count else ""


def papers_of(store: Store, operation: int) -> list[int]:
    """The papers that an operation added or changed. Some may be gone."""
    return sorted(store.read(journal.ids, "papers", "id = ?", operation))


def to_undo(store: Store, operation: int | None) -> Entry | None:
    """The operation with this id, or else the one that undo would take."""
    if operation is None:
        return _to_undo(store)
    entry = _last(store, "id = ?", operation) if 0 < operation < 2**63 else None
    if entry and entry.role == "aside" and journal.is_join(store.db, entry):
        # Taken back alone, it would remove from the others all that they had before the join.
        return _last(store, "from_sync AND role = 'do' AND id < ?", entry.id) or entry
    return entry


def undo(store: Store, operation: int | None = None) -> UndoReport | None:
    """Take back the latest operation, or the one with this id. None if there is none to take."""
    with store.writing() as transaction:
        entry = _to_undo(store) if operation is None else _named(store, operation, undone=False)
        return entry and _revert(transaction, entry)


def redo(store: Store, operation: int | None = None) -> UndoReport | None:
    """Do again what was last undone, or the undone operation with this id."""
    with store.writing() as transaction:
        entry = _to_redo(store) if operation is None else _named(store, operation, undone=True)
        return entry and _revert(transaction, entry)


def _named(store: Store, operation: int, *, undone: bool) -> Entry | None:
    """The entry to revert for an operation: its latest undo or redo, or else itself."""
    if (entry := to_undo(store, operation)) is None:
        raise ReaderError("The history has no operation {id}.", id=operation)
    if entry.undone and not undone:
        raise ReaderError("“{step}” is undone already.", step=_caption(entry))
    if entry.undone != undone:
        return None
    return _last(store, "coalesce(origin, id) = ?", entry.origin)


def _revert(transaction: Transaction, entry: Entry) -> UndoReport:
    from reader.store.revert import revert, revert_join

    transaction.label, transaction.origin = entry.label, entry.origin
    transaction.role = "redo" if entry.role == "undo" else "undo"
    transaction.from_sync = entry.from_sync
    transaction.listed = [] if entry.is_import else None
    try:
        leaves = entry.role != "undo" and journal.is_join(transaction.db, entry)
        notices = (revert_join if leaves else revert)(transaction, entry)
    except zlib.error as error:
        raise ReaderError(
            "The record of “{step}” is damaged, so it cannot be undone.", step=entry.label
        ) from error
    mark = "UPDATE operations SET undone = ? WHERE id = ?"
    transaction.db.execute(mark, [True, entry.id])
    transaction.db.execute(mark, [transaction.role == "undo", entry.origin])
    is_undone = transaction.role == "undo"
    return UndoReport(entry.origin, entry.label, is_undone, transaction.ids, notices)
