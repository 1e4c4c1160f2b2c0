"""A thread for reading PDFs on the side, so that a reader's own process never stops drawing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject

from reader.gui.core.worker import OnFailure, Worker, delayed
from reader.session import Session
from reader.system import ReaderError

T = TypeVar("T")

_IDLE_MS = 5000  # after which its process ends, to free its memory


class PdfWorker(Worker[Session]):
    def __init__(self, folder: Path, parent: QObject) -> None:
        super().__init__(partial(Session.of_window, folder))
        self._idle = delayed(parent, self._rest, _IDLE_MS)

    def submit(
        self, job: Callable[[Session], T], done: Callable[[T], object], failed: OnFailure
    ) -> None:
        def unless_closed(session: Session) -> T:
            if not self._courier.open:
                raise ReaderError
            return job(session)

        super().submit(unless_closed, done, failed)
        self._idle.start()

    def _rest(self) -> None:
        if self.pending:
            self._idle.start()
        elif self._resource:
            self._resource.end_pdf_process()

    def _interrupt(self, resource: Session) -> None:
        self._idle.stop()
        resource.end_pdf_process()
