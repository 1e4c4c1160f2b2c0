"""The sentences in which the user's PDFs cite a work, as a part of its page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from reader.gui.actions import Actions
from reader.gui.core import Workspace, tr
from reader.gui.look import STRETCH, Theme, button, column, label, row
from reader.gui.works.rows import Row
from reader.gui.works.table import WorkTable
from reader.records.references import CitingSentence

_SHOWN_AT_FIRST = 3  # papers
_MORE_AT_A_TIME = 30


class _Rows(WorkTable):
    """As tall as its rows, as it is the page that scrolls."""

    def __init__(self, theme: Theme, workspace: Workspace, actions: Actions, left: int) -> None:
        super().__init__(theme, workspace, actions, left)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.painter.is_selected = lambda row, is_current: is_current and self.hasFocus()
        theme.changed.connect(self.fit_height)

    def fit_height(self) -> None:
        rows = range(len(self.works.rows))
        self.setFixedHeight(sum(self.painter.lay_out(row, self.width()).height for row in rows))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.fit_height()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class CitingList(QWidget):
    def __init__(self, theme: Theme, workspace: Workspace, actions: Actions, inset: int) -> None:
        super().__init__()
        self.table = _Rows(theme, workspace, actions, inset)
        self.table.setAccessibleName(tr("Cited in my PDFs"))
        self.heading = label(role="section")
        self.more = button(tr("See more"), self._show_more, "link")
        heading = row(inset, self.heading, STRETCH, self.more, spacing=0)
        self.setLayout(column(heading, self.table, spacing=0))
        self._sentences: list[CitingSentence] = []
        self._most = 0  # sentences, once the user has asked for more than each paper's best
        self.hide()

    def show_sentences(
        self, sentences: list[CitingSentence], *, is_same_work: bool = False
    ) -> None:
        if sentences != self._sentences or not is_same_work:
            self._sentences, self._most = sentences, self._most * is_same_work
            self._show()

    def _show_more(self) -> None:
        self._most += _MORE_AT_A_TIME
        self._show()

    def _show(self) -> None:
        best = {each.paper.id: each for each in reversed(self._sentences)}
        firsts = [each for each in self._sentences if best[each.paper.id] is each]
        shown = self._sentences[: self._most] or firsts[:_SHOWN_AT_FIRST]
        self.heading.setText(tr("Cited in {count:,} of my PDFs", count=len(best)))
        self.more.setVisible(len(shown) < len(self._sentences))
        self.table.show_rows(list(map(Row.of, shown)), top=0)
        self.table.fit_height()
        self.setVisible(bool(shown))
