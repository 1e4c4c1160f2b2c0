"""A file's outline and links."""

from collections.abc import Iterator
from ctypes import byref, c_float, c_int, c_ulong, create_string_buffer
from itertools import islice
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

from reader.pdf import typography
from reader.pdf.facts import Destination, Heading, Link
from reader.records.paper import Rect

_MOST_HEADINGS = 5000
_MOST_LINKS = 5000  # on a page
_DEEPEST = 6
_LONGEST_HEADING = 300


def outline(document: PdfDocument) -> list[Heading]:
    headings = []
    for mark in islice(document.get_toc(max_depth=_DEEPEST), _MOST_HEADINGS):
        if target := _destination(document, raw.FPDFBookmark_GetDest(document, mark)):
            size = raw.FPDFBookmark_GetTitle(mark, None, 0)
            buffer = create_string_buffer(size)
            raw.FPDFBookmark_GetTitle(mark, buffer, size)
            title = " ".join(buffer.raw.decode("utf-16-le", "replace").split())
            headings.append(Heading(mark.level, typography.clean(title[:_LONGEST_HEADING]), target))
    return headings


def links(document: PdfDocument, page: PdfPage, number: int) -> Iterator[Link]:
    position, link, box = c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    for _ in range(_MOST_LINKS):
        if not raw.FPDFLink_Enumerate(page, byref(position), byref(link)):
            return
        action = raw.FPDFLink_GetAction(link)
        kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
        target: Destination | str | None = None
        if kind == raw.PDFACTION_URI:
            target = _address(document, action)
        elif kind == raw.PDFACTION_GOTO:
            target = _destination(document, raw.FPDFLink_GetDest(document, link))
        if target and raw.FPDFLink_GetAnnotRect(link, byref(box)):
            left, right = sorted((box.left, box.right))
            bottom, top = sorted((box.bottom, box.top))
            yield Link(Rect(number, left, bottom, right, top), target)


def _address(document: PdfDocument, action: Any) -> str:
    size = raw.FPDFAction_GetURIPath(document, action, None, 0)
    buffer = create_string_buffer(size)
    raw.FPDFAction_GetURIPath(document, action, buffer, size)
    return buffer.value.decode(errors="replace")


def _destination(document: PdfDocument, handle: Any) -> Destination | None:
    index = raw.FPDFDest_GetDestPageIndex(document, handle) if handle else -1
    if not 0 <= index < len(document):
        return None
    known, numbers = [c_int() for _ in range(3)], [c_float() for _ in range(3)]
    if raw.FPDFDest_GetLocationInPage(handle, *map(byref, known), *map(byref, numbers)):
        x, y = (numbers[axis].value if known[axis] else None for axis in (0, 1))
        return Destination(index + 1, x, y)
    count, values = c_ulong(), (c_float * 4)()
    view = raw.FPDFDest_GetView(handle, byref(count), values)
    if view in (raw.PDFDEST_VIEW_FITH, raw.PDFDEST_VIEW_FITBH) and count.value:
        return Destination(index + 1, None, values[0])
    if view == raw.PDFDEST_VIEW_FITR and count.value == 4:
        return Destination(index + 1, values[0], values[3])
    return Destination(index + 1)
