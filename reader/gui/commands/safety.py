"""Backups and checks on request, and what happens when the library fails."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from reader import jobs
from reader.errors import DamagedLibraryError, ReaderError
from reader.gui.core.i18n import localised, tr
from reader.gui.core.tasks import Task
from reader.gui.parts import Parts


class Safety:
    def __init__(self, parts: Parts, recover: Callable[[DamagedLibraryError], object]) -> None:
        self._parts = parts
        self._recover = recover
        self._notes_were_failing = False
        parts.actions.bind(backup=self._back_up, restore=self._choose_backup, check=self._check)
        parts.workspace.failed.connect(self._report)
        parts.drafts.changed.connect(self._follow_drafts)

    def _report(self, error: ReaderError) -> None:
        notices = self._parts.notices
        if isinstance(error, DamagedLibraryError):
            offer = (tr("Recover…"), lambda: self._recover(error))
            notices.tell(localised(error.message), offer, bad=True)
        elif error is self._parts.drafts.failure:
            text = tr(
                "{problem} Your note stays in the editor, and is saved as soon as it can be.",
                problem=error.message,
            )
            notices.tell(text, bad=True)
        else:
            notices.report(error)

    def _follow_drafts(self) -> None:
        is_failing = self._parts.drafts.failure is not None
        if self._notes_were_failing and not is_failing:
            self._parts.notices.tell(tr("Saving works again, and your note is saved."))
        self._notes_were_failing = is_failing

    def _run(
        self, label: str, job: Callable[..., Any], *arguments: object, say: Callable[[Any], str]
    ) -> None:
        parts = self._parts

        def done(result: object) -> None:
            parts.workspace.look_for_changes()
            parts.notices.tell(say(result))

        task = Task(label, job, (parts.workspace.folder, *arguments), done, self._report)
        parts.start_after_saving(task)

    def _back_up(self) -> None:
        self._run(
            tr("Backing up"),
            jobs.back_up,
            "manual",
            say=lambda backup: tr("Backed up to {path}", path=str(backup)),
        )

    def _check(self) -> None:
        self._run(tr("Checking"), jobs.check, say=localised)

    def _choose_backup(self) -> None:
        from reader.gui.dialogs.restore import RestoreDialog

        RestoreDialog(self._parts.window, self._parts.workspace.store.paths, self._restore).open()

    def _restore(self, backup: Path) -> None:
        self._run(
            tr("Restoring"),
            jobs.restore,
            backup,
            say=lambda kept: tr("Restored. The library as it was is in {path}", path=str(kept)),
        )
