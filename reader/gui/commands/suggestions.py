"""Related papers, and narrowing For you to one interest."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QActionGroup

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import localised, tr
from reader.gui.look import as_caption, popup_menu, shortened
from reader.gui.parts import Parts
from reader.session import Session, views
from reader.system import Subject

if TYPE_CHECKING:
    from reader.session import Interest


class SuggestionCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        parts.actions[Act.RELATED].setChecked(parts.listing.shows_related)
        self._when_complete: Callable[[None], None] | None = None
        parts.listing.rearranged.connect(self._follow_results)

    @Action(Act.RELATED, "Show related papers", menus.VIEW, checkable=True)
    def _toggle_related(self) -> None:
        self._listing.shows_related = self._actions[Act.RELATED].isChecked()
        self._settings.set(related=self._listing.shows_related)
        self._listing.rank_again()

    @Action(Act.TO_RELATED, "Go to the related papers", menus.GO, "Shift+L")
    def _to_related(self) -> None:
        if not self._listing.is_complete:
            self._when_complete = self._parts.keys.unless_moved_on(lambda _: self._to_related())
        elif len(self._listing.model.related):
            self._parts.focus_list()
            self._listing.move_to(int(self._listing.model.related[0]))
        else:
            self._status.tell(tr("No related papers are listed."))

    def _follow_results(self) -> None:
        if self._when_complete and self._listing.is_complete:
            go_on, self._when_complete = self._when_complete, None
            QTimer.singleShot(0, self, partial(go_on, None))  # once every pane has followed

    @Action(Act.INTERESTS, "Choose an interest…", menus.GO, "I")
    def _choose(self) -> None:
        self._actions[Act.FOCUS_MODE].setChecked(False)
        self._parts.show(views.FOR_YOU)
        self._workspace.read(Session.interests, self._offer)

    def _offer(self, interests: list["Interest"]) -> None:
        button, chosen = self._parts.list_pane.interest, self._listing.request.interest
        if not button.isVisible():  # the user has gone elsewhere
            return
        menu = popup_menu(button.window())
        group = QActionGroup(menu)
        # Newer stars may have renamed the chosen interest, so it is found by its stars.
        shared = {each: len(set(each.stars) & set(chosen.stars)) for each in interests if chosen}
        current = max(shared, key=shared.__getitem__, default=None)
        for interest in [None, *interests]:
            caption = tr("All interests")
            if interest:
                stars = tr("{count:,} {count:star|stars}", count=len(interest.stars))
                caption = f"{as_caption(shortened(localised(Subject(interest.name)), 50))}\t{stars}"
            action = group.addAction(menu.addAction(caption, partial(self._narrow, interest)))
            action.setCheckable(True)
            action.setChecked(interest is current)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        menu.setActiveAction(group.checkedAction())

    def _narrow(self, interest: "Interest | None") -> None:
        self._listing.go_to(replace(self._listing.request, interest=interest), None)
