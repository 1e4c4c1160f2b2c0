"""Merging two edits of one text, line by line.

Never by character: that would turn "0.1", changed to "0.01" and to "0.3", into "0.03".
"""

from collections.abc import Iterator
from typing import NamedTuple

from reader.records import conflicts, wordings

Lines = list[str]

_MOST_COMPARISONS = 400_000_000  # a bit of memory each. Past it, the changed stretch is one change
_NEITHER = -1  # the side of a change that spans a settled conflict
_UNNAMED = ("1", "2")


class _Change(NamedTuple):
    start: int
    end: int  # of the lines that it replaces
    lines: Lines
    side: int = 0


def merged(base: str, ours: str, theirs: str, names: tuple[str, str] = _UNNAMED) -> str:
    """Merge two edits of `base`. Every line that either side wrote is kept, and ours come first."""
    if base == theirs or ours == theirs:
        return ours
    if base == ours:
        return theirs
    old, result, done = _lines(base), [], 0
    changes = [
        part._replace(side=side)
        for side, text in enumerate((ours, theirs))
        for change in _changes(old, _lines(text))
        for part in _line_by_line(change)
    ]
    changes += _settled_passages(old, changes)
    for group in _overlapping(sorted(changes, key=lambda change: change[:2])):
        result += old[done : group[0].start] + _resolved(old, group, names)
        done = max(change.end for change in group)
    return "\n".join(result + old[done:])


def united(ours: str, theirs: str, names: tuple[str, str] | None) -> str:
    """Merge two texts with no known common base. Without names, no conflict is marked."""
    return "\n".join(_united(_lines(ours), _lines(theirs), names))


def kept(typed: str, based_on: str | None, stored: str) -> str:
    """What to store: the typed text, merged with the stored one if that has changed meanwhile."""
    if based_on is None or stored == based_on or typed.startswith(stored):
        return typed
    return merged(based_on, typed, stored) if based_on else wordings.joined(typed, stored)


def same_place(old: str, new: str, offset: int) -> int | None:
    """Where a place in the old text is in the new one, if its line is still there."""
    before, after = old.split("\n"), new.split("\n")
    number = moved = old.count("\n", 0, offset)
    for change in _changes(before, after):
        if change.start <= number < change.end:
            return None
        if change.end <= number:
            moved += len(change.lines) - (change.end - change.start)
    column = offset - (old.rfind("\n", 0, offset) + 1)
    return sum(map(len, after[:moved])) + moved + column


def _lines(text: str) -> Lines:
    return text.split("\n") if text else []


def _has_words(lines: Lines) -> bool:
    return any(map(str.strip, lines))


def _shared_ends(first: Lines, second: Lines) -> tuple[int, int]:
    head, tail, most = 0, 0, min(len(first), len(second))
    while head < most and first[head] == second[head]:
        head += 1
    while head + tail < most and first[-1 - tail] == second[-1 - tail]:
        tail += 1
    return head, tail


def _changes(old: Lines, new: Lines) -> Iterator[_Change]:
    # `difflib` takes cubic time over many equal lines.
    from rapidfuzz.distance import LCSseq

    head, tail = _shared_ends(old, new)
    numbers: dict[str, int] = {}
    ours, theirs = (
        [numbers.setdefault(line, len(numbers)) for line in lines[head : len(lines) - tail]]
        for lines in (old, new)
    )
    blocks = [(len(ours), len(theirs), 0)]
    if len(ours) * len(theirs) <= _MOST_COMPARISONS:
        blocks = [(b.a, b.b, b.size) for b in LCSseq.editops(ours, theirs).as_matching_blocks()]
    old_at = new_at = head
    for old_start, new_start, size in blocks:
        if (old_at, new_at) != (head + old_start, head + new_start):
            yield _Change(old_at, head + old_start, new[new_at : head + new_start])
        old_at, new_at = head + old_start + size, head + new_start + size


def _line_by_line(change: _Change) -> list[_Change]:
    """Split a change into single lines where it can be, to keep conflicts small."""
    if change.lines and len(change.lines) != change.end - change.start:
        return [change]
    places = enumerate(range(change.start, change.end))
    return [_Change(at, at + 1, change.lines[number : number + 1]) for number, at in places]


def _settled_passages(old: Lines, changes: list[_Change]) -> list[_Change]:
    """A change that spans each conflict which a side has settled.

    Merged line by line, two sides that kept different wordings would delete both.
    """
    changed = {number for change in changes for number in range(change.start, change.end)}
    return [
        _Change(place.start, place.stop, [], _NEITHER)
        for place in conflicts.passages(old)
        if changed.intersection((place[0], place[-1]))
    ]


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    groups: list[list[_Change]] = []
    end = 0
    for change in changes:
        if groups and (change.start < end or change[:2] == groups[-1][0][:2]):
            groups[-1].append(change)
        else:
            groups.append([change])
        end = max(end, change.end)
    return groups


def _resolved(old: Lines, group: list[_Change], names: tuple[str, str]) -> Lines:
    """The lines for overlapping changes. Only two rewritings of one line are a conflict."""
    start, end = group[0].start, max(change.end for change in group)
    sides = [[change for change in group if change.side == side] for side in (0, 1)]
    if not all(sides):
        return _passage(old, start, end, sides[0] + sides[1])
    is_settled = any(change.side == _NEITHER for change in group)
    if not (is_settled or all(any(_rewrites(old, each) for each in side) for side in sides)):
        ours, theirs = ([line for change in side for line in change.lines] for side in sides)
        return _united(ours, theirs, None)
    ours, theirs = (_passage(old, start, end, side) for side in sides)
    return _united(ours, theirs, names)


def _rewrites(old: Lines, change: _Change) -> bool:
    return _has_words(change.lines) and _has_words(old[change.start : change.end])


def _passage(old: Lines, start: int, end: int, changes: list[_Change]) -> Lines:
    result = []
    for change in changes:
        result += old[start : change.start] + change.lines
        start = change.end
    return result + old[start:end]


def _united(ours: Lines, theirs: Lines, names: tuple[str, str] | None) -> Lines:
    changes = list(_changes(ours, theirs))
    if len(changes) > 1 and not _has_words(list(set(ours) & set(theirs))):
        changes = [_Change(0, len(ours), theirs)]  # blank lines would interleave two texts
    result, done = [], 0
    for start, end, lines, _ in changes:
        own = ours[start:end]
        result += ours[done:start]
        if names and _has_words(own) and _has_words(lines):
            result += conflicts.marked([(names[0], own), (names[1], lines)])
        else:
            result += own + lines
        done = end
    return result + ours[done:]
