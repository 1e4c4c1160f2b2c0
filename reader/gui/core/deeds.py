"""A change of marks as plain data, so that it can be kept and retried while the disk is full."""

from typing import Any, Literal, NamedTuple

from reader.messages import Message
from reader.paper import Paper
from reader.session import Session
from reader.store import Change, Transaction, marks, stars


class Deed(NamedTuple):
    field: Literal["starred", "stage", "status", "trashed", "tags"]
    ids: list[int]
    value: Any  # for a tag, whether it goes on or comes off
    tag: str = ""

    def do(self, session: Session, *, toggling: bool = False) -> Change:
        """A toggle goes by the stored value, as the window's may lag behind quick keys."""
        value = None if toggling else self.value
        if self.field == "tags":
            return session.set_tagged(self.ids, value, [self.tag])
        if self.field == "starred":
            return session.set_starred(self.ids, value)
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

    def show_on(self, paper: Paper) -> None:
        """Make a copy of a paper look as it will once this is saved."""
        if paper.id not in self.ids:
            return
        if self.field == "tags":
            others = [name for name in paper.tags if name.casefold() != self.tag.casefold()]
            paper.tags = others + [self.tag] * self.value
        else:
            setattr(paper, self.field, self.value)
            paper.starred |= self.field == "stage"
            if self._finishes:
                paper.status = "read"
