"""How the keyboard differs between systems. A platform is a value of `sys.platform`."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from reader.gui.actions.declarations import Declared

PLATFORM: str = sys.platform

# In place of the declared keys. On a Mac, Qt's Ctrl is the Command key and its Alt is Option.
MAC_KEYS = {
    # The key marked "delete" sends Backspace. Command with it is for deleting text.
    "trash": ("Backspace", "Del"),
    "put_back": ("Shift+Backspace", "Shift+Del"),
    "back": ("Ctrl+[", "Alt+Left"),
    # In a note, Option types with a letter, and moves by paragraph with Up and Down.
    "sooner": ("Ctrl+Alt+Up",),
    "later": ("Ctrl+Alt+Down",),
    "soonest": ("Ctrl+Alt+Shift+Up",),
    "latest": ("Ctrl+Alt+Shift+Down",),
    # The function keys work the system unless Fn is held.
    "refresh": ("Ctrl+Shift+R", "F5"),
    "find_next": ("Ctrl+G", "F3"),
    "find_previous": ("Ctrl+Shift+G", "Shift+F3"),
    "download": ("Ctrl+Shift+D",),  # as Command+G finds the next
    "redo": ("Ctrl+Shift+Z",),  # Command+Y is no redo there
}

_Modifier = Qt.KeyboardModifier
_TYPING = _Modifier.ShiftModifier | _Modifier.KeypadModifier | _Modifier.GroupSwitchModifier
_ALT_GR = _Modifier.ControlModifier | _Modifier.AltModifier  # as Windows reports it


def default_keys(action: Declared) -> tuple[str, ...]:
    return MAC_KEYS.get(action.name, action.keys) if PLATFORM == "darwin" else action.keys


def as_shortcuts(keys: list[QKeySequence]) -> list[QKeySequence]:
    """The list to give a QAction. On a Mac, it may begin with an empty key.

    The system's menu bar takes an action's first key, and can act on it before a text field sees
    it. Qt handles the other keys as it does everywhere, so those without Command go there.
    """
    if PLATFORM == "darwin" and keys and "Ctrl+" not in keys[0].toString():
        return [QKeySequence(), *keys]
    return keys


def command_modifiers(key: QKeyEvent) -> Qt.KeyboardModifier:
    """The modifiers held, less those that ordinary typing sets."""
    return key.modifiers() & ~_TYPING


def types_a_character(key: QKeyEvent) -> bool:
    """Also with Option or AltGr, which many layouts need for characters such as "[" and "@"."""
    held = command_modifiers(key)
    has_text = bool(key.text()) and key.text().isprintable()
    if PLATFORM == "darwin":
        # An accent key, such as Option+E, has no text until the next key.
        is_character = has_text or Qt.Key.Key_Space <= key.key() < Qt.Key.Key_Escape
        return is_character and not held & ~_Modifier.AltModifier
    return has_text and (not held or (PLATFORM == "win32" and held == _ALT_GR))
