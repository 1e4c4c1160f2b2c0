"""Importing, attaching, downloading and removing PDFs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reader.records.paper import Paper, Pdf, Record
from reader.session.discovery import Searches
from reader.store import Change, highlights, page_labels, pdf_versions, pdfs, squares, tags
from reader.system import Message, Progress, ReaderError, StorageError, no_progress
from reader.tasks.imports import Imported

if TYPE_CHECKING:
    from reader.attachments.browser_downloads import Taken
    from reader.attachments.external_viewer import Returns
    from reader.attachments.pdf_download import Fetched
    from reader.attachments.pdf_folder import Space
    from reader.pdf.facts import Source


def _given(*passwords: str) -> tuple[str, ...]:
    return tuple(filter(None, passwords))


class PdfFiles(Searches):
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
        """Import PDFs and folders of them, or one Zotero data folder."""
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
    ) -> "Fetched":
        """Download the PDFs of these papers, or with None of the starred ones."""
        from reader.attachments.pdf_download import fetch

        self._before_writing()
        wanted = self.search("is:starred") if ids is None else ids
        return fetch(self.store, self._pdf_process, wanted, progress)

    def take_downloads(self, candidates: Mapping[Path, Sequence[int]]) -> "Taken":
        """Attach each file that a browser has saved to that one of its papers which it is."""
        from reader.attachments.browser_downloads import take

        self._before_writing()
        return take(self.store, self._pdf_process, candidates)

    def add_picture(self, data: bytes) -> str:
        """Store a picture, and return the name by which a note or an area shows it."""
        from reader.attachments import pictures

        self.check_in_place()
        return pictures.add(self.paths, data)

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
        """Take in what was saved in lent copies, as no window may have run since. Gives notices."""
        if self.is_read_only or not self.has_saved_loans():
            return []
        try:
            returns = self.take_pdfs_back()
        except StorageError as error:  # a library on a full disk must still be written out
            return [error.message]
        return returns.notices + returns.problems

    def pdfs_on_disk(self, paper: Paper) -> list[Pdf]:
        return pdfs.on_disk(self.paths, paper.pdfs)

    def pdf_to_open(
        self, paper: Paper, wanted: Iterable[str] = ()
    ) -> tuple[Pdf, pdfs.Reading | None] | None:
        """A paper's file, and where the user left off in it. None if it has none on the disk.

        It is the first whose SHA-256 begins as one of `wanted` does, or else the one last read.
        """
        if not (stored := self.pdfs_on_disk(paper)):
            return None
        with self.store.reading():
            readings = {each.sha256: each for each in pdfs.readings(self.store.db, paper.id)}
            usual = pdf_versions.newest_of(self.store.db, stored, stored[0])
        starts = (*filter(None, wanted), *readings)
        pdf = next((f for start in starts for f in stored if f.sha256.startswith(start)), usual)
        return pdf, readings.get(pdf.sha256)

    def _source_of(self, paper: Paper, passwords: tuple[str, ...], wanted: str = "") -> "Source":
        """The file that the reader would open."""
        from reader.pdf.facts import Source

        if not (chosen := self.pdf_to_open(paper, [wanted])):
            raise ReaderError(
                "Paper {id} has no stored PDF. Download or attach one first.", id=paper.id
            )
        return Source.of(self.paths, chosen[0], passwords)

    def page_texts(self, paper_id: int) -> list[str]:
        return self._pages_of(self._source_of(self.paper(paper_id), ()))

    def _pages_of(self, source: "Source") -> list[str]:
        """The cache has no text of a protected file, or of one that came a moment ago."""
        from reader.pdf import text_cache, work

        cached = text_cache.read(source.text) or []
        return cached if any(cached) else self._pdf_process.call(work.survey, source).texts

    def is_edited_pdf(self, paper: Paper, pdf: Pdf) -> bool:
        """Whether another program made this file from another of the paper's."""
        return self.store.read(pdf_versions.original_of, paper.pdfs, pdf) != pdf

    def label_pages(self) -> None:
        """Give release 2's highlights their printed page numbers, once."""
        if page_labels.waiting(self.store):
            from reader.attachments.page_labels import label_pages

            label_pages(self.store, self._pdf_process)

    def _draw_missing_areas(self) -> None:
        """Draw again, from their PDFs, the pictures of areas that are not on the disk."""
        paths = self.paths
        areas = (it for it in self.store.read(highlights.areas) if it.picture and it.pdf)
        lost = [it for it in areas if not paths.picture(it.picture).exists()]
        if (lost := [it for it in lost if paths.pdf(it.pdf).is_file()]) and not self.is_read_only:
            from reader.attachments.areas import AreaPictures

            AreaPictures(paths, self._pdf_process, ()).redraw(lost)

    def keeps_squares(self, pdf: Pdf) -> bool:
        """Whether a file's square annotations are to be drawn, as they never became areas."""
        return self.store.read(squares.are_drawings, pdf.sha256)

    def papers_with_pdf(self, sha256_start: str) -> list[int]:
        held = self.store.read(pdfs.holders)
        return [paper_id for paper_id, sha256 in held if sha256.startswith(sha256_start)]

    def lent_files(self) -> dict[Path, list[int]]:
        """The size and time of each copy that was lent to another program."""
        from reader.attachments import loans

        return loans.states(self.paths)

    def has_saved_loans(self) -> bool:
        """Whether another program has saved something in a lent copy that is yet to come in."""
        from reader.attachments import loans

        return loans.are_waiting(self.paths)

    def pdf_space(self) -> "Space":
        from reader.attachments.pdf_folder import space

        return space(self.store)

    def cost_of_purging(self) -> list[str]:
        from reader.attachments.pdf_folder import cost_of_purging

        return cost_of_purging(self.store)

    def purge_pdfs(self) -> int:
        from reader.attachments.pdf_folder import purge

        self._forget_structures()
        return purge(self.store)

    def save_reading(self, paper_id: int, reading: pdfs.Reading) -> Change:
        """Remember the place in a PDF, outside the history, as scrolling is nothing to undo."""
        return self._write("", pdfs.save_reading, paper_id, reading)
