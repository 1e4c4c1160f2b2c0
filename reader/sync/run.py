"""One sync, from start to end. It may be killed at any moment."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reader.records.paper import SyncReport
from reader.store import Store, connection, membership, views
from reader.sync import ledger, notices, outbox, places, seen_files, writers
from reader.sync.admission import Admission
from reader.sync.consent import Answer, Question
from reader.sync.files import Files
from reader.sync.folder import Entry, Folder
from reader.sync.groups import Group
from reader.sync.inbox import Received, Receiver
from reader.sync.writers import Writer
from reader.system import Progress, ReaderError, StorageError
from reader.system.disk import locked


class Synced(NamedTuple):
    report: SyncReport
    captured: ledger.Captured
    entries: dict[str, Entry]  # the folder's, so that the window can tell when more has come
    waiting: list[str]  # what has yet to arrive whole, which is no news while a tool is at work
    failure: ReaderError | None  # why the folder could not be written to, though it was read
    offer: Question | None  # to join another group that is in the folder


def sync(
    store: Store,
    chosen: Path | None,
    answer: Answer,
    before_receiving: Callable[[], object] | None,
    progress: Progress,
) -> Synced | Question:
    """Sync through the chosen or else the remembered folder. If it asks, nothing has moved.

    Without `before_receiving`, it only sends.
    """
    paths = store.paths
    store.check_in_place()
    with connection.explained(paths.database), locked(paths.sync_lock):
        folder = _folder(store, chosen)
        admission = Admission(store, folder, answer, is_named=chosen is not None)
        last = store.read(ledger.captured)
        if question := admission.obstacle():
            return question
        offer = admission.offer() if before_receiving else None
        strangers = admission.survey.strangers if offer else []
        writer = _writer(store, folder, None if admission.has_joined else last)
        run = _Run(store, folder, writer)
        run.try_to(run.send)  # first, as what is to be read may be slow to come
        if before_receiving:
            foreign = {name for group in strangers for name in group.files}
            receiver = Receiver(store, folder, writer, before_receiving, admission.has_joined)
            run.receive(receiver, foreign, progress)
        run.try_to(lambda: run.files.exchange(progress, only_sends=not before_receiving))
        return run.outcome(admission.notices, strangers, offer)


def _folder(store: Store, chosen: Path | None) -> Folder:
    """List the sync folder. It is never made, as a missing one is mistyped or on an absent disk."""
    if not (path := chosen or places.remembered(store.paths)):
        raise ReaderError("Sync is off. Name a folder, as in: reader sync FOLDER")
    folder = Folder(path)
    places.check_apart(store.paths, folder.path)
    if chosen and not folder.path.exists():
        raise StorageError(
            "Cannot sync through {folder}: there is no such folder. Check its name and that its"
            " disk is mounted, or make it first.",
            folder=str(folder.path),
        )
    folder.look()
    return folder


def _writer(store: Store, folder: Folder, last: ledger.Captured | None) -> Writer:
    """This library's writer, with a new id if another library turns out to share the old one.

    That shows as a batch in its subfolder that it never wrote. A library that was restored, or
    joins anew, keeps its id: it has only forgotten its batches.
    """
    writer = writers.writer_of(store.paths)
    own = re.compile(f"{re.escape(folder.own(writer.id))}([0-9a-f]+)[.]batch")
    digests = [found[1] for name in folder.entries if (found := own.fullmatch(name))]
    with store.reading():
        is_fork = not all(seen_files.has_met(store.db, digest) for digest in digests)
        is_in_step = last and last.epoch == store.state().epoch and last.revision >= 0
        state = membership.state(store.db)
    if is_fork and is_in_step:
        writer = writers.renewed(store.paths)
    if state and (state.writer, state.inode) != (writer.id, folder.inode):
        with store.writing():
            membership.set_writer(store.db, writer.id, folder.inode)
    return writer


class _Run:
    def __init__(self, store: Store, folder: Folder, writer: Writer) -> None:
        self._store, self._folder, self._writer = store, folder, writer
        self.files = Files(store, folder, writer)
        self._received = Received()
        self._sent = 0
        self._failure: ReaderError | None = None

    def try_to(self, write: Callable[[], object]) -> None:
        """Write, but keep a failure for the report: a full folder can still be read."""
        try:
            write()
        except StorageError as error:
            self._failure = self._failure or error

    def send(self) -> None:
        outbox.capture(self._store, self._writer)
        self._sent += outbox.send(self._store, self._folder, self._writer)

    def receive(self, receiver: Receiver, foreign: set[str], progress: Progress) -> None:
        self._received = receiver.receive(foreign, progress)
        if not self._failure:
            self.try_to(self._tidy)

    def _tidy(self) -> None:
        """Send what the folder has lost, and what was settled here. Then drop what is needless."""
        store, folder, writer = self._store, self._folder, self._writer
        self.send()
        has_spoken = any(file.writer == writer.id for file in store.read(seen_files.known).values())
        if not has_spoken:  # so that the others know of this computer
            outbox.write_batch(store, folder, writer)
        if self._sent:
            outbox.fold(store, folder, writer)
        incomplete = self._received.incomplete
        for name in [name for name in incomplete if name.startswith(folder.own(writer.id))]:
            with suppress(StorageError):  # it does no harm, and is tried again
                if folder.remove(name):
                    incomplete.remove(name)

    def outcome(self, told: list[str], strangers: list[Group], offer: Question | None) -> Synced:
        store, received, files = self._store, self._received, self.files
        others = store.read(seen_files.computers, self._writer.id)
        waiting = [notices.incomplete(self._folder.path / name) for name in received.incomplete]
        waiting += files.waiting()
        report = SyncReport(
            str(self._folder.path),
            len(received.added - received.removed),
            len(received.changed - received.added - received.removed),
            len(received.removed - received.added),
            *(self._sent, files.received, files.sent, views.count_conflicts(store)),
            others,
            received.problems + files.problems,
            told + received.notices + files.notices + waiting,
            sorted({name for group in strangers for name in group.computers.values()}),
        )
        captured = store.read(ledger.captured)
        assert captured
        return Synced(report, captured, self._folder.entries, waiting, self._failure, offer)
