"""Relevance feedback: what a few papers have in common, and how much of it each other paper has."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.discover.model import Floats, Model, Rows

_MOST_TERMS = 60
_IMAGINED_PAPERS = 50  # with a score of 0, which steady the mean in a small library


class SharedTerms(NamedTuple):
    terms: NDArray[np.int32]  # columns of `Model.subject`
    weights: Floats
    by_terms: Floats  # each paper's score by those terms
    by_themes: Floats


def in_common(model: Model, rows: Rows, shares: Floats) -> SharedTerms:
    """The terms and themes that some papers share. A term must be in at least two of them."""
    papers = [model.subject.papers.row(row) for row in rows]
    every = np.concatenate([terms for terms, _ in papers])
    terms, places, users = np.unique(every, return_inverse=True, return_counts=True)
    shares = (shares / shares.sum()).astype(np.float32)
    parts = [share * weights for share, (_, weights) in zip(shares, papers, strict=True)]
    weights = np.bincount(places, np.concatenate(parts)).astype(np.float32)
    weights[users < min(2, len(rows))] = 0
    best = top(weights, _MOST_TERMS)
    # The square root, as having many of the terms says more than repeating one.
    by_terms = model.score_by_terms(terms[best], weights[best], rooted=True)
    by_themes = model.themes @ (shares @ model.themes[rows])
    return SharedTerms(terms[best], weights[best], by_terms, by_themes)


def top(scores: Floats, count: int) -> Rows:
    """The indexes of the `count` highest scores above zero, highest first."""
    places = np.flatnonzero(scores > 0)
    if len(places) > count:
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def standardised(scores: Floats) -> Floats:
    """Scores in standard deviations from their mean, so that different kinds can be added."""
    every = np.append(scores, np.zeros(_IMAGINED_PAPERS, np.float32))
    return np.asarray((scores - every.mean()) / (every.std() + np.float32(1e-9)), np.float32)
