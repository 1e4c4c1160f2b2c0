"""The button above a note with conflicting edits, which offers the choice between them."""

from functools import partial

from PySide6.QtCore import QPoint

from reader.gui.core import Workspace, tr
from reader.gui.look import IconButton, Theme, as_caption, popup_menu, shortened
from reader.gui.notes.autosave import Autosave
from reader.records import conflicts

_MOST_CHOICES = 9


class ConflictBar(IconButton):
    def __init__(self, theme: Theme, workspace: Workspace, autosave: Autosave) -> None:
        super().__init__(theme, icon="warning", name=tr("Two wordings. Choose…"), role="link")
        self._workspace, self._autosave = workspace, autosave
        self._subject: int | str = 0
        self._names: list[str] = []
        self.set_icon("warning", "danger")
        self.hide()
        self.clicked.connect(self.offer)

    def follow(self, subject: int | str, text: str) -> None:
        self._subject = subject
        self._names = conflicts.names(text)
        self.setVisible(bool(self._names))

    def offer(self) -> None:
        menu = popup_menu(self)
        for name in self._names[:_MOST_CHOICES]:
            caption = tr("Keep the wording of “{name}”", name=shortened(name, 40))
            menu.addAction(as_caption(caption), partial(self._settle, self._subject, name))
        menu.addAction(tr("Keep both"), partial(self._settle, self._subject, None))
        # Upwards, as the wordings to choose between are below.
        menu.popup(self.mapToGlobal(QPoint(0, -menu.sizeHint().height())))

    def _settle(self, subject: int | str, chosen: str | None) -> None:
        self._autosave.save()
        self._workspace.write(lambda session: session.settle(subject, chosen))
