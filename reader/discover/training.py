"""Learn a model from a whole library, or fold a few changed papers into one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from reader.discover import sql, topics, vectors
from reader.discover.abbreviations import Abbreviations, Tally
from reader.discover.model import NO_TOPIC, Matrix, Model, Neighbours, Rows, ThemeRows, find
from reader.discover.sql import Ids, Text
from reader.search import landmarks
from reader.store import Store


@contextmanager
def one_thread() -> Iterator[None]:
    """Compute on one thread, which leaves cores for the window and makes results repeatable.

    Only the libraries that are imported already are limited.
    """
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def build(
    store: Store, ids: Ids, digests: NDArray[np.int64], report: Callable[[float], None]
) -> Model:
    """Learn all but the topics."""
    tally = Tally()
    counted = vectors.count_terms(
        _texts(store, ids, tally), lambda done: report(0.8 * done / len(ids))
    )
    subject, wording = map(vectors.learn_space, counted)
    rows, papers = np.arange(len(ids)), subject.papers.learnt.sparse
    by_term = Matrix.of(papers.T.tocsr())
    neighbours = vectors.nearest(subject, by_term, rows)
    theme_terms, theme_axes = vectors.learn_themes(subject, shuffled(digests))
    themes = vectors.themes_of(papers, theme_terms, theme_axes)
    state = store.state()
    return Model(
        epoch=state.epoch,
        papers_revision=state.papers_revision,
        landmark=landmarks.latest(store),
        abbreviations=Abbreviations.of(tally),
        has_topics=False,
        topic_names=[],
        ids=ids,
        digests=digests,
        themes=ThemeRows(themes, themes[:0], rows),
        topics=np.full(len(ids), NO_TOPIC, np.int32),
        by_subject=neighbours,
        subject=subject,
        wording=wording,
        learnt_by_term=by_term,
        theme_terms=theme_terms,
        theme_axes=theme_axes,
    )


def with_topics(store: Store, model: Model) -> Model:
    """Find the topics among the papers that were learnt from, and let the others join them."""
    themes, is_folded = model.themes[np.arange(len(model.ids))], ~model.learnt
    themes[is_folded] = 0  # which leaves them out
    names, assigned = topics.find_topics(
        model.subject,
        themes,
        shuffled(model.digests),
        lambda rows: list(sql.texts(store, model.ids[rows])),
    )
    assigned[is_folded] = topics.assign(model.themes[is_folded], themes, assigned)
    return replace(model, has_topics=True, topic_names=names, topics=assigned)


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
    old_rows, added = find(old.ids, ids)[0], np.flatnonzero(changed)
    sources = old.themes.sources[old_rows]
    stays_folded = ~changed & (sources >= old.fitted)
    kept = sources[stays_folded] - old.fitted
    folded = np.append(np.flatnonzero(stays_folded), added)
    sources[folded] = old.fitted + np.arange(len(folded))
    tally = old.abbreviations.tally()
    subject_terms, wording_terms = vectors.count_terms(_texts(store, ids[added], tally))
    subject = vectors.extend_space(old.subject, subject_terms, kept, sources)
    themes = vectors.themes_of(subject.papers[added], old.theme_terms, old.theme_axes)
    near = vectors.nearest(subject, old.learnt_by_term, added)
    new_rows, remains = find(ids, old.ids)
    others = old.by_subject.rows[old_rows]
    neighbours = Neighbours(
        new_rows.astype(np.int32)[others], old.by_subject.shares[old_rows] * remains[others]
    )
    neighbours.rows[added], neighbours.shares[added] = near.rows, near.shares
    state = store.state()
    model = replace(
        old,
        epoch=state.epoch,
        papers_revision=state.papers_revision,
        landmark=landmarks.latest(store),
        abbreviations=Abbreviations.of(tally),
        ids=ids,
        digests=digests,
        themes=ThemeRows(old.themes.learnt, np.vstack([old.themes.folded[kept], themes]), sources),
        topics=old.topics[old_rows],
        by_subject=neighbours,
        subject=subject,
        wording=vectors.extend_space(old.wording, wording_terms, kept, sources),
    )
    if (moved := ~model.unchanged_since(old)).any():
        learnt_topics = np.full(old.fitted, NO_TOPIC, np.int32)
        learnt_topics[old.themes.sources[old.learnt]] = old.topics[old.learnt]
        model.topics[moved] = topics.assign(model.themes[moved], old.themes.learnt, learnt_topics)
    return model
