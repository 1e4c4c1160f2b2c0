"""How an entry's authors differ from a record's. How a name is written is no difference."""

import re

from reader.formats.identifiers import letters
from reader.records.bylines import is_cut_short, named
from reader.records.paper import CHINESE, Record
from reader.store.importing.persons import is_one_person
from reader.system import Message, listed

_MOST_NAMED = 3
_MOST_COMPARED = 60  # names that are not spelt as in the other list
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


def difference(entry: Record, paper: Record) -> str:
    """A message that says what is wrong with an entry's authors, or ""."""
    cited, true = _persons(named(entry.authors)), _persons(named(paper.authors))
    if cited == true or not (cited and true):
        return ""
    if bool(CHINESE.search(cited[0])) != bool(CHINESE.search(true[0])):
        return ""
    places = _places(cited, true)
    strangers = [name for at, name in enumerate(cited) if at not in places]
    missing = [name for at, name in enumerate(true) if at not in places.values()]
    if not places:
        return Message("The authors are others: {names}.", names=_some(true))
    if is_cut_short(paper.authors):
        strangers = [name for name in strangers if cited.index(name) < max(places)]
    if is_cut_short(entry.authors):
        missing = [name for name in missing if true.index(name) < len(cited)] if strangers else []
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
    order = [places[at] for at in sorted(places)]
    if order != sorted(order) or order[0]:
        return Message("The authors are in another order: {names}.", names=_some(true, 12))
    return ""


def _places(cited: list[str], true: list[str]) -> dict[int, int]:
    """For the place of each cited name, that of the same person among the true ones."""
    places: dict[int, int] = {}
    free = dict(enumerate(true))
    for is_same in (str.__eq__, is_one_person, _is_renamed):
        for at, name in [pair for pair in enumerate(cited) if pair[0] not in places]:
            # Two authors may both be "Y. Wang", so the one at the same place is tried first.
            tried = [at] * (at in free)
            if is_same is str.__eq__ or (is_same is is_one_person and len(free) <= _MOST_COMPARED):
                tried += free
            for other in tried:
                if is_same(name, free[other]):
                    places[at] = other
                    del free[other]
                    break
    return places


def _is_renamed(first: str, second: str) -> bool:
    """Whether two names at one place in a list are one person's, who goes by more than one."""
    ours, theirs = (
        list(filter(None, map(letters, re.split(r"[\s-]", n)))) for n in (first, second)
    )
    if not (ours and theirs):
        return False
    fewer, more = sorted((set(ours), set(theirs)), key=len)
    return fewer <= more


def _some(names: list[str], most: int = _MOST_NAMED) -> str:
    if len(names) <= most + 1:
        return listed(names)
    return Message(
        "{names} and {count:,} more", names=listed(names[:most]), count=len(names) - most
    )
