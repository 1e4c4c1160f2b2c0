"""The entries that a document has of its own: in its other bibliographies, or in its text."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from reader.records.paper import Record
from reader.system import FormatError, cause_of, limits
from reader.writing.bib_file import BibEntry, entries_in, read_bib
from reader.writing.documents.document import Bibliography, Document
from reader.writing.documents.source_files import SourceFiles, no_such_file, real, text_of

Defined = BibEntry | Record | None  # None where only the key is known

_MOST_READ_WHOLE = 1_000_000  # bytes
_ENTRY = re.compile(r"\n[ \t]*@\w+[ \t]*[{(]\s*+([^\s,{}=]++)\s*+,")
_NEEDED = re.compile(r"@(?i:string)|\n[ \t]*+(?i:ids)[ \t]*=")


def record_of(entry: Defined) -> Record | None:
    return entry.record if isinstance(entry, BibEntry) else entry


def aliases_of(entry: BibEntry) -> list[str]:
    """The further keys by which biber knows an entry."""
    return entry.fields.get("ids", "").replace(",", " ").split()


class OtherEntries:
    def __init__(self, files: SourceFiles, output: Path | None, cited: Iterable[str]) -> None:
        self._cited = {key.lower() for key in cited}
        self._files, self._output = files, output and real(output)
        self._read: dict[Path, dict[str, Defined]] = {}
        self._bytes = 0
        self.names_output = False
        self.problems: list[str] = []

    def of(self, document: Document) -> dict[str, Defined]:
        defined: dict[str, Defined] = dict.fromkeys(document.defined)
        for named in {each.name: each for each in document.bibliographies}.values():
            try:
                defined |= self._entries(named)
            except FormatError as error:
                self.problems.append(named.place.says(error.message))
        if document.processor == "biber":
            entries = [each for each in defined.values() if isinstance(each, BibEntry)]
            defined |= {alias: each for each in entries for alias in aliases_of(each)}
        return defined

    def _entries(self, named: Bibliography) -> dict[str, Defined]:
        if named.text is not None:
            return self._by_key(named.text, *entries_in(named.text, named.name))
        for path in named.candidates:
            if real(path) == self._output:
                self.names_output = True
                return {}
            if self._files.find([path]):
                break
        else:
            found, is_part_of_tex = self._files.find_with_tex(named.name)
            if is_part_of_tex and not found:
                return {}
            if not found:
                raise FormatError(no_such_file(named.name))
            path = found
        if real(path) == self._output:
            self.names_output = True
        elif real(path) not in self._read:
            self._read[real(path)] = self._file(path)
        return self._read.get(real(path), {})

    def _file(self, path: Path) -> dict[str, Defined]:
        try:
            self._bytes += path.stat().st_size
            if self._bytes > limits.BIBLIOGRAPHY_BYTES:
                raise FormatError(
                    "{file} was not read, as a document’s bibliographies may hold {limit:,} MB.",
                    file=str(path),
                    limit=limits.BIBLIOGRAPHY_BYTES // 1_000_000,
                )
            if path.suffix.lower() in (".json", ".yaml", ".yml"):
                return _csl_entries(text_of(path.read_bytes(), path), path)
            if path.stat().st_size > _MOST_READ_WHOLE:
                text = self._only_cited(text_of(path.read_bytes(), path))
                return self._by_key(text, *entries_in(text, path.name))
        except OSError as error:
            raise FormatError(
                "{file} cannot be read: {cause}.", file=str(path), cause=cause_of(error)
            ) from error
        file = read_bib(path)
        return self._by_key(file.text, file.entries, file.problems)

    def _only_cited(self, text: str) -> str:
        """A .bib with its other entries blanked, as people name a whole anthology for a few."""
        starts = list(_ENTRY.finditer(text))
        ends = [*(each.start() for each in starts[1:]), len(text)]
        parts = [text[: starts[0].start()] if starts else text]
        for start, end in zip(starts, ends, strict=False):
            block = text[start.start() : end]
            is_needed = start[1].lower() in self._cited or _NEEDED.search(block)
            parts.append(block if is_needed else "\n" * block.count("\n"))
        return "".join(parts)

    def _by_key(
        self, text: str, entries: list[BibEntry], problems: list[str]
    ) -> dict[str, Defined]:
        """A broken entry keeps its key, or the library's paper of that key would stand in."""
        self.problems += problems
        begun: dict[str, Defined] = dict.fromkeys(_ENTRY.findall(f"\n{text}") if problems else ())
        return begun | {entry.key: entry for entry in entries}


def _csl_entries(text: str, path: Path) -> dict[str, Defined]:
    try:
        is_json = path.suffix.lower() == ".json"
        data: Any = json.loads(text) if is_json else next(yaml.load_all(text, yaml.BaseLoader), [])
        items = data["references"] if isinstance(data, dict) else data
        return {
            str(item["id"]): Record(title=title) if isinstance(title, str) else None
            for item in items
            for title in [item.get("title")]
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, yaml.YAMLError):
        raise FormatError("{file} is not a list of CSL references.", file=str(path)) from None
