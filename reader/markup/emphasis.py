"""Pair Markdown's asterisks and underscores.

The rules are CommonMark's, bent to what abstracts hold: `v**A**riance` and `**(a)**b` are bold,
while `a*b*c`, `A*`, `2**8` and `snake_case` are not emphasis.
"""

from dataclasses import dataclass

from reader.markup.spans import Span, Style


@dataclass
class _Opener:
    position: int
    length: int


class Emphasis:
    """Collects a paragraph's runs of markers with `add`, and styles its spans with `apply`."""

    def __init__(self, spans: list[Span]) -> None:
        self._spans = spans
        self._openers: dict[str, list[_Opener]] = {"*": [], "_": []}
        self._changes: list[tuple[int, Style, int]] = []

    def add(self, run: Span, before: str, after: str) -> None:
        """Append a run of one marker, given the characters on each side of it."""
        marker, length = run.text[0], len(run.text)
        opens, closes = _abilities(marker, length, before or " ", after or " ")
        openers = self._openers[marker]
        # Between two words, "**" after "*an " opens bold rather than closing the italics.
        if opens and closes and openers and openers[-1].length + length == 3:
            closes = False
        while closes and length and openers:
            opener = openers[-1]
            if opener.length == 1 and length == 2 and len(openers) > 1 and openers[-2].length > 1:
                openers.pop()
                continue
            if opener.length == 2 and length == 1:  # the star of "**A* search**"
                break
            used = 2 if min(length, opener.length) >= 2 else 1
            style = Style.BOLD if used == 2 else Style.ITALIC
            self._changes += [(opener.position + 1, style, 1), (len(self._spans), style, -1)]
            length -= used
            opener.length -= used
            shortened = self._spans[opener.position]._replace(text=marker * opener.length)
            self._spans[opener.position] = shortened
            if not opener.length:
                openers.pop()
        if opens and length:
            openers.append(_Opener(len(self._spans), length))
        self._spans.append(run._replace(text=marker * length))

    def apply(self) -> None:
        depths = {Style.BOLD: 0, Style.ITALIC: 0}
        previous = 0
        for position, style, step in sorted(self._changes):
            if active := Style(sum(each for each, depth in depths.items() if depth > 0)):
                self._spans[previous:position] = [
                    Span(text, own | active, link, formula)
                    for text, own, link, formula, _ in self._spans[previous:position]
                ]
            depths[style] += step
            previous = position


def _abilities(marker: str, length: int, before: str, after: str) -> tuple[bool, bool]:
    """Whether a run can open emphasis, and whether it can close it."""
    if length > 4 or before == "^":
        return False, False
    opens, closes = not after.isspace(), not before.isspace()
    if marker == "_":
        opens = opens and not before.isalnum() and before not in ")]}|$" and after not in ",.;)"
        return opens, closes and not after.isalnum()
    if before.isalnum() and after.isdigit():  # a product or a power
        return False, not before.isdigit()
    if length == 1:
        in_word = (before.isalnum() and before.isascii()) or before in ")]}|$"
        return opens and not in_word and after not in ",;)", closes
    return opens, closes or length == 2
