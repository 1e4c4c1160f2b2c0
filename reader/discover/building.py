"""Learn a model from a whole library, or fold a few changed papers into one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from reader.discover import sql, topics, vectors
from reader.discover.model import Matrix, Model, Rows, find
from reader.discover.sql import Ids
from reader.store import Store


@contextmanager
def one_thread() -> Iterator[None]:
    """Leaves cores for the window, and keeps results the same on any number of them."""
    import sklearn.cluster  # noqa: F401 (only libraries that are loaded can be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def build(
    store: Store, ids: Ids, digests: NDArray[np.int64], report: Callable[[float], None]
) -> Model:
    counted = vectors.count_terms(sql.texts(store, ids), lambda done: report(0.5 * done / len(ids)))
    subject, wording = map(vectors.learn_space, counted)
    report(0.6)
    neighbours, shares = vectors.nearest(wording, np.arange(len(ids)))
    report(0.7)
    order = shuffled(digests)
    theme_keys, theme_axes = vectors.learn_themes(subject, order)
    themes = vectors.themes_of(subject, slice(None), theme_keys, theme_axes)
    report(0.8)
    names, assigned = topics.find_topics(
        subject, themes, order, lambda rows: list(sql.texts(store, ids[rows]))
    )
    state = store.state()
    return Model(
        epoch=state.epoch,
        papers_revision=state.papers_revision,
        fitted=len(ids),
        folded_in=0,
        topic_names=names,
        ids=ids,
        digests=digests,
        themes=themes,
        topics=assigned,
        neighbours=neighbours,
        neighbour_shares=shares,
        subject=subject,
        wording=wording,
        papers_by_subject_term=Matrix.of(subject.papers.sparse.T.tocsr()),
        theme_keys=theme_keys,
        theme_axes=theme_axes,
    )


def shuffled(digests: NDArray[np.int64]) -> Rows:
    """An order that looks random, but follows from the texts and not from when they came."""
    return np.argsort(digests, kind="stable")


def fold_in(
    store: Store, old: Model, ids: Ids, digests: NDArray[np.int64], changed: NDArray[np.bool_]
) -> Model:
    """Describe the changed papers in the old model's themes and topics. The rest stay as is."""
    sources = np.searchsorted(old.ids, ids)
    sources[changed] = len(old.ids) + np.arange(changed.sum())
    subject_terms, wording_terms = vectors.count_terms(sql.texts(store, ids[changed]))
    wording = vectors.extend_space(old.wording, wording_terms, sources)
    neighbours, shares = vectors.nearest(wording, np.flatnonzero(changed))
    new_rows, remains = find(ids, old.ids)
    neighbours = np.concatenate([new_rows[old.neighbours].astype(np.int32), neighbours])
    shares = np.concatenate([old.neighbour_shares * remains[old.neighbours], shares])
    subject = vectors.extend_space(old.subject, subject_terms, sources)
    themes = vectors.themes_of(subject, np.flatnonzero(changed), old.theme_keys, old.theme_axes)
    state = store.state()
    model = replace(
        old,
        epoch=state.epoch,
        papers_revision=state.papers_revision,
        folded_in=old.folded_in + int(changed.sum()),
        ids=ids,
        digests=digests,
        themes=np.concatenate([old.themes, themes])[sources],
        neighbours=neighbours[sources],
        neighbour_shares=shares[sources],
        subject=subject,
        wording=wording,
        papers_by_subject_term=Matrix.of(subject.papers.sparse.T.tocsr()),
    )
    assigned = old.topics[find(old.ids, ids)[0]]
    moved = ~model.are_as_in(old)
    assigned[moved] = topics.assign(model.themes[moved], old.themes, old.topics)
    return replace(model, topics=assigned)
