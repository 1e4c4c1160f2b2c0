"""A connection that stays on the file which the next launch would open.

A connection holds a file, not a name: it would go on writing after the folder was deleted, or
after the file was set aside for a backup.
"""

import os
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from reader.store import backups, connection
from reader.store.connection import closed_on_error, explained
from reader.system import Message, MissingLibraryError, StorageError
from reader.system.disk import remove_unless_open
from reader.system.paths import LibraryPaths


def missing(paths: LibraryPaths) -> MissingLibraryError:
    return MissingLibraryError(
        "The library is no longer in {path}. It was moved, renamed or deleted.",
        path=str(paths.folder),
    )


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _identity(path: Path) -> tuple[int, int] | None:
    status = _status(path)
    return (status.st_dev, status.st_ino) if status else None


class FileGuard:
    """Holds the connection. Where nothing can be written, as on a full disk, that only reads."""

    def __init__(self, paths: LibraryPaths) -> None:
        self._paths = paths
        self._file, self._log = paths.database, paths.log
        self._folder_identity = _identity(paths.folder)
        self.replacements = 0  # how often another file has taken the library's place
        self.was_refused = False  # the last write failed, as the file was read-only
        self._connect()

    def _connect(self) -> None:
        # Before connecting, so that a change in between is noticed at the next look.
        identity, contents = _identity(self._file), self._contents()
        try:
            self.db, self.is_view = self._open(), False
        except StorageError as refusal:
            if "BUSY" in connection.error_name(refusal) or not self._file.exists():
                raise
            self.db, self.is_view = self._open_view(), True
        self._identity, self._contents_seen = identity, contents
        self._log_identity = _identity(self._log)

    def _open(self) -> Database:
        # Even a reader has to create files beside the database.
        if not os.access(self._paths.folder, os.W_OK) and not self._log.exists():
            raise connection.unusable(self._file, connection.READ_ONLY)
        with explained(self._file), closed_on_error(connection.connect(self._file)) as db:
            if connection.is_outdated(db, self._file):
                self._migrate(db)
        return db

    def _migrate(self, db: Database) -> None:
        backup = backups.make(db, self._paths, "before-migration")
        try:
            connection.migrate(db)
        except Exception:
            remove_unless_open(backup)  # nothing has changed, and each new try would add another
            raise
        backups.remove_twins(self._paths, backup)

    def _open_view(self) -> Database:
        log = _status(self._log)
        has_log = bool(log and log.st_size)
        options = "mode=ro&readonly_shm=1" if has_log else "immutable=1"
        with explained(self._file), closed_on_error(connection.connect(self._file, options)) as db:
            is_old = connection.is_outdated(db, self._file)
            if not (has_log or is_old):
                return db
            # A read-only log that stayed open would be shared by this process's later writers.
            with closing(db):
                return connection.migrated_in_memory(db)

    def _contents(self) -> list[tuple[int, int]]:
        found = map(_status, (self._file, self._log))
        return [(each.st_size, each.st_mtime_ns) for each in found if each and each.st_size]

    def reconnect_if_needed(self, *, writing: bool) -> None:
        """Before a transaction, follow a replaced file. A deleted one can be read, not written."""
        identity = _identity(self._file)
        is_replaced = identity != self._identity
        if is_replaced and (not identity or _identity(self._paths.folder) != self._folder_identity):
            if writing:
                raise missing(self._paths)
        elif is_replaced or (self.is_view and self._contents() != self._contents_seen):
            previous = self.db
            self._connect()
            self.replacements += is_replaced
            previous.close()
        elif self.was_refused:  # SQLite decides once, on connecting, that a file is read-only
            self.db.close()  # first, or the new connection would share its read-only log
            self._connect()
            self.was_refused = False
        if writing and self.is_view:
            previous, self.db, self.is_view = self.db, self._open(), False
            self._log_identity = _identity(self._log)
            previous.close()

    def check_in_place(self) -> None:
        if not self._file.exists() or _identity(self._paths.folder) != self._folder_identity:
            raise missing(self._paths)

    def confirm(self) -> None:
        """Raise if the file that was just committed to is no longer the library."""
        if _identity(self._file) != self._identity:
            self.check_in_place()
            raise connection.unusable(self._file, Message("it was replaced during the write"))
        if _identity(self._log) != self._log_identity:  # something has deleted the log
            self.db.execute("PRAGMA wal_checkpoint(FULL)")
