"""Writes that remember each row they changed, which is all that undo needs."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from reader.store import clocks
from reader.store.lists import IN_LIST, as_list
from reader.system import ReaderError

Row = Mapping[str, Any]
Key = tuple[Any, ...]
# An "aside" is background work. Undo passes over it, unless it is named by its id.
Role = Literal["do", "undo", "redo", "aside"]


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    indexed: bool = False  # its text is in the search index
    derived: bool = False  # bookkeeping: a change to it has no clock, and is not reported

    @cached_property
    def where(self) -> str:
        return " AND ".join(f"{column} = ?" for column in self.key)

    def paper_of(self, key: Key) -> int:
        """The paper that a row belongs to, or 0 for a row such as a tag's."""
        return key[0] if self.key[0] in ("id", "paper_id") else 0

    def field(self, key: Key, column: str = "") -> clocks.Field:
        paper_id = self.paper_of(key)
        return paper_id, self.name, "".join(key[1:] if paper_id else key), column


class Step(NamedTuple):
    """One row's columns before and after a write. None stands for no row."""

    table: str
    key: Key
    before: Row | None
    after: Row | None

    def then(self, later: "Step") -> "Step":
        """What this and a later change to the same row come to."""
        before = None if self.before is None else {**(later.before or {}), **self.before}
        after = None if later.after is None else {**(self.after or {}), **later.after}
        return self._replace(before=before, after=after)


def no_such_paper(paper_id: int) -> ReaderError:
    return ReaderError("There is no paper with the id {id}.", id=paper_id)


class Transaction:
    """The writes between one BEGIN and its COMMIT. With a label, they enter the history."""

    def __init__(self, db: Database, tables: Mapping[str, Table], label: str = "") -> None:
        self.db = db
        self.tables = tables
        self.label = label
        self.steps: dict[tuple[str, Key], Step] = {}
        # Whole papers come and go in bulk, without a step for each row.
        self.added: list[int] = []
        self.removed: list[int] = []
        self.remains: list[bytes] = []
        self.listed: list[int] | None = None  # all that an import named, changed or not
        self.origin: int | None = None  # for an undo or redo, the operation first done
        self.role: Role = "do"
        self.from_sync = False  # it brings another computer's changes, or undoes or redoes them
        self.completes_join = False  # it brings what was there when the library joined a group
        self.tag_heirs: dict[str, str] = {}  # where sync knows that tags' notes went, by key
        self.operation: int | None = None  # its id in the history, once it has one
        self.clock = 0
        self.as_of = 0  # an earlier clock, for rows that only go back to what they were then
        self._fields: set[clocks.Field] = set()
        self._touched: dict[int, None] = {}  # a set that keeps its order
        self._rekeyed: set[int] = set()  # papers with a change to their derived rows
        self._to_index: set[int] = set()
        self._papers_changed = False

    @property
    def ids(self) -> list[int]:
        """The papers that changed."""
        return list(self._touched)

    @property
    def has_changes(self) -> bool:
        return bool(self._touched or self._fields)

    @property
    def is_join(self) -> bool:
        """Whether this write joins a group, the only step of sync that is the user's own."""
        return self.from_sync and self.role == "do"

    @property
    def needs_stamp(self) -> bool:
        """Whether to raise the revision: also for an empty undo, and for bookkeeping that syncs."""
        return bool(self.has_changes or self.origin or self._rekeyed or self.is_join)

    def present(self, ids: Iterable[int]) -> set[int]:
        found = self.db.conn.execute(f"SELECT id FROM papers WHERE id {IN_LIST}", as_list(ids))
        return {row[0] for row in found}

    def existing(self, ids: Iterable[int]) -> list[int]:
        """The ids, once each, after checking that every one is a paper's."""
        wanted = list(dict.fromkeys(map(operator.index, ids)))
        if missing := set(wanted) - self.present(wanted):
            raise no_such_paper(min(missing))
        return wanted

    def get(self, name: str, key: Key) -> Row | None:
        """A row's columns, apart from its key."""
        table = self.tables[name]
        cursor = self.db.conn.execute(f"SELECT * FROM {name} WHERE {table.where}", key)
        row = cursor.fetchone()
        if row is None:
            return None
        return {
            column[0]: value
            for column, value in zip(cursor.description, row, strict=True)
            if column[0] not in table.key
        }

    def put(self, name: str, key: Key, values: Row | None) -> None:
        """Make a row hold these values, creating it if need be. None removes it."""
        table, before = self.tables[name], self.get(name, key)
        execute = self.db.conn.execute
        changed = [""]
        if values is None:
            if before is None:
                return
            execute(f"DELETE FROM {name} WHERE {table.where}", key)
        elif before is None:
            execute(insert_statement(name, (*table.key, *values)), (*key, *values.values()))
        else:
            values = {column: value for column, value in values.items() if before[column] != value}
            if not values:
                return
            before, changed = {column: before[column] for column in values}, list(values)
            settings = ", ".join(f"{column} = ?" for column in values)
            execute(f"UPDATE {name} SET {settings} WHERE {table.where}", (*values.values(), *key))
        step = Step(name, key, before, values)
        if earlier := self.steps.pop((name, key), None):
            step = earlier.then(step)
        if step.before != step.after:
            self.steps[name, key] = step
        if not table.derived:
            self._fields.update(table.field(key, column) for column in changed)
            if table.paper_of(key):
                self.touch(name, key[:1])
        elif table.paper_of(key):
            self._rekeyed.add(key[0])

    def touch(self, name: str, ids: Sequence[int]) -> None:
        """Record that these papers' rows in a table changed."""
        self._touched.update(dict.fromkeys(ids))
        if self.tables[name].indexed:
            self._to_index.update(ids)
        if ids and name in ("papers", "citation_keys"):
            self._papers_changed = True

    def stamp(self) -> None:
        """Set the clocks, and tell readers and the index what changed."""
        execute = self.db.conn.execute
        self.clock = clocks.tick(self.db)
        whole = {*self.added, *self.removed}
        clock = self.as_of or self.clock
        clocks.stamp(self.db, (f for f in self._fields if f[0] not in whole), clock)
        if whole:
            execute(
                f"UPDATE identities SET clock = ? WHERE paper_id {IN_LIST}",
                [clock, *as_list(whole)],
            )
        execute("UPDATE state SET revision = revision + 1")
        if self._papers_changed:
            execute("UPDATE state SET papers_revision = revision")
        revised = self._rekeyed.union(self._touched)
        for table, ids in (("revisions", revised), ("index_queue", self._to_index)):
            if ids:
                execute(
                    f"""INSERT OR REPLACE INTO {table} (paper_id, revision)
                        SELECT value, revision FROM json_each(?), state""",
                    as_list(ids),
                )


def insert_statement(table: str, columns: Sequence[str]) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
