"""Where things are on disk."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from reader.system import permissions
from reader.system.mounts import is_bare_mount_point
from reader.system.permissions import PRIVATE_FOLDER

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries data/ and resources/ inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
DATA = _BUNDLE / "data"
RESOURCES = _BUNDLE / "resources"

SYNC_SUBFOLDER = "abstract-reader-sync"  # within the shared folder, which may hold other files
COPY_SIGN = "abstract-reader-copy.txt"  # marks the folder of a complete copy
# The app's own names in a library and in its home. These are made private, and safe from exports.
IN_A_LIBRARY = re.compile(
    r"library\.db(-wal|-shm|-journal)?|backups|files|opened|(index|pdf-index|cache)(\.lock)?"
    r"|sync-folder\.txt|complete-copies\.json|damaged-\d{4}-.+"
    r"|\.(creating|syncing|sync-folder-left|refreshing|files\.lock|\w{12}\.partial.*)"
)
IN_THE_HOME = re.compile(
    r"library|current-library\.txt|settings\.ini.*|reader\.log(\.1)?|sync-writers"
    r"|index\.(key|lock|key\.lock)|arxiv-last-request(\.lock)?|\.receipts"
    r"|(browser-checks|model-server|un(saved|placed)-notes-.+)\.json|\.\w{12}\.partial"
)


class LibraryPaths:
    """The files and subfolders of one library. A new one needs a place in IN_A_LIBRARY too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = folder / "library.db"
        self.log = folder / "library.db-wal"  # SQLite's write-ahead log, with the newest writes
        self.backups = folder / "backups"
        self.index = folder / "index"
        self.page_index = folder / "pdf-index"
        self.cache = folder / "cache"
        self.structures = self.cache / "structures.db"  # the figures and references of the PDFs
        self.translations = self.cache / "translations.db"
        self.files = folder / "files"
        self.files_lock = folder / ".files.lock"
        self.lent = folder / "opened"  # copies of PDFs, for other programs to open
        self.sync_setting = folder / "sync-folder.txt"  # names the shared folder, while sync is on
        self.sync_lock = folder / ".syncing"
        self.copy_record = folder / "complete-copies.json"  # where and when those were made

    @property
    def subfolders(self) -> tuple[Path, ...]:
        return self.backups, self.files, self.lent, self.index, self.page_index, self.cache

    @property
    def exists(self) -> bool:
        """Whether the folder holds a library, or the backups of one."""
        return self.database.exists() or any(self.backups.glob("????-??-??-??????-*.db"))

    def is_within_reach(self) -> bool:
        """Whether a library that is gone could be made here again, and not on the wrong disk."""
        nearest = self.folder if self.folder.exists() else self.folder.parent
        return nearest.is_dir() and not is_bare_mount_point(nearest)

    def protect(self) -> None:
        """Leave the library readable by its owner alone."""
        if permissions.protect(self.folder, IN_A_LIBRARY):
            # Others can look into the folder, so each subfolder must be private from the start.
            for each in self.subfolders:
                with suppress(OSError):  # it is there already, or the library is read-only
                    each.mkdir(PRIVATE_FOLDER)

    def pdf(self, sha256: str) -> Path:
        return self.files / f"{sha256}.pdf"

    def picture(self, name: str) -> Path:
        return self.files / name

    def pdf_text(self, sha256: str) -> Path:
        return self.page_index / "texts" / f"{sha256}.txt"


def complete_copy_around(path: Path) -> Path | None:
    """The folder of the complete copy that `path` is or lies in, or None."""
    real = Path(os.path.realpath(path))
    # Unlike Path's, this `exists` is quiet about a folder that may not be looked into.
    return next((each for each in (real, *real.parents) if os.path.exists(each / COPY_SIGN)), None)  # noqa: PTH110


def bundled_program(name: str) -> Path | None:
    """The path of `reader` or `abstract-reader` in the self-contained app, or else None."""
    program = Path(sys.executable)
    return program.with_stem(name) if getattr(sys, "frozen", False) else None


def own_command(program: str) -> list[str]:
    """What starts this installation, wherever it is: `reader` or `abstract-reader` in the app."""
    bundled = bundled_program(program)
    return [str(bundled)] if bundled else [sys.executable, "-P", "-m", "reader"]


def full_path(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111, as Path's raises for "~nobody"


def home() -> Path:
    """The folder of the default library, the settings and the log."""
    if named := os.environ.get("READER_HOME"):
        return full_path(named)
    import platformdirs

    return platformdirs.user_data_path("abstract-reader", appauthor=False).absolute()


def make_home() -> Path:
    """Make the app's folder, private. A failure is left for the next write into it to report."""
    folder = home()
    with suppress(OSError):
        folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    permissions.protect(folder, IN_THE_HOME)
    return folder


def model_setup() -> Path:
    return home() / "model-server.json"


def default_library() -> Path:
    return home() / "library"
