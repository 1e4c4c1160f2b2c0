"""A batch of facts as a file's bytes.

It is gzip, whose checksum shows damage. The first line is a JSON object that gives the format, the
writer and its group. Each other line is a fact: a JSON list of all but its value, a tab, and the
value.
"""

import gzip
import hashlib
import io
import json
import secrets
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from reader.sync.facts import Fact, as_json, is_name, is_sound
from reader.system import FormatError, limits, size_text

FORMAT = 2
# Format 1 names no group, as all in one folder were one. This name stands for that, and so is
# never written: it means nothing in another folder.
RELEASE_2 = "release 2"
_LONGEST_HEADING = 10_000
_MOST_NAMES = 100  # in a heading. All members list the same ones, as they are sorted
GZIP = b"\x1f\x8b"


class Heading(NamedTuple):
    writer: str
    computer: str
    groups: frozenset[str]  # the names of the writer's group


class Batch(NamedTuple):
    heading: Heading
    facts: list[Fact]


class IncompleteError(FormatError):
    """A batch is cut off or damaged. The rest of it may still be on its way."""


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def encode(heading: Heading, facts: Iterable[Fact]) -> bytes:
    groups = sorted(heading.groups - {RELEASE_2})[:_MOST_NAMES]
    # The salt gives a batch that is written again a new name, so that no file is ever replaced.
    more = {"format": FORMAT, "groups": groups, "salt": secrets.token_hex(8)}
    lines = [as_json(heading._asdict() | more)]
    lines += (f"{as_json(fact[:5])}\t{fact.value}" for fact in facts)
    return gzip.compress("\n".join(lines).encode(), 3, mtime=0)


@contextmanager
def _unpacked(data: BinaryIO) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.GzipFile(fileobj=data) as file:
            yield file
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise IncompleteError("it is incomplete or damaged") from error


def heading_of(data: BinaryIO) -> Heading:
    """Read only a batch's first line. Raises as `decode` does."""
    with _unpacked(data) as file:
        return _heading(file.readline(_LONGEST_HEADING))


def decode(data: bytes) -> Batch:
    """Read and check a whole batch. Raises a `FormatError` whose message is the cause."""
    with _unpacked(io.BytesIO(data)) as file:
        heading = _heading(file.readline(_LONGEST_HEADING))
        body = file.read(limits.SYNC_BATCH_BYTES + 1)
    if len(body) > limits.SYNC_BATCH_BYTES:
        raise too_large()
    lines = enumerate(io.BytesIO(body), 2)
    return Batch(heading, [_fact(line, number) for number, line in lines])


def too_large() -> FormatError:
    return FormatError("it holds over {limit}", limit=size_text(limits.SYNC_BATCH_BYTES))


def _heading(line: bytes) -> Heading:
    if not line:
        raise EOFError
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        heading = None
    match heading:
        case {"format": int(version)} if version > FORMAT:
            raise FormatError("it is from a newer Abstract Reader, so update this one")
        case {"format": 1, "writer": writer, "computer": name} if (
            all(map(is_name, (writer, name))) and writer != RELEASE_2
        ):
            return Heading(writer, name, frozenset((writer, RELEASE_2)))
        case {"format": 2, "writer": writer, "computer": name, "groups": [_, *_] as groups} if (
            all(map(is_name, (writer, name, *groups))) and RELEASE_2 not in groups
        ):
            return Heading(writer, name, frozenset(groups))
    raise FormatError("it was not written by Abstract Reader")


def _fact(line: bytes, number: int) -> Fact:
    try:
        start, _, value = line.decode().removesuffix("\n").partition("\t")
        fact = Fact._make([*json.loads(start), value])
        if is_sound(fact):
            return fact
    except (ValueError, TypeError, RecursionError):
        pass
    raise FormatError("line {number:,} is not a valid change", number=number)
