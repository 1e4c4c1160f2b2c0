"""Deciding when the window syncs, and remembering how that went."""

import logging
import threading
import time
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from reader.gui.core.tasks import Task
from reader.gui.core.worker import Courier, delayed
from reader.gui.core.workspace import Workspace
from reader.session import NO_ANSWER, Answer, Question, Session, perform
from reader.session.sync_folder import list_sync_folder
from reader.system import ReaderError
from reader.system.processes import Child

if TYPE_CHECKING:
    from reader.session import Synced

_LOOK_MS = 1500
_TYPING_SECONDS = 4  # after a key in a note, no changes are taken in for this long
_BUSY_SECONDS = 30  # between syncs while the changes go on, and between tries of what failed
_QUITTING_SECONDS = 10

_Entries = Mapping[str, object]  # what the folder holds, by name


class Syncer(QObject):
    """A thread lists the folder, as that may block. A child process syncs when there is cause."""

    changed = Signal()
    synced = Signal(object, bool)  # Synced, and whether the user asked for it
    failed = Signal(object, bool)  # ReaderError, likewise
    asked = Signal(object, bool)  # Question, likewise

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.folder: Path | None = None
        self.last: Synced | None = None
        self.synced_at: datetime | None = None
        self.failure: ReaderError | None = None
        self.question: Question | None = None  # for whose answer sync waits
        self.is_in_reach = True
        self._task: Task[Synced | Question] | None = None
        self._entries: _Entries | None = None  # the folder's files at the last whole sync
        self._state: object = None  # the library's, at the last look
        self._started_at = self._typed_at = -float(_BUSY_SECONDS)
        self._courier = Courier()
        self._timer = delayed(self, self._look)

    @property
    def seconds_at_work(self) -> float | None:
        return time.monotonic() - self._started_at if self._task else None

    def note_typing(self) -> None:
        self._typed_at = time.monotonic()

    def follow_setting(self) -> None:
        """Read which folder to sync with, as `reader sync` may have changed that."""
        try:
            folder = self._workspace.session.sync_folder()
        except ReaderError as error:
            self._workspace.report_later(error)
            return
        if folder != self.folder and not self._workspace.is_missing:
            self.folder, self.is_in_reach = folder, True
            self.last = self.synced_at = self.failure = self.question = self._entries = None
            self._timer.start(_LOOK_MS // 3)
            self.changed.emit()

    def turn_off(self) -> None:
        self._stop()
        self._workspace.session.stop_syncing()
        self.follow_setting()

    def _stop(self) -> None:
        if task := self._task:
            self._task = None
            self._workspace.tasks.cancel(task)

    def _look(self) -> None:
        self.follow_setting()
        if self.folder:
            threading.Thread(target=self._list, args=[self.folder], daemon=True).start()

    def _list(self, path: Path) -> None:
        try:
            found: _Entries | ReaderError = list_sync_folder(path)
        except ReaderError as error:
            found = error
        if self._courier.open:
            self._courier.post(partial(self._consider, path, found))

    def _consider(self, path: Path, found: _Entries | ReaderError) -> None:
        self._timer.start(_LOOK_MS)
        if path == self.folder and not (self._task or self._workspace.is_missing):
            self.is_in_reach = not isinstance(found, ReaderError)
            if isinstance(found, ReaderError):
                self.failure, self._entries = found, None
            else:
                self._start_if_due(found)
        self.changed.emit()

    def _start_if_due(self, entries: _Entries) -> None:
        now, before, self._state = time.monotonic(), self._state, self._library_state()
        has_waited = now - self._started_at > _BUSY_SECONDS
        is_unsent = self._state is not None and self._has_unsent()
        if self.question:  # a disk may come back, or a command answer it
            if entries != self._entries or has_waited:
                self._entries = entries
                self.start()
        elif now - self._typed_at < _TYPING_SECONDS:
            if is_unsent and has_waited:
                self.start(only_sends=True)
        elif (
            entries != self._entries
            or (is_unsent and not self.failure and (has_waited or before == self._state))
            or (has_waited and (self.failure or (self.last and self.last.report.problems)))
        ):
            self._entries = entries  # so that a failure is not tried again at once
            self.start()

    def _library_state(self) -> tuple[str, int] | None:
        try:
            return self._workspace.session.state()[:2]
        except ReaderError:  # which the workspace reports
            return None

    def _has_unsent(self) -> bool:
        return not self.last or self.last.captured != self._library_state()

    def start(
        self,
        chosen: Path | None = None,
        answer: Answer = NO_ANSWER,
        *,
        only_sends: bool = False,
        is_asked: bool = False,
    ) -> None:
        def done(synced: "Synced | Question") -> None:
            self._task = None
            self.follow_setting()
            if isinstance(synced, Question):
                if synced.folder == self.folder:
                    self.question, self.failure = synced, None
                self.changed.emit()
                self.asked.emit(synced, is_asked)
                return
            if only_sends and self.last:  # which has not looked for other libraries
                synced = synced._replace(offer=self.last.offer)
            self.question = None
            self.last, self.failure, self.is_in_reach = synced, synced.failure, True
            if not only_sends:
                self._entries = synced.entries
            if not synced.failure:
                self.synced_at = datetime.now()
            self.changed.emit()
            self.synced.emit(synced, is_asked)

        def failed(error: ReaderError) -> None:
            self._task = None
            self.follow_setting()
            self.failure = error if not chosen or chosen == self.folder else self.failure
            self.changed.emit()
            if self.folder or is_asked:  # or sync was turned off while this one started
                self.failed.emit(error, is_asked)

        self._stop()
        self._task = Task("", Session.sync, chosen, answer, only_sends, lane="sync")
        self._started_at = time.monotonic()
        self._workspace.write(self._task, done, failed)
        self.changed.emit()

    def finish(self) -> None:
        """Send the last changes on quitting. Any that fail are sent at the next launch."""
        self._timer.stop()
        self._courier.open = False
        self._workspace.writer.wait()
        if not self.folder or not (self._task or self.failure or self._has_unsent()):
            return
        child = Child(perform, self._workspace.folder, Session.sync, None, NO_ANSWER, True)
        patience = threading.Timer(_QUITTING_SECONDS, child.stop)
        patience.start()
        try:
            synced = child.result()
            failure = None if isinstance(synced, Question) else synced.failure
        except ReaderError as error:
            failure = error
        finally:
            patience.cancel()
        if failure:
            logging.getLogger(__name__).warning("The sync on quitting failed. %s", failure)
