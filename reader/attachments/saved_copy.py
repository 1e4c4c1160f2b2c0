"""Taking back one file that another program saved: its marks, and its pages if they were edited."""

from dataclasses import replace
from pathlib import Path

from reader.attachments import loan_origins, loans, pdf_folder, saved_marks
from reader.attachments.arrivals import Arrival, Intake
from reader.attachments.loans import Baseline, Loan
from reader.attachments.placement import Placement
from reader.pdf import work
from reader.pdf.facts import Appearance, Comment, Source
from reader.pdf.process import PdfProcess
from reader.records import wordings
from reader.records.paper import Paper, Pdf, Record
from reader.store import Store, marks, pdf_copies, pdf_versions, rows
from reader.system import FormatError, Message


class SavedCopy:
    """A file to take back, inside `pdf_folder.adding`. An unreadable one raises `FormatError`."""

    def __init__(
        self, store: Store, process: PdfProcess, passwords: tuple[str, ...], loan: Loan, path: Path
    ) -> None:
        self._store, self._process, self._passwords = store, process, passwords
        self._loan, self._path = loan, path
        self._label = Message("Import {name}", name=wordings.encodable(path.name))
        self.notices: list[str] = []

    def take(self) -> bool:
        """Bring in what was saved, and return whether the library has changed."""
        lent = (each for baseline in self._loan.baselines for each in baseline.highlights)
        intake = Intake(self._store.paths, self._process, self._passwords, lent)
        arrival = intake.of_file(self._path)
        try:
            has_changed = self._take(arrival)
        finally:
            if arrival.is_new:
                pdf_folder.discard_unattached(self._store, [arrival.pdf.sha256])
        self._loan.save()
        if loans.was_lent(self._path):
            loans.receipt_of(self._path).sign({arrival.pdf.sha256: ""})
        return has_changed

    def _take(self, arrival: Arrival) -> bool:
        store, loan, path = self._store, self._loan, self._path
        with store.reading():
            loan.original = loan.original or loan_origins.original_of(store, loan, path)
            paper = loan_origins.paper_of(store, loan, path)
            earlier = loan.baselines_of(path.name, arrival.token) or [
                loan_origins.guessed_baseline(store, loan, path, arrival, paper)
            ]
        appearance = self._process.call(work.appearance, self._source(arrival.pdf))
        alike = [each for each in earlier if self._looks_like(each, appearance)]
        if paper:  # an undo or a restore may have taken away the version that has these pages
            kept = [pdf and pdf.sha256 for pdf in (loan.original, *paper.pdfs)]
            alike = [b for b in alike if b.is_partial or (b.base and b.base.sha256 in kept)]
        before = (alike or earlier)[-1]
        base = before.base if alike and before.base else self._named(arrival.pdf)
        now = Baseline(
            path.name,
            before.token if before.name == path.name else arrival.token,
            base,
            [replace(each, pdf=base.sha256) for each in arrival.highlights],
            comments=arrival.comments,
            appearance=before.appearance if alike else appearance,
        )
        if paper:
            outdated = None if alike else self._outdated(paper, before, arrival, appearance)
            # If something was erased, the version before stays on disk, for an undo.
            is_spare = before.appearance and appearance.has_all_of(before.appearance)
            if outdated and is_spare and loan.original:
                with store.writing() as transaction:  # outside the history, as its file goes too
                    pdf_versions.drop(transaction, paper.id, outdated, loan.original)
            has_changed = self._give(paper, now, earlier, not alike, outdated)
            if outdated and is_spare and not self._is_in_a_backup(outdated):
                pdf_folder.discard_unattached(store, [outdated.sha256])
        elif has_changed := not alike or _marks_in(now) != _marks_in(before):
            self._import_anew(arrival, now)
        loan.remember(now)
        return has_changed

    def _give(
        self,
        paper: Paper,
        now: Baseline,
        earlier: list[Baseline],
        is_edited: bool,
        outdated: Pdf | None,
    ) -> bool:
        """Write the file's changes, and say if there were any. `now`'s highlights get our uids."""
        assert now.base and now.comments is not None
        loan = self._loan
        related = {pdf.sha256 for pdf in (loan.original, *(b.base for b in loan.baselines)) if pdf}
        comments = [self._comments(each) if now.comments else [] for each in earlier]
        with self._store.writing(self._label) as transaction:
            transaction.existing([paper.id])
            now.highlights = saved_marks.take_highlights(
                transaction,
                paper.id,
                now.highlights,
                [highlight for each in earlier for highlight in each.highlights],
                related,
                is_partial=any(each.is_partial for each in earlier),
            )
            saved_marks.take_comments(
                transaction, paper.id, now.base.sha256, now.comments, comments
            )
            if is_edited:
                pdf_versions.add(
                    transaction, paper.id, now.base, now.highlights, loan.original, outdated
                )
            if paper.trashed and transaction.has_changes:
                marks.set_trashed(transaction, [paper.id], False)
                self._tell_return(paper)
        loan.paper = paper.uid
        return transaction.has_changes

    def _import_anew(self, arrival: Arrival, now: Baseline) -> None:
        """Import the whole file like any other, as its paper has left the library."""
        with self._store.writing(self._label) as transaction:
            placement = Placement(self._store, [replace(arrival, has_drawings=True)], Record())
            if placement.problems:
                raise FormatError(placement.problems[0])
            (paper_id,) = placement.apply(transaction).values()
            marks.set_trashed(transaction, [paper_id], False)
            paper = rows.paper(transaction, paper_id)
        self._loan.paper, self._loan.original = paper.uid, arrival.pdf
        now.base, now.appearance = arrival.pdf, None
        now.highlights = [replace(each, pdf=arrival.pdf.sha256) for each in now.highlights]
        self._tell_return(paper)

    def _tell_return(self, paper: Paper) -> None:
        notice = Message(
            "“{title}” is back in the library, as you saved its PDF in another program.",
            title=paper.title[:200],
        )
        self.notices.append(notice)

    def _source(self, pdf: Pdf) -> Source:
        return Source.of(self._store.paths, pdf, self._passwords)

    def _looks_like(self, baseline: Baseline, appearance: Appearance) -> bool:
        """Whether the pages add nothing to a baseline's. Doubt means no, so the file is kept."""
        if baseline.appearance is None and baseline.base:
            try:
                source = self._source(baseline.base)
                baseline.appearance = self._process.call(work.appearance, source)
            except FormatError:
                return False
        return baseline.appearance is not None and appearance.adds_nothing_to(baseline.appearance)

    def _comments(self, baseline: Baseline) -> list[Comment]:
        base = baseline.base
        is_stored = base and self._store.paths.pdf(base.sha256).is_file()
        if baseline.comments is None and base and baseline.appearance and is_stored:
            return self._process.call(work.survey, self._source(base)).comments
        return baseline.comments or []

    def _named(self, version: Pdf) -> Pdf:
        if (original := self._loan.original) and loans.was_lent(self._path):
            return replace(version, name=f"{Path(original.name).stem} (edited).pdf")
        return version

    def _outdated(
        self, paper: Paper, before: Baseline, arrival: Arrival, appearance: Appearance
    ) -> Pdf | None:
        """The version that this file was saved over, if any, which goes so saves do not pile up."""
        held = {pdf.sha256 for pdf in paper.pdfs} - {arrival.pdf.sha256}
        original, base, looked = self._loan.original, before.base, before.appearance
        if not (original and base and looked and base.sha256 in held - {original.sha256}):
            return None
        is_successor = before.token == arrival.token != "" or appearance.has_all_of(looked)
        return base if is_successor and before.name == self._path.name else None

    def _is_in_a_backup(self, pdf: Pdf) -> bool:
        return any(pdf.sha256 in held for held in pdf_copies.in_backups(self._store.paths))


def _marks_in(baseline: Baseline) -> tuple[set[str], ...]:
    said = {f"{each.page} {each.quote} {each.comment}" for each in baseline.highlights}
    return said, {each.text for each in baseline.comments or ()}
