"""Why a paper is suggested or related, in words that a person would use."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from reader.discover import words
from reader.discover.clues import Clue
from reader.discover.feedback import SharedTerms
from reader.discover.model import Floats, Model
from reader.discover.sql import Text
from reader.search import Marker
from reader.search.query import Or
from reader.system import Message

_MOST_TERMS = 3
_MOST_WORDS = 4
_WORDS_IN_A_SHORT_QUERY = 4
_MOST_UNSPACED_CHARACTERS = 8
_LEAST_SHARE_OF_BEST = 0.1


def shared_terms(model: Model, row: int, other: int, text: Text) -> list[str]:
    """The phrases of a paper's text that do most to make it similar to another paper."""
    return _best_phrases(_shared_weights(model, row, *model.subject.papers.row(other)), text)


def why_related(
    model: Model, row: int, text: Text, clues: list[Clue], common: SharedTerms
) -> list[str]:
    """What the paper says in place of the query's words, what it is about, and what it lacks."""
    source = f"{text.abstract}\n{text.heading}"
    missing = [clue for clue in clues if not clue.is_verbatim[row]]
    typed = {word for clue in clues for word in clue.phrase.words}
    others = Marker(
        Or(tuple(o for clue in missing for o in clue.others if not typed >= set(o.words)))
    )
    names = [source[start:end] for start, end in others.spans(source, "abstract")[:1]]
    terms = _best_phrases(_shared_weights(model, row, common.terms, common.weights), text)
    terms = [term for term in terms if not any(words.repeats(term, name) for name in names)]
    if not (names or terms):
        terms = [clue.typed for clue in clues if clue.is_verbatim[row]][:_MOST_TERMS]
    lacks = [clue.typed for clue in missing if not (names and clue.strength[row])]
    # Every paper lacks most words of a sentence, so naming those would say nothing.
    parts = [
        (names, Message("Says “{name}”", name="".join(names))),
        (terms, Message("About {terms}", terms=", ".join(terms))),
        (
            lacks and len(clues) <= _WORDS_IN_A_SHORT_QUERY,
            Message("Lacks “{words}”", words=" ".join(lacks)),
        ),
    ]
    return [message for is_due, message in parts if is_due] or [Message("Like the best matches")]


def _best_phrases(weights: dict[int, float], text: Text) -> list[str]:
    # The abstract comes first, as a title's capitals are not the words' own.
    source = f"{text.abstract}\n{text.heading}"
    scores: dict[tuple[int, ...], float] = {}
    spellings = defaultdict(list)
    for run in _shared_runs(source, weights):
        codes = tuple(word.code for word in run)
        keys = [*codes, *(words.pair_key(*pair) for pair in pairwise(codes))]
        scores[codes] = sum(weights.get(key, 0) for key in keys)
        spellings[codes].append(source[run[0].start : run[-1].end])

    chosen: list[str] = []
    used: set[int] = set()
    least = _LEAST_SHARE_OF_BEST * max(scores.values(), default=0)
    for codes in sorted(scores, key=scores.__getitem__, reverse=True):
        spelling = min(spellings[codes], key=lambda each: sum(map(str.isupper, each)))
        repeats = used & set(codes) or any(words.repeats(spelling, each) for each in chosen)
        if scores[codes] >= least and not repeats:
            chosen.append(spelling)
            used.update(codes)
    return chosen[:_MOST_TERMS]


def _shared_weights(
    model: Model, row: int, theirs: NDArray[np.int32], their_weights: Floats
) -> dict[int, float]:
    ours, our_weights = model.subject.papers.row(row)
    terms, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    products = our_weights[here] * their_weights[there]
    return dict(zip(model.subject.keys[terms].tolist(), products.tolist(), strict=True))


def _shared_runs(source: str, weights: dict[int, float]) -> list[list[words.Word]]:
    """The runs of words in a text whose every neighbouring pair is a term in `weights`."""
    runs: list[list[words.Word]] = []
    previous = 0
    for word in words.located(source):
        most = _MOST_UNSPACED_CHARACTERS if words.is_unspaced(source[word.start]) else _MOST_WORDS
        if previous and words.pair_key(previous, word.code) in weights and len(runs[-1]) < most:
            runs[-1].append(word)
        elif word.code:
            runs.append([word])
        previous = word.code
    for run in runs:
        while run and not words.is_topical(run[0].code):
            del run[0]
    return [
        run for run in runs if run and run[0].code in weights and run[-1].end - run[0].start > 1
    ]
