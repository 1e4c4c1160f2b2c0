"""Papers as vectors: TF-IDF weights of their terms, and themes from latent semantic analysis."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reader.discover import words
from reader.discover.model import Floats, Matrix, Neighbours, Rows, Space, find, unit_rows
from reader.discover.sql import Text
from reader.discover.words import Keys

_PAPERS_PER_BATCH = 1000
_RARITY_POWER = 1.2
_MOST_TERMS = 1_000_000
_NEIGHBOURS = 8
_MOST_PAPERS_WITH_RARE_TERM = 100
_MOST_THEMES = 128
_MOST_THEME_TERMS = 30_000
_MOST_THEME_PAPERS = 30_000


class Batch(NamedTuple):
    """The distinct terms of some papers, end to end."""

    keys: Keys
    counts: NDArray[np.uint8]
    sizes: list[int]


def count_terms(
    texts: Iterable[Text], on_counted: Callable[[int], object] = int
) -> tuple[list[Batch], list[Batch]]:
    """Count each text's subject terms, and its wording terms."""
    subject, wording, done = [], [], 0
    found = (words.terms(*text) for text in texts)
    while papers := list(islice(found, _PAPERS_PER_BATCH)):
        subject.append(_batch([terms.subject for terms in papers]))
        wording.append(_batch([terms.wording for terms in papers]))
        on_counted(done := done + len(papers))
    return subject, wording


def _batch(papers: list[Keys]) -> Batch:
    keys, counts = zip(*(np.unique(each, return_counts=True) for each in papers), strict=True)
    capped = np.concatenate(counts).clip(max=255).astype(np.uint8)
    return Batch(np.concatenate(keys), capped, list(map(len, keys)))


def _all_keys(batches: list[Batch]) -> Keys:
    return np.concatenate([np.empty(0, np.uint32), *(batch.keys for batch in batches)])


def _rarity(papers_with_term: NDArray[np.intp], papers: int) -> Floats:
    inverse_frequency = 1 + np.log((1 + papers) / (1 + papers_with_term))
    return np.asarray(inverse_frequency**_RARITY_POWER, np.float32)


def learn_space(batches: list[Batch]) -> Space:
    """TF-IDF vectors over the terms of two or more papers. It empties `batches`, to save memory."""
    keys = _all_keys(batches)
    keys.sort()
    keys = keys[1:][keys[1:] == keys[:-1]]
    keys, repeats = np.unique(keys, return_counts=True)
    kept = np.sort(np.argsort(-repeats, kind="stable")[:_MOST_TERMS])
    rarity = _rarity(repeats[kept] + 1, sum(len(batch.sizes) for batch in batches))
    return _weighed(batches, keys[kept], rarity)


def extend_space(old: Space, batches: list[Batch], sources: Rows) -> Space:
    """Add papers after the old ones, and then take the rows that `sources` lists."""
    # Even a term that is new and in one paper only is kept: the next paper may share it.
    unseen = np.unique(_all_keys(batches))
    unseen = unseen[~find(old.keys, unseen)[1]]
    places, count = np.searchsorted(old.keys, unseen), len(old.papers.starts) - 1
    keys = np.insert(old.keys, places, unseen)
    rarity = np.insert(old.rarity, places, _rarity(np.array(2), count))
    papers = old.papers.sparse
    added = _weighed(batches, keys, rarity).papers.sparse
    moved = np.searchsorted(keys, old.keys).astype(np.int32)
    papers = sparse.csr_array(
        (papers.data, moved[papers.indices], papers.indptr), (count, len(keys))
    )
    papers = sparse.vstack([papers, added], format="csr")
    return Space(keys, rarity, Matrix.of(papers[sources]))


def _weighed(batches: list[Batch], keys: Keys, rarity: Floats) -> Space:
    parts = [sparse.csr_array((0, len(keys)), dtype=np.float32)]
    while batches:
        batch = batches.pop(0)
        size = len(batch.sizes)
        columns, known = find(keys, batch.keys)
        columns, rows = columns[known], np.repeat(np.arange(size), batch.sizes)[known]
        weights = np.sqrt(batch.counts[known], dtype=np.float32) * rarity[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2, size))[rows]
        places = (rows.astype(np.int32), columns.astype(np.int32))
        parts.append(sparse.csr_array((weights, places), (size, len(keys)), np.float32))
    return Space(keys, rarity, Matrix.of(sparse.vstack(parts, format="csr")))


def nearest(space: Space, rows: Rows) -> Neighbours:
    """The nearest neighbours of some papers, by rare terms alone, which keeps the time linear."""
    papers = space.papers.sparse
    size = papers.shape[0]
    least = _rarity(np.array(min(size, _MOST_PAPERS_WITH_RARE_TERM)), size)
    rare = np.flatnonzero(space.rarity >= least)
    by_term = papers[:, rare].T.tocsr()
    found = np.zeros((len(rows), _NEIGHBOURS), np.int32)
    shares = np.zeros(found.shape, np.float32)
    for start in range(0, len(rows), _PAPERS_PER_BATCH):
        batch = rows[start : start + _PAPERS_PER_BATCH]
        overlaps = Matrix.of(papers[batch][:, rare] @ by_term)
        for index, row in enumerate(batch):
            others, weights = overlaps.row(index)
            weights = weights * (others != row)
            count = min(_NEIGHBOURS, len(others))
            best = np.argpartition(-weights, count - 1)[:count]
            found[start + index, :count] = others[best]
            shares[start + index, :count] = weights[best]
    return Neighbours(found, shares / shares.sum(axis=1, keepdims=True).clip(min=1e-9))


def learn_themes(subject: Space, order: Rows) -> tuple[Keys, Floats]:
    """The commonest terms, and the axes along which papers differ most in them."""
    from sklearn.utils.extmath import randomized_svd

    columns = np.sort(np.argsort(subject.rarity, kind="stable")[:_MOST_THEME_TERMS])
    sample = subject.papers.sparse[order[:_MOST_THEME_PAPERS]][:, columns]
    # With as many themes as papers, none would bring two papers together.
    count = min(_MOST_THEMES, max(2, len(order) // 3), *sample.shape)
    if not count:
        return subject.keys[columns], np.zeros((len(columns), 0), np.float32)
    _, strengths, axes = randomized_svd(sample, count, n_iter=5, random_state=0)
    return subject.keys[columns], np.ascontiguousarray(axes[strengths > 1e-4].T, np.float32)


def themes_of(subject: Space, rows: Rows | slice, keys: Keys, axes: Floats) -> Floats:
    return unit_rows(subject.papers.sparse[rows][:, np.searchsorted(subject.keys, keys)] @ axes)
