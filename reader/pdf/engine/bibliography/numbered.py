"""Lists whose entries are numbered."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.lines import Line, words_of

_LABEL = re.compile(
    r"[\[［] ?(?P<square>[A-Z]?\d{1,4}) ?[\]］]|(?P<stopped>\d{1,4}) ?[.．、](?!\d)"
    r"|\(?(?P<round>\d{1,4})\)|(?P<bare>\d{1,4})(?= ?[^\W\d_a-z]| [a-z]{2,3} [A-Z]|$)"
)
_STEPS = (1, 2, 3, 0)  # from one number to the next: a label may be unreadable, or given twice
_REMARK_LINES = 4
_MOST_PAGES_BETWEEN = 3  # of floats
_RIVALS = 4  # chains that end in one number
_FEWEST_WITHOUT_HEADING = 4
_LINES_TO_THE_REST, _LONGEST_REST = 20, 8  # of the last entry, if a column's end parts it
_LINE_PITCH = 1.75  # font sizes, at most, unless the list is double-spaced


@dataclass
class _Chain:
    """Lines whose labels have one form, and count upwards."""

    form: str
    first: int
    last: int
    places: list[int]
    has_heading: bool


def lists_in(lines: list[Line], headings: set[int]) -> Iterator[tuple[list[list[Line]], bool]]:
    """Each numbered list of references as its entries' lines, and whether it surely is one.

    Without a heading or square brackets, it may be a table of studies or a row of footnotes.
    """
    before: _Chain | None = None
    for chain in _chains(lines, headings):
        if before and chain.places[0] <= before.places[-1]:
            continue
        if not chain.has_heading and len(chain.places) < _FEWEST_WITHOUT_HEADING:
            continue
        entries = _entries(lines, chain.places, headings)
        if _are_references(entries, chain):
            goes_on = before and (before.form, before.last + 1) == (chain.form, chain.first)
            yield entries, chain.has_heading or chain.form == "square" or bool(goes_on)
            before = chain


def _chains(lines: list[Line], headings: set[int]) -> list[_Chain]:
    chains: list[_Chain] = []
    ending_in: dict[tuple[str, int], list[_Chain]] = defaultdict(list)
    for at, line in enumerate(lines):
        if not (label := _LABEL.match(line.text)):
            continue
        form = label.lastgroup or ""
        number = int(label[form].lstrip(ascii_uppercase))
        # A remark may stand between a heading and its list.
        above = range(at - (_REMARK_LINES if number == 1 else 1), at)
        has_heading = not headings.isdisjoint(above)
        fitting = (
            chain
            for step in (() if has_heading or number == 1 else _STEPS)
            for chain in sorted(
                ending_in[form, number - step][-_RIVALS:], key=_weight, reverse=True
            )
            if chain.last == number - step and _may_follow(lines[chain.places[-1]], line)
            if step == 1 or len(chain.places) > 1 or chain.has_heading
        )
        if not (chain := next(fitting, None)):
            chains.append(chain := _Chain(form, number, number, [], has_heading))
        elif number == chain.last and form != "square":
            if not signs.opens_entry(_words(line)):
                continue
            if not signs.opens_entry(_words(lines[chain.places[-1]])):
                chain.places.pop()  # it only happened to begin with the number that was due
        chain.places.append(at)
        chain.last = number
        ending_in[form, number].append(chain)
    return chains


def _weight(chain: _Chain) -> tuple[bool, int]:
    return chain.has_heading, chain.places[-1]


def _may_follow(last: Line, line: Line) -> bool:
    """Whether a line is set as the last label's is, unlike a line within an entry."""
    is_in_column = line.page == last.page and line.base < last.base
    is_indented = is_in_column and 0.8 * last.size < line.left - last.left < 6 * last.size
    is_near = line.page - last.page <= _MOST_PAGES_BETWEEN
    return is_near and not is_indented and 0.7 < line.size / last.size < 1.4


def _words(line: Line) -> str:
    return _LABEL.sub("", line.text, 1).lstrip()


def _entries(lines: list[Line], places: list[int], headings: set[int]) -> list[list[Line]]:
    drops = sorted(
        (lines[at].base - lines[at + 1].base) / lines[at].size
        for at, following in pairwise(places)
        if following > at + 1
    )
    pitch = max(_LINE_PITCH, 1.2 * drops[len(drops) // 2]) if drops else _LINE_PITCH
    entries = []
    for start, end in pairwise(places):
        head = _run(lines, start, end, pitch)
        entries.append(head + _rest(lines, head, start + len(head), end, pitch))
    end = min((at for at in headings if at > places[-1]), default=len(lines))
    return [*entries, _last(lines, places[-1], end, pitch, entries)]


def _run(lines: list[Line], start: int, end: int, pitch: float) -> list[Line]:
    """The lines from one on that follow each other closely."""
    at = start + 1
    while at < end and lines[at - 1].is_above(lines[at], pitch):
        at += 1
    return lines[start:at]


def _rest(lines: list[Line], head: list[Line], start: int, end: int, pitch: float) -> list[Line]:
    """What an entry has in the next column. Footnotes and floats may come before it."""
    at, label = end, lines[end]
    while at > start and lines[at - 1].is_above(lines[at], pitch + (at == end)):
        at -= 1
    rest = lines[at:end]
    if not rest or signs.is_caption(rest[0].text) or signs.is_heading(rest[-1].text):
        return []
    is_aligned = all(-label.size < line.left - label.left < 5 * label.size for line in rest)
    is_alike = any(line.has_size_of(head[0]) or line.has_size_of(label) for line in rest)
    return rest if is_aligned and is_alike else []


def _last(
    lines: list[Line], start: int, end: int, pitch: float, others: list[list[Line]]
) -> list[Line]:
    """The last entry, whose end no label shows."""
    indents = sorted(each[1].left - each[0].left for each in others if len(each) > 1)
    first, *rest = _run(lines, start, end, pitch)
    is_hanging = bool(indents) and indents[len(indents) // 2] > first.size / 2
    widths = [line.right - line.left for each in others[-3:] for line in each[:1]]
    right = max(first.left + max(widths, default=0), first.right)
    entry = [first]
    for line in rest:
        is_outside = is_hanging and line.left < first.left + first.size / 3
        is_short = entry[-1].right < right - 6 * line.size
        if (
            is_outside
            or line.size > 1.15 * first.size
            or (is_short and signs.is_finished(entry, line))
        ):
            return entry
        entry.append(line)
    # A footnote or a float may come before the rest, in the next column.
    for at in range(start + len(entry), min(end, start + _LINES_TO_THE_REST)):
        line = lines[at]
        if signs.is_finished(entry, line) or line.page > entry[-1].page + 1:
            break
        if line.is_in_later_column(entry[-1]) and line.has_size_of(entry[-1]):
            more = _run(lines, at, end, pitch)
            text = words_of(more)
            is_rest = len(more) < _LONGEST_REST and not (
                signs.is_caption(text) or signs.is_prose(text)
            )
            return entry + more if is_rest and (signs.is_dated(text) or len(more) < 3) else entry
    return entry


def _are_references(entries: list[list[Line]], chain: _Chain) -> bool:
    dated = [entry for entry in entries if signs.is_dated(words_of(entry))]
    if chain.has_heading:
        return 3 * len(dated) >= len(entries)
    signed = sum(
        signs.opens_entry(_words(entry[0])) and not signs.is_prose(words_of(entry))
        for entry in dated
    )
    is_compact = 3 * sum(map(len, entries)) > chain.places[-1] - chain.places[0]
    return is_compact and signed >= 0.6 * len(entries)
