"""How an entry's authors differ from a record's. How a name is written is no difference."""

import re
from itertools import pairwise

from reader.records.bylines import is_cut_short, named
from reader.records.paper import CHINESE, Record
from reader.store.importing.persons import is_one_person, may_be_nickname
from reader.system import Message, listed

_MOST_NAMED = 3
_MOST_COMPARED = 60  # names that are not spelt as in the other list
_LAST_SHUFFLED_NEURIPS = 2012  # until then, even the first author may stand anywhere
_LAST_ROUGH_NEURIPS = 2016
_BODY = re.compile(
    r"\b(?:team|consortium|collaboration|group|labs?|research|institute|project|inc|contributors"
    r"|authors|anonymous|community|committee)\b|(?-i:AI\b)",
    re.IGNORECASE,
)


def is_by_a_body(entry: Record) -> bool:
    """Whether an organisation or "Anonymous" stands for the authors."""
    return not _persons(named(entry.authors))


def _persons(names: list[str]) -> list[str]:
    return [name for name in names if not _BODY.search(name)]


def has_rough_authors(paper: Record) -> bool:
    """Whether a record is from the years in which NeurIPS let user names and slips into them."""
    return paper.venue == "NeurIPS" and (paper.year or 0) <= _LAST_ROUGH_NEURIPS


def difference(entry: Record, paper: Record) -> str:
    """A message that says what is wrong with an entry's authors, or ""."""
    cited, true = named(entry.authors), named(paper.authors)
    if cited == true or not (_persons(cited) and _persons(true)):
        return ""
    if bool(CHINESE.search(cited[0])) != bool(CHINESE.search(true[0])):
        return ""
    places = _places(cited, true)
    if not places:
        return Message("The authors are others: {names}.", names=_some(true))
    # A source may name only a paper's first author, and not say that there are more.
    is_partial = is_cut_short(paper.authors) or (len(true) == 1 and len(cited) > 2 and 0 in places)
    last = max(places) if is_partial else len(cited)
    strangers = _persons([name for at, name in enumerate(cited[:last]) if at not in places])
    last = len(cited) * bool(strangers) if is_cut_short(entry.authors) else len(true)
    found = {true[at] for at in places.values()}  # by name, as sources do list an author twice
    missing = _persons([name for name in true[:last] if name not in found])
    if strangers and missing:
        return Message(
            "The authors include {wrong}, where the record has {right}.",
            wrong=_some(strangers),
            right=_some(missing),
        )
    if strangers:
        return Message("Not among the record’s authors: {names}.", names=_some(strangers))
    if missing:
        return Message("The authors lack {names}.", names=_some(missing))
    return _misorder([places[at] for at in sorted(places)], paper)


def _misorder(order: list[int], paper: Record) -> str:
    """A message that names two authors who have changed places, given the cited ones' places."""
    names = paper.authors
    pairs = [(at, order[0]) for at in range(order[0]) if _persons([names[at]])][:1]
    # NeurIPS lists authors as they were entered, which is often not as the paper prints them.
    if paper.venue != "NeurIPS":
        pairs += [(later, at) for at, later in pairwise(order) if later < at]
    elif (paper.year or 0) <= _LAST_SHUFFLED_NEURIPS:
        return ""
    if not pairs:
        return ""
    first, second = pairs[0]
    return Message(
        "The authors are in another order: {first} comes before {second}.",
        first=names[first],
        second=names[second],
    )


def _places(cited: list[str], true: list[str]) -> dict[int, int]:
    """For the place of each cited name, that of the same person among the true ones."""
    places: dict[int, int] = {}
    free = dict(enumerate(true))
    for is_same in (str.__eq__, is_one_person, may_be_nickname):
        for at, name in [pair for pair in enumerate(cited) if pair[0] not in places]:
            # Two authors may both be "Y. Wang", so the one at the same place is tried first.
            tried = [at] * (at in free)
            if is_same is str.__eq__ or len(free) <= _MOST_COMPARED:
                tried += free
            for other in tried:
                if is_same(name, free[other]):
                    places[at] = other
                    del free[other]
                    break
    return places


def _some(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return Message(
        "{names} and {count:,} more",
        names=listed(names[:_MOST_NAMED]),
        count=len(names) - _MOST_NAMED,
    )
