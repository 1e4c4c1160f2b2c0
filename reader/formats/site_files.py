"""Joins a conference site's list of papers and its file of abstracts, if they share a folder."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from reader.formats.fields.venues import venue_in_file_name
from reader.formats.files.schedules import event_in
from reader.formats.files.site_abstracts import LoneAbstractsError
from reader.records.paper import Parsed
from reader.system import FormatError, Message, limits

_HEAD_BYTES = 50_000
_LIST = re.compile(rb'"(?:eventtype|virtualsite_url)"\s*:')
_ABSTRACTS = re.compile(rb'\A[\s\xef\xbb\xbf]*\{\s*"\d+"\s*:')


def read_pair(path: Path, read: Callable[[Path], Parsed]) -> Parsed:
    """Read a file with `read`, joining a conference's list and its abstracts if it is either."""
    try:
        parsed = read(path)
    except LoneAbstractsError as abstracts:
        for other, content in _beside(path, _LIST, read):
            if isinstance(content, Parsed) and (joined := _joined(content, abstracts, other)):
                return joined
        raise
    # A library's export keeps the events' keys too, and has uids.
    events = [
        record
        for record in parsed.records
        if not record.uid and any(map(event_in, record.identifiers))
    ]
    if 2 * sum(bool(record.abstract) for record in events) >= len(events):
        return parsed
    for other, content in _beside(path, _ABSTRACTS, read):
        if isinstance(content, LoneAbstractsError):
            if joined := _joined(parsed, content, other):
                return joined
        elif isinstance(content, FormatError):
            parsed = replace(parsed, notices=[*parsed.notices, content.message])
    notice = Message(
        "{file} lacks abstracts. The conference's site has them in a second file, whose name ends"
        " in “abstracts.json”: import that too.",
        file=path.name,
    )
    return replace(parsed, notices=[*parsed.notices, notice])


def _joined(papers: Parsed, abstracts: LoneAbstractsError, other: Path) -> Parsed | None:
    keys = ((key, at) for at, record in enumerate(papers.records) for key in record.identifiers)
    texts, problems = abstracts.shared_out(keys)
    if not texts:
        return None
    records = [
        replace(record, abstract=record.abstract or texts.get(at, ""))
        for at, record in enumerate(papers.records)
    ]
    notice = Message("{file} is in the same folder, and was read too.", file=other.name)
    return Parsed(records, papers.problems + problems, [*papers.notices, notice])


def _beside(
    path: Path, start: re.Pattern[bytes], read: Callable[[Path], Parsed]
) -> Iterator[tuple[Path, Parsed | FormatError]]:
    """The JSON files beside `path` that match `start`, those named for its conference first."""
    edition = venue_in_file_name(path.name)
    named, unnamed = [], []
    for other in sorted(path.parent.glob("*.json*"), reverse=True):
        theirs = venue_in_file_name(other.name)
        if theirs[0] and theirs == edition:
            named.append(other)
        elif not (theirs[0] and edition[0]):
            unnamed.append(other)
    for other in (named + unnamed)[: limits.FILES_BESIDE]:
        if other != path and start.search(_head(other)):
            try:
                yield other, read(other)
            except FormatError as error:
                yield other, error


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            return b""
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except (OSError, EOFError, zlib.error):  # the user did not choose this file
        return b""
