"""The declared actions as QActions, with the user's own keys."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QMenu

from reader.gui.actions.declarations import MENUS, Declared, Menu
from reader.gui.actions.platform_keys import as_shortcuts, default_keys
from reader.gui.core.i18n import localised
from reader.gui.core.settings import Settings
from reader.gui.look.widgets import as_tooltip

Button = TypeVar("Button", bound=QAbstractButton)

# These move to a Mac's application menu. Without a role, Qt would guess by each entry's text.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


def key_text(key: QKeySequence) -> str:
    text = key.toString(QKeySequence.SequenceFormat.NativeText)
    return text.lower() if len(text) == 1 else text  # "s", as "S" suggests Shift


class Actions(QObject):
    keys_changed = Signal()

    def __init__(self, window: QMainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._settings = settings
        self._actions: dict[str, QAction] = {}
        self._diverted: dict[str, Callable[[], object]] = {}
        self.declared: dict[str, Declared] = {}
        for menu in MENUS:
            self._fill(window.menuBar().addMenu(localised(menu.title)), menu)
        self._apply_keys()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        group = QActionGroup(self) if menu.one_of else None
        for item in menu.items:
            if item is None:
                widget.addSeparator()
            elif isinstance(item, Menu):
                submenu = widget.addMenu(localised(item.title))
                submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
                self._fill(submenu, item)
            else:
                action = QAction(localised(item.text), self)
                action.setMenuRole(_ROLES.get(item.name, QAction.MenuRole.NoRole))
                action.setCheckable(item.checkable)
                action.setAutoRepeat(item.repeats)
                if group:
                    group.addAction(action)
                widget.addAction(action)
                self._actions[item.name], self.declared[item.name] = action, item

    def bind(self, **handlers: Callable[[], object]) -> None:
        for name, handler in handlers.items():
            self[name].triggered.connect(partial(self._handle, name, handler))

    def _handle(self, name: str, handler: Callable[[], object], *signalled: object) -> None:
        self._diverted.get(name, handler)()

    def divert(self, **meanings: tuple[str, Callable[[], object]]) -> None:
        """Until the next call, give these actions a new caption ("" keeps it) and handler."""
        for name in {*self._diverted, *meanings}:
            caption = meanings[name][0] if name in meanings else ""
            self[name].setText(caption or localised(self.declared[name].text))
        self._diverted = {name: handler for name, (_, handler) in meanings.items()}

    def caption(self, name: str) -> str:
        """The action's present name, without the step that Undo adds or a pinned tag's name."""
        is_diverted = name in self._diverted
        return self[name].text() if is_diverted else localised(self.declared[name].text)

    def keys(self, name: str) -> list[QKeySequence]:
        return [key for key in self[name].shortcuts() if not key.isEmpty()]

    def first_key(self, name: str) -> str:
        """As the user's system writes it, or "" if the action has no key."""
        return next(map(key_text, self.keys(name)), "")

    def with_key(self, key: QKeySequence) -> str | None:
        holders = (name for name, each in self._actions.items() if key in each.shortcuts())
        return None if key.isEmpty() else next(holders, None)

    def attach(
        self, name: str, button: Button, *, hide_when_disabled: bool = False, caption: str = ""
    ) -> Button:
        """Make a button trigger an action, and name the action's key in its tooltip."""
        action = self[name]
        button.clicked.connect(action.trigger)
        if action.isCheckable():
            button.setCheckable(True)
            action.toggled.connect(button.setChecked)
        if hide_when_disabled:
            action.enabledChanged.connect(button.setVisible)

        def describe() -> None:
            key = f"  ({self.key(name)})" if self.keys(name) else ""
            button.setToolTip(as_tooltip((caption or action.text()) + key))

        describe()
        self.keys_changed.connect(describe)
        return button

    def key(self, name: str) -> str:
        """How to tell the user to trigger an action: by its key, or else by its name."""
        return self.first_key(name) or self[name].text()

    def set_key(self, name: str, key: QKeySequence) -> str | None:
        """Make this the action's only key. Returns the action that it was taken from, if any."""
        own = self._settings.get("keys", dict[str, list[str]]())
        holder = self.with_key(key)
        if holder:
            own[holder] = [kept.toString() for kept in self.keys(holder) if kept != key]
        own[name] = [] if key.isEmpty() else [key.toString()]
        self._settings.set(keys=own)
        self._apply_keys()
        return holder if holder != name else None

    def reset_keys(self) -> None:
        self._settings.set(keys={})
        self._apply_keys()

    def _apply_keys(self) -> None:
        own = self._settings.get("keys", dict[str, object]())
        for name, action in self._actions.items():
            chosen = own.get(name)
            keys = chosen if isinstance(chosen, list) else default_keys(self.declared[name])
            action.setShortcuts(as_shortcuts([QKeySequence(str(key)) for key in keys]))
        self.keys_changed.emit()
