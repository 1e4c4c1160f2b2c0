"""BM25, which ranks both the papers' own text and that of their PDFs."""

import math

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

_SATURATION = 1.2  # BM25's k1
_PREFIX_WEIGHT = 0.5  # of a word that only starts with what is being typed


def ceiling(found: int, documents: int) -> float:
    """The score that a phrase approaches as it is repeated, if `found` documents have it."""
    return math.log(1 + (documents + 1 - found + 0.5) / (found + 0.5)) * (_SATURATION + 1)


def bm25(frequencies: Scores, documents: int) -> Scores:
    """Turn one phrase's weighted frequencies into its scores, in place."""
    places = (frequencies > 0).nonzero()[0]
    if found := len(places):
        counts = frequencies[places]
        frequencies[places] = counts / (counts + _SATURATION) * ceiling(found, documents)
    return frequencies


def better_reading(whole: Scores, prefix: Scores) -> Scores:
    """The scores of a half-typed word: as a whole word, or at half weight as a prefix."""
    return np.asarray(np.maximum(whole, np.float32(_PREFIX_WEIGHT) * prefix))
