"""Narrowing the page of highlights, and going from it to a highlight's place."""

from functools import partial
from typing import TYPE_CHECKING

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import localised, tr
from reader.gui.dialogs.picker import Command
from reader.gui.look.palette import COLOUR_NAMES
from reader.gui.parts import Parts
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight
from reader.session import views

if TYPE_CHECKING:
    from reader.gui.papers.highlights_page.table import HighlightTable


class HighlightsPageCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._page = parts.detail.page
        if parts.list_pane.has_highlights:
            self._wire(parts.list_pane.highlights)
        parts.list_pane.highlights_built.connect(self._wire)

    def _wire(self, table: "HighlightTable") -> None:
        table.reached.connect(self._select)
        table.opened.connect(self._open)
        table.removal_requested.connect(self._remove)
        table.menu_requested.connect(self._page.highlights.menu_requested)
        table.page_requested.connect(self._page.turn)

    def _select(self, highlight: Highlight) -> bool:
        """Select a highlight's words, so that the keys for a selection act on it."""
        if place := self._page.placed.get(highlight):
            self._page.abstract.select_range(*place)
            self._page.show_selection()
        else:
            self._page.abstract.clear_selection()
        return bool(place)

    def _open(self, highlight: Highlight) -> None:
        if highlight.in_pdf:
            self._page.highlights.place_requested.emit(highlight)
        elif not self._select(highlight):
            self._status.tell(tr("No longer in the abstract"))

    def _remove(self, highlight: Highlight) -> None:
        if paper := self._listing.paper:
            self._page.abstract.clear_selection()
            self._workspace.write(
                lambda session: session.remove_highlight(paper.id, highlight),
                self._parts.tell_undoable,
            )

    def _show(self, tag: str, colour: str) -> None:
        self._parts.focus_list()
        self._listing.set_view(views.of_highlights(tag, colour), self._listing.paper_id)

    @Action(Act.HIGHLIGHTS_OF_TAG, "Show the highlights of a tag…", menus.OTHER_VIEWS)
    def _choose_tag(self) -> None:
        colour = self._listing.request.view.colour
        self._pick_tag_or_all(tr("Highlights"), lambda tag: self._show(tag, colour))

    @Action(Act.HIGHLIGHTS_OF_COLOUR, "Show the highlights of one colour…", menus.OTHER_VIEWS)
    def _choose_colour(self) -> None:
        view = self._listing.request.view
        names = {"": tr("All colours")} | {c: localised(COLOUR_NAMES[c]) for c in HIGHLIGHT_COLOURS}
        show = partial(self._show, view.within_tag or view.tag)
        commands = [Command(name, "", partial(show, colour)) for colour, name in names.items()]
        self._pick(tr("Highlights"), commands, tr("Colour"))
