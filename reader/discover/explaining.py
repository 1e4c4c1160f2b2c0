"""The words that two papers have in common, as a person would name them."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from reader.discover import words
from reader.discover.model import Model
from reader.discover.sql import Text

_MOST_TERMS = 3
_MOST_WORDS = 4
_MOST_UNSPACED_CHARACTERS = 8
_LEAST_SHARE_OF_BEST = 0.1


def shared_terms(model: Model, row: int, other: int, text: Text) -> list[str]:
    """The phrases of `text`, which is that of `row`, that add most to its likeness to `other`."""
    weights = _shared_weights(model, row, other)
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


def _shared_weights(model: Model, row: int, other: int) -> dict[int, float]:
    (ours, our_weights), (theirs, their_weights) = map(model.subject.papers.row, (row, other))
    terms, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    products = our_weights[here] * their_weights[there]
    return dict(zip(model.subject.keys[terms].tolist(), products.tolist(), strict=True))


def _shared_runs(source: str, weights: dict[int, float]) -> list[list[words.Word]]:
    """Stretches of the text in which the other paper has every pair of neighbouring words."""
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
        while run and not words.is_telling(run[0].code):
            del run[0]
    return [
        run for run in runs if run and run[0].code in weights and run[-1].end - run[0].start > 1
    ]
