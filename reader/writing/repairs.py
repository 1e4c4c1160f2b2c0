"""A bibliography with the accepted differences mended, and an account of what was left."""

from collections.abc import Collection
from typing import NamedTuple

from reader.records.checks import CheckedEntry, CheckReport, Field
from reader.records.repairs import (
    ChangedFileError,
    Repair,
    drops_most_authors,
    possible_repairs,
    sure_repairs,
)
from reader.system import Message, ReaderError
from reader.system.messages import listed
from reader.writing.bib_file import BibEntry, BibFile, entries_in
from reader.writing.entry_repairs import EntryRepairs
from reader.writing.venue_wording import VenueWordings

_REFERRING_FIELDS = ("crossref", "xref", "xdata")


class Repaired(NamedTuple):
    data: bytes
    mended: list[str]
    left: list[str]


def repaired(bib: BibFile, report: CheckReport, accepted: Collection[Repair] | None) -> Repaired:
    """With no choice of the user's, it mends what is sure, and accounts for every other fault."""
    if not report.sha256:
        raise ReaderError(
            "{file} is already typeset. Only a .bib can be mended.", file=bib.path.name
        )
    if bib.sha256 != report.sha256:
        raise ChangedFileError(
            "{file} has changed since it was checked, so nothing was written. Check it again.",
            file=bib.path.name,
        )
    chosen = set(sure_repairs(report) if accepted is None else accepted)
    mender = _Mender(bib, report)
    for number, row in enumerate(report.rows):
        fields = [each.field for each in possible_repairs(report, number) if each in chosen]
        if fields:
            mender.mend(row, fields)
        if accepted is None:
            mender.account_for(row, fields)
    keys = [bib.entries[index].key for index in mender.sources]
    return Repaired(bib.with_sources(mender.sources), keys, mender.left)


class _Mender:
    def __init__(self, bib: BibFile, report: CheckReport) -> None:
        self._bib = bib
        self.sources: dict[int, str] = {}  # by the entries' indexes
        self.left: list[str] = []
        misplaced = {
            row.index
            for row in report.rows
            if any(each.field in ("venue", "year") for each in row.differences)
        }
        trusted = (entry for index, entry in enumerate(bib.entries) if index not in misplaced)
        self._wordings = VenueWordings(bib, trusted)
        self._children = {
            parent.strip().lower(): entry.key
            for entry in bib.entries
            for name in _REFERRING_FIELDS
            for parent in entry.fields.get(name, "").split(",")
            if parent.strip()
        }

    def mend(self, row: CheckedEntry, fields: list[Field]) -> None:
        entry = self._bib.entries[row.index]
        if child := self._children.get(entry.key.lower()):
            self._leave(row, Message("The entry {key} takes fields from it.", key=child))
            return
        repairs = EntryRepairs(entry, row, self._wordings)
        source = repairs.source_with(fields)
        if not self._bib.can_hold(source):
            self._leave(row, Message("The record has letters that the file’s encoding lacks."))
        elif source == entry.source or not _is_whole(source, entry):
            self._leave(row, Message("It is written in a way that only you can mend."))
        else:
            self.sources[row.index] = source
            if repairs.doubtful:
                doubt = Message(
                    "{key} was mended, but its {fields} may be of the venue that it named before.",
                    key=row.key,
                    fields=listed(repairs.doubtful),
                )
                self._say(row, doubt)

    def account_for(self, row: CheckedEntry, mended: list[Field]) -> None:
        others = [each for each in row.differences if each.field not in mended]
        if row.record and not row.is_sure and any(each.is_mendable for each in others):
            cause = Message("It may mean “{title}”, but that is not sure.", title=row.record.title)
            self._leave(row, cause)
            return
        for each in others:
            cause = Message("{fault} No record can settle that.", fault=each.message)
            if drops_most_authors(row, each.field):
                cause = Message("The record has far fewer authors, and may be the one at fault.")
            self._leave(row, cause)

    def _leave(self, row: CheckedEntry, cause: str) -> None:
        self._say(row, Message("Not mended in {key}: {cause}", key=row.key, cause=cause))

    def _say(self, row: CheckedEntry, cause: str) -> None:
        place = {"file": self._bib.path.name, "line": row.line}
        self.left.append(Message("{file}, line {line}: {cause}", cause=cause, **place))


def _is_whole(source: str, old: BibEntry) -> bool:
    """Whether a mended entry still reads as one entry under its key."""
    entries, problems = entries_in(source, "")
    return not problems and [(each.key, each.source) for each in entries] == [(old.key, source)]
