"""Split a query into words that a related paper may lack, and conditions that it must meet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from reader.search.author_names import Person
from reader.search.catalogue import Mask
from reader.search.glossary import Glossary
from reader.search.query import (
    Address,
    And,
    Meaning,
    Named,
    Not,
    Or,
    Phrase,
    Query,
    Translation,
    Years,
    wanted_phrases,
)
from reader.search.scoring import Scores
from reader.search.snapshot import Snapshot

Choice = tuple[Phrase, ...]  # a word of the query and its alternatives

_LEAST_WORDS_IN_A_PASSAGE = 40
_MOST_WORDS_WITH_A_NAME = 5
LIKE_A_MENTION = np.float32(0.45)  # the strength of a word that an abstract has once
_TOO_COMMON_TO_MISLEAD = 3_000  # papers, among which those of a namesake do not count for much
_YEAR = re.compile("(19|20)[0-9]{2}")
_SHARE_OF_A_NAME = 0.85  # a word is a name if this share of its papers have it as an author


@dataclass(frozen=True)
class RelatedQuery:
    """What `discover` needs to find a query's related papers. Valid in the searcher's `with`."""

    text: str
    choices: list[Choice]  # in the order typed
    fitting: Mask  # the papers that meet the conditions, but are no exact match
    allowed: Mask  # those of them that are in the view
    mine: Mask
    present: Mask  # the library without its Trash
    strength: Callable[[Phrase], Scores]
    in_own_words: Callable[[Phrase], Mask]
    glossary: Glossary
    doubt: float  # the share of the words that were corrected, if nothing matches even so
    is_sentence: bool


def words_and_conditions(query: Query, mask: Callable[[Query], Mask]) -> tuple[list[Choice], Query]:
    """A query's subject words and its conditions. No words if every part is a condition."""
    parts = list(_conjuncts(query))
    free = [place for place, part in enumerate(parts) if _is_free(part)]
    if len(free) >= _LEAST_WORDS_IN_A_PASSAGE:  # a pasted passage's quotes are no operators
        free += [place for place in range(free[0], free[-1]) if _is_prose(parts[place])]
    if len(free) <= _MOST_WORDS_WITH_A_NAME:
        free = [place for place in free if not _is_an_author(parts[place], mask)]
    else:  # in a sentence, an address is no condition, nor is a misremembered quotation
        free += [
            place
            for place, part in enumerate(parts)
            if isinstance(part, Address) or (_is_quotation(part) and not mask(part).any())
        ]
    choices = [
        choice
        for part in parts
        if free
        and (choice := tuple(wanted_phrases(part)))
        and choice[0].field_name in ("", "title", "abstract")
    ]
    loose = set(free)
    return choices, And(tuple(part for place, part in enumerate(parts) if place not in loose))


def _conjuncts(query: Query) -> Iterator[Query]:
    if isinstance(query, And) and not isinstance(query, Person):
        for part in query.parts:
            yield from _conjuncts(part)
    elif isinstance(query, Translation):
        for term in _conjuncts(query.parts[1]):
            yield Or((term, term.chinese)) if isinstance(term, Meaning) else term
    else:
        yield query


def _is_free(query: Query) -> bool:
    if isinstance(query, And | Or):
        return all(map(_is_free, query.parts))
    return isinstance(query, Phrase) and not (query.field_name or query.is_quoted)


def _is_quotation(query: Query) -> bool:
    return isinstance(query, Phrase) and query.is_quoted and not query.field_name


def _is_prose(query: Query) -> bool:
    inner = query.part if isinstance(query, Not) else query
    return isinstance(inner, Phrase) and not inner.field_name


def _is_an_author(query: Query, mask: Callable[[Query], Mask]) -> bool:
    """An author's name stays a condition, as papers by others are not what was asked for."""
    if not isinstance(query, Phrase):
        return False
    as_author = np.count_nonzero(mask(Phrase(query.words, "author")))
    return bool(as_author > _SHARE_OF_A_NAME * np.count_nonzero(mask(Phrase(query.words))))


def is_year(phrase: Phrase) -> bool:
    return bool(_YEAR.fullmatch(phrase.text))


def strength_of(phrase: Phrase, snapshot: Snapshot) -> Scores:
    """How strongly each paper has a phrase, from 0 to 1.

    What people remember of a paper includes its venue, its year and its authors.
    """
    scores, catalogue = snapshot.scores(phrase), snapshot.catalogue
    strength = snapshot.own_words.saturation(scores)
    if len(phrase.words) > 1:
        return strength
    if is_year(phrase):
        year = int(phrase.text)
        return np.maximum(strength, catalogue.in_years(Years(year, year)) * LIKE_A_MENTION)
    if catalogue.has_venue_acronym(phrase.text):
        return np.maximum(strength, catalogue.named(Named("venue", phrase.text)) * LIKE_A_MENTION)
    if np.count_nonzero(scores > 0) > _TOO_COMMON_TO_MISLEAD:
        return strength
    as_author = snapshot.mask(replace(phrase, field_name="author"))
    if as_author.any() and not _is_an_author(phrase, snapshot.mask):  # "GAN" does not mean Dr Gan
        strength[as_author & ~snapshot.mask(replace(phrase, field_name="abstract"))] = 0
    return strength
