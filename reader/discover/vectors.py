"""Papers as vectors: TF-IDF weights of their terms, and themes from latent semantic analysis."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from reader.discover import words
from reader.discover.model import (
    Floats,
    Matrix,
    Neighbours,
    Rows,
    Space,
    Sparse,
    TermRows,
    find,
    unit_rows,
)
from reader.discover.sql import Text
from reader.discover.words import Keys

_PAPERS_PER_BATCH = 1000
_RARITY_POWER = 1.2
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
    rarity = _rarity(repeats + 1, sum(len(batch.sizes) for batch in batches))
    papers = _weighed(batches, rarity, lambda wanted: find(keys, wanted))
    blocks = TermRows(Matrix.of(papers), Matrix.of(papers[:0]), np.arange(papers.shape[0]))
    return Space(keys, len(keys), rarity, blocks)


def extend_space(old: Space, batches: list[Batch], kept: Rows, sources: Rows) -> Space:
    """The space with a new folded block: the `kept` rows of the old one, and then the batches."""
    learnt, before = np.split(old.keys, [old.learnt_keys])
    # Even a term that is new and in one paper only is kept: the next paper may share it.
    unseen = np.unique(_all_keys(batches))
    unseen = unseen[~find(learnt, unseen)[1] & ~find(before, unseen)[1]]
    places = len(learnt) + np.searchsorted(before, unseen)
    keys = np.insert(old.keys, places, unseen)
    rarity = np.insert(old.rarity, places, _rarity(np.array(2), len(old.papers.learnt)))

    def columns_of(wanted: Keys) -> tuple[Rows, NDArray[np.bool_]]:
        columns, is_learnt = find(learnt, wanted)
        newer = len(learnt) + np.searchsorted(keys[len(learnt) :], wanted)
        return np.where(is_learnt, columns, newer), np.ones(len(wanted), bool)

    earlier = Matrix.of(old.papers.folded.sparse[kept])
    moved = earlier.columns + np.searchsorted(places, earlier.columns, "right").astype(np.int32)
    earlier = replace(earlier, columns=moved, width=len(keys))
    folded = sparse.vstack([earlier.sparse, _weighed(batches, rarity, columns_of)], format="csr")
    blocks = TermRows(replace(old.papers.learnt, width=len(keys)), Matrix.of(folded), sources)
    return Space(keys, len(learnt), rarity, blocks)


def in_space(space: Space, batches: list[Batch]) -> Sparse:
    """The vectors of texts from outside the library, over the terms that were learnt."""
    learnt = space.keys[: space.learnt_keys]
    return _weighed(batches, space.rarity, lambda wanted: find(learnt, wanted))


def _weighed(
    batches: list[Batch],
    rarity: Floats,
    columns_of: Callable[[Keys], tuple[Rows, NDArray[np.bool_]]],
) -> Sparse:
    parts = [sparse.csr_array((0, len(rarity)), dtype=np.float32)]
    while batches:
        batch = batches.pop(0)
        size = len(batch.sizes)
        columns, known = columns_of(batch.keys)
        columns, rows = columns[known], np.repeat(np.arange(size), batch.sizes)[known]
        weights = np.sqrt(batch.counts[known], dtype=np.float32) * rarity[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2, size))[rows]
        places = (rows.astype(np.int32), columns.astype(np.int32))
        parts.append(sparse.csr_array((weights, places), (size, len(rarity)), np.float32))
    return sparse.vstack(parts, format="csr")


def nearest(space: Space, learnt_by_term: Matrix, rows: Rows) -> Neighbours:
    """The nearest neighbours of some papers, by rare terms alone, which keeps the time linear."""
    papers, fitted = space.papers, len(space.papers.learnt)
    least = _rarity(np.array(min(fitted, _MOST_PAPERS_WITH_RARE_TERM)), fitted)
    learnt, folded = learnt_by_term.sparse, papers.folded.sparse.T.tocsr()
    found = np.zeros((len(rows), _NEIGHBOURS), np.int32)
    shares = np.zeros(found.shape, np.float32)
    for start in range(0, len(rows), _PAPERS_PER_BATCH):
        batch = rows[start : start + _PAPERS_PER_BATCH]
        rare = papers[batch]
        rare.data *= space.rarity[rare.indices] >= least
        rare.eliminate_zeros()
        both = sparse.hstack([rare[:, : space.learnt_keys] @ learnt, rare @ folded], format="csr")
        overlaps = Matrix.of(both[:, papers.sources])
        for index, row in enumerate(batch):
            others, weights = overlaps.row(index)
            weights = weights * (others != row)
            count = min(_NEIGHBOURS, len(others))
            best = np.argpartition(-weights, count - 1)[:count]
            found[start + index, :count] = others[best]
            shares[start + index, :count] = weights[best]
    return Neighbours(found, shares / shares.sum(axis=1, keepdims=True).clip(min=1e-9))


def learn_themes(subject: Space, order: Rows) -> tuple[Rows, Floats]:
    """The commonest terms, and the axes along which papers differ most in them.

    This is a randomized SVD. Importing scikit-learn's would take twice as long as running it.
    """
    terms = np.sort(np.argsort(subject.rarity, kind="stable")[:_MOST_THEME_TERMS])
    sample = subject.papers[order[:_MOST_THEME_PAPERS]][:, terms]
    # With as many themes as papers, none would bring two papers together.
    count = min(_MOST_THEMES, len(order) // 3, *sample.shape)
    # Without a few axes to spare, a small library's last themes would be left to chance.
    basis = np.random.RandomState(0).normal(size=(sample.shape[0], count + 10)).astype(np.float32)
    for _ in range(5):
        basis = np.linalg.qr(sample @ (sample.T @ basis)).Q
    spanned = np.asarray(sample.T @ basis, np.float64)
    squares, turns = np.linalg.eigh(spanned.T @ spanned)
    best = np.flatnonzero(squares > 1e-8)[::-1][:count]
    return terms, np.asarray(spanned @ turns[:, best] / np.sqrt(squares[best]), np.float32)


def themes_of(papers: Sparse, terms: Rows, axes: Floats) -> Floats:
    return unit_rows(papers[:, terms] @ axes)
