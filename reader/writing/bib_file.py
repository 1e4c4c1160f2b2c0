"""A .bib file's entries, each with its place, so that one can be changed and no other byte is."""

import codecs
import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bibtexparser.model import Entry

from reader.formats.collector import Collector
from reader.formats.decoding import (
    ENCODINGS,
    decoded,
    detected,
    is_utf8_with_strays,
    stray_byte,
    with_plain_line_ends,
)
from reader.formats.fields.cleaning import RecordError, checked, tidied
from reader.formats.files import bibtex
from reader.formats.input_files import unpacked_file
from reader.records.paper import Record
from reader.system import FormatError, Message

# UTF-32's mark begins as UTF-16's does, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_COMMENT = re.compile(r"[ \t]{0,200}%")
_COMMENT_OR_ITS_BLOCK = re.compile(r"[ \t]{0,200}(?:%|@comment\b)", re.IGNORECASE)
_REMARK = re.compile(r'(?<=[}"\d])\s*+%')
_BEFORE_BRACE = re.compile(r".(?=[{}])")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LETTERS_PER_STRAY = 100  # with fewer, a file that fits no encoding is not text


class FieldPlace(NamedTuple):
    """Where a field stands in its entry's source. The value includes its braces or quotes."""

    start: int
    name_end: int
    value_start: int
    end: int


class _Text:
    """A file's text as it is, and with the plain line ends that the BibTeX reader takes."""

    def __init__(self, exact: str) -> None:
        self.exact, self.plain = exact, with_plain_line_ends(exact)
        self._returns: list[int] = []  # for each "\r" that was dropped, where its line now ends
        for end in re.finditer(r"\r\r?\n", exact):
            self._returns += [end.start() - len(self._returns)] * (len(end[0]) - 1)
        self.line_starts = [0, *(end.end() for end in re.finditer("\n", self.plain))]

    def is_comment(self, line: int, opening: re.Pattern[str] = _COMMENT) -> bool:
        return bool(opening.match(self.plain, self.line_starts[line - 1]))

    def exact_offset(self, plain_offset: int) -> int:
        return plain_offset + bisect_left(self._returns, plain_offset)


@dataclass
class BibEntry:
    key: str
    entry_type: str  # in lower case
    line: int
    fields: Mapping[str, str]  # as TeX, with @strings expanded and what a crossref hands down
    _plain_start: int
    _plain_end: int
    _text: _Text = field(repr=False)
    _block: Entry = field(repr=False)

    @cached_property
    def record(self) -> Record | None:
        """What an import would make of it, or None if it has no title."""
        try:
            record = bibtex.record_of(self.entry_type, self.key, dict(self.fields))
            return tidied(checked(record)) if record.title else None
        except RecordError:
            return None

    @property
    def start(self) -> int:
        """The offset of its "@" in `BibFile.text`."""
        return self._text.exact_offset(self._plain_start)

    @property
    def end(self) -> int:
        return self._text.exact_offset(self._plain_end)

    @property
    def source(self) -> str:
        return self._text.exact[self.start : self.end]

    def places(self) -> list[FieldPlace]:
        """Of its own fields, in their order. One that is commented out is not among them."""
        raw, places = self._block.raw or "", []
        shift, position = self._plain_end - len(raw), raw.find(",") + 1
        for each in self._block.fields:
            name = each.key.rpartition("\n")[2].strip()
            name_end = raw.index(each.key, position) + len(each.key)
            value_start = raw.index(each.value, raw.index("=", name_end) + 1)
            position = value_start + len(each.value)
            if not name.startswith("%"):
                # A comment may follow a value that has no comma after it.
                remark = _REMARK.search(each.value, max(map(each.value.rfind, '{}"')) + 1)
                value_end = value_start + remark.start() if remark else position
                plain = (name_end - len(name), name_end, value_start, value_end)
                exact = (self._text.exact_offset(shift + at) - self.start for at in plain)
                places.append(FieldPlace(*exact))
        return places


@dataclass
class BibFile:
    path: Path
    entries: list[BibEntry]
    problems: list[str]  # each names the line of an entry that could not be read
    notices: list[str]
    text: str = field(repr=False)  # with the file's own line ends, and no byte order mark
    _codec: str
    _data: bytes = field(repr=False)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self._data).hexdigest()

    def can_hold(self, text: str) -> bool:
        """Whether the file's encoding has every letter of a text."""
        try:
            self._encoded(text)
        except UnicodeEncodeError:
            return False
        return True

    def with_sources(self, sources: Mapping[int, str]) -> bytes:
        """The file with a new source for the entries at some indexes.

        The rest is copied as bytes, since some encodings spell one letter in two ways.
        """
        chunks, copied, done = list[bytes](), 0, 0  # in bytes, and in characters
        position = len(_mark_of(self._data))
        for index in sorted(sources):
            entry = self.entries[index]
            position += len(self._encoded(self.text[done : entry.start]))
            chunks += self._data[copied:position], self._encoded(sources[index])
            position += len(self._encoded(entry.source))
            copied, done = position, entry.end
        if position + len(self._encoded(self.text[done:])) != len(self._data):
            raise FormatError(
                "{file} cannot be mended in its encoding. Save it as UTF-8, and check it again.",
                file=self.path.name,
            )
        return b"".join([*chunks, self._data[copied:]])

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "surrogateescape")


def read_bib(
    path: Path, encoding: str = "", check: Callable[[str], object] = lambda text: None
) -> BibFile:
    """With no `encoding` it is guessed, and a notice says so. There may be no entries at all.

    `check` may refuse the text before it is parsed.
    """
    data = unpacked_file(path)
    text, codec, notices = _decoded(data, path.name, encoding)
    check(text)
    entries, problems = entries_in(text, path.name)
    return BibFile(path, entries, problems, notices, text, codec, data)


def entries_in(source: str, name: str) -> tuple[list[BibEntry], list[str]]:
    """The entries of a text, and a problem for each that is broken. Comments hold neither."""
    text = _Text(source)
    collector, entries, end = _Problems(name, text), [], 0
    for line, entry_type, key, fields, block in bibtex.entries(text.plain, collector):
        earliest = max(end, text.line_starts[line - 1])
        start, end = _span_of(block, text.plain, earliest)
        later_lines = range(line + 1, line + 1 + text.plain.count("\n", start, end))
        is_after_sign = "%" in text.plain[earliest:start].rpartition("}")[2]
        if not (is_after_sign and all(map(text.is_comment, later_lines))):
            entries.append(BibEntry(key, entry_type, line, fields, start, end, text, block))
    return entries, collector.problems()


class _Problems(Collector):
    def __init__(self, name: str, text: _Text) -> None:
        super().__init__(name)
        self._text = text

    def skip(self, line: int, cause: str) -> None:
        if not self._text.is_comment(line, _COMMENT_OR_ITS_BLOCK):
            super().skip(line, cause)


def _span_of(block: Entry, text: str, earliest: int) -> tuple[int, int]:
    """The reader hides backslashes before braces, and adds the comma after a missing key."""
    raw = block.raw or ""
    spellings = [raw] if block.key else [raw, raw.replace(",", "", 1)]
    start = earliest - 1
    while True:
        start = text.index("@", start + 1)
        for each in spellings:
            written = text[start : start + len(each)]
            if written == each or _BEFORE_BRACE.sub("", written) == _BEFORE_BRACE.sub("", each):
                return start, start + len(each)


def _mark_of(data: bytes) -> bytes:
    return next((mark for mark in _MARKS if data.startswith(mark)), b"")


def _decoded(data: bytes, name: str, encoding: str) -> tuple[str, str, list[str]]:
    """The text without its byte order mark, the codec that gives its bytes back, and notices."""
    marked = _MARKS.get(_mark_of(data), "")
    if encoding and not marked:
        return decoded(data, name, encoding), encoding, []
    # bibtex does not mind a stray byte, so it is kept as it is.
    text = data.decode("utf-8-sig", "surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    if marked == "utf-8" or (not marked and is_utf8_with_strays(data)):
        return text, "utf-8", stray_byte(text, name) if strays else []
    if marked:
        return decoded(data, name, marked).removeprefix("\ufeff"), marked, []
    try:
        guessed, guess = detected(data, name)
    except FormatError:
        if "\0" in text or not 0 < strays * _LETTERS_PER_STRAY < len(text):
            raise
        return text, "utf-8", stray_byte(text, name)
    if not guess:
        return guessed, "utf-8", []
    notice = Message(
        "The encoding of {file} was guessed to be {encoding}.", file=name, encoding=ENCODINGS[guess]
    )
    return guessed, guess, [notice]
