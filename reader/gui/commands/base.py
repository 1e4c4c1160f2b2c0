"""What the groups of commands have in common."""

from PySide6.QtCore import QObject

from reader.gui.parts import Parts


class CommandGroup(QObject):
    """Adds the actions that its methods declare to a window, and lives as long as that."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self._parts = parts
        parts.actions.add_all(self)
