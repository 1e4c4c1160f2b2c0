"""The base of the note and comment editors, whose text may change elsewhere while they are open."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor

from reader.gui.core import Workspace
from reader.gui.look import Theme
from reader.gui.look.painting import qt_length
from reader.gui.notes.text_box import NoteTextBox
from reader.gui.richtext.offsets import Offsets
from reader.records.line_merge import same_place
from reader.records.wordings import Splice


class LiveBox(NoteTextBox):
    edited = Signal(str, str)  # the text before and after, for changes by the user

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme, workspace)
        self._known = ""
        self._loading = False
        self.textChanged.connect(self._follow_text)

    def text_height(self, most: int) -> float:
        """The text's height, measured only up to `most`, as laying out a long note is slow."""
        height, block = 2 * self.document().documentMargin(), self.document().firstBlock()
        while block.isValid() and height < most:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        return height

    def load(self, text: str) -> None:
        """Show a text with no undo history, so that undo never brings in another note."""
        self._loading = True
        self.setPlainText(text)
        self._loading = False
        self._known = self.text()

    def take_change(self, text: str, *, joined: bool) -> None:
        """Show the same note as it was changed elsewhere, with the caret where the user left it.

        With `joined`, the text is the user's with more added, and a caret at the end stays before
        the addition.
        """
        old = self.text()
        head, tail, middle = Splice.of(text, old)
        start, end = qt_length(old[:head]), qt_length(old[: len(old) - tail])
        growth = qt_length(text) - qt_length(old)
        offsets = Offsets()
        offsets.add_text(old)

        def moved(position: int) -> int:
            if old and (place := same_place(old, text, offsets.offset(position))) is not None:
                return qt_length(text[:place])
            if position == qt_length(old) and not joined:
                return position + growth
            if position < start or position == start == end:
                return position
            return max(position, end) + growth

        caret, scrolled = self.textCursor(), self.verticalScrollBar().value()
        anchor, position = moved(caret.anchor()), moved(caret.position())
        change = QTextCursor(self.document())
        change.setPosition(start)
        change.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self._loading = True
        change.insertText(middle)
        self.document().clearUndoRedoStacks()
        self._loading = False
        self._known = self.text()
        last = self.document().characterCount() - 1  # Qt takes "\r\n" for one character
        caret.setPosition(min(anchor, last))
        caret.setPosition(min(position, last), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(caret)
        self.verticalScrollBar().setValue(scrolled)

    def _follow_text(self) -> None:
        if not self._loading and (text := self.text()) != self._known:
            before, self._known = self._known, text
            self.edited.emit(before, text)
