"""Keeping the app's files from the computer's other users."""

import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path

PRIVATE_FOLDER = 0o700  # on Windows, `mkdir` turns this into an access list for the owner
PRIVATE_FILE = 0o600
_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_LEFT_BY_THE_SYSTEM = {".DS_Store", ".directory"}


def make_private(path: Path) -> None:
    """Take others' access away, if possible: FAT has no permissions, and owners may differ."""
    if sys.platform != "win32":
        with suppress(OSError):
            mode = path.lstat().st_mode
            if mode & _OTHERS and not stat.S_ISLNK(mode):
                path.chmod(stat.S_IMODE(mode) & ~_OTHERS)


def protect(folder: Path, own: re.Pattern[str]) -> bool:
    """Make private the app's `own` entries in a folder, and the folder if it holds no others.

    Returns whether other users can still look into the folder.
    """
    if sys.platform == "win32":
        return False
    try:
        names = set(os.listdir(folder)) - _LEFT_BY_THE_SYSTEM  # noqa: PTH208, as only names are wanted
        ours = list(filter(own.fullmatch, names))
        for name in ours:
            make_private(folder / name)
        if len(ours) == len(names) and folder.resolve() != Path.home().resolve():
            make_private(folder.resolve())
        return bool(folder.stat().st_mode & _OTHERS)
    except (OSError, RuntimeError):  # whoever goes on to use the folder says what is wrong
        return False
