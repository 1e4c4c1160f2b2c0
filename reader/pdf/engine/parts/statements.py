"""Theorems, lemmas, definitions and the like, each from its label to its end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reader.pdf import labels
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import LEADER, label_of
from reader.pdf.engine.parts.lines import HEAD, ITEM, TextLine, joined
from reader.pdf.engine.parts.sheet import Sheet, is_bold, is_italic

_MARK = re.compile(r" ?[.:：．(（\[]")
_TITLE = re.compile(r"[. ]{0,2}[(（\[]((?:[^()（）\[\]]|[(\[][^()\[\]]*[)\]]){1,200})[)）\]]")
_CLOSED = re.compile(r"[.:。□■∎]\W?$")
_PROOF = re.compile(r"(?:Proof|PROOF|Sketch of|证明)")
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
    """Its label, unless it is a line of prose that begins with "Lemma 2"."""
    head = HEAD.match(line.text)
    if not head or line.text[0].islower() or labels.kind_of(label_of(head)) != "statement":
        return None
    rest, above = line.text[head.end() :], sheet.above(line)
    if LEADER.search(rest) or rest.startswith((",", ")", ";")):
        return None
    is_marked, is_sentence = not rest or bool(_MARK.match(rest)), rest[1:2].islower()
    is_close = bool(above and sheet.follows(above, line))
    is_run_on = above and is_close and not _CLOSED.search(above.text[-3:])
    changes_font = line.later_font not in (line.font, "")
    if is_bold(line.font) or head["name"].isupper():
        is_head = is_marked or changes_font or not is_sentence
    elif line.font != sheet.style.font:
        is_head = (changes_font or not is_run_on) if is_marked else changes_font and not is_sentence
    else:  # small capitals may be of the text's own font, and bitmap fonts have no names
        is_set_off = is_italic(line.later_font) or rest[:1] == ":" or bool(above and not is_close)
        is_head = is_marked and len(rest) > 1 and (is_set_off or not line.font) and not is_run_on
    return head if is_head else None


def _has_ended(sheet: Sheet, own: list[TextLine], line: TextLine, displayed: set[TextLine]) -> bool:
    """Whether a line comes after the statement whose lines so far are `own`."""
    em, first, recent = sheet.style.size, own[0], own[-8:]
    if line.area.top > own[-1].baseline or line.baseline > first.baseline - em / 2:
        return False  # it is a piece of the same row
    if _PROOF.match(line.text) or min(x.area.bottom for x in recent) - line.area.top > 2.5 * em:
        return True
    if line in displayed or not line.words:
        return False
    if line.size < 0.85 * first.size and line.words > 3:
        return True  # a footnote
    text = [each for each in own if each.words and each not in displayed] or own
    is_slanted = is_italic(first.later_font) or any(is_italic(each.font) for each in text[1:3])
    is_closed = any(
        each.text.endswith((".", "。")) and each.baseline < own[-1].baseline + em for each in recent
    )
    is_spaced = not sheet.follows(text[-1], line)
    if is_slanted and line.font == sheet.style.font and line.words > 5 and (is_spaced or is_closed):
        return not ITEM.match(line.text) and not line.text[0].islower()
    if not is_closed or ITEM.match(line.text) or line.text[0].islower():
        return False
    if is_slanted and is_italic(line.font) and not is_bold(line.font):
        return False
    is_indented = em / 2 < line.area.left - text[-1].area.left < 3 * em
    return is_spaced or (is_indented and not ITEM.match(text[-1].text))
