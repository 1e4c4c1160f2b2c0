"""A paper that a library exported whole, which is read back without tidying."""

import re
from collections.abc import Mapping
from typing import Any

from reader.formats.fields.attached_files import pdfs_in
from reader.formats.fields.highlights import highlights_in
from reader.formats.fields.json_values import is_list_of
from reader.formats.fields.rows import tag_notes_in
from reader.records.paper import STAGES, STATUSES, Record
from reader.records.values import is_uid

# Format 1's fields, by which an export is known. A later field must be optional, or the exports
# that lack it would be read as another program's.
_BOOLEANS = ("provisional_title", "provisional_abstract", "starred", "trashed")
_LISTS = ("authors", "keywords", "edited", "identifiers", "tags")
_TEXTS = (
    *("title", "abstract", "venue", "url", "pdf_url", "code_url", "doi", "arxiv_id"),
    *("openreview_id", "presentation", "kind", "container", "volume", "issue", "pages"),
    *("publisher", "citation_key", "note"),
)
_FURTHEST_PLACE = 1e9
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)


def verbatim_record(row: Mapping[str, Any]) -> Record | None:
    """The record in an object from this program's JSON Lines export, or None for any other."""
    if not (
        all(isinstance(row.get(name), bool) for name in _BOOLEANS)
        and all(isinstance(row.get(name), str) for name in _TEXTS)
        and all(is_list_of(row.get(name), str) for name in _LISTS)
        and is_list_of(row.get("highlights"), dict)
        and row.get("status") in STATUSES
        and (row.get("year") is None or (type(row["year"]) is int and 0 <= row["year"] <= 9999))
        and row["title"].replace("\0", "").strip()
    ):
        return None
    try:
        highlights = highlights_in(row["highlights"])
        tag_notes = tag_notes_in(row.get("tag_notes"))
    except TypeError:
        return None
    place = row.get("queue_place")
    is_placed = row["starred"] and isinstance(place, int | float) and abs(place) < _FURTHEST_PLACE
    editors = row["editors"] if is_list_of(row.get("editors"), str) else []
    record = Record(
        **{name: row[name] for name in (*_BOOLEANS, *_TEXTS, *_LISTS, "status")},
        year=row.get("year"),
        highlights=highlights,
        pdfs=pdfs_in(row.get("pdfs")),
        kept_unread=row.get("kept_unread") is True,
        stage=row["stage"] if row["starred"] and row.get("stage") in STAGES else "to-read",
        queue_place=float(row["queue_place"]) if is_placed else None,
        brought_by=row["brought_by"] if is_list_of(row.get("brought_by"), str) else [],
        other_keys=row["other_keys"] if is_list_of(row.get("other_keys"), str) else [],
        tag_notes=tag_notes,
        editors=editors,
        name_parts=_name_parts(row.get("name_parts"), row["authors"] + editors),
        bibtex=_texts_by_name(row.get("bibtex")),
        second_hand=row.get("second_hand") is True,
        uid=row["uid"] if is_uid(row.get("uid")) else "",
        added_at=_time(row.get("added_at")),
    )
    if "mine" not in row:
        record.mine = _was_mine(record)
    elif row["mine"] is True:
        record.mine, record.mine_since = True, _time(row.get("mine_since"))
    return record


def _was_mine(record: Record) -> bool:
    """Whether a paper from an export that has no `mine` was the user's own, by its other marks."""
    is_tagged = record.tags and not record.second_hand  # or the tag came with a list
    is_from_zotero = any(key.startswith("zotero:") for key in record.identifiers)
    marks = (record.starred, record.note, record.highlights, record.pdfs)
    return bool(any(marks) or is_tagged or is_from_zotero)


def _time(value: object) -> str:
    return value if isinstance(value, str) and _TIME.fullmatch(value) else ""


def _texts_by_name(value: object) -> dict[str, str]:
    given = value if isinstance(value, dict) else {}
    return {name: text for name, text in given.items() if isinstance(text, str)}


def _name_parts(value: object, authors: list[str]) -> dict[str, list[str]]:
    given = value if isinstance(value, dict) else {}
    known = ((name, given.get(name, [])) for name in authors)
    return {name: parts for name, parts in known if is_list_of(parts, str) and len(parts) == 3}
