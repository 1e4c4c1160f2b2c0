"""Changes to papers that the user makes by hand."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from reader import limits
from reader.errors import ReaderError
from reader.identifiers import keys_of
from reader.messages import Message
from reader.paper import Paper, Record
from reader.store import citation_keys, marks, note_links, rows
from reader.store.checks import storable
from reader.store.importing import incoming_marks, merging
from reader.store.importing.plan import Plan
from reader.store.transaction import Transaction


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    if not values.get("title", "title").strip():
        raise ReaderError(Message("A paper needs a title."))
    return {
        name: storable(value) if isinstance(value, str) else value for name, value in values.items()
    }


def _store(transaction: Transaction, before: Paper, after: Record) -> None:
    """Earlier titles and abstracts keep their keys, so that other files still find the paper.

    A corrected DOI, id or URL loses its old key, as that may well be another paper's.
    """
    transaction.put("papers", (before.id,), rows.to_row(after))
    old, new = (keys_of(replace(record, identifiers=[])) for record in (before, after))
    for key in sorted(old ^ new):
        if key in new or not key.startswith(("title:", "abstract:")):
            transaction.put("identifiers", (before.id, key), {} if key in new else None)


def edit(transaction: Transaction, paper_id: int, values: Mapping[str, Any]) -> None:
    """Set some fields. No import overwrites one that was changed here."""
    paper = rows.paper(transaction, paper_id)
    changed = {
        name: value for name, value in _checked(values).items() if value != getattr(paper, name)
    }
    if "citation_key" in changed:
        citation_keys.check_free(transaction.db, changed["citation_key"], paper_id)
        note_links.retarget(transaction, paper.citation_key, changed["citation_key"])
    if changed:
        edited = replace(
            paper,
            edited=sorted({*paper.edited, *changed}),
            provisional_title=paper.provisional_title and "title" not in changed,
            provisional_abstract=paper.provisional_abstract and "abstract" not in changed,
            **changed,
        )
        _store(transaction, paper, edited)


def add(transaction: Transaction, values: Mapping[str, Any]) -> int:
    """Add a paper and return its id, which is an old one if the library has it already."""
    plan = Plan(transaction.db, [Record(**_checked(values))])
    plan.apply(transaction)
    (paper_id,) = plan.ids
    marks.set_trashed(transaction, [paper_id], False)
    return paper_id


def merge(transaction: Transaction, kept_id: int, duplicate_id: int) -> None:
    """Give one paper the other's marks and missing fields. The duplicate goes to the Trash."""
    if kept_id == duplicate_id:
        raise ReaderError(Message("A paper cannot be merged with itself."))
    kept, duplicate = rows.paper(transaction, kept_id), rows.paper(transaction, duplicate_id)
    if incoming_marks.is_too_long_to_join(transaction, kept_id, duplicate):
        raise ReaderError(
            Message(
                "The two were not merged: joined, their notes or comments would have more than"
                " {limit:,} characters.",
                limit=limits.FIELD_CHARACTERS,
            )
        )
    _store(transaction, kept, merging.filled(kept, replace(duplicate, edited=[])))
    incoming_marks.absorb(transaction, kept_id, replace(duplicate, trashed=False))
    note_links.retarget(transaction, duplicate.citation_key, kept.citation_key)
    stays_trashed = kept.trashed and duplicate.trashed
    transaction.put("trash", (kept_id,), {"merged_into": None} if stays_trashed else None)
    transaction.put("trash", (duplicate_id,), {"merged_into": kept_id})
