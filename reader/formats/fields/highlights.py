"""Reading highlights as this program's own exports write them."""

import json
from typing import Any

from reader.records.paper import HIGHLIGHT_COLUMNS, Highlight, Rect
from reader.records.values import is_coordinate, is_rects, is_text


def highlights_in(value: object) -> list[Highlight]:
    """The highlights in a field's value. Raises TypeError if one has the wrong shape."""
    # A table's column named Highlights is text, and holds a publisher's bullet points.
    if not isinstance(value, list):
        return []
    return [_highlight(each if isinstance(each, dict) else {"quote": each}) for each in value]


def _highlight(given: dict[str, Any]) -> Highlight:
    """A bad text or place is an error. Any other bad value gives way to the field's default."""
    values = _place(given)
    for name, column in HIGHLIGHT_COLUMNS.items():
        if column.check is is_text:  # its length and characters are checked with the record's
            values[name] = given.get(name) or ""
            if not isinstance(values[name], str):
                raise TypeError
        elif name in given and name not in values and column.check(given[name]):
            values[name] = given[name]
    if not (values["quote"] or values["rects"]):
        raise TypeError
    return Highlight(**values)


def _place(given: dict[str, Any]) -> dict[str, Any]:
    """The fields that place a highlight in a PDF. RIS gives them as text."""
    if not (rects := given.get("rects")):
        return {"page": None, "pdf": "", "rects": (), "offset": 0}
    try:
        listed = json.loads(rects) if isinstance(rects, str) else rects
        rects = tuple(Rect(int(page), *map(float, edges)) for page, *edges in listed)
        offset = int(given.get("offset") or 0)
    except (ValueError, OverflowError, RecursionError) as error:
        raise TypeError from error
    if not (rects and is_rects(json.dumps(rects)) and is_coordinate(offset)):
        raise TypeError
    return {"page": rects[0].page, "rects": rects, "offset": offset}
