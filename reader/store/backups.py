"""Consistent copies of the database: making, ordering and rotating them."""

import re
import time
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from sqlite_utils import Database

from reader.store import connection
from reader.system import ReaderError
from reader.system.disk import remove_unless_open, replacing, retrying
from reader.system.paths import LibraryPaths
from reader.system.permissions import PRIVATE_FILE, PRIVATE_FOLDER

Reason = Literal[
    "daily", "manual", "before-migration", "before-restore", "before-emptying", "before-sync"
]

STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-\d{6}-[a-z-]+\.db")
_KEPT = 7
_WEEKS_KEPT = 4
_UNFINISHED = ".*.partial*"  # with SQLite's files beside it
_ABANDONED_AFTER_SECONDS = 3600


class _Progress(NamedTuple):
    clock: int = -1  # 0 in format 1, which has none
    epoch: str = ""
    revision: int = 0


def found(paths: LibraryPaths, reason: str = "") -> list[Path]:
    return [path for path in paths.backups.glob(f"*{reason}.db") if _NAME.fullmatch(path.name)]


def _progress(backup: Path) -> _Progress:
    try:
        with connection.frozen(backup) as db:
            clock = "clock" if connection.format_version(db, backup) > 1 else "0"
            state = db.execute(f"SELECT {clock}, epoch, revision FROM state").fetchone()
    except ReaderError:
        return _Progress()  # so it comes last, and restoring it says what is wrong
    return _Progress(*state or ())


def listed(paths: LibraryPaths, reason: str = "") -> list[Path]:
    """The backups, newest first by how far the library had come, as a name's time may be wrong."""
    progress = {backup: _progress(backup) for backup in sorted(found(paths, reason), reverse=True)}
    # In format 1, a restore began a new epoch and set the revision back.
    epoch_began = {state.epoch: backup for backup, state in progress.items()}

    def rank(backup: Path) -> tuple[int, Path, int]:
        clock, epoch, revision = progress[backup]
        return clock, epoch_began[epoch], revision

    return sorted(progress, key=rank, reverse=True)


def clock_of(backup: Path) -> int:
    return _progress(backup).clock


def latest_clock(paths: LibraryPaths) -> int:
    """The backups' highest clock. A new or restored database starts after it, to count as newer."""
    return max(map(clock_of, found(paths)), default=0)


def made_at(backup: Path) -> datetime:
    return datetime.strptime(backup.name[:24], STAMP)


def daily_is_due(paths: LibraryPaths) -> bool:
    today = date.today()
    return all(made_at(backup).date() != today for backup in found(paths, "daily"))


def make(db: Database, paths: LibraryPaths, reason: Reason) -> Path:
    """Copy and verify the database. A damaged one never pushes a good backup out."""
    backup = paths.backups / f"{datetime.now().strftime(STAMP)}-{reason}.db"
    with connection.explained(paths.database):
        paths.backups.mkdir(PRIVATE_FOLDER, exist_ok=True)
        with replacing(backup) as temporary, closing(copy_of(db, temporary)) as copy:
            connection.verify(copy, paths.database)
        _rotate(paths, reason, backup)
    return backup


def copy_of(db: Database, path: Path) -> Database:
    path.touch(PRIVATE_FILE)
    with connection.closed_on_error(connection.connect(path)) as copy:
        db.conn.backup(copy.conn)
        copy.disable_wal()  # so that the backup is one file
    return copy


def _rotate(paths: LibraryPaths, reason: Reason, newest: Path) -> None:
    # What a killed backup or restore left is as large as the library.
    for unfinished in (*paths.backups.glob(_UNFINISHED), *paths.folder.glob(_UNFINISHED)):
        with suppress(FileNotFoundError):  # another process has just finished it
            if time.time() - unfinished.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                remove_unless_open(unfinished)
    if reason == "manual":
        return
    older = [backup for backup in listed(paths, reason) if backup != newest][_KEPT - 1 :]
    first_of_week = {made_at(backup).isocalendar()[:2]: backup for backup in older}
    if reason == "daily":
        spared = list(first_of_week.values())[:_WEEKS_KEPT]
    else:  # each restore makes one, and the first of a series may hold the only copy of recent work
        recent = timedelta(weeks=_WEEKS_KEPT)
        spared = [backup for backup in older if abs(datetime.now() - made_at(backup)) < recent]
    for backup in older:
        if backup not in spared:
            remove_unless_open(backup)


def remove_twins(paths: LibraryPaths, backup: Path) -> None:
    """Delete the earlier backups of the same state, one of which each killed migration left."""
    progress = _progress(backup)
    for other in found(paths, "before-migration"):
        if other < backup and _progress(other) == progress:
            remove_unless_open(other)


def open_verified(backup: Path) -> Database:
    with connection.explained(backup):
        backup.stat()  # for a clearer message than SQLite's
        options = "mode=rw" if Path(f"{backup}-wal").exists() else "immutable=1"
        with connection.closed_on_error(connection.connect(backup, options)) as db:
            connection.format_version(db, backup)
            connection.verify(db, backup)
    return db


def newest_good(paths: LibraryPaths) -> Path | None:
    for backup in listed(paths):
        try:
            open_verified(backup).close()
        except ReaderError:
            continue  # an older one may do
        return backup
    return None


def set_aside(paths: LibraryPaths) -> Path:
    """Rename the database and its log, so that nothing overwrites them."""
    aside = paths.folder / f"damaged-{datetime.now().strftime(STAMP)}.db"
    with connection.explained(paths.database):
        for ending in ("", "-wal", "-shm"):
            if (file := Path(f"{paths.database}{ending}")).exists():
                retrying(partial(file.rename, f"{aside}{ending}"))
    return aside
