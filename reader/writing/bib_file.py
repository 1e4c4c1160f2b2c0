"""A .bib file's entries, each with its place, so that one can be changed and no other byte is."""

import codecs
import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bibtexparser.model import Entry, ParsingFailedBlock, String

from reader.formats.collector import Collector
from reader.formats.decoding import ENCODINGS, decoded, detected, with_plain_line_ends
from reader.formats.fields.cleaning import RecordError, checked, tidied
from reader.formats.files import bibtex
from reader.formats.input_files import unpacked_file
from reader.records.paper import Record
from reader.system import Message

# UTF-32's mark begins as UTF-16's does, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LINE_END = re.compile(r"\r\r?\n|\r|\n")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Edit(NamedTuple):
    """New text for a stretch of `BibFile.text`."""

    start: int
    end: int
    text: str


class FieldPlace(NamedTuple):
    """Where a field stands in `BibFile.text`. Its value includes the braces or quotes."""

    name: str  # in lower case
    start: int
    value_start: int
    end: int


@dataclass
class BibEntry:
    key: str
    entry_type: str  # in lower case
    line: int
    fields: Mapping[str, str]  # as TeX, with @strings expanded and what a crossref hands down
    start: int  # of its "@" in `BibFile.text`
    _text: str = field(repr=False)
    _block: Entry = field(repr=False)

    @cached_property
    def record(self) -> Record | None:
        """What an import would make of it, or None if it has no title."""
        record = bibtex.record_of(self.entry_type, self.key, dict(self.fields))
        try:
            return tidied(checked(record)) if record.title else None
        except RecordError:
            return None

    @property
    def source(self) -> str:
        return self._text[self.start : self.end]

    @cached_property
    def end(self) -> int:
        raw = self._block.raw or ""
        opening = self._opening - self.start
        # The reader gives an entry that has no key the comma that it lacks.
        was_given_comma = raw[opening + 1] == "," != self._text[self._opening + 1]
        return self.start + len(raw) - was_given_comma

    @cached_property
    def _opening(self) -> int:
        return self.start + len(re.split(r"[{(]", self._block.raw or "", maxsplit=1)[0])

    @cached_property
    def places(self) -> list[FieldPlace]:
        """Its own fields, in the file's order. Those that are commented out are not among them."""
        raw, places = self._block.raw or "", []
        shift = self.end - len(raw)
        position = raw.find(",") + 1
        for each in self._block.fields:
            name = each.key.rpartition("\n")[2].strip()
            position = raw.index(each.key, position) + len(each.key)
            start, equals = position - len(name), raw.index("=", position)
            value_start = raw.index(each.value, equals + 1)
            position = value_start + len(each.value)
            if not name.startswith("%"):
                # A comment may follow a value that has no comma after it.
                value = re.sub(r'(?<=[}"\d])\s*%[^{}"]*\Z', "", each.value)
                offsets = (start, value_start, value_start + len(value))
                places.append(FieldPlace(name.lower(), *(shift + at for at in offsets)))
        return places


@dataclass
class BibFile:
    path: Path
    entries: list[BibEntry]
    problems: list[str]  # each names the line of an entry that could not be read
    notices: list[str]
    text: str = field(repr=False)  # with "\n" for every line end
    codec: str
    _data: bytes = field(repr=False)
    _exact_text: str = field(repr=False)  # with the file's own line ends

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

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file's own bytes, with the edits in its encoding and the line ends around them."""
        exact, chunks = self._exact_text, list[bytes]()
        copied, done = 0, 0  # in bytes, and in characters of the exact text
        position = len(_mark_of(self._data))
        for edit in sorted(edits, key=lambda each: each[:2]):
            start, end = self._exact_offset(edit.start), self._exact_offset(edit.end)
            position += len(self._encoded(exact[done:start]))
            text = (
                edit.text.replace("\n", self._line_end_at(start))
                if "\n" in edit.text
                else edit.text
            )
            chunks += self._data[copied:position], self._encoded(text)
            position += len(self._encoded(exact[start:end]))
            copied, done = position, end
        return b"".join([*chunks, self._data[copied:]])

    def _encoded(self, text: str) -> bytes:
        return text.encode(self.codec, "surrogateescape")

    def _exact_offset(self, offset: int) -> int:
        return offset + bisect_left(self._dropped_returns, offset)

    @cached_property
    def _dropped_returns(self) -> Sequence[int]:
        """For each "\\r" that `text` lacks, the offset there of its line end."""
        offsets: list[int] = []
        for end in re.finditer(r"\r\r?\n", self._exact_text):
            offsets += [end.start() - len(offsets)] * (len(end[0]) - 1)
        return offsets

    def _line_end_at(self, offset: int) -> str:
        found = _LINE_END.search(self._exact_text, offset) or _LINE_END.search(self._exact_text)
        return found[0] if found else "\n"


def read_bib(path: Path, encoding: str = "") -> BibFile:
    """With no `encoding` it is guessed, and a notice says so. There may be no entries at all."""
    data = unpacked_file(path)
    exact, codec, notices = _decoded(data, path.name, encoding)
    text, collector = with_plain_line_ends(exact), Collector(path.name)
    entries = _entries(text, collector)
    return BibFile(path, entries, collector.problems(), notices, text, codec, data, exact)


def _mark_of(data: bytes) -> bytes:
    return next((mark for mark in _MARKS if data.startswith(mark)), b"")


def _decoded(data: bytes, name: str, encoding: str) -> tuple[str, str, list[str]]:
    """The text without its byte order mark, the codec that gives its bytes back, and notices."""
    marked = _MARKS.get(_mark_of(data), "")
    if encoding and not marked:
        return decoded(data, name, encoding), encoding, []
    # Pasting leaves a few bytes of another encoding in a file of UTF-8, and bibtex does not mind.
    text = data.decode("utf-8-sig", "surrogateescape")
    if (first := _STRAY_BYTE.search(text)) and marked in ("", "utf-8"):
        strays, letters = len(_STRAY_BYTE.findall(text)), len(text.encode("ascii", "ignore"))
        if marked or 2 * strays <= len(text) - letters:
            notice = Message(
                "{file}, line {line}: A byte is not valid UTF-8, though the rest of the file is.",
                file=name,
                line=with_plain_line_ends(text[: first.start()]).count("\n") + 1,
            )
            return text, "utf-8", [notice]
    if marked:
        return decoded(data, name, marked).removeprefix("\ufeff"), marked, []
    text, guess = detected(data, name)
    if not guess:
        return text, "utf-8", []
    notice = Message(
        "The encoding of {file} was guessed to be {encoding}.", file=name, encoding=ENCODINGS[guess]
    )
    return text, guess, [notice]


def _entries(text: str, collector: Collector) -> list[BibEntry]:
    strings: dict[str, str] = {}
    lines = [0, *(each.end() for each in re.finditer("\n", text))]
    found, position = [], 0
    for line, block in bibtex._blocks(text):
        with collector.skipping_faults(line):
            if isinstance(block, String):
                strings[block.key.lower()] = bibtex._value(block.value, block.key, strings)
            elif isinstance(block, Entry):
                start = text.index("@", max(position, lines[line - 1]))
                fields = bibtex._fields(block, strings)
                found.append(
                    BibEntry(block.key, block.entry_type, line, fields, start, text, block)
                )
                position = found[-1].end
            elif isinstance(block, ParsingFailedBlock):
                raise RecordError(bibtex._BROKEN)
    by_key = {each.key.lower(): each for each in found}
    for each in found:
        if parent := by_key.get(each.fields.get("crossref", "").lower() or "\n"):
            each.fields = bibtex._handed_down(parent._block, dict(parent.fields)) | dict(
                each.fields
            )
    return found
