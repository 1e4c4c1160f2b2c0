"""What the groups of commands have in common."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import paper_with
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command, Palette, matching
from reader.gui.parts import Parts
from reader.gui.works.marks import can_be_read

WITH_AUTHORS = paper_with(lambda paper: paper.people)
WITH_PDF = paper_with(can_be_read)


class CommandGroup(QObject):
    """Adds the actions that its methods declare to a window, and lives as long as that."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self._parts = parts
        self._window, self._actions, self._settings = parts.window, parts.actions, parts.settings
        self._workspace, self._listing, self._detail = parts.workspace, parts.listing, parts.detail
        self._status, self._notices = parts.status, parts.notices
        parts.actions.add_all(self)

    def _choose_files(self, caption: str, kinds: str = "") -> list[Path]:
        """Ask for files, starting in the folder where the user last chose some."""
        start = self._settings.last_folder
        names, _ = QFileDialog.getOpenFileNames(self._window, caption, start, kinds)
        if names:
            self._settings.set(folder=str(Path(names[0]).parent))
        return [Path(name) for name in names]

    def _pick(self, title: str, commands: list[Command], hint: str = "") -> None:
        """Let the user find one of some commands by typing, and run it."""
        find = partial(matching, commands)
        Palette(self._window, self._parts.theme, title, hint or tr("Name"), find).open()

    def _pick_tag_or_all(self, title: str, show: Callable[[str], object]) -> None:
        """`show` gets the chosen tag, or "" for all."""
        names = {"": tr("All tags")} | {tag.name: tag.name for tag in self._workspace.overview.tags}
        commands = [Command(name, "", partial(show, tag)) for tag, name in names.items()]
        self._pick(title, commands, tr("Tag"))
