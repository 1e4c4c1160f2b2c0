"""The one door to a library, for the window, the commands and `Library`.

It names each write for the history, makes the daily backup, and connects search and discovery.
`Session` is one class to its callers, and most modules here hold its methods on one subject.
The types that those methods take and give are imported here, for the callers to use.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from reader.session.assistance import Assistance
from reader.session.checking import Checking
from reader.session.citing import Citing
from reader.session.copies import Copies
from reader.session.figures import Figures
from reader.session.pending_marks import PendingMarks
from reader.session.references import References
from reader.session.structures import READING_REFERENCES
from reader.session.sync_folder import SyncFolder
from reader.store import Change, Store, page_labels
from reader.store.copy_record import CopyRecord, OutOfReachError
from reader.store.file_guard import missing as missing_library
from reader.store.highlights import is_same_passage
from reader.store.kinds import without_marks
from reader.store.pdfs import Reading
from reader.store.tags import PINS, Tag
from reader.store.terms import parse as parse_terms
from reader.store.versions import Version
from reader.store.versions import wordings as earlier_wordings
from reader.sync import LEAVES, TRAVELS
from reader.sync.consent import NO_ANSWER, Answer, Question, Topic
from reader.system import Message, Progress, StorageError
from reader.system.paths import default_library, make_home
from reader.tasks import imports, integrity
from reader.tasks.imports import Imported

if TYPE_CHECKING:  # their modules are too slow to load at launch
    from reader.attachments.browser_downloads import Taken
    from reader.attachments.external_viewer import Returns
    from reader.attachments.pdf_download import Fetched
    from reader.attachments.pdf_folder import Space
    from reader.discover import Interest
    from reader.store.complete_copy import Copied
    from reader.sync.run import Synced
    from reader.tasks.refresh import Refreshed

T = TypeVar("T")

INDEXING = Message("Indexing")
MODELLING = Message("Finding topics")


class Chore(NamedTuple):
    label: str
    method: Callable[..., object]  # of Session, for `perform`


def _open_or_create(folder: Path) -> Store:
    """A new library is created empty, apart from the default one."""
    make_home()
    return Store.open(folder, imports.add_starter_papers if folder == default_library() else None)


class Session(PendingMarks, Assistance, Figures, References, Citing, Checking, Copies, SyncFolder):
    """An open library, for use by one thread.

    The window has `chores` run in the background, and says so with `does_chores`. For any other
    caller, the day's first write makes the backup and the first suggestion builds the model.
    """

    @classmethod
    def open(cls, folder: Path) -> Self:
        session = cls(_open_or_create(folder))
        try:
            session.label_pages()
        except StorageError as error:  # it is tried again next time
            logging.getLogger(__name__).warning("Page numbers were not kept. %s", error)
        return session

    @classmethod
    def of_window(cls, folder: Path, *, may_create: bool = False) -> Self:
        """A session for one of the window's threads or child processes."""
        return cls(_open_or_create(folder) if may_create else Store(folder), does_chores=False)

    @classmethod
    @contextmanager
    def of_starter_papers(cls) -> Iterator[Self]:
        """What the default library would hold, for reading it before it has been made."""
        from tempfile import TemporaryDirectory

        with (
            TemporaryDirectory(prefix="reader-", ignore_cleanup_errors=True) as folder,
            cls(Store.open(folder, imports.add_starter_papers)) as session,
        ):
            yield session

    def close(self) -> None:
        for name in ("searcher", "_discovery", "_pdf_process", "_structures", "_translations"):
            if name in vars(self):
                getattr(self, name).close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def chores(self) -> list[Chore]:
        """The upkeep that is due, the most pressing first."""
        from reader.discover import is_stale
        from reader.search import index_backlog
        from reader.search.page_index import page_backlog

        store = self.store
        store.check_in_place()
        due = {
            Chore(INDEXING, Session.update_index): index_backlog(store) or page_backlog(store),
            Chore(Message("Backing up"), Session.back_up_daily): self._needs_daily_backup(),
            Chore(Message("Reading page numbers"), Session.label_pages): page_labels.waiting(store),
            Chore(MODELLING, Session.update_model): store.state().papers_revision
            and is_stale(store),
            Chore(READING_REFERENCES, Session.update_structures): self._has_unread_structures(),
        }
        return [chore for chore, is_due in due.items() if is_due and not store.is_read_only]

    def check(self) -> str:
        from reader.attachments import pdf_folder, pictures

        verdict = integrity.check(self.store)
        count = pdf_folder.verify(self.store)
        pictures.verify(self.store)
        if count:
            return Message(
                "{verdict} So {count:is its|are its} {count:,} {count:PDF|PDFs}.",
                verdict=verdict,
                count=count,
            )
        return verdict


def perform(folder: Path, method: Callable[..., T], *arguments: object, progress: Progress) -> T:
    """Call a method of `Session` in one of the window's child processes. No library is created."""
    from inspect import signature

    options = {"progress": progress} if "progress" in signature(method).parameters else {}
    with Session.of_window(folder) as session:
        return method(session, *arguments, **options)
