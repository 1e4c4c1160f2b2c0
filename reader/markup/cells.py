"""The lines of a note that are cells of a comparison, such as `Method: distillation`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reader.markup.fences import prose_and_code
from reader.system import limits

HIGHLIGHTS = "Highlights"  # the column that shows a paper's highlights
# The name may be bold, with the colon inside or outside, and the line may be a list item.
_CELL = re.compile(
    r" {0,3}(?:[-*+] {1,4})?(?P<bold>\*\*|__)?(?P<name>[^\s:：>#|*_`\[][^:：]{0,80}?)"
    r"(?(bold)(?:(?P=bold) ?[:：]|[:：] ?(?P=bold))|[:：])[^\S\r\n]*+(?P<value>[^\r\n]*)"
)
_MOST_WORDS = 5
_PROSE = re.compile(r"[，。；！？“\"`|]|[,;!] |\]\(|\[\[|^[-+] |^\d+[.)] ")


class _Cell(NamedTuple):
    start: int  # of its line in the note
    end: int  # after the line break
    line: re.Match[str]

    @property
    def name(self) -> str:
        return self.line["name"].strip()


def column_key(name: str) -> str:
    """A column's name without case and spacing. Names with the same key are one column."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_highlights(column: str) -> bool:
    return column_key(column) == column_key(HIGHLIGHTS)


def _is_cell(line: re.Match[str]) -> bool:
    """Whether a line with a colon is a cell, not a sentence, address, time or formula."""
    name, value = line["name"].strip(), line["value"]
    is_glued = line.string[line.end("name") : line.start("value")] == ":"
    return not (
        len(name) > limits.COLUMN_CHARACTERS
        or len(name.split()) > _MOST_WORDS
        or _PROSE.search(name)
        or name.count("$") % 2
        or (is_glued and value.startswith(("//", "\\", ":")))
        or (is_glued and re.search(r"(?<!\w)\d+$", name) and value[:1].isdigit())
    )


def _cells(note: str) -> Iterator[_Cell]:
    start = 0
    for text, is_code in prose_and_code(note):
        if not is_code and (line := _CELL.match(text)) and _is_cell(line):
            yield _Cell(start, start + len(text), line)
        start += len(text)


def _cell_called(note: str, column: str) -> _Cell | None:
    """A note's first cell in a column, or None."""
    key = column_key(column)
    return next((cell for cell in _cells(note) if column_key(cell.name) == key), None)


def is_column_name(name: str) -> bool:
    return [cell.name for cell in _cells(f"{name}: value")] == [name]


def values(note: str) -> dict[str, str]:
    """The values of a note's cells, by `column_key`."""
    found: dict[str, str] = {}
    for cell in _cells(note):
        found.setdefault(column_key(cell.name), cell.line["value"].strip())
    return found


def columns(notes: Iterable[str]) -> list[str]:
    """The notes' column names, the most used first, and ties in order of appearance."""
    names: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for note in notes:
        own = {column_key(cell.name): cell.name for cell in _cells(note)}
        uses.update(own.keys())
        for key, name in own.items():
            names.setdefault(key, name)
    return [names[key] for key, _ in uses.most_common()]


def with_value(note: str, column: str, value: str) -> str:
    """A note with one cell set, or removed if empty. A new one follows the others, or leads."""
    value = " ".join(filter(None, map(str.strip, value.splitlines())))
    if cell := _cell_called(note, column):
        before, after = note[: cell.start], note[cell.end :]
        if value:
            name, rest = cell.line.string[: cell.line.start("value")], cell.line.end("value")
            gap = "" if name.endswith((" ", "：")) or cell.line["value"] else " "
            written = f"{name}{gap}{value}{cell.line.string[rest:]}"
            # Without a space after its colon, a value such as "//" would make it no cell.
            if not _cell_called(written, column):
                written = f"{name} {value}{cell.line.string[rest:]}"
            return before + written + after
        return (before + after if after else before.rstrip("\n")) if before else after.lstrip("\n")
    if not value:
        return note
    is_wide = unicodedata.east_asian_width(column[-1]) in "WF"
    line = f"{column}：{value}" if is_wide else f"{column}: {value}"
    if others := list(_cells(note)):
        last = others[-1]
        bullet = re.match(r" *(?:[-*+] +)?", last.line.string)
        end = last.start + last.line.end()
        return f"{note[:end]}\n{bullet[0] if bullet else ''}{line}{note[end:]}"
    return f"{line}\n\n{note}" if note.strip() else line


def with_column_renamed(note: str, column: str, new_name: str) -> str:
    if cell := _cell_called(note, column):
        start, end = (cell.start + place for place in cell.line.span("name"))
        return note[:start] + new_name + note[end:]
    return note
