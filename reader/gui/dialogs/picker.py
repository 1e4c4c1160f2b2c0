"""Finding one of many things by typing part of its name."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from reader.gui.core import tr
from reader.gui.look import Theme, column, label, named
from reader.gui.look.choices import ROW_HEIGHT, Choices

_MOST_LISTED = 200


class Command(NamedTuple):
    name: str
    hint: str
    run: Callable[[], object]
    other_words: str = ""  # further words that find the command
    other_names: tuple[str, ...] = ()  # which find it as well as its name does


def _folded(text: str) -> str:
    return text.casefold().replace("’", "'").rstrip("…")


def matching(commands: list[Command], typed: str) -> list[Command]:
    """The commands that have every typed word, those with the closest names first."""
    words = _folded(typed).split()
    whole = " ".join(words)

    def distance(name: str) -> tuple[bool, ...]:
        name = _folded(name)
        starts = all(f" {word}" in f" {name}" for word in words)
        has_all = all(word in name for word in words)
        are_whole = set(words) <= set(name.split())
        return name != whole, not name.startswith(whole), not are_whole, not starts, not has_all

    def has_words(command: Command) -> bool:
        name, hint, _, other_words, other_names = command
        text = _folded(" ".join((name, hint, other_words, *other_names)))
        return all(word in text for word in words)

    found = filter(has_words, commands)
    return sorted(found, key=lambda each: min(map(distance, (each.name, *each.other_names))))


class Palette(QDialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        title: str,
        hint: str,
        find: Callable[[str], Iterable[Command]],
    ) -> None:
        """`find` gives the commands to list for what was typed."""
        super().__init__(parent)
        self._find = find
        self._listed: list[Command] = []
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = named(self.windowTitle(), QLineEdit(maxLength=200, placeholderText=hint))
        self.choices = Choices(theme, title)
        self.choices.setObjectName("commands")
        self._nothing = label(tr("Nothing has this name."), "muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.field, self.choices, self._nothing, margins=(10, 10)))
        self.resize(560, 12 * ROW_HEIGHT + 60)
        self.field.textChanged.connect(self._list)
        self.field.returnPressed.connect(self._run)
        self.choices.clicked.connect(self._run)
        self._list("")

    def _list(self, typed: str) -> None:
        self._listed = list(islice(self._find(typed), _MOST_LISTED))
        self.choices.offer([(command.name, command.hint) for command in self._listed])
        self.choices.setVisible(bool(self._listed))
        self._nothing.setVisible(not self._listed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.choices.follow_key(event):
            super().keyPressEvent(event)

    def _run(self) -> None:
        if self._listed and (window := self.parentWidget()):
            command = self._listed[self.choices.currentRow()]
            self.accept()
            QTimer.singleShot(0, window, command.run)  # once this dialog is out of its way
