"""Importing a Zotero data folder, with its marks and files, as one operation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from reader.attachments import arrivals, pdf_folder, pdf_import, pictures
from reader.attachments.arrivals import Arrival, Intake, is_first_time
from reader.attachments.placement import Placement
from reader.formats import zotero_folder
from reader.formats.zotero_folder import Item
from reader.pdf.facts import Comment
from reader.pdf.process import PdfProcess
from reader.records.paper import Highlight, Parsed, Record
from reader.records.tag_paths import PLAIN_SLASH
from reader.store import Store, Transaction, highlights, mine, notes, pdfs, stars, tags
from reader.store.importing.plan import import_records
from reader.system import FormatError, Message, Progress, ReaderError
from reader.tasks.imports import Imported

_Files = list[Arrival | None]  # for each of an item's attachments


def import_folder(
    store: Store, process: PdfProcess, folder: Path, common: Record, progress: Progress
) -> Imported:
    contents = zotero_folder.read(folder, partial(_keep_picture, store))
    batch = pdf_import.Batch(problems=contents.problems, notices=contents.notices)
    intake = Intake(store.paths, process, (), store.read(highlights.areas))
    with pdf_folder.adding(store):
        taken: list[tuple[Item, _Files]] = []
        for done, item in enumerate(contents.items):
            progress(done, len(contents.items))
            its_files = [
                batch.take(intake, each.path, each.name, is_placed=True) if each.path else None
                for each in item.attachments
            ]
            for attachment, arrival in zip(item.attachments, its_files, strict=True):
                if arrival:
                    attachment.highlights = intake.with_pictures(arrival.pdf, attachment.highlights)
            has_marks = item.notes or any(each.highlights for each in item.attachments)
            if has_marks and not (item.record or any(its_files)):
                title = Path(item.attachments[0].name).stem or "PDF"
                item.record = Record(title=title, provisional_title=True)
            taken.append((item, its_files))
        records = [
            replace(record, venue=record.venue or common.venue, year=record.year or common.year)
            for item, _ in taken
            if (record := item.record)
        ]
        written: list[Transaction] = []

        def give_marks(transaction: Transaction) -> None:
            ids = _papers_of(store, transaction, taken, batch, common)
            for paper_id, (item, its_files) in zip(ids, taken, strict=True):
                try:
                    if paper_id:
                        _give(transaction, paper_id, item, its_files)
                except ReaderError as error:  # a note that has grown past the limit
                    batch.problems.append(_left_out(item, error))
            transaction.listed = list(filter(None, ids))
            tags.add(transaction, transaction.listed, common.tags)
            written.append(transaction)

        label = Message("Import from Zotero")
        report, _ = import_records(store, Parsed(records), label, along_with=give_marks)
        batch.notices += report.notices
        batch.discard_unattached(store)
    if written[0].added:
        batch.notices[:0] = _inventory(taken)
    return pdf_import.reported(written[0], written[0].listed or [], batch)


def _inventory(taken: list[tuple[Item, _Files]]) -> list[str]:
    """What someone who moves in wants to hear has come along."""
    files = {each.pdf.sha256: each for _, its_files in taken for each in its_files if each}
    marked = [each.highlights for item, _ in taken for each in item.attachments]
    counts = {
        "pdfs": len(files),
        "notes": sum(len(item.notes) for item, _ in taken),
        "highlights": sum(map(len, marked)),
    }
    notice = Message(
        "With {pdfs:,} {pdfs:PDF|PDFs}, {notes:,} {notes:note|notes} and {highlights:,}"
        " {highlights:annotation|annotations}.",
        **counts,
    )
    return [notice] if any(counts.values()) else []


def _keep_picture(store: Store, path: Path) -> str:
    from reader.formats.pictures import bytes_of

    try:
        return pictures.add(store.paths, bytes_of(path))
    except FormatError:  # the report counts it among the images left out
        return ""


def _papers_of(
    store: Store,
    transaction: Transaction,
    taken: list[tuple[Item, _Files]],
    batch: pdf_import.Batch,
    common: Record,
) -> list[int | None]:
    """The paper's id for each item. A PDF with no parent item is matched by its content."""
    of_records = iter(transaction.listed or ())
    loose = [each[0] for item, each in taken if not item.record and each and each[0]]
    placement = Placement(store, loose, common)
    placed = placement.apply(transaction)
    batch.problems += placement.problems
    batch.notices += placement.notices

    def paper_of(item: Item, its_files: _Files) -> int | None:
        if item.record:
            return next(of_records)
        return next((placed.get(each.pdf.sha256) for each in its_files if each), None)

    return [paper_of(*each) for each in taken]


def _news_in(note: str, is_new: Callable[..., bool]) -> str:
    """What to import of a note: all if it is mostly new, or else the lines added in Zotero."""
    lines = [line for line in dict.fromkeys(note.splitlines()) if line.strip()]
    fresh = [line for line in lines if is_new("line", line)]
    is_mostly_new = 2 * len("".join(fresh)) > len("".join(lines))
    return note if is_mostly_new else "\n\n".join(fresh)


def _give(transaction: Transaction, paper_id: int, item: Item, its_files: _Files) -> None:
    def is_new(*mark: object) -> bool:
        return is_first_time(transaction, paper_id, *mark)

    if is_new("mine"):
        mine.offer(transaction, paper_id)
    # A tag is known by Zotero's own spelling, under which release 2 recorded it.
    names = [name for name in item.tags if is_new("tag", name.replace(PLAIN_SLASH, "/"))]
    tags.add(transaction, [paper_id], names)
    if item.starred and is_new("star"):
        stars.set_starred(transaction, [paper_id], True)
    for note in item.notes:
        if news := _news_in(note, is_new):
            notes.absorb(transaction, paper_id, news)
    for attachment, arrival in zip(item.attachments, its_files, strict=True):
        sha256 = arrival.pdf.sha256 if arrival else ""
        if arrival and item.record:
            if is_new("file", sha256):
                pdfs.attach(transaction, paper_id, arrival.pdf)
            arrivals.give_marks(transaction, paper_id, sha256, arrival.highlights, arrival.comments)
        labels = arrival.page_labels if arrival else {}
        own = [replace(it, page_label=labels.get(it.page or 1, "")) for it in attachment.highlights]
        marked = [each for each in own if not _is_only_a_comment(each)]
        comments = [
            Comment(each.comment, each.page or 1, each.offset, each.page_label)
            for each in own
            if _is_only_a_comment(each)
        ]
        arrivals.give_marks(transaction, paper_id, sha256, marked, comments)


def _is_only_a_comment(annotation: Highlight) -> bool:
    return bool(annotation.comment) and not (annotation.quote or annotation.is_area)


def _left_out(item: Item, error: ReaderError) -> str:
    title = item.record.title if item.record else item.attachments[0].name
    return Message(
        "Some marks of “{title}” were left out. {cause}", title=title[:200], cause=error.message
    )
