"""Telling a caption from a line of prose that begins with "Figure 3"."""

import re
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.graphics import is_rule
from reader.pdf.engine.parts.lines import HEAD, TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.structure import PartKind

FLOATS = ("figure", "table", "algorithm")
MOST_ON_A_PAGE = 40
_MOST_LINES = 40
_MARK = re.compile(r" ?(?:[:：|]|[.．](?!\d)|[–—-](?!\d))? ?")
_GOES_ON = re.compile(
    r"[a-z]?[,;)，、]|[a-z]? ?\([a-z]\)(?! ?[A-Z])| ?(?:[a-z]+\b|[-–]\d|[所中为是给的和])"
)
LEADER = re.compile(r"(?:\. ?){5}|…{2}")


class Caption(NamedTuple):
    kind: PartKind
    label: str
    lines: list[TextLine]
    area: Area
    text: str
    is_marked: bool  # by a colon, a full stop or its type


def label_of(head: re.Match[str]) -> str:
    return labels.label(head["name"], labels.supplementary(head["number"], head["supplement"]))


def may_begin(line: TextLine) -> bool:
    head = HEAD.match(line.text)
    return bool(head and labels.kind_of(label_of(head)) in FLOATS and not line.text[0].islower())


def on(sheet: Sheet, graphics: list[Area]) -> list[Caption]:
    rules = [area for area in graphics if is_rule(area)]
    firsts = [line for line in sheet.downwards if may_begin(line)][:MOST_ON_A_PAGE]
    found = (_caption(sheet, line, graphics, rules) for line in firsts)
    return [caption for caption in found if caption]


def _caption(
    sheet: Sheet, first: TextLine, graphics: list[Area], rules: list[Area]
) -> Caption | None:
    head = HEAD.match(first.text)
    assert head
    label, rest = label_of(head), first.text[head.end() :]
    kind, mark = labels.kind_of(label), _MARK.match(rest)
    assert kind and mark
    is_set_off = bool(first.later_font) and first.later_font != first.font
    is_marked = bool(mark[0].strip()) or not rest or (is_set_off and first.font != sheet.style.font)
    if not is_marked and _GOES_ON.match(rest) and first.font == sheet.style.font:
        return None
    if _continues_a_paragraph(sheet, first, graphics) and not (is_set_off and is_marked):
        return None
    lines = _lines(sheet, first, len(rest) < 3, rules)
    text = joined(lines)[head.end() :].lstrip(" :：|.．–—-")
    if LEADER.search(text):
        return None
    return Caption(kind, label, lines, around(line.area for line in lines), text, is_marked)


def _continues_a_paragraph(sheet: Sheet, line: TextLine, graphics: list[Area]) -> bool:
    above = sheet.above(line)
    return bool(
        above
        and above.words > 1
        and not above.is_spaced
        and abs(above.size - line.size) < 0.05 * line.size
        and sheet.follows(above, line)
        and -3 * line.size < line.area.left - above.area.left < line.size / 2
        and not above.text.startswith("(")
        and not _is_parted(above, line, graphics)
    )


def _is_parted(above: TextLine, line: TextLine, rules: list[Area]) -> bool:
    return any(
        line.area.top - 1 < rule.bottom < above.baseline - 0.2 * line.size
        and rule.shared_width(line.area) > 0.7 * min(line.area.width, 8 * line.size)
        for rule in rules
    )


def _lines(sheet: Sheet, first: TextLine, is_bare: bool, rules: list[Area]) -> list[TextLine]:
    """The caption's lines. After a bare label, its words may stand beside or below it."""
    lines, last = [first], first
    for other in sheet.beside(first)[:1]:
        if is_bare and other.area.left - first.area.right < 4 * first.size and not may_begin(other):
            lines.append(last := other)
            is_bare = False
    area, pitch = around(line.area for line in lines), 0.0
    while len(lines) < _MOST_LINES and (line := sheet.below(last)):
        drop = last.baseline - line.baseline
        if line.area.top > last.baseline and not line.words:  # a stray piece of a formula
            line = sheet.below(line) or line
            drop = last.baseline - line.baseline
        is_near = drop < 1.25 * pitch if pitch else sheet.follows(last, line)
        is_aligned = (
            abs(line.area.left - area.left) < line.size
            or abs(line.area.x - area.x) < line.size
            or (area.spans(line.area, 3) and line.area.left - area.left < 7 * line.size)
        )
        if (
            not (is_near or (is_bare and drop < 2 * line.size))
            or not is_aligned
            or line.is_spaced
            or (line.words and not 0.75 * last.size < line.size < 1.08 * max(first.size, last.size))
            or (not is_bare and line.area.width > area.width + 4 * line.size)
            or (may_begin(line) and last.text.endswith("."))
            or _is_parted(last, line, rules)
        ):
            break
        lines.append(line)
        area, last, pitch, is_bare = around((area, line.area)), line, 0 if is_bare else drop, False
    return lines
