"""The lines that set two wordings of a passage apart, until the user chooses between them.

They stand in the text itself, so a conflict is undone, exported and synced with its note. They
have no words, as computers with different languages must write the same.
"""

import re
from collections.abc import Sequence

OPENING = "▼▼ "  # before the name of the computer that wrote what follows
CLOSING = "▲▲"
_TYPED_ON = re.compile(f"^{CLOSING} ?(?=.)", re.MULTILINE)  # words after it, in its line


def condition(column: str) -> str:
    """`has_conflict` as SQL. Two indexes in store/schema.py must repeat this text to be used."""
    return f"instr(char(10) || {column}, char(10) || '{OPENING}')"


def has_conflict(text: str) -> bool:
    return f"\n{OPENING}" in f"\n{text}"


def marked(wordings: Sequence[tuple[str, list[str]]]) -> list[str]:
    """A conflict's lines, from each side's name and lines. A nested conflict keeps its names."""
    result: list[str] = []
    for name, lines in wordings:
        if not lines[0].startswith(OPENING):
            is_taken = OPENING + name in result
            result.append(f"{OPENING}{name}{' (2)' * is_taken}")
        result += lines[:-1] if lines[-1] == CLOSING else lines
    return [*result, CLOSING]


def passages(lines: Sequence[str]) -> list[range]:
    """The line numbers of each conflict, with its marker lines."""
    found, start = [], None
    for number, line in enumerate(lines):
        if start is None and line.startswith(OPENING):
            start = number
        elif start is not None and line == CLOSING:
            found.append(range(start, number + 1))
            start = None
    return found


def names(text: str) -> list[str]:
    openings = (line for line in text.split("\n") if line.startswith(OPENING))
    return list(dict.fromkeys(line.removeprefix(OPENING) for line in openings))


def settled(text: str, chosen: str | None) -> str:
    """The text with only the `chosen` computer's wordings, or with None all, and no markers.

    A passage that lacks that name, or its closing line, stays a conflict.
    """
    lines = _TYPED_ON.sub(f"{CLOSING}\n", text).split("\n")
    if chosen is None:
        return "\n".join(line for line in lines if line != CLOSING and not line.startswith(OPENING))
    result, done = [], 0
    for place in passages(lines):
        if OPENING + chosen in (passage := lines[place.start : place.stop - 1]):
            result += lines[done : place.start] + _wording(passage, chosen)
            done = place.stop
    return "\n".join(result + lines[done:])


def _wording(passage: list[str], name: str) -> list[str]:
    lines, is_wanted = [], False
    for line in passage:
        if line.startswith(OPENING):
            is_wanted = line == OPENING + name
        elif is_wanted:
            lines.append(line)
    return lines
