"""The text box in which a note is written."""

import re

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from reader.gui.core.i18n import tr
from reader.gui.look.fields import ENTER_KEYS, Composition
from reader.gui.look.theme import Theme
from reader.gui.notes.colouring import MarkdownColouring
from reader.texts import Splice

_LIST_ITEM = re.compile(r"(\s*)(?:([-*+>])|(\d{1,9})([.)])) (\[[ xX]\] )?")


def _position(text_before: str) -> int:
    """Qt counts in UTF-16."""
    return len(text_before.encode("utf-16-le", "surrogatepass")) // 2


class NoteEditor(QPlainTextEdit):
    edited = Signal(str, str)  # the text before and after, for changes by the user
    left = Signal()

    def __init__(self, theme: Theme) -> None:
        self._composition = Composition()
        super().__init__()
        self._theme = theme
        self._colouring = MarkdownColouring(theme, self.document())
        self._known = ""
        self._loading = False
        self.setObjectName("noteEditor")
        self.setAccessibleName(tr("Note"))
        self.setTabChangesFocus(True)
        self.setMinimumHeight(36)
        self._restyle()
        theme.changed.connect(self._restyle)
        self.textChanged.connect(self._follow_text)

    def _restyle(self) -> None:
        self.setFont(self._theme.font(14))
        self._colouring.rehighlight()

    def text(self) -> str:
        # toPlainText() would turn no-break spaces into spaces.
        return self.document().toRawText().replace("\u2029", "\n")

    def load(self, text: str) -> None:
        """Show a text with no undo history, so that undo never brings in another note."""
        self._loading = True
        self.setPlainText(text)
        self._loading = False
        self._known = self.text()

    def take_change(self, text: str, *, joined: bool) -> None:
        """Show the same note as it was changed elsewhere, with the caret where the user left it.

        `joined` says that it holds the user's text and more, so typing goes on before the rest.
        """
        old = self.text()
        head, tail, middle = Splice.of(text, old)
        start, end = _position(old[:head]), _position(old[: len(old) - tail])
        growth = _position(text) - _position(old)

        def moved(position: int) -> int:
            if position == _position(old) and not joined:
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

    @property
    def is_composing(self) -> bool:
        return bool(self._composition.text)

    def finish_composing(self) -> None:
        self._composition.commit(self)

    def add_paragraph(self, text: str) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        present = self.text()
        missing = 2 - min(len(present) - len(present.rstrip("\n")), 2) if present else 0
        self.insertPlainText("\n" * missing + text + "\n\n")

    def replace_all(self, text: str) -> None:
        """As an edit, which the editor's undo takes back."""
        self.selectAll()
        self.insertPlainText(text)

    def _follow_text(self) -> None:
        if not self._loading and (text := self.text()) != self._known:
            before, self._known = self._known, text
            self.edited.emit(before, text)

    def event(self, event: QEvent) -> bool:
        return self._composition.follow(event) or super().event(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is for the window to import."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_composing()
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not self._continue_list():
            self.insertPlainText("\n")

    def _continue_list(self) -> bool:
        cursor = self.textCursor()
        line = cursor.block().text()
        item = _LIST_ITEM.match(line)
        if not item or cursor.hasSelection() or cursor.positionInBlock() < item.end():
            return False
        indent, bullet, number, closer, box = item.groups()
        if line[item.end() :].strip():
            marker = bullet or f"{int(number) + 1}{closer}"
            self.insertPlainText(f"\n{indent}{marker} {'[ ] ' if box else ''}")
        else:  # an empty item ends the list
            cursor.movePosition(cursor.MoveOperation.StartOfBlock, cursor.MoveMode.KeepAnchor)
            cursor.insertText("\n")
        return True
