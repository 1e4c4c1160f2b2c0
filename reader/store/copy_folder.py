"""The folder of a complete copy: what it holds, and which folders may become one.

It has a sign, the PDFs in `files/` as a library has them, and numbered databases in `databases/`.
Nothing in it is ever rewritten, and no database has a name under which it would open as a library.
"""

import os
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from reader.store.copy_record import OutOfReachError
from reader.system import Message, ReaderError
from reader.system.mounts import is_bare_mount_point
from reader.system.paths import COPY_SIGN, SYNC_SUBFOLDER, LibraryPaths, complete_copy_around
from reader.system.permissions import PRIVATE_FILE, PRIVATE_FOLDER, make_private

_SUBFOLDER = "abstract-reader-copy"
_DATABASE = re.compile(r"(\d{4,9})-\d{4}-\d\d-\d\d(-kept)?\.db")
_EXPLANATION = """This folder is a complete copy of an Abstract Reader library, with its PDFs.
To get the library back, restore this folder under File > Library, or run: reader restore FOLDER
"""


class CopyFolder(LibraryPaths):
    @classmethod
    def found_in(cls, folder: Path) -> "CopyFolder | None":
        for copy in (cls(folder), cls(folder / _SUBFOLDER)):
            if (copy.folder / COPY_SIGN).exists() or copy.databases():
                return copy
        return None

    @property
    def database_folder(self) -> Path:
        return self.folder / "databases"

    def databases(self) -> list[Path]:
        """The copy's databases, newest first by their numbers, as a name's date may be wrong."""
        found = (
            path for path in self.database_folder.glob("*.db") if _DATABASE.fullmatch(path.name)
        )
        return sorted(found, key=_number, reverse=True)

    def next_database(self) -> Path:
        number = max(map(_number, self.databases()), default=0) + 1
        return self.database_folder / f"{number:04}-{datetime.now():%Y-%m-%d}.db"

    def outdated(self) -> list[Path]:
        """The databases to delete: all but the newest two, an earlier day's last, and kept ones."""
        found = self.databases()
        earlier_days = [each for each in found if _day(each) != _day(found[0])]
        return [each for each in found[2:] if not is_kept(each) and each not in earlier_days[:1]]

    def create(self) -> None:
        """Make the folder. Its sign file comes first, so that a killed run is known as ours."""
        self.folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        make_private(self.folder.resolve())
        if not (sign := self.folder / COPY_SIGN).exists():
            sign.touch(PRIVATE_FILE)
            sign.write_text(_EXPLANATION, "utf-8")
        for each in (self.files, self.database_folder):
            each.mkdir(PRIVATE_FOLDER, exist_ok=True)


def _number(database: Path) -> int:
    return int(database.name.partition("-")[0])


def _day(database: Path) -> list[str]:
    return database.stem.split("-")[1:4]


def is_kept(database: Path) -> bool:
    return database.stem.endswith("-kept")


def as_kept(database: Path) -> Path:
    """The name that saves a database from being removed."""
    return database if is_kept(database) else database.with_stem(f"{database.stem}-kept")


def place_for(library: LibraryPaths, folder: Path, used_before: Iterable[str]) -> CopyFolder:
    """The copy in a folder, or where to begin one. Among other files, that is a subfolder."""
    _check_apart(library, folder)
    if copy := CopyFolder.found_in(folder):
        return copy
    if around := complete_copy_around(folder):
        raise _unfit(folder, Message("it lies inside the copy in {path}", path=str(around)))
    nearest = folder if folder.exists() else folder.parent
    if not nearest.exists():
        raise out_of_reach(folder)
    is_empty, is_disk = not any(nearest.iterdir()), os.path.ismount(nearest)
    had_a_copy = any(Path(used).is_relative_to(nearest) for used in used_before)
    if is_bare_mount_point(nearest) or (is_empty and had_a_copy and not is_disk):
        raise OutOfReachError(
            "{path} is empty, as it is when its disk is not connected, so nothing was written."
            " Connect the disk, or make a new folder for the copy.",
            path=str(nearest),
        )
    if nearest != folder or (is_empty and not is_disk):
        return CopyFolder(folder)
    inner = folder / _SUBFOLDER
    return place_for(library, inner, ()) if inner.exists() else CopyFolder(inner)


def _check_apart(library: LibraryPaths, folder: Path) -> None:
    real = Path(os.path.realpath(folder))
    if real.is_relative_to(library.folder.resolve()):
        raise _unfit(folder, Message("it is part of the library, and would be lost with it"))
    if SYNC_SUBFOLDER in real.parts:
        raise _unfit(folder, Message("it belongs to a sync folder"))
    for above in map(LibraryPaths, (real, *real.parents)):
        is_within = real == above.folder or any(map(real.is_relative_to, above.subfolders))
        if is_within and above.exists:
            raise _unfit(folder, Message("it belongs to another library"))


def _unfit(folder: Path, cause: str) -> ReaderError:
    return ReaderError(
        "No copy can be kept in {path}: {cause}. Choose another folder.",
        path=str(folder),
        cause=cause,
    )


def out_of_reach(folder: Path) -> OutOfReachError:
    return OutOfReachError(
        "{path} is out of reach, so nothing was written. Check the name, and that its disk is"
        " connected.",
        path=str(folder),
    )
