"""Rows for a list of ids, read from the library only when they are looked at."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractListModel, Qt

from reader.gui.core import Workspace
from reader.gui.look import Index
from reader.gui.papers.captions import heading_of
from reader.gui.papers.sections import Kinds, Section
from reader.markup import plain_text
from reader.records.paper import Paper
from reader.session.finder import Ids

_ROWS_PER_READ = 9
_MOST_CACHED = 600


class PaperModel(QAbstractListModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._cache: dict[int, Paper] = {}
        self.ids: Ids = np.empty(0, np.int64)
        self.kinds: Kinds = np.empty(0, np.int8)
        self.related: Ids = self.ids  # the rows, in order, of the papers that lack some words
        self.in_pdfs: Ids = self.ids  # and of those that match only by their full text
        self.headings: dict[int, Section] = {}  # by the rows that they stand over
        self.describe: Callable[[int], str | None] = lambda row: None  # for screen readers

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return self.describe(index.row())
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return self._spoken(index.row())
        paper = self.paper(index.row()) if role == Qt.ItemDataRole.DisplayRole else None
        return plain_text(paper.title) if paper else None

    def _spoken(self, row: int) -> str | None:
        from reader.gui.papers.spoken_row import spoken_row

        if (paper := self.paper(row)) is None:
            return None
        heading = heading_of(self.headings[row], self.kinds) if row in self.headings else ()
        return ", ".join((*heading, spoken_row(paper)))

    def paper(self, row: int) -> Paper | None:
        if not 0 <= row < len(self.ids):
            return None
        if int(self.ids[row]) not in self._cache:
            if len(self._cache) > _MOST_CACHED:
                self._cache.clear()
            ahead = self.ids[row : row + _ROWS_PER_READ].tolist()
            for paper in self._workspace.papers([i for i in ahead if i not in self._cache]):
                self._cache[paper.id] = paper
        return self._cache.get(int(self.ids[row]))

    def with_id(self, paper_id: int) -> Paper | None:
        """Any paper, whether or not it has a row."""
        if paper_id not in self._cache:
            self._cache |= {paper.id: paper for paper in self._workspace.papers([paper_id])}
        return self._cache.get(paper_id)

    def keep(self, paper: Paper) -> None:
        """Go on showing a paper that has left the library."""
        self._cache[paper.id] = paper

    def row_of(self, paper_id: int | None) -> int | None:
        rows = np.flatnonzero(self.ids == (paper_id or 0))
        return int(rows[0]) if len(rows) else None

    def is_related(self, row: int) -> bool:
        return len(self.related) > 0 and bool(self.related[0] <= row <= self.related[-1])

    @property
    def exact(self) -> Ids:
        return np.flatnonzero(self.kinds <= Section.EXACT)

    def section(self, row: int) -> Ids:
        """All the rows of the section that this one is in."""
        return next((rows for rows in (self.related, self.in_pdfs) if row in rows), self.exact)

    def set_ids(self, ids: Ids, kinds: Kinds) -> None:
        self.beginResetModel()
        self.ids, self.kinds = ids, kinds
        self.related = np.flatnonzero(kinds == np.int8(Section.RELATED))
        self.in_pdfs = np.flatnonzero(kinds == np.int8(Section.IN_PDFS))
        firsts = np.flatnonzero(np.diff(kinds, prepend=np.int8(Section.EXACT)) != 0)
        self.headings = {row: Section(kinds[row]) for row in firsts.tolist()}
        self.endResetModel()

    def forget(self, ids: frozenset[int] | None) -> None:
        """Read these papers, or with None all papers, again when they are next needed."""
        self._cache = {i: p for i, p in self._cache.items() if ids is not None and i not in ids}
