"""A note's rendered Markdown, shown while the note is not being edited."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme
from reader.gui.notes.links import with_titles
from reader.gui.richtext import RichText

_MOST_RENDERED = 20_000  # characters, so that passing a huge note does not hold the list up
_TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class RenderedNote(RichText):
    writing_requested = Signal(int)  # at this offset into the note's source

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(fit_height=False)
        self._theme = theme
        self._workspace = workspace
        self._note = ""
        self.setObjectName("renderedNote")
        self.setAccessibleName(tr("Note"))
        self.document().setDocumentMargin(1)
        self.clicked.connect(lambda at: self.writing_requested.emit(self._in_source(at)))

    def restyle(self, pixels: float) -> None:
        theme = self._theme
        self.set_appearance(theme.font(pixels), theme.colour("text"), theme.colour("accent"), 1.4)

    def show_note(self, note: str) -> None:
        self._note = note
        if len(note) > _MOST_RENDERED:
            start = note[:_MOST_RENDERED].rsplit("\n", 1)[0] or note[:_MOST_RENDERED]
            note = f"{start}\n\n*{tr('The note goes on. Click to open all of it.')}*"
        self.set_source(with_titles(self._workspace, note), note=True)

    def _in_source(self, offset: int) -> int:
        """Map an offset in the rendered text to the Markdown, by the words just before it."""
        before = self.plain[:offset]
        if offset < len(self.plain):
            for length in (24, 8, 3, 1):
                words = before[-length:]
                pieces = self._note.split(words, before.count(words)) if words else [self._note]
                if not words or len(pieces) > before.count(words):
                    return len(self._note) - len(pieces[-1])
        return len(self._note)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _TAB_REASONS:
            self.writing_requested.emit(len(self._note))
