"""Reading a file of papers, and importing parsed records into a library.

The window imports this at launch, so each function loads its own tools.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from reader.records.paper import ImportReport, Parsed
from reader.store import Store, Transaction, pdfs, pictures
from reader.store.mine import set_mine, switchable
from reader.system import Progress, no_progress


class Imported(NamedTuple):
    report: ImportReport
    operation: int | None  # None if nothing changed
    guessed_encoding: str
    ids: Sequence[int]  # of all the papers that the input named, changed or not
    lacking_abstracts: Sequence[int]  # those of them that arXiv could complete
    locked: Sequence[Path] = ()  # PDFs that were left out for want of their password
    are_mine: bool = False  # whether all of them are now the user's own
    # The papers for the notice's switch: those that the import made the user's if `are_mine`, and
    # otherwise those that are not.
    switchable: Sequence[int] = ()


def add_starter_papers(transaction: Transaction) -> None:
    from reader.formats.input_files import starter
    from reader.store.importing.plan import Plan

    Plan(transaction.db, starter().records).apply(transaction)


def brings_pdfs(path: Path) -> bool:
    """Whether the path is a PDF, a folder or Zotero's database, rather than a list of papers."""
    from reader.formats.zotero_folder import folder_of

    return path.is_dir() or _is_pdf(path) or folder_of(path) is not None


def _is_pdf(path: Path) -> bool:
    """Judged by its name or its first bytes. An unreadable file is reported when it is imported."""
    if path.suffix.lower() == ".pdf":
        return True
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return file.read(5) == b"%PDF-"
    return False


def read_file(store: Store, path: Path, venue: str, year: int | None, encoding: str) -> Parsed:
    """A file's records, with this venue and year wherever they have none of their own."""
    from reader.formats import input_files
    from reader.formats.files.site_abstracts import LoneAbstractsError
    from reader.store.abstracts import completed

    try:
        parsed = input_files.read_file(path, encoding)
    except LoneAbstractsError as abstracts:
        parsed = completed(store, abstracts)
    if not (venue or year):
        return parsed
    records = [
        replace(record, venue=record.venue or venue, year=record.year or year)
        for record in parsed.records
    ]
    return replace(parsed, records=records)


def import_parsed(
    store: Store,
    parsed: Parsed,
    label: str = "",
    progress: Progress = no_progress,
    tag: str = "",
    mine: bool = False,
) -> Imported:
    """With `mine`, every paper that the records name becomes the user's, new or known."""
    from reader.store.abstracts import lacking
    from reader.store.importing.identity import has_abstract
    from reader.store.importing.plan import import_records

    ids: set[int] = set()
    whose: list[tuple[bool, list[int]]] = []

    def finish(transaction: Transaction) -> None:
        ids.update(transaction.listed or ())
        if mine:
            set_mine(transaction, sorted(ids))
        whose.append(switchable(transaction, ids))

    report, operation = import_records(store, parsed, label, progress, tag=tag, along_with=finish)
    if any(record.pdfs for record in parsed.records):
        report.notices.extend(missing_pdfs(store, lambda each: each.paper_id in ids))
    if any(record.note or record.highlights or record.tag_notes for record in parsed.records):
        has_tags = any(record.tag_notes for record in parsed.records)
        used = store.read(pictures.in_use).items()
        theirs = {
            name: holders
            for name, holders in used
            if any(paper_id in ids if paper_id else has_tags for paper_id, _ in holders)
        }
        report.notices.extend(pictures.missing(store.paths, theirs))
    may_lack = any(record.arxiv_id and not has_abstract(record) for record in parsed.records)
    bare = [paper.id for paper in lacking(store) if paper.id in ids] if may_lack else []
    return Imported(report, operation, parsed.guessed_encoding, sorted(ids), bare, (), *whose[0])


def missing_pdfs(store: Store, matters: Callable[[pdfs.Stored], bool]) -> list[str]:
    """Notices of the attached PDFs that `matters` picks and whose files are not on the disk."""
    from reader.store.pdf_copies import missing

    with store.reading():
        return missing(store.paths, filter(matters, pdfs.listed(store.db)))
