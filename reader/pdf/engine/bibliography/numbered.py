"""Lists whose entries are numbered."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.extents import entries_at
from reader.pdf.engine.bibliography.lines import Line, words_of

_LABEL = re.compile(
    r"[\[［] ?(?P<square>[A-Z]?\d{1,4}) ?[\]］]|(?P<stopped>\d{1,4}) ?[.．、](?!\d)"
    r"|\(?(?P<round>\d{1,4})\)|(?P<bare>\d{1,4})(?= ?[^\W\d_a-z]| [a-z]{2,3} [A-Z]|$)"
)
_STEPS = (1, 2, 3, 0)  # from one number to the next: a label may be unreadable, or given twice
_REMARK_LINES, _REMARK_PITCH = 4, 3.5  # the second in font sizes
_MOST_PAGES_BETWEEN = 3  # of floats
_RIVALS = 4  # chains that end in one number
_FEWEST_WITHOUT_HEADING = 4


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
        entries = entries_at(lines, chain.places, headings)
        if _are_references(entries, chain):
            goes_on = before and (before.form, before.last + 1) == (chain.form, chain.first)
            yield entries, chain.has_heading or chain.form == "square" or bool(goes_on)
            before = chain


def _chains(lines: list[Line], headings: set[int]) -> list[_Chain]:
    chains: list[_Chain] = []
    ending_in: dict[tuple[str, int], list[_Chain]] = defaultdict(list)
    for at, line in enumerate(lines):
        if at in headings or not (label := _LABEL.match(line.text)):
            continue
        form = label.lastgroup or ""
        number = int(label[form].lstrip(ascii_uppercase))
        has_heading = at - 1 in headings or (number == 1 and _follows_remark(lines, at, headings))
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


def _follows_remark(lines: list[Line], at: int, headings: set[int]) -> bool:
    """Whether only a short remark stands between a heading and a line."""
    for above in range(at - 1, max(at - _REMARK_LINES, 0) - 1, -1):
        if not lines[above].is_above(lines[above + 1], _REMARK_PITCH):
            break
        if above in headings:
            return True
    return False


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
