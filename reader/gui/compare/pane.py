"""The comparison: it shows the selected papers' notes as cells, and types into them."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from reader.gui.compare.abstract import RowAbstract
from reader.gui.compare.columns import Columns
from reader.gui.compare.table import ComparisonTable
from reader.gui.core import Workspace, localised, tr
from reader.gui.look import STRETCH, IconButton, LineLabel, Theme, column, label, panel, row
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.links import with_titles
from reader.gui.notes.rescue import UnsavedText
from reader.gui.papers.listing import Listing
from reader.markup import cells, parse_cell, plain_text
from reader.records import record_columns
from reader.records.paper import Paper
from reader.session.overview import News

_LONGEST_SHOWN = 2000  # characters of a cell
_WIDE = 1100  # pixels from which the abstract stands beside the table
_ROOMY = 500  # pixels from which the whole heading fits beside the buttons
_LOW = 440  # pixels below which titles are cut shorter, and the table has the larger share
_USUAL_SHARE, _LARGER_SHARE = 0.55, 0.65  # the most that the table takes
_SLACK = 24  # pixels below the last row, into which a cell can grow


class Comparison(QWidget):
    column_menu_requested = Signal(str, QPoint)

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, autosave: Autosave
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._autosave = autosave
        self.ids: list[int] = []
        self._papers: dict[int, Paper] = {}  # with their notes as typed so far
        self.columns = Columns()
        self.names: list[str] = []  # of the columns on show
        self._is_following_list = False
        self.has_chosen_row = False  # the user, in the table, and not by selecting the papers
        self._undo_group = object()
        self._typed_into: tuple[str, str] | None = None  # the note before and after this edit
        self.table = ComparisonTable(theme, workspace)
        self._count = LineLabel("strong")
        self.add_button = IconButton(theme, "plus", tr("Add a column"))
        self.columns_button = IconButton(theme, "table", tr("Columns"))
        self.export_button = IconButton(theme, "download", tr("Export"))
        tools = (self.add_button, self.columns_button, self.export_button)
        heading = row(8, self._count, STRETCH, *tools, spacing=0, margins=(6, 4))
        text = tr(
            "Add a column, such as “Method”. Each of its cells is a line “Method: …” in that"
            " paper’s note."
        )
        self.hint = label(text, "muted", wrap=True)
        self.hint.setContentsMargins(14, 8, 14, 8)
        self.abstract = RowAbstract(theme, self.table)
        self._split = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        self._split.addWidget(self.table)
        self._split.addWidget(self.abstract)
        self._split.setCollapsible(0, False)
        self._is_dragged = False
        self._split.splitterMoved.connect(self._follow_drag)
        self.table.laid_out.connect(self._share_room)
        layout = column(panel(heading, "listHeader"), self.hint, self._split, spacing=0)
        layout.setStretchFactor(self._split, 1)
        self.setLayout(layout)
        self.table.typed.connect(self._type)
        self.table.editing_ended.connect(self._end_undo_group)
        self.table.currentCellChanged.connect(self._follow_cell)
        self.table.horizontalHeader().sectionClicked.connect(self._ask_for_menu)
        self.table.horizontalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.horizontalHeader().customContextMenuRequested.connect(
            lambda at: self._ask_for_menu(self.table.horizontalHeader().logicalIndexAt(at))
        )
        workspace.changed.connect(self._follow_library)
        autosave.changed.connect(self._follow_autosave)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= _WIDE
        way = Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical
        if way != self._split.orientation():
            self._split.setOrientation(way)
            self._is_dragged = False
        if (lines := 2 if self.height() < _LOW else 3) != self.table.title_lines:
            self.table.title_lines = lines
            self.table.fit()
        self._show_count()
        self._share_room()

    def _show_count(self) -> None:
        count = len(self.ids)
        self._count.setText(
            tr("Comparing {count:,} papers", count=count)
            if self.width() >= _ROOMY
            else tr("{count:,} {count:paper|papers}", count=count)
        )

    def _follow_drag(self) -> None:
        self._is_dragged = True

    def _share_room(self) -> None:
        """The abstract gets what a few rows leave. Its place does not depend on the current row."""
        split, table = self._split, self.table
        if split.orientation() == Qt.Orientation.Horizontal:
            total, size = split.width(), int(_LARGER_SHARE * split.width())
        else:
            rows = table.horizontalHeader().height() + table.verticalHeader().length() + _SLACK
            share = _LARGER_SHARE if self.height() < _LOW else _USUAL_SHARE
            total, size = split.height(), min(rows, int(share * split.height()))
        if not self._is_dragged:
            split.setSizes([size, total - size])

    def caption(self, name: str) -> str:
        if name == cells.HIGHLIGHTS:
            return tr("Highlights")
        return localised(record_columns.caption(name, self.names))

    @property
    def own_columns(self) -> list[str]:
        """Those on show whose cells are typed."""
        return [it for it in self.names if it in self.columns.known and not cells.is_highlights(it)]

    def papers_without(self, name: str) -> list[Paper]:
        papers = filter(None, map(self._papers.get, self.ids))
        return [it for it in papers if not cells.values(it.note).get(cells.column_key(name))]

    def show_papers(self, ids: list[int]) -> None:
        self.setVisible(bool(ids))
        # While a cell is being edited, the same papers in another order stay as they are.
        if not ids:  # the columns are kept, as the user may only have gone to read one paper
            self.table.end_editing()
        elif ids != self.ids and not (self.table.editor and set(ids) == set(self.ids)):
            self.table.end_editing()
            afresh = not set(ids) & set(self.ids)
            self.ids, self._papers, self.has_chosen_row = ids, {}, False
            self._read(ids)
            self._show_count()
            self.rebuild(afresh=afresh)
        if self._listing.paper_id in ids and not self.table.editor:
            at = self.ids.index(self._listing.paper_id)
            # The list's cursor may be in the middle of a move, which this must not take back.
            self._is_following_list = True
            self.table.setCurrentCell(at, max(self.table.currentColumn(), 0))
            self._is_following_list = False

    def _read(self, ids: list[int]) -> None:
        for paper in self._workspace.papers(ids):
            self._papers[paper.id] = replace(paper, note=self._autosave.text_of(paper))

    def rebuild(self, *, afresh: bool = False) -> None:
        table = self.table
        self.columns.follow((paper.note for paper in self._papers.values()), afresh=afresh)
        if not table.editor:
            self.names = self.columns.shown
        table.blockSignals(True)
        table.setRowCount(len(self.ids))
        table.setColumnCount(len(self.names) + 1)
        table.blockSignals(False)
        table.setHorizontalHeaderLabels([tr("Paper"), *map(self.caption, self.names)])
        table.fitted = sum(name in record_columns.CAPTIONS for name in self.names)
        for number in range(len(self.ids)):
            self._show_row(number)
        self.hint.setVisible(len(self.names) == table.fitted)
        table.fit()

    def _show_row(self, number: int) -> None:
        paper = self._papers.get(self.ids[number], Paper(id=0))
        values = cells.values(paper.note)
        shown: list[tuple[str, str | None]] = [(plain_text(paper.title), None)]
        for name in self.names:
            source = values.get(cells.column_key(name), "")
            linked = with_titles(self._workspace, source[:_LONGEST_SHOWN])
            text = "".join(span.text for span in parse_cell(linked)) if source else ""
            if name in record_columns.CAPTIONS:
                shown.append((record_columns.value(paper, name), None))
            elif cells.is_highlights(name):
                quotes = (each.cited for each in paper.highlights)
                shown.append((" ".join([text, *quotes]).strip(), None))
            else:
                shown.append((text, source))
        self.table.show_row(number, shown)
        if number == self.table.currentRow():
            self.abstract.show_paper(paper)

    def _follow_library(self, news: News) -> None:
        changed = [i for i in self.ids if news.ids is None or i in news.ids]
        before = dict(self._papers)
        self._read(changed)
        self._show_changes([i for i in changed if before.get(i) != self._papers.get(i)])

    def _follow_autosave(self) -> None:
        changed = []
        for paper_id, paper in self._papers.items():
            if (note := self._autosave.text_of(paper)) != paper.note:
                paper.note = note
                changed.append(paper_id)
        self._show_changes(changed)

    def _show_changes(self, ids: list[int]) -> None:
        if len(ids) == 1 and not self.table.editor:
            self.columns.follow((paper.note for paper in self._papers.values()), afresh=False)
        if len(ids) == 1 and (self.table.editor or self.names == self.columns.shown):
            self._show_row(number := self.ids.index(ids[0]))
            self.table.resizeRowToContents(number)
        elif ids:
            self.rebuild()

    def _type(self, number: int, column: int, value: str) -> None:
        paper, name = self._papers.get(self.ids[number]), self.names[column - 1]
        if paper is None:
            return
        # Start from the note before this edit, or a cell that is emptied and retyped would move.
        start, latest = self._typed_into or (paper.note, paper.note)
        start = start if latest == paper.note else paper.note
        note = cells.with_value(start, name, value)
        self._typed_into = (start, note)
        self.columns.last_typed = name
        if note != paper.note:
            self._autosave.edit(UnsavedText(replace(paper), note, paper.note, self._undo_group))

    def _end_undo_group(self) -> None:
        self._autosave.save()
        self._undo_group, self._typed_into = object(), None

    def _follow_cell(self, number: int) -> None:
        self.table.viewport().update()
        if 0 <= number < len(self.ids) and (paper := self._papers.get(self.ids[number])):
            self.abstract.show_paper(paper)
        if 0 <= number < len(self.ids) and not (self.isHidden() or self._is_following_list):
            self.has_chosen_row |= self.ids[number] != self._listing.paper_id
            self._listing.point_at(self.ids[number])

    def _ask_for_menu(self, section: int) -> None:
        header = self.table.horizontalHeader()
        if section > 0:
            corner = QPoint(header.sectionViewportPosition(section), header.height())
            self.column_menu_requested.emit(self.names[section - 1], header.mapToGlobal(corner))
