"""The text box in which a note is written."""

import re

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCursor

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.look.painting import qt_length
from reader.gui.notes.syntax_highlighter import MarkdownColouring
from reader.gui.notes.text_box import NoteTextBox
from reader.gui.richtext.offsets import Offsets
from reader.records.line_merge import same_place
from reader.records.wordings import Splice

_INDENT = "    "
_LIST_ITEM = re.compile(r"(\s*)(?:([-*+>])|(\d{1,9})([.)])) (\[[ xX]\] )?")


class NoteEditor(NoteTextBox):
    edited = Signal(str, str)  # the text before and after, for changes by the user
    left = Signal()

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme, workspace)
        self._colouring = MarkdownColouring(theme, self.document())
        self._known = ""
        self._hints: tuple[str, ...] = ("",)
        self._loading = False
        self.setObjectName("noteEditor")
        self.setAccessibleName(tr("Note"))
        self.document().setDocumentMargin(1)
        self.textChanged.connect(self._follow_text)

    def restyle(self, pixels: float) -> None:
        # The style sheet would put a font that is set otherwise back to the window's.
        self.setStyleSheet(f"NoteEditor {{ font-size: {self._theme.font(pixels).pixelSize()}px }}")
        self._colouring.rehighlight()
        self.set_hint(*self._hints)

    def set_hint(self, *wordings: str) -> None:
        """The first wording that fits on one line shows while the note is empty."""
        self._hints = wordings
        room, metrics = self.viewport().width() - 4, self.fontMetrics()
        fitting = (each for each in wordings if metrics.horizontalAdvance(each) <= room)
        hint = next(fitting, wordings[-1])
        self.setPlaceholderText(metrics.elidedText(hint, Qt.TextElideMode.ElideRight, room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.set_hint(*self._hints)

    def text_height(self, most: int) -> float:
        """The text's height, measured only up to `most`, as laying out a long note is slow."""
        height, block = 2 * self.document().documentMargin(), self.document().firstBlock()
        while block.isValid() and height < most:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        return height

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint over a last line that the box's edge would cut through."""
        super().paintEvent(event)
        viewport = self.viewport()
        block = self.cursorForPosition(QPoint(0, viewport.height() - 1)).block()
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        for number in range(block.layout().lineCount()):
            line = block.layout().lineAt(number).rect().translated(0, top)
            if line.height() / 2 < line.top() < viewport.height() < line.bottom() - 1:
                with QPainter(viewport) as painter:
                    cover = QRectF(0, line.top(), viewport.width(), line.height())
                    painter.fillRect(cover, self._theme.colour("surface"))

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self.viewport().update()  # the edge now cuts another line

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

    def add_paragraph(self, text: str) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        present = self.text()
        missing = 2 - min(len(present) - len(present.rstrip("\n")), 2) if present else 0
        self.insertPlainText("\n" * missing + text + "\n\n")

    def replace_all(self, text: str) -> None:
        """Replace the text as an edit, which the editor's undo can take back."""
        self.selectAll()
        self.insertPlainText(text)

    def _follow_text(self) -> None:
        if not self._loading and (text := self.text()) != self._known:
            before, self._known = self._known, text
            self.edited.emit(before, text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not self._continue_list():
            self.insertPlainText("\n")

    def event(self, event: QEvent) -> bool:
        """In a list, Tab indents. Leaving the note then would send the next words elsewhere."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_tab = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            if is_tab and not self.is_choosing_link and self._indent(event.key() == Qt.Key.Key_Tab):
                event.accept()
                return True
        return super().event(event)

    def _indent(self, deeper: bool) -> bool:
        line = QTextCursor(self.textCursor().block())
        item = _LIST_ITEM.match(line.block().text())
        if item and deeper:
            line.insertText(_INDENT)
        elif item:
            line.setPosition(
                line.position() + len(item[1][: len(_INDENT)]), line.MoveMode.KeepAnchor
            )
            line.removeSelectedText()
        return item is not None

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
