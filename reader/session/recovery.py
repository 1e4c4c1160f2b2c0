"""What can be done for a library that does not open, and so has no session."""

from datetime import datetime
from pathlib import Path

from reader.store import Store, backups
from reader.store.copy_folder import CopyFolder
from reader.store.recovery import newest_good, recover
from reader.sync import places
from reader.system.paths import LibraryPaths, complete_copy_around

__all__ = ["newest_good", "recover"]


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
