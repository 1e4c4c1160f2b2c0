"""Comparing and joining two wordings of a note or comment."""

from bisect import bisect_left
from typing import NamedTuple

SEPARATOR = "\n\n---\n\n"


class Splice(NamedTuple):
    """A text told by how it differs from a base: what stands between their shared start and end."""

    head: int
    tail: int
    middle: str

    @classmethod
    def of(cls, text: str, base: str) -> "Splice":
        head = _shared_start(text, base)
        tail = _shared_start(text[head:][::-1], base[head:][::-1])
        return cls(head, tail, text[head : len(text) - tail])

    def on(self, base: str) -> str:
        return base[: self.head] + self.middle + base[len(base) - self.tail :]


def _shared_start(first: str, second: str) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: not first.startswith(second[:length]))


def removed(before: str, after: str) -> str:
    """The stretch of `before` that a change took out or replaced."""
    return Splice.of(before, after).middle


def with_paragraph(text: str, paragraph: str) -> str:
    """A text that goes on after one blank line. What it had stays as it is."""
    missing = 2 - min(len(text) - len(text.rstrip("\n")), 2) if text else 0
    return text + "\n" * missing + paragraph


def parts(text: str) -> list[str]:
    """The texts that were joined to make this one."""
    return text.split(SEPARATOR) if text.strip() else []


def joined(ours: str, theirs: str) -> str:
    """Combine two wordings so that no word of either is lost.

    What was joined before is compared part by part, so texts that go back and forth stay short.
    """
    combined = parts(ours)
    for part in parts(theirs):
        if part.strip() and not has_lines(ours, part):
            within = (n for n, old in enumerate(combined) if has_lines(part, old))
            outgrown = next(within, len(combined))
            combined[outgrown : outgrown + 1] = [part]
    return SEPARATOR.join(combined)


def has_lines(text: str, lines: str) -> bool:
    """Whether `text` holds `lines`, from a line's start to a word's end.

    So "relevant" is not found in "irrelevant", nor "No" in "Novel".
    """
    text, lines = f"\n{text.lstrip()}\n", f"\n{lines.strip()}"
    place = text.find(lines)
    while place >= 0 and (lines[-1].isalnum() and text[place + len(lines)].isalnum()):
        place = text.find(lines, place + 1)
    return place >= 0


def encodable(text: str) -> str:
    """The text with any half of a surrogate pair replaced, as no file can hold one."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
