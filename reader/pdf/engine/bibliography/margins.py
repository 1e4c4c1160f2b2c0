"""What stands around a page's text: running heads, page numbers and line numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reader.pdf.engine.bibliography.characters import FILLER, LINE_END_HYPHEN
from reader.pdf.engine.bibliography.lines import Line

_NO_DIGITS = str.maketrans("", "", "0123456789 ")
_PAGE_NUMBER = re.compile(r"(?:[Pp]age |第 ?)?[-–—·\s]*\d{1,6}(?::\d+| ?(?:of|/) ?\d+)?[-–—·\s页]*")
_GLUED_NUMBER = re.compile(rf"{LINE_END_HYPHEN}\d{{1,6}}\Z")  # of a page that ends within a word
_OUTER_LINES = 4  # at the start and end of a page's text, which may be its head or foot
_APART = 2.6  # font sizes from one line to the next, more than between two entries
_NUMBERED_LINES = 8  # in a row, to show that a page's lines are numbered
_SAMPLED_LINES = 20
_BARE_NUMBERS = re.compile(r"\n\d{1,4}\r(?:\n\d{1,4}(?:\r|\Z)){7,}")
_LINE_NUMBERS = (
    re.compile(rf"(?<![^\n{LINE_END_HYPHEN}])(\d{{1,4}})(?: |(?=\r))"),
    re.compile(rf"(?: |(?<={LINE_END_HYPHEN}))(\d{{1,4}})(?=\r|\Z)"),
)


def without_line_numbers(text: str) -> str:
    """A page's text less the numbers of its lines, as a paper under review has."""
    text = _BARE_NUMBERS.sub(lambda found: "\n".ljust(len(found[0]), FILLER), text)
    rows = text.split("\r\n")
    sample = rows[:: len(rows) // _SAMPLED_LINES + 1]
    # Each of two columns may have its numbers on its outer side.
    for pattern, edge in zip(_LINE_NUMBERS, (slice(1), slice(-1, None)), strict=True):
        if 4 * sum(row[edge].isdigit() for row in sample) < len(sample):
            continue
        numbers = list(pattern.finditer(text))
        steps = [pair for pair in pairwise(numbers) if 0 < int(pair[1][1]) - int(pair[0][1]) < 4]
        if len(steps) >= max(_NUMBERED_LINES, 0.3 * len(rows)) and _are_of_lines(text, steps):
            characters = list(text)
            for start, end in {span for pair in steps for span in _numbers_from(*pair)}:
                characters[start:end] = FILLER * (end - start)
            text = "".join(characters)
    return text


def _numbers_from(first: re.Match[str], last: re.Match[str]) -> Iterator[tuple[int, int]]:
    """The spans of two lines' numbers and of any between, which PDFium put amid their lines."""
    yield from (first.span(), last.span())
    for number in range(int(first[1]) + 1, int(last[1])):
        if (at := first.string.find(f" {number} ", first.end(), last.start())) >= 0:
            yield at, at + len(f" {number} ")


def _are_of_lines(text: str, steps: list[tuple[re.Match[str], re.Match[str]]]) -> bool:
    """Whether there is a number to each line. The labels of entries mostly follow full stops."""
    stops = sum(text.endswith(".\r\n", 0, second.start()) for _, second in steps)
    breaks = sum(text.count("\n", first.end(), second.end()) for first, second in steps)
    return stops < 0.8 * len(steps) and breaks < 1.3 * len(steps)


def _wording(line: str) -> str:
    return line.translate(_NO_DIGITS)


class Margins:
    """Knows a file's running heads by their return at the ends of its pages."""

    def __init__(self, texts: dict[int, str]) -> None:
        self._texts = texts
        self._counts: Counter[str] = Counter()
        for text in texts.values():
            first = text.split("\r\n", _OUTER_LINES)[:_OUTER_LINES]
            last = text.rsplit("\r\n", _OUTER_LINES)[-_OUTER_LINES:]
            self._counts.update(set(map(_wording, first + last)))

    def _is_running(self, line: str) -> bool:
        wording = _wording(line)
        is_repeated = len(wording) > 5 and self._counts[wording] > 1
        return is_repeated or bool(_PAGE_NUMBER.fullmatch(line))

    def inner_text(self, text: str) -> str:
        """A page's text without the running lines near its start and end."""
        lines = _GLUED_NUMBER.sub(LINE_END_HYPHEN, text.strip()).split("\r\n")
        return "\r\n".join(
            line
            for at, line in enumerate(lines)
            if _OUTER_LINES <= at < len(lines) - _OUTER_LINES or not self._is_running(line)
        )

    def inner_lines(self, lines: list[Line]) -> list[Line]:
        """A page's lines without the running ones at its top and bottom."""
        ordered = sorted(lines, key=lambda line: line.base)
        outer: set[int] = set()
        for inwards in (ordered, ordered[::-1]):
            for at, (line, inner) in enumerate(pairwise(inwards[: _OUTER_LINES + 1])):
                gap = abs(line.base - inner.base) / min(line.size, inner.size)
                if gap > 1.5:
                    beyond = [id(each) for each in inwards[: at + 1] if self._returns(each, gap)]
                    outer.update(beyond)
                    if id(line) not in beyond:
                        break
        return [line for line in lines if id(line) not in outer]

    def _returns(self, line: Line, gap: float) -> bool:
        if line.text.endswith(".") and gap < _APART:  # many entries end in the same words
            return False
        words = line.text.strip("0123456789 ")
        others = (self._texts.get(line.page + away, "") for away in (-2, -1, 1, 2))
        is_nearby = len(words) > 12 and gap > 2 and sum(words in text for text in others) > 1
        return is_nearby or self._is_running(line.text)
