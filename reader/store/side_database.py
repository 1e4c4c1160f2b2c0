"""A database in a library's cache, which holds nothing of the user's and may be deleted."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from reader.store.connection import explained
from reader.system import DamagedLibraryError

T = TypeVar("T")

_BUSY_SECONDS = 20


class SideDatabase:
    """The file is open only during a call, so any process may replace or delete it.

    One of another `format`, or a damaged one, is begun anew by the statements in `tables`.
    """

    def __init__(
        self, path: Path, format: int, tables: Sequence[str], *, is_read_only: bool
    ) -> None:
        self._path, self._format, self._tables = path, format, tables
        self._in_memory = self._prepared(sqlite3.connect(":memory:")) if is_read_only else None
        if self._in_memory:
            self._copy_into(self._in_memory)

    def _copy_into(self, memory: sqlite3.Connection) -> None:
        """Start from what was stored while the library could still be written to."""
        if self._path.is_file():
            address = f"{self._path.resolve().as_uri()}?mode=ro"
            try:
                with closing(sqlite3.connect(address, uri=True)) as stored:
                    if self._is_current(stored):
                        stored.backup(memory)
            except sqlite3.DatabaseError:  # so its contents are made again when they are needed
                self._make_tables(memory)

    def close(self) -> None:
        if self._in_memory:
            self._in_memory.close()

    def clear(self) -> None:
        with explained(self._path):
            if self._in_memory:
                self._make_tables(self._in_memory)
            else:
                self._path.unlink(missing_ok=True)

    def _using(self, use: Callable[[sqlite3.Connection], T]) -> T:
        def attempt() -> T:
            with explained(self._path):
                if self._in_memory:
                    with self._in_memory:
                        return use(self._in_memory)
                self._path.parent.mkdir(exist_ok=True)
                with closing(sqlite3.connect(self._path, timeout=_BUSY_SECONDS)) as db, db:
                    return use(self._prepared(db))

        try:
            return attempt()
        except DamagedLibraryError:
            self.clear()
            return attempt()

    def _rows(self, query: str, values: Collection[object] = ()) -> list[Any]:
        if not (self._in_memory or self._path.exists()):  # which reading must not create
            return []
        return self._using(lambda db: db.execute(query, tuple(values)).fetchall())

    def _is_current(self, db: sqlite3.Connection) -> bool:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] == self._format)

    def _make_tables(self, db: sqlite3.Connection) -> None:
        for statement in (*self._tables, f"PRAGMA user_version = {self._format}"):
            db.execute(statement)

    def _prepared(self, db: sqlite3.Connection) -> sqlite3.Connection:
        if not self._is_current(db):
            with db:
                db.execute("BEGIN IMMEDIATE")
                if not self._is_current(db):  # or another process has made them, and begun to write
                    self._make_tables(db)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA secure_delete = ON")  # a purged PDF leaves no sentence behind
        return db
