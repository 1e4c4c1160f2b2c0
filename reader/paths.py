"""Where things are on disk, and how a file is replaced safely."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from reader.paper import Pdf

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries data/ and resources/ inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
DATA = _BUNDLE / "data"
RESOURCES = _BUNDLE / "resources"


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
    if path.exists():
        shutil.copymode(path, temporary)
    temporary.replace(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that takes `path`'s place, whole, if the block succeeds."""
    temporary = partial_beside(path)
    try:
        yield temporary
        settle(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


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
