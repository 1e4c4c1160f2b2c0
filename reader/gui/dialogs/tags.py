"""All of a paper's tags, where they are too many for chips."""

from collections.abc import Callable

from PySide6.QtWidgets import QListWidget, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import activate_on_enter, button, named


class TagsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        names: list[str],
        show: Callable[[str], object],
        remove: Callable[[str], object],
    ) -> None:
        super().__init__(parent, tr("Tags"))
        self.names = named(tr("Tags"), QListWidget())
        self.names.setUniformItemSizes(True)
        self.names.setMinimumHeight(300)
        self.names.addItems(names)
        self.names.setCurrentRow(0)

        def show_current() -> None:
            if item := self.names.currentItem():
                self.accept()
                show(item.text())

        def remove_current() -> None:
            if item := self.names.takeItem(self.names.currentRow()):
                remove(item.text())

        self.lay_out(self.names)
        self.remove_button = button(tr("Take off this paper"), remove_current)
        self.add_buttons(button(tr("Show"), show_current), self.remove_button)
        activate_on_enter(self.names)
        self.names.itemActivated.connect(show_current)
        self.names.setFocus()
