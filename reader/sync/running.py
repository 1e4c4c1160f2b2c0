"""One sync, from start to end. It may be killed at any moment."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reader.disk import locked
from reader.errors import ReaderError, StorageError
from reader.messages import Message, Progress
from reader.paper import SyncReport
from reader.store import Store, backups, connection, views
from reader.sync import files, ledger, notices, places, sending, writers
from reader.sync.folder import Entry, Folder
from reader.sync.pdfs import Pdfs
from reader.sync.receiving import Manner, Received, Receiver
from reader.sync.writers import Writer


class Synced(NamedTuple):
    report: SyncReport
    captured: ledger.Captured
    entries: dict[str, Entry]  # the folder's, so that the window can tell when more has come
    waiting: list[str]  # what has yet to arrive whole, which is no news while a tool is at work
    failure: ReaderError | None  # why the folder could not be written to, though it was read


def sync(store: Store, chosen: Path | None, receiving: Manner | None, progress: Progress) -> Synced:
    """Without a chosen folder, through the remembered one. Without `receiving`, it only sends."""
    paths = store.paths
    store.check_in_place()
    with connection.explained(paths.database), locked(paths.sync_lock):
        folder = _set_up(store, chosen)
        run = _Run(store, folder, _writer(store, folder))
        run.try_to(run.send)  # first, as what is to be read may be slow to come
        if receiving:
            run.receive(receiving, progress)
        run.try_to(lambda: run.pdfs.exchange(progress, only_sends=not receiving))
        return run.outcome()


def _set_up(store: Store, chosen: Path | None) -> Folder:
    paths, remembered = store.paths, places.remembered(store.paths)
    if not (path := chosen or remembered):
        raise ReaderError(Message("Sync is off. Name a folder, as in: reader sync FOLDER"))
    folder = Folder(path)
    is_new = folder.path != remembered
    if is_new:
        places.check_apart(paths, folder.path)
        with folder.explained():
            folder.path.mkdir(exist_ok=True)
    folder.look()  # before anything is changed, in case it is out of reach
    with store.reading():
        is_first = ledger.captured(store.db) is None
    if is_new or is_first:
        backups.make(store.db, paths, "before-sync")
        if is_first:  # if the folder is remembered, a backup from before that was restored
            with store.writing():
                ledger.begin(store.db, was_restored=not is_new)
        places.remember(paths, folder.path)
    return folder


def _writer(store: Store, folder: Folder) -> Writer:
    """This library's writer, with a new id if another library turns out to share the old one.

    That shows as a batch in its subfolder that it never wrote. A restored library keeps its id:
    it has only forgotten its batches, and reads them in this sync.
    """
    writer = writers.writer_of(store.paths)
    own = re.compile(f"{re.escape(folder.own(writer.id))}([0-9a-f]+)[.]batch")
    digests = [found[1] for name in folder.entries if (found := own.fullmatch(name))]
    with store.reading():
        is_fork = not all(files.has_met(store.db, digest) for digest in digests)
        done = ledger.captured(store.db)
        is_in_step = done and done.epoch == store.state().epoch and done.revision >= 0
    return writers.renewed(store.paths) if is_fork and is_in_step else writer


class _Run:
    def __init__(self, store: Store, folder: Folder, writer: Writer) -> None:
        self._store, self._folder, self._writer = store, folder, writer
        self.pdfs = Pdfs(store, folder, writer)
        self._received = Received()
        self._sent = 0
        self._failure: ReaderError | None = None

    def try_to(self, write: Callable[[], object]) -> None:
        """A folder that is full or read-only can still be read."""
        try:
            write()
        except StorageError as error:
            self._failure = self._failure or error

    def _captured(self) -> ledger.Captured:
        with self._store.reading():
            done = ledger.captured(self._store.db)
        assert done
        return done

    def send(self) -> None:
        sending.capture(self._store, self._writer)
        self._sent += sending.send(self._store, self._folder, self._writer)

    def receive(self, manner: Manner, progress: Progress) -> None:
        store = self._store
        receiver = Receiver(store, self._folder, self._writer, manner)
        self._received = received = receiver.receive(progress)
        if self._captured().epoch != store.state().epoch:
            with store.writing():
                ledger.accept_restore(store.db)
            if received.has_news:
                received.notices.insert(0, notices.AFTER_RESTORE)
        if not self._failure:
            self.try_to(self._tidy)

    def _tidy(self) -> None:
        """Send what the folder has lost, and what was settled here. Then drop what is needless."""
        store, folder, writer = self._store, self._folder, self._writer
        self.send()
        with store.reading():
            has_spoken = any(file.writer == writer.id for file in files.known(store.db).values())
        if not has_spoken:  # so that the others know of this computer
            sending.write_batch(store, folder, writer)
        if self._sent:
            sending.fold(store, folder, writer)
        incomplete = self._received.incomplete
        for name in [name for name in incomplete if name.startswith(folder.own(writer.id))]:
            with suppress(StorageError):  # it does no harm, and is tried again
                if folder.remove(name):
                    incomplete.remove(name)

    def outcome(self) -> Synced:
        store, received, pdfs = self._store, self._received, self.pdfs
        with store.reading():
            others = {f.writer: f.computer for f in files.known(store.db).values() if f.writer}
        others.pop(self._writer.id, None)
        waiting = [notices.incomplete(self._folder.path / name) for name in received.incomplete]
        if count := pdfs.awaited:
            waiting.append(Message("{count:,} {count:PDF has|PDFs have} not arrived.", count=count))
        report = SyncReport(
            str(self._folder.path),
            len(received.added - received.removed),
            len(received.changed - received.added - received.removed),
            len(received.removed - received.added),
            *(self._sent, pdfs.received, pdfs.sent, views.count_conflicts(store)),
            sorted(set(others.values())),
            received.problems + pdfs.problems,
            received.notices + pdfs.notices + waiting,
        )
        return Synced(report, self._captured(), self._folder.entries, waiting, self._failure)
