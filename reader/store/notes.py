"""Saving notes."""

from collections.abc import Iterable

from reader.records import conflicts, line_merge, wordings
from reader.records.paper import Paper
from reader.store import rows, versions
from reader.store.checks import storable
from reader.store.transaction import Transaction


def current(transaction: Transaction, paper_id: int) -> str:
    row = transaction.get("notes", (paper_id,))
    return row["text"] if row else ""


def save(transaction: Transaction, paper_id: int, text: str, based_on: str | None = None) -> str:
    """Store a note and return what was stored.

    `based_on` is the text that the writer began from. If the note has changed since, the two
    edits are merged.
    """
    transaction.existing([paper_id])
    before = current(transaction, paper_id)
    text = line_merge.kept(storable(text), based_on, before)
    versions.keep_if_lost(transaction.db, paper_id, before, text, typing=based_on is not None)
    if text != before and ("notes", (paper_id,)) not in transaction.steps:
        versions.mark_as_held(transaction, paper_id, before)
    transaction.put("notes", (paper_id,), {"text": text} if text else None)
    return text


def absorb(transaction: Transaction, paper_id: int, text: str) -> None:
    ours = current(transaction, paper_id)
    save(transaction, paper_id, wordings.joined(ours, text) if ours else text)


def append(transaction: Transaction, paper_id: int, text: str) -> None:
    save(transaction, paper_id, wordings.with_paragraph(current(transaction, paper_id), text))


def fill_cell(transaction: Transaction, paper: Paper, column: str, value: str) -> None:
    from reader.markup import cells

    rows.confirm_identity(transaction, paper)
    note = current(transaction, paper.id)
    if not cells.values(note).get(cells.column_key(column)):
        save(transaction, paper.id, cells.with_value(note, column, value))


def rename_column(transaction: Transaction, ids: Iterable[int], column: str, new_name: str) -> None:
    from reader.markup.cells import with_column_renamed

    for paper_id in transaction.existing(ids):
        note = current(transaction, paper_id)
        save(transaction, paper_id, with_column_renamed(note, column, new_name))


def settle(transaction: Transaction, paper_id: int, chosen: str | None) -> None:
    """Settle the conflicts in a paper's note and in its highlights' comments."""
    if conflicts.has_conflict(note := current(transaction, paper_id)):
        save(transaction, paper_id, conflicts.settled(note, chosen))
    commented = f"""SELECT uid, comment FROM highlights
                    WHERE paper_id = ? AND {conflicts.condition("comment")}"""
    for uid, comment in transaction.db.execute(commented, [paper_id]).fetchall():
        values = {"comment": conflicts.settled(comment, chosen)}
        transaction.put("highlights", (paper_id, uid), values)
