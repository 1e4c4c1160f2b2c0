"""Bringing records into the library, all or nothing.

Matching is the slow part, so it runs before the write lock is taken: the user can go on marking
papers during a large import.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlite_utils import Database

from reader import formats
from reader.identifiers import keys_of, record_key
from reader.messages import Message, Progress, no_progress
from reader.paper import ImportReport, Parsed, Record
from reader.store import marks, rows
from reader.store.importing import merging
from reader.store.importing.matching import Matcher
from reader.store.journal import Transaction, insert_statement
from reader.store.store import Store

_RECORDS_PER_REPORT = 500


def import_records(store: Store, parsed: Parsed, progress: Progress = no_progress) -> ImportReport:
    with store.reading():
        planned_at = store.state()
        plan = Plan(store.db, parsed.records, progress)
    with store.writing() as transaction, _large_cache(store.db):
        now = store.state()
        if (now.epoch, now.papers_revision) != (planned_at.epoch, planned_at.papers_revision):
            plan = Plan(store.db, parsed.records, progress)
        report = plan.apply(transaction)
    return replace(report, problems=list(parsed.problems))


@contextmanager
def _large_cache(db: Database) -> Iterator[None]:
    """Keys land all over their index, which SQLite's usual 2 MB would keep spilling to disk."""
    usual = db.execute("PRAGMA cache_size").fetchone()[0]
    db.execute("PRAGMA cache_size = -200000")
    try:
        yield
    finally:
        db.execute(f"PRAGMA cache_size = {usual}")


def _marks_key(record: Record) -> str:
    """Marks come in once, so that importing a file again does not undo the user's changes."""
    if not (marks.has_marks(record) or record.trashed):
        return ""
    said = repr([getattr(record, name) for name in rows.MARKS])
    return f"marks:{hashlib.blake2b(said.encode(), digest_size=10).hexdigest()}"


def _disagree(ours: Record, theirs: Record) -> bool:
    return ours.status != theirs.status and "unread" not in (ours.status, theirs.status)


class _CitationKeys:
    def __init__(self, db: Database) -> None:
        self._taken = {row[0].casefold() for row in db.execute("SELECT citation_key FROM papers")}
        self._uses: Counter[str] = Counter()

    def claim(self, record: Record) -> str:
        key = base = formats.base_citation_key(record)
        while key.casefold() in self._taken:
            self._uses[base] += 1
            key = f"{base}-{self._uses[base] + 1}"
        self._taken.add(key.casefold())
        return key


class Plan:
    """What some records add to the library as it stands."""

    def __init__(
        self, db: Database, records: Sequence[Record], progress: Progress = no_progress
    ) -> None:
        # The trashed go last: a merged duplicate must not take the place of its survivor.
        records = sorted(records, key=lambda record: record.trashed)
        keys = [
            keys_of(record) | {record_key(record), _marks_key(record)} - {""} for record in records
        ]
        self._matcher = Matcher(db, records, set().union(*keys))
        last = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'papers'").fetchone()
        self._first_new = self._next_id = last[0] + 1 if last else 1
        self._filled: set[int] = set()
        self._keys: set[tuple[int, str]] = set()
        self._marks: list[tuple[int, Record]] = []
        self._wanted: set[int] = set()  # matched by a record that is not trashed
        self.ids: list[int] = []
        for done, (record, its_keys) in enumerate(zip(records, keys, strict=True)):
            if done % _RECORDS_PER_REPORT == 0:
                progress(done, len(records))
            self._take(record, its_keys)
        self._new_rows = self._rows_to_add(db)
        self._key_rows = sorted(self._keys)

    def _take(self, record: Record, keys: set[str]) -> None:
        matcher = self._matcher
        paper_id = matcher.find(record, keys, self._wanted if record.trashed else ())
        if paper_id and not record.trashed and matcher.survivor(paper_id) != paper_id:
            # The keys stay the duplicate's, in case it is put back.
            paper_id, keys = matcher.survivor(paper_id), {_marks_key(record)} - {""}
        if paper_id is None:
            paper_id, paper = self._next_id, record
            self._next_id += 1
        else:
            paper = merging.filled(matcher.known[paper_id], record)
            if paper != matcher.known[paper_id]:
                self._filled.add(paper_id)
        if (marks_key := _marks_key(record)) and not matcher.holds(paper_id, marks_key):
            self._marks.append((paper_id, record))
        self._keys.update((paper_id, key) for key in keys if not matcher.holds(paper_id, key))
        matcher.remember(paper_id, paper, keys)
        if not record.trashed:
            self._wanted.add(paper_id)
        self.ids.append(paper_id)

    def _rows_to_add(self, db: Database) -> list[tuple[object, ...]]:
        if self._next_id == self._first_new:
            return []
        citation_keys = _CitationKeys(db)
        new_rows = []
        for paper_id in range(self._first_new, self._next_id):
            record = self._matcher.known[paper_id]
            row = rows.to_row(record) | {"citation_key": citation_keys.claim(record)}
            new_rows.append((paper_id, *row.values()))
        return new_rows

    def apply(self, transaction: Transaction) -> ImportReport:
        connection = transaction.db.conn
        connection.executemany(insert_statement("papers", ("id", *rows.COLUMNS)), self._new_rows)
        connection.executemany("INSERT OR IGNORE INTO identifiers VALUES (?, ?)", self._key_rows)
        for paper_id in sorted(self._filled):
            if paper_id < self._first_new:
                transaction.put("papers", (paper_id,), rows.to_row(self._matcher.known[paper_id]))
        for paper_id, record in self._marks:
            # Another computer's Trash never hides a paper that was marked here.
            if record.trashed and not marks.has_marks(transaction.paper(paper_id)):
                marks.set_trashed(transaction, [paper_id], True)
            marks.absorb(transaction, paper_id, record)
        updated = sum(paper_id < self._first_new for paper_id in transaction.change.ids)
        transaction.touch("papers", range(self._first_new, self._next_id))
        added = len(self._new_rows)
        return ImportReport(
            added, updated, len(self.ids) - added - updated, notices=self._notices()
        )

    def _notices(self) -> list[str]:
        """Where the library overruled the records, which the counts do not show."""
        known = self._matcher.known
        notices: list[str] = []
        if count := sum(known[paper_id].trashed for paper_id in self._wanted):
            notices.append(
                Message(
                    "{count:,} of these {count:is|are} in the Trash, and {count:stays|stay} there.",
                    count=count,
                )
            )
        if count := sum(_disagree(known[paper_id], record) for paper_id, record in self._marks):
            notices.append(
                Message(
                    "{count:,} {count:paper has|papers have} another status here, which was kept.",
                    count=count,
                )
            )
        return notices
