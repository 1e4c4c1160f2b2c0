"""Emptying the Trash."""

from pathlib import Path

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core.i18n import tr
from reader.gui.core.tasks import Task
from reader.session import Session
from reader.system.errors import ReaderError
from reader.system.messages import Message


class TrashCommands(CommandGroup):
    @Action(Act.EMPTY_TRASH, Message("Empty the Trash…"), menus.PAPER)
    def _ask(self) -> None:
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
