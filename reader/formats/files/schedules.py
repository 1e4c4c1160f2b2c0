"""The lists of icml.cc, neurips.cc and iclr.cc, whose rows are events rather than papers."""

import re
from collections.abc import Mapping
from dataclasses import fields

from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.rows import presentation_in, record_from, simplified
from reader.formats.fields.venues import well_known_venue
from reader.identifiers import letters
from reader.messages import Message
from reader.paper import Record

_NOT_PAPERS = re.compile(
    r"invited talk|workshop|tutorial|social|break|remarks|session|panel|expo\b.*|registration.*"
    r"|affinity.*|town hall|reception|competition",
    re.IGNORECASE,
)


def is_event(row: Mapping[str, object]) -> bool:
    names = set(map(simplified, row))
    return "name" in names and not names.isdisjoint(("virtualsiteurl", "eventtype"))


def record_of(event: Mapping[str, object]) -> Record:
    texts = {simplified(name): value for name, value in event.items() if isinstance(value, str)}
    kind = texts.get("eventtype") or texts.get("type", "")
    if _NOT_PAPERS.fullmatch(kind.strip()):
        raise RecordError(Message("The event is of the type “{kind}”, not a paper.", kind=kind))
    record = record_from(event)
    record.presentation = presentation_in(f"{kind} {record.presentation}")
    if group := re.search(r"id=(\w+)\.cc/([12]\d{3})/", texts.get("sourceurl", "")):
        record.venue = record.venue or well_known_venue(group[1])
        record.year = record.year or int(group[2])
    return record


def merged_events(records: list[Record]) -> list[Record]:
    """One record for a paper that is listed both as a talk and as a poster."""
    papers: list[Record] = []
    by_title: dict[tuple[str, str], Record] = {}
    for record in records:
        key = (letters(record.title), min(map(letters, record.authors), default=""))
        paper = by_title.setdefault(key, record)
        if paper is record or paper.presentation == record.presentation != "oral":
            papers.append(record)
            continue
        paper.presentation = presentation_in(f"{paper.presentation} {record.presentation}")
        for field in fields(Record):
            if not getattr(paper, field.name):
                setattr(paper, field.name, getattr(record, field.name))
    return papers
