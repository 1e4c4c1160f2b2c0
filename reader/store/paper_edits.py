"""Changes to papers that the user makes by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from reader.formats.fields import entry_form
from reader.formats.identifiers import keys_of
from reader.records.flags import PERSONAL_KEYWORDS
from reader.records.paper import Paper, Record
from reader.store import citation_keys, flags, marks, mine, reserved_keys, rows
from reader.store.checks import storable
from reader.store.edited_record import as_edited
from reader.store.importing import incoming_marks, merging
from reader.store.importing.plan import Plan
from reader.store.transaction import Transaction
from reader.system import ReaderError, limits


def _checked(values: Mapping[str, Any]) -> dict[str, Any]:
    if not values.get("title", "title").strip():
        raise ReaderError("A paper needs a title.")
    checked: dict[str, Any] = {
        name: storable(value) if isinstance(value, str) else value for name, value in values.items()
    }
    if fields := values.get("bibtex"):
        entry_form.check(fields)
        checked["bibtex"] = {name: storable(value) for name, value in fields.items()}
    return checked


def _store(transaction: Transaction, before: Paper, after: Record) -> None:
    """Write a paper's changed fields, and the identifiers that follow from them.

    Earlier titles and abstracts keep their keys, so that other files still find the paper. A
    corrected DOI, id or URL loses its old key, as that may well be another paper's.
    """
    has_own_key = citation_keys.has_own_key(transaction.db, before)
    transaction.put("papers", (before.id,), rows.to_row(after))
    if after.citation_key == before.citation_key:
        citation_keys.note_origin(transaction, before.id, is_own=has_own_key)
    old, new = (keys_of(replace(record, identifiers=[])) for record in (before, after))
    for key in sorted(old ^ new):
        if key in new or not key.startswith(("title:", "abstract:")):
            transaction.put("identifiers", (before.id, key), {} if key in new else None)


def edit(transaction: Transaction, paper_id: int, values: Mapping[str, Any]) -> None:
    """Set some fields. No import overwrites one that was changed here."""
    paper = rows.paper(transaction, paper_id)
    values = _checked(values)
    changed = {name: value for name, value in values.items() if value != getattr(paper, name)}
    other_keys = changed.pop("other_keys", None)
    if other_keys is not None:
        _set_other_keys(transaction, paper, other_keys)
    if "citation_key" in changed:
        citation_keys.give_by_hand(transaction, paper_id, changed["citation_key"])
    edited = as_edited(paper, values)
    edited.edited = sorted({*paper.edited, *changed})
    _store(transaction, paper, edited)
    for key in sorted(set(paper.identifiers) ^ set(edited.identifiers)):
        transaction.put("identifiers", (paper_id, key), {} if key in edited.identifiers else None)
    reserved_keys.reserve_lost(transaction)


def _set_other_keys(transaction: Transaction, paper: Paper, keys: Sequence[str]) -> None:
    for key in sorted(set(paper.other_keys).difference(keys)):
        transaction.put("citation_keys", (paper.id, key), None)
    for key in sorted(set(keys).difference(paper.other_keys, [paper.citation_key])):
        citation_keys.check_free(transaction.db, key, paper.id)
        citation_keys.add(transaction, paper.id, [key])


def add(transaction: Transaction, values: Mapping[str, Any]) -> int:
    """Add a paper and return its id, which is an old one if the library has it already."""
    plan = Plan(transaction.db, [as_edited(Record(), _checked(values))])
    plan.apply(transaction)
    (paper_id,) = plan.ids
    marks.set_trashed(transaction, [paper_id], False)
    mine.set_mine(transaction, [paper_id])
    return paper_id


def complete(transaction: Transaction, paper_id: int, record: Record) -> None:
    """Give a paper what a service says of it, as an import would if it knew the two for one."""
    paper = rows.paper(transaction, paper_id)
    _store(transaction, paper, merging.filled(paper, record))
    for key in record.identifiers:
        transaction.put("identifiers", (paper_id, key), {})


def merge(transaction: Transaction, kept_id: int, duplicate_id: int) -> None:
    """Give one paper the other's marks, keys and missing fields. That one goes to the Trash."""
    if kept_id == duplicate_id:
        raise ReaderError("A paper cannot be merged with itself.")
    for each in (kept_id, duplicate_id):
        if (row := transaction.get("trash", (each,))) and row["merged_into"]:
            citation_keys.give_back(transaction, each, row["merged_into"])
    kept, duplicate = rows.paper(transaction, kept_id), rows.paper(transaction, duplicate_id)
    if incoming_marks.is_too_long_to_join(transaction, kept_id, duplicate):
        raise ReaderError(
            "The two were not merged: joined, their notes or comments would have more than"
            " {limit:,} characters.",
            limit=limits.FIELD_CHARACTERS,
        )
    _store(transaction, kept, merging.filled(kept, replace(duplicate, edited=[])))
    flags.hand_over(transaction, duplicate_id, kept_id, PERSONAL_KEYWORDS)
    incoming_marks.absorb(transaction, kept_id, replace(duplicate, trashed=False))
    mine.set_mine(transaction, [kept_id] * duplicate.mine)  # even if it was taken off this one
    both = (rows.paper(transaction, each) for each in (kept_id, duplicate_id))
    is_ours_own, is_theirs_own = (citation_keys.has_own_key(transaction.db, each) for each in both)
    if is_theirs_own and not is_ours_own:
        citation_keys.borrow(transaction, kept_id, duplicate_id)
        citation_keys.note_origin(transaction, kept_id, is_own=True)
    stays_trashed = kept.trashed and duplicate.trashed
    transaction.put("trash", (kept_id,), {"merged_into": None} if stays_trashed else None)
    transaction.put("trash", (duplicate_id,), {"merged_into": kept_id})
