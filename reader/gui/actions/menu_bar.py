"""One window's actions as QActions, with its menu bar and the user's own keys."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import chain
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QMenu

from reader.gui.actions import menus
from reader.gui.actions.declaration import (
    IN_DRAFT,
    Action,
    Condition,
    Context,
    Handler,
    handlers_of,
)
from reader.gui.actions.names import Act
from reader.gui.actions.opposites import OPPOSITES
from reader.gui.actions.platform_keys import as_shortcuts, default_keys
from reader.gui.core import Settings, localised
from reader.gui.look import as_tooltip
from reader.system import ReaderError

Button = TypeVar("Button", bound=QAbstractButton)
Meanings = Mapping[Act, tuple[str, Handler]]  # each with a new caption, or "" to keep its own


def key_text(key: QKeySequence) -> str:
    text = key.toString(QKeySequence.SequenceFormat.NativeText)
    return text.lower() if len(text) == 1 else text  # "s", as "S" suggests Shift


class Actions(QObject):
    """A QAction exists for each name from the start, and is blank until its action is added.

    So the list can be built and painted before the modules that declare actions are imported.
    """

    keys_changed = Signal()
    failed = Signal(object)  # the ReaderError that a handler raised

    def __init__(self, window: QMainWindow, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self._actions = {name: QAction(self) for name in Act}
        self._menus = {menu: window.menuBar().addMenu(localised(menu.title)) for menu in menus.BAR}
        self._groups: dict[menus.Menu, QActionGroup] = defaultdict(lambda: QActionGroup(self))
        self._diverted: Meanings = {}
        self._standing: Meanings = {}  # those of `confine`, which `divert` covers for a while
        self._kept: Collection[Act] | None = None
        self._context: Context | None = None
        self._conditional: dict[Condition, list[Act]] = defaultdict(list)
        self._holding: set[Condition] = set()
        self.declared: dict[Act, Action] = {}

    def __getitem__(self, name: Act) -> QAction:
        return self._actions[name]

    def add_all(self, owner: object) -> None:
        """Add the actions that are declared on an object's methods."""
        for action, handler in handlers_of(owner):
            self.add(action, handler)

    def add(self, action: Action, handler: Handler) -> None:
        assert action.name not in self.declared, f"{action.name} is declared twice"
        self.declared[action.name] = action
        if action.when:
            self._conditional[action.when].append(action.name)
        entry = self[action.name]
        entry.setText(action.label)
        entry.setMenuRole(action.role)
        entry.setCheckable(action.checkable or action.menu.one_of)
        entry.setAutoRepeat(action.repeats or bool(action.step))
        if action.menu.one_of:
            self._groups[action.menu].addAction(entry)
        signal = entry.toggled if action.on_toggle else entry.triggered
        signal.connect(lambda *_: self._handle(action.name, handler))

    def _handle(self, name: Act, own: Handler) -> None:
        _, handler = self._diverted.get(name) or self._standing.get(name) or ("", own)
        try:
            handler()
        except ReaderError as error:
            self.failed.emit(error)

    @property
    def is_complete(self) -> bool:
        return len(self.declared) == len(Act)

    def fill_menus(self) -> None:
        """Fill the menus and give the actions their keys, once all are added."""
        self.declared = {name: self.declared[name] for name in Act}
        for menu, widget in self._menus.items():
            self._fill(menu, widget)
        # A key works only while some widget of the window holds its action.
        self._window.addActions(list(self._actions.values()))
        self._apply_keys()

    def _fill(self, menu: menus.Menu, widget: QMenu) -> None:
        widget.clear()
        if menu.one_of:
            widget.addActions([self[name] for name, a in self.declared.items() if a.menu is menu])
            return
        for number, section in enumerate(menus.SHOWN[menu]):
            if number:
                widget.addSeparator()
            for entry in section:
                if isinstance(entry, Act):
                    if self.is_offered(entry):
                        widget.addAction(self[entry])
                else:
                    submenu = widget.addMenu(localised(entry.title))
                    submenu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
                    self._fill(entry, submenu)
                    if entry is menus.MODEL:  # which has more once one is set up
                        submenu.aboutToShow.connect(partial(self._fill, entry, submenu))

    def enable_for(self, context: Context) -> None:
        if context != self._context:
            self._context, before = context, self._context
            held, self._holding = self._holding, {w for w in self._conditional if w.holds(context)}
            if not before or before.has_model != context.has_model:
                self._enable(chain(*self._conditional.values()))
            elif self._kept is None:  # few conditions change from one paper to the next
                self._enable(chain(*(self._conditional[when] for when in held ^ self._holding)))

    def _enable(self, names: Iterable[Act]) -> None:
        for name in names:
            if self._kept is not None:
                is_on = name in self._kept or name in self._standing or name in self._diverted
            else:
                when = self.declared[name].when
                is_on = not when or when in self._holding
            self[name].setEnabled(is_on and self.is_offered(name))

    def is_offered(self, name: Act) -> bool:
        when = self.declared[name].when
        return not (when and when.needs_model) or bool(self._context and self._context.has_model)

    def divert(self, meanings: Meanings) -> None:
        """Until the next call, give these actions other meanings."""
        self._set_meanings(meanings, self._standing)

    def confine(self, kept: Collection[Act] | None, meanings: Meanings) -> None:
        """While the list is out of sight, disable all that is not kept or given a meaning.

        None lifts that, and enables the actions by their conditions again.
        """
        untouched, self._kept = {*(kept or ()), *(self._kept or ())}, kept
        self._set_meanings({}, meanings)
        self._enable(name for name, a in self.declared.items() if a.when or name not in untouched)

    def applies(self, name: Act) -> bool:
        """Whether an action belongs to what is on show: the panes, or a draft in their place."""
        if self._kept is None:
            return self.declared[name].when is not IN_DRAFT and self.is_offered(name)
        return self[name].isEnabled()

    def _given_caption(self, name: Act) -> str:
        layers = (self._diverted, self._standing)
        return next(filter(None, (each[name][0] for each in layers if name in each)), "")

    def _set_meanings(self, diverted: Meanings, standing: Meanings) -> None:
        names = {*self._diverted, *self._standing, *diverted, *standing}
        before = {name: self.caption(name) for name in names}
        self._diverted, self._standing = diverted, standing
        for name in names:
            if self.caption(name) != before[name]:
                self[name].setText(self.caption(name))
        if self._kept is not None:
            self._enable(names)

    def set_opposite(self, name: Act, is_opposite: bool) -> None:
        """Name a toggling action that has no check mark by what it would do now."""
        if is_opposite != self.is_opposite(name):
            self[name].setText(localised(OPPOSITES[name]) if is_opposite else self.caption(name))

    def is_opposite(self, name: Act) -> bool:
        return self[name].text() == localised(OPPOSITES[name])

    def command(self, name: Act) -> str:
        """What an action would do now, for a list that shows no check marks."""
        if self[name].isChecked() and name in OPPOSITES:
            return localised(OPPOSITES[name])
        return self[name].text().replace("&&", "&")

    def caption(self, name: Act) -> str:
        """The action's present label, without the step that Undo adds or a pinned tag's name."""
        return self._given_caption(name) or self.declared[name].label

    def keys(self, name: Act) -> list[QKeySequence]:
        return [key for key in self[name].shortcuts() if not key.isEmpty()]

    def first_key(self, name: Act) -> str:
        """An action's main key as the user's system writes it, or "" if it has none."""
        return next(map(key_text, self.keys(name)), "")

    def with_key(self, key: QKeySequence) -> Act | None:
        holders = (name for name, each in self._actions.items() if key in each.shortcuts())
        return None if key.isEmpty() else next(holders, None)

    def attach(self, name: Act, button: Button, *, hide_when_disabled: bool = False) -> Button:
        """Make a button trigger an action, and show the action's state and key."""
        action = self[name]
        button.clicked.connect(action.trigger)
        action.toggled.connect(button.setChecked)
        if hide_when_disabled:
            action.enabledChanged.connect(button.setVisible)
        return self.describe(name, button)

    def describe(self, name: Act, button: Button, caption: str = "") -> Button:
        """Name an action and its key in a button's tooltip."""

        def update() -> None:
            key = f"  ({self.key(name)})" if self.keys(name) else ""
            button.setToolTip(as_tooltip((caption or self.command(name)) + key))
            if self[name].isCheckable():
                button.setCheckable(True)

        update()
        self.keys_changed.connect(update)
        if name in OPPOSITES:
            self[name].changed.connect(update)
        return button

    def key(self, name: Act) -> str:
        """How to tell the user to trigger an action: by its key, or else by its label."""
        return self.first_key(name) or self[name].text()

    def set_key(self, name: Act, key: QKeySequence) -> Act | None:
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
        chosen = {
            name: [QKeySequence(str(key)) for key in keys]
            for name in self._actions
            if isinstance(keys := own.get(name), list)
        }
        # A later release may give a key to a new action, and Qt ignores a key that has two.
        taken = [key for keys in chosen.values() for key in keys]
        for name, action in self._actions.items():
            usual = map(QKeySequence, default_keys(self.declared[name]))
            action.setShortcuts(
                as_shortcuts(chosen.get(name, [k for k in usual if k not in taken]))
            )
        self.keys_changed.emit()
