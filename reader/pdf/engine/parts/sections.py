"""Numbered headings, and the opening of the section under each."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import LEADER
from reader.pdf.engine.parts.lines import TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet, is_bold
from reader.pdf.structure import Part

_OPENING = 180  # points of a section that stand for it
_NUMBERED = re.compile(
    r"(?:(?P<name>Appendix|APPENDIX|Chapter|CHAPTER|Section|SECTION|附录|§) ?)?"
    r"(?P<number>(?:[A-Z]\.?)?\d{1,2}(?:[.．] ?\d{1,2}){0,3}|[IVX]{1,5}|[A-Z])"
    r"(?:(?P<mark>[.:．、]| [|–—-])? +|\.?$|(?=[\u3400-\u9fff])|(?<=\d)(?=[A-Z]{4}))"
)
_NAME = re.compile(r"[A-Z][A-Za-z\d]")
_PAGE_NUMBER = re.compile(r"\d{1,4}")
_MOST_RESTARTS = 6  # of the numbering, in a row
_LONGEST_TITLE = 160


_Keyed = tuple[tuple[int, ...], Part]


class Heading(NamedTuple):
    name: str  # "Section", "Appendix" or "Chapter", if it is printed
    number: str
    title: str
    lines: list[TextLine]


def headings_on(sheet: Sheet) -> Iterator[Heading]:
    for line in sheet.lines:
        if (found := _NUMBERED.match(line.text)) and (heading := _heading(sheet, line, found)):
            yield heading


def _heading(sheet: Sheet, first: TextLine, found: re.Match[str]) -> Heading | None:
    style, lines, title = sheet.style, [first], first.text[found.end() :]
    if first.size < 0.78 * style.size:
        return None
    column = sheet.column_of(first.area)
    beside = [each for each in sheet.beside(first) if column.spans(each.area, style.size)]
    if not title and beside and beside[0].area.left - first.area.right < 4 * style.size:
        lines.append(beside.pop(0))
        title = lines[-1].text
    last = lines[-1]
    area = around(line.area for line in lines)
    is_placed = area.left - column.left < 2.6 * style.size or abs(area.x - column.x) < style.size
    is_titled = (
        title.lstrip('(“"')[:1].isalnum()
        and (
            not title[0].islower()
            or (is_bold(last.font) and ("." in found["number"] or last.size > 1.08 * style.size))
        )
        and (last.words or _NAME.match(title))
    )
    if not (is_placed and (is_titled or (found["name"] and not title))) or LEADER.search(title):
        return None
    if (beside and _PAGE_NUMBER.fullmatch(beside[-1].text)) or (
        last.is_spaced and title[-1:].isdigit()
    ):
        return None
    is_larger = last.size > 1.08 * style.size
    above = sheet.above(first)
    is_run_on = above and sheet.follows(above, first) and not _NUMBERED.match(above.text)
    # With a number such as "2.1", a short line needs no other type.
    is_short = (
        "." in found["number"]
        and area.width < 0.8 * column.width
        and not title.endswith((".", "。", "，"))
    )
    is_set_off = last.font != style.font or (title or found[0]).isupper()
    if not (
        is_larger
        or (is_set_off and not is_run_on)
        or (is_short and (is_set_off or not is_run_on or not title.isascii()))
    ):
        return None
    is_plain = not (is_larger or is_bold(last.font) or title.isupper())
    if (
        is_plain
        and len(labels.steps(found["number"])) == 1
        and not (found["number"].isalpha() and found["mark"])
    ):
        return None
    while (
        len(lines) < 4
        and (line := sheet.below(last))
        and line.font == last.font
        and abs(line.size - last.size) < 0.25 * last.size
        and (line.font != style.font or line.text.isupper() or is_larger)
        and (
            sheet.follows(last, line)
            or (not title and last.baseline - line.baseline < 3 * line.size)
        )
        and not (line.text[0].isdigit() or re.match(r"[A-Z]\.", line.text))
    ):
        lines.append(last := line)
    title = re.split(
        r"(?<=[a-z]{2})[.:] (?=[A-Z].* .* .* [a-z]+ )|\.$", joined(lines)[found.end() :].strip()
    )[0]
    if len(title) > _LONGEST_TITLE:
        return None
    name = labels.label(found["name"], "").strip() if found["name"] else ""
    return Heading(name, re.sub("[.．] ?", ".", found["number"]), title, lines)


def opening(sheet: Sheet, heading: Heading) -> Area:
    """A heading with the first lines below it."""
    head = around(line.area for line in heading.lines)
    column = around((sheet.column_of(head), head))
    area = column._replace(top=head.top, bottom=head.top - _OPENING)
    below = [line.area for line in sheet.lines if area.holds(line.area, 2)]
    return area._replace(bottom=around([head, *below]).bottom)


def in_order(found: list[tuple[Heading, Part]]) -> list[Part]:
    """The parts with their labels, but for those whose numbers break the order, as a list's do."""
    romans = {each.number for each, _ in found if not each.name} >= {"I", "II"}
    keyed: list[_Keyed] = []
    parent: tuple[tuple[int, ...], str] | None = None
    letter, letters = "", {each.number for each, _ in found}
    for heading, part in found:
        name, number = heading.name, heading.number
        first, *rest = labels.steps(number)
        is_roman = labels.arabic(first) != first and (
            len(first) > 1
            or (
                romans
                and not rest
                and first in "IVX"
                and (heading.title.isupper() or letter != chr(ord(first) - 1))
            )
        )
        if len(first) > 1 and not (first.isdigit() or is_roman):
            continue
        if first.isdigit() or is_roman:
            key = (int(name == "Appendix"), int(labels.arabic(first)), *map(int, rest))
            label = f"{name or 'Section'} {number}"
            parent, letter = (key, label) if is_roman or name else None, ""
        elif parent and not name and not rest and romans:
            key, label, letter = (*parent[0], ord(first)), f"{parent[1]}-{first}", first
        else:
            key = (1, ord(first), *map(int, rest))
            label = f"{'Section' if first == 'S' and rest else 'Appendix'} {number}"
            parent = (key, label) if name else None
        # A lone letter may be a word or an initial.
        if (
            name
            or key[0] == 0
            or rest
            or parent
            or (part.rect.page > 1 and (first == "A" or chr(ord(first) - 1) in letters))
        ):
            keyed.append((key, part._replace(label=label)))
    return [part for _, part in _runs(keyed, _MOST_RESTARTS)]


def _runs(keyed: list[_Keyed], restarts: int) -> list[_Keyed]:
    """The longest run whose keys rise, and those before and after it that count from 1 again."""
    ends: list[tuple[int, ...]] = []
    lengths = []
    for key, _ in keyed:
        length = bisect_left(ends, key)
        ends[length : length + 1] = [key]
        lengths.append(length)
    places: list[int] = []
    for place in reversed(range(len(keyed))):
        if lengths[place] == len(ends) - len(places) - 1:
            places.append(place)
    run = [keyed[place] for place in reversed(places)]
    if not (run and restarts):
        return run
    before, after = (
        other
        if len(other) > 2
        and other[0][0] == (0, 1)
        and other[0][1].rect.page < other[-1][1].rect.page
        else []
        for rest in (keyed[: places[-1]], keyed[places[0] + 1 :])
        for other in [_runs(rest, restarts - 1)]
    )
    return before + run + after
