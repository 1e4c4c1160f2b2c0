"""Which lines of a note are fenced code."""

import re
from collections.abc import Iterator

_FENCE = re.compile(r" {0,3}(`{3,}+(?!.*`)|~{3,})(.*)")


def _with_open_fences(note: str) -> Iterator[tuple[str, str]]:
    """Each line, and the fence that is open after it."""
    opened = ""
    for line in re.findall(r".*\n|.+", note):
        if fence := _FENCE.match(line):
            if not opened:
                opened = fence[1]
            elif fence[1].startswith(opened) and not fence[2].strip():
                opened = ""
        yield line, opened


def prose_and_code(note: str) -> Iterator[tuple[str, bool]]:
    """Each line with its line break, and whether it is code or a fence."""
    before = ""
    for line, after in _with_open_fences(note):
        yield line, bool(before or after)
        before = after


def with_closed_fence(note: str) -> str:
    """A note with its open code block closed, which would swallow whatever follows the note."""
    *_, (_, opened) = ("", ""), *_with_open_fences(note)
    return f"{note}\n{opened}" if opened else note
