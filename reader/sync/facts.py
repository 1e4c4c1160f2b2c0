"""Facts, the units that sync exchanges: their kinds, and the checks of those that arrive."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from reader.records.values import is_text, is_uid
from reader.sync.shapes import FIELDS, OF_LIBRARY, OF_PAPERS, Shape, is_count, is_texts, is_time

LIBRARY = ""  # the subject of facts about no paper, such as tags and follows

# The kinds of fact, besides one for each table in shapes.py.
RECORD = "record"  # a paper as a library first had it, or an import left it. The item is a digest
FILL = "fill"  # a field's value that no record gives, as after an import was undone
EDIT = "edit"  # a value that the user gave the field, or null after an undo
SAME = "same"  # the item is another uid of the paper
REMOVED = "removed"  # the value lists the work that the remover knew of. Null once it is back
KNOWN = "known"  # the work that a writer, the item, knew of when it trashed the paper
CLASH = "clash"  # the item is a citation key that the paper lost, for each computer to report
RESERVED = "reserved"  # the item is a deleted paper's citation key, with its uid and digests
SEEN = "seen"  # the item is the key of a paper that no follow may bring
KEPT = "kept"  # the item names work that no other fact is sure to show for good. See work.py
# The item is a group that became one with this. The heading of the fact's batch tells that group.
JOINED = "joined"
WENT_BACK = "went back"  # the item is the epoch of a restored state that was kept everywhere

# A text's two kinds of field. Each is followed by a version's id. See text_versions.py.
VERSION, WORDING = "version:", "wording:"

NULL = "null"
LATEST_CLOCK = 2**62
as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode


class Fact(NamedTuple):
    """One value of one field of one row, which the first four fields name.

    Of two facts about the same field, the one with the greater clock holds, and then the greater
    value.
    """

    subject: str  # a paper's uid, or `LIBRARY`
    kind: str
    item: str  # for a row, its key as JSON
    field: str
    clock: int
    value: str  # JSON


def is_sound(fact: Fact) -> bool:
    """Whether a fact is valid. An unknown kind or field is, and is kept for a later release."""
    try:
        if not (is_texts(list(fact[:4])) and type(fact.clock) is int):
            return False
        is_of_paper = fact.subject != LIBRARY
        if not 0 <= fact.clock <= LATEST_CLOCK or (is_of_paper and not is_uid(fact.subject)):
            return False
        value = json.loads(fact.value)
        if shape := (OF_PAPERS if is_of_paper else OF_LIBRARY).get(fact.kind):
            return _fits_row(fact, shape, value)
        return fact.kind not in _CHECKS or _CHECKS[fact.kind](fact, value)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return False  # a check met a value of another type


def _fits_row(fact: Fact, shape: Shape, value: Any) -> bool:
    key = json.loads(fact.item)
    if not (_fits(key, shape.key.values()) and as_json(key) == fact.item):
        return False
    if fact.field.startswith(WORDING):
        return is_text(value)
    if fact.field.startswith(VERSION):
        is_named = is_name(value["by"]) and is_text(value.get("heir", ""))
        return is_named and all(
            is_text(parent) and _fits(splice, (is_count, is_count, is_text))
            for parent, splice in value["parents"].items()
        )
    if fact.field not in shape.parts or (value is None and not fact.field):
        return True
    if not _fits(value, shape.parts[fact.field].values()):
        return False
    row = dict(zip(shape.parts[fact.field], value, strict=True))
    return "rects" not in row or not row["page"] or bool(json.loads(row["rects"]))


def _fits(values: Any, checks: Any) -> bool:
    pairs = zip(values, checks, strict=True)
    return type(values) is list and all(check(value) for value, check in pairs)


def is_name(value: Any) -> bool:
    """Whether a value can be a computer's name or a writer's id."""
    return type(value) is str and 0 < len(value) <= 64 and value.isprintable()


def _is_record(fact: Fact, record: Any) -> bool:
    return (
        is_text(record["origin"])
        and is_time(record["added_at"])
        and is_count(record["rank"])
        and is_texts(record["keys"])
        and is_name(record.get("by", "?"))
        and all(FIELDS[name](value) for name, value in record["fields"].items() if name in FIELDS)
    )


def _is_field(fact: Fact, value: Any) -> bool:
    return fact.field not in FIELDS or value is None or _fits(value, [FIELDS[fact.field]])


_CHECKS: dict[str, Callable[[Fact, Any], bool]] = {
    RECORD: _is_record,
    FILL: _is_field,
    EDIT: _is_field,
    SAME: lambda fact, value: is_uid(fact.subject) and is_uid(fact.item),
    RESERVED: lambda fact, value: is_texts(value) and is_uid(value[0]),
    KNOWN: lambda fact, value: is_texts(value),
    REMOVED: lambda fact, value: value is None or is_texts(value),
}
