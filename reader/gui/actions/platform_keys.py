"""How the keyboard differs between systems. A platform is a value of `sys.platform`."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from reader.gui.actions.declaration import Action

PLATFORM: str = sys.platform

_Modifier = Qt.KeyboardModifier
_TYPING = _Modifier.ShiftModifier | _Modifier.KeypadModifier | _Modifier.GroupSwitchModifier
_ALT_GR = _Modifier.ControlModifier | _Modifier.AltModifier  # as Windows reports it


def default_keys(action: Action) -> list[str]:
    return (action.mac if action.mac and PLATFORM == "darwin" else action.keys).split()


def as_shortcuts(keys: list[QKeySequence]) -> list[QKeySequence]:
    """The keys as a QAction should be given them. On a Mac, the first may be empty.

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
    """Whether a key types text, even with the Option or AltGr that some layouts need for "["."""
    held = command_modifiers(key)
    has_text = bool(key.text()) and key.text().isprintable()
    if PLATFORM == "darwin":
        # An accent key, such as Option+E, has no text until the next key.
        is_character = has_text or Qt.Key.Key_Space <= key.key() < Qt.Key.Key_Escape
        return is_character and not held & ~_Modifier.AltModifier
    return has_text and (not held or (PLATFORM == "win32" and held == _ALT_GR))
