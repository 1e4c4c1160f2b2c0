"""Doing things later: on a thread that hands results back to the window, or after a pause."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal, SignalInstance

from reader.system import ReaderError


class Closeable(Protocol):
    def close(self) -> None: ...


R = TypeVar("R", bound=Closeable)
T = TypeVar("T")
OnFailure = Callable[[ReaderError], object]


def ignore(*results: object) -> None:
    """The callback for a result that nobody waits for."""


def delayed(parent: QObject, slot: Callable[[], object] | SignalInstance, ms: int = 0) -> QTimer:
    """A timer that calls the slot once after each `start`. Starting it again puts that off."""
    timer = QTimer(parent, singleShot=True, interval=ms)
    timer.timeout.connect(slot)
    return timer


class Courier(QObject):
    """Calls functions on the window's thread, from any thread."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.open = True
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def post(self, function: Callable[[], object]) -> None:
        self._posted.emit(function)

    def deliver_now(self) -> None:
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def _call(self, function: Callable[[], object]) -> None:
        if self.open:
            function()


def settle(future: Future[T], done: Callable[[T], object], failed: OnFailure) -> None:
    """Pass on a result or a failure. A bug is raised here, where it gets logged and shown."""
    try:
        result = future.result()
    except ReaderError as error:
        failed(error)
    else:
        done(result)


class Worker(Generic[R]):
    """A thread whose jobs share a resource, such as a session, that no other thread touches."""

    def __init__(self, create: Callable[[], R]) -> None:
        self._create = create
        self._resource: R | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._courier = Courier()
        self.pending = 0

    def submit(self, job: Callable[[R], T], done: Callable[[T], object], failed: OnFailure) -> None:
        def finish(future: Future[Any]) -> None:
            self.pending -= 1
            settle(future, done, failed)

        if self._courier.open:
            self.pending += 1
            future = self._thread.submit(self._run, job)
            future.add_done_callback(lambda ended: self._courier.post(lambda: finish(ended)))

    def _run(self, job: Callable[[R], T]) -> T:
        if self._resource is None:
            self._resource = self._create()
        return job(self._resource)

    def wait(self, seconds: float | None = None) -> None:
        """Block until the jobs submitted so far have run and reported, or the time is up."""
        if self._courier.open:
            wait([self._thread.submit(lambda: None)], seconds)
            self._courier.deliver_now()

    def _interrupt(self, resource: R) -> None:
        """Cut short the running job, as the worker closes."""

    def close(self) -> None:
        if self._courier.open:
            self._courier.open = False
            if self._resource:
                self._interrupt(self._resource)
            self.pending = 0  # no answer is delivered from now on
            self._thread.submit(lambda: self._resource and self._resource.close())
            self._thread.shutdown()
