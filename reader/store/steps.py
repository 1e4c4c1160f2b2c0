"""An operation's steps as they are stored: compressed JSON Lines, with long texts cut short.

Undo acts only on a value that is still as the operation left it. So of a long text, a digest of
what was written is enough, and how the text before differed from that.
"""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from reader.records.wordings import Splice
from reader.store.lists import in_parts
from reader.store.transaction import Row, Step, Transaction

_LONG = 200
_STEPS_A_LINE = 1000  # the window cannot paint during a call to `json`, so keep them short
_CHANGED_SINCE = object()  # equal to no value in the database
_as_json = json.JSONEncoder(separators=(",", ":")).encode
_LISTS = ("keys", "versions")


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def encode(steps: Iterable[Step]) -> bytes:
    return packed([_shortened(step) for step in steps])


def packed(short: Sequence[Step]) -> bytes:
    lines = in_parts(short, _STEPS_A_LINE)
    return zlib.compress("\n".join(map(_as_json, lines)).encode(), 1)


def _shortened(step: Step) -> Step:
    for column, text in (step.after or {}).items():
        if isinstance(text, str) and len(text) > _LONG:
            before = step.before and {**step.before, column: Splice.of(step.before[column], text)}
            step = step._replace(
                before=before, after={**(step.after or {}), column: [_digest(text)]}
            )
    return step


def as_stored(data: bytes) -> Iterator[Step]:
    """The steps with their long texts still cut short, as `packed` took them."""
    lines = map(json.loads, zlib.decompress(data).splitlines())
    return (Step(table, tuple(key), *rows) for table, key, *rows in chain.from_iterable(lines))


def removed_papers(batch: bytes) -> list[dict[str, Any]]:
    """Papers that an operation removed. On a new SQLite, release 2 kept two lists as strings."""
    papers: list[dict[str, Any]] = json.loads(zlib.decompress(batch))
    return [
        paper | {name: json.loads(it) for name in _LISTS if isinstance(it := paper[name], str)}
        for paper in papers
    ]


def decode(data: bytes, transaction: Transaction) -> list[Step]:
    """The steps, with their long texts read back from the rows that still hold them."""
    return [_whole(step, transaction) for step in as_stored(data)]


def _whole(step: Step, transaction: Transaction) -> Step:
    for column, value in (step.after or {}).items():
        if isinstance(value, list):
            row, before, text = transaction.get(step.table, step.key), step.before, _CHANGED_SINCE
            if row and _digest(row[column]) == value[0]:
                text = row[column]
                before = before and {**before, column: Splice(*before[column]).on(row[column])}
            step = step._replace(before=before, after={**(step.after or {}), column: text})
    return step


def still_holds(step: Step, transaction: Transaction) -> bool:
    """Whether the row is as the step left it."""
    return agrees(transaction.get(step.table, step.key), step.after)


def agrees(row: Row | None, recorded: Row | None) -> bool:
    """Whether a row has a step's values. A step from before a migration lacks its new columns."""
    if row is None or recorded is None:
        return row is recorded
    return all(row[column] == value for column, value in recorded.items())
