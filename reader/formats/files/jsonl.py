"""Reads and writes JSON Lines, one paper a line. It is the only export that keeps everything."""

import json
from collections.abc import Iterable, Iterator

from reader.formats.collector import Collector
from reader.formats.context import Context
from reader.formats.decoding import numbered_lines
from reader.formats.fields.cleaning import RecordError
from reader.formats.files.json_objects import add_object, decode_value
from reader.records.paper import Paper

# Escaped, as some programs end a line at these characters too.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def read(text: str, collector: Collector) -> None:
    for number, line in numbered_lines(text):
        with collector.skipping_faults(number):
            add_object(number, _value(line.strip("\ufeff \t,")), collector)


def _value(line: str) -> object:
    try:
        value, end = decode_value(line, 0)
    except ValueError as error:
        raise RecordError("The line is cut off, or is not valid JSON.") from error
    if end < len(line):
        raise RecordError("The line goes on after its JSON object.")
    return value


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    for paper in papers:
        line = json.dumps(paper.as_json(), ensure_ascii=False)
        yield f"{line if line.isascii() else line.translate(_LINE_BREAKS)}\n"
