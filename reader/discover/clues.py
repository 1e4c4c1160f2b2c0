"""The words of a query as clues to its subject, each with the other ways of saying it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reader.discover import words
from reader.discover.model import Floats, Model, Rows
from reader.records.paper import CHINESE
from reader.search.query import Phrase
from reader.search.questions import is_grammar
from reader.search.related_query import LIKE_A_MENTION, RelatedQuery, is_year
from reader.search.words import stems
from reader.search.words import words as split

_STOCK_WEIGHT = 0.5  # of a word such as "efficient", against an equally rare topical one
_PAIR_WEIGHT = 0.2
_MOST_WORDS_WITH_PAIRS = 60
_MOST_WORDS = 150
_LONGEST_NAME = 8
_LONGEST_DOUBTFUL = 2  # letters of an ambiguous abbreviation, such as "SD"
# An abbreviation counts if this share of its papers use capitals, or "MAP" would match "map".
_LEAST_SHARE_IN_CAPITALS = 0.5
_TYPED_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Clue:
    """A word or pair of words from a query, and how strongly each paper has it."""

    phrase: Phrase
    typed: str  # the phrase with the user's capitals
    others: tuple[Phrase, ...]  # synonyms, abbreviations and what they stand for
    strength: Floats  # from 0 to 1, for each row of the model
    users: Rows  # where that is above 0
    noted: Rows  # the papers that have it in a note, a highlight or a comment
    is_verbatim: NDArray[np.bool_]  # whether the paper has the phrase itself
    is_sure: NDArray[np.bool_]  # whether it has the phrase, or an unambiguous name for it
    weight: float
    strangeness: float  # from 0 if every paper has it, to 1 if none has
    is_pair: bool


def clues_in(query: RelatedQuery, model: Model) -> list[Clue]:
    """A clue for each meaningful word, even if no paper has it, and for each pair that occurs."""
    sequence, others = _words_of(query)
    is_short = len(sequence) <= _MOST_WORDS_WITH_PAIRS
    if is_short:
        for start, end, name in _other_names(sequence, query, model):
            for word in sequence[start:end]:
                others[word].append(name)
    telling = sorted(filter(_worth, dict.fromkeys(sequence)), key=_worth, reverse=True)
    as_typed = {word.lower(): word for word in reversed(_TYPED_WORD.findall(query.text))}
    clue_of = partial(_clue, query, model, as_typed)
    found = [clue_of(word, others[word], _worth(word)) for word in telling[:_MOST_WORDS]]
    for first, second in dict.fromkeys(pairwise(sequence)) if is_short else ():
        if _worth(first) and _worth(second):
            pair = Phrase(first.words + second.words, "", second.ending)
            both = [name for name in others[first] if name in others[second]]
            found.append(clue_of(pair, both, _PAIR_WEIGHT, is_pair=True))
    return [clue for clue in found if not clue.is_pair or len(clue.users)]


def _words_of(query: RelatedQuery) -> tuple[list[Phrase], dict[Phrase, list[Phrase]]]:
    """A query's words in order, and the alternatives that the query itself gives for each."""
    sequence: list[Phrase] = []
    others: dict[Phrase, list[Phrase]] = defaultdict(list)
    for usual, *rest in query.choices:
        # A word that is being typed is taken as whole, if it is one.
        if usual.ending == "either" and query.strength(usual.readings()[0]).any():
            usual = usual.readings()[0]
        parts = [Phrase(usual.words, "", usual.ending)]
        if all(len(word) > 1 and word.isalpha() for word in usual.words):  # not "GPT-2" or Chinese
            parts = [Phrase((word,)) for word in usual.words[:-1]]
            parts.append(Phrase(usual.words[-1:], "", usual.ending))
        for part in parts:
            others[part] += rest
        sequence += parts
    return sequence, others


def _worth(phrase: Phrase) -> float:
    if is_grammar(phrase):
        return 0
    if len(phrase.words) > 1 or is_year(phrase):
        return 1
    code = words.code_of(phrase.words[0])
    return 1 if words.is_topical(code) else _STOCK_WEIGHT if code else 0


def _other_names(
    sequence: list[Phrase], query: RelatedQuery, model: Model
) -> Iterator[tuple[int, int, Phrase]]:
    """Synonyms and abbreviations, each after the start and end of the words that it stands for."""
    flat = [word for phrase in sequence for word in phrase.words]
    places = [place for place, phrase in enumerate(sequence) for _ in phrase.words]
    known, stemmed = model.abbreviations, tuple(stems(flat))

    def is_distinct(short: str) -> bool:
        if not words.code_of(short):  # such as "IT", and slow to count
            return False
        users = np.count_nonzero(query.strength(Phrase(tuple(split(short)))))
        return bool(known.users[short] >= _LEAST_SHARE_IN_CAPITALS * users)

    names = [
        (start, end, tuple(split(name)))
        for start, end, term in query.glossary.terms_in(flat)
        for name in (*term.english, term.chinese[0])
    ]
    for start in range(len(flat)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(flat)) + 1):
            short, meanings = known.spelt_out(stemmed[start:end])
            if meanings and is_distinct(short):
                names += [(start, end, meaning) for meaning in meanings]
            if (short := known.shortened(stemmed[start:end])) and is_distinct(short):
                names.append((start, end, tuple(split(short))))
    for start, end, name in names:
        if tuple(stems(list(name))) != stemmed[start:end]:
            yield places[start], places[end - 1] + 1, Phrase(name)


def _clue(
    query: RelatedQuery,
    model: Model,
    as_typed: dict[str, str],
    phrase: Phrase,
    others: list[Phrase],
    worth: float,
    *,
    is_pair: bool = False,
) -> Clue:
    strength = np.zeros(len(query.present), np.float32)
    is_sure, is_noted, used = strength > 0, strength > 0, []
    for each in dict.fromkeys([phrase, *others]):
        if (own := query.strength(each)).any():
            np.maximum(strength, own, out=strength)
            if each == phrase or len(each.text) > _LONGEST_DOUBTFUL or CHINESE.search(each.text):
                is_sure |= own > 0
            if not is_pair:
                is_noted |= query.in_own_words(each)
            used.append(each)
    strength = (strength * query.present).take(model.ids, mode="clip")
    users, papers = np.flatnonzero(strength > 0), int(np.count_nonzero(query.present))
    rarity, utmost = (math.log((papers + 1) / (count + 0.5)) for count in (len(users), 0))
    if not len(users) and CHINESE.search(phrase.text):  # a gap in the glossary, not nonsense
        rarity /= 2
    # Papers repeat the words that name their subject. An everyday word is only rare among them.
    emphasis = float(strength.sum() + LIKE_A_MENTION) / (len(users) + 1)
    return Clue(
        phrase,
        as_typed.get(phrase.text, phrase.text),
        tuple(each for each in used if each != phrase),
        strength,
        users,
        users[is_noted.take(model.ids[users], mode="clip")] if is_noted.any() else users[:0],
        (query.strength(phrase) > 0).take(model.ids, mode="clip"),
        is_sure.take(model.ids, mode="clip"),
        worth * (1 + rarity) * emphasis,
        rarity / utmost,
        is_pair,
    )
