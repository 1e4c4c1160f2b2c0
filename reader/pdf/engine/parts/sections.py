"""Numbered headings, and the opening of the section under each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import LEADER
from reader.pdf.engine.parts.lines import TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet, is_bold
from reader.records.paper import CHINESE

_OPENING = 180  # points of a section that stand for it
_NUMBERED = re.compile(
    r"(?:(?P<name>Appendix|APPENDIX|Chapter|CHAPTER|Section|SECTION|附录|§) ?)?"
    r"(?P<number>(?:[A-Z]\.?)?\d{1,2}(?:[.．] ?\d{1,2}){0,3}|[IVX]{1,5}|[A-Z])"
    r"(?:(?P<mark>[.:．、]| [|–—-])? +|\.?$|(?=[\u3400-\u9fff])|(?<=\d)(?=[A-Z]{4}))"
)
_ACRONYM = re.compile(r"[A-Z][A-Za-z\d]")
# A title may run in to its paragraph.
_END_OF_TITLE = re.compile(r"(?<=[a-z)]{2})(?<!vs) ?\.(?: |$)")
_MOST_LINES = 4
_LONGEST_TITLE = 160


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
    em, lines, title = sheet.style.size, [first], first.text[found.end() :]
    if first.size < 0.78 * em or len(title) > _LONGEST_TITLE:
        return None
    column = sheet.column_of(first.area)
    beside = [each for each in sheet.beside(first) if column.spans(each.area, em)]
    if not title and beside and beside[0].area.left - first.area.right < 4 * em:
        lines.append(beside.pop(0))
        title = lines[-1].text
    area = around(line.area for line in lines)
    if not (
        (area.left - column.left < 2.6 * em or abs(area.x - column.x) < em)
        and (_is_title(sheet, title, lines[-1], found["number"]) if title else found["name"])
        and not _is_in_contents(title, lines[-1], beside)
        and _stands_out(sheet, lines, found, title)
    ):
        return None
    while len(lines) < _MOST_LINES and (line := _next_line(sheet, lines[-1], bool(title))):
        lines.append(line)
    name = labels.label(found["name"], "").strip() if found["name"] else ""
    title = _END_OF_TITLE.split(joined(lines)[found.end() :].strip()[:_LONGEST_TITLE])[0]
    return Heading(name, re.sub("[.．] ?", ".", found["number"]), title, lines)


def _is_larger(sheet: Sheet, line: TextLine) -> bool:
    return line.size > 1.08 * sheet.style.size


def _is_title(sheet: Sheet, title: str, line: TextLine, number: str) -> bool:
    if not (title.lstrip('(“"')[:1].isalnum() and (line.words or _ACRONYM.match(title))):
        return False
    # A program's name may begin with a small letter.
    return not title[0].islower() or (
        is_bold(line.font) and ("." in number or _is_larger(sheet, line))
    )


def _is_in_contents(title: str, line: TextLine, beside: list[TextLine]) -> bool:
    ends_in_page = beside[-1].text.isdigit() if beside else line.is_spaced and title[-1:].isdigit()
    return ends_in_page or bool(LEADER.search(title))


def _stands_out(sheet: Sheet, lines: list[TextLine], found: re.Match[str], title: str) -> bool:
    """Whether its type and the space above tell it from prose, or from an item of a list."""
    first, last, number = lines[0], lines[-1], found["number"]
    if _is_larger(sheet, last):
        return True
    above = sheet.above(first)
    is_spaced = not (above and sheet.follows(above, first)) or bool(_NUMBERED.match(above.text))
    column = sheet.column_of(first.area)
    is_capitals = (title or found[0]).isupper()
    is_set_off = is_capitals or last.font != sheet.style.font
    if len(labels.steps(number)) == 1:
        is_lettered = number.isalpha() and bool(found["mark"])
        is_centred = first.area.left - column.left > 3 * first.size
        is_strong = is_capitals or is_lettered or is_centred or is_bold(last.font)
        return is_spaced and is_set_off and is_strong
    # With a number such as "2.1", a short line needs little more. Chinese sets no space above.
    is_short = column.right - last.area.right > column.width / 5 and not title.endswith(
        tuple(".。，")
    )
    return is_spaced + is_set_off + is_short > 1 or (is_short and bool(CHINESE.search(title)))


def _next_line(sheet: Sheet, last: TextLine, has_title: bool) -> TextLine | None:
    line = sheet.below(last)
    if not line or line.font != last.font or re.match(r"\d|[A-Z]\.", line.text):
        return None
    is_set_off = line.font != sheet.style.font or line.text.isupper() or _is_larger(sheet, line)
    if has_title:
        is_full = last.area.width > 0.5 * line.area.width
        is_near = is_full and sheet.follows(last, line) and abs(line.size / last.size - 1) < 0.25
    else:
        is_near = last.baseline - line.baseline < 3 * line.size
    return line if is_set_off and is_near else None


def opening(sheet: Sheet, heading: Heading) -> Area:
    """A heading with the first lines below it."""
    head = around(line.area for line in heading.lines)
    column = around((sheet.column_of(head), head))
    area = column._replace(top=head.top, bottom=head.top - _OPENING)
    below = [line.area for line in sheet.lines if area.holds(line.area, 2)]
    return area._replace(bottom=around([head, *below]).bottom)
