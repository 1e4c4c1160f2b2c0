"""Which lines belong to each labelled entry, with floats and footnotes between its columns."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high

from reader.pdf.engine.bibliography import signs
from reader.pdf.engine.bibliography.lines import Line, words_of

_LINE_PITCH = 1.75  # font sizes, at most, unless the list is double-spaced
_LINES_TO_THE_REST = 200  # of floats and footnotes, within the last entry
_SHORTEST_COLUMN = 8  # lines


def entries_at(lines: list[Line], places: list[int], headings: set[int]) -> list[list[Line]]:
    """The lines of the entries whose labels are at some places."""
    drops = [
        (lines[at].base - lines[at + 1].base) / lines[at].size
        for at, following in pairwise(places)
        if following > at + 1
    ]
    pitch = max(_LINE_PITCH, 1.2 * median_high(drops or [0]))
    entries = []
    for start, end in pairwise(places):
        head, *others = _runs(lines[start:end], pitch)
        has_tail = others and _is_tail(others[-1], head[0], lines[end], pitch)
        tail = others.pop() if has_tail else []
        entries.append(_continued(head, others, tail))
    following = lines[places[-1] : places[-1] + _LINES_TO_THE_REST]
    heading = next((at for at in range(len(following)) if places[-1] + at in headings), None)
    run, *others = _runs(following[:heading], pitch)
    last = _last_entry_in(run, entries)
    return [*entries, _continued(last, others, []) if len(last) == len(run) else last]


def _runs(lines: list[Line], pitch: float) -> Iterator[list[Line]]:
    """The stretches of lines that follow each other closely."""
    run = lines[:1]
    for above, line in pairwise(lines):
        if not above.is_above(line, pitch):
            yield run
            run = []
        run.append(line)
    yield run


def _is_tail(run: list[Line], first: Line, label: Line, pitch: float) -> bool:
    """Whether the lines before a label are the end of the entry before it."""
    return (
        run[-1].is_above(label, pitch + 1)
        and not (signs.is_caption(run[0].text) or signs.is_heading(run[-1].text))
        and all(-label.size < line.left - label.left < 5 * label.size for line in run)
        and any(line.has_size_of(first) or line.has_size_of(label) for line in run)
    )


def _continued(head: list[Line], others: list[list[Line]], tail: list[Line]) -> list[Line]:
    """An entry with what it has in later columns, as hundreds of authors may fill several."""
    entry = list(head)
    for run in others:
        first, last = run[0], entry[-1]
        if first.page > last.page + 1 or (tail and not tail[0].is_in_later_column(first)):
            break
        if not (first.is_in_later_column(last) and first.has_size_of(last)):
            continue
        if signs.is_finished(entry[-_SHORTEST_COLUMN:], first):
            break
        text = words_of(run)
        if len(run) < _SHORTEST_COLUMN:
            is_rest = signs.is_dated(text) or text.endswith(".")
        else:
            is_rest = text.count(",") > len(run)
        if is_rest and not (signs.is_caption(text) or signs.is_prose(text)):
            entry += run
    return entry + tail


def _last_entry_in(run: list[Line], others: list[list[Line]]) -> list[Line]:
    """The lines of the last entry, whose end no label shows."""
    first = run[0]
    indents = [each[1].left - each[0].left for each in others if len(each) > 1]
    is_hanging = median_high(indents or [0]) > first.size / 2
    width = max(each[0].right - each[0].left for each in (*others[-3:], run))
    for at, (above, line) in enumerate(pairwise(run), 1):
        is_outside = is_hanging and line.left < first.left + first.size / 3
        is_short = above.right < first.left + width - 6 * line.size
        if is_outside or line.size > 1.15 * first.size:
            return run[:at]
        if is_short and signs.is_finished(run[:at], line):
            return run[:at]
    return run
