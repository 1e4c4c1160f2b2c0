"""The right-hand pane: the page or a comparison, with the marks panel below or beside it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from reader.gui.actions import Actions
from reader.gui.core import Workspace, delayed
from reader.gui.detail.found_highlights import FoundHighlights
from reader.gui.detail.marks_panel import MarksPanel
from reader.gui.detail.page import BODY_PIXELS, LINE_LENGTH_EMS, SMALLEST_MARGIN, Page
from reader.gui.detail.tag_bar import TagField
from reader.gui.look import Theme, column, panel
from reader.gui.notes.autosave import Autosave
from reader.gui.notes.pane import USUAL_PIXELS
from reader.gui.notes.text_box import NoteTextBox
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons
from reader.system import limits

if TYPE_CHECKING:
    from reader.gui.compare.pane import Comparison
    from reader.gui.pdf.desk import Desk
    from reader.gui.pdf.pane import Reader

_WIDE = 1100  # pixels from which the marks panel stands beside the page
_WIDE_IN_FOCUS = 960
_SIDE_SHARE, _SIDE_WIDTHS = 0.31, (380, 640)
_SHARE_BY_READER, _WIDTHS_BY_READER = 0.27, (366, 520)
_ENLARGED = (16, 21)  # pixels: the least and the largest type in a wide pane or in focus mode
_HEIGHT_IN_EMS = 43  # enough for 95% of abstracts
_LEAST_ABOVE_A_DRAWER = 80  # pixels
_LOWEST_WITH_NOTE = 500  # pixels, below which a comparison takes the note's room, unless in use
_LINES_BY_A_COMPARISON = 2
_LEAST_NOTE_LINES = 3  # shown of a longer note, even if that hides the abstract's end


def _between(value: float, bounds: tuple[int, int]) -> int:
    return min(max(int(value), bounds[0]), bounds[1])


class DetailPane(QSplitter):
    comparison_built = Signal()
    reading_changed = Signal()

    def __init__(
        self,
        theme: Theme,
        workspace: Workspace,
        listing: Listing,
        actions: Actions,
        autosave: Autosave,
        reasons: Reasons,
    ) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._for_comparison = (theme, workspace, listing, autosave)
        self._listing = listing
        self.page = Page(theme, workspace, listing, actions, reasons)
        self.marks_panel = MarksPanel(theme, workspace, listing, actions, autosave)
        self.found_highlights = FoundHighlights(theme)
        self.found_highlights.place_requested.connect(self.page.highlights.place_requested)
        self.page.body.insertWidget(0, self.found_highlights)
        self.comparison: Comparison | None = None
        self.desk: Desk | None = None
        self._added_page: QWidget | None = None  # while one is on show
        self.is_comparing = self.is_reading = self._is_in_focus = self._hides_note = False
        self.dragged = [0, 0]  # the marks panel's height and width, where the user has set them
        # The parts sit in frames that stay when they hide, so that no pane changes its size.
        self._upper = column(self.page)
        self._above_drawers = panel(self._upper)
        self.drawers = column(self._above_drawers, spacing=0)
        self.drawers.setStretchFactor(self._above_drawers, 1)
        self.addWidget(panel(self.drawers))
        self._lower = panel(column(self.marks_panel))
        self.addWidget(self._lower)
        self.setStretchFactor(0, 1)
        self._soon = delayed(self, self._share_room)  # once the parts have their new widths
        self._follow_selection()
        self.marks_panel.note.outgrown.connect(self._share_room)
        self.marks_panel.tags.rearranged.connect(lambda: self._soon.start(0))
        self.splitterMoved.connect(self._follow_drag)
        theme.changed.connect(self._arrange)
        for changed in (listing.paper_changed, listing.selection_changed):
            changed.connect(self._follow_selection)
        self._show_matches()
        for changed in (listing.paper_changed, listing.rearranged, theme.changed):
            changed.connect(self._show_matches)

    def _show_matches(self) -> None:
        marker = self._listing.marker
        self.found_highlights.show_matches(self._listing.paper, marker)
        self.page.highlights.show_matches(marker)
        self.marks_panel.note.rendered.show_matches(marker)

    @property
    def reader(self) -> "Reader | None":
        """The one that has the keys, or last had them."""
        return self.desk.reader if self.desk else None

    @property
    def main_part(self) -> QWidget:
        if self.reader and self.is_reading:
            return self.reader
        if self.comparison and self.is_comparing:
            return self.comparison.table
        return self._added_page or self.page

    @property
    def is_typing(self) -> bool:
        field = self.window().focusWidget()
        if isinstance(field, NoteTextBox) and field.subject_id == self._listing.paper_id:
            return True  # also for a comment, which floats above the pane
        return isinstance(field, NoteTextBox | TagField) and self.isAncestorOf(field)

    def set_focus_mode(self, on: bool) -> None:
        self._is_in_focus = on
        self._arrange()

    def hide_note(self, is_hidden: bool) -> None:
        """Give the marks panel's room to the reader. It can still take the focus."""
        self._hides_note = is_hidden
        self._share_room()

    def add_page(self, page: QWidget) -> None:
        self._upper.addWidget(page)

    def make_room(self, for_drawer: bool) -> None:
        """Let the page or the reader go below its least height, while a drawer is open."""
        self._above_drawers.setMinimumHeight(_LEAST_ABOVE_A_DRAWER * for_drawer)

    def show_page(self, page: QWidget, is_shown: bool) -> None:
        """Give the whole pane to an added page, while there is no paper."""
        if is_shown == page.isHidden():
            self._added_page = page if is_shown else None
            page.setVisible(is_shown)
            self._lower.setVisible(not is_shown)
            self._share_room()

    def add_desk(self, desk: "Desk") -> None:
        self.desk = desk
        desk.hide()
        self._upper.addWidget(desk)
        desk.tabs.changed.connect(self._name_note)
        self._listing.paper_changed.connect(self._name_note)

    def _name_note(self) -> None:
        """Say whose note it is, wherever more than one paper is on show or a tab away."""
        has_others = self.is_reading and self.desk and len(self.desk.tabs.tabs) > 1
        paper = self._listing.paper if has_others or self.is_comparing else None
        self.marks_panel.name_note(paper)

    def set_reading(self, on: bool) -> None:
        assert self.desk
        self.is_reading = on
        (self.desk if on else self.main_part).show()
        self.reading_changed.emit()  # moves the focus, before the widget that has it is hidden
        self.desk.setVisible(on)
        self._name_note()
        self.page.setVisible(self._listing.paper is not None and not (on or self.is_comparing))
        self.page.highlights.set_complete(on)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    @property
    def _side_width(self) -> int:
        share, widths = (
            (_SHARE_BY_READER, _WIDTHS_BY_READER)
            if self.is_reading
            else (_SIDE_SHARE, _SIDE_WIDTHS)
        )
        return self.dragged[1] or _between(share * self.width(), widths)

    def _arrange(self) -> None:
        page, marks_panel = self.page, self.marks_panel
        is_wide = self.width() >= (_WIDE_IN_FOCUS if self._is_in_focus else _WIDE)
        beside = self.is_reading or (is_wide and not self.is_comparing)
        if beside != marks_panel.is_beside:
            self.setOrientation(Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical)
            if beside:
                marks_panel.stand_beside(page.highlights)
            else:
                page.body.addWidget(page.highlights)
                marks_panel.stand_below()
        is_enlarged = is_wide or self._is_in_focus
        room = self.width() - self._side_width - 2 * SMALLEST_MARGIN
        fitting = _between(min(room / LINE_LENGTH_EMS, self.height() / _HEIGHT_IN_EMS), _ENLARGED)
        page.set_type_size(fitting if is_enlarged and not self.is_reading else BODY_PIXELS)
        marks_panel.note.set_type_size(fitting if beside and not self.is_reading else USUAL_PIXELS)
        marks_panel.set_reading_width(self.width() if self.is_comparing else page.reading_width)
        self._share_room()
        self._soon.start(0)

    def _share_room(self) -> None:
        """Place the splitter. A note gets what the abstract leaves, or more while it is edited."""
        note, total = self.marks_panel.note, sum(self.sizes())
        self.setCollapsible(1, is_hidden := self._hides_note and self.is_reading)
        is_low = self.is_comparing and self.height() < _LOWEST_WITH_NOTE
        is_folded = is_low and not (note.is_writing or self.marks_panel.is_beside)
        self.marks_panel.fold_note(is_folded)
        if self.marks_panel.is_beside:
            size = 0 if is_hidden else self._side_width
        elif is_folded:
            size = self.marks_panel.height_without_note()
        else:
            rest = self.marks_panel.height_without_note()
            height = note.wanted_height(total * 3 // 5 - rest)
            least = note.height_of_lines(_LEAST_NOTE_LINES)
            if self.is_comparing and not note.is_writing:  # or each row would resize the table
                height = note.height_of_lines(_LINES_BY_A_COMPARISON)
            elif height > least and not note.is_writing:
                room = total - self.page.reading_height() - rest
                if (paper := self._listing.paper) and (paper.pdfs or paper.highlights):
                    room = min(room, total // 4)  # as figures and highlights follow the abstract
                height = min(height, max(room, least))
            size = max(height + rest, self.dragged[0])
        if total and size != self.sizes()[1]:
            self.setSizes([total - size, size])

    def _follow_drag(self) -> None:
        is_beside, size = self.marks_panel.is_beside, self.sizes()[1]
        self.dragged[is_beside] = size
        if is_beside:
            self._arrange()

    def _follow_selection(self) -> None:
        listing = self._listing
        is_comparing = 1 < listing.selected_count <= limits.COMPARED_PAPERS
        if is_comparing and self.comparison is None:
            from reader.gui.compare.pane import Comparison

            self.comparison = Comparison(*self._for_comparison)
            self._upper.addWidget(self.comparison)
            self.comparison_built.emit()
        is_switch, had_keys = is_comparing != self.is_comparing, self.main_part.hasFocus()
        self.is_comparing = is_comparing
        if is_switch and had_keys:  # or the focus would fall into the note
            self.main_part.show()
            self.marks_panel.note.finished.emit()
        self.page.setVisible(listing.paper is not None and not (is_comparing or self.is_reading))
        self.marks_panel.setVisible(listing.paper is not None)
        if self.comparison:
            self.comparison.show_papers(listing.selected_ids() if is_comparing else [])
        if is_comparing or is_switch:
            self._name_note()
        if is_switch:
            self._arrange()
