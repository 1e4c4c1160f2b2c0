"""Joining an imported note to ours, so that notes which go back and forth do not pile up.

It stores nothing itself: versions.py knows which texts our note once held, and the record's flags
which theirs did.
"""

from reader.records import wordings
from reader.records.flags import of_wording
from reader.records.paper import Record
from reader.store import notes, versions
from reader.store.transaction import Transaction
from reader.system import Message, limits


def _not_reworded(note: str, other: Record) -> str:
    """A note without the parts that the other copy's once had, and has replaced."""
    return wordings.SEPARATOR.join(
        part
        for part in wordings.parts(note)
        if of_wording(part) not in other.flags or wordings.has_lines(other.note, part)
    )


class IncomingNotes:
    """The notes that one import brings, and what its report has to say of them."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._outdated: dict[int, str] = {}  # each paper with its title
        self._reworded = 0

    def without_outdated(self, paper_id: int, record: Record) -> str:
        """A record's note without the parts that ours once had. Empty if nothing else is new."""
        transaction = self._transaction
        ours, theirs = notes.current(transaction, paper_id), wordings.parts(record.note)
        kept = _not_reworded(ours, record)
        lacking = [part for part in theirs if part.strip() and not wordings.has_lines(kept, part)]
        if not lacking:
            return record.note
        in_versions = {
            part
            for earlier in versions.wordings(versions.listed(transaction.db, paper_id))
            for part in lacking
            if wordings.has_lines(earlier, part)
        }
        outdated = {part for part in lacking if versions.was_held(transaction, paper_id, part)}
        # Where they have replaced our wording, theirs is later, even if it is the start of ours.
        if kept == ours:
            outdated |= in_versions
        if unseen := [p for p in lacking if p in outdated and p not in in_versions]:
            versions.keep(transaction.db, paper_id, wordings.SEPARATOR.join(unseen))
        if any(not wordings.has_lines(ours, part) for part in outdated):
            self._outdated[paper_id] = record.title
        if outdated.issuperset(lacking):
            return ""
        return wordings.SEPARATOR.join(part for part in theirs if part not in outdated)

    def take_later(self, paper_id: int, record: Record) -> None:
        """Drop the parts of our note that theirs has reworded since, before the two are joined."""
        ours = notes.current(self._transaction, paper_id)
        kept = _not_reworded(ours, record)
        self._reworded += kept != ours
        joined = wordings.joined(kept, record.note)
        if joined != ours and all(wordings.has_lines(record.note, p) for p in wordings.parts(kept)):
            kept = record.note  # it has all of our parts, in the order that its writer chose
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
                for title in list(self._outdated.values())[: limits.NAMED_IN_REPORT]
            )
        if self._reworded:
            notices.append(
                Message(
                    "{count:,} {count:note was|notes were} replaced by a later wording. The old"
                    " one is among the earlier versions.",
                    count=self._reworded,
                )
            )
        return notices
