"""`Action`, the decorator that declares an action on the method that carries it out."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtGui import QAction

from reader.gui.actions.menus import Menu
from reader.gui.actions.names import Act
from reader.gui.core import localised
from reader.records.paper import Paper
from reader.system import translatable

Handler = Callable[[], object]
Method = TypeVar("Method", bound=Callable[..., object])


class Context(NamedTuple):
    """What decides whether an action is enabled."""

    paper: Paper | None
    selected_count: int
    is_reading: bool
    is_aside: bool = False  # on a row that is no paper
    has_model: bool = False


class Condition(NamedTuple):
    holds: Callable[[Context], object]
    needs_paper: bool = False  # so the action's key waits for the results of a search
    needs_model: bool = False  # and until one is set up, the action is shown nowhere


def paper_with(test: Callable[[Paper], object]) -> Condition:
    return Condition(lambda context: context.paper and test(context.paper), needs_paper=True)


ON_PAPER = paper_with(bool)
WITH_MODEL = ON_PAPER._replace(needs_model=True)
ON_ROW = Condition(lambda context: context.paper or context.is_aside, needs_paper=True)
IN_READER = Condition(lambda context: context.is_reading)
IN_DRAFT = Condition(lambda context: False)  # an open draft enables these by `Actions.confine`


@dataclass(frozen=True)
class Action:
    """An action's name, label, menu, default keys and the condition that enables it.

    Several can decorate one method, and pass it their own `value`.
    """

    name: Act
    english: str  # the label, which `tools.translations` collects
    menu: Menu  # its group. The menu itself shows it only if `menus.SHOWN` says so
    keys: str = ""  # separated by spaces
    when: Condition | None = None  # without one, the action is always enabled
    _: KW_ONLY
    mac: str = ""  # replaces `keys` on a Mac, where Ctrl means Command and Alt means Option
    value: object = None
    step: int = 0  # a `value` of 1 or -1, for an action that also `repeats`
    repeats: bool = False  # while its key is held
    checkable: bool = False
    on_toggle: bool = False  # is also carried out when the program checks or unchecks it
    opens_field: bool = False  # so the keys that follow it are text
    # Moves the action to a Mac's application menu. Without `NoRole`, Qt would guess by the label.
    role: QAction.MenuRole = QAction.MenuRole.NoRole

    @property
    def label(self) -> str:
        return localised(translatable(self.english))

    def __call__(self, method: Method) -> Method:
        vars(method).setdefault("actions", []).append(self)
        return method


def declared_on(kind: type) -> Iterator[tuple[Action, Callable[..., object]]]:
    """The actions that decorate a class's methods, each with its method."""
    for method in vars(kind).values():
        for action in getattr(method, "actions", ()):
            yield action, method


def handlers_of(owner: object) -> Iterator[tuple[Action, Handler]]:
    for action, method in declared_on(type(owner)):
        value = action.step or action.value
        values = () if value is None else (value,)
        yield action, partial(method, owner, *values)
