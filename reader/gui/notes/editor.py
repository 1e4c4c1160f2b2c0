"""The text box in which a note is written."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)

from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Theme
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.notes.live_box import LiveBox
from reader.gui.notes.pasted_pictures import has_pictures, pictures_in
from reader.gui.notes.picture_layout import PictureLayout
from reader.gui.notes.syntax_highlighter import MarkdownColouring
from reader.gui.richtext import pictures
from reader.records.wordings import with_paragraph

_INDENT = "    "
_LIST_ITEM = re.compile(r"(\s*)(?:([-*+>])|(\d{1,9})([.)])) (\[[ xX]\] )?")


class NoteEditor(LiveBox):
    left = Signal()
    pictures_pasted = Signal(object)  # Sequence[Pasted], for the place of the caret
    picture_ems: float = pictures.THUMBNAIL_EMS

    def __init__(self, theme: Theme, workspace: Workspace) -> None:
        super().__init__(theme, workspace)
        document = QTextDocument(self)
        self.pictures = PictureLayout(document, self, self.picture_ems)
        document.setDocumentLayout(self.pictures)
        self.setDocument(document)
        self._colouring = MarkdownColouring(theme, self.document())
        # Later, as the caret also moves in the midst of an edit.
        self.cursorPositionChanged.connect(delayed(self, self._unfold_line).start)
        # An inserted picture gets its height later, and would push the caret out of sight.
        self._holds_caret, self._resized = False, delayed(self, self._show_held_caret)
        self.verticalScrollBar().actionTriggered.connect(self._release_caret)
        self.verticalScrollBar().rangeChanged.connect(self._follow_range)
        self._hints: tuple[str, ...] = ("",)
        self.setObjectName("noteEditor")
        self.setAccessibleName(tr("Note"))
        self.document().setDocumentMargin(1)

    @property
    def has_keys(self) -> bool:
        """Whether it has the focus, or gets it back after a menu or another window."""
        return self.window().focusWidget() is self

    def _unfold_line(self) -> None:
        self._colouring.follow_caret(self.textCursor().blockNumber())

    def _follow_range(self) -> None:
        if self._holds_caret:
            self._resized.start()

    def _release_caret(self) -> None:
        self._holds_caret = False

    def _show_held_caret(self) -> None:
        if self._holds_caret and self.has_keys:
            self.ensureCursorVisible()

    def restyle(self, pixels: float, families: Sequence[str] = ()) -> None:
        # The style sheet would put a font that is set otherwise back to the window's.
        rules = [f"font-size: {self._theme.font(pixels).pixelSize()}px"]
        if families:
            rules.append("font-family: " + ", ".join(f'"{each}"' for each in families))
        self.setStyleSheet(f"NoteEditor {{ {'; '.join(rules)} }}")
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.pictures.paint(self._theme.colour("text"))
        if not self.is_composing:  # Qt warns of a position in text that is not yet committed
            self._cover_cut_line()

    def _cover_cut_line(self) -> None:
        """Paint over a last line that the box's edge would cut through."""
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

    def add_paragraph(self, text: str) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        present = self.text()
        added = with_paragraph(present, f"{text}\n\n")[len(present) :]
        self.insert_at(self.textCursor().position(), added)

    def insert_at(self, position: int, text: str) -> None:
        """Insert a text as a step of its own for undo, with the caret after it."""
        self.finish_composing()
        caret = self.textCursor()
        caret.setPosition(position)
        # Qt joins an insertion with the typing next to it, unless the document is unmodified.
        self.document().setModified(False)
        caret.insertText(text)
        self.document().setModified(False)
        self.setTextCursor(caret)
        self._holds_caret = True
        self._resized.start()

    def insert_pictures(self, place: QTextCursor, images: list[str]) -> None:
        """Insert pictures' Markdown on lines of their own, or in its cell if `place` is in one."""
        self.finish_composing()
        line, at = place.block().text(), place.position()
        if line.lstrip().startswith("|") and not place.atBlockStart():
            text = " ".join(images)
        else:
            is_begun = not (place.atBlockStart() or _LIST_ITEM.fullmatch(line))
            text = "\n" * is_begun + "".join(f"{image}\n" for image in images)
        caret = self.textCursor()  # which moves on with the text, unless the user has gone back
        self.insert_at(at, text)
        self.setTextCursor(caret)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return has_pictures(source) or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if has_pictures(source):
            self.pictures_pasted.emit(pictures_in(source))
        else:
            super().insertFromMimeData(source)

    def dropEvent(self, event: QDropEvent) -> None:
        is_picture = has_pictures(event.mimeData())
        super().dropEvent(event)
        if is_picture:
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which deletes the file
            self.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not pictures.offer_copy(self, self.pictures.shown(), event):
            super().contextMenuEvent(event)

    def replace_all(self, text: str) -> None:
        """Replace the text as an edit, which the editor's undo can take back."""
        self.selectAll()
        self.insertPlainText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._release_caret()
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
