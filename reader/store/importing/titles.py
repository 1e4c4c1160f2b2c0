"""What a title says of a paper's identity."""

import re

from reader.formats.identifiers import letters
from reader.records.paper import Record

_DISTINCTIVE_LETTERS = 15  # "Editorial" and "Introduction" are not
_LONG_LETTERS = 35


def lacks_real_title(record: Record) -> bool:
    # A title typed by the user need not be the publisher's.
    return record.provisional_title or "title" in record.edited


def is_distinctive(title: str) -> bool:
    return _weight(title) >= _DISTINCTIVE_LETTERS


def is_long(title: str) -> bool:
    return _weight(title) >= _LONG_LETTERS


def _weight(title: str) -> int:
    # In bytes, as a Chinese character says as much as several letters.
    return len(letters(title).encode())


def numbering(title: str) -> list[str]:
    """A title's numbers, which tell "Part I" from "Part II"."""
    return re.findall(r"\d+|\b[IVX]+\b|\+", title)
