"""Long work, in child processes: a thread would hold the interpreter and stall the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

from PySide6.QtCore import QObject, Signal

from reader.gui.core.worker import Courier, OnFailure, settle

if TYPE_CHECKING:
    from reader.system.processes import Child

# In the order in which the status line prefers them. "downloads" is for many PDFs at once, "upkeep"
# cannot be cancelled by the user, and "sync" has a status of its own.
Lane = Literal["user", "downloads", "refresh", "upkeep", "copy", "sync"]
_LANES = get_args(Lane)


@dataclass(eq=False)
class Task:
    label: str
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    done: Callable[[Any], object]
    failed: OnFailure
    lane: Lane = "user"
    progress: tuple[int, int] = (0, 0)
    child: "Child[Any] | None" = None

    @property
    def upkeep(self) -> bool:
        return self.lane == "upkeep"


class Tasks(QObject):
    """The tasks of a lane run one after another, and the lanes side by side."""

    changed = Signal()
    cancelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.queue: list[Task] = []
        self._courier = Courier()
        self._waiters = ThreadPoolExecutor(max_workers=2 * len(_LANES))

    @property
    def foremost(self) -> Task | None:
        shown = (task for task in self.queue if task.lane != "sync")
        return min(shown, key=lambda task: _LANES.index(task.lane), default=None)

    def add(self, task: Task) -> None:
        self.queue.append(task)
        self._advance()

    def cancel(self, task: Task) -> None:
        self.queue.remove(task)
        if task.child:
            task.child.stop()
        self._advance()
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
            if first and not first.child and self._courier.open:
                self._start(first)
        self.changed.emit()

    def _start(self, task: Task) -> None:
        from reader.system.processes import Child

        def report(done: int, total: int) -> None:
            task.progress = (done, total)
            self._courier.post(self.changed.emit)

        def finish(future: Future[Any]) -> None:
            if task in self.queue:  # rather than cancelled
                self.queue.remove(task)
                self._advance()
                settle(future, task.done, task.failed)

        task.child = Child(task.function, *task.arguments)
        future = self._waiters.submit(task.child.result, report)
        future.add_done_callback(lambda ended: self._courier.post(lambda: finish(ended)))
