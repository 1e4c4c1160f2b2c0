"""How a list without numbers shows where an entry begins."""

import re
from itertools import pairwise
from statistics import median_low

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.lines import Line, words_of

_KEY = re.compile(r"\[[^\[\]]{1,14}\d\d[a-z]?\]")
_AFTER_A_RULE = re.compile(r"(?:and )?[.,:] ")  # which stands for the same authors, and is no text
_LAST_NUMBER = re.compile(r"\d[a-z]?\)?\.$")
_ALIGNED = 0.3  # font sizes
_SAMPLE = 60  # lines from which a list's style is taken
_LONGEST_ENTRY = 12  # lines that are looked at


class Style:
    def __init__(self, sample: list[list[Line]]) -> None:
        self.first = sample[0][0]
        self.slack = _ALIGNED * self.first.size
        self.has_keys = bool(_KEY.match(self.first.text))
        pairs = [pair for block in sample for pair in pairwise(block)][:_SAMPLE]
        self.indent = self._indent_in(pairs)  # of an entry's later lines, which may be below 0
        drops = sorted(above.base - below.base for above, below in pairs)
        self._pitch = drops[len(drops) // 5] if drops else 1.2 * self.first.size
        self._is_spaced = 8 * sum(self._is_apart(*pair) for pair in pairs) > len(pairs)

    def _indent_in(self, pairs: list[tuple[Line, Line]]) -> float:
        shifts = [(below.left - above.left, above) for above, below in pairs]
        shifts = [each for each in shifts if abs(each[0]) > self.slack]
        if not shifts or 8 * len(shifts) < min(len(pairs), 24):
            return 0
        width = median_low(abs(shift) for shift, _ in shifts)
        # An entry's first line is the one that follows a full stop.
        votes = sum(above.text.endswith(".") == (shift < 0) for shift, above in shifts)
        return width if 2 * votes >= len(shifts) or shifts[0][0] > 0 else -width

    def _is_apart(self, above: Line, below: Line) -> bool:
        return above.base - below.base > self._pitch + self.slack / 2

    def margin_of(self, block: list[Line]) -> float | None:
        """Where a block's entries begin, if its indents show that."""
        for above, below in pairwise(block):
            if self.indent and abs(abs(above.left - below.left) - abs(self.indent)) < self.slack:
                return (min if self.indent > 0 else max)(above.left, below.left)
        return None

    def starts_at(self, margin: float, block: list[Line]) -> list[int]:
        """The lines that begin at the margin, with a key, or after more space than any entry's."""
        reach = max(self.slack, abs(self.indent) / 2)
        return [
            at
            for at, line in enumerate(block)
            if (abs(line.left - margin) < reach and not self.has_keys)
            or (self.has_keys and line.left < margin + reach and line.text.startswith("["))
            or (at and block[at - 1].base - line.base > 1.6 * self._pitch)
            or (
                at
                and _AFTER_A_RULE.match(line.text)
                and line.left > margin + self.indent + reach / 2
            )
        ]

    def starts_by_space(self, block: list[Line]) -> list[int]:
        """The lines that follow a space or, in a list that has none, an entry's end."""
        right = max(line.right for line in block)
        starts = [0]
        for at, (above, line) in enumerate(pairwise(block), 1):
            entry = block[max(starts[-1], at - _LONGEST_ENTRY) : at]
            is_last = above.right < right - 2 * above.size or _LAST_NUMBER.search(above.text[-8:])
            if self._is_apart(above, line) or (
                not self._is_spaced
                and is_last
                and signs.opens_entry(line.text)
                and signs.is_finished(entry, line)
            ):
                starts.append(at)
        return starts[1:]

    def is_entry(self, lines: list[Line]) -> bool:
        """Whether some lines read like an entry, and are more than a line of a paragraph."""
        first, last = lines[0], lines[-1]
        if first.text.startswith("[") and not self.first.text.startswith("["):
            return False
        is_whole = len(lines) > 1 or last.text.endswith(".") or not self.is_full(last)
        return is_whole and signs.is_entry(lines)

    def is_full(self, line: Line) -> bool:
        return line.right - line.left > 0.85 * (self.first.right - self.first.left) - self.indent

    def hangs(self, lines: list[Line]) -> bool:
        """Whether some lines are set as an entry is, whatever their authors look like."""
        if self.indent <= 0 or len(lines) < 2 or not self.is_full(lines[0]):
            return False
        is_indented = abs(lines[-1].left - lines[0].left - self.indent) < self.slack
        return is_indented and signs.is_dated(words_of(lines))

    def is_begun(self, lines: list[Line]) -> bool:
        """Whether some lines may be the start of an entry that the column's end cuts off."""
        is_signed = signs.opens_entry(lines[0].text) and not signs.is_prose(words_of(lines))
        return is_signed and self.is_full(lines[-1]) and len(lines) < _LONGEST_ENTRY
