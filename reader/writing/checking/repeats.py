"""Entries that cite one work twice, or that share a key."""

from collections import defaultdict
from dataclasses import replace

from reader.formats.identifiers import letters, title_key
from reader.records.checks import CheckedEntry, Difference
from reader.store.importing import authors
from reader.store.importing.cited_venues import at_one_venue, is_unpublished
from reader.store.importing.titles import is_distinctive
from reader.system import Message

_MOST_COMPARED = 20  # earlier entries of one title


def with_repeats(rows: list[CheckedEntry]) -> list[CheckedEntry]:
    """The rows, with a fault for a key that is taken, and a remark for a work that came before."""
    by_key: dict[str, CheckedEntry] = {}
    by_work: dict[object, list[CheckedEntry]] = defaultdict(list)
    result = []
    for row in rows:
        first = by_key.setdefault(row.key.lower(), row)
        earlier = by_work[row.id or title_key(row.entry.title)]
        if row.key and first is not row:
            result.append(_with_taken_key(row, first))
        elif twin := next((each for each in earlier if _are_one(each, row)), None):
            remark = Message(
                "It is the same work as {key}, on line {line}.", key=twin.key, line=twin.line
            )
            result.append(replace(row, remarks=(*row.remarks, remark)))
        else:
            result.append(row)
            earlier += [row] * (len(earlier) < _MOST_COMPARED)
    return result


def _with_taken_key(row: CheckedEntry, first: CheckedEntry) -> CheckedEntry:
    message = Message(
        "The key is taken by the entry on line {line}, so BibTeX skips this one.", line=first.line
    )
    fault = Difference("", row.key, "", message, is_mendable=False)
    return replace(row, verdict="differs", differences=(*row.differences, fault))


def _are_one(first: CheckedEntry, second: CheckedEntry) -> bool:
    ours, theirs = first.entry, second.entry
    if first.id and first.is_sure and second.is_sure:
        return True
    if not (is_distinctive(ours.title) and authors.both_signed(ours, theirs)):
        return False
    if is_unpublished(ours) or is_unpublished(theirs):
        is_one_place = is_unpublished(ours) and is_unpublished(theirs)
    else:
        is_placeless = not (ours.venue or theirs.venue) and letters(ours.url) == letters(theirs.url)
        is_one_place = ours.year == theirs.year and (is_placeless or at_one_venue(ours, theirs))
    return is_one_place and authors.same_lead(ours, theirs)
