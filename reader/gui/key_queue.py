"""Keys that are pressed before the window is ready for them wait their turn, in order.

A key that follows a search is meant for its results. The keys after it wait too, as they may be
the text of a note.
"""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from reader.gui.actions import Action, Actions
from reader.gui.actions.platform_keys import types_a_character
from reader.gui.core import delayed
from reader.gui.look.fields import is_text_field
from reader.gui.papers.listing import Listing

T = TypeVar("T")

_Modifier = Qt.KeyboardModifier
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_PAUSE_MS = 150


def _copy(event: QKeyEvent) -> QKeyEvent:
    modifiers, text = event.modifiers(), event.text()
    if text.isprintable() and text.strip() and not text.isalpha():
        modifiers &= ~_Modifier.ShiftModifier  # it only served to type the "?" or "/"
    return QKeyEvent(QEvent.Type.KeyPress, event.key(), modifiers, text, event.isAutoRepeat())


class KeyQueue(QObject):
    waiting_changed = Signal()
    returned = Signal(str)  # what was typed for a paper that never came

    def __init__(self, window: QMainWindow, actions: Actions, listing: Listing) -> None:
        super().__init__(window)
        self._window, self._actions, self._listing = window, actions, listing
        self._keys: deque[QKeyEvent] = deque()
        self._is_sending = False
        self._pressed = 0  # counts keys and clicks, to tell whether the user has moved on
        self._pause = delayed(self, self.send, _PAUSE_MS)
        self._soon = delayed(self, self.send)  # after every pane has followed the list
        listing.rearranged.connect(lambda: self._keys and self._soon.start(0))
        listing.search_failed.connect(self._give_back)
        window.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def is_waiting(self) -> bool:
        return bool(self._keys)

    def unless_moved_on(
        self, act: Callable[[T], object], otherwise: Callable[[T], object] = lambda result: None
    ) -> Callable[[T], None]:
        """Wrap a callback that moves the cursor or the focus, which must not happen late.

        If the user has pressed a key, clicked or changed the view by then, `otherwise` is called.
        """

        def whereabouts() -> object:
            return self._pressed, self._listing.request

        def answer(result: T) -> None:
            (act if whereabouts() == before else otherwise)(result)

        before = whereabouts()
        return answer

    def pause(self) -> None:
        """Hold keys back until `resume`, or for a moment: the cursor is about to move."""
        self._pause.start()

    def resume(self) -> None:
        self._pause.stop()
        self._soon.start(0)

    def _follow_focus(self, before: QWidget | None, now: QWidget | None) -> None:
        if now and now.window() is self._window:
            now.installEventFilter(self)
            self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _CLICKS:  # dropped while keys wait, as it would change what they act on
            self._pressed += not self._keys
            return bool(self._keys)
        if kind not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        if watched is not self._target() or event.key() in _MODIFIER_KEYS:
            return False
        if self._is_sending or not (self._keys or self._must_wait(event)):
            self._pressed += 1
            # Qt would take a "[" that is typed with Option or AltGr for the shortcut "[".
            is_override = kind == QEvent.Type.ShortcutOverride
            if is_override and is_text_field(watched) and types_a_character(event):
                event.accept()
                return True
            return False
        if kind == QEvent.Type.KeyPress:
            self._keys.append(_copy(event))
            self.waiting_changed.emit()
        event.accept()  # which keeps it from being a shortcut now
        return True

    def _target(self) -> QWidget:
        window = QApplication.activeModalWidget() or self._window
        return QApplication.activePopupWidget() or window.focusWidget() or window

    def _action_of(self, key: QKeyEvent) -> Action | None:
        modifiers = _copy(key).modifiers() & ~_Modifier.KeypadModifier  # a Mac's arrows have it
        name = self._actions.with_key(QKeySequence(QKeyCombination(modifiers, Qt.Key(key.key()))))
        return self._actions.declared[name] if name else None

    def _needs_paper(self, key: QKeyEvent) -> bool:
        target = self._target()
        if target.window() is not self._window or is_text_field(target):
            return False
        if action := self._action_of(key):
            return bool(action.when and action.when.needs_paper)
        return target.objectName() == "papers" and not key.modifiers() & _Modifier.AltModifier

    def _must_wait(self, key: QKeyEvent) -> bool:
        is_early = self._listing.is_on_its_way or self._pause.isActive()
        return is_early and self._needs_paper(key)

    def send(self) -> None:
        """Pass on the keys whose turn has come."""
        if self._is_sending or not self._keys:
            return
        self._is_sending = True
        try:
            while self._keys and not self._must_wait(self._keys[0]):
                if self._listing.paper is None and self._opens_a_field(self._keys[0]):
                    self._give_back()
                else:
                    QApplication.sendEvent(self._target(), self._keys.popleft())
        finally:
            self._is_sending = False
            self.waiting_changed.emit()

    def _opens_a_field(self, key: QKeyEvent) -> bool:
        action = self._action_of(key)
        return bool(action and action.opens_field) and self._needs_paper(key)

    def _give_back(self) -> None:
        """Hand the waiting keys back as text. Sent on, a note's letters would act as commands."""
        typed = "".join(key.text() for key in self._keys).replace("\r", "\n")
        self._keys.clear()
        self.waiting_changed.emit()
        if text := "".join(each for each in typed if each.isprintable() or each == "\n"):
            self.returned.emit(text)
