"""The shared folder's files, which any tool may have cut off, renamed or held back."""

import errno
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from reader.sync.batches import GZIP
from reader.system import Message, ReaderError, StorageError, cause_of, limits
from reader.system.disk import remove_unless_open, replacing
from reader.system.paths import SYNC_SUBFOLDER

_DEEPEST = 3
_MOST_NEARBY = 1000
_SHA256 = re.compile("[0-9a-f]{64}")
_SECONDS_AFTER_A_WAIT = 0.5
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud")  # what iCloud shows for a file that it holds back
NOT_DOWNLOADED = Message("it has not been downloaded yet")


class Entry(NamedTuple):
    size: int
    changed: int  # its modification time in nanoseconds, which only shows when to read it again


def sha256_in(name: str) -> str:
    """The SHA-256 in a PDF's or picture's name, or "" for any other name."""
    found = _SHA256.search(name.rpartition("/")[2].lower())
    return found[0] if found else ""


class Folder:
    """The sync folder, to which file names are relative. A writer changes only its subfolder."""

    def __init__(self, path: Path) -> None:
        # On the second computer, people pick the folder that the first one made.
        tops = [each for each in (path, *path.parents) if each.name.lower() == SYNC_SUBFOLDER]
        self.path = tops[-1].parent if tops else path
        self.entries: dict[str, Entry] = {}  # as of the last `look`, with our own writes since
        self.placeholders: set[str] = set()  # the names of files that are not downloaded yet
        self.was_used = False  # whether any library has written to it
        self._patience: float = limits.SYNC_SECONDS

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                "Cannot sync through {folder}: {cause}. Your changes wait here.",
                folder=str(self.path),
                cause=cause_of(error),
            ) from error

    def own(self, writer: str) -> str:
        """The prefix of the names in a writer's subfolder."""
        return f"{SYNC_SUBFOLDER}/{writer}/"

    @property
    def inode(self) -> str:
        with self.explained():
            return str(self.path.stat().st_ino)

    def used_nearby(self) -> Path | None:
        """The folder above this one, or one directly in it, if a library syncs through that."""
        with self.explained():
            nearby = (self.path.parent, *sorted(islice(self.path.iterdir(), _MOST_NEARBY)))
        # Unlike Path's, this `isdir` is quiet about a folder that may not be looked into.
        return next((it for it in nearby if os.path.isdir(it / SYNC_SUBFOLDER)), None)  # noqa: PTH112

    def look(self) -> dict[str, Entry]:
        """List the folder's files anew."""
        self.entries, self.placeholders, self.was_used = {}, set(), False
        with self.explained(), os.scandir(self.path) as entries:
            for entry in entries:
                if entry.name.lower().startswith(SYNC_SUBFOLDER) and entry.is_dir():
                    self.was_used = True
                    self._list(entry.name, self.entries)
                elif entry.name == f".{SYNC_SUBFOLDER}.icloud":
                    raise TimeoutError(errno.ETIMEDOUT, NOT_DOWNLOADED)
        self.placeholders -= self.entries.keys()
        return self.entries

    def _list(self, name: str, found: dict[str, Entry]) -> None:
        # What vanishes meanwhile was not there.
        with suppress(FileNotFoundError), os.scandir(self.path / name) as entries:
            for entry in entries:
                inner = f"{name}/{entry.name}"
                if not entry.name.isprintable():
                    continue
                if held_back := _PLACEHOLDER.fullmatch(entry.name):
                    self.placeholders.add(f"{name}/{held_back[1]}")
                elif entry.name.startswith((".", "~")):  # which a tool is still writing
                    continue
                elif entry.is_file(follow_symlinks=False):
                    with suppress(FileNotFoundError):
                        found[inner] = self._entry(inner)
                elif entry.is_dir(follow_symlinks=False) and inner.count("/") < _DEEPEST:
                    self._list(inner, found)
                if len(found) + len(self.placeholders) > limits.SYNC_FILES:
                    raise ReaderError(
                        "Cannot sync through {folder}: it holds over {limit:,} files.",
                        folder=str(self.path / SYNC_SUBFOLDER),
                        limit=limits.SYNC_FILES,
                    )

    def _entry(self, name: str) -> Entry:
        status = os.stat(f"{self.path}/{name}")  # noqa: PTH116, as this runs for every file
        return Entry(status.st_size, status.st_mtime_ns)

    def may_be_batch(self, name: str) -> bool:
        return self.start_of(name).startswith(GZIP)

    def start_of(self, name: str) -> bytes:
        """A file's first bytes, within a time limit: a cloud placeholder may block for ever."""
        outcome: list[bytes | OSError] = []

        def read() -> None:
            try:
                with (self.path / name).open("rb") as file:
                    outcome.append(file.read(16))
            except OSError as error:
                outcome.append(error)

        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        reader.join(self._patience)
        if not outcome:
            self._patience = min(self._patience, _SECONDS_AFTER_A_WAIT)
            raise TimeoutError(errno.ETIMEDOUT, NOT_DOWNLOADED)
        if isinstance(outcome[0], OSError):
            raise outcome[0]
        return outcome[0]

    @contextmanager
    def writing(self, name: str) -> Iterator[Path]:
        """Write a file atomically. The sync folder itself is never made: its disk may be away."""
        with self.explained():
            for parent in reversed(Path(name).parents[:-1]):
                (self.path / parent).mkdir(exist_ok=True)
            for left in (self.path / name).parent.glob(".*.partial"):  # by a killed sync
                remove_unless_open(left)
            with replacing(self.path / name) as temporary:
                yield temporary
            self.entries[name] = self._entry(name)

    def remove(self, name: str) -> bool:
        """Delete a file. False if it is in use, as on Windows while a sync tool sends it."""
        with self.explained():
            if not remove_unless_open(self.path / name):
                return False
        self.entries.pop(name, None)
        return True
