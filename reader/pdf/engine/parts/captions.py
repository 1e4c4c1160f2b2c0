"""Telling a caption from a line of prose that begins with "Figure 3"."""

import re
from collections import Counter
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.graphics import is_rule
from reader.pdf.engine.parts.lines import HEAD, TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.structure import PartKind
from reader.records.paper import CHINESE

FLOATS = ("figure", "table", "algorithm")
MOST_ON_A_PAGE = 40
_MOST_LINES = 60
_LONGEST = 5000  # characters
_MARK = re.compile(r" ?(?:[:：|\]]|[.．](?!\d)|[–—-](?!\d))? ?")
_GOES_ON = re.compile(r"[a-z]?[,;)，、）]|[a-z]? ?\([a-z]\)[,.;)]|[-–]\d+[,.)]")
_VERB = re.compile(r"(?:[a-z]? ?\([a-z]\))? ?(?:[a-z]{2,}(?![\w-])|[所中为是给的和])")
LEADER = re.compile(r"(?:\. ?){5}|…{2}")


class Caption(NamedTuple):
    kind: PartKind
    label: str
    lines: list[TextLine]
    area: Area
    text: str
    is_marked: bool  # by a colon, a full stop or its type
    form: tuple[str, str, int]  # its mark, font and size


def label_of(head: re.Match[str]) -> str:
    return labels.label(head["name"], labels.supplementary(head["number"], head["supplement"]))


def may_begin(line: TextLine) -> bool:
    head = HEAD.match(line.text)
    if not head or labels.kind_of(label_of(head)) not in FLOATS:
        return False
    return not line.text[0].islower() or line.text.startswith(":", head.end())


def on(sheet: Sheet, graphics: list[Area]) -> list[Caption]:
    rules = [area for area in graphics if is_rule(area)]
    found: list[Caption] = []
    for line in [line for line in sheet.downwards if may_begin(line)][:MOST_ON_A_PAGE]:
        is_free = not any(line in caption.lines for caption in found)
        if is_free and (caption := _caption(sheet, line, graphics, rules)):
            found.append(caption)
    return found


def sifted(pages: list[list[Caption]]) -> list[list[Caption]]:
    """Without those whose label has another caption that is set more as the file's others are."""
    every = [caption for page in pages for caption in page]
    forms = Counter(caption.form for caption in every)
    best: Counter[str] = Counter()
    for caption in every:
        best[caption.label] = max(best[caption.label], forms[caption.form])
    return [[each for each in page if 2 * forms[each.form] >= best[each.label]] for page in pages]


def _caption(
    sheet: Sheet, first: TextLine, graphics: list[Area], rules: list[Area]
) -> Caption | None:
    head = HEAD.match(first.text)
    assert head
    label, rest = label_of(head), first.text[head.end() :]
    kind = labels.kind_of(label)
    assert kind
    sign, is_plain = _form(first)[0], first.font == sheet.style.font
    is_set_off = not is_plain and first.later_font not in ("", first.font)
    # Chinese has no capitals, so a caption may begin as a sentence would go on.
    is_running = first in sheet.prose or (is_plain and not CHINESE.match(first.text))
    if _GOES_ON.match(rest) or (_VERB.match(rest) and is_running and not is_set_off):
        return None
    above = _line_before(sheet, first, graphics)
    if above and not (
        is_set_off and (sign == ":" or above.text.endswith(".") or above not in sheet.prose)
    ):
        return None
    lines = _lines(sheet, first, label, len(rest) < 3, rules)
    text = joined(lines)[head.end() : _LONGEST].lstrip(" :：|.．–—-]")
    if LEADER.search(text):
        return None
    is_marked = bool(sign) or not rest or is_set_off or not sheet.style.is_body_size(first)
    area = around(line.area for line in lines)
    return Caption(kind, label, lines, area, text, is_marked, _form(first))


def _form(line: TextLine) -> tuple[str, str, int]:
    head = HEAD.match(line.text)
    mark = head and _MARK.match(line.text, head.end())
    return mark[0].strip() if mark else "", line.font, round(line.size)


def _line_before(sheet: Sheet, line: TextLine, graphics: list[Area]) -> TextLine | None:
    """The line before it in its paragraph, if it begins none."""
    above = sheet.above(line)
    goes_on = (
        above
        and above.words > 1
        and not above.is_spaced
        and abs(above.size - line.size) < 0.05 * line.size
        and sheet.follows(above, line)
        and -3 * line.size < line.area.left - above.area.left < 2 * line.size
        and not above.text.startswith("(")
        and not _is_parted(above, line, graphics)
    )
    return above if goes_on else None


def _is_parted(above: TextLine, line: TextLine, rules: list[Area]) -> bool:
    """Whether something is drawn between two lines."""
    return any(
        line.area.top - 1 < rule.bottom < above.baseline - 0.2 * line.size
        and rule.shared_width(line.area) > 0.7 * min(line.area.width, 8 * line.size)
        for rule in rules
    )


def _lines(
    sheet: Sheet, first: TextLine, label: str, is_bare: bool, rules: list[Area]
) -> list[TextLine]:
    """The caption's lines. After a bare label, its words may stand beside or below it."""
    lines, last = [first], first
    for other in sheet.beside(first)[:1]:
        if is_bare and other.area.left - first.area.right < 4 * first.size and not may_begin(other):
            lines.append(last := other)
            is_bare = False
    area, pitch = around(line.area for line in lines), 0.0
    while len(lines) < _MOST_LINES and (line := sheet.below(last)):
        is_small = not line.words and line.size < 0.85 * first.size
        if is_small and line.area.top > last.baseline - line.size:
            line = sheet.below(line) or line  # past a stray piece of a formula
        # A wide space may have cut it in pieces.
        pieces = [line, *(x for x in sheet.level_with(line) if area.spans(x.area, line.size))]
        line, *pieces = sorted(pieces, key=lambda each: each.area.left)
        drop = last.baseline - line.baseline
        head = HEAD.match(line.text)
        # Chinese journals repeat each caption in English.
        is_repeat = (
            head
            and CHINESE.match(first.text)
            and line.text[0].isascii()
            and label_of(head).split()[0] in label
        )
        if (is_bare or is_repeat) and drop < 2.2 * line.size and not _is_parted(last, line, rules):
            pitch = 0
        elif (
            not (drop < 1.25 * pitch if pitch else sheet.follows(last, line))
            or (drop > 1.5 * line.size and last.area.width < 0.6 * sheet.column_of(area).width)
            or not _is_aligned(line, area)
            or not 0.75 * last.size < line.size < 1.08 * max(first.size, last.size)
            or (may_begin(line) and _form(line) == _form(first))
            or _is_parted(last, line, rules)
        ):
            break
        else:
            pitch = drop
        lines += [last := line, *pieces]
        area, is_bare = around((area, line.area)), False
    return lines


def _is_aligned(line: TextLine, caption: Area) -> bool:
    """Whether a line is set as a caption's next one: flush, hanging or centred."""
    indent = line.area.left - caption.left
    return (
        not line.is_spaced
        and line.area.width < caption.width + 6 * line.size
        and (-2 * line.size < indent < 7 * line.size or abs(line.area.x - caption.x) < line.size)
    )
