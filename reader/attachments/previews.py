"""What an import of a PDF, a folder or Zotero's library would add. No file is copied in."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from reader.attachments.arrivals import Arrival, check_file
from reader.attachments.matching import AmbiguousError, Matcher
from reader.attachments.pdf_import import pdfs_in
from reader.attachments.placement import record_of
from reader.formats import zotero_folder
from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.records import wordings
from reader.records.additions import Bundle, Option
from reader.records.paper import Pdf, Record
from reader.store import Store, pdfs
from reader.system import Message, PasswordError, receipts
from reader.tasks import previews

_MOST_READ = 30  # of the PDFs that are given one by one, as each is read again to import it


class Previews:
    def __init__(self, store: Store, process: PdfProcess) -> None:
        self._store, self._process = store, process
        self._read = 0

    def of(self, path: Path) -> Bundle:
        if folder := zotero_folder.folder_of(path):
            return self._of_zotero(folder)
        return self._of_folder(path) if path.is_dir() else self._of_pdf(path)

    def _of_zotero(self, folder: Path) -> Bundle:
        records = [item.record for item in zotero_folder.read(folder).items if item.record]
        name = Message("Zotero’s library in {folder}", folder=wordings.encodable(str(folder)))
        what = Message(
            "With its notes, tags, collections, PDFs and highlights. Zotero is not changed."
        )
        counted = previews.of_records(self._store, folder, name, records)
        return Bundle(folder, name, what, counted.counts)

    def _of_folder(self, folder: Path) -> Bundle:
        files = pdfs_in(folder, [])
        known = sum(map(self._is_stored, files))
        name = Message(
            "{count:,} {count:PDF|PDFs} in {folder}",
            count=len(files),
            folder=wordings.encodable(str(folder)),
        )
        sample = previews.sample_of([wordings.encodable(file.name) for file in files])
        counts = Message("{count:,} stored already", count=known) if known else ""
        return Bundle(folder, name, sample, counts)

    def _is_stored(self, file: Path) -> bool:
        with suppress(OSError):  # the import names the cause
            same_size = self._hashes.get(file.stat().st_size)
            return bool(same_size and receipts.digest(file) in same_size)
        return False

    @cached_property
    def _hashes(self) -> dict[int, set[str]]:
        """Those of the stored PDFs by size, so that few of a large folder's files are read."""
        by_size: dict[int, set[str]] = {}
        for each in self._store.read(pdfs.listed):
            by_size.setdefault(each.pdf.size, set()).add(each.pdf.sha256)
        return by_size

    def _of_pdf(self, path: Path) -> Bundle:
        name = wordings.encodable(path.name)
        check_file(path, name)
        self._read += 1
        if self._read > _MOST_READ:
            is_stored = self._is_stored(path)
            return Bundle(path, name, counts=Message("In your library") if is_stored else "")
        with TemporaryDirectory(prefix="reader-") as folder:
            try:
                front = self._process.call(
                    work.survey, Source(path, name, Path(folder, "text"))
                ).front
            except PasswordError:
                return Bundle(
                    path, name, Message("It is protected, and will ask for its password.")
                )
        arrival = Arrival(Pdf(receipts.digest(path), name, 0, 0), True, front)
        with self._store.reading():
            holders = [i for i, held in pdfs.holders(self._store.db) if held == arrival.pdf.sha256]
            try:
                ids = holders[:1] or list(filter(None, [self._matcher.find(arrival)]))
            except AmbiguousError as error:
                ids = error.ids[:1]
            option = Option(record_of(arrival, Record()), *self._store.found(ids))
        return Bundle(path, name, only=option)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._store)
