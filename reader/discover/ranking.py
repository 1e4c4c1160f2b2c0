"""Score papers by their likeness to others."""

import numpy as np
from numpy.typing import NDArray

from reader.discover.feedback import in_common, standardised, top
from reader.discover.model import Floats, Model, Rows, Space, unit_rows

# Likeness is the cosine of the subject terms, plus this much of the cosine of the themes.
_THEME_WEIGHT = 0.15

# Weights in a ranking, in which the cosine of the wording weighs 1.
_RANK_THEME_WEIGHT = 0.02
_NEIGHBOUR_WEIGHT = 0.35
# A small library cannot tell a stock phrase from a rare one, so its subject terms weigh more.
_PAPERS_FOR_EQUAL_SUBJECT_WEIGHT = 200
_LEAST_SUBJECT_WEIGHT = 0.02
# Rocchio's weights, in which the liked papers together weigh 1.
_AVERAGE_PAPER_WEIGHT = 0.5
_DISLIKED_WEIGHT = 0.35
_DISLIKES_FOR_HALF_WEIGHT = 5
_RIDGE = 0.3
_MOST_PAPERS_COMPARED = 300  # pair by pair

# Feedback counts in full at two stars, and then fades fast, as a taste is wider than one subject.
_STARS_FOR_FULL_TRUST, _FADING, _LEAST_TRUST = 2, 3, 0.02
_DISLIKES_PER_STAR = 4
_HELPERS = 10  # the unmarked papers nearest to the stars, which are taken as liked too
_STAR_WEIGHT = 2  # a helper weighs 1
_COMMON_TERM_WEIGHT, _COMMON_THEME_WEIGHT, _SUBJECT_NEIGHBOUR_WEIGHT = 2.0, 1.0, 0.7

_SAME_INTEREST = 0.3  # the least cosine between themes
_RELATED_INTERESTS = 0.1
_MOST_INTERESTS = 12
_PLACES_PER_INTEREST = 5
_POOL_PER_INTEREST = 15
_SPACING = 1.5  # so that interests claim at most two places in three


def likeness(model: Model, rows: Rows) -> Floats:
    """How like the mean of a few papers each paper is. Zero means that they share no term."""
    terms, weights = map(np.concatenate, zip(*map(model.subject.papers.row, rows), strict=True))
    terms, places = np.unique(terms, return_inverse=True)
    weights = (np.bincount(places, weights) / len(rows)).astype(np.float32)
    by_terms = model.score_by_terms(terms, weights)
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
    ranked = candidates[np.argsort(-_scores(model, liked, disliked)[candidates], kind="stable")]
    groups = interests(model, liked)
    if len(groups) < 2:
        return ranked
    places = np.arange(len(ranked), dtype=float)
    for rows, dislikes in zip(groups, _dislikes_by_interest(model, groups, disliked), strict=True):
        scores = likeness(model, rows)[ranked]
        count = min(_POOL_PER_INTEREST, len(ranked))
        pool = np.argpartition(-scores, count - 1)[:count]
        # A small library may hold few papers on an interest, or none.
        pool = pool[scores[pool] > scores.max(initial=0) / 2]
        best = np.sort(pool)[:_PLACES_PER_INTEREST]
        gap = _SPACING * len(groups) * (1 + dislikes / len(rows))
        places[best] = np.minimum(places[best], gap * (np.arange(len(best)) + 0.5))
    return ranked[np.argsort(places, kind="stable")]


def _scores(model: Model, liked: Rows, disliked: Rows) -> Floats:
    """Rocchio's method: like the liked papers, and unlike the disliked and the average one."""
    rows = np.concatenate([liked, disliked])
    against = _DISLIKED_WEIGHT / (len(disliked) + _DISLIKES_FOR_HALF_WEIGHT)
    weights = np.append(_shares(model, liked), [-against] * len(disliked)).astype(np.float32)

    def in_space(space: Space, mean: Floats) -> Floats:
        papers = space.papers
        return np.asarray(papers @ (weights @ papers[rows] - _AVERAGE_PAPER_WEIGHT * mean))

    taste = weights @ model.themes[rows] - _AVERAGE_PAPER_WEIGHT * model.mean_themes
    scores = in_space(model.wording, model.mean_wording) + _RANK_THEME_WEIGHT * (
        model.themes @ taste
    )
    subject_weight = _PAPERS_FOR_EQUAL_SUBJECT_WEIGHT / max(model.fitted, 1)
    if subject_weight >= _LEAST_SUBJECT_WEIGHT:
        scores += subject_weight * in_space(model.subject, model.mean_subject)
    scores += _NEIGHBOUR_WEIGHT * model.by_wording.average(scores)
    scores = _with_subject(model, scores, liked, disliked)
    scores[model.wording.papers.is_empty] = -np.inf  # papers with no terms go last
    return np.asarray(scores, np.float32)


def _with_subject(model: Model, scores: Floats, liked: Rows, disliked: Rows) -> Floats:
    """Add pseudo-relevance feedback to the scores, as a few stars say little of their subject."""
    evidence = len(liked) + len(disliked) / _DISLIKES_PER_STAR
    if (trust := min(1, _STARS_FOR_FULL_TRUST / evidence) ** _FADING) < _LEAST_TRUST:
        return scores
    is_other = model.learnt.copy()
    is_other[liked] = is_other[disliked] = False

    def among_others(values: Floats) -> Floats:
        """Standardise without the stars, whose likeness to themselves would skew it."""
        values = values.copy()
        values[liked] = 0
        return standardised(values)

    def on_subject_of(stars: Rows) -> Floats:
        own = among_others(likeness(model, stars))
        helpers = top((own + by_wording * (len(stars) == len(liked))) * is_other, _HELPERS)
        shares = np.array([_STAR_WEIGHT] * len(stars) + [1] * len(helpers), np.float32)
        common = in_common(model, np.append(stars, helpers), shares)
        own += _COMMON_TERM_WEIGHT * among_others(common.by_terms)
        return own + _COMMON_THEME_WEIGHT * among_others(common.by_themes)

    by_wording = among_others(scores)
    # Stars on unrelated subjects are taken separately, or the helpers would all side with one.
    groups = interests(model, liked, _RELATED_INTERESTS) or [liked]
    subject = np.max([on_subject_of(stars) for stars in groups], axis=0)
    subject += _SUBJECT_NEIGHBOUR_WEIGHT * model.by_subject.average(subject + by_wording)
    return np.asarray(by_wording + trust * subject, np.float32)


def near_to(model: Model, interest: Rows, liked: Rows) -> NDArray[np.bool_]:
    """The papers that are near to an interest, and to no other interest of `liked` more so."""
    cosines = model.themes @ _centres(model, [interest])[0]
    is_near: NDArray[np.bool_] = cosines >= _SAME_INTEREST
    if others := interests(model, np.setdiff1d(liked[~is_near[liked]], interest)):
        is_near &= cosines >= (model.themes @ _centres(model, others).T).max(axis=1)
    is_near[interest] = True
    return is_near


def _centres(model: Model, groups: list[Rows]) -> Floats:
    return unit_rows(np.array([model.themes[rows].mean(axis=0) for rows in groups]))


def _shares(model: Model, liked: Rows) -> Floats:
    """Each liked paper's weight, by ridge regression, so that repeated subjects count less."""
    shares = np.ones(len(liked))
    if len(liked) <= _MOST_PAPERS_COMPARED:
        papers = model.subject.papers[liked]
        overlaps = (papers @ papers.T).toarray()
        np.fill_diagonal(overlaps, 1 + _RIDGE)
        shares = np.linalg.solve(overlaps, shares).clip(min=0)
    return np.asarray(shares / shares.sum(), np.float32)


def interests(model: Model, liked: Rows, least: float = _SAME_INTEREST) -> list[Rows]:
    """Cluster liked papers by theme, largest first, each round the one with most neighbours."""
    rows = liked[model.themes[liked].any(axis=1)]
    rows = rows[:: 1 + len(rows) // _MOST_PAPERS_COMPARED]
    near = model.themes[rows] @ model.themes[rows].T >= least
    groups: list[Rows] = []
    while len(rows) and len(groups) < _MOST_INTERESTS:
        members = near[near.sum(axis=1).argmax()]
        groups.append(rows[members])
        rows, near = rows[~members], near[~members][:, ~members]
    return groups


def _dislikes_by_interest(model: Model, groups: list[Rows], disliked: Rows) -> Rows:
    """How many disliked papers belong to each interest."""
    cosines = model.themes[disliked] @ _centres(model, groups).T
    nearest = cosines.argmax(axis=1)[cosines.max(axis=1) >= _SAME_INTEREST]
    return np.bincount(nearest, minlength=len(groups))
