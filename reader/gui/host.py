"""`Host`: the window as a part sees it that works on a paper of its own."""

from typing import Protocol

from PySide6.QtWidgets import QMainWindow

from reader.gui.actions import Actions
from reader.gui.chrome.status_line import StatusLine
from reader.gui.core import Settings, Workspace
from reader.gui.core.pin_board import PinBoard
from reader.gui.look import Theme
from reader.gui.model_server import ModelServer
from reader.gui.notes.autosave import Autosave
from reader.records.passage import Passage


class Host(Protocol):
    """`Parts` without the list, so that a reader cannot come to depend on its cursor."""

    window: QMainWindow
    theme: Theme
    workspace: Workspace
    autosave: Autosave
    settings: Settings
    actions: Actions
    status: StatusLine
    model: ModelServer
    pin_board: PinBoard
    passwords: dict[str, str]
    highlight_colour: str

    def quote(self, passage: Passage) -> None: ...
