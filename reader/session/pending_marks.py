"""Changes of marks as plain data, so that they can be kept and retried while the disk refuses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from reader.records.paper import Paper, UndoReport
from reader.records.tag_paths import path_of
from reader.session.history import History
from reader.session.marks import Marks
from reader.store import Change
from reader.store.lists import in_parts
from reader.system import StorageError

_PAPERS_PER_READ = 500
_NO_CHANGE = Change([], "", False)


@dataclass(frozen=True)
class PendingMark:
    """One change to some papers' marks. Called with a session, it is saved or waits there."""

    field: Literal["mine", "starred", "stage", "status", "trashed", "tags"]
    ids: list[int]
    value: Any  # for a tag, whether it goes on or comes off
    tag: str = ""

    def __call__(self, session: "PendingMarks") -> Change:
        return session.mark(self)

    def show_on(self, papers: list[Paper]) -> None:
        """Make copies of papers look as they will once this mark is saved."""
        marked = set(self.ids)
        for paper in (each for each in papers if each.id in marked):
            if self.field == "tags":
                others = [name for name in paper.tags if path_of(name) != path_of(self.tag)]
                paper.tags = others + [self.tag] * self.value
            else:
                setattr(paper, self.field, self.value)
                paper.starred |= self.field == "stage"
                paper.kept_unread |= (self.field, self.value) == ("status", "unread")
                if (self.field, self.value) == ("stage", "finished"):
                    paper.status = "read"
            paper.mine |= self.field in ("starred", "stage", "tags") and bool(self.value)


@dataclass(frozen=True)
class ConditionalMark:
    """A mark that depends on the papers' present ones, such as a toggle.

    It is chosen when its turn comes, as the papers on the screen lag behind quick keys.
    """

    ids: list[int]
    choose: Callable[[Iterator[Paper]], PendingMark | None]

    def __call__(self, session: "PendingMarks") -> Change:
        # A few at a time, as the first papers mostly settle the choice.
        batches = map(session.found, in_parts(self.ids, _PAPERS_PER_READ))
        mark = self.choose(paper for batch in batches for paper in batch)
        return mark(session) if mark else _NO_CHANGE


class PendingMarks(Marks, History):
    """A session keeps the marks that the disk refused, and only typing overtakes them."""

    _is_saving_marks = False

    @cached_property
    def pending_marks(self) -> list[PendingMark]:
        """The marks that the disk refused, oldest first."""
        return []

    def found(self, ids: Sequence[int]) -> list[Paper]:
        """Those of the papers that the library still has, with their pending marks."""
        papers = self.store.found(ids)
        for mark in self.pending_marks:
            mark.show_on(papers)
        return papers

    def mark(self, mark: PendingMark) -> Change:
        if self.pending_marks:
            self.pending_marks.append(mark)
            return self.save_pending_marks()
        try:
            return self._save(mark)
        except StorageError:
            self.pending_marks.append(mark)
            raise

    def save_pending_marks(self) -> Change:
        """Save the pending marks in order, and return the change that the last one made."""
        change, self._is_saving_marks = _NO_CHANGE, True
        try:
            while self.pending_marks:
                mark = self.pending_marks[0]
                change = self._save(replace(mark, ids=self.store.present(mark.ids)))
                del self.pending_marks[0]
        except Exception as error:
            if not isinstance(error, StorageError):
                del self.pending_marks[0]  # waiting would not mend it
            raise
        finally:
            self._is_saving_marks = False
        return change

    def undo_last(self) -> UndoReport | PendingMark | None:
        """A pending mark is the latest step, and is undone by dropping it."""
        return self.pending_marks.pop() if self.pending_marks else self.undo()

    def _save(self, mark: PendingMark) -> Change:
        match mark.field:
            case "tags":
                return self.set_tagged(mark.ids, mark.value, [mark.tag])
            case "mine":
                return self.set_mine(mark.ids, mark.value)
            case "starred":
                return self.set_starred(mark.ids, mark.value)
            case "stage":
                return self.set_stage(mark.ids, mark.value)
            case "status":
                return self.set_status(mark.ids, mark.value)
            case "trashed":
                return self.set_trashed(mark.ids, mark.value)

    def _before_writing(self) -> None:
        if not self._is_saving_marks:
            self.save_pending_marks()
        super()._before_writing()


def toggle_star(ids: list[int]) -> ConditionalMark:
    """Star the papers, or unstar them if all have a star."""
    return ConditionalMark(
        ids, lambda papers: PendingMark("starred", ids, not all(p.starred for p in papers))
    )


def toggle_tag(ids: list[int], name: str) -> ConditionalMark:
    """Tag the papers, or untag them if all have the tag."""

    def choose(papers: Iterator[Paper]) -> PendingMark:
        have_it = all(path_of(name) in map(path_of, paper.tags) for paper in papers)
        return PendingMark("tags", ids, not have_it, name)

    return ConditionalMark(ids, choose)


def begin_reading(paper_id: int) -> Callable[[PendingMarks], Change]:
    """Opening its PDF moves a starred paper from To read to Reading, and ends "Mark unread"."""

    def begin(session: PendingMarks) -> Change:
        for paper in session.found([paper_id]):
            if paper.starred and paper.stage == "to-read":
                return session.mark(PendingMark("stage", [paper_id], "reading"))
            if paper.kept_unread and not session.is_read_only:
                return session.resume_reading(paper_id)
        return _NO_CHANGE

    return begin


def finish_reading(ids: list[int]) -> ConditionalMark:
    """Papers that were read in full are finished if they are in the queue, and else just read."""

    def choose(papers: Iterator[Paper]) -> PendingMark:
        is_queued = all(paper.starred for paper in papers)
        return (
            PendingMark("stage", ids, "finished")
            if is_queued
            else PendingMark("status", ids, "read")
        )

    return ConditionalMark(ids, choose)
