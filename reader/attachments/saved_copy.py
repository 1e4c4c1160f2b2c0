"""Taking back one file that another program saved: its marks, and its pages if they were edited."""

import re
from dataclasses import replace
from pathlib import Path

from reader import receipts, texts
from reader.attachments import files, saved_marks
from reader.attachments.arrivals import Arrival, Intake
from reader.attachments.loans import Baseline, Loan, receipt_of
from reader.attachments.placing import Placement
from reader.errors import FormatError
from reader.messages import Message
from reader.paper import Highlight, Paper, Pdf, Record
from reader.pdf import work
from reader.pdf.facts import Appearance, Comment, Source
from reader.pdf.process import PdfProcess
from reader.store import Store, Transaction, clocks, marks, pdf_versions, pdfs, rows
from reader.store.kinds import TABLES

_FOLDER = re.compile(r"(\w+)-([0-9a-f]{8})")  # its paper's id or uid, and the file's SHA-256


class SavedCopy:
    """Use it inside `files.adding`. It raises `FormatError` for a file that cannot be read."""

    def __init__(
        self, store: Store, process: PdfProcess, passwords: tuple[str, ...], loan: Loan, path: Path
    ) -> None:
        self._store, self._process, self._passwords = store, process, passwords
        self._loan, self._path = loan, path
        self._label = Message("Import {name}", name=texts.mended(path.name))
        self.notices: list[str] = []

    def take(self) -> bool:
        """Whether the library has changed. The loan is brought up to date, but not saved."""
        arrival = Intake(self._store.paths, self._process, self._passwords).of_file(self._path)
        try:
            has_changed = self._take(arrival)
        finally:
            if arrival.is_new:
                self._discard(arrival.pdf.sha256)
        if self._is_lent(self._path):
            self._loan.save()  # first, or the next copy could replace an edit that has no baseline
            receipt_of(self._path).sign({arrival.pdf.sha256: ""})
        return has_changed

    def _take(self, arrival: Arrival) -> bool:
        loan = self._loan
        with self._store.reading():
            paper = self._paper(arrival)
            earlier = self._baselines(arrival) or [self._guessed_baseline(arrival, paper)]
        appearance = self._process.call(work.appearance, self._source(arrival.pdf))
        alike = [each for each in earlier if self._looks_like(each, appearance)]
        before = (alike or earlier)[-1]
        comments = [self._comments(each, arrival) for each in earlier]
        is_edited = not alike
        base = self._named(arrival.pdf) if is_edited else before.base or arrival.pdf
        saved = [replace(each, pdf=base.sha256) for each in arrival.highlights]
        now = Baseline(self._path.name, arrival.token, base, saved, False, arrival.comments)
        now.appearance = appearance if is_edited else before.appearance
        if before.name == now.name:
            now.token = before.token
        if paper is None:
            has_news = is_edited or _marks_in(now) != _marks_in(before)
            has_changed = has_news and self._import_anew(arrival, now)
        else:
            outdated = self._outdated(paper, before, arrival, appearance) if is_edited else None
            # If something was erased, the version before stays on disk, for an undo.
            is_spare = before.appearance and not appearance.has_less_than(before.appearance)
            if outdated and is_spare:
                self._drop(paper, outdated)
            with self._store.writing(self._label) as transaction:
                transaction.existing([paper.id])
                now.highlights = saved_marks.take_highlights(
                    transaction,
                    paper.id,
                    saved,
                    [highlight for each in earlier for highlight in each.highlights],
                    {
                        pdf.sha256
                        for pdf in (loan.original, *(b.base for b in loan.baselines))
                        if pdf
                    },
                    is_partial=any(each.is_partial for each in earlier),
                )
                saved_marks.take_comments(
                    transaction, paper.id, base.sha256, arrival.comments, comments
                )
                if is_edited:
                    self._keep_version(transaction, paper, base, now.highlights, outdated)
                if paper.trashed and transaction.has_changes:
                    marks.set_trashed(transaction, [paper.id], False)
                    self._tell_return(paper)
            has_changed = transaction.has_changes
            if outdated and is_spare:
                self._discard(outdated.sha256)
            loan.paper = paper.uid
        loan.remember(now)
        return has_changed

    # Whose it is, and what it held

    def _paper(self, arrival: Arrival) -> Paper | None:
        """By its uid, else as the holder of the file, and then through any merges."""
        db, loan = self._store.db, self._loan
        named = _FOLDER.fullmatch(loan.folder.name)
        start = loan.original.sha256 if loan.original else named[2] if named else arrival.copy_of
        holders = [held for held in pdfs.holders(db) if start and held[1].startswith(start)]
        ids = list(rows.holders_of_uids(db, [loan.paper]).values())
        twins = db.execute("SELECT paper_id FROM identifiers WHERE key = ?", [f"uid:{loan.paper}"])
        ids += [row[0] for row in twins]
        # Release 2 named the folder by the id, which a restore may have given to another paper.
        if not loan.paper and named and named[1].isdecimal() and len(named[1]) < 10:
            ids += [
                paper.id
                for paper in self._store.found([int(named[1])])
                if paper.id in dict(holders) or self._path.name.startswith(f"{paper.citation_key} ")
            ]
        trash = dict(db.execute("SELECT paper_id, merged_into FROM trash"))
        ids += sorted((paper_id for paper_id, _ in holders), key=trash.__contains__)
        if loan.original is None and start:
            loan.original = self._stored_file(start, holders)
        if not ids:
            return None
        chain = ids[:1]
        while (survivor := trash.get(chain[-1])) and survivor not in chain:
            chain.append(survivor)
        return self._store.papers(chain[-1:])[0]

    def _stored_file(self, start: str, holders: list[tuple[int, str]]) -> Pdf | None:
        for paper_id, sha256 in holders:
            return next(p for p in self._store.papers([paper_id])[0].pdfs if p.sha256 == sha256)
        removed = self._store.paths.files.glob(f"{start}*.pdf")
        return next((Pdf(file.stem, self._path.name, 0, 0) for file in removed), None)

    def _baselines(self, arrival: Arrival) -> list[Baseline]:
        """Those that the file may have been saved from, the likeliest last."""
        every = self._loan.baselines
        related = [each for each in every if arrival.token and each.token == arrival.token] or every
        return [each for each in related if each.name == self._path.name] or [
            each for each in related if self._is_lent(self._path.with_name(each.name))
        ]

    def _is_lent(self, path: Path) -> bool:
        """Rather than saved under a name of the user's, and so never the app's to replace."""
        return bool(receipt_of(path).entries()) or path.with_suffix(".sha256").exists()

    @property
    def _old_receipt(self) -> Path:
        """Release 2's, which it also wrote for a copy whose edited pages it had not kept."""
        return self._path.with_suffix(".sha256")

    def _guessed_baseline(self, arrival: Arrival, paper: Paper | None) -> Baseline:
        base = self._loan.original if arrival.is_new else arrival.pdf
        guess = Baseline(self._path.name, arrival.token, base, is_partial=True)
        if not self._old_receipt.is_file():
            return guess
        if self._old_receipt.read_bytes() == receipts.digest(self._path).encode():
            guess.highlights = [
                replace(h, pdf=(base or arrival.pdf).sha256) for h in arrival.highlights
            ]
            guess.comments = arrival.comments
            guess.base = base if base and self._is_stored(base) else arrival.pdf
        elif paper:
            lent_at = self._old_receipt.stat().st_mtime_ns // 1000
            guess.highlights = [h for h in paper.highlights if self._is_as_at(lent_at, paper, h)]
        return guess

    def _is_as_at(self, clock: int, paper: Paper, highlight: Highlight) -> bool:
        key, table = (paper.id, highlight.uid), TABLES["highlights"]
        changes = (clocks.of(self._store.db, table.field(key, c)) for c in ("comment", "colour"))
        return bool(highlight.page) and max(changes) <= clock

    def _source(self, pdf: Pdf) -> Source:
        return Source.of(self._store.paths, pdf, self._passwords)

    def _is_stored(self, pdf: Pdf) -> bool:
        return self._store.paths.pdf(pdf.sha256).is_file()

    def _looks_like(self, baseline: Baseline, appearance: Appearance) -> bool:
        """In doubt it does not, so that the file is kept."""
        if baseline.appearance is None and baseline.base:
            try:
                baseline.appearance = self._process.call(
                    work.appearance, self._source(baseline.base)
                )
            except FormatError:
                return False
        return baseline.appearance is not None and appearance.adds_nothing_to(baseline.appearance)

    def _comments(self, baseline: Baseline, arrival: Arrival) -> list[Comment]:
        if baseline.comments is None and arrival.comments and baseline.base and baseline.appearance:
            return self._process.call(work.survey, self._source(baseline.base)).comments
        return baseline.comments or []

    # Its pages

    def _named(self, pdf: Pdf) -> Pdf:
        original = self._loan.original
        if original and self._is_lent(self._path):
            return replace(pdf, name=f"{Path(original.name).stem} (edited).pdf")
        return pdf

    def _outdated(
        self, paper: Paper, before: Baseline, arrival: Arrival, appearance: Appearance
    ) -> Pdf | None:
        """The version that this file was saved over, so that saves do not pile up."""
        held = {pdf.sha256 for pdf in paper.pdfs} - {arrival.pdf.sha256}
        original, base, looked = self._loan.original, before.base, before.appearance
        if not (original and base and looked and base.sha256 in held - {original.sha256}):
            return None
        is_successor = before.token == arrival.token != "" or appearance.has_all_of(looked)
        return base if is_successor and before.name == self._path.name else None

    def _drop(self, paper: Paper, outdated: Pdf) -> None:
        """Outside the history, as its file goes too. An undo then leads back to the original."""
        assert self._loan.original
        with self._store.writing() as transaction:
            pdfs.detach(transaction, [(paper.id, outdated.sha256)])
            for each in rows.paper(transaction, paper.id).highlights:
                if each.pdf == outdated.sha256:
                    key = (paper.id, each.uid)
                    transaction.put("highlights", key, {"pdf": self._loan.original.sha256})

    def _keep_version(
        self,
        transaction: Transaction,
        paper: Paper,
        version: Pdf,
        saved: list[Highlight],
        outdated: Pdf | None,
    ) -> None:
        """The paper's highlights and the place where the user left off move to it."""
        pdfs.attach(transaction, paper.id, version)
        if outdated:
            pdfs.detach(transaction, [(paper.id, outdated.sha256)])
        if (original := self._loan.original) is None or original.sha256 == version.sha256:
            return
        pdf_versions.link(transaction, paper.id, original.sha256, version.sha256)
        forebears = {each.sha256: each for each in (original, outdated) if each}
        places = {each.uid: saved_marks.place_of(each) for each in saved}
        for each in rows.paper(transaction, paper.id).highlights:
            if (made_in := forebears.get(each.pdf)) is None:
                continue
            # One that the file lacks is found by its words, if it has any.
            stays_put = not each.quote and made_in.pages == version.pages
            place = places.get(each.uid) or ({"pdf": version.sha256} if stays_put else {})
            transaction.put("highlights", (paper.id, each.uid), place)
        for reading in pdfs.readings(transaction.db, paper.id)[:1]:
            if reading.sha256 in forebears and reading.page <= version.pages:
                pdfs.save_reading(transaction, paper.id, reading._replace(sha256=version.sha256))

    def _import_anew(self, arrival: Arrival, now: Baseline) -> bool:
        """For a paper that has left the library. The file is kept whole, as any import would."""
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
        return True

    def _tell_return(self, paper: Paper) -> None:
        notice = Message(
            "“{title}” is back in the library, as you saved its PDF in another program.",
            title=paper.title[:200],
        )
        self.notices.append(notice)

    def _discard(self, sha256: str) -> None:
        with self._store.reading():
            if sha256 not in (held for _, held in pdfs.holders(self._store.db)):
                files.discard(self._store.paths, sha256)


def _marks_in(baseline: Baseline) -> tuple[set[str], ...]:
    said = {f"{each.page} {each.quote} {each.comment}" for each in baseline.highlights}
    return said, {each.text for each in baseline.comments or ()}
