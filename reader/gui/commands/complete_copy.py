"""The complete copy: keeping it up to date in the background, and saying when it is old."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, delayed, localised, tr
from reader.gui.look import button
from reader.gui.parts import Parts
from reader.session import CopyRecord, OutOfReachError, Session
from reader.system import DamagedLibraryError, ReaderError

if TYPE_CHECKING:
    from reader.session import Copied

FIRST_LOOK_MS = 10_000  # so that the first check does not slow the launch
_LOOK_MS = 60_000
_SHORTEST_REST, _LONGEST_REST = 300, 3600  # seconds between two runs
_REST_PER_SECOND = 100  # that the last run took, as each one writes the whole database


class CompleteCopyCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._failure: ReaderError | None = None
        self._lacking = ""
        self._resting_until = 0.0
        self.remark = button("", self._open_dialog, "status")
        self.remark.hide()
        parts.status.add_remark(self.remark)
        self._timer = delayed(self, self._look)
        self._timer.start(FIRST_LOOK_MS)

    def _look(self) -> None:
        self._timer.start(_LOOK_MS)
        if not self._workspace.is_missing:
            self._workspace.read(Session.copy_standing, lambda found: self._act(*found))

    def _act(self, record: CopyRecord, version: str) -> None:
        is_running = any(task.lane == "copy" for task in self._parts.tasks.queue)
        if record.is_due(version) and not is_running and time.monotonic() >= self._resting_until:
            self._start(Session.update_copy, is_asked_for=False)
            return
        is_absent = isinstance(self._failure, OutOfReachError)  # unplugged, which is no failure
        if is_running:
            text = ""
        elif self._failure and not is_absent:
            text = tr("The complete copy failed")
        elif record.last and record.is_old(version):
            text = tr("Last complete copy: {days:,} days ago", days=record.last.days_ago)
        else:
            text = tr("No complete copy yet") if record.kept and not record.last else ""
        self.remark.setText(text)
        self.remark.setVisible(bool(text))

    def _start(
        self, job: Callable[..., Any], *arguments: object, is_asked_for: bool = True
    ) -> None:
        def rest() -> None:
            earned = (time.monotonic() - began) * _REST_PER_SECOND
            self._resting_until = time.monotonic() + min(max(earned, _SHORTEST_REST), _LONGEST_REST)

        def done(copied: "Copied | None") -> None:
            rest()
            self._failure = None
            self._lacking = copied.problems[0] if copied and copied.problems else ""
            if copied and (is_asked_for or copied.notices):
                first = tr("The complete copy in {path} is up to date.", path=str(copied.path))
                lines = [self._lacking or first, *copied.notices]
                details = list(map(localised, copied.problems[1:]))
                self._notices.tell_lines(list(map(localised, lines)), details=details)
            self._look()

        def failed(error: ReaderError) -> None:
            # A folder that was refused says nothing of the copy that is being kept.
            if not arguments or self._workspace.session.copy_record().kept == str(arguments[0]):
                self._failure = error
            rest()
            if is_asked_for or isinstance(error, DamagedLibraryError):
                self._workspace.failed.emit(error)
            self._look()

        began = time.monotonic()
        self._resting_until = began + _LONGEST_REST  # in case the task is cancelled
        self.remark.hide()
        self._workspace.write(Task(tr("Copying"), job, *arguments, lane="copy"), done, failed)

    @Action(Act.COMPLETE_COPY, "Back up to a complete copy…", menus.LIBRARY)
    def _open_dialog(self) -> None:
        from reader.gui.dialogs.complete_copy import CompleteCopyDialog

        CompleteCopyDialog(
            self._window,
            self._workspace.session.copy_record(),
            self._failure.message if self._failure else self._lacking,
            choose_folder=self._choose_folder,
            copy_now=lambda: self._start(Session.update_copy),
            turn_off=self._turn_off,
        ).open()

    def _choose_folder(self) -> None:
        caption = tr("Choose a folder for the complete copy")
        if name := QFileDialog.getExistingDirectory(self._window, caption, str(Path.home())):
            self._start(Session.keep_copy, Path(name))

    def _turn_off(self) -> None:
        def done(result: None) -> None:
            self._failure, self._lacking = None, ""
            self._status.tell(
                tr("The complete copy is no longer kept up to date. It stays as it is.")
            )
            self._look()

        for task in [task for task in self._parts.tasks.queue if task.lane == "copy"]:
            self._parts.tasks.cancel(task)
        self._workspace.write(Session.forget_copies, done)
