"""What JSON and JSON Lines share: decoding a value, and telling which service wrote an object."""

import json
from typing import Any

from reader.formats.collector import Collector
from reader.formats.fields.citation_keys import disown_key
from reader.formats.fields.cleaning import RecordError, one_line, too_deep
from reader.formats.fields.rows import record_from, sources
from reader.formats.fields.verbatim import verbatim_record
from reader.formats.files import (
    crossref,
    csl,
    openalex,
    openreview,
    paper_copilot,
    schedules,
    semantic_scholar,
)
from reader.records.paper import Record
from reader.system import limits

LIST_NAMES = (
    *("papers", "notes", "results", "items", "data", "records", "entries", "works"),
    *("recommendedPapers", "citations", "references"),
)
_WRAPPED = ("message", "citingPaper", "citedPaper", "paper")
_IN_AN_ERROR = {"error", "code", "status", "message"}
_SERVICES = (
    (crossref.is_work, crossref.record_of),
    (openalex.is_work, openalex.record_of),
    (semantic_scholar.is_paper, semantic_scholar.record_of),
)
_DECODER = json.JSONDecoder(strict=False)


def decode_value(text: str, start: int) -> tuple[Any, int]:
    """The value at a position, and where it ends. Invalid JSON raises ValueError."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError as error:
        raise too_deep() from error
    if text.count("[", start, end) + text.count("{", start, end) > limits.NESTING_DEPTH:
        level = [value]
        for _ in range(limits.NESTING_DEPTH):
            level = [
                child
                for parent in level
                for child in (parent.values() if isinstance(parent, dict) else parent or ())
                if isinstance(child, dict | list)
            ]
        if level:
            raise too_deep()
    return value, end


def add_object(line: int, item: object, collector: Collector) -> None:
    if item is None:
        collector.nulls += 1
        return
    with collector.skipping_faults(line):
        if not isinstance(item, dict):
            raise RecordError("The record is not a JSON object.")
        if record := verbatim_record(item):
            collector.add_verbatim(line, record)
        elif (held := _held_by(item)) is not None:
            for each in held:
                add_object(line, each, collector)
        elif "title" not in item and schedules.is_event(item):
            collector.add_event(line, schedules.record_of(item, collector.name))
        else:
            collector.add(line, _record_of(item, collector.name))


def is_paper(item: dict[str, Any]) -> bool:
    """Whether an object is one paper, rather than a holder of papers, which may have a name."""
    fields = sources(tuple(item))
    is_titled = "abstract" in fields or fields.get("title", ["name"]) != ["name"]
    return is_titled and "papers" not in item


def _held_by(item: dict[str, Any]) -> list[Any] | None:
    """The papers inside an object such as a reply or a citation, or None if it holds none."""
    if is_paper(item):
        return None
    crossref.check_reply(item)
    said = item.get("message") or item.get("error")
    if isinstance(said, str) and item.keys() <= _IN_AN_ERROR:
        raise RecordError(
            "The service sent an error in place of papers: {text}", text=one_line(said[:200])
        )
    for name in _WRAPPED:
        if isinstance(item.get(name), dict):
            return [item[name]]
    lists = [item[name] for name in LIST_NAMES if isinstance(item.get(name), list)]
    return None if "title" in item else max(lists, key=len, default=None)


def _record_of(item: dict[str, Any], file: str) -> Record:
    if openreview.is_note(item):
        return openreview.record_of(item)
    for is_its, record_of in _SERVICES:
        if is_its(item):
            return record_of(item)
    if paper_copilot.is_row(item, file):
        return paper_copilot.record_of(item, file)
    record = csl.record_of(item) if csl.is_item(item) else record_from(item)
    if "venue_type" in item and "bibtex_key" in item:  # ML Anthology's
        disown_key(record)
    return record
