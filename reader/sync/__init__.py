"""Keeping libraries in step through a folder that something else shares.

All that the computers know is a set of facts, and each library's rows follow from its set. So two
libraries with the same facts are alike, in whatever order the facts came, and however often.
"""

from collections.abc import Callable
from contextlib import nullcontext

from reader.records.paper import UndoReport
from reader.store import Store, connection, history, journal
from reader.sync import places
from reader.system import Message
from reader.system.disk import locked

TRAVELS = Message("The next sync does the same on your other computers.")
LEAVES = Message(
    "Undoing a join turns sync off here, and removes what came through it. The other computers"
    " lose nothing, keep what was sent to them, and go on syncing with each other."
)


def is_join(store: Store, operation: int | None) -> bool:
    """Whether an operation is the joining of a group. None means the one that undo would take."""
    with store.reading():
        entry = history.to_undo(store, operation)
        return entry is not None and journal.is_join(store.db, entry)


def is_from_sync(store: Store, operation: int) -> bool:
    with store.reading():
        entry = history.to_undo(store, operation)
    return entry is not None and entry.from_sync


def revert(
    store: Store, operation: int | None, step: Callable[[Store, int | None], UndoReport | None]
) -> UndoReport | None:
    """Run `step`, an undo or redo. Undoing a join turns sync off, and the report says so."""
    # A library must not leave its group between two transactions of a sync.
    no_sync = locked(store.paths.sync_lock) if is_join(store, operation) else nullcontext()
    with connection.explained(store.paths.database), no_sync:
        report = step(store, operation)
    if report and is_join(store, report.id):
        places.set_aside(store.paths, report.undone)
        rejoins = Message("The next sync asks whether to join again.")
        report.notices.append(LEAVES if report.undone else rejoins)
    elif report and is_from_sync(store, report.id):
        report.notices.append(TRAVELS)
    return report
