"""What an entry gets wrong in the typing, though it names the right work."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.distance import OSA

from reader.formats.fields.bibtex_values import parted_at_and, with_others
from reader.records.bylines import named
from reader.records.checks import CheckedEntry, Difference
from reader.records.paper import Record
from reader.system import Message
from reader.writing.checking.bylines import has_rough_authors
from reader.writing.checking.entries import Entry

_SHORTEST_FAMILY = 5  # letters, as "Li" and "Liu" or "Wang" and "Yang" are all real


def with_slips(row: CheckedEntry, entry: Entry) -> CheckedEntry:
    """A slip is a difference where it is certain and the record can mend it, or else a remark."""
    known = {each.field for each in row.differences}
    found = [each for each in _misprints(entry, row.record) if each.field not in known]
    faults = [each for each in found if each.recorded]
    remarks = [each.message for each in found if not each.recorded]
    return replace(
        row,
        verdict="differs" if faults and row.verdict == "ok" else row.verdict,
        differences=(*row.differences, *faults),
        remarks=(*row.remarks, *remarks, *_doubts(entry, row.record)),
    )


def _misprints(entry: Entry, paper: Record | None) -> Iterator[Difference]:
    if "title" not in entry.fields:  # one that is typeset may have been misread
        return
    cited, typed = entry.record, entry.fields.get("author", "")
    recorded = ", ".join(paper.authors) if paper and not has_rough_authors(paper) else ""
    pieces = parted_at_and(with_others(typed).removesuffix(" and others"))
    if len(pieces) < len(named(cited.authors)):
        garbled = Message("BibTeX will garble the authors. Put “and” between each two.")
        yield Difference("authors", ", ".join(cited.authors), recorded, garbled)
    if paper and paper.authors and not cited.people:
        yield Difference("authors", "", recorded, Message("The entry has no authors."))
    if paper and paper.year and not cited.year:
        yield Difference("year", "", str(paper.year), Message("The entry has no year."))


def _doubts(entry: Entry, paper: Record | None) -> Iterator[str]:
    typed = " ".join(entry.fields.get("author", "").split())
    if with_others(typed) != typed:
        yield Message("BibTeX takes “et al.” for a part of a name. Write “and others”.")
    if not (paper and typed):
        return
    pairs = zip(map(_family, entry.record.authors), map(_family, paper.authors), strict=False)
    for ours, theirs in pairs:  # either may be the one that is misspelt
        if min(len(ours), len(theirs)) >= _SHORTEST_FAMILY and OSA.distance(ours, theirs) == 1:
            yield Message("The record spells {wrong} as {right}.", wrong=ours, right=theirs)


def _family(name: str) -> str:
    """The last name, unless it has accents, which sources spell in several ways."""
    last = name.rpartition(" ")[2]
    return last.capitalize() if re.fullmatch("[A-Za-z]+", last) else ""
