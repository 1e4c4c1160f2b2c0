"""Search the text of every paper: in the index, or in memory while it waits to be indexed."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.search import scoring, sql
from reader.search import seal as seals
from reader.search.cache import ArrayCache
from reader.search.catalogue import Catalogue, Mask
from reader.search.indexing import close_segments, fits, open_sealed
from reader.search.query import Phrase
from reader.search.scoring import Scores
from reader.search.seal import DamagedIndexError, Seal
from reader.search.segments import MemorySegment, Segment
from reader.search.sql import Ids
from reader.store import Store

if TYPE_CHECKING:
    from reader.search.whoosh_index import DiskSegment

MOST_READ_UNASKED = 500  # unindexed papers that can be read within one key press
_PAPERS_AT_ONCE = 2_000
_PAPERS_PER_STEP = 1_000
_SMALL_SEGMENT = 50
_PAPERS_PER_PAUSE = 16


class _Coverage(NamedTuple):
    """The papers whose current text is in one segment."""

    segment: Segment
    ids: Ids  # as in the segment, but 0, which no paper has, for those that it does not cover


def _pause(count: int) -> None:
    if count % _PAPERS_PER_PAUSE == 0:
        time.sleep(0)  # lets the window's thread have the interpreter


class FullText:
    """The segments on disk and in memory, and which of them has each paper's current text.

    Use it inside `store.reading()`, after `follow`.
    """

    def __init__(
        self, store: Store, catalogue: Catalogue, inherited_generation: int, waits: bool
    ) -> None:
        self._store, self._catalogue, self._waits = store, catalogue, waits
        self.covered = catalogue.exists  # the papers that a search covers
        self.unread = 0  # how many others there are
        self._folder = store.paths.index
        self._inherited_generation = inherited_generation
        self._generation = 0
        self._seal: Seal | None = None
        self._damaged: Seal | None = None
        self._disk: list[DiskSegment] = []
        self._memory: list[tuple[MemorySegment, int]] = []  # each with its revision
        self._parts: list[_Coverage] = []
        self._revision = -1
        self._scores = ArrayCache(megabytes=28)  # and masks

    def close(self) -> None:
        close_segments(self._folder, self._disk)
        self._disk, self._seal, self._revision = [], None, -1

    def follow(self) -> None:
        is_same = self._catalogue.state.revision == self._revision
        if not is_same or ((self._memory or self.unread) and self._has_new_commit()):
            self._catch_up(0 if self._parts else MOST_READ_UNASKED)

    def read_on(self) -> None:
        self._catch_up(_PAPERS_PER_STEP)

    def _catch_up(self, allowance: int) -> None:
        """Read unindexed papers into memory: all if the searcher waits, else up to `allowance`."""
        revision, self._revision = self._catalogue.state.revision, -1
        queued_at = np.zeros(self._catalogue.size, np.int64)
        ids, revisions = sql.queue(self._store)
        queued_at[ids] = revisions
        self._open_latest()
        while len(waiting := self._assign(queued_at)):
            small = [entry for entry in self._memory if len(entry[0].ids) < _SMALL_SEGMENT]
            if small:  # their papers join the next segment, so that they do not pile up
                self._memory = [entry for entry in self._memory if entry not in small]
                continue
            count = _PAPERS_AT_ONCE
            if not self._waits and len(waiting) > MOST_READ_UNASKED:
                count, allowance = allowance, 0
                if not count:
                    break
            # From the end, since an update that runs meanwhile works from the start.
            documents = sql.documents(self._store, waiting[-count:])
            self._memory.append((MemorySegment(documents, _pause), revision))
            if self._has_new_commit():
                self._open_latest()
        self.covered = self._catalogue.exists & ~self._catalogue.mask_of(waiting)
        self._revision, self.unread = revision, len(waiting)

    def _has_new_commit(self) -> bool:
        return seals.latest_generation(self._folder) != self._generation

    def _open_latest(self) -> None:
        """Open the newest usable commit of the index.

        Call it after the read transaction began, so that it has every paper that left the queue.
        """
        state = self._catalogue.state
        while True:
            self._generation = seals.latest_generation(self._folder)
            seal = seals.read_seal(self._folder)
            # A commit may be newer than the snapshot. But if it was there before this searcher,
            # the database has been replaced by an older copy.
            if seal and (
                seal == self._damaged
                or not fits(seal, self._store, state)
                or (
                    seal.revision > state.revision and seal.generation == self._inherited_generation
                )
            ):
                seal = None
            if seal == self._seal:
                return
            verified = self._seal
            self.close()
            if seal is None:
                return
            try:
                self._disk, self._seal = open_sealed(self._folder, seal, verified), seal
            except DamagedIndexError:  # or an update replaced its files meanwhile
                self._give_up(seal)
            else:
                return

    def _give_up(self, seal: Seal) -> None:
        self._damaged = seal
        seals.break_seal(self._folder, seal)

    def _assign(self, queued_at: NDArray[np.int64]) -> Ids:
        """Give each paper to a segment that has its current text. Returns the papers with none."""
        waiting = self._catalogue.exists.copy()
        parts = []

        def take(segment: Segment, live: Mask, current: Mask) -> bool:
            numbers = np.flatnonzero(live & (segment.ids < len(waiting)))
            numbers = numbers[(waiting & current)[segment.ids[numbers]]]
            if len(numbers):
                ids = np.zeros_like(segment.ids)
                ids[numbers] = segment.ids[numbers]
                parts.append(_Coverage(segment, ids))
                waiting[ids] = False
            return len(numbers) > 0

        for disk in self._disk:
            take(disk, disk.live(), queued_at <= disk.revision)
        if self._memory:
            # A paper that is not in the queue may have changed and left it again.
            changed_at = np.where(queued_at > 0, queued_at, self._catalogue.changed_at())
            self._memory = [
                (segment, revision)
                for segment, revision in self._memory
                if take(segment, np.ones(len(segment.ids), bool), changed_at <= revision)
            ]
        is_resized = len(self.covered) != self._catalogue.size  # as after an import was undone
        if (
            is_resized
            or len(parts) != len(self._parts)
            or any(
                new.segment is not old.segment or not np.array_equal(new.ids, old.ids)
                for new, old in zip(parts, self._parts, strict=True)
            )
        ):
            self._scores.clear()
        self._parts = parts
        return np.flatnonzero(waiting)

    def _drop_if_changed(self) -> None:
        if self._seal and any(segment.has_changed() for segment in self._disk):
            self._give_up(self._seal)
            self.close()
            self.follow()

    def scores(self, phrase: Phrase) -> Scores:
        """BM25 by paper id; 0 where the phrase does not occur. Callers must not change it."""
        if phrase.ending == "either":
            return scoring.better_reading(*map(self.scores, phrase.readings()))
        if len(phrase.words) > 1:  # quick to find again, and it would push a word out
            return self._score(phrase)
        return self._scores.get(phrase, lambda: self._score(phrase))

    def matches(self, phrase: Phrase) -> Mask:
        """Which papers have the phrase. Callers must not change it."""
        return self._scores.get((phrase, bool), lambda: self.scores(phrase) > 0)

    def _score(self, phrase: Phrase) -> Scores:
        scores = np.zeros(self._catalogue.size, np.float32)
        try:
            for segment, ids in self._parts:
                segment.add_frequencies(phrase, scores, ids)
        except DamagedIndexError:
            self._drop_if_changed()
            return self._score(phrase)
        scores[0] = 0
        return scoring.bm25(scores, self._catalogue.count)

    def vocabularies(
        self, shortest: int, longest: int
    ) -> Iterator[tuple[list[str], NDArray[np.uint32]]]:
        """Each segment's words of these lengths, with their counts. Removed papers count too."""
        self._drop_if_changed()
        for part in self._parts:
            yield part.segment.vocabulary(shortest, longest)
