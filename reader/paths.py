"""Where things are on disk, and how a file is replaced safely."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from reader.errors import is_in_use
from reader.paper import Pdf

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries data/ and resources/ inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
DATA = _BUNDLE / "data"
RESOURCES = _BUNDLE / "resources"
_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)  # seconds


@dataclass(frozen=True)
class LibraryPaths:
    folder: Path

    @property
    def exists(self) -> bool:
        """Whether the folder holds a library, or the backups of one."""
        return self.database.exists() or self.backups.exists()

    @property
    def database(self) -> Path:
        return self.folder / "library.db"

    @property
    def log(self) -> Path:
        """SQLite's write-ahead log, which holds the newest writes."""
        return self.folder / "library.db-wal"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def index(self) -> Path:
        return self.folder / "index"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @property
    def sync_setting(self) -> Path:
        """Names the folder that the library syncs through, while it does."""
        return self.folder / "sync-folder.txt"

    @property
    def sync_lock(self) -> Path:
        return self.folder / ".syncing"

    @property
    def page_index(self) -> Path:
        return self.folder / "pdf-index"

    @property
    def lent(self) -> Path:
        """Copies for other programs to open."""
        return self.folder / "opened"

    def pdf(self, sha256: str) -> Path:
        return self.files / f"{sha256}.pdf"

    def present(self, pdfs: list[Pdf]) -> list[Pdf]:
        return [each for each in pdfs if self.pdf(each.sha256).is_file()]

    def pdf_text(self, sha256: str) -> Path:
        return self.page_index / "texts" / f"{sha256}.txt"


def bundled_program(name: str) -> Path | None:
    """`reader` or `abstract-reader`, if this is the app that needs no Python."""
    program = Path(sys.executable)
    return program.with_stem(name) if getattr(sys, "frozen", False) else None


def full_path(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111, as Path's raises for "~nobody"


def home() -> Path:
    """The folder of the default library, the settings and the log."""
    if named := os.environ.get("READER_HOME"):
        return full_path(named)
    import platformdirs

    return platformdirs.user_data_path("abstract-reader", appauthor=False).absolute()


def partial_beside(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.partial")


def settle(temporary: Path, path: Path) -> None:
    """Give a file its name once all of it is on the disk."""
    with temporary.open("rb+") as file:
        os.fsync(file.fileno())
    if sys.platform != "win32" and path.exists():
        shutil.copymode(path, temporary)
    patiently(partial(_replace, temporary, path))


def _replace(temporary: Path, path: Path) -> None:
    try:
        temporary.replace(path)
    except PermissionError as error:
        # Windows gives one answer for a file that is open, one that is read-only, and a folder.
        if sys.platform == "win32" and path.is_file():
            number = errno.EBUSY if os.access(path, os.W_OK) else errno.EROFS
            raise OSError(number, error.strerror, str(path)) from error
        raise


def patiently(change: Callable[[], object]) -> None:
    """Windows renames and deletes no open file, and scanners and sync tools open each new one."""
    for pause in _PAUSES:
        try:
            change()
            return
        except OSError as error:
            if not is_in_use(error):
                raise
        time.sleep(pause)
    change()


def remove_unless_open(path: Path) -> bool:
    """For what is left over. If Windows keeps it because it is open, it goes another time."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        if not is_in_use(error):
            raise
        return False
    return True


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes `path`'s place, whole, if the block succeeds."""
    temporary = partial_beside(path)
    try:
        yield temporary
        settle(temporary, path)
    finally:
        remove_unless_open(temporary)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for a lock file. `FileLock` would make the folder of a moved library again."""
    from filelock import lock_descriptor, unlock_descriptor

    with path.open("ab") as file:
        lock_descriptor(file.fileno())
        try:
            yield
        finally:
            unlock_descriptor(file.fileno())


def named_library() -> Path | None:
    named = os.environ.get("READER_LIBRARY")
    return full_path(named) if named else None


def default_library() -> Path:
    return home() / "library"


def locate(folder: str | os.PathLike[str] | None) -> Path:
    """The library named here, else by READER_LIBRARY, else the default one."""
    return full_path(folder or named_library() or default_library())
