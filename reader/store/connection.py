"""Opening a database file, and explaining what goes wrong with it."""

import json
import re
import sqlite3
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from reader.store import clocks, rows, schema
from reader.system import DamagedLibraryError, Message, ReaderError, StorageError, cause_of

Connection = TypeVar("Connection", Database, sqlite3.Connection)

# Long enough to wait out the largest import in another process.
_BUSY_SECONDS = 120
LOCKED = Message("another program keeps it locked")
READ_ONLY = Message("it is read-only")
_UNKNOWN_TABLES = Message("its tables are not those of a library")
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_CAUSES = {
    sqlite3.SQLITE_FULL: Message("the disk is full"),
    sqlite3.SQLITE_IOERR: Message("the disk is full or failing"),
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_PERM: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Message("it cannot be opened, or its folder is read-only"),
    sqlite3.SQLITE_BUSY: LOCKED,
}


def damaged(path: Path, cause: str) -> DamagedLibraryError:
    return DamagedLibraryError("{path} is damaged: {cause}.", path=str(path), cause=cause)


def unusable(path: object, cause: str) -> StorageError:
    return StorageError("Cannot use {path}: {cause}.", path=str(path), cause=cause)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn faults of the disk or the file into errors for the user. Bugs pass through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        # A cursor that a frame still holds keeps the file open, so that Windows cannot move it.
        traceback.clear_frames(error.__traceback__)
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or "Could not decode to UTF-8" in str(error):
            raise damaged(path, str(error).partition(" with text")[0]) from error
        if code in _CAUSES:
            raise unusable(path, _CAUSES[code]) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged bytes
        if error.object.startswith(b"malformed database schema"):
            raise damaged(path, _UNKNOWN_TABLES) from error
        raise
    except json.JSONDecodeError as error:
        raise damaged(path, Message("a paper’s details cannot be read")) from error
    except OSError as error:
        raise unusable(error.filename or path, cause_of(error)) from error


def error_name(error: BaseException | None) -> str:
    """SQLite's name for a failure, or for the cause of one that was explained."""
    cause = error.__cause__ if isinstance(error, ReaderError) else error
    return str(getattr(cause, "sqlite_errorname", ""))


def connect(path: Path, options: str = "mode=rw", patience: float = _BUSY_SECONDS) -> Database:
    """Connect to an existing file, with the options of an SQLite URI."""
    # SQLite takes a network share's server as part of the path, not as the URI's host.
    address = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    return _prepared(sqlite3.connect(f"{address}?{options}", uri=True, timeout=patience))


def migrated_in_memory(db: Database) -> Database:
    """A copy in today's format and in memory, for a file that must stay as it is."""
    copy = _prepared(sqlite3.connect(":memory:"))
    db.conn.backup(copy.conn)
    migrate(copy)
    return copy


def _prepared(connection: sqlite3.Connection) -> Database:
    with closed_on_error(connection):
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the drive's cache
        connection.execute("PRAGMA journal_size_limit = 16000000")
        return Database(connection, execute_plugins=False)


@contextmanager
def closed_on_error(db: Connection) -> Iterator[Connection]:
    try:
        yield db
    except BaseException:
        db.close()
        raise


@contextmanager
def frozen(path: Path) -> Iterator[Database]:
    """Read a database that nothing writes to, such as a backup, without locking it."""
    with explained(path), closing(connect(path, "immutable=1")) as db:
        yield db


@contextmanager
def large_cache(db: Database) -> Iterator[None]:
    """Enlarge SQLite's cache for a bulk write, whose keys would spill the usual 2 MB to disk."""
    usual = db.execute("PRAGMA cache_size").fetchone()[0]
    db.execute("PRAGMA cache_size = -200000")
    try:
        yield
    finally:
        db.execute(f"PRAGMA cache_size = {usual}")


def format_version(db: Database, path: Path) -> int:
    """The file's format version, refusing one that this release cannot open."""
    if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise damaged(path, Message("it does not hold a library"))
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > schema.FORMAT_VERSION:
        raise ReaderError(
            "{path} was written by a newer Abstract Reader (format {found}; this one reads up"
            " to {known}). It was left untouched. Update the app to open it.",
            path=str(path),
            found=version,
            known=schema.FORMAT_VERSION,
        )
    return version


def is_outdated(db: Database, path: Path) -> bool:
    """Whether it lacks a migration. A format that is not released yet may gain several."""
    return format_version(db, path) < schema.FORMAT_VERSION or bool(schema.migrations.pending(db))


def migrate(db: Database, after_clock: int = 0) -> None:
    """Apply all pending migrations or none, even if another process tries at the same time."""
    db.execute("BEGIN IMMEDIATE")
    try:
        schema.migrations.apply(db)
        clocks.tick(db, after_clock)
        db.commit()
    finally:
        db.rollback()


def _columns(db: Database) -> set[tuple[str, str]]:
    query = """SELECT tables.name, columns.name
               FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
               WHERE tables.type = 'table'"""
    return set(db.execute(query))


def _columns_due(db: Database) -> set[tuple[str, str]]:
    """Those that the migrations which a database has had give an empty one."""
    pending = [each.name for each in schema.migrations.pending(db)]
    with closing(_prepared(sqlite3.connect(":memory:"))) as empty:
        schema.migrations.apply(empty, stop_before=pending[0] if pending else None)
        return _columns(empty)


def verify(db: Database, path: Path) -> None:
    """Read the whole file, and raise if any of it is damaged."""
    with explained(path):
        verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        if verdict != "ok":
            raise damaged(path, verdict.splitlines()[-1])
        # A bad byte in a column's name passes that check, and fails each later query.
        if not _columns(db) >= _columns_due(db):
            raise damaged(path, _UNKNOWN_TABLES)
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise damaged(path, Message("a row of {table} has lost its paper", table=orphan[0]))
        # SQLite does not look inside values, so a bad byte in one shows only when it is read.
        for table in db.table_names():
            deque(db.table(table).rows, maxlen=0)
        held = db.table("papers").columns_dict  # an earlier format has fewer
        valid = " AND ".join(f"json_valid({c})" for c in rows.LISTS + rows.MAPPINGS if c in held)
        if db.execute(f"SELECT 1 FROM papers WHERE NOT ({valid})").fetchone():
            raise damaged(path, Message("a paper’s details cannot be read"))
