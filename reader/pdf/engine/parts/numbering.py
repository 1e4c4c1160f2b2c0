"""The labels of sections, from the order of their headings' numbers."""

from bisect import bisect_left

from reader.pdf import labels
from reader.pdf.engine.parts.sections import Heading
from reader.pdf.structure import Part

_MOST_RESTARTS = 6  # of the numbering, in a row
# Keys rise through a paper: (0, 3, 2) is Section 3.2, and appendices begin with 1.
_Key = tuple[int, ...]
_Keyed = tuple[_Key, Part]


def in_order(found: list[tuple[Heading, Part]]) -> list[Part]:
    """The parts with their labels, but for those whose numbers break the order, as a list's do."""
    numbers = {heading.number for heading, _ in found}
    has_romans = numbers >= {"I", "II"}
    keyed: list[_Keyed] = []
    parent: tuple[_Key, str] | None = None  # as "IV" is of "B" in IEEE's "Section IV-B"
    letter = ""
    for (name, number, title, _), part in found:
        first, *steps = labels.steps(number)
        rest, earlier = tuple(map(int, steps)), chr(ord(first[0]) - 1)
        is_roman = labels.arabic(first) != first and (
            len(first) > 1
            or (has_romans and not rest and first != "L" and (title.isupper() or letter != earlier))
        )
        if first.isdigit() or is_roman:
            key = (int(name == "Appendix"), int(labels.arabic(first)), *rest)
            label = f"{name or 'Section'} {number}"
            parent, letter = (key, label) if is_roman or name else None, ""
        elif len(first) > 1:
            continue
        elif parent and has_romans and not (name or rest):
            key, label, letter = (*parent[0], ord(first)), f"{parent[1]}-{first}", first
        # A lone letter may be a word or an author's initial.
        elif name or rest or (part.rect.page > 1 and (first == "A" or earlier in numbers)):
            key = (1, ord(first), *rest)
            label = f"{'Section' if first == 'S' and rest else 'Appendix'} {number}"
            parent = (key, label) if name else None
        else:
            continue
        keyed.append((key, part._replace(label=label)))
    return [part for _, part in _runs(keyed, _MOST_RESTARTS)]


def _runs(keyed: list[_Keyed], restarts: int) -> list[_Keyed]:
    """The longest run whose keys rise, and those before and after it that count from 1 again."""
    places = _rising([key for key, _ in keyed])
    run = [keyed[place] for place in places]
    if not (run and restarts):
        return run
    before, after = (_runs(x, restarts - 1) for x in (keyed[: places[0]], keyed[places[-1] + 1 :]))
    return before * _is_whole(before) + run + after * _is_whole(after)


def _is_whole(run: list[_Keyed]) -> bool:
    """Whether it is of a text's sections, and not of a list or a table of contents."""
    return len(run) > 2 and run[0][0] == (0, 1) and run[0][1].rect.page < run[-1][1].rect.page


def _rising(keys: list[_Key]) -> list[int]:
    """The places of a longest increasing subsequence."""
    ends: list[_Key] = []
    lengths = []
    for key in keys:
        length = bisect_left(ends, key)
        ends[length : length + 1] = [key]
        lengths.append(length)
    places: list[int] = []
    for place in reversed(range(len(keys))):
        if lengths[place] == len(ends) - len(places) - 1:
            places.append(place)
    return places[::-1]
