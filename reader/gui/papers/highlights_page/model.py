"""The listed papers' highlights as rows. A paper is read only when one of its rows is looked at."""

import numpy as np
from PySide6.QtCore import QAbstractListModel, Qt

from reader.gui.core import localised
from reader.gui.look import Index
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.papers.listing import Listing
from reader.markup import plain_text
from reader.records.paper import Highlight, Paper
from reader.session.highlight_finder import Picked

_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
_NOTHING = Picked({}, frozenset())


class HighlightModel(QAbstractListModel):
    """A paper that stays listed without a highlight, as the user is on it, has one empty row."""

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._listing = listing
        self._picked = _NOTHING
        self._starts = np.zeros(1, np.int64)  # each paper's first row, and then the end
        self.first_without_words: int | None = None  # the row, if rows with words are above it

    def follow_listing(self) -> None:
        found = self._listing.found
        self.beginResetModel()
        self._picked = picked = (found and found.highlights) or _NOTHING
        ids = self._listing.model.ids.tolist() if picked is not _NOTHING else []
        self._starts = np.cumsum([0, *(len(picked.uids.get(each, "")) or 1 for each in ids)])
        self.first_without_words = None
        if picked.with_words and self._listing.request.order == "relevance":
            others = picked.uids.keys() - picked.with_words
            place = next((place for place, each in enumerate(ids) if each in others), 0)
            self.first_without_words = int(self._starts[place]) or None
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return int(self._starts[-1])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            paper, marked = self.paper(index.row()), self.highlight(index.row())
            colour = [localised(COLOUR_NAMES[marked.colour])] if marked else []
            return ", ".join([*colour, plain_text(paper.title)]) if paper else None
        highlight = self.highlight(index.row()) if role in _TEXT_ROLES else None
        return highlight.cited if highlight else None

    def place_of(self, row: int) -> int:
        """The place of a row's paper in the listing, or -1."""
        return int(np.searchsorted(self._starts, row, "right")) - 1 if row < self.rowCount() else -1

    def rows_of(self, place: int) -> range:
        is_listed = 0 <= place < len(self._starts) - 1
        return range(*self._starts[place : place + 2].tolist()) if is_listed else range(0)

    def paper(self, row: int) -> Paper | None:
        return self._listing.model.paper(self.place_of(row))

    def highlight(self, row: int) -> Highlight | None:
        if not (paper := self.paper(row)):
            return None
        listed = self._picked.of(paper)
        number = row - self.rows_of(self.place_of(row)).start
        return listed[number] if number < len(listed) else None
