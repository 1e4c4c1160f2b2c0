"""Place papers on a plane, with like beside like."""

import numpy as np

from reader.discover.model import NO_TOPIC, Floats, Model, Rows, find
from reader.discover.training import one_thread, shuffled

_MOST_LANDMARKS = 5000
_FEW_PAPERS = 200
_TOPIC_PULL = 0.3
_PAPERS_PER_BATCH = 1000


def lay_out(model: Model) -> Floats:
    """Place a sample of the papers by t-SNE, and each other paper beside its nearest in that."""
    from sklearn.manifold import TSNE

    order = shuffled(model.digests)
    order = order[np.argsort(~model.learnt[order], kind="stable")]  # trashed papers last
    landmarks, others = np.split(order, [min(_MOST_LANDMARKS, int(model.learnt.sum()))])
    features = _features(model, landmarks)
    if not len(landmarks) or np.ptp(features, axis=0).max(initial=0) < 1e-3:
        placed = _sunflower(len(landmarks))
    else:
        # Papers with the same words would otherwise hide each other.
        features += np.random.default_rng(0).normal(0, 0.005, features.shape)
        perplexity = min(30, len(landmarks) / 6)
        tsne = TSNE(perplexity=perplexity, max_iter=500, angle=0.7, random_state=0)
        if len(landmarks) < _FEW_PAPERS:  # early exaggeration scatters or crushes so few
            tsne.set_params(early_exaggeration=1, learning_rate=len(landmarks) / 4)
        with one_thread():
            placed = tsne.fit_transform(features)
    xy = np.zeros((len(order), 2), np.float32)
    if len(landmarks):
        placed -= (placed.min(axis=0) + placed.max(axis=0)) / 2
        xy[landmarks] = 0.5 + 0.5 * placed / max(np.abs(placed).max(), 1e-9)
    with one_thread():
        return _place(model, xy, landmarks, others)


def carry_over(old: Model, xy: Floats, model: Model) -> Floats:
    """The old map, with places for the papers that were folded into the model."""
    settled = model.unchanged_since(old)
    xy = xy[find(old.ids, model.ids)[0]]
    return _place(model, xy, np.flatnonzero(settled), np.flatnonzero(~settled))


def _place(model: Model, xy: Floats, settled: Rows, new: Rows) -> Floats:
    """Fill in the new rows of `xy`, moving none of the settled ones."""
    if not len(new):
        return xy
    known_xy, known_topics = xy[settled], model.topics[settled]
    # Landmarks are few. To copy the themes of all the papers would double the memory for them.
    known = model.themes[settled] if len(settled) <= _MOST_LANDMARKS else None
    spacing = 0.25 / np.sqrt(min(len(settled), _MOST_LANDMARKS))
    random = np.random.default_rng(len(settled))
    step = max(1, _PAPERS_PER_BATCH * _MOST_LANDMARKS // max(len(settled), _MOST_LANDMARKS))
    for start in range(0, len(new), step):
        rows = new[start : start + step]
        themes = model.themes[rows]
        likeness = (model.themes @ themes.T)[settled].T if known is None else themes @ known.T
        likeness += np.float32(_TOPIC_PULL**2) * (model.topics[rows, None] == known_topics)
        xy[rows] = known_xy[likeness.argmax(axis=1)] + random.normal(0, spacing, (len(rows), 2))
    return xy.clip(0, 1)


def _features(model: Model, rows: Rows) -> Floats:
    """The papers' themes, plus a column for each topic, which keeps its papers in one region."""
    topics = model.topics[rows, None] == np.arange(NO_TOPIC, len(model.topic_names))
    return np.hstack([model.themes[rows], _TOPIC_PULL * topics], dtype=np.float32)


def _sunflower(count: int) -> Floats:
    steps = np.arange(count)
    angles = steps * np.pi * (3 - np.sqrt(5))
    return np.asarray((np.sqrt(steps + 0.5) * [np.cos(angles), np.sin(angles)]).T, np.float32)
