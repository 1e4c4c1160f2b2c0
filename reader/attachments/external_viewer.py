"""Handing a copy of a PDF to another program, and taking back whatever is saved there.

The library's own file never changes, and a copy is replaced only once all of it has come back.
"""

import hashlib
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from reader.attachments import loans, pdf_folder
from reader.attachments.loans import Baseline, Loan
from reader.attachments.pdf_export import file_names
from reader.attachments.saved_copy import SavedCopy
from reader.pdf import work
from reader.pdf.facts import Source
from reader.pdf.process import PdfProcess
from reader.records.paper import Paper, Pdf
from reader.store import Store, pdf_versions, pdfs, squares
from reader.system import FormatError, Message, PasswordError, receipts
from reader.system.disk import remove_unless_open, settle, temporary_beside
from reader.system.permissions import PRIVATE_FOLDER


@dataclass
class Returns:
    has_changed: bool = False  # something came into the library
    notices: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # each about a file that is left as it is
    locked: list[Path] = field(default_factory=list)  # those of the files that need a password


def take_back(store: Store, process: PdfProcess, passwords: tuple[str, ...]) -> Returns:
    """Bring in what other programs have saved into any copy that was ever lent."""
    with pdf_folder.adding(store):
        return _take_back(store, process, passwords)


def _take_back(store: Store, process: PdfProcess, passwords: tuple[str, ...]) -> Returns:
    returns = Returns()
    for loan in loans.listed(store.paths):
        for path, state in loan.unsettled().items():
            try:
                if not loans.is_ours(path):
                    copy = SavedCopy(store, process, passwords, loan, path)
                    returns.has_changed |= copy.take()
                    returns.notices += copy.notices
            except FormatError as error:
                returns.locked += [path] * isinstance(error, PasswordError)
                problem = Message(
                    "{cause} What was saved in it has not come in, and stays in {folder}.",
                    cause=error.message,
                    folder=str(loan.folder),
                )
                returns.problems.append(problem)
            else:
                loan.settled[path.name] = state
                loan.save()
    return returns


def lend(
    store: Store, process: PdfProcess, paper_id: int, pdf: Pdf, passwords: tuple[str, ...]
) -> Path:
    """A copy of the file, or of the newest version that was made of it, with the highlights."""
    with pdf_folder.adding(store):
        with store.reading():
            original = pdf_versions.original_of(store.db, store.papers([paper_id])[0].pdfs, pdf)
        locked = _take_back(store, process, passwords).locked
        with store.reading():
            (paper,) = store.papers([paper_id])
            stored = pdfs.on_disk(store.paths, paper.pdfs)
            if pdf == original or pdf not in stored:
                pdf = pdf_versions.newest_of(store.db, stored, original)
        loan = _loan_of(store, paper, original)
        for path in locked:
            if path.parent == loan.folder and loans.was_lent(path):
                return path  # this copy has work that the library lacks
        for folder in (store.paths.lent, loan.folder):
            folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        temporary = temporary_beside(loan.folder / "copy")
        try:
            source = Source.of(store.paths, pdf, passwords)
            return _put(
                loan, paper, _write(store, process, source, paper, pdf, temporary), temporary
            )
        finally:
            remove_unless_open(temporary)


def _loan_of(store: Store, paper: Paper, original: Pdf) -> Loan:
    for loan in loans.listed(store.paths):
        if loan.paper == paper.uid and loan.original and loan.original.sha256 == original.sha256:
            return loan
    loan = Loan.read(store.paths.lent / f"{paper.uid[:12]}-{original.sha256[:8]}")
    loan.paper, loan.original = paper.uid, original
    return loan


def _write(
    store: Store, process: PdfProcess, source: Source, paper: Paper, pdf: Pdf, target: Path
) -> Baseline:
    marked = [highlight for highlight in paper.highlights if highlight.in_pdf]
    token = hashlib.sha256(ascii((pdf.sha256, marked)).encode()).hexdigest()[:16]
    try:
        how = (True, store.read(squares.are_drawings, pdf.sha256), token)
        placed = process.call(work.write_copy, source, pdf.sha256, marked, target, *how)
    except FormatError:  # the other program may ask for its password, or mend it
        shutil.copyfile(source.path, target)
        return Baseline("", "", pdf, is_partial=True)
    return Baseline("", token, pdf, [each for each in marked if each.uid in placed])


def _put(loan: Loan, paper: Paper, baseline: Baseline, temporary: Path) -> Path:
    """Move a new copy over the last one, or beside it if that holds unreturned work."""
    receipts.flush(temporary)
    sha256 = receipts.digest(temporary)
    free = (path for name in file_names(paper) if not (path := loan.folder / name).exists())
    copy = next(filter(loans.is_ours, loan.files()), None) or next(free)
    state, baseline.name = loans.state_of(copy), copy.name
    loan.remember(baseline)
    loan.save()
    with loans.receipt_of(copy).changing(sha256):
        if loans.state_of(copy) != state:
            raise FormatError("{file} is being saved. Try again.", file=copy.name)
        settle(temporary, copy)
    loan.settled[copy.name] = loans.state_of(copy)
    loan.save()
    return copy
