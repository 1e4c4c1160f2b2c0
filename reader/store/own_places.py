"""The places that no export may write to, as the app keeps its data there."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from reader.store import backups, connection
from reader.store.schema import APPLICATION_ID
from reader.system import Message, ReaderError
from reader.system.paths import (
    IN_A_LIBRARY,
    IN_THE_HOME,
    SYNC_SUBFOLDER,
    LibraryPaths,
    complete_copy_around,
    home,
)


def refuse(ours: LibraryPaths, path: Path) -> None:
    """Raise if a path is in any library, the app's folder, a complete copy or a sync folder."""
    target = _real(path)
    if _is_database(target) or any(target.is_relative_to(_real(part)) for part in _parts(ours)):
        raise _refusal(path, Message("a library"))
    if complete_copy_around(target):
        raise _refusal(path, Message("a complete copy of a library"))
    # A library's folders may be links to another disk, and a link may lead into a library.
    for spelling in (target, Path(os.path.abspath(path))):  # noqa: PTH100, which would follow links
        for place in (spelling, *spelling.parents):
            if owner := _owner(place):
                raise _refusal(path, owner)


def _owner(place: Path) -> str:
    # Windows and macOS ignore case, and Windows also dots and blanks at the end.
    name, folder = place.name.casefold().rstrip(". "), LibraryPaths(place.parent)
    if name == SYNC_SUBFOLDER:
        return Message("a sync folder")
    if name != "library" and IN_THE_HOME.fullmatch(name) and _real(place.parent) == _real(home()):
        return Message("the app’s own folder")
    if IN_A_LIBRARY.fullmatch(name) and (_is_database(folder.database) or backups.found(folder)):
        return Message("a library")
    return ""


def _parts(paths: LibraryPaths) -> list[Path]:
    """Every file and folder that `LibraryPaths` names, so that a new one is safe at once."""
    names = (name for name, each in vars(LibraryPaths).items() if isinstance(each, property))
    return [part for name in names if isinstance(part := getattr(paths, name), Path)]


def _is_database(path: Path) -> bool:
    """Whether a file is a library's database or a backup of one, wherever it was put.

    Only SQLite may open it: closing it in any other way drops this process's locks on it.
    """
    if not os.path.isfile(path):  # noqa: PTH113, which is quiet about a folder that is private
        return False
    try:
        with closing(connection.connect(path, "immutable=1")) as db:
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)
    except sqlite3.Error:  # it is some other file, or a library that is damaged or another user's
        return path.name == "library.db"


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, quiet about a loop of links


def _refusal(path: Path, owner: str) -> ReaderError:
    return ReaderError(
        "{path} belongs to {owner}, and no export is ever written there.",
        path=str(path),
        owner=owner,
    )
