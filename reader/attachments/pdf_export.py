"""Writing copies of papers' PDFs, with their highlights."""

import re
import shutil
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from reader.markup import plain_text
from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.records.export_options import ExportOptions
from reader.records.paper import Paper, Pdf
from reader.store import Store, pdf_versions, pdfs, squares, views
from reader.system import FormatError, Message, ReaderError
from reader.system.destination import Destination, NotOursError

_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*\s]+')
_TITLE_BYTES = 120


def file_names(paper: Paper) -> Iterator[str]:
    """Names for a paper's PDFs: "key - title.pdf", then "key - title (2).pdf" and so on."""
    title = plain_text(paper.title).encode()[:_TITLE_BYTES].decode(errors="ignore")
    stem = _NOT_IN_NAMES.sub(" ", f"{paper.citation_key[:60]} - {title}").strip(". ")
    return (f"{stem}{f' ({number})' * (number > 1)}.pdf" for number in count(1))


class PdfExport:
    def __init__(
        self, store: Store, process: PdfProcess, options: ExportOptions, destination: Destination
    ) -> None:
        self._store, self._process, self._destination = store, process, destination
        self._passwords, self._has_marks = options.passwords, options.has_marks("pdf")
        self._names: set[str] = set()
        self._notices = destination.notices

    def to(self, path: Path, ids: Sequence[int] | None) -> int:
        """Write one paper to a .pdf file, or each paper's files to a folder. Returns how many."""
        holders = dict.fromkeys(paper_id for paper_id, _ in pdfs.holders(self._store.db))
        skipped = set() if ids else set(views.trashed(self._store))
        wanted = [each for each in ids or holders if each in holders and each not in skipped]
        if not wanted:
            raise ReaderError("None of these papers has a PDF. Download or attach one first.")
        if without := len(set(ids or ()).difference(holders)):
            self._notices.append(
                Message("{count:,} {count:paper has|papers have} no PDF.", count=without)
            )
        with self._destination.at(path):
            if path.suffix.lower() == ".pdf" and not path.is_dir():
                self._write_one(wanted, path)
                return 1
            path.mkdir(exist_ok=True)
            return sum(self._write_all(paper, path) for paper in self._store.each(wanted))

    def _write_one(self, ids: list[int], path: Path) -> None:
        if len(ids) > 1:
            raise ReaderError(
                "{count:,} papers have PDFs, and {file} can hold one. Choose one paper, or"
                " export to a folder.",
                count=len(ids),
                file=path.name,
            )
        (paper,) = self._store.papers(ids)
        marked_in = [highlight.pdf for highlight in paper.highlights]
        wanted = self._wanted(paper)
        present = pdfs.on_disk(self._store.paths, wanted) or wanted
        pdf = max(present, key=lambda each: marked_in.count(each.sha256))
        pdf = pdf_versions.newest_of(self._store.db, present, pdf)
        placed = self._write(paper, pdf, path)
        if others := len(wanted) - 1:
            self._notices.append(
                Message(
                    "This is {name}. An export to a folder has the {count} other"
                    " {count:file|files} too.",
                    name=pdf.name,
                    count=others,
                )
            )
        self._note_unplaced(paper, placed)

    def _write_all(self, paper: Paper, folder: Path) -> bool:
        placed: set[str] = set()
        has_written = False
        wanted = self._wanted(paper)
        for pdf in wanted:
            path = self._next_path(paper, folder)
            try:
                placed |= self._write(paper, pdf, path)
            except (FormatError, NotOursError) as error:  # the other files are still wanted
                self._notices.append(error.message)
            else:
                has_written = True
        for _ in paper.pdfs[len(wanted) :]:
            if (path := self._next_path(paper, folder)).exists():
                self._notices.append(
                    Message("{file} still holds marks from an earlier export.", file=path.name)
                )
        if has_written:
            self._note_unplaced(paper, placed)
        return has_written

    def _next_path(self, paper: Paper, folder: Path) -> Path:
        name = next(each for each in file_names(paper) if each.casefold() not in self._names)
        self._names.add(name.casefold())
        return folder / name

    def _wanted(self, paper: Paper) -> list[Pdf]:
        """The files to export. Without marks only originals, as edited pages may hold ink."""
        if self._has_marks:
            return paper.pdfs
        db = self._store.db
        return [pdf for pdf in paper.pdfs if pdf_versions.original_of(db, paper.pdfs, pdf) == pdf]

    def _write(self, paper: Paper, pdf: Pdf, path: Path) -> set[str]:
        source = Source.of(self._store.paths, pdf, self._passwords)
        marked = [each for each in paper.highlights if each.in_pdf and self._has_marks]
        keeps_squares = squares.are_drawings(self._store.db, pdf.sha256)
        # The slow part is done elsewhere, so that stopping it leaves nothing in the user's folder.
        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            self._destination.replacing(path) as temporary,
        ):
            copy = Path(scratch, "copy.pdf")
            arguments = (pdf.sha256, marked, copy, self._has_marks, keeps_squares)
            placed = self._process.call(work.write_copy, source, *arguments)
            shutil.copyfile(copy, temporary)
        return placed

    def _note_unplaced(self, paper: Paper, placed: set[str]) -> None:
        left = sum(each.in_pdf and each.uid not in placed for each in paper.highlights)
        if left and self._has_marks:
            self._notices.append(
                Message(
                    "{count:,} {count:highlight|highlights} of “{title}” {count:was|were} made in"
                    " another file, and {count:is|are} left out.",
                    count=left,
                    title=paper.title[:200],
                )
            )
