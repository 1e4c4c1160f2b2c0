"""Lists of any length as one parameter of a statement."""

import json
from collections.abc import Iterable

IN_LIST = "IN (SELECT value FROM json_each(?))"
as_json = json.JSONEncoder(ensure_ascii=False).encode


def as_list(values: Iterable[object]) -> list[str]:
    """The parameters for `IN_LIST`."""
    return [as_json(list(values))]
