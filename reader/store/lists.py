"""Lists of any length: as one parameter of a statement, or a part at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

IN_LIST = "IN (SELECT value FROM json_each(?))"
as_json = json.JSONEncoder(ensure_ascii=False).encode


def as_list(values: Iterable[object]) -> list[str]:
    """The parameters for `IN_LIST`."""
    return [as_json(list(values))]


def in_parts(values: Sequence[T], size: int = 2000) -> Iterator[Sequence[T]]:
    return (values[at : at + size] for at in range(0, len(values), size))
