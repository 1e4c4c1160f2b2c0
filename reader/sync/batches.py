"""A batch of facts as a file's bytes.

It is gzip, whose checksum shows damage. The first line is a JSON object that gives the format and
the writer. Each other line is a fact: a JSON list of all but its value, a tab, and the value.
"""

import gzip
import hashlib
import io
import json
import secrets
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from reader import limits
from reader.errors import FormatError
from reader.messages import Message, size_text
from reader.sync.facts import Fact, as_json, is_name, is_sound

FORMAT = 1
_LONGEST_HEADING = 10_000
_GZIP = b"\x1f\x8b"


class Batch(NamedTuple):
    writer: str
    computer: str
    facts: list[Fact]


class IncompleteError(FormatError):
    """The rest of the file may be on its way."""


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def may_be_batch(start: bytes) -> bool:
    return start.startswith(_GZIP)


def encode(writer: str, computer: str, facts: Iterable[Fact]) -> bytes:
    # The salt gives a batch that is written again a new name, so that no file is ever replaced.
    heading = {"format": FORMAT, "writer": writer, "computer": computer}
    lines = [as_json({**heading, "salt": secrets.token_hex(8)})]
    lines += (f"{as_json(fact[:5])}\t{fact.value}" for fact in facts)
    return gzip.compress("\n".join(lines).encode(), 3, mtime=0)


def decode(data: bytes) -> Batch:
    """Raises a `FormatError` whose message is the cause."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            writer, computer = _heading(file.readline(_LONGEST_HEADING))
            body = file.read(limits.SYNC_BATCH_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise IncompleteError(Message("it is incomplete or damaged")) from error
    if len(body) > limits.SYNC_BATCH_BYTES:
        raise too_large()
    lines = enumerate(io.BytesIO(body), 2)
    return Batch(writer, computer, [_fact(line, number) for number, line in lines])


def too_large() -> FormatError:
    return FormatError(Message("it holds over {limit}", limit=size_text(limits.SYNC_BATCH_BYTES)))


def _heading(line: bytes) -> tuple[str, str]:
    if not line:
        raise EOFError
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        heading = None
    match heading:
        case {"format": int(version)} if version > FORMAT:
            raise FormatError(Message("it is from a newer Abstract Reader, so update this one"))
        case {"format": 1, "writer": writer, "computer": name} if all(map(is_name, (writer, name))):
            return writer, name
    raise FormatError(Message("it was not written by Abstract Reader"))


def _fact(line: bytes, number: int) -> Fact:
    try:
        start, _, value = line.decode().removesuffix("\n").partition("\t")
        fact = Fact._make([*json.loads(start), value])
        if is_sound(fact):
            return fact
    except (ValueError, TypeError, RecursionError):
        pass
    raise FormatError(Message("line {number:,} is not a valid change", number=number))
