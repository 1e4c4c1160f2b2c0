"""A query on a bibliography's entry, for a work that the library lacks and so has not indexed."""

import re
from collections.abc import Callable
from functools import partial

from reader.records.paper import CHINESE
from reader.records.references import Work
from reader.search.query import Address, And, Flag, Named, Not, Or, Phrase, Query, Years

Test = Callable[[Work], object]

_YEAR = re.compile(r"(?<![\d.:/–-])(?:19|20)\d\d(?![\d–-]|\.\d)")
_PRINTED = ("", "title", "author")  # the fields that an entry has


def test_for(query: Query) -> Test:
    """A word also finds those that begin with it, as there are no stems here."""
    match query:
        case And(parts):
            return partial(_holds, all, list(map(test_for, parts)))
        case Or(parts):
            return partial(_holds, any, list(map(test_for, parts)))
        case Not(part):
            excluded = test_for(part)
            return lambda work: not excluded(work)
        case Phrase(words, field) if field in _PRINTED:
            start = "" if not words or CHINESE.match(words[0]) else r"\b"
            find = re.compile(start + r"\W*".join(map(re.escape, words)), re.IGNORECASE).search
            return lambda work: find(work.title if field == "title" else work.entry)
        case Named("venue", name):
            return test_for(Phrase(tuple(name.split())))
        case Address(_, otherwise):
            return test_for(otherwise)
        case Years(first, last):
            return lambda work: any(first <= int(it) <= last for it in _YEAR.findall(work.entry))
    return lambda work: query == Flag("is:unread")  # it has no other mark


def _holds(how: Callable[..., bool], tests: list[Test], work: Work) -> bool:
    return how(test(work) for test in tests)
