"""The one layer of operations under the window, the commands and `Library`.

It names each write for the history, makes the daily backup, and connects search and discovery.
"""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from reader import jobs, sync
from reader.errors import ReaderError
from reader.jobs import Imported
from reader.limits import ARXIV_LIMIT
from reader.messages import Message, Progress, no_progress
from reader.paper import (
    ExportOptions,
    Follow,
    Highlight,
    ImportReport,
    NotedTag,
    Operation,
    Paper,
    Parsed,
    Pdf,
    Record,
    Stage,
    Status,
    UndoReport,
)
from reader.paths import default_library
from reader.store import (
    Change,
    Store,
    Transaction,
    backups,
    follows,
    highlights,
    history,
    journal,
    marks,
    notes,
    pdfs,
    rows,
    stars,
    tags,
    terms,
    views,
)

if TYPE_CHECKING:
    from reader.discover import Discovery, Related
    from reader.pdf.process import PdfProcess
    from reader.refresh import Refreshed
    from reader.search import Searcher
    from reader.sync.running import Synced

T = TypeVar("T")

_STATUS_LABELS = {
    "unread": Message("Mark unread"),
    "read": Message("Mark read"),
    "dismissed": Message("Dismiss"),
}
_STAGE_LABELS = {
    "to-read": Message("Mark to read"),
    "reading": Message("Mark as reading"),
    "finished": Message("Mark finished"),
}
INDEXING = Message("Indexing")
MODELLING = Message("Finding topics")


class Chore(NamedTuple):
    label: str
    method: Callable[..., object]  # of Session, for `perform`


def _log_backup_failure(error: ReaderError) -> None:
    logging.getLogger(__name__).warning("The daily backup failed. %s", error)


def _given(password: str) -> tuple[str, ...]:
    return (password,) if password else ()


def open_store(folder: Path) -> Store:
    """A new library is created empty, apart from the default one."""
    return Store.open(folder, jobs.add_starter_papers if folder == default_library() else None)


class Session:
    """An open library, for use by one thread.

    The window has `chores` run in the background, and says so with `does_chores`. For any other
    caller, the day's first write makes the backup and the first suggestion builds the model.
    """

    def __init__(self, store: Store, *, does_chores: bool = True) -> None:
        self.store = store
        self.on_backup_failure = _log_backup_failure
        self._does_chores = does_chores
        self._backed_up_on: date | None = None
        # The note last typed, and the operation that its next save may join.
        self._sitting: tuple[object, int | None] = (None, None)

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(open_store(folder))

    def close(self) -> None:
        for name in ("searcher", "_discovery", "_pdf_process"):
            if name in vars(self):
                getattr(self, name).close()
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _folder(self) -> Path:
        """For work that opens the library again, which must not be another in its place."""
        self.store.check_in_place()
        return self.store.paths.folder

    # Finding

    @cached_property
    def searcher(self) -> "Searcher":
        from reader.search import Searcher

        return Searcher(self.store, lambda: self.discovery.topics(), waits=self._does_chores)

    @cached_property
    def _discovery(self) -> "Discovery":
        from reader.discover import Discovery

        return Discovery(self.store)

    @property
    def discovery(self) -> "Discovery":
        from reader.discover import is_stale, update_model

        if self._does_chores and is_stale(self.store, with_map=False):
            update_model(self._folder, with_map=False)
        return self._discovery

    def search(self, query: str, on_correction: Callable[[str], object] | None = None) -> list[int]:
        results = self.searcher.search(query)
        if results.corrected and on_correction:
            on_correction(results.corrected)
        return list(results.ids.tolist())

    def related(self, query: str, *, scope: str = "", typing: bool = False) -> "Related":
        discovery = self.discovery
        with self.searcher.loosened(query, scope=scope, typing=typing) as loosened:
            return discovery.related(loosened)

    def similar(self, paper_id: int, limit: int) -> list[int]:
        self.store.papers([paper_id])  # raises if there is none
        return list(self.discovery.similar(paper_id, limit).tolist())

    def recommend(self) -> list[int]:
        return list(self.discovery.recommend().tolist())

    # Upkeep

    def chores(self) -> list[Chore]:
        """What is due, the most pressing first."""
        from reader.discover import is_stale
        from reader.search import index_backlog
        from reader.search.page_indexing import page_backlog

        store = self.store
        store.check_in_place()
        due = {
            Chore(INDEXING, Session.update_index): index_backlog(store) or page_backlog(store),
            Chore(Message("Backing up"), Session.back_up_daily): self._needs_daily_backup(),
            Chore(MODELLING, Session.update_model): store.state().papers_revision
            and is_stale(store),
        }
        return [chore for chore, is_due in due.items() if is_due and not store.is_read_only]

    def update_index(self, rebuild: bool = False, *, progress: Progress = no_progress) -> None:
        from reader.search import update_index
        from reader.search.page_indexing import update_page_index

        update_index(self._folder, rebuild, progress=progress)
        update_page_index(self._folder, rebuild, progress=progress)

    def update_model(self, *, progress: Progress = no_progress) -> None:
        from reader.discover import update_model

        update_model(self._folder, progress=progress)

    def back_up(self, reason: backups.Reason = "manual") -> Path:
        self.store.check_in_place()
        self.store.state()  # follows a file that has taken the library's place
        if self.store.paths.sync_setting.exists() and not self.store.is_read_only:
            from reader.sync import sending, writers

            # Or, once restored, its notes would look like rivals of their own later versions.
            sending.capture(self.store, writers.writer_of(self.store.paths))
        return backups.make(self.store.db, self.store.paths, reason)

    def back_up_daily(self) -> None:
        if self._needs_daily_backup():
            self.back_up("daily")

    def _needs_daily_backup(self) -> bool:
        """A library that was never written to does not."""
        return self.store.state().revision > 0 and backups.daily_is_due(self.store.paths)

    def _before_writing(self) -> None:
        if not self._does_chores or self._backed_up_on == date.today():
            return
        self.store.check_in_place()
        if self.store.state().revision and not self.store.is_read_only:
            self._backed_up_on = date.today()
            try:
                self.back_up_daily()
            except ReaderError as error:  # the write itself may still fit
                self.on_backup_failure(error)

    def check(self) -> str:
        from reader.attachments.files import verify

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

    def undo(self, operation: int | None = None) -> UndoReport | None:
        self._before_writing()
        if report := history.undo(self.store, operation):
            report.notices.extend(sync.warnings_on_undoing(self.store, report.id))
        return report

    def redo(self, operation: int | None = None) -> UndoReport | None:
        self._before_writing()
        return history.redo(self.store, operation)

    def _write(self, label: str, operation: Callable[..., object], *arguments: object) -> Change:
        self._before_writing()
        return self.store.write(lambda transaction: operation(transaction, *arguments), label)

    # Marks

    def set_starred(self, ids: Iterable[int], starred: bool | None) -> Change:
        """None stars all of the papers, or unstars them if all have a star."""
        ids = list(ids)

        def star(transaction: Transaction) -> None:
            wanted = not stars.all_starred(transaction, ids) if starred is None else starred
            transaction.label = Message("Star") if wanted else Message("Unstar")
            stars.set_starred(transaction, ids, wanted)

        return self._write("", star)

    def set_stage(self, ids: Iterable[int], stage: Stage) -> Change:
        return self._write(_STAGE_LABELS.get(stage, ""), stars.set_stage, ids, stage)

    def move_before(self, ids: Iterable[int], follower: int | None) -> Change:
        return self._write(Message("Move in the queue"), stars.move_before, ids, follower)

    def move_by(self, ids: Iterable[int], steps: int) -> Change:
        return self._write(Message("Move in the queue"), stars.move_by, ids, steps)

    def set_status(self, ids: Iterable[int], status: Status) -> Change:
        return self._write(_STATUS_LABELS.get(status, ""), marks.set_status, ids, status)

    def set_trashed(self, ids: Iterable[int], trashed: bool) -> Change:
        label = Message("Move to the Trash") if trashed else Message("Put back")
        return self._write(label, marks.set_trashed, ids, trashed)

    def set_tagged(self, ids: Iterable[int], tagged: bool | None, names: Iterable[str]) -> Change:
        """None tags all of the papers, or untags them if all have the tags."""
        ids, names = list(ids), list(names)

        def tag(transaction: Transaction) -> None:
            wanted = tagged
            if wanted is None:
                wanted = not all(tags.all_tagged(transaction, ids, name) for name in names)
            (tags.add if wanted else tags.remove)(transaction, ids, names)
            shown = ", ".join(names[:5]) + ", …" * (len(names) > 5)
            transaction.label = (
                Message("Tag “{name}”", name=shown)
                if wanted
                else Message("Untag “{name}”", name=shown)
            )

        return self._write("", tag)

    def put_highlight(self, paper_id: int, highlight: Highlight) -> Change:
        return self._write(Message("Highlight"), highlights.put, paper_id, highlight)

    def remove_highlight(self, paper_id: int, highlight: Highlight) -> Change:
        label = Message("Remove the highlight")
        return self._write(label, highlights.remove, paper_id, highlight)

    def set_note(self, paper_id: int, text: str) -> Change:
        return self._write(Message("Edit the note"), notes.save, paper_id, text)

    def save_typing(
        self, subject: Paper | NotedTag, text: str, based_on: str, sitting: object
    ) -> str:
        """Save a note that is being typed, and return what was stored.

        The saves of one sitting make one operation. A paper that has left the library comes back.
        """
        self._before_writing()
        label = Message("Edit the note")
        if isinstance(subject, NotedTag):
            label = Message("Edit the note of “{name}”", name=subject.id)
        elif not self.store.found([subject.id]):
            from reader.store.removal import reinstate

            self._write(Message("Put back"), reinstate, subject)
        with self.store.writing(label) as transaction:
            sitting = (sitting, subject.id, self.store.state().epoch)
            if sitting == self._sitting[0] and self._sitting[1]:
                journal.resume(transaction, self._sitting[1])
            if isinstance(subject, NotedTag):
                stored = tags.save_note(transaction, subject.id, text, based_on)
            else:
                rows.confirm_identity(transaction, subject)
                stored = notes.save(transaction, subject.id, text, based_on)
        self._sitting = (sitting, transaction.operation)
        return stored

    def settle(self, subject: int | str, chosen: str | None) -> Change:
        """Keep one computer's wordings, or with None all, for a paper or a tag's name."""
        settle = notes.settle if isinstance(subject, int) else tags.settle
        return self._write(Message("Settle the conflict"), settle, subject, chosen)

    def rename_column(self, ids: Iterable[int], column: str, new_name: str) -> Change:
        label = Message("Rename the column")
        return self._write(label, notes.rename_column, ids, column, new_name)

    # Tags, searches, watch words and terms

    def set_tag_note(self, name: str, text: str) -> Change:
        return self._write(
            Message("Edit the note of “{name}”", name=name), tags.save_note, name, text
        )

    def rename_tag(self, name: str, new_name: str) -> Change:
        """Renaming to another tag's name merges the two."""

        def rename(transaction: Transaction) -> None:
            key = tags.key_of(new_name)
            merges = key != tags.key_of(name) and transaction.get("tags", (key,))
            transaction.label = Message("Merge tags") if merges else Message("Rename the tag")
            tags.rename(transaction, name, new_name)

        return self._write("", rename)

    def delete_tag(self, name: str) -> Change:
        return self._write(Message("Delete the tag “{name}”", name=name), tags.delete, name)

    def colour_tag(self, name: str, colour: str) -> Change:
        return self._write(Message("Colour"), tags.set_colour, name, colour)

    def pin_tag(self, name: str, pin: int) -> Change:
        return self._write(Message("Pin") if pin else Message("Unpin"), tags.set_pin, name, pin)

    def save_search(self, name: str, query: str | None) -> Change:
        """No query removes the search."""
        label = Message("Delete the search") if query is None else Message("Save the search")
        return self._write(label, views.save_search, name, query)

    def rename_search(self, name: str, new_name: str) -> Change:
        return self._write(Message("Rename the search"), views.rename_search, name, new_name)

    def set_watch_words(self, words: Iterable[str]) -> Change:
        return self._write(Message("Watch words"), views.set_watch_words, words)

    def set_terms(self, lines: Iterable[str]) -> Change:
        return self._write(Message("Edit the glossary"), terms.replace, lines)

    # Follows

    def follows(self) -> list[Follow]:
        return [each.public() for each in follows.listed(self.store)]

    def follow(self, text: str) -> tuple[Follow, bool]:
        """The follow, and whether it is new. Nothing is fetched until the next refresh."""
        from reader.sources.follow_input import subject_of

        subject = subject_of(text)
        change = self._write(Message("Follow “{name}”", name=subject.name), follows.add, *subject)
        stored = (each.public() for each in follows.listed(self.store) if each.key == subject.key)
        return next(stored, Follow(subject.name, subject.query)), bool(change)

    def unfollow(self, text: str) -> Change:
        """By its query in any spelling, or by its name. Its papers stay."""
        from reader.sources.follow_input import followed_as

        follow = followed_as(text, follows.listed(self.store))
        label = Message("Unfollow “{name}”", name=follow.name)
        return self._write(label, follows.remove, follow.key)

    def refresh(self, automatic: bool = False, *, progress: Progress = no_progress) -> "Refreshed":
        from reader.refresh import refresh

        self._before_writing()
        return refresh(self.store, automatic, progress)

    def clear_new(self) -> Change:
        return self._write(Message("Clear the new papers"), follows.clear)

    # Sync

    @jobs.without_collections()
    def sync(
        self, folder: Path | None, only_sends: bool = False, *, progress: Progress = no_progress
    ) -> "Synced":
        """What arrives in the window is not the next to be undone, as nobody asked for it."""
        from reader.sync import running
        from reader.sync.receiving import Manner

        manner = Manner(self._before_writing, is_aside=not self._does_chores)
        return running.sync(self.store, folder, None if only_sends else manner, progress)

    # Papers. This code loads with its first use, as it brings the importer along.

    def edit(self, paper_id: int, values: Mapping[str, Any]) -> Change:
        from reader.store.editing import edit

        return self._write(Message("Edit details"), edit, paper_id, values)

    def add(self, values: Mapping[str, Any]) -> tuple[int, bool]:
        """The paper's id, and whether anything changed, as the library may have had it."""
        from reader.store.editing import add

        self._before_writing()
        with self.store.writing(Message("Add a paper")) as transaction:
            paper_id = add(transaction, values)
        return paper_id, transaction.has_changes

    def merge(self, kept_id: int, duplicate_id: int) -> Change:
        from reader.store.editing import merge

        return self._write(Message("Merge"), merge, kept_id, duplicate_id)

    def empty_trash(self, ids: Sequence[int]) -> tuple[int, Path]:
        """Remove those that are still in the Trash. Returns how many, and the backup before it."""
        from reader.store.removal import empty_trash

        backup = self.back_up("before-emptying")
        with self.store.writing(Message("Empty the Trash")) as transaction:
            empty_trash(transaction, ids)
        return len(transaction.removed), backup

    @jobs.without_collections()
    def import_file(
        self,
        path: Path,
        venue: str = "",
        year: int | None = None,
        encoding: str = "",
        tag: str = "",
        password: str = "",
        *,
        progress: Progress = no_progress,
    ) -> Imported:
        if path.is_dir() or jobs.is_pdf(path) or path.name == "zotero.sqlite":
            return self.import_pdfs([path], venue, year, tag, password, progress=progress)
        if tag:
            tags.key_of(tag)  # refuses a bad name before the slow part
        parsed = jobs.read_file(self.store, path, venue, year, encoding)
        return self._import(Message("Import {name}", name=path.name), parsed, progress, tag)

    def import_text(self, text: str, *, progress: Progress = no_progress) -> Imported:
        from reader.formats import read_text

        parsed = read_text(text, Message("Clipboard"))
        return self._import(Message("Import from the clipboard"), parsed, progress)

    def download(
        self,
        venue: str,
        which: int | str,
        limit: int = ARXIV_LIMIT,
        newest_first: bool = False,
        *,
        progress: Progress = no_progress,
    ) -> Imported:
        """`which` is a year, or for the venue "arxiv" some ids or a query."""
        name, parsed = jobs.fetch(venue, which, limit, newest_first, progress)
        return self._import(Message("Download {name}", name=name), parsed, progress)

    def fetch_abstracts(
        self, ids: Sequence[int] | None = None, *, progress: Progress = no_progress
    ) -> Imported:
        parsed = jobs.fetch_abstracts(self.store, ids, progress)
        return self._import(Message("Fetch missing abstracts"), parsed, progress)

    def _import(self, label: str, parsed: Parsed, progress: Progress, tag: str = "") -> Imported:
        self._before_writing()
        return jobs.import_parsed(self.store, parsed, label, progress, tag)

    def export(
        self, ids: Sequence[int] | None, path: Path, format: str, options: ExportOptions
    ) -> tuple[int, list[str]]:
        """Returns how many papers were written, and notices. No ids means everything."""
        from reader.exports import export

        if format == "pdf":
            from reader.attachments import exporting

            return exporting.export(self.store, self._pdf_process, ids, path, options)
        with jobs.without_collections():
            return export(self.store, ids, path, format, options)

    # PDFs

    @cached_property
    def _pdf_process(self) -> "PdfProcess":
        from reader.pdf.process import PdfProcess

        return PdfProcess()

    def import_pdfs(
        self,
        paths: Sequence[Path],
        venue: str = "",
        year: int | None = None,
        tag: str = "",
        password: str = "",
        *,
        progress: Progress = no_progress,
    ) -> Imported:
        """PDFs and folders of them, or one Zotero data folder."""
        from reader.formats.zotero_folder import folder_of

        common = Record(venue=venue, year=year, tags=[tag] if tag and tags.key_of(tag) else [])
        self._before_writing()
        self._pdf_process.start()  # while the importer loads
        if zotero := folder_of(paths[0]):
            from reader.attachments.zotero import import_folder

            return import_folder(self.store, self._pdf_process, zotero, common, progress)
        from reader.attachments.importing import import_pdfs

        return import_pdfs(self.store, self._pdf_process, paths, common, _given(password), progress)

    def attach(self, paper_id: int, path: Path, password: str = "") -> tuple[Change, list[str]]:
        from reader.attachments.importing import attach

        self._before_writing()
        return attach(self.store, self._pdf_process, paper_id, path, _given(password))

    def fetch_pdfs(
        self, ids: Sequence[int] | None, *, progress: Progress = no_progress
    ) -> ImportReport:
        """No ids means the starred papers."""
        from reader.attachments.fetching import fetch

        self._before_writing()
        wanted = self.search("is:starred") if ids is None else ids
        return fetch(self.store, self._pdf_process, wanted, progress)

    def detach(self, files: Iterable[tuple[int, str]]) -> Change:
        return self._write(Message("Remove PDFs"), pdfs.detach, files)

    def detach_all(self, ids: Sequence[int]) -> Change:
        return self.detach([(p.id, pdf.sha256) for p in self.store.papers(ids) for pdf in p.pdfs])

    def lend_pdf(self, paper_id: int, pdf: Pdf, password: str) -> Path:
        from reader.attachments.lending import lend

        return lend(self.store, self._pdf_process, paper_id, pdf, _given(password))

    def take_pdf_back(self, paper_id: int, pdf: Pdf, password: str) -> Change | None:
        from reader.attachments.lending import take_back

        return take_back(self.store, self._pdf_process, paper_id, pdf, _given(password))

    def purge_pdfs(self) -> int:
        from reader.attachments.files import purge

        return purge(self.store)

    def save_reading(self, paper_id: int, reading: pdfs.Reading) -> Change:
        """Without a label, as scrolling is nothing to undo."""
        return self._write("", pdfs.save_reading, paper_id, reading)


def perform(folder: Path, method: Callable[..., T], *arguments: object, progress: Progress) -> T:
    """Call a method of `Session` in one of the window's child processes. No library is created."""
    from inspect import signature

    options = {"progress": progress} if "progress" in signature(method).parameters else {}
    with Session(Store(folder), does_chores=False) as session:
        return method(session, *arguments, **options)
