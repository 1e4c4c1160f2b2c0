"""Text fields that complete what is typed and respect an input method."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from reader.gui.look.theme import Theme

if TYPE_CHECKING:
    from reader.gui.look.choices import Choices

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_MOST_COMPLETIONS = 50
_MOST_ON_SHOW = 7


def is_text_field(widget: object) -> bool:
    return isinstance(widget, QLineEdit | QPlainTextEdit)


def has_idle_keys(window: QWidget) -> bool:
    """Whether the focus can move without interrupting typing, a dialog or a menu."""
    is_typing = is_text_field(window.focusWidget())
    return not (is_typing or QApplication.activeModalWidget() or QApplication.activePopupWidget())


class Composition:
    """Text that an input method shows in a field but has not yet committed."""

    def __init__(self) -> None:
        self.text = ""

    def follow(self, event: QEvent) -> bool:
        """Note an event. True if it was a key that belongs to the input method, not a shortcut."""
        if isinstance(event, QInputMethodEvent):
            self.text = event.preeditString()
        elif self.text and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False

    def commit(self, field: QWidget) -> None:
        if self.text:
            QGuiApplication.inputMethod().commit()
        if self.text:  # the input method did not commit it, and would drop it
            event = QInputMethodEvent()
            event.setCommitString(self.text)
            QGuiApplication.sendEvent(field, event)


class TextArea(QPlainTextEdit):
    """Hides its placeholder during composition, as Qt would paint the two over each other."""

    _placeholder = ""
    _has_preedit = False

    def setPlaceholderText(self, text: str) -> None:
        self._placeholder = text
        super().setPlaceholderText("" if self._has_preedit else text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._has_preedit = bool(event.preeditString())
        self.setPlaceholderText(self._placeholder)
        super().inputMethodEvent(event)


class CompletingField(QLineEdit):
    """Offers `completions` by the field. Tab takes the first, and Enter the chosen one.

    The list is a part of the window, as a popup would take the keyboard from an input method.
    """

    def __init__(self, theme: Theme) -> None:
        self._composition = Composition()
        self.choices: Choices | None = None
        super().__init__()
        self._theme = theme
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self._follow_text)

    def completions(self) -> list[str]:
        raise NotImplementedError

    def complete(self, completion: str) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if self._composition.follow(event):
            return True
        if event.type() == QEvent.Type.FocusOut:
            self._withdraw()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(event) or super().event(event)
        return super().event(event)

    def _take_key(self, key: QKeyEvent) -> bool:
        if not (self.choices and self.choices.isVisible()):
            return False
        is_enter = key.key() in ENTER_KEYS
        if key.key() == Qt.Key.Key_Tab or (is_enter and self.choices.currentRow() >= 0):
            self._take(self.choices.item(max(self.choices.currentRow(), 0)))
        elif not self.choices.follow_key(key):
            return False
        key.accept()
        return True

    def _take(self, chosen: QListWidgetItem) -> None:
        self._withdraw()
        self.complete(chosen.text())

    def _follow_text(self, text: str) -> None:
        if not text:
            self._withdraw()

    def _withdraw(self) -> None:
        if self.choices:
            self.choices.hide()

    def _offer(self) -> None:
        if not (offered := self.completions()[:_MOST_COMPLETIONS]):
            self._withdraw()
            return
        from reader.gui.look.choices import ROW_HEIGHT, Choices
        from reader.gui.look.placement import inside

        window = self.window()
        if self.choices is None:
            self.choices = Choices(self._theme, self.accessibleName())
            self.choices.setObjectName("completions")
            self.choices.setParent(window)
            self.choices.itemClicked.connect(self._take)
        self.choices.offer([(each, "") for each in offered])
        self.choices.setCurrentRow(-1)
        field = QRect(self.mapTo(window, QPoint()), self.size())
        place = QRect(field.left(), field.bottom() + 2, 260, 0)
        place.setHeight(min(len(offered), _MOST_ON_SHOW) * ROW_HEIGHT + 12)
        if place.bottom() > window.height():
            place.moveBottom(field.top() - 2)
        self.choices.setGeometry(inside(place, window.rect()))
        self.choices.show()
        self.choices.raise_()
