"""The model of a library: its papers' terms, themes, topics and neighbours, a row for each.

The large matrices come in two blocks: the papers that were learnt from, and the few folded in
since. A change rewrites only the second. `sources` says which of their rows is each paper's.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reader.discover.abbreviations import Abbreviations
from reader.discover.sql import Ids
from reader.discover.words import Keys

T = TypeVar("T", bound=np.generic)
Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Sparse: TypeAlias = Any  # one of SciPy's arrays, which have no type information

NO_TOPIC = -1
# Marks a field whose arrays are large and stay as they were learnt, so no change writes them again.
FIXED = {"is_fixed": True}

_FEW_ROWS = 500
_SAME_THEMES = 0.9  # the least cosine at which an edited paper counts as unchanged


@dataclass(frozen=True)
class Matrix:
    """A sparse matrix as its CSR arrays, so that SciPy is imported only when it is needed."""

    weights: Floats
    columns: NDArray[np.int32]
    starts: NDArray[np.int32]
    width: int

    @classmethod
    def of(cls, sparse: Sparse) -> Self:
        columns, starts = (np.asarray(each, np.int32) for each in (sparse.indices, sparse.indptr))
        return cls(sparse.data, columns, starts, int(sparse.shape[1]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sparse(self) -> Sparse:
        from scipy.sparse import csr_array

        parts = (self.weights, self.columns, self.starts)
        return csr_array(parts, shape=(len(self), self.width))

    def row(self, row: int) -> tuple[NDArray[np.int32], Floats]:
        part = slice(*self.starts[row : row + 2])
        return self.columns[part], self.weights[part]

    def summed(self, rows: NDArray[np.int32], shares: Floats) -> Floats:
        """The weighted sum of some rows.

        One paper's terms need no SciPy, which would take 14 MB in a window that is only read.
        """
        if len(rows) > _FEW_ROWS:
            return np.asarray(self.sparse[rows].T @ shares)
        total = np.zeros(self.width, np.result_type(self.weights, shares))
        for row, share in zip(rows.tolist(), shares, strict=True):
            columns, weights = self.row(row)
            np.add.at(total, columns, weights * share)
        return total

    def transposed(self) -> "Matrix":
        order = np.argsort(self.columns, kind="stable")
        rows = np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))
        starts = np.searchsorted(self.columns[order], np.arange(self.width + 1)).astype(np.int32)
        return Matrix(self.weights[order], rows[order], starts, len(self))


def _in_order(learnt: NDArray[T], folded: NDArray[T], sources: Rows) -> NDArray[T]:
    """The values of two blocks' rows, in the order of the papers."""
    if len(sources) == len(learnt) and not len(folded):
        return learnt
    return np.concatenate([learnt, folded]).take(sources, axis=0)


@dataclass(frozen=True)
class TermRows:
    """A sparse matrix with a row for each paper, and a column for each term."""

    learnt: Matrix = field(metadata=FIXED)
    folded: Matrix
    sources: Rows

    def row(self, row: int) -> tuple[NDArray[np.int32], Floats]:
        source, fitted = self.sources[row], len(self.learnt)
        return self.learnt.row(source) if source < fitted else self.folded.row(source - fitted)

    def __getitem__(self, rows: NDArray[Any]) -> Sparse:
        sources, fitted = self.sources[rows], len(self.learnt)
        if not (is_folded := sources >= fitted).any():
            return self.learnt.sparse[sources]
        from scipy.sparse import vstack

        learnt = self.learnt.sparse[sources[~is_folded]]
        both = vstack([learnt, self.folded.sparse[sources[is_folded] - fitted]], format="csr")
        return both[np.argsort(np.argsort(is_folded, kind="stable"))]

    def __matmul__(self, vector: Floats) -> Floats:
        return _in_order(self.learnt.sparse @ vector, self.folded.sparse @ vector, self.sources)

    @property
    def is_empty(self) -> NDArray[np.bool_]:
        """Which papers have no term."""
        sizes = np.diff(self.learnt.starts), np.diff(self.folded.starts)
        return np.asarray(_in_order(*sizes, self.sources) == 0)


@dataclass(frozen=True)
class ThemeRows:
    """A dense matrix with a row for each paper, and a column for each theme."""

    learnt: Floats = field(metadata=FIXED)
    folded: Floats
    sources: Rows

    def __getitem__(self, rows: NDArray[Any]) -> Floats:
        sources, fitted = np.asarray(self.sources[rows]), len(self.learnt)
        themes = self.learnt.take(sources, axis=0, mode="clip")
        is_folded = sources >= fitted
        themes[is_folded] = self.folded[sources[is_folded] - fitted]
        return themes

    def __matmul__(self, other: Floats) -> Floats:
        return _in_order(self.learnt @ other, self.folded @ other, self.sources)


@dataclass(frozen=True)
class Space:
    """The papers as TF-IDF vectors over one kind of term."""

    keys: Keys  # the terms' hashes: those learnt, sorted, and then the newer ones, sorted
    learnt_keys: int
    rarity: Floats  # each term's inverse document frequency
    papers: TermRows  # a row of length one, or zero, for each paper and a column for each key


@dataclass(frozen=True)
class Neighbours:
    """For each paper, a few that share its rare terms."""

    rows: NDArray[np.int32]
    shares: Floats  # each neighbour's weight; a paper's add up to one, or are all zero

    def average(self, values: Floats, rows: Rows | slice = slice(None)) -> Floats:
        """For each of some papers, the mean of its neighbours' values."""
        return np.asarray(np.einsum("ij,ij->i", values[self.rows[rows]], self.shares[rows]))


@dataclass(frozen=True, kw_only=True)
class Model:
    epoch: str
    papers_revision: int
    landmark: str
    abbreviations: Abbreviations
    # Topics are found last, as little else needs them. Until then, the earlier model's stand in.
    has_topics: bool
    topic_names: list[str]

    # For each paper, in order of id.
    ids: Ids
    digests: NDArray[np.int64]
    themes: ThemeRows  # from latent semantic analysis; of length one, or zero
    topics: NDArray[np.int32]
    by_subject: Neighbours

    subject: Space
    wording: Space
    learnt_by_term: Matrix = field(metadata=FIXED)  # the learnt block of `subject`, transposed

    # The subject terms that themes are made of, and each one's part in each theme.
    theme_terms: Rows = field(metadata=FIXED)
    theme_axes: Floats = field(metadata=FIXED)

    @property
    def fitted(self) -> int:
        """How many papers the terms and themes were learnt from."""
        return len(self.themes.learnt)

    @cached_property
    def learnt(self) -> NDArray[np.bool_]:
        """Which papers were learnt from, rather than folded in."""
        return self.themes.sources < self.fitted

    @cached_property
    def mean_wording(self) -> Floats:
        """The mean of the papers that were learnt from, and have not changed since."""
        weights = np.zeros(self.fitted, np.float32)
        weights[self.themes.sources[self.learnt]] = 1 / max(self.learnt.sum(), 1)
        return np.asarray(weights @ self.wording.papers.learnt.sparse)

    @cached_property
    def _folded_by_term(self) -> Matrix:
        return self.subject.papers.folded.transposed()

    @cached_property
    def papers_by_topic(self) -> dict[str, Ids]:
        """The topics that have papers, largest first."""
        members = {name: self.ids[self.topics == at] for at, name in enumerate(self.topic_names)}
        ordered = sorted(members, key=lambda name: (-len(members[name]), name))
        return {name: members[name] for name in ordered if len(members[name])}

    def score_by_terms(self, terms: NDArray[np.int32], weights: Floats) -> Floats:
        """Each paper's weighted sum over some subject terms."""

        def score(by_term: Matrix) -> Floats:
            known = terms < len(by_term)
            return by_term.summed(terms[known], weights[known])

        learnt, papers = score(self.learnt_by_term), self.subject.papers
        folded = score(self._folded_by_term) if len(papers.folded) else learnt[:0]
        return _in_order(learnt, folded, papers.sources)

    def unchanged_since(self, old: "Model") -> NDArray[np.bool_]:
        """Which papers are in the `old` model too, with much the same themes."""
        rows, known = find(old.ids, self.ids)
        same = old.digests[rows] == self.digests
        edited = np.flatnonzero(known & ~same)
        same[edited] = (self.themes[edited] * old.themes[rows[edited]]).sum(axis=1) > _SAME_THEMES
        return np.asarray(known & same)

    def rows(self, ids: ArrayLike) -> Rows:
        """The rows of those papers that the model knows, each once."""
        places, known = find(self.ids, np.asarray(ids, np.int64))
        return np.unique(places[known])


def find(ordered: NDArray[Any], wanted: NDArray[Any]) -> tuple[Rows, NDArray[np.bool_]]:
    """Where each wanted value is in an ordered array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)
    return places, ordered[places] == wanted


def unit_rows(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 1e-6, lengths, np.inf), np.float32)


def scaled(scores: Floats) -> Floats:
    """Scores as shares of the highest, so that different measures can be added."""
    return np.asarray(scores / (scores.max() or 1), np.float32)
