"""Comparing papers, and choosing the columns."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import localised, tr
from reader.gui.dialogs.picker import Command
from reader.gui.look import as_caption, popup_menu
from reader.gui.parts import Parts
from reader.markup import cells
from reader.records import record_columns
from reader.session import Change, views
from reader.system import limits

if TYPE_CHECKING:
    from reader.gui.compare.pane import Comparison

_MOST_IN_MENU = 10


class ComparisonCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._awaited_tag = ""  # whose papers are compared once they are listed
        parts.detail.comparison_built.connect(self._wire)
        parts.sidebar.comparison_requested.connect(self._compare_tag)
        parts.listing.rearranged.connect(self._compare_awaited)

    @property
    def _comparison(self) -> "Comparison":
        assert self._detail.comparison
        return self._detail.comparison

    def _wire(self) -> None:
        comparison = self._comparison
        self._actions.attach(Act.ADD_COLUMN, comparison.add_button)
        self._actions.attach(Act.EXPORT, comparison.export_button)
        comparison.column_menu_requested.connect(self._show_column_menu)
        comparison.table.refused.connect(self._explain_refusal)
        menu = QMenu(comparison.columns_button)
        menu.aboutToShow.connect(lambda: self._list_columns(menu))
        comparison.columns_button.setMenu(menu)

    def _explain_refusal(self) -> None:
        comparison = self._comparison
        if comparison.names[comparison.table.currentColumn() - 1] in record_columns.CAPTIONS:
            self._status.tell(tr("This comes from the paper’s details, and is edited there."))
        else:
            self._status.tell(tr("Highlights are made in a paper’s abstract or PDF."))

    def _compare_tag(self, name: str) -> None:
        self._awaited_tag = name
        self._listing.set_text("")
        self._listing.set_view(views.of_tag(name))
        self._compare_awaited()

    def _compare_awaited(self) -> None:
        if self._awaited_tag and self._listing.is_current:
            name, self._awaited_tag = self._awaited_tag, ""
            if name == self._listing.request.view.tag:
                self._listing.move_to(0)
                self._compare()

    @Action(Act.COMPARE, "Compare papers", menus.NOTE, "C", ON_PAPER)
    def _compare(self) -> bool:
        """Compare the selected papers, or a single one's whole section. False if it cannot."""
        listing = self._listing
        section = listing.model.section(listing.row)
        if listing.selected_count < 2 and len(section) <= limits.COMPARED_PAPERS:
            listing.select_rows(section)
        if not self._detail.is_comparing:
            self._status.tell(
                tr("Select from 2 to {count:,} papers to compare.", count=limits.COMPARED_PAPERS)
            )
            return False
        table = self._comparison.table
        table.setCurrentCell(table.currentRow(), 0)  # where letters are still commands
        table.setFocus()
        return True

    def _ask(self, title: str, name: str, answered: Callable[[str], object]) -> None:
        from reader.gui.dialogs.column import ask_for_column

        ask_for_column(self._window, title, name, self._comparison.columns, answered)

    @Action(Act.ADD_COLUMN, "Add a column…", menus.NOTE, "Ctrl+Shift+C", ON_PAPER)
    def _ask_for_column(self) -> None:
        if self._detail.is_comparing or self._compare():
            self._comparison.table.end_editing()
            self._ask(tr("Add a column"), "", self._add)

    def _add(self, name: str) -> None:
        comparison = self._comparison
        name = comparison.columns.meant_by(name)
        comparison.columns.add(name)
        comparison.rebuild()
        keys = [cells.column_key(each) for each in comparison.names]
        row = max(comparison.table.currentRow(), 0)
        if name in record_columns.CAPTIONS:
            comparison.table.setCurrentCell(row, 0)
        elif cells.column_key(name) in keys:
            column = keys.index(cells.column_key(name)) + 1
            comparison.table.setCurrentCell(row if comparison.has_chosen_row else 0, column)
        else:
            count = limits.COMPARED_COLUMNS
            self._status.tell(tr("A table shows {count} columns. Hide one.", count=count))
        comparison.table.setFocus()

    def _rename(self, name: str, new_name: str) -> None:
        comparison, ids = self._comparison, self._comparison.ids

        def done(change: Change) -> None:
            self._parts.tell_undoable(change)
            comparison.columns.rename(name, new_name)
            if not change:  # it had no cells, so no news will come
                comparison.rebuild()

        self._parts.autosave.save()
        self._workspace.write(lambda session: session.rename_column(ids, name, new_name), done)

    def _set_shown(self, name: str, shown: bool) -> None:
        self._comparison.columns.set_shown(name, shown)
        self._comparison.rebuild()

    def _show_highlights(self, shown: bool) -> None:
        self._comparison.columns.show_highlights(shown)
        self._comparison.rebuild()

    def _list_columns(self, menu: QMenu) -> None:
        columns = self._comparison.columns
        choices: list[tuple[str, bool, Callable[[bool], None]]] = [
            (
                localised(record_columns.caption(name, columns.known)),
                columns.is_shown(name),
                partial(self._set_shown, name),
            )
            for name in (*record_columns.CAPTIONS, *columns.known)
        ]
        built_in = len(record_columns.CAPTIONS)
        highlights = (tr("Highlights"), columns.shows_highlights, self._show_highlights)
        choices.insert(built_in, highlights)
        is_cut = len(choices) > _MOST_IN_MENU
        menu.clear()
        for number, (name, is_shown, show) in enumerate(choices[: _MOST_IN_MENU - is_cut]):
            if number == built_in + 1:
                menu.addSeparator()
            choice = menu.addAction(as_caption(name))
            choice.setCheckable(True)
            choice.setChecked(is_shown)
            choice.toggled.connect(show)
        if is_cut:
            commands = [
                Command(name, tr("Hide") if is_shown else tr("Show"), partial(show, not is_shown))
                for name, is_shown, show in choices
            ]
            menu.addAction(tr("All columns…"), lambda: self._pick(tr("Columns"), commands))

    def _show_column_menu(self, name: str, where: QPoint) -> None:
        menu, is_from_notes = popup_menu(self._comparison), name in self._comparison.columns.known
        if self._parts.model.is_set_up and name in self._comparison.own_columns:
            propose = partial(self._parts.proposals_requested.emit, name)
            menu.addAction(tr("Have the model propose the empty cells"), lambda: propose())
        if is_from_notes:
            rename = partial(self._rename, name)
            menu.addAction(tr("Rename…"), lambda: self._ask(tr("Rename the column"), name, rename))
        if is_from_notes or name in record_columns.CAPTIONS:
            menu.addAction(tr("Hide"), lambda: self._set_shown(name, False))
        else:
            menu.addAction(tr("Hide"), lambda: self._show_highlights(False))
        menu.popup(where)
