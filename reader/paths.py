"""Where things are on disk."""

import os
import sys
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


def named_library() -> Path | None:
    named = os.environ.get("READER_LIBRARY")
    return full_path(named) if named else None


def default_library() -> Path:
    return home() / "library"


def locate(folder: str | os.PathLike[str] | None) -> Path:
    """The library named here, else by READER_LIBRARY, else the default one."""
    return full_path(folder or named_library() or default_library())
