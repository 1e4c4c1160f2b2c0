"""When each field last changed, by a clock that never runs backwards.

It follows the wall clock in microseconds, and counts on by itself whenever that is behind. A field
with no clock is as old as its row, and a row with none as old as its paper.
"""

import time
from collections.abc import Iterable

from sqlite_utils import Database

Field = tuple[int, str, str, str]  # paper, table, the rest of the row's key, column


def tick(db: Database, after: int = 0) -> int:
    """Advance the library's clock, also past `after`, and return it."""
    (last,) = db.conn.execute("SELECT clock FROM state").fetchone()
    clock: int = max(last + 1, after + 1, time.time_ns() // 1000)
    db.conn.execute("UPDATE state SET clock = ?", [clock])
    return clock


def stamp(db: Database, fields: Iterable[Field], clock: int) -> None:
    db.conn.executemany(
        "INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?)", ((*f, clock) for f in fields)
    )


def of(db: Database, field: Field) -> int:
    """When a field last changed, or 0 if it has no clock of its own."""
    found = db.conn.execute(
        "SELECT clock FROM clocks WHERE paper_id = ? AND table_name = ? AND item = ? AND field = ?",
        field,
    ).fetchone()
    return found[0] if found else 0
