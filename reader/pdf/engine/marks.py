"""The highlights and comments that readers left in a file, from its annotations."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from reader.formats.files.markdown import inline
from reader.pdf.engine.annotations import Annotation
from reader.pdf.facts import Comment
from reader.pdf.page_text import PageText, is_repeat
from reader.records import wordings
from reader.records.paper import Highlight, Rect
from reader.records.values import is_uid
from reader.system import limits

_TOUCHING = 8  # points between a caret and the end of the words that it replaces
_WORDS_BEFORE_A_CARET = 4
_LONGEST_STRUCK = 300  # characters
_PAGES_OF_A_STAMP = 3  # the same words on so many pages are not a reader's
_NOTICE = re.compile(
    r"(?:this (?:content|article|copy) (?:was )?)?downloaded (?:from|by|on|via) .*(?:\w\.\w|\d{4})"
    r"|authorized licensed use|licensed to |(?:copyright )?© ?(?:\d{4}|the author)"
    r"|this article is protected by copyright|.*all rights reserved",
    re.IGNORECASE,
)


def may_come_in(annotation: Annotation) -> bool:
    is_a_readers = annotation.is_shown and annotation.role != "publisher's"
    return is_a_readers and bool(annotation.comment or annotation.role in ("text", "area"))


def on_page(
    annotations: dict[int, Annotation], number: int, text: Callable[[], PageText]
) -> Iterator[Highlight | Comment]:
    """A page's highlights and comments. A reply takes the place of what it answers."""
    shown = {n: a for n, a in annotations.items() if a.is_shown and a.role != "publisher's"}
    struck_for = _replacements(shown)
    replaced = set(struck_for.values())
    for index, each in shown.items():
        is_reply = each.answers in shown and not (each.is_grouped and each.role != "sticky")
        marked = shown[each.answers] if is_reply and each.answers is not None else each
        if marked.role in ("text", "area") and marked.rects:
            yield _highlight(marked, each.comment, number, text())
        elif index in struck_for:
            struck = shown[struck_for[index]]
            said = dict.fromkeys(filter(None, (each.comment, struck.comment)))
            yield from _correction(struck, " ".join(said), " →", number, text())
        elif each.role == "strike" and index not in replaced:
            yield from _correction(each, each.comment, "", number, text())
        elif each.role == "caret" and each.comment and each.rects:
            yield _insertion(each.comment, each.rects[0], text())
        elif each.comment and index not in replaced:
            yield Comment(each.comment, number, text().under(marked.rects)[1])


def _highlight(marked: Annotation, comment: str, number: int, text: PageText) -> Highlight:
    quote, offset = text.under(marked.rects)
    uid = name if is_uid(name := marked.name.partition("/")[0]) else ""
    found = Highlight(quote, "", "", marked.colour, comment, uid, number, "", marked.rects, offset)
    if marked.role == "area":  # other programs' subject is only "Rectangle"
        return replace(found, kind="area", quote=marked.subject if uid else "")
    return replace(found, comment="") if is_repeat(comment, quote) else found


def _replacements(shown: dict[int, Annotation]) -> dict[int, int]:
    """For each caret that replaces words, the strike-out that has them."""
    pairs, ends = {}, defaultdict(list)
    for index, each in shown.items():
        other = shown.get(each.answers) if each.answers is not None else None
        if other and each.answers is not None and {each.role, other.role} == {"caret", "strike"}:
            caret, strike = (index, each.answers) if each.role == "caret" else (each.answers, index)
            pairs[caret] = strike
        elif each.role == "strike" and each.rects:
            ends[_cell(each.rects[-1].right, each.rects[-1].bottom)].append(index)
    taken = set(pairs.values())
    for index, each in shown.items():  # not every program ties the two together
        if each.role == "caret" and each.rects and index not in pairs:
            box = each.rects[0]
            x, y = _cell((box.left + box.right) / 2, box.bottom)
            near = (n for i in (0, -1, 1) for j in (0, -1, 1) for n in ends[x + i, y + j][:1])
            touching = (n for n in near if n not in taken and _touches(box, shown[n].rects[-1]))
            if (found := next(touching, None)) is not None:
                pairs[index] = found
                taken.add(found)
    return pairs


def _cell(x: float, y: float) -> tuple[int, int]:
    return int(x // (4 * _TOUCHING)), int(y // _TOUCHING)


def _touches(caret: Rect, line: Rect) -> bool:
    is_level = abs(caret.bottom - line.bottom) < _TOUCHING
    return is_level and caret.left - _TOUCHING < line.right < caret.right + _TOUCHING


def _correction(
    struck: Annotation, comment: str, sign: str, number: int, text: PageText
) -> Iterator[Comment]:
    """A comment on struck words means nothing without them."""
    words, offset = text.under(struck.rects)
    if comment and not is_repeat(comment, words):
        shown = words[:_LONGEST_STRUCK].strip() + "…" * (len(words) > _LONGEST_STRUCK)
        yield Comment(f"~~{inline(shown)}~~{sign} {comment}" if words else comment, number, offset)


def _insertion(inserted: str, caret: Rect, text: PageText) -> Comment:
    offset = text.offset_at((caret.left + caret.right) / 2, caret.top)
    before = " ".join(text.words(max(offset - 200, 0), offset).split()[-_WORDS_BEFORE_A_CARET:])
    return Comment(f"…{inline(before)} [+ {inserted}]" if before else inserted, caret.page, offset)


def without_stamps(pages: dict[int, dict[int, Annotation]]) -> dict[int, dict[int, Annotation]]:
    """The pages' annotations, less the notices and watermarks that a publisher typed on them."""
    stamped: dict[object, set[int]] = defaultdict(set)
    for number, annotations in pages.items():
        for each in annotations.values():
            stamped[_imprint(each)].add(number)

    def is_stamp(each: Annotation) -> bool:
        is_repeated = len(stamped[_imprint(each)]) >= _PAGES_OF_A_STAMP
        return each.role == "typed" and (is_repeated or bool(_NOTICE.match(each.comment[:500])))

    return {
        number: {index: each for index, each in annotations.items() if not is_stamp(each)}
        for number, annotations in pages.items()
    }


def _imprint(annotation: Annotation) -> object:
    """Its words, and its very place, which no hand would hit again."""
    return annotation.comment, tuple(round(edge) for r in annotation.rects for edge in r[1:])


def joined(highlights: list[Highlight]) -> list[Highlight]:
    """Merge each highlight with its replies, and with its other half if it spans two pages."""
    whole: dict[object, Highlight] = {}
    for part in highlights:
        # A copy of an area, which keeps its name, is another area.
        key = (part.kind, part.rects if part.is_area else part.uid or part.rects)
        first = whole.setdefault(key, part)
        if part.rects[0] not in first.rects:
            quote, rects = f"{first.quote} {part.quote}".strip(), first.rects + part.rects
            first = replace(first, quote=quote, rects=rects)
        if part.comment and not wordings.has_lines(first.comment, part.comment):
            comment = f"{first.comment}\n{part.comment}".strip()[: limits.FIELD_CHARACTERS]
            first = replace(first, comment=comment)
        whole[key] = first
    return list(_named_once(whole.values()))


def _named_once(highlights: Iterable[Highlight]) -> Iterator[Highlight]:
    met = {""}
    for each in highlights:
        yield replace(each, uid="", quote="") if each.is_area and each.uid in met else each
        met.add(each.uid)
