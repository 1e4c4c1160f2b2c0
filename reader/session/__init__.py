"""The one layer of operations under the window, the commands and `Library`.

It names each write for the history, makes the daily backup, and connects search and discovery.
`Session` is one class to its callers. Each module here holds its methods on one subject.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from reader import sync
from reader.records.paper import Operation, UndoReport
from reader.session.copies import Copies, naming_missing_pdfs
from reader.session.marks import Marking
from reader.session.papers import Papers
from reader.store import Store, history
from reader.sync.consent import NO_ANSWER, Answer, Question
from reader.system.messages import Message, Progress, no_progress
from reader.system.paths import default_library, make_home
from reader.tasks import jobs

if TYPE_CHECKING:
    from reader.sync.run import Synced

T = TypeVar("T")

INDEXING = Message("Indexing")
MODELLING = Message("Finding topics")


class Chore(NamedTuple):
    label: str
    method: Callable[..., object]  # of Session, for `perform`


def open_store(folder: Path) -> Store:
    """A new library is created empty, apart from the default one."""
    make_home()
    return Store.open(folder, jobs.add_starter_papers if folder == default_library() else None)


class Session(Marking, Papers, Copies):
    """An open library, for use by one thread.

    The window has `chores` run in the background, and says so with `does_chores`. For any other
    caller, the day's first write makes the backup and the first suggestion builds the model.
    """

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(open_store(folder))

    @classmethod
    @contextmanager
    def of_starter_papers(cls) -> Iterator[Self]:
        """What the default library would hold, for reading it before it has been made."""
        from tempfile import TemporaryDirectory

        with (
            TemporaryDirectory(prefix="reader-", ignore_cleanup_errors=True) as folder,
            cls(Store.open(folder, jobs.add_starter_papers)) as session,
        ):
            yield session

    def close(self) -> None:
        for name in ("searcher", "_discovery", "_pdf_process"):
            if name in vars(self):
                getattr(self, name).close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Upkeep

    def chores(self) -> list[Chore]:
        """What is due, the most pressing first."""
        from reader.discover import is_stale
        from reader.search import index_backlog
        from reader.search.page_index import page_backlog

        store = self.store
        store.check_in_place()
        due = {
            Chore(INDEXING, Session.update_index): index_backlog(store) or page_backlog(store),
            Chore(Message("Backing up"), Session.back_up_daily): self._needs_daily_backup(),
            Chore(MODELLING, Session.update_model): store.state().papers_revision
            and is_stale(store),
        }
        return [chore for chore, is_due in due.items() if is_due and not store.is_read_only]

    def check(self) -> str:
        from reader.attachments.pdf_folder import verify

        verdict = jobs.check(self.store)
        if count := verify(self.store):
            return Message(
                "{verdict} So {count:is its|are its} {count:,} {count:PDF|PDFs}.",
                verdict=verdict,
                count=count,
            )
        return verdict

    # History

    def history(self, limit: int | None = None) -> list[Operation]:
        return history.listed(self.store, limit)

    @naming_missing_pdfs
    def undo(self, operation: int | None = None) -> UndoReport | None:
        self._before_writing()
        return sync.revert(self.store, operation, history.undo)

    @naming_missing_pdfs
    def redo(self, operation: int | None = None) -> UndoReport | None:
        self._before_writing()
        return sync.revert(self.store, operation, history.redo)

    # Sync

    @jobs.without_collections()
    def sync(
        self,
        folder: Path | None,
        answer: Answer = NO_ANSWER,
        only_sends: bool = False,
        *,
        progress: Progress = no_progress,
    ) -> "Synced | Question":
        """A question means that nothing has moved. Ask it, and call again with the answer."""
        from reader.sync import run

        before_receiving = None if only_sends else self._before_writing
        return run.sync(self.store, folder, answer, before_receiving, progress)


def perform(folder: Path, method: Callable[..., T], *arguments: object, progress: Progress) -> T:
    """Call a method of `Session` in one of the window's child processes. No library is created."""
    from inspect import signature

    options = {"progress": progress} if "progress" in signature(method).parameters else {}
    with Session(Store(folder), does_chores=False) as session:
        return method(session, *arguments, **options)
