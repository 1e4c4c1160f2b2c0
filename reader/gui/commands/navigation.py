"""Moving between papers, views and fields."""

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.actions.declaration import ON_ROW
from reader.gui.commands.base import CommandGroup
from reader.gui.core import tr
from reader.gui.parts import Parts
from reader.gui.richtext.typesetter import typesetter
from reader.session import views


class NavigationCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._selected_section: list[int] = []
        listing, table = parts.listing, parts.list_pane.table
        self._show_text()
        listing.requested.connect(self._show_text)
        parts.search_box.textEdited.connect(typesetter().give_way)
        parts.search_box.textChanged.connect(listing.set_text)
        tags = parts.detail.marks_panel.tags
        for finished in (parts.search_box.finished, parts.sidebar.chosen, tags.field.finished):
            finished.connect(parts.focus_list)
        tags.opened.connect(lambda name: parts.show(views.of_tag(name)))
        parts.keys.waiting_changed.connect(self._show_waiting)
        table.page_requested.connect(parts.detail.page.turn)

    @Action(Act.NEXT, "Next paper", menus.GO, "J", ON_ROW, step=1)
    @Action(Act.PREVIOUS, "Previous paper", menus.GO, "K", ON_ROW, step=-1)
    def _move(self, step: int) -> None:
        self._listing.step(step)

    @Action(Act.NEXT_VIEW, "Next view", menus.GO, "]", value=1)
    @Action(Act.PREVIOUS_VIEW, "Previous view", menus.GO, "[", value=-1)
    def _step_view(self, step: int) -> None:
        self._parts.sidebar.step(step)

    @Action(Act.SHOW_MINE, "Show My papers", menus.GO, "Ctrl+6", value=views.MINE)
    @Action(Act.SHOW_ALL, "Show all papers", menus.GO, "Ctrl+1", value=views.ALL)
    @Action(Act.SHOW_UNREAD, "Show unread papers", menus.GO, "Ctrl+2", value=views.UNREAD)
    @Action(Act.SHOW_FOR_YOU, "Show For you", menus.GO, "Ctrl+3", value=views.FOR_YOU)
    @Action(Act.SHOW_STARRED, "Show starred papers", menus.GO, "Ctrl+4", value=views.STARRED)
    @Action(Act.SHOW_NEW, "Show new papers", menus.GO, "Ctrl+5", value=views.NEW)
    @Action(Act.SHOW_NOTED, "Show papers with notes", menus.OTHER_VIEWS, value=views.NOTED)
    @Action(Act.SHOW_HIGHLIGHTED, "Show highlights", menus.OTHER_VIEWS, value=views.HIGHLIGHTED)
    @Action(Act.SHOW_READ, "Show read papers", menus.OTHER_VIEWS, value=views.READ)
    @Action(Act.SHOW_DISMISSED, "Show dismissed papers", menus.OTHER_VIEWS, value=views.DISMISSED)
    @Action(Act.SHOW_TRASH, "Show the Trash", menus.OTHER_VIEWS, value=views.TRASH)
    def _show_view(self, view: views.View) -> None:
        self._parts.show(view)

    @Action(Act.SELECT_ALL, "Select all papers", menus.EDIT, "Ctrl+A", ON_PAPER)
    def _select_all(self) -> None:
        """Select the cursor's section of the list. A second press selects every section."""
        listing, model = self._listing, self._listing.model
        section, key = model.section(listing.row), self._actions.key(Act.SELECT_ALL)
        if len(section) == len(model.ids):
            listing.select_rows(section)
        elif self._selected_section == listing.selected_ids():
            listing.select_rows(np.arange(len(model.ids)))
            self._selected_section = []
            self._status.tell(
                tr("Selected every section.")
                if len(model.in_pdfs)
                else tr("Selected the exact matches and the related papers.")
            )
        else:
            listing.select_rows(section)
            self._selected_section = listing.selected_ids()
            self._status.tell(
                tr("Selected this section. {key} again adds the others.", key=key)
                if len(model.in_pdfs)
                else tr("Selected the related papers. {key} again adds the exact matches.", key=key)
                if model.is_related(listing.row)
                else tr("Selected the exact matches. {key} again adds the related papers.", key=key)
            )

    def _show_waiting(self) -> None:
        waiting = self._parts.keys.is_waiting
        self._window.setCursor(Qt.CursorShape.BusyCursor if waiting else Qt.CursorShape.ArrowCursor)
        self._parts.list_pane.show_keys_waiting(waiting)

    def _show_text(self) -> None:
        if self._parts.search_box.text() != self._listing.request.text:
            self._parts.search_box.setText(self._listing.request.text)

    @Action(Act.TO_LIST, "Back to the list", menus.GO, "Esc")
    def _to_list(self) -> None:
        page = self._detail.page
        self._detail.marks_panel.tags.field.clear()
        if page.abstract.selected_range():
            page.abstract.clear_selection()
        elif self._actions[Act.FOCUS_MODE].isChecked() and self._detail.main_part.hasFocus():
            self._actions[Act.FOCUS_MODE].trigger()
        elif self._parts.list_pane.hasFocus():
            self._notices.hide()
            self._listing.select_one()
        self._parts.focus_list()

    @Action(Act.EXTEND_DOWN, "Select the next too", menus.EDIT, "Shift+J", ON_PAPER, step=1)
    @Action(Act.EXTEND_UP, "Select the previous too", menus.EDIT, "Shift+K", ON_PAPER, step=-1)
    def _extend(self, step: int) -> None:
        listing, flags = self._listing, QItemSelectionModel.SelectionFlag
        here, there = (listing.model.index(listing.row + by) for by in (0, step))
        if there.isValid():
            if listing.selection.isSelected(there):  # turning back
                listing.selection.select(here, flags.Deselect)
            listing.selection.setCurrentIndex(there, flags.Select)

    @Action(Act.SEARCH, "Search", menus.EDIT, "/ Ctrl+F")
    def _search(self) -> None:
        if self._actions[Act.FOCUS_MODE].isChecked():
            self._actions[Act.FOCUS_MODE].trigger()
        self._parts.search_box.setFocus()
        self._parts.search_box.selectAll()

    @Action(Act.CLEAR_SEARCH, "Clear the search", menus.EDIT, "Ctrl+L")
    def _clear_search(self) -> None:
        self._parts.search_box.clear()

    @Action(Act.SEARCH_AS_TYPED, "Search as typed", menus.EDIT)
    def _search_as_typed(self) -> None:
        self._listing.search_as_typed()
