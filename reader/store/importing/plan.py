"""Bringing records into the library, all or nothing.

Matching is the slow part, so it runs before the write lock is taken: the user can go on marking
papers during a large import.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from reader.formats.identifiers import (
    EDITION_KINDS,
    as_spelt_now,
    keys_of,
    new_uid,
    record_key,
    values_of,
)
from reader.records.bylines import is_cut_short
from reader.records.flags import OF_CITATION_KEYS, PERSONAL_KEYWORDS, WORDING, set_apart
from reader.records.paper import LISTED, ImportReport, Parsed, Record
from reader.store import claims, flags, mine, rows, tags
from reader.store.citation_keys import survivor
from reader.store.connection import large_cache
from reader.store.importing import entries, merging
from reader.store.importing.corrections import corrected
from reader.store.importing.entry_merging import with_others, without_echo
from reader.store.importing.incoming_keys import IncomingKeys
from reader.store.importing.incoming_marks import IncomingMarks, marks_flag
from reader.store.importing.matching import Matcher
from reader.store.store import Store, Write
from reader.store.transaction import Transaction
from reader.system import Message, Progress, no_progress

_RECORDS_PER_REPORT = 500
_EDITIONS = tuple(f"{kind}:" for kind in EDITION_KINDS)
_TAKEN_ELSEWHERE = (WORDING, *OF_CITATION_KEYS)  # by `IncomingMarks` and `IncomingKeys`


def import_records(
    store: Store,
    parsed: Parsed,
    label: str = "",
    progress: Progress = no_progress,
    *,
    tag: str = "",
    along_with: Write = lambda transaction: None,
) -> tuple[ImportReport, int | None]:
    """Import records. Returns the report, and the operation's id if there is one to undo.

    The tag goes on every paper that the records name, new or known.
    """
    with store.reading():
        planned_at = version_of_papers(store)
        plan = Plan(store.db, parsed.records, progress)
    with store.writing(label) as transaction, large_cache(store.db):
        if version_of_papers(store) != planned_at:
            plan = Plan(store.db, parsed.records, progress)
        report = plan.apply(transaction, tag)
        along_with(transaction)
    problems, notices = parsed.problems + report.problems, parsed.notices + report.notices
    return replace(report, problems=problems, notices=notices), transaction.operation


def version_of_papers(store: Store) -> object:
    state = store.state()
    return store.replacements, state.epoch, state.papers_revision


def _keys(record: Record) -> set[str]:
    """The identifiers by which a record's paper is recognised."""
    keys = {key for key in keys_of(record) if not key.startswith("uid:")}
    return keys.union(filter(None, (record_key(record), _alias(record))))


def _alias(record: Record) -> str:
    return record.uid and f"uid:{record.uid}"


def _as_it_will_be(paper: Record, keys: set[str], its_flags: set[str]) -> Record:
    """The paper with the new keys and flags that the rules read, for matching later records."""
    editions = [key for key in keys if key.startswith(_EDITIONS)]
    listed = [flag for flag in its_flags if flag.startswith(LISTED)]
    if not (editions or listed):
        return paper
    identifiers = sorted({*paper.identifiers, *editions})
    return replace(paper, identifiers=identifiers, flags=sorted({*paper.flags, *listed}))


def _disagree(ours: Record, theirs: Record) -> bool:
    return ours.status != theirs.status and "unread" not in (ours.status, theirs.status)


class Plan:
    """What some records add to the library as it stands."""

    def __init__(
        self,
        db: Database,
        records: Sequence[Record],
        progress: Progress = no_progress,
        *,
        are_new: bool = False,
    ) -> None:
        """With `are_new`, the caller has found that they are none of the library's papers."""
        self._db, self._are_new = db, are_new
        # The trashed go last: a merged duplicate must not take the place of its survivor.
        records = sorted(map(set_apart, records), key=lambda record: record.trashed)
        keys = list(map(_keys, records))
        self._matcher = Matcher(db, [] if are_new else records, set().union(*keys))
        self._first_new = self._next_id = rows.highest_id(db) + 1
        self._uids: list[str] = []  # of the new papers
        self._before: dict[int, Record] = {}  # the library's papers that the records name
        self._identifiers: dict[int, set[str]] = {}  # that the records give each paper
        self._filled: set[int] = set()
        self._keys: set[tuple[int, str]] = set()
        self._flags: set[tuple[int, str]] = set()
        self._marks: dict[tuple[int, str], Record] = {}  # by paper and `marks_flag`
        self._wanted: set[int] = set()  # matched by a record that is not trashed
        self.ids: list[int] = []
        self._records = records
        for done, (record, its_keys) in enumerate(zip(records, keys, strict=True)):
            if done % _RECORDS_PER_REPORT == 0:
                progress(done, len(records))
            self._take(record, its_keys)
        named = list(zip(self.ids, records, strict=True))
        self._citation_keys = IncomingKeys(
            db, self._matcher.known, named, self._identifiers, self._before, self._first_new
        )
        self._new_rows = self._rows_to_add()
        for held in flags.of_papers(db, self._before):
            self._flags.discard(held)
            self._marks.pop(held, None)  # those came in before
        self._key_rows = sorted(self._keys.union(self._flags, self._citation_keys.origins()))

    def _take(self, record: Record, keys: set[str]) -> None:
        matcher, alias = self._matcher, _alias(record)
        its_flags = {as_spelt_now(f) for f in record.flags if not f.startswith(_TAKEN_ELSEWHERE)}
        excluded = self._wanted if record.trashed else ()
        paper_id = None if self._are_new else matcher.find(record, keys, excluded)
        if paper_id and not record.trashed and (heir := survivor(self._db, paper_id)) != paper_id:
            # The keys stay the duplicate's, in case it is put back.
            paper_id = heir
            keys, its_flags = set(), {f for f in its_flags if f.startswith(PERSONAL_KEYWORDS)}
        if matcher.is_held(alias):  # a uid names one paper
            keys = keys - {alias}
        own_uid = alias if paper_id is None else ""  # which is stored with the paper
        if paper_id is None:
            paper_id, paper = self._next_id, record
            self._next_id += 1
            self._uids.append(record.uid if alias in keys else new_uid())
        else:
            if paper_id < self._first_new:
                self._before.setdefault(paper_id, matcher.known[paper_id])
            if record.second_hand:
                record, keys = self._without_doubtful_links(paper_id, record, keys)
            paper = matcher.known[paper_id]
            if self._is_edited_item(paper_id, record):
                paper = corrected(self._db, paper_id, paper, record)
            if is_cut_short(record.authors) and matcher.holds(paper_id, record_key(record)):
                paper = with_others(paper, record)
            record = without_echo(paper, record)
            paper = merging.filled(paper, record)
            if paper != matcher.known[paper_id]:
                self._filled.add(paper_id)
        if record.second_hand:
            its_flags |= entries.listed_flags(k for k in keys if not matcher.holds(paper_id, k))
        paper = _as_it_will_be(paper, keys, its_flags)
        if its_marks := marks_flag(record):
            self._marks.setdefault((paper_id, its_marks), record)
        self._flags.update((paper_id, flag) for flag in its_flags)
        self._keys.update(
            (paper_id, key) for key in keys if key != own_uid and not matcher.holds(paper_id, key)
        )
        matcher.remember(paper_id, paper, keys)
        given = self._identifiers.get(paper_id)
        self._identifiers[paper_id] = keys | given if given else keys
        if not record.trashed:
            self._wanted.add(paper_id)
        self.ids.append(paper_id)

    def _is_edited_item(self, paper_id: int, record: Record) -> bool:
        """Whether a record is the Zotero item that the paper came from, and has changed since."""
        holds = self._matcher.holds
        is_its_item = any(holds(paper_id, key) for key in values_of(record, "zotero"))
        return is_its_item and not (record.uid or holds(paper_id, record_key(record)))

    def _without_doubtful_links(
        self, paper_id: int, entry: Record, keys: set[str]
    ) -> tuple[Record, set[str]]:
        """A list's entry and keys, without any link to another paper or another submission."""
        matcher, paper = self._matcher, self._matcher.known[paper_id]
        doubtful = {
            key
            for key in keys
            if (name := entries.ID_FIELDS.get(key.partition(":")[0]))
            and not matcher.holds(paper_id, key)
            and (getattr(paper, name) or matcher.is_held(key))
        }
        lost: dict[str, Any] = {
            name: ""
            for name in (*entries.ID_FIELDS.values(), "url", "pdf_url")
            if doubtful & keys_of(Record(**{name: getattr(entry, name)}))
        }
        return replace(entry, **lost), keys - doubtful

    def _rows_to_add(self) -> list[tuple[object, ...]]:
        now = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())
        new_rows = []
        for paper_id, uid in enumerate(self._uids, self._first_new):
            record = self._matcher.known[paper_id]
            row = rows.to_row(record) | {"citation_key": self._citation_keys.main_key(paper_id)}
            new_rows.append(
                (paper_id, uid, rows.stored_time(record.added_at) or now, *row.values())
            )
        return new_rows

    def apply(self, transaction: Transaction, tag: str = "") -> ImportReport:
        first_new = self._first_new
        new_keys = [pair for pair in self._key_rows if pair[0] >= first_new]
        rows.insert(transaction, self._new_rows, new_keys)
        for pair in self._key_rows:
            if pair[0] < first_new:
                transaction.put(flags.table_of(pair[1]), pair, {})
        for paper_id in sorted(self._filled):
            if paper_id < first_new:
                transaction.put("papers", (paper_id,), rows.to_row(self._matcher.known[paper_id]))
        marks = IncomingMarks(transaction, first_new, self._citation_keys.replacements())
        for (paper_id, _), record in self._marks.items():
            marks.take(paper_id, record)
        for paper_id, record in zip(self.ids, self._records, strict=True):
            # Without a time, `mine` was inferred from other marks, and comes in only with those.
            if record.mine and (record.mine_since or not marks_flag(record)):
                mine.offer(transaction, paper_id, record.mine_since)
            if record.pdfs:
                marks.take_pdfs(paper_id, record)
            if record.tag_notes:
                marks.take_tag_notes(paper_id, record)
        self._citation_keys.apply(transaction)
        named = zip(self.ids, self._records, strict=True)
        known = (i for i, each in named if i < first_new and not each.brought_by)
        claims.add(transaction, self.ids, known)
        if tag:
            tags.add(transaction, self.ids, [tag])
        transaction.listed = self.ids
        added, updated = len(self._new_rows), sum(i < first_new for i in transaction.ids)
        unchanged, joined = len(self.ids) - added - updated, len(self.ids) - len(set(self.ids))
        notices = self._notices() + self._citation_keys.notices() + marks.notices()
        return ImportReport(added, updated, unchanged, marks.problems, notices, joined)

    def _notices(self) -> list[str]:
        """Notices of where the library overruled the records, which the counts do not show."""
        known = self._matcher.known
        notices: list[str] = []
        if count := sum(known[paper_id].trashed for paper_id in self._wanted):
            notices.append(
                Message(
                    "{count:,} of these {count:is|are} in the Trash, and {count:stays|stay} there.",
                    count=count,
                )
            )
        if count := sum(_disagree(known[i], record) for (i, _), record in self._marks.items()):
            notices.append(
                Message(
                    "{count:,} {count:paper has|papers have} another status here, which was kept.",
                    count=count,
                )
            )
        return notices
