"""A change of marks as plain data, so that it can be kept and retried while the disk is full."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from reader.records.paper import Paper
from reader.session import Session
from reader.store import Change, Transaction, marks, stars
from reader.system.messages import Message


class Deed(NamedTuple):
    field: Literal["starred", "stage", "status", "trashed", "tags"]
    ids: list[int]
    value: Any  # for a tag, whether it goes on or comes off
    tag: str = ""

    def do(self, session: Session) -> Change:
        if self.field == "tags":
            return session.set_tagged(self.ids, self.value, [self.tag])
        if self.field == "starred":
            return session.set_starred(self.ids, self.value)
        if self._finishes:
            return session.store.write(self._finish, Message("Mark finished"))
        if self.field == "stage":
            return session.set_stage(self.ids, self.value)
        if self.field == "status":
            return session.set_status(self.ids, self.value)
        return session.set_trashed(self.ids, self.value)

    @property
    def _finishes(self) -> bool:
        return (self.field, self.value) == ("stage", "finished")

    def _finish(self, transaction: Transaction) -> None:
        """A finished paper has been read too, and one undo takes back both."""
        stars.set_stage(transaction, self.ids, "finished")
        marks.set_status(transaction, self.ids, "read")

    def show_on(self, papers: list[Paper]) -> None:
        """Make copies of papers look as they will once this is saved."""
        marked = set(self.ids)
        for paper in (each for each in papers if each.id in marked):
            if self.field == "tags":
                others = [name for name in paper.tags if name.casefold() != self.tag.casefold()]
                paper.tags = others + [self.tag] * self.value
            else:
                setattr(paper, self.field, self.value)
                paper.starred |= self.field == "stage"
                if self._finishes:
                    paper.status = "read"


class Choice(NamedTuple):
    """A deed that depends on the papers' marks, such as a toggle.

    The writer's thread makes the choice, as the window's papers lag behind quick keys.
    """

    ids: list[int]
    choose: Callable[[Iterator[Paper]], Deed | None]


def toggle_star(ids: list[int]) -> Choice:
    """Star the papers, or unstar them if all have a star."""
    return Choice(ids, lambda papers: Deed("starred", ids, not all(p.starred for p in papers)))


def toggle_tag(ids: list[int], name: str) -> Choice:
    """Tag the papers, or untag them if all have the tag."""

    def choose(papers: Iterator[Paper]) -> Deed:
        have_it = all(name.casefold() in map(str.casefold, paper.tags) for paper in papers)
        return Deed("tags", ids, not have_it, name)

    return Choice(ids, choose)


def begin_reading(paper_id: int) -> Choice:
    """Opening its PDF moves a paper on if it waits in the queue."""

    def choose(papers: Iterator[Paper]) -> Deed | None:
        waits = any(paper.starred and paper.stage == "to-read" for paper in papers)
        return Deed("stage", [paper_id], "reading") if waits else None

    return Choice([paper_id], choose)


def finish_reading(ids: list[int]) -> Choice:
    """Having read the full paper ends its time in the queue, if it is there."""

    def choose(papers: Iterator[Paper]) -> Deed:
        is_queued = all(paper.starred for paper in papers)
        return Deed("stage", ids, "finished") if is_queued else Deed("status", ids, "read")

    return Choice(ids, choose)
