"""Finding words in the draft."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from reader.gui.core import tr
from reader.gui.look import STRETCH, IconButton, Theme, label, named, row

_LONGEST = 200


class FindBar(QWidget):
    def __init__(self, theme: Theme, editor: QPlainTextEdit) -> None:
        super().__init__()
        self.setObjectName("listHeader")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._editor = editor
        name = tr("Find in the draft")
        self.field = named(name, QLineEdit(maxLength=_LONGEST, placeholderText=name))
        self.nothing = label(tr("Not found"), "muted")
        buttons = []
        for icon, caption, act in (
            ("up", tr("Find the previous"), lambda: self.step(-1)),
            ("down", tr("Find the next"), lambda: self.step(1)),
            ("close", tr("Close"), lambda: self.leave()),
        ):
            buttons.append(IconButton(theme, icon, caption, text=False))
            buttons[-1].clicked.connect(act)
        *steps, close = buttons
        self.setLayout(
            row(self.field, *steps, self.nothing, STRETCH, close, spacing=2, margins=(8, 4))
        )
        self.field.textChanged.connect(lambda: self.step(0))
        self.field.returnPressed.connect(self._go_on)
        self.nothing.hide()
        self.hide()

    def enter(self) -> None:
        self.show()
        self.field.selectAll()
        self.field.setFocus()

    def leave(self) -> None:
        """Go back to the text, with the caret after the match, which a key must not replace."""
        caret = self._editor.textCursor()
        caret.clearSelection()
        self._editor.setTextCursor(caret)
        self._editor.setFocus()
        self.hide()

    def _go_on(self) -> None:
        is_back = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self.step(-1 if is_back else 1)

    def step(self, step: int) -> None:
        """Select the next or the previous match. With 0, the present one may stay."""
        sought, start = self.field.text(), self._editor.textCursor()
        way = QTextDocument.FindFlag.FindBackward if step < 0 else QTextDocument.FindFlag(0)
        if not step:
            start.setPosition(start.selectionStart())
        if (found := self._editor.document().find(sought, start, way)).isNull():
            moves = QTextCursor.MoveOperation
            start.movePosition(moves.End if step < 0 else moves.Start)
            found = self._editor.document().find(sought, start, way)
        self.nothing.setVisible(bool(sought) and found.isNull())
        if not found.isNull():
            self._editor.setTextCursor(found)
