"""Text fields that complete what is typed and respect an input method."""

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QStyledItemDelegate,
    QWidget,
)

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ERASE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_MOST_COMPLETIONS = 50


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


class CompletingField(QLineEdit):
    """Offers `completions` under the field. Tab takes the first, and Enter the chosen one."""

    def __init__(self) -> None:
        self._composition = Composition()
        self._completer: QCompleter | None = None
        super().__init__()
        self._offered = QStringListModel(self)
        self.textEdited.connect(self._offer)

    def completions(self) -> list[str]:
        raise NotImplementedError

    def complete(self, completion: str) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if self._composition.follow(event):
            return True
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_completion(event) or super().event(event)
        return super().event(event)

    def _take_completion(self, event: QKeyEvent) -> bool:
        popup = self._completer.popup() if self._completer else None
        if not (popup and popup.isVisible() and event.key() in (Qt.Key.Key_Tab, *ENTER_KEYS)):
            return False
        chosen = popup.currentIndex().row()
        popup.hide()
        if chosen < 0 and event.key() in ENTER_KEYS:
            return False
        event.accept()
        self.complete(self._offered.stringList()[max(chosen, 0)])
        return True

    def _offer(self) -> None:
        offered = self.completions()[:_MOST_COMPLETIONS]
        if not (offered or self._completer):
            return
        self._completer = self._completer or self._make_completer()
        self._offered.setStringList(offered)
        popup = self._completer.popup()
        assert popup is not None
        if offered:
            place = self.rect()
            place.setWidth(260)
            self._completer.complete(place)
            popup.setCurrentIndex(self._offered.index(-1))
        else:
            popup.hide()

    def _make_completer(self) -> QCompleter:
        completer = QCompleter(self._offered, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setWidget(self)
        completer.activated.connect(self.complete)
        popup = completer.popup()
        assert popup is not None
        popup.setObjectName("completions")
        popup.setAccessibleName(self.accessibleName())
        popup.setItemDelegate(QStyledItemDelegate(popup))  # Qt's default ignores the style sheet
        return completer
