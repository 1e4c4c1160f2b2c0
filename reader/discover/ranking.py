"""Score papers by their likeness to others."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.discover.feedback import summed_terms, top
from reader.discover.model import Floats, Model, Rows, Sparse, ThemeRows, unit_rows
from reader.discover.sql import Text

# Likeness is the cosine of the subject terms, plus this much of the cosine of the themes.
_THEME_WEIGHT = 0.15

# Rocchio's weights, in which the liked papers together weigh 1.
_AVERAGE_PAPER_WEIGHT = 0.5
_DISLIKED_WEIGHT = 0.45
_DISLIKES_FOR_HALF_WEIGHT = 5
# A small library cannot tell a stock phrase from a rare one, so its subject terms weigh more.
_PAPERS_FOR_EQUAL_SUBJECT_WEIGHT = 50

_SAME_INTEREST = 0.3  # the least cosine between themes
_MOST_INTERESTS = 12
_PLACES_PER_INTEREST = 5
_MOST_PAPERS_COMPARED = 300  # pair by pair


def likeness(model: Model, rows: Rows) -> Floats:
    """How like the mean of a few papers each paper is. Zero means that they share no term."""
    terms, sums = summed_terms(model, rows, np.ones(len(rows), np.float32))
    by_terms = model.score_by_terms(terms, (sums / len(rows)).astype(np.float32))
    return _blended(by_terms, model.themes @ model.themes[rows].mean(axis=0))


def likeness_between(model: Model, rows: Rows, others: Rows) -> Floats:
    papers = model.subject.papers
    by_terms = (papers[rows] @ papers[others].T).toarray()
    return _blended(by_terms, model.themes[rows] @ model.themes[others].T)


def _blended(by_terms: Floats, by_themes: Floats) -> Floats:
    blend = by_terms + _THEME_WEIGHT * by_themes.clip(min=0)
    return np.asarray(blend * (by_terms > 0), np.float32)


def rank(model: Model, liked: Rows, disliked: Rows, candidates: Rows) -> Rows:
    """The candidates, best first, with some of each interest's best brought forward."""
    scores = _scores(model, liked, disliked)
    ranked = candidates[np.argsort(-scores[candidates], kind="stable")]
    if len(groups := interests(model, liked)) < 2:
        return ranked
    nearest = _nearest_interests(model, groups)
    places = np.arange(len(ranked), dtype=float)
    for interest, rows in enumerate(groups):
        is_near = nearest == interest
        # Not by the scores, which would pick the papers that lean towards a larger interest.
        best = np.sort(top((likeness(model, rows) * is_near)[ranked], _PLACES_PER_INTEREST))
        gap = len(groups) * (1 + is_near[disliked].sum() / len(rows))
        places[best] = np.minimum(best, gap * (np.arange(len(best)) + 1))
    return ranked[np.argsort(places, kind="stable")]


class _Taste(NamedTuple):
    """Rocchio's method: like the liked papers, and unlike the disliked and the average one."""

    wording: Floats
    subject: Floats
    themes: Floats
    subject_weight: float

    @classmethod
    def of(cls, model: Model, liked: Rows, disliked: Rows) -> "_Taste":
        rows = np.concatenate([liked, disliked])
        against = _DISLIKED_WEIGHT / (len(disliked) + _DISLIKES_FOR_HALF_WEIGHT)
        weights = np.append(_shares(model, liked), [-against] * len(disliked)).astype(np.float32)
        return cls(
            weights @ model.wording.papers[rows] - _AVERAGE_PAPER_WEIGHT * model.mean_wording,
            weights @ model.subject.papers[rows],
            weights @ model.themes[rows],
            # A star or two point to a subject. More show a wider taste, which lies in the wording.
            1 / len(liked) ** 2 + _PAPERS_FOR_EQUAL_SUBJECT_WEIGHT / len(model.ids),
        )

    def by_subject(self, subject: Sparse, themes: Floats | ThemeRows) -> Floats:
        return np.asarray(subject @ self.subject + _THEME_WEIGHT * (themes @ self.themes))


def _scores(model: Model, liked: Rows, disliked: Rows) -> Floats:
    taste, wording = _Taste.of(model, liked, disliked), model.wording.papers
    by_subject = taste.by_subject(model.subject.papers, model.themes)
    # Or their likeness to themselves would outweigh all other neighbours.
    by_subject[liked] = by_subject[disliked] = 0
    by_subject += model.by_subject.average(by_subject)
    scores = wording @ taste.wording + taste.subject_weight * by_subject
    scores[wording.is_empty] = -np.inf  # papers with no terms go last
    return np.asarray(scores)


def rank_texts(model: Model, liked: Rows, disliked: Rows, texts: Iterable[Text]) -> Rows:
    """The places of some texts, best first, as if they were papers of the library."""
    from reader.discover import vectors

    taste, counted = _Taste.of(model, liked, disliked), vectors.count_terms(texts)
    subject, wording = map(vectors.in_space, (model.subject, model.wording), counted)
    themes = vectors.themes_of(subject, model.theme_terms, model.theme_axes)
    scores = wording @ taste.wording + taste.subject_weight * taste.by_subject(subject, themes)
    scores[np.diff(wording.indptr) == 0] = -np.inf
    return np.argsort(-scores, kind="stable")


def _shares(model: Model, liked: Rows) -> Floats:
    """Each liked paper's weight, which is less the more that others repeat it."""
    papers = model.subject.papers[liked]
    shares = 1 / (papers @ papers.sum(axis=0)).clip(min=1)
    return np.asarray(shares / shares.sum(), np.float32)


def interests(model: Model, liked: Rows) -> list[Rows]:
    """Cluster liked papers by theme, largest first, each round the one with most neighbours."""
    rows = liked[model.themes[liked].any(axis=1)]
    rows = rows[:: 1 + len(rows) // _MOST_PAPERS_COMPARED]
    near = model.themes[rows] @ model.themes[rows].T >= _SAME_INTEREST
    groups: list[Rows] = []
    while len(rows) and len(groups) < _MOST_INTERESTS:
        members = near[near.sum(axis=1).argmax()]
        groups.append(rows[members])
        rows, near = rows[~members], near[~members][:, ~members]
    return groups


def near_to(model: Model, interest: Rows) -> NDArray[np.bool_]:
    is_near: NDArray[np.bool_] = _nearest_interests(model, [interest]) == 0
    is_near[interest] = True
    return is_near


def _nearest_interests(model: Model, groups: list[Rows]) -> Rows:
    """For each paper, the index of the group that it is nearest to, or -1 if none is near."""
    centres = unit_rows(np.array([model.themes[rows].mean(axis=0) for rows in groups]))
    cosines = model.themes @ centres.T
    return np.where(cosines.max(axis=1) >= _SAME_INTEREST, cosines.argmax(axis=1), -1)
