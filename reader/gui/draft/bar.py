"""The line above a draft: the way back, whose draft it is, how it stands, and its tools."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from reader.gui.actions import Act
from reader.gui.core import tr
from reader.gui.host import Host
from reader.gui.look import STRETCH, IconButton, LineLabel, label, row
from reader.gui.notes.conflict_bar import ConflictBar


class DraftBar(QWidget):
    def __init__(self, host: Host, state: QLabel) -> None:
        super().__init__()
        theme, actions = host.theme, host.actions
        self.setObjectName("topBar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.back = IconButton(theme, "back", tr("Leave the draft"), text=False)
        self.title, self.words = LineLabel("strong"), label(role="muted")
        self.title.setMinimumWidth(110)  # so that it is always plain whose draft this is
        self.conflict = ConflictBar(theme, host.workspace, host.autosave)
        self.unknown = IconButton(
            theme, "warning", tr("Go to the citation that names no paper"), "link"
        )
        self.unknown.set_icon("warning", "danger")
        self.unknown.hide()
        versions = IconButton(theme, "history", tr("Earlier versions of the note"), text=False)
        self.export = IconButton(theme, "download", tr("Export…"), "")
        tools = (actions.attach(Act.VERSIONS, versions), 4, actions.attach(Act.EXPORT, self.export))
        about = (self.title, 12, self.words, 12, self.conflict, self.unknown)
        self.setLayout(
            row(self.back, 6, *about, STRETCH, state, 6, *tools, spacing=0, margins=(8, 6))
        )

    def show_counts(self, words: int, unknown: int) -> None:
        self.words.setText(tr("{count:,} {count:word|words}", count=words) if words else "")
        self.unknown.setText(
            tr("{count:,} {count:citation names|citations name} no paper", count=unknown)
        )
        self.unknown.setVisible(unknown > 0)
