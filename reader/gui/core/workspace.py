"""An open library as the window sees it: rows at once, everything slower through a thread."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from reader.gui.core.tasks import Lane, Task
from reader.gui.core.worker import OnFailure, Worker, ignore
from reader.gui.look.palette import Palette
from reader.records.paper import NotedTag, Paper
from reader.session import Session, perform
from reader.session.finder import Finder
from reader.session.overview import News, Overview, Writer
from reader.session.pending_marks import Choice, Deed
from reader.store import Change, Store
from reader.system.errors import MissingLibraryError, ReaderError, StorageError

T = TypeVar("T")

_POLL_MS = 400
_RETRY_MS = 2000
_LEAST_IN_A_LARGE_TOPIC = 5


class Workspace(QObject):
    changed = Signal(object)  # News
    model_changed = Signal()  # the model behind similar papers and topics
    failed = Signal(object)  # ReaderError
    waiting_changed = Signal()  # the marks that wait, or why they do
    presence_changed = Signal()  # the library went missing, or is back

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store  # only ever read, so it never waits for a lock
        self.folder = folder = store.paths.folder
        self.overview = Overview()
        self.topics: list[str] = []
        self.large_topics: list[str] = []  # the first of those, which are worth a view
        self._model_version: Hashable = None
        self.finder = Worker(lambda: Finder(folder))
        # Related papers have a thread of their own, so that no search waits behind them.
        self.relater = Worker(lambda: Finder(folder))
        opened_at = store.state()
        self._backlog: list[Deed] = []  # marks that the disk refused; the writer thread's list
        self.waiting: list[Deed] = []  # the window's copy of that
        self.failure: ReaderError | None = None  # why they wait
        self.is_missing = False
        self.writer = Worker(lambda: Writer(folder, opened_at, self._backlog))
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self.save_waiting)
        self._tag_colours: dict[str, str] = {}
        self._poll_failure = ""
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._poll_when_idle)
        self._poll.start()

    def papers(self, ids: list[int]) -> list[Paper]:
        """Those that exist, with any marks that wait. A failure is reported, and gives none."""
        try:
            papers = self.store.found(ids)
        except ReaderError as error:
            self.report_later(error)
            return []
        for deed in self.waiting:
            deed.show_on(papers)
        return papers

    @contextmanager
    def repeating_news(self) -> Iterator[None]:
        """Emit the block's changes and failures again after it, for slots connected within it."""
        heard: list[Callable[[], object]] = []
        connections = [
            signal.connect(lambda what, told=signal: heard.append(partial(told.emit, what)))
            for signal in (self.changed, self.failed)
        ]
        yield
        for connection in connections:
            QObject.disconnect(connection)
        for tell in heard:
            tell()

    def noted_tag(self, name: str) -> NotedTag:
        return NotedTag(name, self.overview.tag_notes.get(name, ""))

    def report_later(self, error: ReaderError) -> None:
        """For a failure in the middle of painting, or before anything listens."""
        QTimer.singleShot(0, self, lambda: self.failed.emit(error))

    def tint(self, palette: Palette, name: str) -> tuple[str, str]:
        """The colours of a tag's chip."""
        return palette.tint(self._tag_colours.get(name, ""), name)

    def mark(self, deed: Deed | Choice, done: Callable[[Change], object]) -> None:
        """A deed that the disk refuses is tried again until it is saved."""
        self.write(lambda writer: writer.mark(deed), done, self._hold_back)

    def resume(self, deeds: list[Deed]) -> None:
        """Take on the marks that an earlier window could not save."""
        self._backlog += deeds
        self._follow_backlog()
        self.save_waiting()

    def save_waiting(self) -> None:
        if self.waiting:
            self.write(Writer.catch_up, failed=self._hold_back)

    def _hold_back(self, error: ReaderError) -> None:
        is_refusal = isinstance(error, StorageError) and bool(self._backlog)
        is_news = not (is_refusal and self.failure)
        if is_refusal:
            self.failure = error
        self._follow_backlog()
        if is_news:
            self.waiting_changed.emit()  # a poll may have shown the marks before their cause came
            self.failed.emit(error)

    def _follow_backlog(self) -> None:
        before, self.waiting = self.waiting, list(self._backlog)
        if not self.waiting:
            self.failure = None
        elif not self._retry.isActive():
            self._retry.start()
        if before != self.waiting:
            ids = frozenset(paper_id for deed in before + self.waiting for paper_id in deed.ids)
            self.changed.emit(News(self.overview, ids, False))
            self.waiting_changed.emit()

    def do(
        self,
        job: Callable[[Session], T],
        done: Callable[[T], object] = ignore,
        failed: OnFailure | None = None,
    ) -> None:
        """Carry out an operation, after the marks that wait."""

        def in_turn(writer: Writer) -> T:
            writer.catch_up()
            return job(writer.session)

        self.write(in_turn, done, failed)

    def write(
        self,
        job: Callable[[Writer], T],
        done: Callable[[T], object] = ignore,
        failed: OnFailure | None = None,
    ) -> None:
        self.writer.submit(job, done, failed or self.failed.emit)
        self.look_for_changes()

    def task(
        self,
        label: str,
        method: Callable[..., T],
        arguments: tuple[object, ...],
        done: Callable[[T], object],
        failed: OnFailure | None = None,
        lane: Lane = "user",
    ) -> Task:
        """A task in which a child process calls a method of `Session` on this library."""
        call = (self.folder, method, *arguments)
        return Task(label, perform, call, done, failed or self.failed.emit, lane)

    def look_for_changes(self) -> None:
        self.writer.submit(Writer.news, self._announce, self._report_once)

    @property
    def has_model(self) -> bool:
        return self._model_version is not None

    def look_for_model(self) -> None:
        def look(finder: Finder) -> tuple[Hashable, list[str], list[str]]:
            version, sizes = finder.discovery.version, finder.topic_sizes()
            large = [name for name, size in sizes.items() if size >= _LEAST_IN_A_LARGE_TOPIC]
            return version, list(sizes), large

        def announce(model: tuple[Hashable, list[str], list[str]]) -> None:
            if model != (self._model_version, self.topics, self.large_topics):
                self._model_version, self.topics, self.large_topics = model
                self.model_changed.emit()

        self.finder.submit(look, announce, self._report_once)

    def _poll_when_idle(self) -> None:
        if not self.writer.pending:
            self.look_for_changes()

    def _announce(self, news: News | None) -> None:
        self._poll_failure = ""
        self._set_missing(False)
        if news:
            self.overview = news.overview
            self._tag_colours = {tag.name: tag.colour for tag in news.overview.tags}
            self.changed.emit(news)
        self._follow_backlog()

    def _set_missing(self, is_missing: bool) -> None:
        if is_missing != self.is_missing:
            self.is_missing = is_missing
            self.presence_changed.emit()

    def _report_once(self, error: ReaderError) -> None:
        self._follow_backlog()
        if isinstance(error, MissingLibraryError):
            self._set_missing(True)
        if str(error) != self._poll_failure:
            self._poll_failure = str(error)
            self.failed.emit(error)

    def close(self) -> None:
        self._poll.stop()
        self._retry.stop()
        self.finder.close()
        self.relater.close()
        self.writer.close()
        self.store.close()
