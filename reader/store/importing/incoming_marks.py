"""Adding the marks that records bring to those that the library's papers have."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from reader import limits, texts
from reader.identifiers import wording_key
from reader.messages import Message
from reader.paper import Highlight, Paper, Record
from reader.store import clocks, marks, notes, rows, versions
from reader.store.kinds import MARKS, marks_of
from reader.store.transaction import Transaction

_NAMED_PAPERS = 50


def marks_key(record: Record) -> str:
    """Marks come in once, so that importing a file again does not undo the user's changes.

    Libraries store this key, so what it says of format 1's marks must never change.
    """
    if not marks_of(record):
        return ""
    highlights = ", ".join(map(_as_in_format_1, record.highlights))
    simple = (record.starred, record.status, record.trashed, record.tags, record.note)
    said = f"[{', '.join(map(repr, simple))}, [{highlights}]]"
    return f"marks:{hashlib.blake2b(said.encode(), digest_size=10).hexdigest()}"


def _as_in_format_1(highlight: Highlight) -> str:
    names = ("quote", "prefix", "suffix", "colour", "comment")
    return f"Highlight({', '.join(f'{name}={getattr(highlight, name)!r}' for name in names)})"


def absorb(transaction: Transaction, paper_id: int, other: Record) -> None:
    """Add another copy's marks to a paper's, removing and overwriting none."""
    for mark in marks_of(other):
        mark.absorb(transaction, paper_id, getattr(other, mark.field))


def is_too_long_to_join(transaction: Transaction, paper_id: int, other: Record) -> bool:
    pairs = [(notes.current(transaction, paper_id), other.note)] if other.note else []
    for highlight in other.highlights:
        key = marks.highlight_key(transaction, paper_id, highlight)
        if key and (ours := transaction.get("highlights", key)):
            pairs.append((ours["comment"], highlight.comment))
    return any(len(texts.joined(*pair)) > limits.FIELD_CHARACTERS for pair in pairs if pair[0])


def _not_reworded(note: str, other: Record) -> str:
    """A note without the parts that the other copy's once had, and has replaced."""
    return texts.SEPARATOR.join(
        part
        for part in texts.parts(note)
        if wording_key(part) not in other.identifiers or texts.has_lines(other.note, part)
    )


class IncomingMarks:
    """Those of one import, and what the report has to say of them."""

    def __init__(self, transaction: Transaction, first_new: int) -> None:
        self._transaction = transaction
        self._first_new = first_new
        self._outdated: dict[int, str] = {}  # each paper with its title
        self._reworded = 0
        self.problems: list[str] = []

    def take(self, paper_id: int, record: Record) -> None:
        transaction, key = self._transaction, marks_key(record)
        is_known = paper_id < self._first_new
        if record.note and is_known:
            record = replace(record, note=self._without_outdated_parts(paper_id, record))
        if is_too_long_to_join(transaction, paper_id, record):
            self.problems.append(
                Message(
                    "The marks of “{title}” were left out: joined to yours, its note or a comment"
                    " would have more than {limit:,} characters.",
                    title=record.title[:200],
                    limit=limits.FIELD_CHARACTERS,
                )
            )
            return
        if record.note and is_known:
            self._take_later_wording(paper_id, record)
        absorb(transaction, paper_id, record)
        for known in (key, *(each for each in record.identifiers if each.startswith("note:"))):
            transaction.put("identifiers", (paper_id, known), {})

    def _without_outdated_parts(self, paper_id: int, record: Record) -> str:
        """Their note, without the parts that ours once had. Empty if they are its only news."""
        transaction = self._transaction
        ours, theirs = notes.current(transaction, paper_id), texts.parts(record.note)
        kept = _not_reworded(ours, record)
        lacking = [part for part in theirs if part.strip() and not texts.has_lines(kept, part)]
        if not lacking:
            return record.note
        in_versions = {
            part
            for earlier in versions.wordings(versions.listed(transaction.db, paper_id))
            for part in lacking
            if texts.has_lines(earlier, part)
        }
        outdated = {
            part
            for part in lacking
            if transaction.get("identifiers", (paper_id, wording_key(part))) is not None
        }
        if kept == ours:  # or they have seen our wording, and shortened it
            outdated |= in_versions
        if unseen := [p for p in lacking if p in outdated and p not in in_versions]:
            versions.keep(transaction.db, paper_id, texts.SEPARATOR.join(unseen))
        if any(not texts.has_lines(ours, part) for part in outdated):
            self._outdated[paper_id] = record.title
        if outdated.issuperset(lacking):
            return ""
        return texts.SEPARATOR.join(part for part in theirs if part not in outdated)

    def _take_later_wording(self, paper_id: int, record: Record) -> None:
        ours = notes.current(self._transaction, paper_id)
        kept = _not_reworded(ours, record)
        self._reworded += kept != ours
        joined = texts.joined(kept, record.note)
        if joined != ours and all(texts.has_lines(record.note, p) for p in texts.parts(kept)):
            kept = record.note  # whose order is the writer's
        notes.save(self._transaction, paper_id, kept)

    def notices(self) -> list[str]:
        notices: list[str] = []
        if self._outdated:
            notices.append(
                Message(
                    "{count:,} {count:note has|notes have} text that you have changed or removed"
                    " here since. It was not added again, and is among the earlier versions.",
                    count=len(self._outdated),
                )
            )
            notices += (
                Message("Not added again to the note on “{title}”.", title=title[:200])
                for title in list(self._outdated.values())[:_NAMED_PAPERS]
            )
        if self._reworded:
            notices.append(
                Message(
                    "{count:,} {count:note was|notes were} replaced by a later wording. The old"
                    " one is among the earlier versions.",
                    count=self._reworded,
                )
            )
        return notices + self._returns()

    def _returns(self) -> list[str]:
        """A row that is new but has a clock was removed here before."""
        db, kinds = self._transaction.db, {mark.table.name: mark for mark in MARKS}
        returned: dict[int, list[str]] = {}
        for step in self._transaction.steps.values():
            mark = kinds.get(step.table)
            is_added = mark and step.before is None and step.key[0] < self._first_new
            if is_added and mark and mark.name and clocks.of(db, mark.table.field(step.key)):
                returned.setdefault(step.key[0], []).append(mark.name(step))
        if not returned:
            return []
        named = rows.load(db, list(returned)[:_NAMED_PAPERS]).values()
        total = Message(
            "Marks that you had removed came back on {count:,} {count:paper|papers}.",
            count=len(returned),
        )
        return [total, *(_return_on(paper, returned[paper.id]) for paper in named)]


def _return_on(paper: Paper, names: Sequence[str]) -> str:
    listed = names[0]
    for name in names[1:_NAMED_PAPERS]:
        listed = Message("{first}, {second}", first=listed, second=name)
    return Message("Back on “{title}”: {marks}.", title=paper.title[:200], marks=listed)
