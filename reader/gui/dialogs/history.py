"""The operations that a library has been through, each to be shown, undone or redone."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from reader.gui.core import Workspace, localised, tr
from reader.gui.dialogs.base import Dialog, plain_table
from reader.gui.look import activate_on_enter, button, label, shortened
from reader.markup import plain_text
from reader.records.paper import Operation
from reader.system import ReaderError

_AT_FIRST = 200


class HistoryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        show: Callable[[Operation], object],
        revert: Callable[[Operation], object],
    ) -> None:
        super().__init__(parent, tr("History"), width=860)
        self._workspace = workspace
        self._show, self._revert = show, revert
        self._limit = _AT_FIRST
        self.operations: list[Operation] = []
        self.rows = plain_table(tr("History"), 4, stretched=2)
        self.rows.setMinimumHeight(340)
        self.show_button = button(tr("Show"), self._show_current)
        self.revert_button = button(tr("Undo"), self._revert_current)
        self.outcome = label(tr("Any step can be undone. Later ones stay."), "muted", wrap=True)
        self.lay_out(self.outcome, self.rows)
        self.add_buttons(self.show_button, self.revert_button)
        self.rows.currentItemChanged.connect(self._follow_cursor)
        activate_on_enter(self.rows)
        self.rows.itemActivated.connect(self._show_current)
        self.rows.verticalScrollBar().valueChanged.connect(self._read_on_at_the_end)
        workspace.changed.connect(self._read)
        self._read()
        self.rows.setFocus()

    @property
    def current(self) -> Operation | None:
        number = self.rows.currentIndex().row()
        return self.operations[number] if 0 <= number < len(self.operations) else None

    def tell(self, text: str) -> None:
        self.outcome.setText(text)
        self._follow_cursor()

    def _read(self) -> None:
        try:
            listed = self._workspace.session.history(self._limit, with_undos=False)
        except ReaderError as error:
            self.tell(localised(error.message))
            return
        chosen, scrolled = self.current, self.rows.verticalScrollBar().value()
        self.operations = []
        self.rows.clear()
        self.operations = listed
        self.rows.addTopLevelItems([self._item(operation) for operation in listed])
        number = next((n for n, each in enumerate(listed) if chosen and each.id == chosen.id), 0)
        self.rows.setCurrentIndex(self.rows.model().index(number, 0))
        self.rows.doItemsLayout()
        self.rows.verticalScrollBar().setValue(scrolled)
        if not listed:
            self.outcome.setText(tr("Nothing yet. Imports, marks and notes will be listed here."))
        self._follow_cursor()

    def _read_on_at_the_end(self, scrolled: int) -> None:
        if scrolled == self.rows.verticalScrollBar().maximum() > 0 and (
            len(self.operations) == self._limit
        ):
            self._limit *= 2
            self._read()

    def _item(self, operation: Operation) -> QTreeWidgetItem:
        item = QTreeWidgetItem(
            [
                f"{datetime.fromisoformat(operation.time).astimezone():%Y-%m-%d  %H:%M}",
                shortened(localised(operation.label), 36),
                shortened(plain_text(localised(operation.subject)), 200),
                tr("Undone") if operation.undone else "",
            ]
        )
        for column in range(4) if operation.undone else (0, 2):
            item.setForeground(column, self.palette().placeholderText())
        return item

    def _follow_cursor(self) -> None:
        operation = self.current
        self.show_button.setEnabled(bool(operation and operation.subject))
        self.revert_button.setEnabled(operation is not None)
        self.revert_button.setText(tr("Redo") if operation and operation.undone else tr("Undo"))

    def _show_current(self) -> None:
        if (operation := self.current) and operation.subject:
            self.accept()
            self._show(operation)

    def _revert_current(self) -> None:
        if operation := self.current:
            self.rows.setFocus()
            self.revert_button.setEnabled(False)  # until the answer, so that it is not done twice
            self._revert(operation)
