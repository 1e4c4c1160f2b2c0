"""Long work, in child processes: a thread would hold the interpreter and stall the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, get_args

from PySide6.QtCore import QObject, Signal

from reader.gui.core.worker import Courier, OnFailure, settle
from reader.session import perform
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.system.processes import Child

# In the order in which the status line prefers them. "look" is for the Add box, which must not wait
# for a conference, and "downloads" for many PDFs at once. "upkeep", "model" and "references" cannot
# be cancelled by the user, and "sync" has a status of its own.
Lane = Literal[
    "look", "user", "downloads", "refresh", "upkeep", "model", "copy", "references", "sync"
]
_LANES = get_args(Lane)

T = TypeVar("T")


class Task(Generic[T]):
    """A call of a method of `Session`, with a label and progress, for `Workspace.write`.

    With `opens_library` off, the method is a function that is given the library's folder.
    """

    done: Callable[[T], object]
    failed: OnFailure

    def __init__(
        self,
        label: str,
        method: Callable[..., T],
        *arguments: object,
        lane: Lane = "user",
        opens_library: bool = True,
    ) -> None:
        self.label, self.method, self.arguments = label, method, arguments
        self.lane, self.opens_library = lane, opens_library
        self.progress = (0, 0)
        self.may_start = False
        self.child: Child[T] | None = None

    @property
    def upkeep(self) -> bool:
        return self.lane in ("upkeep", "model", "references")


class Tasks(QObject):
    """The tasks of a lane run one after another, and the lanes side by side."""

    changed = Signal()
    cancelled = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self.queue: list[Task[Any]] = []
        self._courier = Courier()
        self._waiters = ThreadPoolExecutor(max_workers=2 * len(_LANES))

    @property
    def foremost(self) -> Task[Any] | None:
        shown = (task for task in self.queue if task.lane != "sync")
        return min(shown, key=lambda task: _LANES.index(task.lane), default=None)

    def has(self, method: object, *arguments: object, lane: Lane = "user") -> bool:
        """Whether a call that begins with these arguments is running or waiting already."""
        wanted = (lane, method, arguments)
        return any((t.lane, t.method, t.arguments[: len(arguments)]) == wanted for t in self.queue)

    def add(self, task: Task[T], done: Callable[[T], object], failed: OnFailure) -> None:
        """Give a task its place in the queue, where it waits for `release` or `refuse`."""
        task.done, task.failed = done, failed
        self.queue.append(task)
        self.changed.emit()

    def release(self, task: Task[Any]) -> None:
        task.may_start = True
        self._advance()

    def refuse(self, task: Task[Any], error: ReaderError) -> None:
        if self._remove(task):
            task.failed(error)

    def _remove(self, task: Task[Any]) -> bool:
        """Take a task off the queue and start the next. False if it was cancelled meanwhile."""
        if task not in self.queue:
            return False
        self.queue.remove(task)
        self._advance()
        return True

    def cancel(self, task: Task[Any]) -> None:
        if task.child:
            task.child.stop()
        self._remove(task)
        self.cancelled.emit()

    def close(self) -> None:
        self._courier.open = False
        for task in self.queue:
            if task.child:
                task.child.stop()
        self.queue.clear()
        self._waiters.shutdown()

    def _advance(self) -> None:
        for lane in _LANES:
            first = next((task for task in self.queue if task.lane == lane), None)
            if first and first.may_start and not first.child and self._courier.open:
                self._start(first)
        self.changed.emit()

    def _start(self, task: Task[Any]) -> None:
        from reader.system.processes import Child

        def report(done: int, total: int) -> None:
            task.progress = (done, total)
            self._courier.post(self.changed.emit)

        def finish(future: Future[Any]) -> None:
            if self._remove(task):
                settle(future, task.done, task.failed)

        if task.opens_library:
            task.child = Child(perform, self._folder, task.method, *task.arguments)
        else:
            task.child = Child(task.method, self._folder, *task.arguments)
        future = self._waiters.submit(task.child.result, report)
        future.add_done_callback(lambda ended: self._courier.post(lambda: finish(ended)))
