"""Finding a library that is no longer in its place."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.restore import choose_copy
from reader.gui.look import STRETCH, button, label, row
from reader.session.recovery import holds_complete_copy
from reader.system.paths import LibraryPaths, default_library


def choose_folder(parent: QWidget | None, caption: str, beside: Path) -> Path | None:
    start = next(filter(Path.is_dir, beside.parents), Path.home())
    name = QFileDialog.getExistingDirectory(parent, caption, str(start))
    return Path(name) if name else None


def find_folder(parent: QWidget, lost: Path) -> Path | None:
    return choose_folder(parent, tr("Find the folder of “{name}”", name=lost.name), lost)


class Choice(NamedTuple):
    library: Path
    copy: Path | None = None  # to restore into it


class LostLibraryDialog(Dialog):
    """Stands in for the window while the current library is out of reach."""

    def __init__(self, lost: Path, chosen: Callable[[Choice], object]) -> None:
        super().__init__(None, tr("The library is not there"), width=520)
        self._lost, self._chosen = lost, chosen
        text = tr(
            "It was in {path}. If that is on a disk which is not connected, connect it and try"
            " again.",
            path=str(lost),
        )
        self.problem = label(role="danger", wrap=True)
        self.problem.hide()
        self.ways = [
            button(tr("Find it…"), lambda: self._take(find_folder(self, lost)), "link"),
            button(tr("Restore a complete copy…"), self._restore, "link"),
            button(tr("Open the default library"), lambda: self._end(default_library()), "link"),
        ]
        for way in self.ways:
            way.setAutoDefault(False)
        items = (label(text, wrap=True), row(*self.ways, STRETCH), self.problem)
        self.lay_out(*items, confirm=tr("Try again"), dismiss=tr("Quit"))

    def accept(self) -> None:
        self._take(self._lost)

    def _take(self, folder: Path | None) -> None:
        if folder and LibraryPaths(folder).exists:
            self._end(folder)
        elif folder:
            self._tell(tr("{path} holds no library.", path=str(folder)))

    def _restore(self) -> None:
        if not (copy := choose_copy(self)):
            return
        folder: Path | None = self._lost
        if not holds_complete_copy(copy):
            self._tell(tr("{path} holds no complete copy.", path=str(copy)))
            return
        if not LibraryPaths(self._lost).is_within_reach():
            folder = choose_folder(self, tr("Choose an empty folder for the library"), self._lost)
        if folder and LibraryPaths(folder).exists:
            self._tell(tr("{path} holds a library already.", path=str(folder)))
        elif folder:
            self._end(folder, copy)

    def _tell(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _end(self, library: Path, copy: Path | None = None) -> None:
        self._chosen(Choice(library, copy))
        super().accept()


def ask_for_library(lost: Path) -> Choice | None:
    """What to open in place of a lost library. None if the user would rather quit."""
    choices: list[Choice] = []
    LostLibraryDialog(lost, choices.append).exec()
    return next(iter(choices), None)
