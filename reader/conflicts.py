"""The lines that set two wordings of a passage apart, until the user chooses between them.

They stand in the text itself, so a conflict is undone, exported and synced with its note. They
have no words, as computers with different languages must write the same.
"""

from collections.abc import Sequence

OPENING = "▼▼ "  # before the name of the computer that wrote what follows
CLOSING = "▲▲"


def condition(column: str) -> str:
    """`has_conflict`, in SQL."""
    return f"instr(char(10) || {column}, char(10) || '{OPENING}')"


def has_conflict(text: str) -> bool:
    return f"\n{OPENING}" in f"\n{text}"


def marked(wordings: Sequence[tuple[str, list[str]]]) -> list[str]:
    """Each is a name and its lines. One that is a conflict itself keeps the names that it has."""
    result: list[str] = []
    for name, lines in wordings:
        if not lines[0].startswith(OPENING):
            is_taken = OPENING + name in result
            result.append(f"{OPENING}{name}{' (2)' * is_taken}")
        result += lines[:-1] if lines[-1] == CLOSING else lines
    return [*result, CLOSING]


def names(text: str) -> list[str]:
    openings = (line for line in text.split("\n") if line.startswith(OPENING))
    return list(dict.fromkeys(line.removeprefix(OPENING) for line in openings))


def settled(text: str, chosen: str | None) -> str:
    """With the wordings of one name, or with None all of them.

    A passage that lacks that name, or its closing line, stays a conflict.
    """
    result: list[str] = []
    passage: list[str] = []
    for line in text.split("\n"):
        if chosen is None:
            result += [line] * (line != CLOSING and not line.startswith(OPENING))
        elif passage and line == CLOSING:
            result += _wording(passage, chosen) if OPENING + chosen in passage else [*passage, line]
            passage = []
        else:
            (passage if passage or line.startswith(OPENING) else result).append(line)
    return "\n".join(result + passage)


def _wording(passage: list[str], name: str) -> list[str]:
    lines, is_wanted = [], False
    for line in passage:
        if line.startswith(OPENING):
            is_wanted = line == OPENING + name
        elif is_wanted:
            lines.append(line)
    return lines
