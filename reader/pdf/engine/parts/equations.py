"""Displayed equations: formulas that stand between the lines of a column's text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.lines import TAG, TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.engine.parts.style import FLUSH

_RELATION = re.compile("[=≤≥≈∼≜≡∝⪯⪰≲≳⩽⩾<>∈⊂⊆→←↦⇒⇔⟹⟺∑∫∏≔＝¼⊥]")
_ITEM = re.compile(r"[•◦▪■–∗] |\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.):] |\[\d+\] |Proof")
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
    text = [line for line in lines if line not in tags and _is_text(sheet, line, tags)]
    others = set(lines).difference(text)
    columns: dict[Area, list[TextLine]] = defaultdict(list)
    for line in lines:
        if line in others and line.text not in _END_OF_PROOF:
            columns[sheet.column_of(line.area)].append(line)
    _join_wide(sheet, columns)
    for column, pieces in columns.items():
        beside = [line for line in text if line.area.shared_width(column) > sheet.style.size]
        for group in _groups(pieces, beside, sheet.style):
            formula = [line for line in group if line not in tags]
            numbers = [tag[1] for line in group if line in tags and (tag := TAG.match(line.text))]
            if formula and (numbers or _is_formula(sheet, formula, column)):
                yield Display(around(line.area for line in group), numbers, group)


def _is_tag(sheet: Sheet, line: TextLine) -> bool:
    if not TAG.match(line.text):
        return False
    edges = (*sheet.columns, sheet.block)
    if not sheet.beside(line) and line.area.left > sheet.column_of(line.area).x:
        return True
    return any(abs(each.right - line.area.right) < 2.5 * line.size for each in edges) or any(
        abs(each.left - line.area.left) < FLUSH and _is_far_from(line, sheet.beside(line))
        for each in edges
    )


def _is_far_from(line: TextLine, others: list[TextLine]) -> bool:
    return (
        not others or others[0].words < 4 or others[0].area.left - line.area.right > 3 * line.size
    )


def _is_text(sheet: Sheet, line: TextLine, tags: set[TextLine]) -> bool:
    column = sheet.column_of(line.area)
    indent, rest = line.area.left - column.left, column.right - line.area.right
    if not line.words:
        above = sheet.above(line) if abs(indent) < FLUSH else None
        return bool(above and above in sheet.prose and sheet.follows(above, line))
    if tags and any(
        each in tags and column.spans(each.area, line.size) for each in sheet.beside(line)
    ):
        return False
    if line.words > 7 and line in sheet.prose:
        return True
    words = _PLAIN_WORD.findall(line.text)
    share = sum(map(len, words)) / len(line.text)
    if indent < FLUSH:
        return share > 0.1 or not _RELATION.search(line.text) or bool(_PLAIN_WORD.match(line.text))
    if _ITEM.match(line.text) and indent < 4 * line.size:
        return True
    if indent < 3 * line.size and abs(indent - rest) > line.size and _OPENING.match(line.text):
        return True
    return (
        len(words) > 3 and share > (0.3 if line in sheet.prose else 0.6) and indent < 6 * line.size
    )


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


def _groups(pieces: list[TextLine], text: list[TextLine], style) -> Iterator[list[TextLine]]:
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
