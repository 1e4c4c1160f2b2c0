"""What JSON and JSON Lines share: decoding a value, and telling whose object it is."""

import json
from typing import Any

from reader import limits
from reader.formats.collector import Collector
from reader.formats.fields.cleaning import RecordError, too_deep
from reader.formats.fields.rows import record_from
from reader.formats.fields.verbatim import verbatim_record
from reader.formats.files import csl, openreview, schedules
from reader.messages import Message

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
    with collector.skipping_faults(line):
        if not isinstance(item, dict):
            raise RecordError(Message("The record is not a JSON object."))
        if record := verbatim_record(item):
            collector.add_verbatim(line, record)
        elif openreview.is_note(item):
            collector.add(line, openreview.record_of(item))
        elif "title" not in item and schedules.is_event(item):
            collector.add_event(line, schedules.record_of(item))
        elif csl.is_item(item):
            collector.add(line, csl.record_of(item))
        else:
            collector.add(line, record_from(item))
