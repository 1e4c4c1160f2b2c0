"""A page's annotations: what each says, and which of them the library takes over."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_uint, c_ushort, cast, create_string_buffer
from typing import Any, Literal, NamedTuple

from pypdfium2 import PdfPage, raw

from reader.formats.fields.notes import read_note
from reader.records import colours
from reader.records.paper import HIGHLIGHT_COLOURS, Rect
from reader.system import limits

# The first two become highlights. Any other stays on the page, and at most its comment is taken.
Role = Literal["text", "area", "sticky", "strike", "caret", "typed", "drawing", "publisher's"]

_ROLES: dict[int, Role] = {
    raw.FPDF_ANNOT_HIGHLIGHT: "text",
    raw.FPDF_ANNOT_UNDERLINE: "text",
    raw.FPDF_ANNOT_SQUIGGLY: "text",
    raw.FPDF_ANNOT_TEXT: "sticky",
    raw.FPDF_ANNOT_STRIKEOUT: "strike",
    raw.FPDF_ANNOT_CARET: "caret",
    raw.FPDF_ANNOT_FREETEXT: "typed",
    raw.FPDF_ANNOT_STAMP: "typed",
}
_SHAPES = (
    *(raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_CIRCLE, raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK),
    *(raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_POLYLINE, raw.FPDF_ANNOT_REDACT),
)
_NOT_MARKS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_FILLS = re.compile(r"(?<!\S)(?:[fFbB]\*?|Do|sh)(?!\S)")  # the operators that may paint an inside
_BEFORE_THE_WORDS = re.compile(r"\A(?:.*?<(?:\w+:)?body\b[^<>]*+>|<\?xml[^<>]*+>)", re.DOTALL)
_SMALLEST_AREA = 4  # points


class Annotation(NamedTuple):
    role: Role
    rects: tuple[Rect, ...]
    comment: str
    colour: str
    name: str
    subject: str
    is_shown: bool
    answers: int | None  # the index on the page of the one that it replies to or is grouped with
    is_grouped: bool


def _each(page: PdfPage, left_out: tuple[int, ...] = _NOT_MARKS) -> Iterator[tuple[int, Any]]:
    """The annotations, with their indexes."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        with _closing(raw.FPDFPage_GetAnnot(page, index)) as annotation:
            if annotation and raw.FPDFAnnot_GetSubtype(annotation) not in left_out:
                yield index, annotation


@contextmanager
def _closing(annotation: Any) -> Iterator[Any]:
    try:
        yield annotation
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _role(annotation: Any) -> Role:
    """No reader's program makes a mark that cannot be changed, or a watermark or a film."""
    kind, flags = raw.FPDFAnnot_GetSubtype(annotation), raw.FPDFAnnot_GetFlags(annotation)
    if flags & raw.FPDF_ANNOT_FLAG_READONLY or not (kind in _ROLES or kind in _SHAPES):
        return "publisher's"
    if kind == raw.FPDF_ANNOT_SQUARE and not flags & _UNSEEN and _is_frame(annotation):
        return "area"
    return _ROLES.get(kind, "drawing")


def _is_frame(square: Any) -> bool:
    """Whether a square shows what is in it. A filled one may be there to hide something."""
    sides = [min(r.right - r.left, r.top - r.bottom) for r in _bounds(square, 1)]
    if not sides or sides[0] < _SMALLEST_AREA:
        return False
    if not raw.FPDFAnnot_HasKey(square, b"IC"):
        return True
    # PDFium does not tell an empty colour, which some programs write, from black.
    painting = _text(raw.FPDFAnnot_GetAP, square, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    return bool(painting) and not _FILLS.search(painting)


def roles(page: PdfPage) -> dict[int, Role]:
    """By index, for all but links, pop-ups and the fields of forms."""
    return {index: _role(annotation) for index, annotation in _each(page)}


def hide_highlights(page: PdfPage, *, keeps_squares: bool = False) -> None:
    """Hide a page's own highlights, in memory only, as the window draws the library's."""
    for _, annotation in _each(page):
        if _role(annotation) in (("text",) if keeps_squares else ("text", "area")):
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def hide_sticky_notes(page: PdfPage) -> list[str]:
    """Hide a page's sticky notes, in memory only. Returns their texts, without the replies."""
    found = []
    for _, annotation in _each(page):
        if _role(annotation) == "sticky":
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
            if not raw.FPDFAnnot_HasKey(annotation, b"IRT"):
                found.append(_comment(annotation))
    return found


def is_taken_out(role: Role) -> bool:
    """Whether the library keeps all of such an annotation, so that its file is not needed."""
    return role in ("text", "area", "sticky")


def other_annotations(page: PdfPage, number: int) -> Iterator[tuple[object, ...]]:
    """The kind, rough place and words of each annotation that the library cannot import."""
    for _, annotation in _each(page, (raw.FPDF_ANNOT_POPUP,)):
        if not is_taken_out(_role(annotation)):
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            place = [round(edge) for rect in _bounds(annotation, number) for edge in rect[1:]]
            yield kind, *place, _comment(annotation), _string(annotation, b"V")


def has_any(page: PdfPage) -> bool:
    return any(True for _ in _each(page))


def read(page: PdfPage, number: int) -> Iterator[tuple[int, Annotation]]:
    """Each annotation, with its index. This spoils how they look, in memory only."""
    for index, annotation in _each(page):
        with _closing(raw.FPDFAnnot_GetLinkedAnnot(annotation, b"IRT")) as answered:
            answers = raw.FPDFPage_GetAnnotIndex(page, answered) if answered else None
        is_state = raw.FPDFAnnot_HasKey(annotation, b"StateModel")  # as in "Accepted set by Ana"
        found = Annotation(
            _role(annotation),
            _quadrilaterals(annotation, number),
            _comment(annotation),
            _colour(annotation),
            _string(annotation, b"NM"),
            _string(annotation, b"Subj"),
            not (is_state or raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN),
            answers,
            _string(annotation, b"RT") == "Group",
        )
        yield index, found


def _comment(annotation: Any) -> str:
    """An annotation's comment, which some programs write only as XHTML."""
    if plain := _string(annotation, b"Contents"):
        return plain
    body = _BEFORE_THE_WORDS.sub("", _string(annotation, b"RC"), count=1)
    return _tidied(read_note(f"<div>{body}</div>", is_own=True)) if body else ""


def _string(annotation: Any, key: bytes) -> str:
    return _tidied(_text(raw.FPDFAnnot_GetStringValue, annotation, key))


def _text(getter: Any, annotation: Any, which: bytes | int) -> str:
    size = getter(annotation, which, None, 0)
    buffer = create_string_buffer(size)
    getter(annotation, which, cast(buffer, POINTER(c_ushort)), size)
    return buffer.raw.decode("utf-16-le", "replace").replace("\0", "")


def _tidied(text: str) -> str:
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
