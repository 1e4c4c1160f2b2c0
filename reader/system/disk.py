"""Replacing, removing and locking files, safely on every system."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from reader.system.errors import is_in_use

_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5)  # seconds


def temporary_beside(path: Path) -> Path:
    """A new temporary name in the folder of `path`."""
    return path.with_name(f".{secrets.token_hex(6)}.partial")


def settle(temporary: Path, path: Path) -> None:
    """Flush a temporary file to the disk, and rename it to `path`, replacing what is there."""
    with temporary.open("rb+") as file:
        os.fsync(file.fileno())
    if sys.platform != "win32" and path.exists():
        with suppress(OSError):  # some disks have no permissions
            shutil.copymode(path, temporary)
    retrying(partial(_replace, temporary, path))


def _replace(temporary: Path, path: Path) -> None:
    try:
        temporary.replace(path)
    except PermissionError as error:
        # Windows gives one answer for a file that is open, one that is read-only, and a folder.
        if sys.platform == "win32" and path.is_file():
            number = errno.EBUSY if os.access(path, os.W_OK) else errno.EROFS
            raise OSError(number, error.strerror, str(path)) from error
        raise


def retrying(change: Callable[[], object]) -> None:
    """Retry a rename or deletion for a second, as on Windows a scanner may have the file open."""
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
    """Remove a leftover file. False if it is open, as Windows then keeps it for another time."""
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
    temporary = temporary_beside(path)
    try:
        yield temporary
        settle(temporary, path)
    finally:
        remove_unless_open(temporary)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file, after waiting for it. `FileLock` would remake a moved library's folder."""
    from filelock import lock_descriptor, unlock_descriptor

    with path.open("ab") as file:
        lock_descriptor(file.fileno())
        try:
            yield
        finally:
            unlock_descriptor(file.fileno())
