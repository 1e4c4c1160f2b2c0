"""PDFs and pictures through the folder. Each is named by its SHA-256, and checked when copied."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from reader.attachments.pdf_folder import adding
from reader.store import Store, pictures, stored_files
from reader.sync import notices, seen_files
from reader.sync.folder import Entry, Folder, sha256_in
from reader.sync.seen_files import SeenFile
from reader.sync.writers import Writer
from reader.system import FormatError, Message, Progress, TooLargeError, cause_of, limits
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.receipts import digest


class _OtherBytesError(Exception):
    """A file is not the one that its name says."""


def _copy(source: Path, target: Path, sha256: str, size: int) -> None:
    summary = hashlib.sha256()
    with source.open("rb") as reading, target.open("wb") as writing:
        while part := reading.read(min(1 << 20, size - writing.tell())):
            summary.update(part)
            writing.write(part)
    if summary.hexdigest() != sha256:
        raise _OtherBytesError


def _damaged(paths: LibraryPaths, present: Mapping[str, Path]) -> set[str]:
    """The SHA-256s whose file has changed. One is read only if its size or time is new."""
    cache = paths.cache / "intact-pdfs"
    earlier, intact, found = set(), set(), set()
    with suppress(OSError):
        earlier = set(cache.read_text("ascii", errors="replace").splitlines())
    for sha256, file in present.items():
        with suppress(OSError):  # a file that cannot be read just now need not be damaged
            status = file.stat()
            stamp = f"{sha256} {status.st_size} {status.st_mtime_ns}"
            if stamp in earlier or digest(file) == sha256:
                intact.add(stamp)
            else:
                found.add(sha256)
    if intact != earlier:
        with suppress(OSError):  # only the next sync is slower
            cache.parent.mkdir(exist_ok=True)
            with replacing(cache) as temporary:
                temporary.write_text("\n".join(sorted(intact)), "ascii")
    return found


def _is_picture(file: Path) -> bool:
    return file.suffix != ".pdf"


def _check_limits(picture: Path) -> None:
    from reader.formats.pictures import opened

    with picture.open("rb") as source, opened(source):
        pass


class Files:
    def __init__(self, store: Store, folder: Folder, writer: Writer) -> None:
        self._store, self._folder = store, folder
        self._own = folder.own(writer.id)
        self.received = self.sent = 0  # PDFs
        self.awaited: list[Path] = []  # where each will be in the library
        self.problems: list[str] = []
        self.notices: list[str] = []

    def exchange(self, progress: Progress, *, only_sends: bool) -> None:
        """Fetch the files that are missing or damaged here, then send those the folder lacks.

        In that order, as a full folder ends the exchange.
        """
        store = self._store
        with store.reading():
            sizes = dict(store.db.execute("SELECT sha256, size FROM pdfs"))
            known, used = seen_files.known(store.db), pictures.in_use(store.db)
        named = (*map(store.paths.picture, used), *map(store.paths.pdf, sizes))
        files = {file.stem: file for file in named}
        copies: dict[str, dict[str, Entry]] = defaultdict(dict)
        for name, entry in list(self._folder.entries.items()):
            if sha256 := sha256_in(name):
                is_pdf = entry.size == sizes.get(sha256) and entry.size <= limits.PDF_BYTES
                if is_pdf or (sha256 in files and sha256 not in sizes):  # no fact has its size
                    copies[sha256][name] = entry
                elif name.startswith(self._own) and not only_sends:
                    # It was cut off, or nothing names it any more.
                    self._folder.remove(name)
        here = {sha256 for sha256, file in files.items() if file.is_file()}
        damaged = set() if only_sends else _damaged(store.paths, {h: files[h] for h in here})
        here -= {sha256 for sha256 in damaged if copies[sha256]}
        checked = {
            file.digest
            for name, file in known.items()
            if copies.get(file.digest, {}).get(name) == file.entry
        }
        checked.update(map(sha256_in, self._folder.placeholders))
        wanted, unsure = [] if only_sends else sorted(files.keys() - here), sorted(here - checked)
        for number, sha256 in enumerate(wanted + unsure):
            progress(number, len(wanted) + len(unsure))
            file, offered = files[sha256], copies[sha256].items()
            if sha256 in here:
                if not any(self._is_sound(*copy) for copy in offered):
                    self._send(file, sizes.get(sha256, limits.PICTURE_BYTES))
            elif any(self._fetch(*copy, file, repairs=sha256 in damaged) for copy in offered):
                self.received += not _is_picture(file)
            else:
                self.awaited.append(file)

    def waiting(self) -> list[str]:
        """Notices of what has yet to arrive."""
        count = sum(map(_is_picture, self.awaited))
        pdfs = len(self.awaited) - count
        of_pdfs = Message("{count:,} {count:PDF has|PDFs have} not arrived.", count=pdfs)
        others = Message("{count:,} {count:picture has|pictures have} not arrived.", count=count)
        return [*[of_pdfs] * bool(pdfs), *[others] * bool(count)]

    def _is_sound(self, name: str, entry: Entry) -> bool:
        try:
            self._folder.start_of(name)
            if digest(self._folder.path / name) != sha256_in(name):
                return False
        except OSError as error:  # it is locked or not downloaded, and is looked at again
            self._leave_out(self._folder.path / name, cause_of(error))
        else:
            self._note(name, entry)
        return True

    def _note(self, name: str, entry: Entry) -> None:
        with self._store.writing():
            seen_files.note(self._store.db, name, SeenFile(entry, sha256_in(name)))

    def _send(self, source: Path, size: int) -> None:
        name, sha256 = f"{self._own}files/{source.name}", source.stem
        try:
            with self._folder.writing(name) as temporary:
                _copy(source, temporary, sha256, size)
        except _OtherBytesError:
            self._leave_out(source, Message("it was changed or damaged"))
        else:
            self._note(name, self._folder.entries[name])
            self.sent += not _is_picture(source)

    def _fetch(self, name: str, entry: Entry, file: Path, *, repairs: bool) -> bool:
        sha256, source = sha256_in(name), self._folder.path / name
        try:
            self._folder.start_of(name)
            if _is_picture(file):
                _check_limits(source)
        except OSError as error:
            self._leave_out(source, cause_of(error))
            return False
        except TooLargeError:
            self._leave_out(source, Message("it is past the limits for a picture"))
            return False
        except FormatError:  # its start has yet to arrive
            return False
        try:
            with adding(self._store), replacing(file) as temporary:
                _copy(source, temporary, sha256, entry.size)
                if repairs:
                    notice = Message(
                        "A PDF or picture here was changed or damaged, and was copied again from"
                        " the sync folder. The changed file is kept as {path}.",
                        path=str(stored_files.set_aside(self._store.paths, file)),
                    )
                    self.notices.append(notice)
        except _OtherBytesError:  # a tool may give a file its size before its bytes
            return False
        self._note(name, entry)
        return True

    def _leave_out(self, path: Path, cause: str) -> None:
        self.problems.append(notices.left_out(path, cause))
