"""The part of the detail pane that stays put: marks, tags and the note."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.i18n import tr
from reader.gui.core.workspace import Workspace
from reader.gui.detail.page import side_margin
from reader.gui.detail.tag_bar import TagBar
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import STRETCH, IconButton, column, row
from reader.gui.notes.drafts import Drafts
from reader.gui.notes.pane import NotePane
from reader.gui.papers.listing import Listing


class Workbench(QWidget):
    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions, drafts: Drafts
    ) -> None:
        super().__init__()
        self.setObjectName("workbench")
        self._listing = listing
        self._actions = actions

        def control(action: str, icon: str, name: str, *, text: bool = True) -> IconButton:
            return actions.attach(action, IconButton(theme, icon, name, text=text))

        self.star = control("star", "star", tr("Star"))
        self.read = control("read", "check", tr("Read"))
        self.dismiss = control("dismiss", "close", tr("Dismiss"))
        self._put_back = control("put_back", "trash", tr("Put back"))
        preview = control("preview", "eye", tr("Preview the note"), text=False)
        versions = control("versions", "history", tr("Earlier versions of the note"), text=False)
        self.tags = TagBar(theme, workspace, listing)
        self.note = NotePane(theme, listing, drafts)
        for toggle in (self.star, self.read, self.dismiss):
            toggle.setCheckable(True)
            toggle.clicked.connect(self._follow_paper)  # only the library's answer checks it
        marks = (self.star, self.read, self.dismiss, self._put_back)
        controls = row(*marks, STRETCH, self.note.state, 4, preview, versions, spacing=2)
        self._column = column(controls, self.tags, self.note, spacing=6)
        self._column.setStretchFactor(self.note, 1)
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._reading_width = 0
        self._follow_paper()
        self._follow_keys()
        listing.paper_changed.connect(self._follow_paper)
        actions.keys_changed.connect(self._follow_keys)

    def set_reading_width(self, width: int) -> None:
        self._reading_width = width
        # A little wider than the text above, so that the text in the controls lines up with it.
        margin = side_margin(self.width(), width) - 10
        self._column.setContentsMargins(margin, 8, margin, 12)

    def least_height(self) -> int:
        """With every row of tags, which a splitter does not know of."""
        return self._column.minimumHeightForWidth(self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_reading_width(self._reading_width)

    def _follow_keys(self) -> None:
        hint = tr("Write a note ({key}). Markdown and $math$ work.", key=self._actions.key("note"))
        self.note.editor.setPlaceholderText(hint)

    def _follow_paper(self) -> None:
        paper = self._listing.paper
        starred, status = (paper.starred, paper.status) if paper else (False, "unread")
        self.star.setChecked(starred)
        self.star.set_icon(*(("star-filled", "star") if starred else ("star", "muted")))
        self.read.setChecked(status == "read")
        self.dismiss.setChecked(status == "dismissed")
        trashed = bool(paper and paper.trashed)
        self.dismiss.setVisible(not trashed)
        self._put_back.setVisible(trashed)
