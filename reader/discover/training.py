"""Learn a model from a whole library, or fold a few changed papers into one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from reader.discover import sql, topics, vectors
from reader.discover.abbreviations import Abbreviations, Tally
from reader.discover.model import Matrix, Model, Neighbours, Rows, Space, find
from reader.discover.sql import Ids, Text
from reader.store import Store


@contextmanager
def one_thread() -> Iterator[None]:
    """Compute on one thread, which leaves cores for the window and makes results repeatable."""
    import sklearn.cluster  # noqa: F401 (only libraries that are loaded can be limited)
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def build(
    store: Store, ids: Ids, digests: NDArray[np.int64], report: Callable[[float], None]
) -> Model:
    tally = Tally()
    counted = vectors.count_terms(
        _texts(store, ids, tally), lambda done: report(0.5 * done / len(ids))
    )
    subject, wording = map(vectors.learn_space, counted)
    report(0.6)
    by_subject, by_wording = (vectors.nearest(s, np.arange(len(ids))) for s in (subject, wording))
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
        topic_names=names,
        abbreviations=Abbreviations.of(tally),
        ids=ids,
        digests=digests,
        themes=themes,
        topics=assigned,
        learnt=np.ones(len(ids), bool),
        by_wording=by_wording,
        by_subject=by_subject,
        subject=subject,
        wording=wording,
        papers_by_subject_term=Matrix.of(subject.papers.sparse.T.tocsr()),
        theme_keys=theme_keys,
        theme_axes=theme_axes,
    )


def _texts(store: Store, ids: Ids, tally: Tally) -> Iterator[Text]:
    for text in sql.texts(store, ids):
        tally.read("\n".join(text))
        yield text


def shuffled(digests: NDArray[np.int64]) -> Rows:
    """An order that looks random, but follows from the texts and not from when they came."""
    return np.argsort(digests, kind="stable")


def fold_in(
    store: Store, old: Model, ids: Ids, digests: NDArray[np.int64], changed: NDArray[np.bool_]
) -> Model:
    """Add the changed papers to a model, by its existing themes and topics. No other changes."""
    sources = np.searchsorted(old.ids, ids)
    sources[changed] = len(old.ids) + np.arange(changed.sum())
    tally = old.abbreviations.tally()
    subject_terms, wording_terms = vectors.count_terms(_texts(store, ids[changed], tally))
    wording = vectors.extend_space(old.wording, wording_terms, sources)
    subject = vectors.extend_space(old.subject, subject_terms, sources)
    themes = vectors.themes_of(subject, np.flatnonzero(changed), old.theme_keys, old.theme_axes)
    new_rows, remains = find(ids, old.ids)

    def neighbours(before: Neighbours, space: Space) -> Neighbours:
        added = vectors.nearest(space, np.flatnonzero(changed))
        rows = np.concatenate([new_rows[before.rows].astype(np.int32), added.rows])
        shares = np.concatenate([before.shares * remains[before.rows], added.shares])
        return Neighbours(rows[sources], shares[sources])

    state = store.state()
    model = replace(
        old,
        epoch=state.epoch,
        papers_revision=state.papers_revision,
        abbreviations=Abbreviations.of(tally),
        ids=ids,
        digests=digests,
        themes=np.concatenate([old.themes, themes])[sources],
        learnt=np.append(old.learnt, np.zeros(changed.sum(), bool))[sources],
        by_wording=neighbours(old.by_wording, wording),
        by_subject=neighbours(old.by_subject, subject),
        subject=subject,
        wording=wording,
        papers_by_subject_term=Matrix.of(subject.papers.sparse.T.tocsr()),
    )
    assigned = old.topics[find(old.ids, ids)[0]]
    moved = ~model.unchanged_since(old)
    assigned[moved] = topics.assign(model.themes[moved], old.themes, old.topics)
    return replace(model, topics=assigned)
