"""Moving between papers, views and fields."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QPoint, Qt
from PySide6.QtWidgets import QApplication

from reader.gui.core.i18n import tr
from reader.gui.look.widgets import popup_menu
from reader.gui.parts import Parts
from reader.gui.richtext.typesetter import typesetter
from reader.session import views
from reader.session.views import LIST_ORDERS

_ROW_MENU = (
    ("star", "read", "dismiss", "unread", "tag"),
    ("stage_to-read", "stage_reading", "stage_finished"),
    ("open_page", "open_pdf", "download_pdfs", "attach"),
    ("more_like", "compare", "copy_bibtex", "export"),
    ("edit", "merge", "trash", "put_back"),
)


class NavigationCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._selected_section: list[int] = []
        listing, table = parts.listing, parts.list_pane.table
        parts.actions.bind(
            next=lambda: listing.move_to(listing.row + 1),
            previous=lambda: listing.move_to(listing.row - 1),
            to_list=self._to_list,
            select_all=self._select_all,
            extend_down=lambda: self._extend(1),
            extend_up=lambda: self._extend(-1),
            search=self._search,
            clear_search=parts.search_box.clear,
            search_as_typed=listing.search_as_typed,
            next_view=lambda: parts.sidebar.step(1),
            previous_view=lambda: parts.sidebar.step(-1),
            show_all=lambda: parts.show(views.ALL),
            show_unread=lambda: parts.show(views.UNREAD),
            show_for_you=lambda: parts.show(views.FOR_YOU),
            show_starred=lambda: parts.show(views.STARRED),
            show_new=lambda: parts.show(views.NEW),
            show_noted=lambda: parts.show(views.NOTED),
            show_highlighted=lambda: parts.show(views.HIGHLIGHTED),
            show_read=lambda: parts.show(views.READ),
            show_dismissed=lambda: parts.show(views.DISMISSED),
            show_trash=lambda: parts.show(views.TRASH),
            **{f"sort_{order}": partial(listing.set_order, order) for order in LIST_ORDERS},
        )
        self._show_text()
        listing.requested.connect(self._show_text)
        parts.search_box.textEdited.connect(typesetter().give_way)
        parts.search_box.textChanged.connect(listing.set_text)
        tags = parts.detail.workbench.tags
        for finished in (parts.search_box.finished, parts.sidebar.chosen, tags.field.finished):
            finished.connect(parts.focus_list)
        tags.opened.connect(lambda name: parts.show(views.of_tag(name)))
        parts.keys.waiting_changed.connect(self._show_waiting)
        table.page_requested.connect(parts.detail.page.turn)
        table.customContextMenuRequested.connect(self._show_row_menu)

    def _select_all(self) -> None:
        """Select the cursor's section of the list. A second press selects every section."""
        parts, listing, model = self._parts, self._parts.listing, self._parts.listing.model
        section, key = model.section(listing.row), parts.actions.key("select_all")
        if len(section) == len(model.ids):
            listing.select_rows(section)
        elif self._selected_section == listing.selected_ids():
            listing.select_rows(np.arange(len(model.ids)))
            self._selected_section = []
            parts.status.tell(
                tr("Selected every section.")
                if len(model.in_pdfs)
                else tr("Selected the exact matches and the related papers.")
            )
        else:
            listing.select_rows(section)
            self._selected_section = listing.selected_ids()
            parts.status.tell(
                tr("Selected this section. {key} again adds the others.", key=key)
                if len(model.in_pdfs)
                else tr("Selected the related papers. {key} again adds the exact matches.", key=key)
                if model.is_related(listing.row)
                else tr("Selected the exact matches. {key} again adds the related papers.", key=key)
            )

    def _show_waiting(self) -> None:
        waiting = self._parts.keys.is_waiting
        self._parts.window.setCursor(
            Qt.CursorShape.BusyCursor if waiting else Qt.CursorShape.ArrowCursor
        )
        self._parts.list_pane.show_keys_waiting(waiting)

    def _show_text(self) -> None:
        if self._parts.search_box.text() != self._parts.listing.request.text:
            self._parts.search_box.setText(self._parts.listing.request.text)

    def _to_list(self) -> None:
        parts = self._parts
        page = parts.detail.page
        if completions := QApplication.activePopupWidget():
            completions.hide()
        parts.detail.workbench.tags.field.clear()
        if page.abstract.selected_range():
            page.abstract.clear_selection()
        elif parts.actions["focus_mode"].isChecked() and parts.detail.main_part.hasFocus():
            parts.actions["focus_mode"].trigger()
        elif parts.list_pane.table.hasFocus():
            parts.notices.hide()
            parts.listing.move_to(parts.listing.row)  # which ends a wider selection
        parts.focus_list()

    def _extend(self, step: int) -> None:
        listing, flags = self._parts.listing, QItemSelectionModel.SelectionFlag
        here, there = (listing.model.index(listing.row + by) for by in (0, step))
        if there.isValid():
            if listing.selection.isSelected(there):  # turning back
                listing.selection.select(here, flags.Deselect)
            listing.selection.setCurrentIndex(there, flags.Select)

    def _search(self) -> None:
        parts = self._parts
        if parts.actions["focus_mode"].isChecked():
            parts.actions["focus_mode"].trigger()
        parts.search_box.setFocus()
        parts.search_box.selectAll()

    def _show_row_menu(self, point: QPoint) -> None:
        table = self._parts.list_pane.table
        menu = popup_menu(table)
        for names in _ROW_MENU:
            actions = (self._parts.actions[name] for name in names)
            menu.addActions([action for action in actions if action.isEnabled()])
            menu.addSeparator()
        menu.popup(table.viewport().mapToGlobal(point))
