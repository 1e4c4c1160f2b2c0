"""The highlights and comments that other programs left in a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_uint, c_ushort, cast, create_string_buffer
from dataclasses import replace
from typing import Any

from pypdfium2 import PdfPage, raw

from reader.formats.fields.notes import read_note
from reader.pdf.facts import Comment
from reader.pdf.page_text import PageText
from reader.records import colours, wordings
from reader.records.paper import HIGHLIGHT_COLOURS, Highlight, Rect
from reader.records.values import is_uid
from reader.system import limits

# These become highlights. Any other kind stays on the page, and only its comment is taken.
_HIGHLIGHT_KINDS = (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)
_NOT_MARKS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)


def _each(page: PdfPage, left_out: tuple[int, ...] = _NOT_MARKS) -> Iterator[tuple[int, Any]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        with _closing(raw.FPDFPage_GetAnnot(page, index)) as annotation:
            if annotation and (kind := raw.FPDFAnnot_GetSubtype(annotation)) not in left_out:
                yield kind, annotation


@contextmanager
def _closing(annotation: Any) -> Iterator[Any]:
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def hide_highlights(page: PdfPage) -> None:
    """Hide a page's own highlights, in memory only, as the window draws the library's."""
    for kind, annotation in _each(page):
        if kind in _HIGHLIGHT_KINDS:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def hide_sticky_notes(page: PdfPage) -> list[str]:
    """Hide a page's sticky notes, in memory only. Returns their texts, without the replies."""
    found = []
    for kind, annotation in _each(page):
        if kind == raw.FPDF_ANNOT_TEXT:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
            if not raw.FPDFAnnot_HasKey(annotation, b"IRT"):
                found.append(_comment(annotation))
    return found


def other_annotations(page: PdfPage, number: int) -> Iterator[tuple[object, ...]]:
    """The kind, rough place and words of each annotation that the library cannot import."""
    left_out = (*_HIGHLIGHT_KINDS, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_POPUP)
    for kind, annotation in _each(page, left_out):
        place = [round(edge) for rect in _bounds(annotation, number) for edge in rect[1:]]
        yield kind, *place, _comment(annotation), _string(annotation, b"V")


def has_any(page: PdfPage) -> bool:
    return any(True for _ in _each(page))


def count_drawings(page: PdfPage) -> int:
    return sum(kind not in (*_HIGHLIGHT_KINDS, raw.FPDF_ANNOT_TEXT) for kind, _ in _each(page))


def read(page: PdfPage, number: int, text: Callable[[], PageText]) -> Iterator[Highlight | Comment]:
    """A page's highlights and comments. A reply takes the place of what it answers."""
    for kind, annotation in _each(page):
        if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            continue
        comment = _comment(annotation)
        with _closing(raw.FPDFAnnot_GetLinkedAnnot(annotation, b"IRT")) as answered:
            marked = answered or annotation
            kind = raw.FPDFAnnot_GetSubtype(marked) if answered else kind
            rects = _quadrilaterals(marked, number)
            colour, name = _colour(marked), _string(marked, b"NM").partition("/")[0]
        quote, offset = text().under(rects)
        if kind in _HIGHLIGHT_KINDS and rects:
            yield Highlight(
                quote,
                colour=colour,
                # Some programs copy the marked words into the comment.
                comment="" if comment.split() == quote.split() else comment,
                uid=name if is_uid(name) else "",
                page=number,
                rects=rects,
                offset=offset,
            )
        elif comment:
            yield Comment(comment, number, offset)


def joined(highlights: list[Highlight]) -> list[Highlight]:
    """Merge each highlight with its replies, and with its other half if it spans two pages."""
    whole: dict[object, Highlight] = {}
    for part in highlights:
        first = whole.setdefault(part.uid or part.rects, part)
        if part.rects[0] not in first.rects:
            quote, rects = f"{first.quote} {part.quote}".strip(), first.rects + part.rects
            first = replace(first, quote=quote, rects=rects)
        if part.comment and not wordings.has_lines(first.comment, part.comment):
            comment = f"{first.comment}\n{part.comment}".strip()[: limits.FIELD_CHARACTERS]
            first = replace(first, comment=comment)
        whole[part.uid or part.rects] = first
    return list(whole.values())


def _comment(annotation: Any) -> str:
    """An annotation's comment, which some programs write only as XHTML."""
    if plain := _string(annotation, b"Contents"):
        return plain
    body = _string(annotation, b"RC").partition("<body")[2].partition(">")[2]
    return read_note(f"<div>{body}</div>", is_own=True)


def _string(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, key, cast(buffer, POINTER(c_ushort)), size)
    text = buffer.raw.decode("utf-16-le", "replace").replace("\0", "")
    return "\n".join(text.splitlines()).strip()[: limits.FIELD_CHARACTERS]


def _rect(number: int, xs: tuple[float, ...], ys: tuple[float, ...]) -> tuple[Rect, ...]:
    edges = (min(xs), min(ys), max(xs), max(ys))
    is_real = all(abs(edge) < limits.PDF_POINTS for edge in edges)
    return (Rect(number, *(round(edge, 2) for edge in edges)),) if is_real else ()


def _bounds(annotation: Any, number: int) -> tuple[Rect, ...]:
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, byref(box))
    return _rect(number, (box.left, box.right), (box.bottom, box.top))


def _quadrilaterals(annotation: Any, number: int) -> tuple[Rect, ...]:
    found: list[Rect] = []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        q = raw.FS_QUADPOINTSF()
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, byref(q))
        found += _rect(number, (q.x1, q.x2, q.x3, q.x4), (q.y1, q.y2, q.y3, q.y4))
    return tuple(found) or _bounds(annotation, number)


def _colour(annotation: Any) -> str:
    # PDFium tells no colour while there is an appearance. This removes it, in memory only.
    raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    parts = [c_uint() for _ in range(4)]
    if raw.FPDFAnnot_GetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *map(byref, parts)):
        return colours.nearest(*(part.value for part in parts[:3]))
    return HIGHLIGHT_COLOURS[0]
