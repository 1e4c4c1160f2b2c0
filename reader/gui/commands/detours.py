"""Detours to similar or linked papers, an author or a selection on the map, and the way back."""

from functools import partial
from typing import NamedTuple

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import WITH_AUTHORS, CommandGroup
from reader.gui.core import tr
from reader.gui.dialogs.picker import Command
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.markup.paper_links import SCHEME
from reader.records.bylines import named
from reader.session import views
from reader.session.views import Request, View


class _Stop(NamedTuple):
    """A place to go back to."""

    request: Request
    paper_id: int | None
    selected: list[int]
    was_reading: bool


class DetourCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._trail: list[_Stop] = []
        page = parts.detail.page
        page.similar.opened.connect(self._more_like)
        page.heading.author_chosen.connect(self._show_author)
        page.backlinks.paper_opened.connect(self._open_paper)
        page.backlinks.tag_opened.connect(lambda name: self._detour(views.of_tag(name)))
        parts.note_link_clicked.connect(self._follow_link)
        parts.list_pane.detour_requested.connect(self._detour)
        parts.sidebar.detour_requested.connect(self._detour)
        parts.paper_requested.connect(self._show_in_view)

    @Action(Act.MORE_LIKE, "More like this paper", menus.GO, "L", ON_PAPER)
    def _more_like(self, paper_id: int | None = None) -> None:
        """List the papers like the current one, with the cursor on `paper_id` if it is given."""
        if paper := self._listing.paper:
            self._detour(views.like_paper(paper.id, plain_text(paper.title)), paper_id)

    def _show_author(self, name: str) -> None:
        self._actions[Act.FOCUS_MODE].setChecked(False)
        self._detour(views.of_author(name), self._listing.paper_id)

    @Action(Act.BY_AUTHOR, "Papers by an author…", menus.GO, "A", WITH_AUTHORS)
    def _choose_author(self) -> None:
        names = named(self._listing.paper.people) if self._listing.paper else []
        commands = [Command(name, "", partial(self._show_author, name)) for name in names]
        self._pick(tr("Papers by an author"), commands)

    def _follow_link(self, link: str) -> None:
        if link.startswith(SCHEME):
            self._open_paper(int(link.removeprefix(SCHEME)))

    def _open_paper(self, paper_id: int) -> None:
        if self._workspace.papers([paper_id]):
            self._leave_trail()
            self._parts.focus_list()
            self._listing.reveal(paper_id)
            self._status.tell(tr("{key} goes back.", key=self._actions.key(Act.BACK)))

    def _show_in_view(self, view: View, paper_id: int) -> None:
        request = self._listing.request
        if request.view == view and not request.text:
            self._open_paper(paper_id)
        else:
            self._detour(view, paper_id)

    def _detour(self, view: View, paper_id: int | None = None) -> None:
        listing = self._listing
        on_map = view.key == "picked"
        if not (on_map and listing.request.view.key == view.key):
            self._leave_trail()
        # What was typed narrows a selection on the map, but would hide most similar papers.
        text = listing.request.text if on_map else ""
        self._parts.focus_list()
        listing.go_to(Request(view, text, listing.request.order), paper_id)

    def _leave_trail(self) -> None:
        is_reading = self._detail.is_reading
        self._trail.append(
            _Stop(
                self._listing.request,
                self._listing.cursor_id,
                [] if is_reading else self._listing.selected_ids(),
                is_reading,
            )
        )

    @Action(Act.BACK, "Go back", menus.GO, "Backspace Alt+Left", mac="Ctrl+[ Alt+Left")
    def _back(self) -> None:
        listing = self._listing
        if not self._trail:
            self._status.tell(tr("There is nowhere to go back to."))
            return
        request, paper_id, selected, was_reading = self._trail.pop()
        if request != listing.request:
            listing.go_to(request, paper_id)
        elif paper_id and self._workspace.papers([paper_id]):
            listing.reveal(paper_id)
            listing.select_too(selected)
            if was_reading:
                self._parts.reading_resumed.emit()
