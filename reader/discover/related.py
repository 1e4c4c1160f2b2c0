"""Find the papers on a query's subject that lack some of its words.

The words choose a few examples, and what those have in common finds the rest.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.discover.clues import Clue
from reader.discover.feedback import SharedTerms, in_common, standardised, top
from reader.discover.model import Floats, Model, Rows
from reader.search.related_query import RelatedQuery

_CANDIDATES = 1000
_NEIGHBOUR_SHARE = 0.6  # of a word's strength in a paper, the part that its neighbours give
_POOL = 20
_LEAST_FIT = 0.45  # of an example, against the paper that fits the words best
_EXAMPLES = 7
# The weights of what the examples share, where the query's own words weigh 1.
_TERM_WEIGHT, _THEME_WEIGHT = 2.0, 1.0

# A paper's score is measured against the usual example's. The bar rises with the length of the
# list, exact matches included, as a long list needs no doubtful papers.
_LOWEST_BAR, _HIGHEST_BAR, _LONG_LIST = 0.2, 0.6, 100
_LEAST_DEVIATIONS = 1.3  # standard deviations above the mean, as examples may be poor
_KEY_WORD_SHARE = 0.7  # a key word is one that this share of the examples have
_COST_OF_A_KEY_WORD = 0.12  # to a paper that lacks it, unless its neighbours have it
_WORDS_IN_A_NAME = 3  # a query this short is a subject's name
_COST_OF_THE_RAREST_WORD = 0.15  # to a paper that lacks that word of a name
_ENOUGH_NEIGHBOURS = 0.25
_LEAST_EXAMPLES_TO_VOUCH = 3  # for a paper that has none of the words
_MOST_ALIKE, _MOST_IN_ALL = 200, 1000

_LEAST_COHERENCE = 0.7
_LIKENESSES, _USUAL_LIKENESS = (0.04, 0.15), 0.1  # the examples' mean cosine: bounds, and usual
_WORDS_IN_A_PASSAGE = 25


class RelatedRows(NamedTuple):
    among: Callable[[NDArray[np.bool_]], Rows]  # best first, given the allowed papers by id
    common: SharedTerms


def find_related(model: Model, query: RelatedQuery, clues: list[Clue]) -> RelatedRows | None:
    """The model's rows of the related papers, or None if no paper has any of the words."""
    words = [clue for clue in clues if not clue.is_pair]
    if not any(clue.strength.any() for clue in words):
        return None
    held = np.array([clue.strength > 0 for clue in words])
    weights = np.array([clue.weight for clue in words], np.float32)
    coverage = weights @ held / weights.sum()

    by_words = _fit(model, clues)
    examples, merits, likeness = _examples(model, by_words, len(words) >= _WORDS_IN_A_PASSAGE)
    common = in_common(model, examples, merits)
    scores = (
        standardised(by_words)
        + _TERM_WEIGHT * standardised(common.by_terms)
        + _THEME_WEIGHT * standardised(common.by_themes)
    )
    stands_out = scores >= _LEAST_DEVIATIONS * (1 + _TERM_WEIGHT + _THEME_WEIGHT)
    scores /= max(np.median(scores[examples]), 1e-6)
    best = top(scores, _CANDIDATES)
    key_words = held[held[:, examples] @ merits >= _KEY_WORD_SHARE * merits.sum()]
    scores -= _COST_OF_A_KEY_WORD * _lack(model, key_words, best)
    if len(words) <= _WORDS_IN_A_NAME:
        scores -= _COST_OF_THE_RAREST_WORD * _lack(model, held[[weights.argmax()]], best)

    present = query.present.take(model.ids, mode="clip")
    is_exact = np.all([clue.is_verbatim for clue in words], axis=0) & present
    # A paper that says the same by other names is wanted, whatever else it is about.
    sure = np.flatnonzero(np.all([clue.is_sure for clue in words], axis=0) & ~is_exact)
    alike = sure[:0]
    if _coherence(coverage, len(words), likeness) * (1 - query.doubt) >= _LEAST_COHERENCE:
        is_vouched = (common.by_terms > 0) & (len(examples) >= _LEAST_EXAMPLES_TO_VOUCH)
        alike = _over_the_bar(
            scores * (present & stands_out & (is_vouched | (coverage > 0))), is_exact
        )

    def among(allowed: NDArray[np.bool_]) -> Rows:
        named, near = (rows[allowed.take(model.ids[rows], mode="clip")] for rows in (sure, alike))
        rows = np.union1d(named, near[:_MOST_ALIKE])
        return rows[np.argsort(-scores[rows], kind="stable")[:_MOST_IN_ALL]]

    return RelatedRows(among, common)


def _over_the_bar(scores: Floats, is_exact: NDArray[np.bool_]) -> Rows:
    """The rows whose scores pass a bar that rises with rank. Filters do not change the ranks."""
    rows = top(scores, _CANDIDATES)
    places = np.count_nonzero(is_exact) + np.cumsum(~is_exact[rows])
    bars = _LOWEST_BAR + (_HIGHEST_BAR - _LOWEST_BAR) * np.minimum(places / _LONG_LIST, 1) ** 3
    return np.asarray(rows[scores[rows] >= bars])


def _lack(model: Model, key_words: NDArray[np.bool_], rows: Rows) -> Floats:
    """How far each paper and its neighbours lack the key word that they have least, from 0 to 1."""
    lack = np.zeros(len(model.ids), np.float32)
    for has in key_words:
        nearby = np.zeros_like(lack)
        nearby[rows] = model.by_subject.average(has.astype(np.float32), rows) / _ENOUGH_NEIGHBOURS
        lack = np.maximum(lack, (1 - nearby) * ~has)
    return lack


def _fit(model: Model, clues: list[Clue]) -> Floats:
    """How well each paper, with its neighbours, fits the clues. More words beat repeats of one."""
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
    """The well-fitting papers that are most alike, with their weights and their mean cosine."""
    pool = top(fit, _POOL)
    if not is_passage:  # a pasted passage fits its own paper far better than any other
        pool = pool[fit[pool] >= _LEAST_FIT * fit[pool[0]]]
    papers = model.subject.papers[pool]
    cosines = (papers @ papers.T).toarray()
    np.fill_diagonal(cosines, 0)
    merits = fit[pool] * (cosines @ (fit[pool] - fit[pool].min()) + 1e-3 * fit[pool])
    best = top(merits, _EXAMPLES)
    pairs = max(len(best) * (len(best) - 1), 1)
    return pool[best], merits[best], float(cosines[np.ix_(best, best)].sum() / pairs)


def _coherence(coverage: Floats, words: int, likeness: float) -> float:
    """How surely the query has one subject: its words occur together, in papers that are alike.

    The more words there are, the smaller the share of them that any paper is expected to have.
    """
    best = coverage[top(coverage, 3)].mean()
    return float(best * np.sqrt(words * np.clip(likeness, *_LIKENESSES) / _USUAL_LIKENESS))
