"""Status, the Trash and highlights."""

from collections.abc import Iterable
from dataclasses import replace

from reader import texts
from reader.errors import ReaderError
from reader.identifiers import new_uid
from reader.messages import Message
from reader.paper import STATUSES, Highlight, Status
from reader.store.checks import storable
from reader.store.transaction import Key, Transaction


def set_trashed(transaction: Transaction, ids: Iterable[int], trashed: bool) -> None:
    for paper_id in transaction.existing(ids):
        if not (trashed and transaction.get("trash", (paper_id,))):
            transaction.put("trash", (paper_id,), {"merged_into": None} if trashed else None)


def set_status(transaction: Transaction, ids: Iterable[int], status: Status) -> None:
    if status not in STATUSES:
        raise ReaderError(
            Message("“{status}” is not a status. Use unread, read or dismissed.", status=status)
        )
    for paper_id in transaction.existing(ids):
        transaction.put("statuses", (paper_id,), None if status == "unread" else {"status": status})


def absorb_status(transaction: Transaction, paper_id: int, status: Status) -> None:
    """The paper's own status wins."""
    if transaction.get("statuses", (paper_id,)) is None:
        transaction.put("statuses", (paper_id,), {"status": status})


def highlight_key(transaction: Transaction, paper_id: int, highlight: Highlight) -> Key | None:
    """That of the paper's highlight on the same passage, if it has one."""
    key: Key | None = transaction.db.execute(
        """SELECT paper_id, uid FROM highlights
           WHERE paper_id = ? AND quote = ? AND prefix = ? AND suffix = ?""",
        [paper_id, highlight.quote, highlight.prefix, highlight.suffix],
    ).fetchone()
    return key


def put_highlight(transaction: Transaction, paper_id: int, highlight: Highlight) -> None:
    """Add a highlight, or change the one on the same passage."""
    transaction.existing([paper_id])
    key = highlight_key(transaction, paper_id, highlight)
    if key is None:
        is_free = highlight.uid and not transaction.get("highlights", (paper_id, highlight.uid))
        key = (paper_id, highlight.uid if is_free else new_uid())
    place = {"quote": highlight.quote, "prefix": highlight.prefix, "suffix": highlight.suffix}
    look = {"colour": highlight.colour, "comment": storable(highlight.comment)}
    transaction.put("highlights", key, place | look)


def remove_highlight(transaction: Transaction, paper_id: int, highlight: Highlight) -> None:
    if key := highlight_key(transaction, paper_id, highlight):
        transaction.put("highlights", key, None)


def absorb_highlights(transaction: Transaction, paper_id: int, others: list[Highlight]) -> None:
    """On the same passage, the paper's own colour wins and the comments are joined."""
    for highlight in others:
        key = highlight_key(transaction, paper_id, highlight)
        if key and (ours := transaction.get("highlights", key)):
            comment = texts.joined(ours["comment"], highlight.comment)
            highlight = replace(highlight, colour=ours["colour"], comment=comment)
        put_highlight(transaction, paper_id, highlight)
