"""Where the user is in the list: the cursor, the selected rows and the current paper."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject, Signal

from reader.gui.papers import stable_order
from reader.gui.papers.model import PaperModel
from reader.gui.papers.sections import Kinds
from reader.records.paper import Paper
from reader.session.finder import Ids

_Select = QItemSelectionModel.SelectionFlag


class Cursor(QObject):
    paper_changed = Signal()  # another paper is current, or the current one changed
    selection_changed = Signal()

    def __init__(self, model: PaperModel) -> None:
        super().__init__()
        self.model = model
        self.selection = QItemSelectionModel(model, self)
        self.paper: Paper | None = None
        self._guest: int | None = None  # see `visit`
        self.is_aside = False  # see `step_aside`
        # A list with rows that are no papers takes a step itself, and says whether it did.
        self.steps_itself: Callable[[int], bool] = lambda step: False
        self._rearranging = False
        self.selection.currentChanged.connect(self._follow_cursor)
        self.selection.selectionChanged.connect(self._follow_selection)

    @property
    def row(self) -> int:
        return self.selection.currentIndex().row()

    @property
    def paper_id(self) -> int | None:
        return self.paper.id if self.paper else None

    @property
    def cursor_id(self) -> int | None:
        """The paper at the cursor, which is the current one unless another is visited."""
        if self._guest is None and not self.is_aside:
            return self.paper_id
        return int(self.model.ids[self.row]) if self.row >= 0 else None

    @property
    def is_visiting(self) -> bool:
        return self._guest is not None

    @property
    def is_away(self) -> bool:
        """Whether the current paper is not simply the one that is selected in the list."""
        if self.is_aside or self._guest is None:
            return self.is_aside
        return self._guest != self.cursor_id or len(self._selected_rows()) > 1

    def visit(self, paper_id: int | None) -> None:
        """Make a paper current while the list keeps its place, until None or a move ends that."""
        self._set_whereabouts(paper_id, self.is_aside)

    def step_aside(self, is_aside: bool) -> None:
        """Leave no paper current, while a list with other rows has its cursor on one of those."""
        self._set_whereabouts(self._guest, is_aside)

    def _set_whereabouts(self, guest: int | None, is_aside: bool) -> None:
        if (guest, is_aside) != (self._guest, self.is_aside):
            self._guest, self.is_aside = guest, is_aside
            self._follow_cursor()
            self._follow_selection()

    def step(self, step: int) -> None:
        if not self.steps_itself(step):
            self.move_to(self.row + step)

    def _selected_rows(self) -> Ids:
        """The selected rows in order, or with nothing selected the row under the cursor."""
        blocks = self.selection.selection()
        runs = [np.arange(each.top(), each.bottom() + 1) for each in blocks]  # type: ignore[attr-defined]
        if len(runs) == 1:
            return runs[0]
        return np.unique(np.concatenate(runs)) if runs else np.arange(self.row + 1)[-1:]

    @property
    def selected_count(self) -> int:
        if self.is_away:
            return int(self.paper is not None)
        blocks = self.selection.selection()
        return blocks.first().height() if blocks.size() == 1 else len(self._selected_rows())

    def selected_ids(self) -> list[int]:
        if self.is_away:
            return [self.paper.id] if self.paper else []
        ids: list[int] = self.model.ids[self._selected_rows()].tolist()
        return ids

    def move_to(self, row: int) -> None:
        if len(self.model.ids):
            index = self.model.index(min(max(row, 0), len(self.model.ids) - 1))
            was_elsewhere = self.is_visiting or self.is_aside
            self._guest, self.is_aside = None, False
            self.selection.setCurrentIndex(index, _Select.ClearAndSelect)
            if was_elsewhere:  # the cursor may have been there already
                self._follow_cursor()
                self.selection_changed.emit()

    def select_rows(self, rows: Ids, how: _Select = _Select.ClearAndSelect) -> None:
        selection = QItemSelection()
        for first, last in stable_order.runs(rows):
            selection.select(self.model.index(first), self.model.index(last))
        self.selection.select(selection, how)

    def select_too(self, ids: list[int]) -> None:
        self.select_rows(np.flatnonzero(np.isin(self.model.ids, ids)), _Select.Select)

    def point_at(self, paper_id: int) -> None:
        """Make one of the selected papers the current one."""
        if (row := self.model.row_of(paper_id)) is not None:
            self.selection.setCurrentIndex(self.model.index(row), _Select.NoUpdate)

    @property
    def is_at_end(self) -> bool:
        rows = self._selected_rows()
        return not len(rows) or bool(rows[-1] + 1 >= len(self.model.ids))

    def select_one(self) -> None:
        """End a wider selection."""
        if not self.is_aside:
            self.move_to(self.row)

    def _set_rows(self, ids: Ids, kinds: Kinds, row: int, selected: Ids) -> None:
        """Replace the rows and place the cursor, without a signal for the states in between."""
        self._rearranging = True
        self.model.set_ids(ids, kinds)
        if len(ids):
            self.selection.setCurrentIndex(self.model.index(row), _Select.NoUpdate)
            self.select_rows(selected, _Select.Select)
        self._rearranging = False

    def _follow_cursor(self) -> None:
        if not self._rearranging and (paper := self._current()) != self.paper:
            self.paper = paper
            self.paper_changed.emit()

    def _current(self) -> Paper | None:
        if self._guest is not None:
            return self.model.with_id(self._guest)
        return None if self.is_aside else self.model.paper(self.row)

    def _follow_selection(self) -> None:
        if not self._rearranging:
            self.selection_changed.emit()
