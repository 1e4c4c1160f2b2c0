"""Importing PDFs, each to its paper or to a new one, and attaching one by hand."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from reader.attachments import arrivals, pdf_folder
from reader.attachments.arrivals import Arrival, Intake
from reader.attachments.matching import AmbiguousError, Matcher
from reader.attachments.placement import Placement
from reader.markup import plain_text
from reader.pdf.process import PdfProcess
from reader.records import wordings
from reader.records.paper import ImportReport, Record
from reader.store import Change, Store, Transaction, mine, tags
from reader.store.importing.plan import version_of_papers
from reader.system import FormatError, Message, PasswordError, Progress, cause_of, limits
from reader.tasks.imports import Imported


@dataclass
class Batch:
    """Files on their way in, and what the report has to say of them."""

    arrived: list[Arrival] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    locked: list[Path] = field(default_factory=list)

    def take(
        self, intake: Intake, path: Path, name: str = "", *, is_placed: bool
    ) -> Arrival | None:
        """Take a file in, or note why not. With `is_placed`, a protected one comes in unread."""
        try:
            self.arrived.append(arrival := intake.of_file(path, name, may_be_locked=is_placed))
        except FormatError as error:
            self.problems.append(error.message)
            if isinstance(error, PasswordError):
                self.locked.append(path)
            return None
        self.notices += filter(None, [arrival.notice])
        return arrival

    def discard_unattached(self, store: Store) -> None:
        pdf_folder.discard_unattached(store, (a.pdf.sha256 for a in self.arrived if a.is_new))


def pdfs_in(folder: Path, problems: list[str]) -> list[Path]:
    def note(error: OSError) -> None:
        cause = cause_of(error)
        problems.append(
            Message("{file} cannot be read: {cause}.", file=error.filename, cause=cause)
        )

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        # macOS leaves a "._" file beside each one on a foreign disk.
        wanted = (n for n in sorted(names) if n.lower().endswith(".pdf") and n[0] != ".")
        found += (Path(parent, name) for name in wanted)
        if len(found) > limits.PDFS_IN_FOLDER:
            raise FormatError(
                "{file} holds more than {limit:,} PDFs. Import its folders one by one.",
                file=str(folder),
                limit=limits.PDFS_IN_FOLDER,
            )
    if not (found or problems):
        raise FormatError(
            "{file} is a folder without PDFs. Choose the files in it.", file=str(folder)
        )
    return found


def import_pdfs(
    store: Store,
    process: PdfProcess,
    given: Sequence[Path],
    common: Record,
    passwords: tuple[str, ...],
    progress: Progress,
) -> Imported:
    """Import the `given` files and folders. `common` has tags, and new papers' venue and year."""
    batch, intake = Batch(), Intake(store.paths, process, passwords)
    paths = [
        p for each in given for p in (pdfs_in(each, batch.problems) if each.is_dir() else [each])
    ]
    label = (
        Message("Import {name}", name=wordings.encodable(given[0].name))
        if len(given) == 1
        else Message("Import {count:,} PDFs", count=len(paths))
    )
    with pdf_folder.adding(store):
        for done, path in enumerate(paths):
            progress(done, len(paths))
            batch.take(intake, path, is_placed=False)
        if not batch.arrived and len(given) == 1 and not given[0].is_dir():
            raise (PasswordError if batch.locked else FormatError)(batch.problems[0])
        # Matching is slow, so it comes before the write lock.
        with store.reading():
            planned_at = version_of_papers(store)
            placement = Placement(store, batch.arrived, common)
        twins = placement.unstored()
        edited = {came for came, stored in twins.items() if intake.is_edited(came, stored)}
        batch.arrived = [
            replace(each, has_drawings=True) if each.pdf.sha256 in edited else each
            for each in batch.arrived
        ]
        with store.writing(label) as transaction:
            if edited or version_of_papers(store) != planned_at:
                placement = Placement(store, batch.arrived, common)
            transaction.listed = ids = list(placement.apply(transaction).values())
            tags.add(transaction, ids, common.tags)
            # A file that is picked is wanted, but a folder may only be caught up with.
            (mine.adopt if any(map(Path.is_dir, given)) else mine.set_mine)(transaction, ids)
        batch.discard_unattached(store)
    batch.problems += placement.problems
    batch.notices += placement.notices
    return reported(transaction, ids, batch)


def reported(transaction: Transaction, ids: list[int], batch: Batch) -> Imported:
    added, changed = len(transaction.added), len(transaction.ids)
    counts = (added, changed - added, len(set(ids)) - changed)
    report = ImportReport(*counts, batch.problems, batch.notices)
    whose = mine.switchable(transaction, ids)
    return Imported(report, transaction.operation, "", sorted(set(ids)), [], batch.locked, *whose)


def attach(
    store: Store, process: PdfProcess, paper_id: int, path: Path, passwords: tuple[str, ...]
) -> tuple[Change, list[str]]:
    """Attach a file to a paper. Returns the change, and any notice, such as that it is a scan."""
    store.papers([paper_id])  # raises before the slow part if there is none
    with pdf_folder.adding(store):
        arrival = Intake(store.paths, process, passwords).of_file(path, may_be_locked=True)
        other = _paper_of(store, arrival)

        def give(transaction: Transaction) -> None:
            transaction.existing([paper_id])
            arrivals.give(transaction, paper_id, arrival)

        change = store.write(give, Message("Attach {name}", name=arrival.pdf.name))
    slips = [  # as it may be the wrong file, or have been meant for another paper
        Message("This file looks like the PDF of “{title}”.", title=plain_text(each.title)[:200])
        for each in store.found([other] if other and other != paper_id else [])
    ]
    return change, list(filter(None, [arrival.notice, *slips]))


def _paper_of(store: Store, arrival: Arrival) -> int | None:
    """The one paper to which an import would give a file."""
    with store.reading(), suppress(AmbiguousError):
        matcher = Matcher(store)
        return held[0] if (held := matcher.original_of(arrival)) else matcher.find(arrival)
    return None
