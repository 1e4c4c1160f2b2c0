"""Opening a tag's draft, and the actions that only a draft has. The room is loaded on first use."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from reader.gui.actions import Act, Action, menus
from reader.gui.actions.declaration import IN_DRAFT
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import library_settings, tr
from reader.gui.dialogs.picker import Command
from reader.gui.parts import Parts

if TYPE_CHECKING:
    from reader.gui.commands.draft_keys import DraftKeys


class DraftCommands(CommandGroup):
    def __init__(self, parts: Parts, readers: ReaderCommands) -> None:
        super().__init__(parts)
        self._readers = readers
        parts.draft_requested.connect(self._open)
        self._resume()

    @cached_property
    def _keys(self) -> "DraftKeys":
        from reader.gui.commands.draft_keys import DraftKeys

        return DraftKeys(self._parts, self._readers)

    @Action(Act.DRAFT, "Open the tag’s draft", menus.NOTE, "Ctrl+Shift+N")
    def _open_or_choose(self) -> None:
        """The view's tag needs no choosing. From a draft, this leads to another."""
        if self._parts.draft_tag and not self._parts.is_drafting:
            self._open(self._parts.draft_tag)
            return
        overview, paper = self._workspace.overview, self._listing.paper
        latest = library_settings(self._workspace.folder).get("drafts", dict[str, object]())
        every = dict.fromkeys(tag.name for tag in overview.tags)
        likely = (*latest, *(paper.tags if paper else ()), *overview.tag_notes, *every)
        commands = [
            Command(name, tr("Draft") * (name in overview.tag_notes), partial(self._open, name))
            for name in dict.fromkeys(likely)
            if name in every
        ]
        if commands:
            self._pick(tr("Open a tag’s draft"), commands, tr("The tag whose draft to open"))
        else:
            key = self._actions.key(Act.TAG)
            self._status.tell(
                tr("A draft belongs to a tag. Tag its papers first ({key}).", key=key)
            )

    def _resume(self) -> None:
        """Go on writing, if the window was closed in a draft."""

        def reopen(name: str) -> None:
            if name:
                self._open(name)

        saved, workspace = library_settings(self._workspace.folder), self._workspace
        if tag := saved.get("open_draft", ""):
            saved.set(open_draft="")
            workspace.look_for_changes()  # first, as that brings the tag's note
            workspace.write(lambda it: it.tag_called(tag), self._parts.keys.unless_moved_on(reopen))

    def _open(self, tag: str) -> None:
        self._keys.open(tag)

    @Action(Act.DRAFT_PAPERS, "To the draft’s papers and back", menus.NOTE, "Ctrl+J", IN_DRAFT)
    def _switch(self) -> None:
        self._keys.switch()

    @Action(Act.NOT_CITED, "Only the papers not cited yet", menus.NOTE, when=IN_DRAFT)
    def _toggle_not_cited(self) -> None:
        self._keys.toggle_not_cited()

    @Action(Act.MISSED, "What did I miss?", menus.NOTE, "Ctrl+M", IN_DRAFT, mac="Ctrl+Shift+M")
    def _go_to_missed(self) -> None:
        self._keys.go_to_missed()

    @Action(Act.CITE, "Cite in the draft", menus.NOTE, "Shift+Q", IN_DRAFT)
    def _cite(self) -> None:
        self._keys.sources.cite()

    @Action(
        Act.LOOK_AT_LINK, "Look at the cited paper", menus.NOTE, "Alt+Return Alt+Enter", IN_DRAFT
    )
    def _look_at_link(self) -> None:
        self._keys.sources.look_at_link()
