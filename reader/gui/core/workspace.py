"""An open library as the window sees it.

Quick look-ups use `session` at once. Everything else runs in the background, by `read` or `write`.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from reader.gui.core.gallery import gallery
from reader.gui.core.i18n import is_chinese, use_terms
from reader.gui.core.pdf_worker import PdfWorker
from reader.gui.core.tasks import Task, Tasks
from reader.gui.core.worker import OnFailure, Worker, delayed, ignore
from reader.records.paper import NotedTag, Paper
from reader.search.glossary import Glossary, glossary_with
from reader.session import Session
from reader.session.overview import News, Overview, Watcher
from reader.session.pending_marks import PendingMark
from reader.session.tag_tree import colours_of
from reader.system import MissingLibraryError, ReaderError, StorageError

T = TypeVar("T")

_POLL_MS = 400
_RETRY_MS = 2000
_LEAST_IN_A_LARGE_TOPIC = 5


class Workspace(QObject):
    changed = Signal(object)  # News
    model_changed = Signal()  # the model behind similar papers and topics
    references_changed = Signal()  # more PDFs have been read for their figures and references
    failed = Signal(object)  # ReaderError
    waiting_changed = Signal()  # the marks that wait, or why they do
    presence_changed = Signal()  # the library went missing, or is back
    task_coming = Signal()  # whatever is written now is saved before the task starts

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session  # only ever read, so it never waits for a lock
        self.folder = folder = session.paths.folder
        gallery().paths = session.paths
        self.overview = Overview()
        self.topics: list[str] = []
        self.large_topics: list[str] = []  # the first of those, which are worth a view
        self._model_version: Hashable = None
        self.finder = Worker(partial(Session.of_window, folder))
        self.slow_finder = Worker(partial(Session.of_window, folder))
        self.bibliographer = Worker(partial(Session.of_window, folder))  # keeps .bib files
        self.pdf_worker = PdfWorker(folder, self)
        self.writer = Worker(self._open_for_writing)
        self.tasks = Tasks(folder)
        self._watcher = Watcher(session)  # used by the writer's thread alone
        self._backlog: list[PendingMark] = []  # marks that the disk refused, in the writer's hands
        self.failure: ReaderError | None = None  # why they wait
        self.is_missing = False
        self._retry = delayed(self, self.save_waiting, _RETRY_MS)
        self.tag_colours: dict[str, str] = {}  # by the tags' names
        self._poll_failure = ""
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._poll_when_idle)
        self._poll.start()

    @property
    def waiting(self) -> list[PendingMark]:
        """This thread's copy of the marks that the disk refused."""
        return self.session.pending_marks

    def _open_for_writing(self) -> Session:
        session = Session.of_window(self.folder)
        session.pending_marks = self._backlog
        return session

    def read(
        self,
        job: Callable[[Session], T],
        done: Callable[[T], object],
        failed: OnFailure | None = None,
        *,
        is_slow: bool = False,
    ) -> None:
        """Ask the library something. Slow jobs have their own thread, and delay no search."""
        (self.slow_finder if is_slow else self.finder).submit(job, done, failed or self.failed.emit)

    def write(
        self,
        job: Callable[[Session], T] | Task[T],
        done: Callable[[T], object] = ignore,
        failed: OnFailure | None = None,
    ) -> None:
        """Change the library, after all earlier writes, and then announce what has changed.

        A mark that the disk refuses is tried again until it is saved. A `Task` runs in a child
        process, and later writes do not wait for it.
        """
        if isinstance(job, Task):
            self._start_task(job, done, failed or self.failed.emit)
        else:
            self._submit(job, done, failed)
        self.look_for_changes()  # which also notices a library that has gone missing

    def _submit(
        self, job: Callable[[Session], T], done: Callable[[T], object], failed: OnFailure | None
    ) -> None:
        has_left_a_mark = False

        def attempt(session: Session) -> T:
            nonlocal has_left_a_mark
            last = self._backlog[-1] if self._backlog else None
            try:
                return job(session)
            finally:
                has_left_a_mark = bool(self._backlog) and self._backlog[-1] is not last

        def report(error: ReaderError) -> None:
            (self._hold_back if has_left_a_mark else self.failed.emit)(error)

        self.writer.submit(attempt, done, failed or report)

    def _start_task(self, task: Task[T], done: Callable[[T], object], failed: OnFailure) -> None:
        def announce(result: T) -> None:
            self.look_for_changes()
            done(result)

        self.task_coming.emit()
        self.tasks.add(task, announce, failed)
        start, refuse = (lambda _: self.tasks.release(task)), partial(self.tasks.refuse, task)
        self.writer.submit(Session.check_in_place, start, refuse)

    def papers(self, ids: list[int]) -> list[Paper]:
        """The papers that exist, with their pending marks. On a failure, which it reports, none."""
        try:
            return self.session.found(ids)
        except ReaderError as error:
            self.report_later(error)
            return []

    @property
    def glossary(self) -> Glossary:
        return glossary_with(self.overview.terms)

    def noted_tag(self, name: str) -> NotedTag:
        return NotedTag(name, self.overview.tag_notes.get(name, ""))

    def report_later(self, error: ReaderError) -> None:
        """Report a failure that comes in the middle of painting, or before anything listens."""
        QTimer.singleShot(0, self, lambda: self.failed.emit(error))

    def resume(self, marks: list[PendingMark]) -> None:
        """Take on the marks that an earlier window could not save."""
        self._backlog += marks
        self._follow_backlog()
        self.save_waiting()

    def save_waiting(self) -> None:
        if self.waiting:
            self.write(Session.save_pending_marks, failed=self._hold_back)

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
        before, self.session.pending_marks = self.waiting, list(self._backlog)
        if not self.waiting:
            self.failure = None
        elif not self._retry.isActive():
            self._retry.start()
        if before != self.waiting:
            ids = frozenset(paper_id for mark in before + self.waiting for paper_id in mark.ids)
            self.changed.emit(News(self.overview, ids, False))
            self.waiting_changed.emit()

    def look_for_changes(self) -> None:
        self.writer.submit(self._watcher.news, self._announce, self._report_once)

    @property
    def has_model(self) -> bool:
        return self._model_version is not None

    def look_for_model(self) -> None:
        terms, translates = self.overview.terms, is_chinese()

        def look(session: Session) -> tuple[Hashable, list[str], list[str]]:
            version, sizes = session.model_version(), session.finder.topic_sizes()
            large = [name for name, size in sizes.items() if size >= _LEAST_IN_A_LARGE_TOPIC]
            if translates and sizes:  # so that the window's thread need not read the glossary
                glossary_with(terms).chinese_for(next(iter(sizes)))
            return version, list(sizes), large

        def announce(model: tuple[Hashable, list[str], list[str]]) -> None:
            if model != (self._model_version, self.topics, self.large_topics):
                self._model_version, self.topics, self.large_topics = model
                self.model_changed.emit()

        self.read(look, announce, self._report_once)

    def _poll_when_idle(self) -> None:
        if not self.writer.pending:
            self.look_for_changes()

    def _announce(self, news: News | None) -> None:
        self._poll_failure = ""
        self._set_missing(False)
        if news:
            self.overview = news.overview
            use_terms(news.overview.terms)
            self.tag_colours = dict(colours_of(news.overview.tag_tree))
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
        self.slow_finder.close()
        self.bibliographer.close()
        self.pdf_worker.close()
        self.writer.close()
        self.session.close()
