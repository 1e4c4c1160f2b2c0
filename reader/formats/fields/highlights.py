"""Highlights as this program's own exports write them."""

import json
import re
from typing import Any

from reader.formats.identifiers import is_uid
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight, Rect
from reader.system import limits

_TEXTS = ("quote", "prefix", "suffix", "comment")
_FURTHEST = 1e9  # points, or characters into a page


def highlights_in(value: object) -> list[Highlight]:
    """Raises TypeError if a highlight has the wrong shape."""
    # A table's column named Highlights is text, and holds a publisher's bullet points.
    if not isinstance(value, list):
        return []
    return [_highlight(each if isinstance(each, dict) else {"quote": each}) for each in value]


def _highlight(parts: dict[str, Any]) -> Highlight:
    texts: dict[str, Any] = {name: parts.get(name) or "" for name in _TEXTS}
    place = _place(parts)
    if not all(isinstance(text, str) for text in texts.values()) or not (texts["quote"] or place):
        raise TypeError
    colour = parts["colour"] if parts.get("colour") in HIGHLIGHT_COLOURS else HIGHLIGHT_COLOURS[0]
    uid = parts["uid"] if is_uid(parts.get("uid")) else ""
    return Highlight(**texts, colour=colour, uid=uid, **place)


def _place(parts: dict[str, Any]) -> dict[str, Any]:
    """The fields that place a highlight in a PDF. RIS gives the rectangles as JSON text."""
    if not (rects := parts.get("rects")):
        return {}
    try:
        listed = json.loads(rects) if isinstance(rects, str) else rects
        rects = tuple(Rect(int(page), *map(float, edges)) for page, *edges in listed)
        offset = int(parts.get("offset") or 0)
    except (ValueError, OverflowError, RecursionError) as error:
        raise TypeError from error
    numbers = (offset, *(number for rect in rects for number in rect))
    is_sound = rects and all(1 <= rect.page <= limits.PDF_PAGES for rect in rects)
    if not (is_sound and all(abs(number) < _FURTHEST for number in numbers)):
        raise TypeError
    pdf = parts["pdf"] if re.fullmatch("[0-9a-f]{64}", str(parts.get("pdf"))) else ""
    return {"page": rects[0].page, "pdf": pdf, "rects": rects, "offset": offset}
