"""The Add box's text field, which hands on Enter, files, and the way down to what was found."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor

from reader.gui.core import tr
from reader.gui.look import local_files
from reader.gui.look.fields import ENTER_KEYS, TextArea

_LINES = 3
_LONGEST_SHOWN = 100_000  # characters, past which laying the text out would stall the window


class AddField(TextArea):
    pasted = Signal()
    files_given = Signal(list)
    left_downwards = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(tr("Papers to add"))
        self.setPlaceholderText(
            tr("DOIs, arXiv ids, links, a title or references. Or drop files and folders here.")
        )
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 22)
        self._whole = ("", "")  # what stands in the field for a long text, and that text

    @property
    def text(self) -> str:
        shown, whole = self._whole
        return self.toPlainText().replace(shown, whole) if shown else self.toPlainText()

    def add_text(self, text: str) -> None:
        """Insert a text. A second id or link goes on a line of its own."""
        if len(text) > _LONGEST_SHOWN:
            self._whole = (tr("[{count:,} pasted characters]", count=len(text)), text)
            self.setPlainText(self._whole[0])
            return
        cursor = self.textCursor()
        last_word = cursor.block().text().rpartition(" ")[2]
        follows_id = cursor.atEnd() and not cursor.hasSelection() and _is_id_like(last_word)
        self.insertPlainText("\n" * (follows_id and _is_id_like(text)) + text)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := local_files(source):
            self.files_given.emit(files)
        elif text := text_of(source):
            self.add_text(text)
            self.pasted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.insertPlainText("\n")
            else:
                event.ignore()  # for the box's button
        elif event.key() == Qt.Key.Key_Down and not self.textCursor().movePosition(
            QTextCursor.MoveOperation.Down
        ):
            self.left_downwards.emit()
        else:
            super().keyPressEvent(event)


def _is_id_like(text: str) -> bool:
    """Whether a text could be a whole id or address, and not the start of one such as "doi:"."""
    return "." in text and any(map(str.isdigit, text)) and text.strip()[-1:].isalnum()


def text_of(data: QMimeData) -> str:
    """What was pasted or dropped. A link that is dragged from a browser may come without text."""
    return "\n".join(url.toString() for url in data.urls()) or data.text()
