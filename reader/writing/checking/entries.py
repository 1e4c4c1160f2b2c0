"""The entries of a file to check: a .bib, or a bibliography that is already set, as a .bbl is."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reader.formats import input_files
from reader.records.paper import Record
from reader.system import FormatError, limits
from reader.writing.bib_file import read_bib

_NOT_CITED = ("xdata", "set")
_ITEM = re.compile(r"\\(?:bibitem\s*(?:\[[^\0]{0,2000}?\]\s*)?|entry)\{([^{}]{0,300})\}")
_ANY_START = re.compile(r"@(?!(?i:string|comment|preamble))\w++[ \t]*+[{(]|\\bibitem|\\entry\{")
_MONTH = re.compile(r"(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?")
_DOCUMENT = re.compile(r"\\(?:documentclass|section|cite[a-z]*|input|bibliography)\b")


class Entry(NamedTuple):
    key: str
    line: int
    record: Record  # with no title if the entry has none
    fields: Mapping[str, str]  # as TeX


class Bibliography(NamedTuple):
    name: str
    entries: list[Entry | None]  # None in place of what only hands fields down to others
    problems: list[str]
    notices: list[str]
    sha256: str  # "" unless it is a .bib, as only that can be mended


def read_bibliography(path: Path, encoding: str) -> Bibliography:
    _refuse_pdf(path)
    file = read_bib(path, encoding, partial(_check_count, path.name))
    if file.entries:
        parents = {each.fields.get("crossref", "").lower() for each in file.entries} - {""}
        entries = [
            None
            if each.entry_type in _NOT_CITED or each.key.lower() in parents
            else Entry(each.key, each.line, each.record or Record(), each.fields)
            for each in file.entries
        ]
        return Bibliography(path.name, entries, file.problems, file.notices, file.sha256)
    if _ITEM.search(file.text):
        return _typeset(file.text, path.name)
    raise _no_entries(path.name, file.text, file.problems)


def _check_count(name: str, text: str) -> None:
    if (count := sum(1 for _ in _ANY_START.finditer(text))) > limits.CHECKED_ENTRIES:
        raise FormatError(
            "{file} has {count:,} entries, and the limit for a check is {limit:,}.",
            file=name,
            count=count,
            limit=limits.CHECKED_ENTRIES,
        )


def _refuse_pdf(path: Path) -> None:
    if path.suffix.lower() == ".pdf" and path.is_file():
        raise FormatError("{file} is a PDF. Check the paper’s .bib or .bbl file.", file=path.name)


def _typeset(text: str, name: str) -> Bibliography:
    """The items of a .bbl, or of a document that holds its own `thebibliography`."""
    items, sources = list(_ITEM.finditer(text)), dict[str, tuple[int, str]]()
    line, position = 1, 0
    for item, end in zip(items, [*(it.start() for it in items[1:]), len(text)], strict=True):
        line, position = line + text.count("\n", position, item.start()), item.start()
        sources.setdefault(item[1].strip(), (line, text[item.end() : end]))
    start = max(text.find("\\begin{thebibliography}"), 0)
    parsed = input_files.read_text("\n" * text.count("\n", 0, start) + text[start:], name)
    entries: list[Entry | None] = [
        _item(record, *sources.get(record.citation_key, (1, ""))) for record in parsed.records
    ]
    return Bibliography(name, entries, parsed.problems, parsed.notices, "")


def _item(record: Record, line: int, source: str) -> Entry:
    """What follows the title serves as a note, as it may speak of a workshop or a talk."""
    last_word = "".join(re.findall(r"[a-z]+", record.title.lower())[-1:])
    note = source.lower().split(last_word or "\0", 1)[-1]
    venue = "" if _MONTH.fullmatch(record.venue) else record.venue
    cited = replace(record, venue=venue, second_hand=False)
    return Entry(record.citation_key, line, cited, {"note": note})


def _no_entries(name: str, text: str, problems: list[str]) -> FormatError:
    if problems:
        return FormatError("No entry could be read. {cause}", cause=problems[0])
    if not text.strip():
        return FormatError("{file} is empty.", file=name)
    if _DOCUMENT.search(text):
        return FormatError(
            "{file} is a LaTeX document. Check the .bib file that it names, or its .bbl.", file=name
        )
    return FormatError("{file} has no BibTeX entries. Check a .bib or a .bbl file.", file=name)
