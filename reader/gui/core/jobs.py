"""Work that waits on a server. Each job has a thread of its own, so none holds up another."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

from reader.gui.core.worker import Courier, OnFailure, settle

T = TypeVar("T")

_CLOSING_SECONDS = 0.5  # for each job to let go of the library


class Job:
    def __init__(self, courier: Courier) -> None:
        self._courier, stopped = courier, Event()
        self.stop, self.is_stopped = stopped.set, stopped.is_set  # it ends with what it has so far
        self.is_cancelled = False

    def cancel(self) -> None:
        """Stop it, and hear no more of it."""
        self.is_cancelled = True
        self.stop()

    def post(self, function: Callable[[], object]) -> None:
        """Call a function on the window's thread, unless the job is cancelled by then."""
        self._courier.post(lambda: self.is_cancelled or function())


class Jobs:
    def __init__(self) -> None:
        self._courier = Courier()
        # Their callbacks hold widgets, so the window's thread must be the last to let go of them.
        self._running: dict[Job, tuple[Thread, object]] = {}

    @property
    def pending(self) -> int:
        return len(self._running)

    def start(
        self, work: Callable[[Job], T], done: Callable[[T], object], failed: OnFailure
    ) -> Job:
        """Neither callback is called once the job is cancelled."""
        job, future = Job(self._courier), Future[T]()

        def run() -> None:
            try:
                future.set_result(work(job))
            except Exception as error:
                future.set_exception(error)
            self._courier.post(finish)

        def finish() -> None:
            self._running[job][0].join()
            del self._running[job]
            if not job.is_cancelled:
                settle(future, done, failed)

        thread = Thread(target=run, daemon=True)  # as one that is connecting cannot be stopped
        self._running[job] = (thread, run)
        thread.start()
        return job

    def close(self) -> None:
        self._courier.open = False
        for job in self._running:
            job.cancel()
        for thread, _ in self._running.values():
            thread.join(_CLOSING_SECONDS)
