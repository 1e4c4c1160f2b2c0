"""The right-hand pane: the page above, the workbench below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.workspace import Workspace
from reader.gui.detail.page import Page
from reader.gui.detail.workbench import Workbench
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import column, panel
from reader.gui.notes.drafts import Drafts
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons


class DetailPane(QSplitter):
    def __init__(
        self,
        theme: Theme,
        workspace: Workspace,
        listing: Listing,
        actions: Actions,
        drafts: Drafts,
        reasons: Reasons,
    ) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._listing = listing
        self._paper_id: int | None = None
        self.page = Page(theme, workspace, listing, actions, reasons)
        self.workbench = Workbench(theme, workspace, listing, actions, drafts)
        for part in (self.page, self.workbench):
            # In a frame that stays when the part hides, so that no pane changes its size.
            self.addWidget(panel(column(part)))
        self._usual_sizes: list[int] = []  # while a long note or many tags have more room than that
        self.setObjectName("detail")
        self.setStretchFactor(0, 1)
        self.setMinimumWidth(400)
        self._align()
        self._follow_paper()
        self.workbench.note.editor.edited.connect(self._make_room_for_note)
        self.workbench.tags.rearranged.connect(
            self._make_room_for_tags, Qt.ConnectionType.QueuedConnection
        )
        self.splitterMoved.connect(lambda: self._usual_sizes.clear())
        theme.changed.connect(self._align)
        listing.paper_changed.connect(self._follow_paper)

    def set_large(self, large: bool) -> None:
        self.page.set_large(large)
        self._align()

    def _align(self) -> None:
        self.workbench.set_reading_width(self.page.reading_width)

    def _make_room_for_note(self) -> None:
        editor = self.workbench.note.editor
        self._make_room(editor.verticalScrollBar().maximum() * editor.fontMetrics().lineSpacing())

    def _make_room_for_tags(self) -> None:
        self._make_room(self.workbench.least_height() - self.sizes()[1])

    def _make_room(self, wanted: int) -> None:
        page, workbench = self.sizes()
        if (more := min(wanted, (page - workbench) // 2)) > 0:
            self._usual_sizes = self._usual_sizes or [page, workbench]
            self.setSizes([page - more, workbench + more])

    def restore_usual_sizes(self) -> None:
        if self._usual_sizes:
            self.setSizes(self._usual_sizes)
            self._usual_sizes = []

    def _follow_paper(self) -> None:
        if self._paper_id != self._listing.paper_id:
            self._paper_id = self._listing.paper_id
            self.restore_usual_sizes()
        for part in (self.page, self.workbench):
            part.setVisible(self._listing.paper is not None)
