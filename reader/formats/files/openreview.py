"""Reads the notes in a saved reply of OpenReview's API, version 1 or 2."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from reader.formats.fields.cleaning import RecordError, find_year
from reader.formats.fields.rows import record_from
from reader.formats.fields.venues import presentation_in, read_group, read_label
from reader.formats.identifiers import find_doi
from reader.records.paper import Record

_LONGEST_GROUP = 200
_SITE = "https://openreview.net"
_PLAUSIBLE_MILLISECONDS = range(10**11, 4 * 10**12)


def is_note(item: Mapping[str, Any]) -> bool:
    return isinstance(item.get("content"), dict) and "title" not in item


def record_of(note: Mapping[str, Any]) -> Record:
    if note.get("replyto"):
        raise RecordError("The note is a review or a comment, not a paper.")
    content = {
        name: value.get("value") if isinstance(value, dict) else value
        for name, value in note["content"].items()
    }
    if isinstance(pdf := content.get("pdf"), str) and pdf.startswith("/"):
        content["pdf"] = _SITE + pdf
    record = record_from(content)
    record.doi = record.doi or find_doi(record.url)
    if isinstance(identifier := note.get("forum") or note.get("id"), str):
        record.openreview_id, record.url = identifier, f"{_SITE}/forum?id={identifier}"
    label = record.venue
    group = str(content.get("venueid") or "")[:_LONGEST_GROUP]
    invitation = re.match(r"(\w+)\.cc/(\d{4})/", str(note.get("invitation", "")))
    if (stated := _venue_of(group)) and (not label or read_label(label).venue):
        record.venue = stated
    elif invitation and not label:
        # Whether it was accepted is in another note.
        record.venue = f"Submitted to {invitation[1]} {invitation[2]}"
    record.presentation = record.presentation or presentation_in(label)
    record.year = record.year or find_year(label) or find_year(group) or _year(note)
    return record


def _venue_of(group: str) -> str:
    """The venue in a group's id, such as "ICML.cc/2025/Workshop/Tides"."""
    (venue, year, _), rest = read_group(group)
    if venue and rest.endswith("Submission"):
        return f"Submitted to {venue} {year}"
    if venue and "Workshop" in rest:
        return f"{venue} {year} {rest.replace('/', ' ')}"
    return read_label(group).venue


def _year(note: Mapping[str, Any]) -> int | None:
    for name in ("pdate", "odate", "cdate", "tcdate"):
        if isinstance(time := note.get(name), int) and time in _PLAUSIBLE_MILLISECONDS:
            return datetime.fromtimestamp(time / 1000, UTC).year
    return None
