"""How each table's rows are cut into facts, and which values a fact may hold.

A release refuses a whole batch for one value that fails these checks. So to loosen one, or to raise
a limit that one reads, raise `batches.FORMAT`.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any, NamedTuple

from reader.records.paper import HIGHLIGHT_COLUMNS, STAGES, Highlight, Record
from reader.records.values import Check, below, is_text, is_uid, matches, one_of, or_none
from reader.store import highlights, rows
from reader.store.tags import PINS
from reader.system import limits

_FURTHEST = 1e15


def is_texts(value: Any) -> bool:
    return type(value) is list and all(map(is_text, value))


def is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < _FURTHEST


_is_number = below(_FURTHEST)


def _is_second(value: Any) -> bool:
    """Whether a value can be a time in seconds since 1970."""
    return type(value) is int and abs(value) < 2**35


def _is_millisecond(value: Any) -> bool:
    return is_count(value) and _is_second(value // 1000)


def _is_name(value: Any) -> bool:
    return is_text(value) and bool(value.replace("\0", "").strip())


def _is_name_parts(value: Any) -> bool:
    return all(is_text(name) and is_texts(of) and len(of) == 3 for name, of in value.items())


_is_sha256 = matches("[0-9a-f]{64}")  # which names a file, so that nothing else may pass


class Shape(NamedTuple):
    """A row is cut into parts, each a list of some columns' values, and merged part by part.

    The part "" says that the row is there, and is null once it was removed.
    """

    key: Mapping[str, Check]  # without the paper
    parts: Mapping[str, Mapping[str, Check]]
    defaults: Mapping[
        str, list[Any]
    ] = {}  # by part. A default is not sent, so it overwrites nothing
    text: str = ""  # a column that is merged by line. While it has words, the row stays
    is_work: bool = False  # such a mark keeps a paper that was deleted without knowledge of it
    is_undoable: bool = True

    def columns(self) -> list[str]:
        named = [column for part in self.parts.values() for column in part]
        return [*named, self.text] if self.text else named


def _of_highlights() -> Shape:
    """Beside the anchor, each column is a part of its own, so a new one needs no new format."""
    columns, blank = dict(HIGHLIGHT_COLUMNS), highlights.to_row(Highlight(""))
    key, _ = columns.pop("uid"), columns.pop("comment")
    anchor = {name: each.check for name, each in columns.items() if each.is_anchor}
    others = {name: {name: each.check} for name, each in columns.items() if not each.is_anchor}
    parts, defaults = {"": {}, "anchor": anchor, **others}, {name: [blank[name]] for name in others}
    return Shape({"uid": key.check}, parts, defaults, text="comment", is_work=True)


_FILE = {"name": is_text, "size": is_count, "pages": is_count, "place": is_count}
OF_PAPERS = {
    "notes": Shape({}, {}, text="text", is_work=True),
    "highlights": _of_highlights(),
    "stars": Shape(
        {},
        {"": {}, "stage": {"stage": one_of(*STAGES)}, "place": {"place": _is_number}},
        {"stage": [STAGES[0]], "place": [0]},
        is_work=True,
    ),
    "mine": Shape({}, {"": {"since": or_none(_is_millisecond)}}),
    "paper_tags": Shape({"tag": _is_name}, {"": {}}, is_work=True),
    "pdfs": Shape({"sha256": _is_sha256}, {"": _FILE}, is_work=True),
    "statuses": Shape({}, {"": {"status": one_of("read", "dismissed")}}),
    "kept_unread": Shape({}, {"": {}}),
    "arrivals": Shape({"follow": is_text}, {"": {}}),
    "readings": Shape(
        {"sha256": _is_sha256},
        {"": {"page": is_count, "top": below(limits.PDF_PAGES + 1), "read_at": _is_number}},
        is_undoable=False,
    ),
    "citation_keys": Shape({"key": _is_name}, {"": {}}),
    "identifiers": Shape({"key": is_text}, {"": {}}),  # and flags, which travel among them
    "claims": Shape({"claimant": is_text}, {"": {}}),
    # Last, as it depends on the others. The survivor of a merge travels as its uid.
    "trash": Shape({}, {"": {"merged_into": or_none(is_uid)}}),
}
_POSITION = {
    **dict.fromkeys(("start", "reached", "tried", "refreshed"), _is_second),
    "floor": or_none(_is_number),
}
OF_LIBRARY = {
    "tags": Shape(
        {"key": _is_name},
        {
            "": {},
            "name": {"name": lambda name: _is_name(name) and len(name) <= limits.TAG_CHARACTERS},
            "colour": {"colour": is_text},
            "pin": {"pin": one_of(0, *PINS)},
        },
        {"colour": [""], "pin": [0]},
        text="note",
    ),
    "saved_searches": Shape({"name": is_text}, {"": {"query": is_text}}),
    "watch_words": Shape({"word": _is_name}, {"": {}}),
    "terms": Shape({"english": _is_name, "chinese": _is_name}, {"": {}}),
    "follows": Shape(
        {"key": is_text}, {"": {"query": is_text, "name": is_text, "began": _is_second}}
    ),
    "follow_positions": Shape(
        {"key": is_text, "began": _is_second}, {"": _POSITION}, is_undoable=False
    ),
}

# A paper's own fields, as a `Record` holds them. `edited` follows from which of them were edits.
BLANK: dict[str, Any] = {
    each.name: each.default if each.default_factory is MISSING else each.default_factory()
    for each in fields(Record)
    if each.name in rows.COLUMNS and each.name != "edited"
}
_BY_TYPE: dict[type, Check] = {
    str: is_text,
    list: is_texts,
    dict: _is_name_parts,
    bool: lambda value: type(value) is bool,
    type(None): or_none(lambda year: type(year) is int and abs(year) < 10_000),
}
FIELDS = {name: _BY_TYPE[type(blank)] for name, blank in BLANK.items()}
FIELDS["bibtex"] = lambda fields: is_texts([*fields.keys(), *fields.values()])
is_time = matches(r"[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}")
