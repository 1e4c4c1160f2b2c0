"""Putting a backup in the library's place, or an open library in a new folder."""

import sqlite3
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from sqlite_utils import Database

from reader.store import backups, clocks, connection, lineage, removal
from reader.store.store import Store
from reader.system import DamagedLibraryError, ReaderError
from reader.system.disk import locked, remove_unless_open, replacing, settle, temporary_beside
from reader.system.paths import LibraryPaths


def restore(paths: LibraryPaths, backup: Path) -> Path | None:
    """Replace the library with a backup. Returns where what it held was kept, if it held any."""
    try:
        source = backups.open_verified(backup)
    except DamagedLibraryError as error:  # the backup's fault, which the library does not share
        raise ReaderError(error.message) from error
    # A sync has several transactions, which must all be in one database.
    no_sync = locked(paths.sync_lock) if paths.sync_lock.exists() else nullcontext()
    with connection.explained(paths.database), closing(source), no_sync:
        prepared = temporary_beside(paths.database)
        try:
            with closing(backups.copy_of(source, prepared)) as copy:
                connection.migrate(copy, backups.latest_clock(paths))
                copy.execute("UPDATE state SET epoch = lower(hex(randomblob(16)))")
                copy.execute("UPDATE state SET replaced_epoch = ''")
                copy.enable_wal()
            source.close()  # rotation may remove it
            return _replace(paths, prepared)
        finally:
            remove_unless_open(prepared)


def _replace(paths: LibraryPaths, prepared: Path) -> Path | None:
    # A damaged library is set aside below. Whoever has it open notices that, and follows.
    with suppress(DamagedLibraryError), connection.explained(paths.database):
        if paths.database.exists():
            return _overwrite(paths, prepared)
    kept = backups.set_aside(paths)
    settle(prepared, paths.database)
    return kept if kept.exists() else None


def _overwrite(paths: LibraryPaths, prepared: Path) -> Path:
    """Restore through SQLite, so that it is atomic and open connections see it.

    The copying holds the write lock from its first step to its last. The library is backed up
    between two steps, so no write can fall between that backup and the restore.
    """
    kept: list[Path] = []
    with (
        closing(connection.connect(paths.database)) as target,
        closing(connection.connect(paths.database)) as present,
        closing(connection.connect(prepared)) as copy,
    ):
        version = connection.format_version(present, paths.database)

        def between_steps(status: int, remaining: int, total: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise connection.unusable(paths.database, connection.LOCKED)
            if status == sqlite3.SQLITE_OK and not kept:
                _carry_counters_over(present, version, copy)
                kept.append(backups.make(present, paths, "before-restore"))

        pages = copy.execute("PRAGMA page_count").fetchone()[0]
        copy.conn.backup(target.conn, pages=pages // 2, progress=between_steps)
    return kept[0]


def _carry_counters_over(present: Database, version: int, copy: Database) -> None:
    """Carry ids, clock and keys over, so none that is still in use goes to another paper."""
    with copy.atomic():
        for name, last in present.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            own = copy.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", [name]).fetchone()
            copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", [name])
            copy.execute(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", [name, max(last, *own or [0])]
            )
        copy.execute("UPDATE state SET replaced_epoch = ?", [lineage.epoch_of(present)])
        if version > 1:
            clocks.tick(copy, lineage.clock_of(present))
        if version > 2:
            removal.reserve_keys_since(present, copy)


def copy_to(store: Store, folder: Path) -> None:
    """Make a library of what a store has open, which works even after its file was deleted."""
    paths = LibraryPaths(folder)
    with connection.explained(paths.database):
        if paths.database.exists():
            raise ReaderError("{path} holds a library already.", path=str(folder))
        backups.set_aside(paths)
        with (
            replacing(paths.database) as temporary,
            closing(backups.copy_of(store.db, temporary)) as copy,
        ):
            connection.verify(copy, paths.database)
            copy.enable_wal()


def catch_up(store: Store, folder: Path) -> None:
    """Give a library that was moved between disks what was written while it was being copied.

    The store still has the deleted file open. A folder that was worked in since is left alone.
    """
    with connection.explained(folder), Store(folder) as found, store.reading():
        ours, theirs = store.db, found.db
        is_behind = lineage.clock_of(theirs) < lineage.clock_of(ours)
        if (
            is_behind
            and found.state().epoch == store.state().epoch
            and lineage.follows(ours, theirs)
        ):
            connection.verify(ours, store.paths.database)
            backups.make(theirs, found.paths, "before-restore")
            ours.conn.backup(theirs.conn)
