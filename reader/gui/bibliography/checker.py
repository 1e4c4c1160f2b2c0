"""The background work of one review: checking, the downloads that settle more, and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from reader.gui.bibliography.review import Review
from reader.gui.core import OnFailure, Task, Workspace, localised, tr
from reader.records.checks import Download
from reader.records.repairs import ChangedFileError
from reader.session import Session
from reader.system import ReaderError
from reader.system.destination import NotOursError

T = TypeVar("T")


class Checker(QObject):
    """Does one thing at a time."""

    changed = Signal()  # the task, its progress or the failures
    saved = Signal(object)  # Mended
    refused = Signal(object, object)  # a path, and the NotOursError that kept its file

    def __init__(self, workspace: Workspace, review: Review, path: Path) -> None:
        super().__init__(review)
        self._workspace, self._review, self.path = workspace, review, path
        self.task: Task[Any] | None = None
        self.failures: list[str] = []  # of what the user last asked for
        workspace.tasks.changed.connect(self._follow_progress)
        workspace.tasks.cancelled.connect(self._forget_if_cancelled)

    def check(self, *, online: bool = False) -> None:
        self.failures = []
        self._check(online=online)

    def _check(self, *, online: bool = False) -> None:
        label = tr("Asking the look-up services") if online else tr("Checking the bibliography")
        task = Task(label, Session.check_bibliography, self.path, online, lane="look")
        self._run(task, self._review.take, self._note)

    def download(self, editions: Sequence[Download]) -> None:
        """Get them one by one, and check again. One that fails does not stop the others."""

        def get(number: int) -> None:
            def failed(error: ReaderError) -> None:
                self._note(error)
                get(number + 1)

            if number == len(editions):
                self._check()
                return
            venue, year = editions[number].venue, editions[number].year
            place = {"name": f"{venue} {year}", "number": number + 1, "count": len(editions)}
            label = tr("Getting {name} ({number} of {count})", **place)
            label = label if len(editions) > 1 else tr("Getting {name}", name=place["name"])
            self._run(Task(label, Session.download, venue, year), lambda _: get(number + 1), failed)

        self.failures = []
        get(0)

    def save(self, out: Path, agreed: str = "") -> None:
        def failed(error: ReaderError) -> None:
            if isinstance(error, NotOursError):
                self.refused.emit(out, error)
            elif isinstance(error, ChangedFileError):
                self.failures.append(
                    tr(
                        "Nothing was saved, as {file} has changed. Look over its new check, in"
                        " which your choices are kept, and save again.",
                        file=self.path.name,
                    )
                )
                self._check()
            else:
                self._note(error)

        self.failures = []
        given = (self.path, self._review.report, out, self._review.accepted, False, agreed)
        task = Task(tr("Saving"), Session.mend_bibliography, *given, lane="look")
        self._run(task, self.saved.emit, failed)

    def cancel(self) -> None:
        if self.task:
            self._workspace.tasks.cancel(self.task)

    def _run(self, task: Task[T], done: Callable[[T], object], failed: OnFailure) -> None:
        def end(step: Callable[[Any], object], outcome: object) -> None:
            self.task = None
            step(outcome)
            self.changed.emit()

        self.cancel()
        self.task = task
        self._workspace.write(task, partial(end, done), partial(end, failed))

    def _note(self, error: ReaderError) -> None:
        self.failures.append(localised(error.message))

    def _follow_progress(self) -> None:
        if self.task:
            self.changed.emit()

    def _forget_if_cancelled(self) -> None:
        if self.task and self.task not in self._workspace.tasks.queue:
            self.task = None
            self.changed.emit()
