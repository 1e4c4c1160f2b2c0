"""Restoring a library, and whatever else must work without one that opens."""

from datetime import datetime
from pathlib import Path

from reader.store import Store, backups, file_guard
from reader.store.copy_folder import CopyFolder
from reader.store.recovery import Restored, newest_good, recover
from reader.sync import places
from reader.system import Progress, no_progress
from reader.system.paths import LibraryPaths, complete_copy_around

__all__ = ["Restored", "newest_good", "recover"]


def restore(folder: Path, source: Path, *, progress: Progress = no_progress) -> Restored:
    """Works on a library too damaged to open. A missing folder is an error, and is not remade."""
    if not folder.is_dir():
        raise file_guard.missing(LibraryPaths(folder))
    return recover(LibraryPaths(folder), source, progress)


def listed_backups(paths: LibraryPaths) -> list[Path]:
    return backups.listed(paths)


def time_of(backup: Path) -> datetime:
    if complete_copy_around(backup):
        return datetime.fromtimestamp(backup.stat().st_mtime)
    return backups.made_at(backup)


def holds_complete_copy(folder: Path) -> bool:
    return bool(CopyFolder.found_in(folder))


def has_sync_folder(paths: LibraryPaths) -> bool:
    return places.remembered(paths) is not None


def start_empty(paths: LibraryPaths) -> None:
    """Put an empty library in the place of a damaged one, whose file is kept."""
    backups.set_aside(paths)
    Store.create(paths)
