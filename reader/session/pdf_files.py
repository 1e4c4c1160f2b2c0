"""Importing, attaching, downloading and removing PDFs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.paper import ImportReport, Pdf, Record
from reader.session.discovery import Finding
from reader.store import Change, pdfs, tags
from reader.system.errors import StorageError
from reader.system.messages import Message, Progress, no_progress
from reader.tasks.jobs import Imported

if TYPE_CHECKING:
    from reader.attachments.external_viewer import Returns
    from reader.pdf.process import PdfProcess


def _given(*passwords: str) -> tuple[str, ...]:
    return tuple(filter(None, passwords))


class Files(Finding):
    @cached_property
    def _pdf_process(self) -> "PdfProcess":
        from reader.pdf.process import PdfProcess

        return PdfProcess()

    def import_pdfs(
        self,
        paths: Sequence[Path],
        venue: str = "",
        year: int | None = None,
        tag: str = "",
        password: str = "",
        *,
        progress: Progress = no_progress,
    ) -> Imported:
        """PDFs and folders of them, or one Zotero data folder."""
        from reader.formats.zotero_folder import folder_of

        if tag:
            tags.key_of(tag)  # refuses a bad name before the slow part
        common = Record(venue=venue, year=year, tags=[tag] if tag else [])
        self._before_writing()
        self._pdf_process.start()  # while the importer loads
        if zotero := folder_of(paths[0]):
            from reader.attachments.zotero import import_folder

            return import_folder(self.store, self._pdf_process, zotero, common, progress)
        from reader.attachments.pdf_import import import_pdfs

        return import_pdfs(self.store, self._pdf_process, paths, common, _given(password), progress)

    def attach(self, paper_id: int, path: Path, password: str = "") -> tuple[Change, list[str]]:
        from reader.attachments.pdf_import import attach

        self._before_writing()
        return attach(self.store, self._pdf_process, paper_id, path, _given(password))

    def fetch_pdfs(
        self, ids: Sequence[int] | None, *, progress: Progress = no_progress
    ) -> ImportReport:
        """No ids means the starred papers."""
        from reader.attachments.pdf_download import fetch

        self._before_writing()
        wanted = self.search("is:starred") if ids is None else ids
        return fetch(self.store, self._pdf_process, wanted, progress)

    def detach(self, files: Iterable[tuple[int, str]]) -> Change:
        return self._write(Message("Remove PDFs"), pdfs.detach, files)

    def detach_all(self, ids: Sequence[int]) -> Change:
        return self.detach([(p.id, pdf.sha256) for p in self.store.papers(ids) for pdf in p.pdfs])

    def lend_pdf(self, paper_id: int, pdf: Pdf, *passwords: str) -> Path:
        from reader.attachments.external_viewer import lend

        return lend(self.store, self._pdf_process, paper_id, pdf, _given(*passwords))

    def take_pdfs_back(self, *passwords: str) -> "Returns":
        from reader.attachments.external_viewer import take_back

        return take_back(self.store, self._pdf_process, _given(*passwords))

    def _take_lent_pdfs_back(self) -> list[str]:
        """The window does this by itself, but a command may be the first to come by."""
        from reader.attachments import loans

        if self.store.is_read_only or not loans.are_waiting(self.store.paths):
            return []
        try:
            returns = self.take_pdfs_back()
        except StorageError as error:  # a library on a full disk must still be written out
            return [error.message]
        return returns.notices + returns.problems

    def purge_pdfs(self) -> int:
        from reader.attachments.pdf_folder import purge

        return purge(self.store)

    def save_reading(self, paper_id: int, reading: pdfs.Reading) -> Change:
        """Without a label, as scrolling is nothing to undo."""
        return self._write("", pdfs.save_reading, paper_id, reading)
