"""Listing, adding and removing what is followed on arXiv."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QWidget

from reader.gui.core import Workspace, localised, tr
from reader.gui.dialogs.base import Dialog, plain_table
from reader.gui.look import as_tooltip, button, label, row
from reader.records.paper import Follow
from reader.sources.follow_input import subject_of
from reader.system import ARXIV_THANKS, ReaderError, limits


def _when(follow: Follow) -> str:
    if not follow.refreshed_at:
        return tr("Not checked yet")
    time = datetime.fromisoformat(follow.refreshed_at).astimezone()
    return tr("Checked {time}", time=f"{time:%Y-%m-%d %H:%M}")


class FollowsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        follow: Callable[[str], object],
        unfollow: Callable[[str], object],
    ) -> None:
        super().__init__(parent, tr("Follow arXiv"), width=600)
        self._workspace = workspace
        self._follow = follow
        self._shown: list[tuple[Follow, str]] | None = None
        self.field = QLineEdit(maxLength=limits.QUERY_CHARACTERS)
        self.field.setPlaceholderText(tr('cs.LG, au:"Ilo Tarsk", or words to search for'))
        self.field.setAccessibleName(tr("Follow"))
        self.add = button(tr("Follow"), self._add)
        self.problem = label(role="danger", wrap=True)
        self.rows = plain_table(tr("Follow arXiv"), 2)
        self.remove = button(tr("Unfollow"), lambda: unfollow(self._current_query()))
        hint = tr(
            "A follow begins with its last week, and is checked once a day. Its papers wait in New"
            " until you read, dismiss or clear them."
        )
        self.lay_out(
            label(hint, "muted", wrap=True),
            row(self.field, self.add),
            self.problem,
            self.rows,
            label(localised(ARXIV_THANKS), "muted"),
        )
        self.add_buttons(self.remove)
        self.add.setDefault(True)
        self.field.textChanged.connect(self._follow_typing)
        workspace.changed.connect(self._read)
        workspace.tasks.changed.connect(self._read)
        self._follow_typing()
        self._read()
        self.field.setFocus()

    def _current_query(self) -> str:
        return (self._shown or [])[self.rows.currentIndex().row()][0].query

    def _follow_typing(self) -> None:
        self.add.setEnabled(bool(self.field.text().strip()))
        self.problem.hide()

    def _add(self) -> None:
        try:
            subject_of(self.field.text())
        except ReaderError as error:
            self.problem.setText(localised(error.message))
            self.problem.show()
        else:
            self._follow(self.field.text())
            self.field.clear()
        self.field.setFocus()

    def _read(self) -> None:
        try:
            listed = self._workspace.session.follows()
        except ReaderError as error:
            self._workspace.report_later(error)
            return
        if (shown := [(each, _when(each)) for each in listed]) == self._shown:
            return
        self._shown, place = shown, max(self.rows.currentIndex().row(), 0)
        self.rows.clear()
        for follow, when in shown:
            item = QTreeWidgetItem(self.rows, [follow.name, when])
            item.setToolTip(0, as_tooltip(follow.query))
            item.setForeground(1, self.palette().placeholderText())
        if current := self.rows.topLevelItem(min(place, len(shown) - 1)):
            self.rows.setCurrentItem(current)
        self.remove.setEnabled(bool(shown))
