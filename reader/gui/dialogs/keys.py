"""Changing which key does what."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QTreeWidgetItem, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.actions.menu_bar import key_text
from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog, plain_table
from reader.gui.look import activate_on_enter, button, label, named, row


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Change keys"), width=540)
        self._actions = actions
        self.names = [
            name
            for name in actions.declared
            if actions.is_offered(name) and not actions[name].actionGroup()
        ]
        self.table = plain_table(tr("Actions and their keys"), 2)
        self.table.setMinimumHeight(340)
        self._rows = [QTreeWidgetItem(self.table, [self._caption(name)]) for name in self.names]
        self.key = named(tr("New key"), QKeySequenceEdit(maximumSequenceLength=1))
        self._outcome = label(tr("Choose an action, then press its new key in the box."), "muted")
        clear = button(tr("No key"), lambda: self._assign(QKeySequence()))
        reset = button(tr("Reset all"), actions.reset_keys)
        self.lay_out(self._outcome, self.table, row(self.key, clear, reset))
        self._show_keys()
        self.table.setCurrentItem(self._rows[0])
        self.table.setFocus()
        activate_on_enter(self.table)
        self.table.itemActivated.connect(lambda: self.key.setFocus(Qt.FocusReason.OtherFocusReason))
        self.key.editingFinished.connect(self._take_key)
        actions.keys_changed.connect(self._show_keys)

    def _caption(self, name: Act) -> str:
        return self._actions.declared[name].label

    def _show_keys(self) -> None:
        for name, item in zip(self.names, self._rows, strict=True):
            item.setText(1, "   ".join(map(key_text, self._actions.keys(name))))

    def _take_key(self) -> None:
        if not (key := self.key.keySequence()).isEmpty():
            self.key.clear()
            self._assign(key)
            self.table.setFocus()

    def _assign(self, key: QKeySequence) -> None:
        if loser := self._actions.set_key(self.names[self.table.currentIndex().row()], key):
            self._outcome.setText(
                tr(
                    "{key} was taken from “{action}”.",
                    key=key_text(key),
                    action=self._caption(loser),
                )
            )
