"""Displayed equations: formulas that stand between the lines of a column's text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.lines import ITEM, TAG, TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.engine.parts.style import FLUSH, Style

_RELATION = re.compile("[=≤≥≈∼≜≡∝⪯⪰≲≳⩽⩾<>∈⊂⊆→←↦⇒⇔⟹⟺∑∫∏≔＝¼⊥]")
_PLAIN_WORD = re.compile(
    r"(?<![\w(])(?!(?:log|exp|max|min|sup|inf|arg|lim|sin|cos|det|argm..|diag)\b)"
    r"[A-Za-z][a-z]{2,}(?![\w(])|[\u3400-\u9fff]{1,2}"
)
_OPENING = re.compile(rf"(?:{_PLAIN_WORD.pattern}|If|In|We|By|As|It|So|To|Let)(?! ?[=≤≥←:])")
_END_OF_PROOF = ("□", "■", "∎", "◻")


class Display(NamedTuple):
    area: Area
    numbers: list[str]
    lines: list[TextLine]


def on(sheet: Sheet, lines: list[TextLine]) -> Iterator[Display]:
    """`lines` are those that belong to no float or heading."""
    tags = {line for line in lines if _is_tag(sheet, line)}
    text = _text(sheet, lines, tags)
    columns: dict[Area, list[TextLine]] = defaultdict(list)
    for line in lines:
        if line not in text and line.text not in _END_OF_PROOF:
            columns[sheet.column_of(line.area)].append(line)
    _join_wide(sheet, columns)
    for column, pieces in columns.items():
        beside = [x for x in lines if x in text and x.area.shared_width(column) > x.size]
        for group in _groups(pieces, beside, sheet.style):
            formula = [line for line in group if line not in tags]
            numbers = [tag[1] for line in group if line in tags and (tag := TAG.match(line.text))]
            is_flush = any(column.right - x.area.right < 2.5 * x.size for x in group if x in tags)
            if formula and (is_flush or _is_formula(sheet, formula, column)):
                yield Display(around(line.area for line in group), numbers, group)


def _is_tag(sheet: Sheet, line: TextLine) -> bool:
    """Whether it is an equation's number, at the right or the left, and not that of an item."""
    if not TAG.match(line.text):
        return False
    is_left = line.area.left < sheet.column_of(line.area).x
    return not any(
        other.words > (3 if is_left else 7)
        and (other.area.left > line.area.left) == is_left
        and other.area.shared_width(line.area) > -(3 if is_left else 1.5) * line.size
        for other in sheet.level_with(line)
    )


def _text(sheet: Sheet, lines: list[TextLine], tags: set[TextLine]) -> set[TextLine]:
    """The lines of paragraphs and lists, however many symbols they have."""
    text: set[TextLine] = set()
    for line in sorted(lines, key=lambda line: -line.baseline):
        column = sheet.column_of(line.area)
        if line in tags or (
            tags and any(x in tags and column.spans(x.area, x.size) for x in sheet.beside(line))
        ):
            continue
        if line.words > 7 and line in sheet.prose:
            text.add(line)
        elif line.size > 0.75 * sheet.style.size or line.area.left < column.left + line.size:
            above = sheet.above(line)
            if (
                (above and above in text and _goes_on(sheet, above, line))
                or _is_worded(line, column)
                or _runs_on(sheet, line, column)
            ):
                text.add(line)
    return text


def _goes_on(sheet: Sheet, above: TextLine, line: TextLine) -> bool:
    """Whether a line is the next of a paragraph, which it is only after a full one."""
    indent = line.area.left - above.area.left
    is_full = sheet.column_of(above.area).right - above.area.right < 2 * line.size
    is_flush = indent < FLUSH or (indent < 3 * line.size and bool(ITEM.match(above.text)))
    return is_flush and (is_full or abs(indent) < FLUSH) and sheet.follows(above, line)


def _runs_on(sheet: Sheet, line: TextLine, column: Area) -> bool:
    """Whether a line fills its column, and prose follows at once."""
    is_full = (
        line.words
        and line.area.left - column.left < 3 * line.size
        and column.right - line.area.right < FLUSH
    )
    below = sheet.below(line) if is_full else None
    return bool(below and below in sheet.prose and sheet.follows(line, below))


def _is_worded(line: TextLine, column: Area) -> bool:
    indent, rest = line.area.left - column.left, column.right - line.area.right
    words = _PLAIN_WORD.findall(line.text)
    share = sum(map(len, words)) / max(len(line.text), 1)
    if indent < 4 * line.size and ITEM.match(line.text) and (words or indent < FLUSH):
        return True
    if (
        indent < FLUSH
        and words
        and (share > 0.4 or line.words > 3 or not _RELATION.search(line.text))
    ):
        return True
    is_centred = abs(indent - rest) < line.size < indent
    if indent < 4 * line.size and not is_centred and _OPENING.match(line.text):
        return True
    return len(words) > 2 and share > (0.6 if is_centred else 0.4) and indent < 6 * line.size


def _join_wide(sheet: Sheet, columns: dict[Area, list[TextLine]]) -> None:
    """Give a display that spans the page its pieces that happen to fit in one column."""
    for wide in sorted(columns, key=lambda column: -column.width)[:1]:
        levels = {y for line in columns[wide] for y in _levels(line.area.grown(sheet.style.size))}
        for column, pieces in columns.items():
            if column != wide and wide.spans(column, FLUSH):
                columns[wide] += [line for line in pieces if round(line.area.y / 4) in levels]
                pieces[:] = [line for line in pieces if round(line.area.y / 4) not in levels]


def _levels(area: Area) -> range:
    return range(round(area.bottom / 4), round(min(area.top, area.bottom + 200) / 4) + 1)


def _groups(pieces: list[TextLine], text: list[TextLine], style: Style) -> Iterator[list[TextLine]]:
    """The pieces between each two lines of text, but for those of formulas inside such lines."""
    size = style.size
    group: list[TextLine] = []
    bottom, is_text = 0.0, set(text)
    ordered = sorted(
        pieces + text, key=lambda line: -(line.baseline if line in is_text else line.area.y)
    )
    taken = {
        y
        for line in text
        for y in range(round(line.baseline - 0.5 * size), round(line.baseline + size))
    }
    for line in ordered:
        if line not in is_text and round(line.area.y) in taken and not TAG.match(line.text):
            continue
        if group and (line in is_text or bottom - line.area.top > max(1.5 * size, style.pitch)):
            yield group
            group = []
        if line not in is_text:
            bottom = min(bottom, line.area.bottom) if group else line.area.bottom
            group.append(line)
    if group:
        yield group


def _is_formula(sheet: Sheet, lines: list[TextLine], column: Area) -> bool:
    text, size = " ".join(line.text for line in lines), sheet.style.size
    area = around(line.area for line in lines)
    return (
        bool(
            _RELATION.search(text) or (abs(area.x - column.x) < size and re.search(r"[+−|∥]", text))
        )
        and area.width > 2.5 * size
        and 0.78 * size < max(line.size for line in lines) < 1.25 * size
        and sum(map(len, _PLAIN_WORD.findall(text))) < 0.55 * len(text)
    )
