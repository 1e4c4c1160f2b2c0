"""Copying PDFs and pictures, each named by its SHA-256, between libraries and complete copies."""

import shutil
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from reader.store import backups
from reader.system import Message
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.permissions import PRIVATE_FILE
from reader.system.receipts import has_digest


def is_intact(file: Path) -> bool:
    return has_digest(file, file.stem)


def bring(name: str, sources: Iterable[LibraryPaths], target: LibraryPaths) -> bool:
    """Copy a file from the first source that has it intact, if any. A failure to write raises."""
    if not (source := next(filter(is_intact, (each.files / name for each in sources)), None)):
        return False
    file = target.files / name
    with replacing(file) as temporary:
        temporary.touch(PRIVATE_FILE)
        shutil.copyfile(source, temporary)
        if not has_digest(temporary, file.stem):
            raise OSError(0, Message("the disk is full or failing"), str(file))
        if file.exists():
            set_aside(target, file)
    return True


def set_aside(paths: LibraryPaths, file: Path) -> Path:
    """Rename a changed file rather than delete it, as the user may have written in it."""
    stamp = datetime.now().strftime(backups.STAMP)
    return file.rename(paths.folder / f"damaged-{stamp}-{file.stem[:8]}{file.suffix}")
