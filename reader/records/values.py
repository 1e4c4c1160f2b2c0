"""Checks of single values that come from outside, as in an export or a sync batch.

A check may also raise for a value of the wrong type. To loosen one that sync uses, or to raise a
limit that it reads, raise `sync.batches.FORMAT`: a release refuses a batch for one bad value.
"""

import json
import re
from collections.abc import Callable
from typing import Any

from reader.system import limits

Check = Callable[[Any], bool]
_LONGEST_TEXT = 4 * limits.FIELD_CHARACTERS  # as merging may join several


def is_text(value: Any) -> bool:
    """Raises for half of a surrogate pair, which no file can hold."""
    is_short = type(value) is str and len(value) <= _LONGEST_TEXT
    return is_short and (value.isascii() or bool(value.encode()))


def below(bound: float) -> Check:
    return lambda value: type(value) in (int, float) and abs(value) < bound


def one_of(*allowed: object) -> Check:
    return lambda value: any(type(value) is type(each) and value == each for each in allowed)


def or_none(check: Check) -> Check:
    return lambda value: value is None or check(value)


def matches(pattern: str) -> Check:
    return lambda value: type(value) is str and bool(re.fullmatch(pattern, value))


is_uid = matches("[0-9a-f]{32}")
is_coordinate = below(1e9)  # in points, or in characters into a page


def is_page(value: Any) -> bool:
    return type(value) is int and 1 <= value <= limits.PDF_PAGES


def is_rects(text: Any) -> bool:
    """Whether a text is the JSON of a highlight's rectangles."""
    rects = json.loads(text)
    return type(rects) is list and all(
        len(rect) == 5 and is_page(rect[0]) and all(map(is_coordinate, rect)) for rect in rects
    )
