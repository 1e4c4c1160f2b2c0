"""The one test of whether a file is the app's own: it wrote that path, and the hash still fits."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reader.system.disk import replacing
from reader.system.permissions import PRIVATE_FOLDER

FOLDER = ".receipts"


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def has_digest(path: Path, sha256: str) -> bool:
    try:
        return path.is_file() and digest(path) == sha256
    except OSError:
        return False


def flush(path: Path) -> None:
    """Flush a new file before the old one is checked, or a save during this wait would be lost."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


class Receipt:
    """The hash of what the app wrote to one path. Without it, the file counts as someone else's."""

    def __init__(self, keeper: Path, name: str) -> None:
        """The receipt is kept under the folder `keeper`, and `name` identifies the path."""
        self._file = keeper / FOLDER / hashlib.sha256(os.fsencode(name)).hexdigest()[:32]

    def entries(self) -> dict[str, str]:
        """Each SHA-256 that the file may have, with the library that wrote those bytes."""
        try:
            lines = self._file.read_text("ascii", "replace").splitlines()
        except OSError:
            return {}
        return dict(line.partition(" ")[::2] for line in lines)

    def sign(self, entries: dict[str, str]) -> None:
        if not entries:
            self._file.unlink(missing_ok=True)
            return
        self._file.parent.mkdir(PRIVATE_FOLDER, exist_ok=True)
        with replacing(self._file) as temporary:
            temporary.write_text("".join(f"{a} {b}\n" for a, b in entries.items()), "utf-8")

    @contextmanager
    def changing(self, sha256: str, library: str = "") -> Iterator[None]:
        """Wrap the replacing of the file, so that after a kill either content counts as ours."""
        outcome = self.entries()
        self.sign(outcome | {sha256: library})
        try:
            yield
            outcome = {sha256: library}
        finally:
            with suppress(OSError):  # the receipt then keeps both hashes, and both are ours
                self.sign(outcome)


def forget_oldest(keeper: Path, most: int) -> None:
    with suppress(OSError):  # what cannot be pruned now is pruned after the next export
        if len(kept := list(os.scandir(keeper / FOLDER))) > most:
            for entry in sorted(kept, key=lambda each: each.stat().st_mtime_ns)[:-most]:
                Path(entry).unlink()
