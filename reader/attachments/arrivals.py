"""Taking a file in: checking, storing and reading it, and giving a paper it and its marks."""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from reader.attachments.areas import AreaPictures
from reader.formats.identifiers import letters
from reader.markup.pdf_links import Place
from reader.pdf import text_cache, work
from reader.pdf.facts import Comment, FrontPage, Source, Survey
from reader.pdf.process import PdfProcess
from reader.records import wordings
from reader.records.flags import MARKS, digested
from reader.records.paper import Highlight, Pdf
from reader.store import Transaction, flags, highlights, mine, notes, pdfs, squares
from reader.system import FormatError, Message, PasswordError, cause_of, limits, receipts
from reader.system.disk import settle, temporary_beside
from reader.system.paths import LibraryPaths

SIGNATURE = b"%PDF-"
SIGNATURE_WITHIN = 1024  # bytes


@dataclass(frozen=True)
class Arrival:
    """A file that is in the library's folder, and waits for its paper."""

    pdf: Pdf
    is_new: bool  # the folder did not have it before
    front: FrontPage = field(default_factory=FrontPage)
    highlights: list[Highlight] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    has_drawings: bool = False
    copy_of: str = ""
    token: str = ""
    notice: str = ""
    page_labels: dict[int, str] = field(default_factory=dict)


class Intake:
    """Copies files into the library and reads them. Use it inside `pdf_folder.adding`."""

    def __init__(
        self,
        paths: LibraryPaths,
        process: PdfProcess,
        passwords: tuple[str, ...],
        known: Iterable[Highlight] = (),
    ) -> None:
        """The areas among the `known` highlights have their pictures already."""
        self._areas = AreaPictures(paths, process, known)
        self._paths, self._process, self._passwords = paths, process, passwords

    def of_file(self, path: Path, name: str = "", *, may_be_locked: bool = False) -> Arrival:
        check_file(path, name := wordings.encodable(name or path.name))
        return self._take(name, lambda copy: shutil.copyfile(path, copy), may_be_locked)

    def of_bytes(self, data: bytes, name: str) -> Arrival:
        check_size(len(data), name)
        return self._take(name, lambda copy: copy.write_bytes(data), True)

    def is_edited(self, sha256: str, original: str) -> bool:
        """Whether one stored file has more than marks that another lacks. In doubt, it has."""
        sources = (Source.stored(self._paths, each, self._passwords) for each in (sha256, original))
        try:
            new, old = (self._process.call(work.appearance, source) for source in sources)
        except FormatError:
            return True
        return not new.adds_nothing_to(old._replace(stickies=[]))

    def with_pictures(self, pdf: Pdf, marked: list[Highlight]) -> list[Highlight]:
        """A stored file's highlights, with the pictures and captions of its areas."""
        return self._areas.completed(Source.of(self._paths, pdf, self._passwords), marked)

    def _take(self, name: str, write: Callable[[Path], object], may_be_locked: bool) -> Arrival:
        """Copy the file in, and read the copy, as the original may change meanwhile."""
        copy = temporary_beside(self._paths.pdf(""))
        try:
            write(copy)
            pdf = Pdf(receipts.digest(copy), name, copy.stat().st_size, 0)
            source = Source(copy, name, self._paths.pdf_text(pdf.sha256), self._passwords)
            try:
                survey = self._process.call(work.survey, source)
            except PasswordError:
                if not may_be_locked or self._passwords:
                    raise
                survey = Survey([], FrontPage(), [], [], False, is_protected=True)
            is_new = not self._paths.pdf(pdf.sha256).exists()
            if is_new or receipts.digest(self._paths.pdf(pdf.sha256)) != pdf.sha256:
                settle(copy, self._paths.pdf(pdf.sha256))
        finally:
            copy.unlink(missing_ok=True)
        text_cache.write(source.text, survey)
        marked = self.with_pictures(pdf, survey.highlights)
        marks = (marked, survey.comments, survey.has_drawings, survey.copy_of)
        pdf = replace(pdf, pages=len(survey.texts))
        notice = _notice(survey, name)
        return Arrival(pdf, is_new, survey.front, *marks, survey.token, notice, survey.page_labels)


def check_file(path: Path, name: str) -> None:
    """Raise unless the file can be read, is within the limit, and begins as a PDF does."""
    try:
        check_size(path.stat().st_size, name)
        if not path.is_file():  # a pipe would have no end
            raise _not_a_pdf(name)
        with path.open("rb") as file:
            if SIGNATURE not in file.read(SIGNATURE_WITHIN):
                raise _not_a_pdf(name)
    except OSError as error:
        raise FormatError(
            "{file} cannot be read: {cause}.", file=str(path), cause=cause_of(error)
        ) from error


def _not_a_pdf(name: str) -> FormatError:
    return FormatError("{file} is not a PDF.", file=name)


def check_size(size: int, name: str) -> None:
    if size > limits.PDF_BYTES:
        raise FormatError(
            "{file} is larger than {limit:,} MB, the limit for a PDF.",
            file=name,
            limit=limits.PDF_BYTES // 1_000_000,
        )


def _notice(survey: Survey, name: str) -> str:
    if survey.is_protected:
        return Message(
            "{file} is protected. The reader asks for its password, and its text is not searched.",
            file=name,
        )
    if not any(map(str.strip, survey.texts)):
        return Message(
            "{file} has no text, as a scan has none. It can be read, but not searched.", file=name
        )
    return ""


def is_first_time(transaction: Transaction, paper_id: int, *mark: object) -> bool:
    """Record that a mark came in, and say if it is new. One that the user removed stays away."""
    return flags.add_once(transaction, paper_id, digested(MARKS, repr(mark)))


def signature_of(highlight: Highlight) -> tuple[object, ...]:
    """What tells a file's highlight again. Its place is rough, as programs rewrite rectangles."""
    place = (round(at / 10) for at in highlight.rects[0][1::3])
    words = "an area" if highlight.is_area else letters(highlight.quote)
    return highlight.page, words, *place, highlight.comment


def give(transaction: Transaction, paper_id: int, arrival: Arrival) -> None:
    pdfs.attach(transaction, paper_id, arrival.pdf)
    mine.adopt(transaction, [paper_id])
    give_marks(transaction, paper_id, arrival.pdf.sha256, arrival.highlights, arrival.comments)


def give_marks(
    transaction: Transaction,
    paper_id: int,
    sha256: str,
    marked: Iterable[Highlight],
    comments: Iterable[Comment],
) -> None:
    """Add a file's highlights to a paper, and its other comments to the note, with links."""
    for each in marked:
        if is_first_time(transaction, paper_id, *signature_of(each)):
            highlights.absorb(transaction, paper_id, [replace(each, pdf=sha256)])
        if each.is_area:
            squares.note_taken(transaction, paper_id, sha256)
        if sha256:
            highlights.tie_to_file(transaction, paper_id, replace(each, pdf=sha256))
    note = notes.current(transaction, paper_id)
    paragraphs = [
        f"{text} ({Place(sha256, page, offset, offset).link(label)})"
        for text, page, offset, label in comments
        if is_first_time(transaction, paper_id, page, text)
        and not any(f"{text} ([p. {each}]" in note for each in (page, label))
    ]
    if paragraphs:
        notes.save(transaction, paper_id, "\n\n".join(filter(None, [note.rstrip(), *paragraphs])))
