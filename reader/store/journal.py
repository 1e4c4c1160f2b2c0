"""The table of operations: recording, reading and pruning it."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlite_utils import Database

from reader.store import steps
from reader.store.transaction import Role, Transaction
from reader.system import Message, limits

_PRUNED_EVERY = 100  # operations
_COMPLETES_JOIN = 2  # in the column `from_sync`


class Entry(NamedTuple):
    id: int
    time: str
    clock: int
    role: Role
    origin: int  # the operation first done, which may be this one
    undone: bool
    label: str  # that of the origin
    is_import: bool
    from_sync: bool


def record(transaction: Transaction) -> None:
    """Store a stamped transaction, in place of the operation that it resumed if there is one."""
    execute = transaction.db.conn.execute
    resumed, transaction.operation = transaction.operation, None
    if resumed:
        execute("DELETE FROM operations WHERE id = ?", [resumed])
    has_steps = any(not transaction.tables[name].derived for name, _ in transaction.steps)
    has_papers = transaction.added or transaction.removed
    if not (has_steps or has_papers or transaction.origin or transaction.is_join):
        return  # the write changed nothing
    listed = None if transaction.listed is None else as_runs(transaction.listed)
    transaction.operation = number = execute(
        """INSERT INTO operations
               (id, clock, role, origin, from_sync, label, papers, added, listed, steps)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            *(
                resumed,
                transaction.clock,
                transaction.role,
                transaction.origin,
                _COMPLETES_JOIN if transaction.completes_join else transaction.from_sync,
            ),
            json.dumps(_flattened(transaction.label)),
            *(as_runs(transaction.ids), as_runs(transaction.added), listed),
            steps.encode(transaction.steps.values()),
        ],
    ).lastrowid
    for batch in transaction.remains:
        execute("INSERT INTO remains VALUES (?, ?)", [number, batch])
    if transaction.remains or (number and number % _PRUNED_EVERY == 0):
        _prune(transaction.db)


def resume(transaction: Transaction, operation: int) -> None:
    """Make this write a part of an earlier operation, if nothing has happened since that."""
    last = transaction.db.conn.execute(
        "SELECT id, steps FROM operations WHERE role != 'aside' ORDER BY id DESC LIMIT 1"
    )
    for number, data in last.fetchall():
        earlier = steps.decode(data, transaction) if number == operation else []
        if earlier and all(steps.still_holds(step, transaction) for step in earlier):
            transaction.steps = {step[:2]: step for step in earlier}
            transaction.operation = operation


def latest(db: Database) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM operations").fetchone()[0])


def _prune(db: Database) -> None:
    """Drop the oldest operations that are past the limits. The newest stays, however large."""
    db.execute(
        """DELETE FROM operations WHERE id <= (
               SELECT id FROM (
                   SELECT id, count(*) OVER newer AS place, sum(length(steps) + coalesce(
                       (SELECT sum(length(remains.papers)) FROM remains WHERE operation = id), 0
                   )) OVER newer AS size
                   FROM operations WINDOW newer AS (ORDER BY id DESC))
               WHERE place > ? OR (place > 1 AND size > ?) ORDER BY id DESC LIMIT 1)""",
        [limits.HISTORY_OPERATIONS, limits.HISTORY_BYTES],
    )


def entries(db: Database, where: str = "1", *values: object, limit: int = -1) -> list[Entry]:
    """The operations for which an SQL condition holds, newest first."""
    found = db.conn.execute(
        f"""SELECT id, time, clock, role, coalesce(origin, id), undone, label,
                listed IS NOT NULL, from_sync
            FROM operations WHERE {where} ORDER BY id DESC LIMIT ?""",
        [*values, limit],
    )
    return [
        Entry(number, time, clock, role, origin, bool(undone), _label(label), *map(bool, flags))
        for number, time, clock, role, origin, undone, label, *flags in found
    ]


def is_join(db: Database, entry: Entry) -> bool:
    """Whether an operation is part of joining a group that syncs, or an undo or redo of that."""
    where = "id = ? AND (role = 'do' OR from_sync = ?)"
    return entry.from_sync and bool(entries(db, where, entry.origin, _COMPLETES_JOIN))


def runs(db: Database, column: str, where: str, *values: object) -> list[range]:
    """The ids in the column `papers`, `added` or `listed` of some operations."""
    found = db.conn.execute(f"SELECT {column} FROM operations WHERE {where}", values)
    return [range(first, last + 1) for (text,) in found for first, last in json.loads(text or "[]")]


def ids(db: Database, column: str, where: str, *values: object) -> set[int]:
    return set().union(*runs(db, column, where, *values))


def as_runs(ids: Iterable[int]) -> str:
    """The first and last of each unbroken run, so that an import's new papers are one pair."""
    pairs: list[list[int]] = []
    for number in sorted(set(ids)):
        if pairs and pairs[-1][1] == number - 1:
            pairs[-1][1] = number
        else:
            pairs.append([number, number])
    return str(pairs)


def _flattened(value: object) -> object:
    """A label as JSON values. A message keeps its template, to be shown in any language later."""
    if isinstance(value, Message):
        return [value.template, {name: _flattened(each) for name, each in value.values.items()}]
    return value


def _label(text: str) -> str:
    def message(value: Any) -> Any:
        if isinstance(value, list):
            return Message.stored(value[0], {name: message(v) for name, v in value[1].items()})
        return value

    try:
        label: str = message(json.loads(text))
    except (ValueError, LookupError):  # a damaged label must not keep the library shut
        return text
    return label
