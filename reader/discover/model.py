"""The model of a library: its papers' terms, themes, topics and neighbours, a row for each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reader.discover import array_file
from reader.discover.abbreviations import Abbreviations
from reader.discover.sql import Ids
from reader.discover.words import Keys

T = TypeVar("T")
Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Sparse: TypeAlias = Any  # one of SciPy's arrays, which have no type information

NO_TOPIC = -1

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

    @cached_property
    def sparse(self) -> Sparse:
        from scipy.sparse import csr_array

        parts = (self.weights, self.columns, self.starts)
        return csr_array(parts, shape=(len(self.starts) - 1, self.width))

    def row(self, row: int) -> tuple[NDArray[np.int32], Floats]:
        part = slice(*self.starts[row : row + 2])
        return self.columns[part], self.weights[part]

    def __getitem__(self, rows: NDArray[Any]) -> Sparse:
        return self.sparse[rows]

    def __matmul__(self, vector: Floats) -> Floats:
        return np.asarray(self.sparse @ vector)

    @property
    def is_empty(self) -> NDArray[np.bool_]:
        """Which rows have no entry."""
        return np.diff(self.starts) == 0


@dataclass(frozen=True)
class Space:
    """The papers as TF-IDF vectors over one kind of term."""

    keys: Keys  # the terms' hashes, sorted
    rarity: Floats  # each term's inverse document frequency
    papers: Matrix  # a row of length one, or zero, for each paper and a column for each key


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
    fitted: int  # how many papers the terms, themes and topics were learnt from
    topic_names: list[str]
    abbreviations: Abbreviations

    # For each paper, in order of id.
    ids: Ids
    digests: NDArray[np.int64]
    themes: Floats  # from latent semantic analysis; of length one, or zero
    topics: NDArray[np.int32]
    learnt: NDArray[np.bool_]  # whether it was trained on, rather than folded in
    by_wording: Neighbours
    by_subject: Neighbours

    subject: Space
    wording: Space
    papers_by_subject_term: Matrix

    # The subject terms that themes are made of, and each one's part in each theme.
    theme_keys: Keys
    theme_axes: Floats

    @classmethod
    def load(cls, file: array_file.Stamp | None) -> "Model | None":
        """The model in a file, or None. Threads share one, so that the file is mapped once."""
        if (model := _in_use.get(file)) is None and (found := array_file.read(file)):
            model = _in_use[file] = _assembled(cls, found)
        return model

    def save(self, path: Path) -> None:
        array_file.write(path, dict(_flattened(self)))

    @property
    def average_paper(self) -> Floats:
        """Each paper's weight in the mean of the papers that were learnt from."""
        return np.asarray(self.learnt / max(self.learnt.sum(), 1), np.float32)

    @cached_property
    def mean_themes(self) -> Floats:
        return np.asarray(self.average_paper @ self.themes)

    @cached_property
    def mean_subject(self) -> Floats:
        return np.asarray(self.average_paper @ self.subject.papers.sparse)

    @cached_property
    def mean_wording(self) -> Floats:
        return np.asarray(self.average_paper @ self.wording.papers.sparse)

    @cached_property
    def papers_by_topic(self) -> dict[str, Ids]:
        """The topics that have papers, largest first."""
        members = {name: self.ids[self.topics == at] for at, name in enumerate(self.topic_names)}
        ordered = sorted(members, key=lambda name: (-len(members[name]), name))
        return {name: members[name] for name in ordered if len(members[name])}

    def score_by_terms(
        self, terms: NDArray[np.int32], weights: Floats, *, rooted: bool = False
    ) -> Floats:
        """Each paper's weighted sum over some subject terms, or over their square roots."""
        papers = self.papers_by_subject_term[terms]
        return np.asarray(weights @ (papers.sqrt() if rooted else papers))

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


_in_use: WeakValueDictionary[array_file.Stamp | None, Model] = WeakValueDictionary()


def _flattened(whole: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for field in fields(whole):
        name, value = prefix + field.name, getattr(whole, field.name)
        yield from _flattened(value, f"{name}.") if is_dataclass(value) else [(name, value)]


def _assembled(kind: Callable[..., T], values: array_file.Values, prefix: str = "") -> T:
    parts = {}
    for field in fields(cast(Any, kind)):
        name = prefix + field.name
        nested = cast(Any, field.type) if is_dataclass(field.type) else None
        parts[field.name] = _assembled(nested, values, f"{name}.") if nested else values[name]
    return kind(**parts)


def find(ordered: NDArray[Any], wanted: NDArray[Any]) -> tuple[Rows, NDArray[np.bool_]]:
    """Where each wanted value is in an ordered array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)
    return places, ordered[places] == wanted


def unit_rows(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 1e-6, lengths, np.inf), np.float32)


def load_map(model_file: array_file.Stamp | None) -> Floats | None:
    found = array_file.read(array_file.map_stamp(model_file))
    return found["xy"] if found else None


def save_map(model_path: Path, xy: Floats) -> None:
    array_file.write(array_file.map_of(model_path), {"xy": xy})
