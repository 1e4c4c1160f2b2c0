"""The papers that a paragraph of a draft might cite.

A paper is close as far as it answers the paragraph as a question, is worded like it, is like the
papers that it cites, and is named in it.
"""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from reader.discover import ranking, words
from reader.discover.best_matches import Matcher
from reader.discover.clues import Clue, clues_in
from reader.discover.feedback import top
from reader.discover.model import Floats, Model, Rows, find, scaled
from reader.discover.sql import Text
from reader.search.related_query import RelatedQuery

_CANDIDATES = 500  # by each measure
_TITLES_READ = 100
_LEAST_SHARE_ON_THEMES = 0.2
_GOOD_MATCH = 1.1  # against the rarity of a word that one paper has
_NEARLY_ALL = 0.7  # of the weight of a paragraph's words
_BAR, _BAR_FOR_MINE = 0.3, 0.6  # against the best, and against the second best


def closest(
    model: Model,
    paragraph: RelatedQuery,
    cited_here: Rows,
    left_out: Rows,
    texts: Callable[[Rows], Iterable[Text]],
    limit: int,
) -> Rows:
    """The closest papers, those that are the user's own first."""
    # Chinese terms have become English here.
    prose = " ".join(usual.text for usual, *_ in paragraph.choices)
    measures = _by_prose(model, prose, clues_in(paragraph, model))
    if len(cited_here):
        measures.append(ranking.likeness(model, cited_here))
        measures[-1][cited_here] = 0
    if not measures:
        return left_out[:0]
    # Cited papers set the scale too, so that none is suggested once all close ones are cited.
    scores = np.sum(list(map(scaled, measures)), axis=0)
    scores *= scores >= _BAR * scores.max()
    scores[left_out] = 0
    is_mine = paragraph.mine.take(model.ids, mode="clip")
    rows = np.union1d(top(scores, _TITLES_READ), top(scores * is_mine, limit))
    said = {word.code for word in words.located(prose)}
    scores[rows] += [_naming(text.heading.partition("\n")[0], said) for text in texts(rows)]
    return rows[_mine_first(scores[rows], is_mine[rows], limit)]


def _by_prose(model: Model, prose: str, clues: list[Clue]) -> list[Floats]:
    """Each paper's match and its likeness in wording, or neither if the prose has no subject."""
    if not any(len(clue.users) for clue in clues):
        return []
    terms, weights = _terms_of(prose, model)
    matcher, by_terms = Matcher(model, clues), model.score_by_terms(terms, weights)
    rows = np.union1d(top(matcher.by_words(), _CANDIDATES), top(by_terms, _CANDIDATES))
    match = np.zeros_like(by_terms)
    match[rows] = matcher.scores(rows)
    # Thanks, an outline or "See also" is on no theme, and fits no paper well.
    is_on_a_theme = _share_on_themes(model, terms, weights) >= _LEAST_SHARE_ON_THEMES
    return [match, by_terms] if is_on_a_theme or _fits_well(match.max(), clues, model) else []


def _terms_of(text: str, model: Model) -> tuple[NDArray[np.int32], Floats]:
    """A text's subject terms, weighed as a paper's are."""
    space = model.subject
    keys, counts = np.unique(words.terms("", text).subject, return_counts=True)
    columns, is_known = find(space.keys[: space.learnt_keys], keys)
    terms = columns[is_known].astype(np.int32)
    weights = np.sqrt(counts[is_known], dtype=np.float32) * space.rarity[terms]
    return terms, weights / (np.linalg.norm(weights) or 1)


def _share_on_themes(model: Model, terms: NDArray[np.int32], weights: Floats) -> float:
    places, is_known = find(model.theme_terms, terms)
    return float(np.linalg.norm(weights[is_known] @ model.theme_axes[places[is_known]]))


def _fits_well(match: float, clues: list[Clue], model: Model) -> bool:
    """A short paragraph has little to match, so there it is enough that a paper has most of it."""
    good = _GOOD_MATCH * (1 + math.log(len(model.ids)))
    nearly_all = _NEARLY_ALL * sum(clue.weight for clue in clues if not clue.is_pair)
    return bool(match >= np.clip(nearly_all, good / 3, good))


def _naming(title: str, said: set[int]) -> float:
    """How much a paragraph has of a title, and of the name before its colon, from 0 to 1."""

    def share(text: str) -> float:
        codes = [word.code for word in words.located(text) if word.code]
        return sum(code in said for code in codes) / max(len(codes), 1)

    return (share(title) + (share(title.partition(":")[0]) == 1)) / 2


def _mine_first(scores: Floats, is_mine: NDArray[np.bool_], limit: int) -> Rows:
    """The user's own papers need not be quite as close, but only for half of the places."""
    if not len(ranked := top(scores, len(scores))):
        return ranked
    is_close = scores >= _BAR_FOR_MINE * scores[ranked[:2][-1]]
    lifted = top(scores * (is_mine & is_close), (limit + 1) // 2)
    chosen = np.append(lifted, ranked[~np.isin(ranked, lifted)])[:limit]
    return chosen[np.argsort(~is_mine[chosen], kind="stable")]
