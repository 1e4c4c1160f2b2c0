"""Bring the index up to date with the store."""

import re
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from reader.search import landmarks, sql
from reader.search import seal as seals
from reader.search.seal import DamagedIndexError, Seal
from reader.search.segments import MOST_PAPERS, MemorySegment
from reader.search.sql import Ids
from reader.store import State, Store
from reader.system import Message, Progress, StorageError, cause_of, no_progress
from reader.system.disk import locked
from reader.system.paths import LibraryPaths

if TYPE_CHECKING:
    from reader.search.whoosh_index import DiskSegment

_SMALL_SEGMENT = 100
_PAPERS_PER_REPORT = 100
_ATTEMPTS = 3
_OWN_FILE = re.compile(r"seal-[0-9]+|_?MAIN[_.].*|\..*\.partial")


def fits(seal: Seal, store: Store, state: State) -> bool:
    """Whether this index and the queue together cover the store, as a stale copy would not."""
    if seal.epoch != state.epoch or not landmarks.is_passed(store, seal.landmark):
        return False
    return seal.revision >= state.papers_revision or sql.is_queued_since(
        store, state.papers_revision
    )


def open_sealed(folder: Path, seal: Seal, verified: Seal | None = None) -> list["DiskSegment"]:
    """Open an index after hashing its files, but for those that `verified` vouches for."""
    from reader.search import whoosh_index

    for name, facts in seal.files.items():
        is_new = verified is None or verified.files.get(name) != facts
        if not seals.is_intact(folder, name, facts, thorough=is_new):
            raise DamagedIndexError
    try:
        return whoosh_index.open_segments(folder, seal.generation)
    except OSError as error:
        raise DamagedIndexError from error


def looks_intact(folder: Path, seal: Seal) -> bool:
    """Check an index's files quickly, reading none whose size and time are unchanged."""
    return all(seals.is_intact(folder, *file, thorough=False) for file in seal.files.items())


def _usable_seal(store: Store, seal: Seal | None) -> Seal | None:
    state = store.state()
    return seal if seal and seal.revision <= state.revision and fits(seal, store, state) else None


def index_backlog(store: Store) -> int:
    """How many papers wait for the index: all, if it is missing, damaged or outdated."""
    folder = store.paths.index
    while True:
        generation = seals.latest_generation(folder)
        seal = seals.read_seal(folder)
        with store.reading():
            seal = _usable_seal(store, seal)
            last_id = seal.last_id if seal and looks_intact(folder, seal) else 0
            waiting = sql.count_waiting(store, last_id)
        if seals.latest_generation(folder) == generation:  # no commit came in between
            return waiting


def update_index(folder: Path, rebuild: bool = False, *, progress: Progress = no_progress) -> None:
    """Index the papers that wait, or all of them. Returns once the index is current."""
    with Store(folder) as store:

        def update(opened: ExitStack) -> bool:
            return _Update(store, opened).run(rebuild, progress)

        update_with_lock(store.paths, store.paths.index, update)


def update_with_lock(paths: LibraryPaths, index: Path, update: Callable[[ExitStack], bool]) -> None:
    """Run `update` as the index's only writer, and again if it returns False for outdated."""
    for attempts_left in reversed(range(_ATTEMPTS)):  # the folder may be deleted at any time
        try:
            if index.is_file():
                index.unlink()
            index.mkdir(exist_ok=True)
            # The lock is outside the index, or deleting that would let a second writer in.
            with locked(paths.folder / f"{index.name}.lock"), ExitStack() as opened:
                if update(opened):
                    return
        except OSError as error:
            if not (attempts_left and isinstance(error, FileNotFoundError)):
                raise _unwritable(error.filename or index, cause_of(error)) from error
    raise _unwritable(index, Message("it keeps being changed by something else"))


def publish(folder: Path, segments: list["DiskSegment"], earlier: Seal | None, seal: Seal) -> Seal:
    """Commit the segments, and sign the seal with their files filled in."""
    from reader.search import whoosh_index

    whoosh_index.commit(folder, seal.generation, segments)
    known = earlier.files if earlier else {}
    names = [name for segment in segments for name in segment.file_names()]
    names.append(whoosh_index.contents_name(seal.generation))
    seal = replace(seal, files={n: known.get(n) or seals.file_facts(folder / n) for n in names})
    seals.write_seal(folder, seal)
    _remove_leftovers(folder, seal.generation, seal)
    return seal


def _remove_leftovers(folder: Path, generation: int, seal: Seal | None) -> None:
    kept = {seals.seal_name(generation), *(seal.files if seal else ())}
    for path in folder.iterdir():
        if path.name not in kept and _OWN_FILE.fullmatch(path.name):
            with suppress(OSError):  # still open in a reader on Windows: see close_segments
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def close_segments(folder: Path, segments: list["DiskSegment"]) -> None:
    """Close segments, and on Windows remove their replaced files, which an update could not."""
    for segment in segments:
        segment.close()
    if segments and sys.platform == "win32" and (seal := seals.read_seal(folder)):
        for name in {name for each in segments for name in each.file_names()} - seal.files.keys():
            with suppress(OSError):  # another reader has it too, and tries in its turn
                (folder / name).unlink()


def _unwritable(path: object, cause: str) -> StorageError:
    return StorageError(
        "The search index could not be written ({path}: {cause}). No paper or note is lost.",
        path=str(path),
        cause=cause,
    )


class _Update:
    """One update of the index, which may be killed at any point.

    For each segment it writes the files, then the seal, and only then takes the papers off the
    queue.
    """

    def __init__(self, store: Store, opened: ExitStack) -> None:
        self._store, self._opened = store, opened
        self._folder = store.paths.index
        self._generation = seals.latest_generation(self._folder)
        self._segments: list[DiskSegment] = []
        with store.reading():
            self._epoch = store.state().epoch
            self._seal = _usable_seal(store, seals.read_seal(self._folder))
        if self._seal:
            try:
                self._segments = open_sealed(self._folder, self._seal)
            except DamagedIndexError:
                seals.break_seal(self._folder, self._seal)
                self._seal = None
        for segment in self._segments:
            opened.enter_context(closing(segment))

    def run(self, rebuild: bool, progress: Progress) -> bool:
        """Index the waiting papers. False if a restore or a deleted index outdated the work."""
        _remove_leftovers(self._folder, self._generation, self._seal)
        with self._store.reading():
            revision = self._store.state().revision
            waiting, queued = sql.paper_ids(self._store), sql.queue(self._store)[0]
            gone = np.setdiff1d(queued, waiting)
            if self._seal and not rebuild:
                waiting = waiting[np.isin(waiting, queued) | (waiting > self._seal.last_id)]
        if len(gone):
            self._drop(gone, revision)
        if not len(waiting):
            return True
        waiting = np.union1d(waiting, self._worth_merging(waiting))
        done = 0
        for batch in np.array_split(waiting, -(-len(waiting) // MOST_PAPERS)):
            with self._store.reading():
                state = self._store.state()
                if state.epoch != self._epoch:
                    return False

                def report(count: int, before: int = done) -> None:
                    if count % _PAPERS_PER_REPORT == 0:
                        progress(before + count, len(waiting))

                inverted = MemorySegment(sql.documents(self._store, batch), report)
            self._commit(batch, inverted, state.revision)
            self._store.dequeue(batch.tolist(), state.revision)
            done += len(batch)
        progress(done, done)
        assert self._seal is not None
        return self._store.state().epoch == self._epoch and looks_intact(self._folder, self._seal)

    def _worth_merging(self, waiting: Ids) -> Ids:
        """Papers to index again, so that segments stay few and mostly live.

        Small segments are taken in while they are at most twice the batch, so sizes double
        and each paper is indexed again only a few times.
        """
        remaining = [(np.setdiff1d(s.ids[s.live()], waiting), len(s.ids)) for s in self._segments]
        merged, size = [np.empty(0, np.intp)], len(waiting)
        for ids, written in sorted(remaining, key=lambda pair: len(pair[0])):
            small = len(ids) <= max(2 * size, _SMALL_SEGMENT) and size + len(ids) <= MOST_PAPERS
            if small or 2 * len(ids) < written:
                merged.append(ids)
                size += len(ids)
        return np.concatenate(merged)

    def _drop(self, gone: Ids, revision: int) -> None:
        """Forget papers that have left the library."""
        if self._seal:
            self._delete(gone)
            self._publish(revision, self._seal.last_id)
        self._store.dequeue(gone.tolist(), revision)

    def _delete(self, ids: Ids) -> None:
        for segment in self._segments:
            segment.delete(ids)
            if not segment.live().any():
                segment.close()  # Windows removes no open file
        self._segments = [segment for segment in self._segments if segment.live().any()]

    def _commit(self, batch: Ids, inverted: MemorySegment, revision: int) -> None:
        from reader.search import whoosh_index

        self._delete(batch)
        if len(inverted.ids):  # empty if the whole batch was removed meanwhile
            written = whoosh_index.write_segment(self._folder, inverted, revision)
            self._segments.append(self._opened.enter_context(closing(written)))
        self._publish(revision, max(int(batch.max()), self._seal.last_id if self._seal else 0))

    def _publish(self, revision: int, last_id: int) -> None:
        self._generation += 1
        landmark = landmarks.latest(self._store)
        seal = Seal(self._generation, self._epoch, revision, last_id, {}, landmark=landmark)
        self._seal = publish(self._folder, self._segments, self._seal, seal)
