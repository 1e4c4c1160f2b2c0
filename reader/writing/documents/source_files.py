"""Finding and reading the files of documents, within the limits, and noticing when they change."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from reader.formats.decoding import detected, with_plain_line_ends
from reader.system import FormatError, Message, cause_of, limits
from reader.writing.documents.document import Document, Place

_SAVING_SECONDS = 10  # for which an empty file may be one that an editor is about to fill
_LOOKS_PER_FILE = 20
_MOST_TEX_SEARCHES = 20
# These come with TeX, which someone who writes online may not have.
_WITH_TEX = ("glyphtounicode.tex", "epsf.tex", "xy.tex", "IEEEabrv.bib", "IEEEfull.bib")
_DISTRIBUTION = {"texmf-dist", "miktex"}


class Stamp(NamedTuple):
    modified: float
    changed: float
    size: int
    inode: int


def stamp_of(path: Path) -> Stamp | None:
    """None where there is no ordinary file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    marks = Stamp(status.st_mtime, status.st_ctime, status.st_size, status.st_ino)
    return marks if S_ISREG(status.st_mode) else None


def real(path: Path) -> Path:
    """One spelling for each file."""
    return Path(os.path.normcase(os.path.realpath(path)))


class SourceFiles:
    """The files that one reading of some documents has looked at or looked for."""

    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp | None] = {}
        self._bytes = self._count = self._searches = 0

    def find(self, candidates: Iterable[Path]) -> Path | None:
        for path in candidates:
            if len(self.stamps) > _LOOKS_PER_FILE * limits.DOCUMENT_FILES:
                break
            if self.stamps.setdefault(path, stamp_of(path)):
                return path
        return None

    def find_with_tex(self, name: str) -> tuple[Path | None, bool]:
        """A file on TeX's own search path, and whether it is part of TeX and so cites nothing."""
        if name in _WITH_TEX:
            return None, True
        self._searches += 1
        found = _kpsewhich(name) if self._searches <= _MOST_TEX_SEARCHES else None
        if not (found and self.find([found])):
            return None, False
        return found, not _DISTRIBUTION.isdisjoint(part.lower() for part in found.parts)

    def text(self, path: Path) -> str:
        stamp = self.stamps.setdefault(path, stamp_of(path))
        try:
            size = path.stat().st_size
            if not stamp:
                raise FormatError("{file} is not an ordinary file.", file=str(path))
            if self._bytes + size > limits.DOCUMENT_BYTES:
                raise FormatError(
                    "{file} was not read, as a document may hold {limit:,} MB with its inputs.",
                    file=str(path),
                    limit=limits.DOCUMENT_BYTES // 1_000_000,
                )
            if self._count >= limits.DOCUMENT_FILES:
                raise FormatError(
                    "{file} was not read, as a document may have {limit:,} files.",
                    file=str(path),
                    limit=limits.DOCUMENT_FILES,
                )
            self._bytes, self._count = self._bytes + size, self._count + 1
            data = path.read_bytes()
        except OSError as error:
            raise FormatError(
                "{file} cannot be read: {cause}.", file=str(path), cause=cause_of(error)
            ) from error
        return text_of(data, path)

    def input(
        self, document: Document, path: Path, place: Place, open_files: Sequence[Path]
    ) -> str:
        """An input's text. It is "" if it was read before, or cannot be, which is reported."""
        if (same := real(path)) in open_files:
            circle = Message("{file} includes itself, so it was read only once.", file=str(path))
            document.problems.append(place.says(circle))
        elif len(open_files) > limits.INPUT_DEPTH:
            deep = Message(
                "{file} was not read, as inputs may be {limit} deep.",
                file=str(path),
                limit=limits.INPUT_DEPTH,
            )
            document.fault(place, deep)
        elif same not in document.files:
            document.files.add(same)
            try:
                text = self.text(path)
            except FormatError as error:
                document.fault(place, error.message)
            else:
                if not text and (stamp := self.stamps[path]):
                    document.is_whole &= time.time() - stamp.modified > _SAVING_SECONDS
                return text
        return ""


def text_of(data: bytes, path: Path) -> str:
    try:
        text = detected(data, str(path))[0]
    except FormatError:
        text = data.decode(errors="replace")  # TeX, too, reads past a stray byte
    if "\0" in text or data.startswith((b"%PDF-", b"PK\x03\x04")):
        raise FormatError("{file} is not a text file, or it is damaged.", file=str(path))
    return with_plain_line_ends(text)


def no_such_file(name: str) -> str:
    return Message("There is no file “{name}”.", name=name[:200])


@lru_cache(200)
def _kpsewhich(name: str) -> Path | None:
    if not (program := shutil.which("kpsewhich")):
        return None
    try:
        answer = subprocess.run(
            [program, "--", name],
            capture_output=True,
            stdin=subprocess.DEVNULL,
            timeout=10,
            check=False,
            cwd=Path(program).parent,  # as it looks in the current folder too
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None  # the file is then reported as missing
    path = Path(os.fsdecode(answer.stdout.strip()))
    return path if path.is_absolute() else None
