"""The phrases that could name a group of papers, and which papers use each."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reader.discover import phrases, words
from reader.discover.model import Floats, Rows, Space, find
from reader.discover.phrases import Phrase
from reader.discover.sql import Text

Uses = NDArray[np.bool_]  # a row for each name, and a column for each paper

_MOST_NAMES = 1000  # which bounds the memory
_LEAST_SHARE_NAMED = 0.25  # of the papers, by noun phrases, or any phrase will do
# A subject is in the titles of its papers, while "estimation" or "tokens" is mostly in abstracts.
_LEAST_SHARE_IN_TITLES_OF_A_WORD = 0.45
_DOUBT = 3  # papers added to that share's divisor, as two titles prove little
_MERIT_OF_A_TERM = 1.25  # of several words that the glossary has, against any other name
_PAPERS_FOR_RARITY = 300
# Names of only these words say nothing, unless such papers are few, as in a library of medicine.
_UMBRELLA = """AI ML DNN algorithm artificial data dataset deep intelligence learning machine model
    network neural training"""
_MOST_SHARE_UNDER_THE_UMBRELLA = 0.1


def names_in(subject: Space, rows: Rows, texts: list[Text]) -> tuple[list[Phrase], Uses]:
    """The possible names in the titles of some papers, and which of the papers use them."""
    headings = [text.heading for text in texts]
    names, uses = _telling(phrases.in_titles(headings), subject, rows)
    if np.count_nonzero(uses.any(axis=0)) >= _LEAST_SHARE_NAMED * len(rows):
        return names, uses
    # The titles may be sentences, or in a language that puts its nouns first.
    return _telling(phrases.in_titles(headings, anywhere=True), subject, rows)


def _telling(names: list[Phrase], subject: Space, rows: Rows) -> tuple[list[Phrase], Uses]:
    names = names[:_MOST_NAMES]
    uses = uses_of(names, subject, rows)
    for name, users in zip(names, uses, strict=True):
        users[list(name.titles)] = True
    umbrella = set(map(words.code_of, _UMBRELLA.split()))
    is_word = np.array([len(name.codes) == 1 for name in names], bool)
    is_umbrella = np.array([umbrella.issuperset(name.codes) for name in names], bool)
    is_vague = is_word & (
        is_umbrella | (_in_titles(names, uses) < _LEAST_SHARE_IN_TITLES_OF_A_WORD)
    )
    under_it = np.count_nonzero(uses[is_umbrella & ~is_word].any(axis=0))
    if under_it > _MOST_SHARE_UNDER_THE_UMBRELLA * len(rows):
        is_vague |= is_umbrella
    return [names[index] for index in np.flatnonzero(~is_vague)], uses[~is_vague]


def uses_of(names: list[Phrase], subject: Space, rows: Rows) -> Uses:
    """Which papers have the subject terms of each name, so that no abstract need be read."""
    keys = [_keys(name) for name in names]
    wanted = np.unique(np.array([key for each in keys for key in each], np.uint32))
    papers = subject.papers[rows].tocoo()
    places, is_wanted = find(wanted, subject.keys[papers.col])
    has = np.zeros((len(wanted), len(rows)), bool)
    has[places[is_wanted], papers.row[is_wanted]] = True
    uses = [has[np.searchsorted(wanted, each)].all(axis=0) for each in keys]
    return np.array(uses, bool).reshape(len(names), len(rows))


def _keys(name: Phrase) -> list[int]:
    pairs = [
        words.pair_key(*pair)
        for pair in pairwise(name.codes)
        if min(pair) > 0 and any(map(words.is_topical, pair))
    ]
    return pairs or [code for code in name.codes if code > 0]


def _in_titles(names: list[Phrase], uses: Uses) -> Floats:
    """For each name, the share of its papers that have it in their titles."""
    counts = np.array([len(name.titles) for name in names])
    return np.asarray(counts / (uses.sum(axis=1) + _DOUBT), np.float32)


def merits(names: list[Phrase], uses: Uses) -> Floats:
    """How good each name is. It is better for being a term, and for being rare outside titles."""
    are_terms = [len(name.codes) > 1 and phrases.is_established(name) for name in names]
    as_terms = np.where(are_terms, _MERIT_OF_A_TERM, 1).astype(np.float32)
    return as_terms * np.sqrt(_in_titles(names, uses))


def name_groups(
    subject: Space, groups: list[tuple[Rows, Rows]], order: Rows, read: Callable[[Rows], list[Text]]
) -> list[str]:
    """A name for each group, given as its papers and some near them, or else its first title."""
    others = order[:_PAPERS_FOR_RARITY]
    rows = np.unique(np.concatenate([others, *(each for group in groups for each in group)]))
    texts = read(rows)
    names, uses = names_in(subject, rows, texts)
    rarity = np.log((len(others) + 2) / (uses[:, rows.searchsorted(others)].sum(axis=1) + 1))
    worths, found = merits(names, uses) * rarity, []
    for own, near in (map(rows.searchsorted, group) for group in groups):
        users = uses[:, own].sum(axis=1)
        in_titles = [len(name.titles.intersection(own.tolist())) for name in names]
        fits_half = 2 * users >= len(own)
        scores = worths * fits_half * (users + in_titles) * uses[:, near].sum(axis=1)
        if scores.any():
            found.append(spelt(names[scores.argmax()], texts))
            worths[scores.argmax()] = 0
        else:
            found.append(texts[own[0]].heading.partition("\n")[0])
    return found


def spelt(name: Phrase, texts: list[Text]) -> str:
    return phrases.spelt(name, " ".join(texts[number].abstract for number in sorted(name.titles)))
