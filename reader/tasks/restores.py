"""Restoring a library from a backup or a complete copy."""

from pathlib import Path
from typing import TYPE_CHECKING

from reader.store import file_guard
from reader.system import Progress, no_progress
from reader.system.paths import LibraryPaths

if TYPE_CHECKING:
    from reader.store.recovery import Restored


def restore(folder: Path, source: Path, *, progress: Progress = no_progress) -> "Restored":
    """Works on a library too damaged to open. A missing folder is an error, and is not remade."""
    from reader.store.recovery import recover

    paths = LibraryPaths(folder)
    if not folder.is_dir():
        raise file_guard.missing(paths)
    return recover(paths, source, progress)
