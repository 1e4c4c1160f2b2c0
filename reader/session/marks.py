"""The user's marks, tags, saved searches and terms."""

from collections.abc import Callable, Iterable

from reader.records.paper import Highlight, NotedTag, Paper, Pdf, Stage, Status
from reader.records.passage import Passage
from reader.records.tag_paths import moved, path_of
from reader.session.base import Base
from reader.store import (
    Change,
    Transaction,
    highlights,
    journal,
    marks,
    notes,
    pdf_versions,
    pdfs,
    rows,
    stars,
    tags,
    terms,
    unread,
    views,
)
from reader.store.mine import follow_marks, set_mine
from reader.system import Message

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
_HIGHLIGHT, _COMMENT = Message("Highlight"), Message("Comment")
_REMOVE_HIGHLIGHT = Message("Remove the highlight")
HIGHLIGHTING = (_HIGHLIGHT, _COMMENT, _REMOVE_HIGHLIGHT)  # the labels of such steps


def _follow(transaction: Transaction) -> None:
    """Add what follows from the marks that the user has just made, for one undo to take back."""
    steps = [s for s in transaction.steps.values() if not transaction.tables[s.table].derived]
    if all(step.table in ("mine", "kept_unread") for step in steps):
        for table, key, before, _ in steps:  # what was typed has been deleted again
            transaction.put(table, key, before)
    follow_marks(transaction)
    unread.follow_marks(transaction)


class Marks(Base):
    # The note last typed, and the operation that its next save may join.
    _undo_group: tuple[object, int | None] = (None, None)

    def _mark(self, label: str, operation: Callable[..., object], *arguments: object) -> Change:
        """Write a mark that the user puts on by hand."""

        def write(transaction: Transaction) -> None:
            operation(transaction, *arguments)
            _follow(transaction)

        return self._write(label, write)

    def set_mine(self, ids: Iterable[int], mine: bool) -> Change:
        label = Message("Add to My papers") if mine else Message("Remove from My papers")
        return self._write(label, set_mine, ids, mine)

    def set_starred(self, ids: Iterable[int], starred: bool) -> Change:
        label = Message("Star") if starred else Message("Unstar")
        return self._mark(label, stars.set_starred, ids, starred)

    def set_stage(self, ids: Iterable[int], stage: Stage) -> Change:
        """A finished paper has been read too, and one undo takes back both."""

        def write(transaction: Transaction, ids: list[int]) -> None:
            stars.set_stage(transaction, ids, stage)
            if stage == "finished":
                marks.set_status(transaction, ids, "read")

        return self._mark(_STAGE_LABELS.get(stage, ""), write, list(ids))

    def move_before(self, ids: Iterable[int], follower: int | None) -> Change:
        return self._write(Message("Move in the queue"), stars.move_before, ids, follower)

    def move_by(self, ids: Iterable[int], steps: int) -> Change:
        return self._write(Message("Move in the queue"), stars.move_by, ids, steps)

    def set_status(self, ids: Iterable[int], status: Status) -> Change:
        return self._write(_STATUS_LABELS.get(status, ""), marks.set_status, ids, status)

    def resume_reading(self, paper_id: int, lent: Pdf | None = None) -> Change:
        """Count a paper as begun as its PDF opens, outside the history like the place in it.

        Another program never says how far the user got in a `lent` file, so that is page 1.
        """

        def write(transaction: Transaction) -> None:
            unread.release(transaction, [paper_id])
            paper = rows.paper(transaction, paper_id)
            if lent and not any(each.page for each in paper.pdfs):
                newest = pdf_versions.newest_of(transaction.db, paper.pdfs, lent)
                pdfs.save_reading(transaction, paper_id, pdfs.Reading(newest.sha256, 1, 0))

        return self._write("", write)

    def set_trashed(self, ids: Iterable[int], trashed: bool) -> Change:
        label = Message("Move to the Trash") if trashed else Message("Put back")
        return self._write(label, marks.set_trashed, ids, trashed)

    def set_tagged(self, ids: Iterable[int], tagged: bool, names: Iterable[str]) -> Change:
        names = list(names)
        shown = ", ".join(names[:5]) + ", …" * (len(names) > 5)
        if tagged:
            return self._mark(Message("Tag “{name}”", name=shown), tags.add, ids, names)
        return self._write(Message("Untag “{name}”", name=shown), tags.remove, ids, names)

    def put_highlight(
        self, paper_id: int, highlight: Highlight, based_on: Highlight | None = None
    ) -> Change:
        """`based_on` is the highlight as the user began to edit it. Changes since are kept."""
        return self._mark(_HIGHLIGHT, highlights.put, paper_id, highlight, based_on)

    def remove_highlight(self, paper_id: int, highlight: Highlight) -> Change:
        return self._write(_REMOVE_HIGHLIGHT, highlights.remove, paper_id, highlight)

    def set_note(self, paper_id: int, text: str) -> Change:
        return self._mark(Message("Edit the note"), notes.save, paper_id, text)

    def append_to_note(self, paper_id: int, text: str) -> Change:
        return self._mark(Message("Add to the note"), notes.append, paper_id, text)

    def fill_cell(self, paper: Paper, column: str, value: str) -> Change:
        """Write a cell of a comparison, unless it has been filled since it was seen empty."""
        return self._mark(
            Message("Fill in “{name}”", name=column), notes.fill_cell, paper, column, value
        )

    def save_typing(
        self, subject: Paper | NotedTag | Passage, text: str, based_on: str, undo_group: object
    ) -> str:
        """Save a note or a comment that is being typed, and return what was stored.

        The saves of an `undo_group` are one operation. A paper that left the library comes back.
        """
        Base._before_writing(self)  # not after pending marks: the disk may have room for a note
        owner = subject.paper if isinstance(subject, Passage) else subject
        label = Message("Edit the note") if owner is subject else _COMMENT
        if isinstance(owner, NotedTag):
            label = Message("Edit the note of “{name}”", name=owner.id)
        elif not self.store.found([owner.id]):
            from reader.store.revert import reinstate

            self._write(Message("Put back"), reinstate, owner)
        with self.store.writing(label) as transaction:
            undo_group = (undo_group, subject.id, self.store.state().epoch)
            if undo_group == self._undo_group[0] and self._undo_group[1]:
                journal.resume(transaction, self._undo_group[1])
            if isinstance(owner, NotedTag):
                stored = tags.save_note(transaction, owner.id, text, based_on)
            else:
                rows.confirm_identity(transaction, owner)
                if isinstance(subject, Passage):
                    stored = highlights.save_comment(transaction, subject, text, based_on)
                else:
                    stored = notes.save(transaction, owner.id, text, based_on)
                _follow(transaction)
        self._undo_group = (undo_group, transaction.operation)
        return stored

    def settle(self, subject: int | str, chosen: str | None) -> Change:
        """End the conflicts of a paper or a tag, keeping one computer's wordings or (None) all."""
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
        """Renaming to another tag's name merges the two. Saved searches get the new name."""
        from reader.search.parser import with_tags_renamed

        def rename(transaction: Transaction) -> None:
            if tags.merges(transaction, name, new_name):
                transaction.label = Message("Merge tags")
            tags.rename(transaction, name, new_name)
            for search, query in views.saved_searches(self.store).items():
                renamed = with_tags_renamed(query, lambda tag: moved(tag, name, new_name))
                views.save_search(transaction, search, renamed)

        is_move = path_of(name)[:-1] != path_of(new_name)[:-1]
        return self._write(
            Message("Move the tag") if is_move else Message("Rename the tag"), rename
        )

    def delete_tag(self, name: str) -> Change:
        return self._write(Message("Delete the tag “{name}”", name=name), tags.delete, name)

    def colour_tag(self, name: str, colour: str) -> Change:
        return self._write(Message("Colour"), tags.set_colour, name, colour)

    def pin_tag(self, name: str, pin: int) -> Change:
        return self._write(Message("Pin") if pin else Message("Unpin"), tags.set_pin, name, pin)

    def save_search(self, name: str, query: str | None) -> Change:
        """A query of None removes the saved search."""
        label = Message("Delete the search") if query is None else Message("Save the search")
        return self._write(label, views.save_search, name, query)

    def rename_search(self, name: str, new_name: str) -> Change:
        return self._write(Message("Rename the search"), views.rename_search, name, new_name)

    def set_watch_words(
        self, words: Iterable[str], based_on: Iterable[str] | None = None
    ) -> Change:
        return self._write(Message("Watch words"), views.set_watch_words, words, based_on)

    def set_terms(self, lines: Iterable[str], based_on: Iterable[str] | None = None) -> Change:
        return self._write(Message("Edit the glossary"), terms.replace, lines, based_on)
