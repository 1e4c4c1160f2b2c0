"""The library that the window, the commands and programs act on when none is named."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from reader.system.disk import replacing
from reader.system.errors import MissingLibraryError
from reader.system.paths import LibraryPaths, default_library, full_path, home, make_home


def current_library() -> Path:
    """The library that was last chosen in the window, or else the default one. It may be gone."""
    try:
        name = os.fsdecode((home() / "current-library.txt").read_bytes()).strip("\r\n")
    except (FileNotFoundError, NotADirectoryError):
        name = _chosen_in_release_2()
    return Path(name) if Path(name).is_absolute() else default_library()


def _chosen_in_release_2() -> str:
    """The library that release 2 left named in Qt's settings file, as escaped JSON, or ""."""
    with suppress(OSError, ValueError):
        settings = (home() / "settings.ini").read_text("utf-8", "replace")
        if line := re.search(r'^library="?(\\".*\\")"?$', settings, re.MULTILINE):
            return str(json.loads(re.sub(r"\\(.)", r"\1", line[1])))
    return ""


def choose_library(folder: Path) -> None:
    """Make a library the current one. The default is stored as "", as its folder may move."""
    with replacing(make_home() / "current-library.txt") as temporary:
        temporary.write_bytes(b"" if folder == default_library() else os.fsencode(folder))


def named_library(folder: str | os.PathLike[str] | None) -> Path | None:
    """The library named for this run, by an argument or else by READER_LIBRARY."""
    named = folder or os.environ.get("READER_LIBRARY")
    return full_path(named) if named else None


def locate(folder: str | os.PathLike[str] | None) -> Path:
    """The named library, or else the current one, which must exist unless it is the default."""
    if named := named_library(folder):
        return named
    current = current_library()
    if current != default_library() and not LibraryPaths(current).exists:
        raise MissingLibraryError(
            "The current library is no longer in {path}. Connect its disk, choose another in"
            " the window, or name one with --library.",
            path=str(current),
        )
    return current
