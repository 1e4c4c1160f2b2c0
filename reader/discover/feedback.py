"""Relevance feedback: what a few papers have in common, and how much of it each other paper has."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.discover.model import Floats, Model, Rows

_MOST_TERMS = 60


class SharedTerms(NamedTuple):
    terms: NDArray[np.int32]  # columns of `Model.subject`
    weights: Floats
    scores: Floats  # each paper's, by those terms


def summed_terms(
    model: Model, rows: Rows, shares: Floats
) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """The subject terms of some papers, and each one's weight in them, by the papers' shares."""
    papers = [model.subject.papers.row(row) for row in rows]
    terms, places = np.unique(np.concatenate([terms for terms, _ in papers]), return_inverse=True)
    parts = [share * weights for share, (_, weights) in zip(shares, papers, strict=True)]
    return terms, np.asarray(np.bincount(places, np.concatenate(parts)), np.float64)


def in_common(model: Model, rows: Rows, shares: Floats) -> SharedTerms:
    """The terms that weigh most in some papers together."""
    terms, sums = summed_terms(model, rows, shares)
    weights = sums.astype(np.float32)
    best = top(weights, _MOST_TERMS)
    return SharedTerms(terms[best], weights[best], model.score_by_terms(terms[best], weights[best]))


def top(scores: Floats, count: int) -> Rows:
    """The indexes of the `count` highest scores above zero, highest first."""
    places = np.flatnonzero(scores > 0)
    if len(places) > count:
        places = places[scores[places] >= np.partition(scores[places], -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]
