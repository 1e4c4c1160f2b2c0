"""Theorems, lemmas, definitions and the like, each from its label to its end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import LEADER, label_of
from reader.pdf.engine.parts.lines import HEAD, TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet, is_bold, is_italic

_MARK = re.compile(r" ?[.:：．(（\[]")
_TITLE = re.compile(r"[. ]{0,2}[(（\[]((?:[^()（）\[\]]|[(\[][^()\[\]]*[)\]]){1,200})[)）\]]")
_PROOF = re.compile(r"(?:Proof|PROOF|Sketch of|证明)")
_ITEM = re.compile(r"[•◦▪–] ?|\(?(?:[A-Z]?\d{1,2}|[a-z]|[ivx]{1,4})[.)] ")
_LETTERS = {"A": "Assumption", "C": "Condition", "H": "Hypothesis", "P": "Property"}
_LISTED = re.compile(rf"(?:• ?)?\(([{''.join(_LETTERS)}]\.?\d\d?)\)[.:]? (?=[A-Z(])")
_MOST_LINES = 400


class Statement(NamedTuple):
    label: str
    title: str
    area: Area


def on(sheet: Sheet, lines: list[TextLine], displayed: set[TextLine]) -> Iterator[Statement]:
    """`lines` are those that belong to no float or heading."""
    free = set(lines)
    heads = {line: head for line in lines if (head := _head(sheet, line) or _listed(sheet, line))}
    for place, first in enumerate(sheet.downwards if heads else []):
        if head := heads.get(first):
            column, own = sheet.column_of(first.area), [first]
            for line in sheet.downwards[place + 1 : place + _MOST_LINES]:
                if not column.left <= line.area.x <= column.right:
                    continue
                if line in heads or line not in free or _has_ended(sheet, own, line, displayed):
                    break
                own.append(line)
            title = _TITLE.match(joined([line for line in own if line.words][:3]), head.end())
            label = label_of(head) if head.re is HEAD else f"{_LETTERS[head[1][0]]} {head[1]}"
            yield Statement(label, title[1] if title else "", around(x.area for x in own))


def _listed(sheet: Sheet, line: TextLine) -> re.Match[str] | None:
    """An assumption that is named only "(A1)"."""
    head = _LISTED.match(line.text)
    return head if head and line.words and line.area.left < sheet.column_of(line.area).x else None


def _head(sheet: Sheet, line: TextLine) -> re.Match[str] | None:
    head = HEAD.match(line.text)
    if not head or line.text[0].islower() or labels.kind_of(label_of(head)) != "statement":
        return None
    rest, above = line.text[head.end() :], sheet.above(line)
    is_marked = not rest or bool(_MARK.match(rest))
    is_run_on = above and sheet.follows(above, line) and not re.search(r"[.:。□■∎]\W?$", above.text)
    if LEADER.search(rest) or rest.startswith((",", ")", ";")):
        return None
    if line.font == sheet.style.font and not head["name"].isupper():
        # Small capitals may be of the text's own font, and bitmap fonts have no names.
        is_set_off = is_italic(line.later_font) or not (above and sheet.follows(above, line))
        is_set_off = is_set_off or rest.startswith(":")
        is_first = bool(above) or is_italic(line.later_font)
        return (
            head if is_first and is_marked and rest[1:] and is_set_off and not is_run_on else None
        )
    if is_bold(line.font) or head["name"].isupper():
        is_sentence = not is_marked and line.later_font == line.font and rest[1:2].islower()
        return None if is_sentence else head
    if is_marked:
        return None if is_run_on and line.later_font in (line.font, "") else head
    return head if line.later_font != line.font and not rest[1:2].islower() else None


def _has_ended(sheet: Sheet, own: list[TextLine], line: TextLine, displayed: set[TextLine]) -> bool:
    size, first, last = sheet.style.size, own[0], own[-1]
    if line.area.top > last.baseline or line.baseline > first.baseline - size / 2:
        return False
    gap = min(each.area.bottom for each in own[-8:]) - line.area.top
    if _PROOF.match(line.text) or gap > 2.5 * size:
        return True
    if line in displayed or not line.words:
        return False
    if line.size < 0.85 * first.size and line.words > 3:  # a footnote
        return True
    text = [each for each in own if each.words and each not in displayed] or own
    is_slanted = is_italic(first.later_font) or any(is_italic(each.font) for each in text[1:3])
    before = max(own[-8:], key=lambda each: (-round(each.baseline / size), each.area.width))
    is_open = not any(
        each.text.endswith((".", "。"))
        for each in own[-3:]
        if each.baseline < before.baseline + size
    )
    if _ITEM.match(line.text) or line.text[0].islower():
        return False
    if is_slanted and is_italic(line.font) and not is_bold(line.font):
        return False
    if last in displayed:
        return not is_open
    is_indented = size / 2 < line.area.left - text[-1].area.left < 3 * size and not _ITEM.match(
        text[-1].text
    )
    return not is_open and (
        is_indented
        or not sheet.follows(text[-1], line)
        or (is_slanted and line.font == sheet.style.font and line.words > 5)
    )
