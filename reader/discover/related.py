"""Find the papers on a query's subject that lack some of its words.

The words choose a few examples, and what those have in common finds the rest.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.discover.clues import Clue
from reader.discover.feedback import Common, in_common, standardised, top
from reader.discover.model import Floats, Model, Rows

_CANDIDATES = 1000
_NEIGHBOUR_SHARE = 0.6  # of a word's strength in a paper, from the papers most like it
_POOL = 20
_LEAST_FIT = 0.45  # of an example, against the paper that fits the words best
_EXAMPLES = 7
# The query's own words weigh 1.
_TERM_WEIGHT, _THEME_WEIGHT = 2.0, 1.0

# Against the usual example's score. A paper must do better if it has none of the words.
_LEAST_SCORE, _LEAST_SCORE_WITHOUT_WORDS = 0.22, 0.3
_MOST_ALIKE, _MOST_IN_ALL = 100, 1000

_LEAST_SENSE = 0.7
_USUAL_LIKENESS, _LEAST_LIKENESS = 0.1, 0.04  # between two examples
_WORDS_IN_A_PASSAGE = 25


class Finding(NamedTuple):
    rows: Rows  # best first
    common: Common


def find_related(
    model: Model, clues: list[Clue], allowed: NDArray[np.bool_], doubt: float
) -> Finding | None:
    """None if no paper has any of the words. `doubt` is the share of guessed words."""
    words = [clue for clue in clues if not clue.is_pair]
    if not any(clue.strength.any() for clue in words):
        return None
    by_words = _fit(model, clues)
    examples, merits, likeness = _examples(model, by_words, len(words) >= _WORDS_IN_A_PASSAGE)
    held = np.array([clue.strength > 0 for clue in words])
    weights = np.array([clue.weight for clue in words], np.float32)
    coverage = weights @ held / weights.sum()
    is_whole = held.all(axis=0)  # if by other names
    is_subject = _sense(coverage, len(words), likeness) * (1 - doubt) >= _LEAST_SENSE

    common = in_common(model, examples, merits)
    scores = (
        standardised(by_words)
        + _TERM_WEIGHT * standardised(common.by_terms)
        + _THEME_WEIGHT * standardised(common.by_themes)
    )
    least = np.where(coverage > 0, _LEAST_SCORE, _LEAST_SCORE_WITHOUT_WORDS)
    is_alike = (scores >= least * np.median(scores[examples])) & (common.by_terms + coverage > 0)
    alike = top(scores * (allowed & is_alike & is_subject), _MOST_ALIKE)
    rows = np.union1d(alike, np.flatnonzero(allowed & is_whole))
    return Finding(rows[np.argsort(-scores[rows], kind="stable")[:_MOST_IN_ALL]], common)


def _fit(model: Model, clues: list[Clue]) -> Floats:
    """How well each paper, with its neighbours, fits the words. Many count for more than often."""
    fit = np.zeros(len(model.ids), np.float32)
    for clue in clues:
        fit += clue.weight * np.sqrt((1 - _NEIGHBOUR_SHARE) * clue.strength)
    rows = top(fit, _CANDIDATES)
    fit[rows] = 0
    for clue in clues:
        around = _NEIGHBOUR_SHARE * model.by_subject.average(clue.strength, rows)
        fit[rows] += clue.weight * np.sqrt((1 - _NEIGHBOUR_SHARE) * clue.strength[rows] + around)
    return fit


def _examples(model: Model, fit: Floats, is_passage: bool) -> tuple[Rows, Floats, float]:
    """Of the best fits, those that are most like the others; their merits; how alike they are."""
    pool = top(fit, _POOL)
    if not is_passage:  # whose own paper would leave all others far behind
        pool = pool[fit[pool] >= _LEAST_FIT * fit[pool[0]]]
    papers = model.subject.papers.sparse[pool]
    cosines = (papers @ papers.T).toarray()
    np.fill_diagonal(cosines, 0)
    merits = fit[pool] * (cosines @ (fit[pool] - fit[pool].min()) + 1e-3 * fit[pool])
    best = top(merits, _EXAMPLES)
    pairs = max(len(best) * (len(best) - 1), 1)
    return pool[best], merits[best], float(cosines[np.ix_(best, best)].sum() / pairs)


def _sense(coverage: Floats, words: int, likeness: float) -> float:
    """Words on one subject come together in papers that are alike. Those of nonsense do not.

    The more words there are, the smaller the share of them that any paper is expected to have.
    """
    best = coverage[top(coverage, 3)].mean()
    return float(best * np.sqrt(words * max(likeness, _LEAST_LIKENESS) / _USUAL_LIKENESS))
