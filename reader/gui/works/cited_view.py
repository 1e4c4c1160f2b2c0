"""Cited by my papers: one ranking of the library's papers and of the works that it lacks."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from reader.formats.references.entry import without_label
from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, tr
from reader.gui.look import (
    STRETCH,
    IconButton,
    Index,
    LineLabel,
    Theme,
    as_caption,
    button,
    column,
    label,
    panel,
    row,
    shortened,
)
from reader.gui.papers.listing import Listing
from reader.gui.works.citing import CitingList
from reader.gui.works.rows import Row
from reader.gui.works.table import WorkTable
from reader.records.references import CitingSentence, Work
from reader.records.tag_paths import abridged

_LONGEST_TAG = 22
_INSET = 9


class CitedTable(WorkTable):
    """On a work that the library lacks, no paper is current, so no key can mark another."""

    reached = Signal(object)  # a Work that the library lacks, or None
    dismissal_requested = Signal(object)  # of such a Work

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions):
        super().__init__(theme, workspace, actions)
        self._listing = listing
        self.setObjectName("papers")
        self.setAccessibleName(tr("Cited by my papers"))
        self.painter.is_selected = self._is_selected
        listing.steps_itself = self._step
        listing.rows_placed.connect(self.follow_rows)
        listing.selection_changed.connect(self._follow_paper)

    def _is_selected(self, row: int, is_current: bool) -> bool:
        listing = self._listing
        if listing.selected_count < 2:
            return is_current
        return self.works.rows[row].work.paper_id in listing.selected_ids()

    def _step(self, step: int) -> bool:
        """Step to a work that the library lacks, or from one. The listing takes any other step."""
        listing, rows, to = self._listing, self.works.rows, self.row + step
        if not 0 <= to < len(rows):
            return listing.is_aside
        if rows[to].work.paper_id and not listing.is_aside:
            return False
        listing.visit(None)  # which leaves the reader
        self.setCurrentIndex(self.works.index(to))
        return True

    def dismiss(self) -> None:
        """Take the current work off the list, if the library lacks it, and go on."""
        if (current := self.current) and current.work.paper_id is None:
            self.dismissal_requested.emit(current.work)
            self._step(1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._listing.is_aside and self._action_of(event) == Act.DISMISS:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def follow_rows(self, fresh: bool) -> None:
        listing, before = self._listing, None if fresh else self.current
        if (works := listing.found.works if listing.found else None) is None:
            self.show_rows([])
            self.reached.emit(None)
            return
        works = self._arranged(works, [] if fresh else [each.work for each in self.works.rows])
        if before and before.work.paper_id is None:
            same = (at for at, work in enumerate(works) if work.entry == before.work.entry)
        else:
            wanted = listing.cursor_id if before or listing.row > 0 else None
            same = (at for at, work in enumerate(works) if wanted and work.paper_id == wanted)
        top = self.rowViewportPosition(self.row) if before else None
        self.show_rows(list(map(Row, works)), next(same, self.row if before else 0), top)
        self._follow_cursor()

    def _arranged(self, ranked: list[Work], shown: list[Work]) -> list[Work]:
        """Equals keep their order, so that adding a work does not move it.

        A paper that was just read, or that a link led to, stays while the cursor is on it.
        """
        places = {work.entry: place for place, work in enumerate(shown)}
        works = sorted(ranked, key=lambda it: (-it.cited_by, places.get(it.entry, len(places))))
        earlier, listed = ({it.paper_id: it for it in each} for each in (shown, ranked))
        for held in (each for each in self._listing.model.ids.tolist() if each not in listed):
            work = earlier.get(held, Work(held, ""))
            works.insert(shown.index(work) if held in earlier else max(self.row, 0), work)
        return works

    def _follow_paper(self) -> None:
        listing, rows = self._listing, self.works.rows
        if listing.row >= 0 and not listing.is_away and rows:
            paper_id = listing.model.ids[listing.row]  # which moves before the paper does
            places = (at for at, each in enumerate(rows) if each.work.paper_id == paper_id)
            if (place := next(places, self.row)) != self.row:
                self.setCurrentIndex(self.works.index(place))
        self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_fitting:
            self._follow_cursor()

    def _follow_cursor(self) -> None:
        listing, work = self._listing, self.current.work if self.current else None
        place = listing.model.row_of(work.paper_id) if work else None
        if place in (None, listing.row):
            listing.step_aside(bool(work and work.paper_id is None))
        elif place is not None and not listing.is_visiting:
            listing.move_to(place)
        self.reached.emit(work if work and work.paper_id is None else None)


class CitedBar(QWidget):
    """The tag whose papers' references count."""

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions):
        super().__init__()
        self._workspace, self._listing = workspace, listing
        self.setObjectName("listHeader")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.tag = actions.attach(Act.CITED_BY_TAG, IconButton(theme, "tag", tr("All tags")))
        remark = LineLabel("muted")
        remark.setText(tr("Not read yet, most cited first"))
        self.setLayout(row(self.tag, STRETCH, remark, 6, spacing=0, margins=(6, 3)))
        for changed in (listing.requested, workspace.changed):
            changed.connect(self.follow_view)

    def follow_view(self) -> None:
        view = self._listing.request.view
        name = shortened(abridged(view.within_tag, _LONGEST_TAG), _LONGEST_TAG)
        self.tag.setText(as_caption(name or tr("All tags")))
        self.setVisible(view.kind == "cited" and bool(self._workspace.overview.tags))


class WorkPage(QScrollArea):
    """Stands in for a paper's page while the cursor is on a work that the library lacks."""

    def __init__(self, theme: Theme, workspace: Workspace, actions: Actions, table: CitedTable):
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Not here yet"))
        self._workspace = workspace
        self.work: Work | None = None
        self.title, self.entry = label(wrap=True), label(role="muted", wrap=True)
        self.title.setFont(theme.font(20, bold=True))
        self.add = button(
            tr("Add to the library"),
            lambda: table.press_button(Row(self.work)) if self.work else None,
        )
        self.dismiss = actions.describe(Act.DISMISS, button(tr("Dismiss"), table.dismiss, "quiet"))
        self.citing = CitingList(theme, workspace, actions, _INSET)
        choices = row(self.add, self.dismiss, STRETCH)
        texts = column(self.title, self.entry, choices, margins=(_INSET, 0))
        self.setWidget(panel(column(texts, 8, self.citing, STRETCH, margins=(24, 22))))
        self.hide()

    def show_work(self, work: Work | None) -> None:
        def show(sentences: list[CitingSentence]) -> None:
            if work == self.work:
                self.citing.show_sentences(sentences)

        is_other, self.work = work != self.work, work
        if work and is_other:
            self.title.setText(work.title)
            self.title.setVisible(bool(work.title))
            self.entry.setText(without_label(work.entry))
            self.citing.show_sentences([])
            self._workspace.read(lambda session: session.citing_sentences(work), show)
