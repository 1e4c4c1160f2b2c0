"""What an entry gets wrong in the typing, though it names the right work."""

import re
from collections.abc import Iterator

from rapidfuzz.distance import OSA

from reader.formats.fields.bibtex_values import parted_at_and, with_others
from reader.records.bylines import named
from reader.records.paper import Record
from reader.system import Message
from reader.writing.checking.entries import Entry

_SHORTEST_FAMILY = 5  # letters, as "Li" and "Liu" or "Wang" and "Yang" are all real


def slips(entry: Entry, paper: Record | None) -> Iterator[str]:
    cited = entry.record
    if typed := " ".join(entry.fields.get("author", "").split()):
        proper = with_others(typed)
        parted = parted_at_and(proper.removesuffix(" and others"))
        if proper != typed:
            yield Message("BibTeX takes “et al.” for a part of a name. Write “and others”.")
        if len(parted) < len(named(cited.authors)):
            yield Message("BibTeX will garble the authors. Put “and” between each two.")
    if not paper or "title" not in entry.fields:  # one that is typeset may have been misread
        return
    if paper.authors and not cited.people:
        yield Message("The entry has no authors.")
    if paper.year and not cited.year:
        yield Message("The entry has no year.")
    for ours, theirs in zip(map(_family, cited.authors), map(_family, paper.authors), strict=False):
        if min(len(ours), len(theirs)) >= _SHORTEST_FAMILY and OSA.distance(ours, theirs) == 1:
            yield Message("The record spells {wrong} as {right}.", wrong=ours, right=theirs)


def _family(name: str) -> str:
    """The last name, unless it has accents, which sources spell in several ways."""
    last = name.rpartition(" ")[2]
    return last.capitalize() if re.fullmatch("[A-Za-z]+", last) else ""
