"""Finding a library that is no longer in its place."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from reader.gui.core.i18n import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look.widgets import button, label
from reader.paths import LibraryPaths, default_library


def choose_folder(parent: QWidget | None, caption: str, beside: Path) -> Path | None:
    start = next(filter(Path.is_dir, beside.parents), Path.home())
    name = QFileDialog.getExistingDirectory(parent, caption, str(start))
    return Path(name) if name else None


def find_folder(parent: QWidget, lost: Path) -> Path | None:
    return choose_folder(parent, tr("Find the folder of “{name}”", name=lost.name), lost)


class LostLibraryDialog(Dialog):
    """Stands in for the window while the current library is out of reach."""

    def __init__(self, lost: Path, answers: list[Path]) -> None:
        super().__init__(None, tr("The library is not there"), width=560)
        self._lost, self._answers = lost, answers
        text = tr(
            "It was in {path}. If that is on a disk which is not connected, connect it and try"
            " again.",
            path=str(lost),
        )
        self.problem = label(role="danger", wrap=True)
        self.lay_out(
            label(text, wrap=True), self.problem, confirm=tr("Try again"), dismiss=tr("Quit")
        )
        self.find_it = button(tr("Find it…"), lambda: self._take(find_folder(self, lost)))
        self.default = button(tr("Open the default library"), lambda: self._end(default_library()))
        self.add_buttons(self.find_it, self.default)

    def accept(self) -> None:
        self._take(self._lost)

    def _take(self, folder: Path | None) -> None:
        if folder and LibraryPaths(folder).exists:
            self._end(folder)
        elif folder:
            self.problem.setText(tr("{path} holds no library.", path=str(folder)))

    def _end(self, folder: Path) -> None:
        self._answers.append(folder)
        super().accept()


def ask_for_library(lost: Path) -> Path | None:
    """The library to open in place of a lost one. None if the user would rather quit."""
    answers: list[Path] = []
    LostLibraryDialog(lost, answers).exec()
    return next(iter(answers), None)
