"""Editing, adding and merging papers by hand, and emptying the Trash."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.actions.declaration import Condition
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, localised, tr
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.records.paper import Paper, Record
from reader.session import Session, views
from reader.system import ReaderError

_TWO_SELECTED = Condition(lambda now: now.paper and now.selected_count == 2, needs_paper=True)


class EditCommands(CommandGroup):
    @Action(Act.EDIT, "Edit details…", menus.PAPER, "E", ON_PAPER, opens_field=True)
    def _edit_current(self) -> None:
        if paper := self._listing.paper:
            self._edit(paper, {})

    def _edit(self, paper: Paper, typed: Mapping[str, Any]) -> None:
        from reader.gui.dialogs.details import DetailsDialog

        def save(values: Mapping[str, Any]) -> None:
            again = self._parts.asking_again(lambda: self._edit(paper, values))
            self._workspace.write(lambda session: session.edit(paper.id, values), failed=again)

        def key_problem(key: str) -> str:
            try:
                self._workspace.session.check_key_is_free(key, paper.id)
            except ReaderError as error:
                return localised(error.message)
            return ""

        def key_past(key: str) -> str:
            return localised(self._workspace.session.past_of_key(key, paper.id))

        title = tr("Edit details")
        DetailsDialog(self._window, title, paper, typed, save, key_problem, key_past).open()

    @Action(Act.ADD, "Add a paper by hand…", menus.FILE, "Ctrl+N", value={})
    def add(self, typed: Mapping[str, Any]) -> None:
        from reader.gui.dialogs.details import DetailsDialog

        def save(values: Mapping[str, Any]) -> None:
            reveal = self._parts.keys.unless_moved_on(self._reveal)

            def show(outcome: tuple[int, bool]) -> None:
                paper_id, is_new = outcome
                reveal(paper_id)
                self._parts.keys.resume()
                if not is_new:
                    self._notices.tell(tr("This paper was in the library already."))

            self._parts.keys.pause()
            again = self._parts.asking_again(lambda: self.add(values))
            self._workspace.write(lambda session: session.add(values), show, again)

        DetailsDialog(self._window, tr("Add a paper"), Record(), typed, save).open()

    def _reveal(self, paper_id: int) -> None:
        if self._listing.request.view.kind in ("cited", "highlights"):  # which have no row for it
            self._parts.paper_requested.emit(views.MINE, paper_id)
        else:
            self._listing.reveal(paper_id)

    @Action(Act.MERGE, "Merge two papers…", menus.PAPER, when=_TWO_SELECTED)
    def _merge(self) -> None:
        from reader.gui.dialogs.merge import MergeDialog

        papers = self._workspace.papers(self._listing.selected_ids()[:2])

        def save(kept: int, duplicate: int) -> None:
            self._listing.reveal(kept)
            self._workspace.write(lambda session: session.merge(kept, duplicate))

        if len(papers) == 2:
            MergeDialog(self._window, papers, save).open()

    @Action(Act.EMPTY_TRASH, "Empty the Trash…", menus.PAPER)
    def _empty_trash(self) -> None:
        self._workspace.writer.wait(0.25)  # for a paper that is still being moved to the Trash
        if not (ids := self._workspace.session.trashed()):
            self._status.tell(tr("The Trash is empty"))
            return

        def done(outcome: tuple[int, Path]) -> None:
            self._notices.tell(
                tr(
                    "{count:,} {count:paper was|papers were} removed. The library as it was is"
                    " among the backups.",
                    count=outcome[0],
                )
            )

        task = Task(tr("Emptying the Trash"), Session.empty_trash, ids)
        ask_to_confirm(
            self._window,
            tr("Empty the Trash?"),
            tr(
                "{count:,} {count:paper leaves|papers leave} the library, with any notes and marks."
                " A backup is made first.",
                count=len(ids),
            ),
            tr("Empty the Trash"),
            lambda: self._workspace.write(task, done),
        )
