"""`Host`: the window as a part sees it that works on a paper of its own."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtWidgets import QMainWindow

from reader.gui.actions import Actions
from reader.gui.chrome.status_line import StatusLine
from reader.gui.core import OnFailure, Settings, Workspace
from reader.gui.look import Theme


class Host(Protocol):
    """`Parts` without the list, so that a reader cannot come to depend on its cursor."""

    window: QMainWindow
    theme: Theme
    workspace: Workspace
    settings: Settings
    actions: Actions
    status: StatusLine
    passwords: dict[str, str]
    highlight_colour: str

    def asking_again(self, ask_again: Callable[[], object]) -> OnFailure: ...

    def add_to_note(self, paper_id: int, paragraph: str) -> None: ...
