"""Editing, adding and merging papers by hand, and emptying the Trash."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.actions.declaration import Condition
from reader.gui.commands.base import CommandGroup
from reader.gui.core.i18n import localised, tr
from reader.gui.core.tasks import Task
from reader.records.paper import Paper, Record
from reader.session import Session
from reader.system.errors import ReaderError
from reader.system.messages import Message

_TWO_SELECTED = Condition(lambda now: now.paper and now.selected_count == 2, needs_paper=True)


class EditCommands(CommandGroup):
    @Action(
        Act.EDIT,
        Message("Edit details…"),
        menus.PAPER,
        "E",
        ON_PAPER,
        divided=True,
        opens_field=True,
    )
    def _edit_current(self) -> None:
        if paper := self._parts.listing.paper:
            self._edit(paper, {})

    def _edit(self, paper: Paper, typed: Mapping[str, Any]) -> None:
        from reader.gui.dialogs.details import DetailsDialog

        parts = self._parts

        def save(values: Mapping[str, Any]) -> None:
            again = parts.asking_again(lambda: self._edit(paper, values))
            parts.workspace.write(lambda session: session.edit(paper.id, values), failed=again)

        def key_problem(key: str) -> str:
            try:
                parts.workspace.session.check_key_is_free(key, paper.id)
            except ReaderError as error:
                return localised(error.message)
            return ""

        def key_past(key: str) -> str:
            return localised(parts.workspace.session.past_of_key(key, paper.id))

        title = tr("Edit details")
        DetailsDialog(parts.window, title, paper, typed, save, key_problem, key_past).open()

    @Action(Act.ADD, Message("Add a paper by hand…"), menus.IMPORT, "Ctrl+N", value={})
    def _add(self, typed: Mapping[str, Any]) -> None:
        from reader.gui.dialogs.details import DetailsDialog

        parts = self._parts

        def save(values: Mapping[str, Any]) -> None:
            reveal = parts.keys.unless_moved_on(parts.listing.reveal)

            def show(outcome: tuple[int, bool]) -> None:
                paper_id, is_new = outcome
                reveal(paper_id)
                parts.keys.resume()
                if not is_new:
                    parts.notices.tell(tr("This paper was in the library already."))

            parts.keys.pause()
            again = parts.asking_again(lambda: self._add(values))
            parts.workspace.write(lambda session: session.add(values), show, again)

        DetailsDialog(parts.window, tr("Add a paper"), Record(), typed, save).open()

    @Action(Act.MERGE, Message("Merge two papers…"), menus.PAPER, when=_TWO_SELECTED)
    def _merge(self) -> None:
        from reader.gui.dialogs.merge import MergeDialog

        parts = self._parts
        papers = parts.workspace.papers(parts.listing.selected_ids()[:2])

        def save(kept: int, duplicate: int) -> None:
            parts.listing.reveal(kept)
            parts.workspace.write(lambda session: session.merge(kept, duplicate))

        if len(papers) == 2:
            MergeDialog(parts.window, papers, save).open()

    @Action(Act.EMPTY_TRASH, Message("Empty the Trash…"), menus.PAPER)
    def _empty_trash(self) -> None:
        from reader.gui.dialogs.prompts import ask_to_confirm

        parts = self._parts
        parts.workspace.writer.wait(0.25)  # for a paper that is still being moved to the Trash
        try:
            ids = parts.workspace.session.trashed()
        except ReaderError as error:
            parts.workspace.failed.emit(error)
            return
        if not ids:
            parts.status.tell(tr("The Trash is empty"))
            return

        def done(outcome: tuple[int, Path]) -> None:
            parts.notices.tell(
                tr(
                    "{count:,} {count:paper was|papers were} removed. The library as it was is"
                    " among the backups.",
                    count=outcome[0],
                )
            )

        task = Task(tr("Emptying the Trash"), Session.empty_trash, ids)
        ask_to_confirm(
            parts.window,
            tr("Empty the Trash?"),
            tr(
                "{count:,} {count:paper leaves|papers leave} the library, with any notes and marks."
                " A backup is made first.",
                count=len(ids),
            ),
            tr("Empty the Trash"),
            lambda: parts.workspace.write(task, done),
        )
