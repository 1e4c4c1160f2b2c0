"""Highlights from the annotations of Zotero's PDF reader."""

import json
import re
from typing import Any

from reader.formats.fields.cleaning import RecordError, check_length, distinct, one_line
from reader.formats.zotero_folder.report import INK, OTHER_ANNOTATIONS, Report
from reader.formats.zotero_folder.tables import Annotation, Entry
from reader.markup import hypertext
from reader.records import colours
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight, Rect
from reader.system import limits

_HIGHLIGHT, _NOTE, _IMAGE, _INK, _UNDERLINE, _TEXT = range(1, 7)
_PAGE_INDEXES = range(100_000)  # a sort index has five digits for it
_SORT_INDEX = re.compile(r"\d+\|(\d{1,9})\|")  # the page, the offset, and then the top
# An annotation's only markup. Anything else, "&amp;" included, is meant as it stands.
_STYLED = re.compile(r"<(i|b|sub|sup)>((?:(?!</?\1>).)*+)</\1>", re.DOTALL)
_STYLES = 4


def highlights_of(entries: list[Entry], title: str, report: Report) -> list[Highlight]:
    """The highlights for a PDF's annotations, in reading order."""
    highlights = []
    annotated = [(each.annotation, each.tags) for each in entries if each.annotation]
    for annotation, tags in sorted(annotated, key=lambda pair: pair[0].sort_index):
        if annotation.type == _INK:
            report.count(INK, title)
        elif annotation.type not in (_HIGHLIGHT, _UNDERLINE, _IMAGE, _NOTE, _TEXT):
            report.count(OTHER_ANNOTATIONS, title)
            continue
        with report.skipping_faults(title):
            if highlight := _highlight(annotation, tags):
                highlights.append(highlight)
    return highlights


def _highlight(annotation: Annotation, tags: list[str]) -> Highlight | None:
    is_passage = annotation.type in (_HIGHLIGHT, _UNDERLINE)
    quote = one_line(_plain(annotation.text)) if is_passage else ""
    comment = " ".join([_plain(annotation.comment), *(f"#{tag}" for tag in distinct(tags))]).strip()
    is_area = annotation.type == _IMAGE
    if not (is_passage or is_area or comment):
        return None
    check_length(max(len(quote), len(comment)), "highlights")
    try:
        rects = _rects(json.loads(annotation.position))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise RecordError(
            "The annotation “{words}” was skipped, as its position cannot be read.",
            words=one_line(quote or comment)[:60],
        ) from error
    code = re.fullmatch("#([0-9a-fA-F]{6})", annotation.colour)
    offset = _SORT_INDEX.match(annotation.sort_index)
    return Highlight(
        quote,
        colour=colours.nearest(*bytes.fromhex(code[1])) if code else HIGHLIGHT_COLOURS[0],
        comment=comment,
        page=rects[0].page,
        rects=rects[:1] if is_area else rects,
        offset=int(offset[1]) if offset else 0,
        kind="area" if is_area else "text",
    )


def _plain(text: str) -> str:
    for _ in range(_STYLES):  # each may be inside the others
        text = _STYLED.sub(_unstyled, text)
    return text.strip()


def _unstyled(styled: re.Match[str]) -> str:
    if styled[1] in ("sub", "sup"):
        return hypertext.in_script(styled[2], raised=styled[1] == "sup")
    return styled[2]


def _rects(position: Any) -> tuple[Rect, ...]:
    index = position["pageIndex"]
    if type(index) is not int or index not in _PAGE_INDEXES:
        raise ValueError
    if "paths" in position:  # of ink, each a run of x and y
        return (_around(index + 1, [number for path in position["paths"] for number in path]),)
    rects = [
        _around(page, [left, bottom, right, top])
        for page, name in enumerate(("rects", "nextPageRects"), index + 1)
        for left, bottom, right, top in position.get(name) or ()
    ]
    if not rects:
        raise ValueError
    return tuple(rects)


def _around(page: int, points: list[float]) -> Rect:
    if not all(abs(each) < limits.PDF_POINTS for each in points):
        raise ValueError
    xs, ys = points[::2], points[1::2]
    return Rect(page, *(round(float(each), 2) for each in (min(xs), min(ys), max(xs), max(ys))))
