"""Keeping libraries in step through a folder that something else shares.

All that the computers know is a set of facts, and each library's rows follow from its set. So two
libraries with the same facts are alike, in whatever order the facts came, and however often.
"""

from collections.abc import Callable

from reader.disk import locked
from reader.messages import Message
from reader.paper import UndoReport
from reader.store import Store, connection, history, journal
from reader.sync import places

_TRAVELS = Message("The next sync does the same on your other computers.")
LEAVES = Message(
    "Undoing a join turns sync off, and removes what came through it. The other computers lose"
    " nothing, and keep what was sent to them."
)


def warning_on_undoing(store: Store, operation: int | None) -> str:
    """For an operation by its id, or for the one that undo would take."""
    with store.reading():
        entry = history.to_undo(store, operation)
        if not (entry and entry.from_sync):
            return ""
        return LEAVES if journal.is_join(store.db, entry) else _TRAVELS


def revert(
    store: Store, operation: int | None, step: Callable[[Store, int | None], UndoReport | None]
) -> UndoReport | None:
    """Undo or redo, and see to what that means for sync."""
    if warning_on_undoing(store, operation) is LEAVES:
        with connection.explained(store.paths.database), locked(store.paths.sync_lock):
            report = step(store, operation)  # not between two transactions of a sync
    else:
        report = step(store, operation)
    if report and (warning := warning_on_undoing(store, report.id)):
        if warning is LEAVES:
            places.set_aside(store.paths, report.undone)
            if not report.undone:
                warning = Message("The next sync asks whether to join again.")
        report.notices.append(warning)
    return report
