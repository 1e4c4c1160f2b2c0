"""Work that the app does by itself: indexing, finding topics, and the daily backup."""

import time
from collections.abc import Callable
from string import ascii_lowercase

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, delayed
from reader.gui.core.tasks import Lane
from reader.gui.parts import Parts
from reader.session import INDEXING, MODELLING, READING_REFERENCES, Chore, Session
from reader.session.overview import News
from reader.system import ReaderError

_PAUSE_MS = 300  # lets the window paint first
_ROUND_MS = 60_000
_SECONDS_AFTER_FAILURE = 300
_LANES: dict[str, Lane] = {MODELLING: "model", READING_REFERENCES: "references"}


def _lane_of(label: str) -> Lane:
    """The model needs no index, and a thousand PDFs take minutes, so none waits for another."""
    return _LANES.get(label, "upkeep")


class Upkeep(CommandGroup):
    """New papers are indexed at once. Notes, which a search finds unindexed, wait a minute."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._resting_until: dict[object, float] = {}
        self._changes = 0
        self._counts = (parts.workspace.overview.trashed, parts.workspace.overview.pdfs)
        self._just_done: dict[object, int] = {}  # by job, `_changes` at its start
        self._is_started = self._has_new_papers = False
        self._round = delayed(self, self._look)
        self._round.start(_PAUSE_MS)
        parts.workspace.changed.connect(self._follow_library)
        # The model is usable well before its task ends, which goes on to lay out the map.
        parts.tasks.changed.connect(self._look_for_model)

    def _follow_library(self, news: News) -> None:
        self._changes += 1
        counts, self._counts = self._counts, (news.overview.trashed, news.overview.pdfs)
        if self._is_started and (news.papers_changed or counts != self._counts):
            self._has_new_papers |= news.papers_changed
            self._round.start(0)

    def _look_for_model(self) -> None:
        if any(task.label == MODELLING for task in self._parts.tasks.queue):
            self._workspace.look_for_model()

    def _look(self) -> None:
        self._is_started = True
        self._round.start(_ROUND_MS)
        if not self._workspace.is_missing:
            self._workspace.look_for_model()
            self._workspace.read(self._needs, self._start_due)

    @staticmethod
    def _needs(session: Session) -> list[Chore]:
        chores = session.chores()
        if all(chore.label != INDEXING for chore in chores):
            session.warm_up()
        return chores

    def _look_up_letters(self, letters: str) -> None:
        """Fill the cache for one-letter searches, the slowest. Real searches fit in between."""
        if letters:
            self._workspace.read(
                lambda session: session.warm_up(letters[0]),
                lambda _: self._look_up_letters(letters[1:]),
            )

    def _start_due(self, needs: list[Chore]) -> None:
        """Start the first chore of each free lane. The needs are checked again when one ends."""
        tasks = self._parts.tasks
        if self._has_new_papers and needs:  # they would outdate the model that is being made
            for task in [task for task in tasks.queue if task.label == MODELLING]:
                tasks.cancel(task)
        self._has_new_papers = False
        for label, job in needs:
            is_free = all(task.lane != _lane_of(label) for task in tasks.queue)
            # A job that has just run, on the same library, and is still needed would loop.
            is_futile = self._just_done.get(job) == self._changes
            if label == READING_REFERENCES and self._is_painting_a_pdf:
                self._round.start(_PAUSE_MS)
            elif is_free and not is_futile and time.monotonic() > self._resting_until.get(job, 0):
                self._start(label, job)
        if not any(task.upkeep for task in tasks.queue):
            self._just_done.clear()
            if not needs:
                self._look_up_letters(ascii_lowercase)

    @property
    def _is_painting_a_pdf(self) -> bool:
        """Whether a file that was just opened has yet to show its first page."""
        reader = self._detail.reader if self._detail.is_reading else None
        return bool(reader and not (reader.document.is_idle or reader.document.has_painted))

    @Action(Act.REINDEX, "Rebuild the search index", menus.LIBRARY)
    def _rebuild_index(self) -> None:
        self._start(INDEXING, Session.update_index, True)

    def _start(self, label: str, job: Callable[..., object], *arguments: object) -> None:
        changes = self._changes

        def done(result: object) -> None:
            self._just_done[job] = changes
            self._listing.refresh()
            if label == READING_REFERENCES:
                self._workspace.references_changed.emit()
            self._round.start(0)

        def failed(error: ReaderError) -> None:
            self._resting_until[job] = time.monotonic() + _SECONDS_AFTER_FAILURE
            self._round.start(_PAUSE_MS)
            self._workspace.failed.emit(error)

        self._workspace.write(Task(label, job, *arguments, lane=_lane_of(label)), done, failed)
