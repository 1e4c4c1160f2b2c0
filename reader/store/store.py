"""One connection to a library: opening it, and its transactions."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

from sqlite_utils import Database

from reader.records.paper import Paper
from reader.store import backups, connection, file_guard, journal, rows, tag_versions
from reader.store.checkpoints import Checkpoints
from reader.store.kinds import TABLES
from reader.store.lists import IN_LIST, as_list, in_parts
from reader.store.transaction import Transaction, no_such_paper
from reader.system import Message, ReaderError
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths, complete_copy_around, full_path
from reader.system.permissions import PRIVATE_FILE, PRIVATE_FOLDER

P = ParamSpec("P")
T = TypeVar("T")
Write = Callable[[Transaction], object]
_PAPERS_PER_READ = 2000


class State(NamedTuple):
    epoch: str
    revision: int
    papers_revision: int


class Change(NamedTuple):
    """What one write changed. It is false when that is nothing."""

    ids: list[int]
    label: str
    is_real: bool

    def __bool__(self) -> bool:
        return self.is_real


class Store:
    """A library's database, for one thread. Any number of stores, in any process, may share it."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """Open a library that exists."""
        self.paths = paths = LibraryPaths(full_path(folder))
        self._file = paths.database
        self.signed: Callable[[str], str] = lambda label: label  # says in the history who writes
        self._checkpoints = Checkpoints(self._file)
        with connection.explained(self._file):
            if not self._file.exists():
                if backups.found(paths):
                    raise connection.damaged(self._file, Message("the file is missing"))
                raise file_guard.missing(paths)
            self._guard = file_guard.FileGuard(paths)
        paths.protect()
        try:
            self.state()
        except BaseException:
            self.close()
            raise

    @classmethod
    def open(cls, folder: str | os.PathLike[str], seed: Write | None = None) -> Self:
        """Open a library. One that never existed is created, and filled by `seed`."""
        paths = LibraryPaths(full_path(folder))
        with connection.explained(paths.database):
            if not (paths.database.exists() or backups.found(paths)):
                cls.create(paths, seed)
        return cls(paths.folder)

    @staticmethod
    def create(paths: LibraryPaths, seed: Write | None = None) -> None:
        """Make the database. It appears whole or not at all, so an empty one is always damage."""
        from filelock import FileLock

        make_folder(paths)
        with FileLock(paths.folder / ".creating"):
            if paths.database.exists():
                return
            backups.set_aside(paths)  # a log left by an earlier file must not apply to this one
            with replacing(paths.database) as temporary:
                temporary.touch(PRIVATE_FILE)
                with closing(connection.connect(temporary)) as db:
                    connection.migrate(db, backups.latest_clock(paths))
                    if seed:
                        with _transaction(db) as transaction:
                            seed(transaction)
                    db.enable_wal()

    @property
    def db(self) -> Database:
        return self._guard.db

    @property
    def is_read_only(self) -> bool:
        return self._guard.is_view

    @property
    def replacements(self) -> int:
        """How often another file took the library's place, which outdates all that was read."""
        return self._guard.replacements

    def check_in_place(self) -> None:
        with connection.explained(self._file):
            self._guard.check_in_place()

    def close(self) -> None:
        self._checkpoints.close()
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Everything read inside comes from one moment."""
        with connection.explained(self._file):
            if not self._guard.was_refused and self.db.conn.in_transaction:
                yield
                return
            self._guard.reconnect_if_needed(writing=False)
            self.db.conn.execute("BEGIN")
            try:
                yield
            finally:
                self.db.rollback()

    @contextmanager
    def writing(self, label: str = "") -> Iterator[Transaction]:
        """Everything written inside is in the library's file afterwards, or this raises."""
        with connection.explained(self._file):
            self._guard.reconnect_if_needed(writing=True)
            try:
                with _transaction(self.db, label and self.signed(label)) as transaction:
                    yield transaction
            except Exception as error:
                self._guard.was_refused = "READONLY" in connection.error_name(error)
                raise
            self._guard.confirm()
        self._checkpoints.schedule()

    def write(self, operation: Write, label: str = "") -> Change:
        with self.writing(label) as transaction:
            operation(transaction)
        return Change(transaction.ids, transaction.label, transaction.has_changes)

    def read(self, of: Callable[Concatenate[Database, P], T], *args: P.args, **more: P.kwargs) -> T:
        """Call a function of the database inside `reading`."""
        with self.reading():
            return of(self.db, *args, **more)

    def select(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda db: db.conn.execute(query, values).fetchall())

    def column(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda db: [row[0] for row in db.conn.execute(query, values)])

    def state(self) -> State:
        return State(*self.select("SELECT epoch, revision, papers_revision FROM state")[0])

    def changed_since(self, revision: int) -> list[int]:
        """The papers that were added, changed or removed after a revision."""
        return self.column("SELECT paper_id FROM revisions WHERE revision > ?", revision)

    def present(self, ids: Iterable[int]) -> list[int]:
        return self.column(f"SELECT id FROM papers WHERE id {IN_LIST}", *as_list(ids))

    def found(self, ids: Sequence[int]) -> list[Paper]:
        """Those of the papers that the library still has."""
        papers = self.read(rows.load, ids)
        return [papers[paper_id] for paper_id in ids if paper_id in papers]

    def papers(self, ids: Sequence[int]) -> list[Paper]:
        papers = self.found(ids)
        if len(papers) < len(ids):
            raise no_such_paper(min(set(ids).difference(paper.id for paper in papers)))
        return papers

    def each(self, ids: Sequence[int]) -> Iterator[Paper]:
        """The papers, read a few at a time."""
        for some in in_parts(ids, _PAPERS_PER_READ):
            yield from self.papers(some)

    def dequeue(self, ids: Iterable[int], up_to_revision: int) -> None:
        """Take indexed papers off the queue, unless they have changed again."""
        with self.writing():
            self.db.execute(
                f"DELETE FROM index_queue WHERE revision <= ? AND paper_id {IN_LIST}",
                [up_to_revision, *as_list(map(int, ids))],
            )


def make_folder(paths: LibraryPaths) -> None:
    """Make a new library's folder, which must not lie in a complete copy."""
    if copy := complete_copy_around(paths.folder):
        raise ReaderError(
            "{path} is a complete copy, which is not for working in. Restore it instead.",
            path=str(copy),
        )
    paths.folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


@contextmanager
def _transaction(db: Database, label: str = "") -> Iterator[Transaction]:
    try:
        # Immediate, as a read that later becomes a write would not wait for the lock.
        db.conn.execute("BEGIN IMMEDIATE")
        transaction = Transaction(db, TABLES, label)
        yield transaction
        if transaction.needs_stamp:
            tag_versions.follow(transaction)
            transaction.stamp()
            if transaction.label:
                journal.record(transaction)
        db.commit()
    finally:
        db.rollback()
