"""What did I miss? The uncited papers that are closest to the paragraph at the caret."""

from collections.abc import Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from reader.gui.actions import Act
from reader.gui.core import delayed, tr
from reader.gui.draft.editor import DraftEditor
from reader.gui.draft.source_list import Source, SourceList
from reader.gui.host import Host
from reader.gui.look import STRETCH, IconButton, column, label, panel, row
from reader.records.paper import Paper
from reader.search.marker import marker_for
from reader.session import Session

_PAUSE_MS = 900
_SHOWN = 5  # papers


class MissedPanel(QWidget):
    def __init__(self, host: Host, editor: DraftEditor) -> None:
        super().__init__()
        self.setObjectName("listFooter")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._workspace, self._settings, self._editor = host.workspace, host.settings, editor
        self._window = host.window
        self._cited: Collection[int] = frozenset()
        self._question: object = None  # the one last asked
        self._is_unfolded = host.settings.get("missed", True)
        self.heading = IconButton(host.theme, "down", tr("What did I miss?"))
        self.heading.setFont(host.theme.font(bold=True, zoomed=False))
        host.actions.describe(Act.MISSED, self.heading)
        self.remark = label(role="muted", wrap=True)
        self.remark.setContentsMargins(16, 0, 12, 8)
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.list = SourceList(host.theme, host.workspace, tr("What did I miss?"), is_brief=True)
        top = row(self.heading, STRETCH, margins=(6, 0))
        self._body = panel(column(self.remark, self.list, spacing=0))
        self.setLayout(column(top, self._body, spacing=2, margins=(0, 4)))
        self._pause = delayed(self, self.ask, _PAUSE_MS)
        self._show([])
        self.heading.clicked.connect(lambda: self.set_unfolded(not self._is_unfolded))
        for changed in (editor.cursorPositionChanged, editor.textChanged):
            changed.connect(self._pause.start)
        host.workspace.model_changed.connect(self._ask_again)
        host.theme.changed.connect(self._arrange)

    def set_unfolded(self, is_unfolded: bool) -> None:
        if is_unfolded != self._is_unfolded:
            self._is_unfolded = is_unfolded
            self._settings.set(missed=is_unfolded)
            self._arrange()
        self.ask()

    def show_cited(self, cited: Collection[int]) -> None:
        if cited != self._cited:
            self._cited = cited
            self._pause.start()

    def clear(self) -> None:
        self._question = None
        self._show([])

    def showEvent(self, event: QShowEvent) -> None:
        self._pause.start()

    def _ask_again(self) -> None:
        self._question = None
        self._pause.start()

    def ask(self) -> None:
        if not (self._is_unfolded and self.isVisible()) or self._editor.is_composing:
            return
        question = paragraph, cited = self._editor.paragraph(), self._cited

        def find(session: Session) -> list[Paper]:
            is_wanted = question == self._question
            return session.missed([paragraph], cited, _SHOWN)[0] if is_wanted else []

        def show(papers: list[Paper]) -> None:
            if question == self._question:
                self._show([Source(paper.id) for paper in papers])

        if question != self._question:
            self._question = question
            self._workspace.read(find, show, is_slow=True)

    def _show(self, sources: list[Source]) -> None:
        if sources != self.list.sources:
            self.list.show_sources(sources, marker_for(""))  # from the closest on
        self._arrange()

    def _arrange(self) -> None:
        has_papers = bool(self.list.sources)
        self.heading.set_icon("down" if self._is_unfolded else "right", "muted")
        self.remark.setText(
            tr("Papers close to the paragraph at the caret that you have not cited appear here.")
            if self._workspace.has_model
            else tr("Suggestions follow once the library’s topics are found.")
        )
        self.remark.setVisible(not has_papers)
        if self.list.hasFocus() and not (self._is_unfolded and has_papers):
            self._editor.setFocus()
        self.list.setVisible(has_papers)
        self._body.setVisible(self._is_unfolded)
        # Always that of a full list, or a suggestion could slide under a click meant for a quote.
        height = _SHOWN * self.list.brief_height()
        self._body.setFixedHeight(min(height, self._window.height() * 2 // 5))
