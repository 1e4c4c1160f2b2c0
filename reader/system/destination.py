"""Writing the files of an export, without replacing any that is not the app's own."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from pathlib import Path
from tempfile import SpooledTemporaryFile

from reader.system import receipts
from reader.system.disk import remove_unless_open, settle, temporary_beside
from reader.system.errors import ReaderError, StorageError, cause_of
from reader.system.messages import Message, size_text
from reader.system.paths import home, make_home
from reader.system.receipts import Receipt

_MOST_RECEIPTS = 50_000
_BYTES_IN_MEMORY = 2_000_000
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(dev|proc/[\w-]+)/fd/\d+")


class NotOursError(ReaderError):
    """A file was left alone, as replacing it could lose something."""

    sha256 = ""  # of that file, or of several with spaces between
    files: tuple[Path, ...] = ()


@dataclass
class Destination:
    """Where one export goes. Each file is replaced whole or not at all."""

    # Tells this library's exports from another's. If it is empty, any library may replace them.
    library: str = ""
    force: bool = False
    agreed: str = ""  # from a `NotOursError`: files that may be replaced, whoever wrote them
    guard: Callable[[Path], object] = lambda path: None  # raises where no export may ever go
    notices: list[str] = field(default_factory=list)
    left_out: int = 0  # how many papers were skipped, as their files were left alone

    @contextmanager
    def at(self, path: Path) -> Iterator[None]:
        """Wraps a whole export: refuses a forbidden path, and explains failures of the disk."""
        try:
            self.guard(path)
            yield
        except OSError as error:
            raise StorageError(
                "{file} could not be written: {cause}.", file=str(path), cause=cause_of(error)
            ) from error
        receipts.forget_oldest(home(), _MOST_RECEIPTS)

    def write(self, path: Path, chunks: Iterable[bytes]) -> None:
        # A pipe, a terminal or an open descriptor is written to, and never replaced.
        if is_stream(path):
            with path.open("ab") as stream:
                stream.writelines(chunks)
            return
        # The slow part goes into a file without a name, so that a kill then leaves nothing behind.
        with (
            self.replacing(path) as temporary,
            SpooledTemporaryFile(_BYTES_IN_MEMORY, dir=str(temporary.parent)) as spool,
        ):
            # Fail now if the folder cannot be written to, as on Windows `tempfile` keeps trying.
            temporary.touch()
            temporary.unlink()
            for chunk in chunks:
                spool.write(chunk)
            spool.seek(0)
            with temporary.open("wb") as file:
                shutil.copyfileobj(spool, file)

    def write_together(self, contents: Mapping[Path, bytes]) -> None:
        """Write small files that belong together: all of them, or none."""
        refusals = []
        for path, content in contents.items():
            with self.at(path):
                target = self.target_of(path)
                known = _receipt_of(target).entries()
                same = {hashlib.sha256(content).hexdigest(): self.library}
                try:
                    self._check(path, target, known | same, was_ours=bool(known))
                except NotOursError as refusal:
                    refusals.append(refusal)
        if refusals:  # all are named, as consent to one must not replace another
            raise reduce(_both, refusals)
        with ExitStack() as written:
            for path, content in contents.items():
                written.enter_context(self._written_unless_failing(path, content))

    @contextmanager
    def _written_unless_failing(self, path: Path, content: bytes) -> Iterator[None]:
        """Write a file, and put back what was there if the block fails."""
        target = self.target_of(path)
        receipt, former = _receipt_of(target), temporary_beside(target)
        known = receipt.entries()
        try:
            with self.at(path):
                if target.exists():
                    shutil.copy2(target, former)
                self.write(path, [content])
            try:
                yield
            except BaseException:
                with self.at(path):
                    settle(former, target) if former.exists() else target.unlink()
                    receipt.sign(known)
                raise
        finally:
            remove_unless_open(former)

    @contextmanager
    def replacing(self, path: Path) -> Iterator[Path]:
        """Yield a temporary path that takes `path`'s place, or raise `NotOursError` afterwards."""
        target = self.target_of(path)
        temporary, receipt = temporary_beside(target), _receipt_of(target)
        try:
            yield temporary
            receipts.flush(temporary)
            sha256, known = receipts.digest(temporary), receipt.entries()
            with ExitStack() as signed:
                try:
                    signed.enter_context(receipt.changing(sha256, self.library))
                except OSError as error:  # go on: the export may be saving marks from a full disk
                    self.notices.append(_unrecorded(path, error))
                self._check(path, target, known | {sha256: self.library}, was_ours=bool(known))
                settle(temporary, target)
        finally:
            remove_unless_open(temporary)

    def target_of(self, path: Path) -> Path:
        """The file to replace. For a symbolic link, the user means the file that it leads to."""
        if path.is_symlink():
            self.guard(path)
        target = Path(os.path.realpath(path))
        if os.path.lexists(target) and not target.is_file():
            raise ReaderError(
                "{file} is not an ordinary file, and is never replaced.", file=str(path)
            )
        return target

    def _check(self, path: Path, target: Path, known: dict[str, str], *, was_ours: bool) -> None:
        """Raise unless the target may be replaced. An empty one may: programs reserve names so."""
        if self.force or not target.exists() or not (status := target.stat()).st_size:
            return
        found = receipts.digest(target)
        if found in self.agreed.split() or known.get(found) in (self.library, ""):
            return
        if found in known:
            cause = Message("was exported from another library")
        elif was_ours:
            cause = Message("was changed since it was exported")
        else:
            cause = Message("is not known to be an export of this library")
        text = Message(
            "{file} ({size}, saved {time}) {cause}, so it was left as it is.",
            file=str(path),
            size=size_text(status.st_size),
            time=f"{datetime.fromtimestamp(max(status.st_mtime, 86_400)):%Y-%m-%d %H:%M}",
            cause=cause,
        )
        refusal = NotOursError(text)
        refusal.sha256, refusal.files = found, (path,)
        raise refusal


def is_stream(path: Path) -> bool:
    return bool(_DESCRIPTOR.fullmatch(path.as_posix())) or path.is_fifo() or path.is_char_device()


def _receipt_of(target: Path) -> Receipt:
    return Receipt(make_home(), os.path.normcase(target))


def _both(first: NotOursError, second: NotOursError) -> NotOursError:
    refusal = NotOursError("{first} {second}", first=first.message, second=second.message)
    refusal.sha256, refusal.files = f"{first.sha256} {second.sha256}", first.files + second.files
    return refusal


def _unrecorded(path: Path, error: OSError) -> str:
    return Message(
        "{folder} could not keep a record of {file}: {cause}. Exporting to that file again will"
        " need your consent.",
        folder=str(home()),
        file=path.name,
        cause=cause_of(error),
    )
