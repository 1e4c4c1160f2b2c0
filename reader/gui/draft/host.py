"""The window as the parts beside a draft see it."""

from collections.abc import Callable

from reader.gui.host import Host
from reader.records.passage import Passage


class DraftHost:
    """A `Host` whose quotes go into the draft, and never into a paper's own note."""

    def __init__(self, host: Host, quote: Callable[[Passage], object]) -> None:
        self.window, self.theme, self.workspace = host.window, host.theme, host.workspace
        self.autosave, self.settings, self.actions = host.autosave, host.settings, host.actions
        self.status, self.passwords, self.pin_board = host.status, host.passwords, host.pin_board
        self.model, self.highlight_colour = host.model, host.highlight_colour
        self._quote = quote

    def quote(self, passage: Passage) -> None:
        self._quote(passage)
