"""A copy of a file with the library's highlights as standard annotations."""

import logging
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdf
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ByteStringObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)
from pypdfium2 import PdfDocument

from reader.pdf.engine import annotations, documents
from reader.pdf.engine.open_file import OpenFile
from reader.pdf.facts import ORIGINAL_KEY, TOKEN_KEY, Source
from reader.pdf.page_text import PageText, pages_for
from reader.records import colours
from reader.records.paper import Highlight, Rect
from reader.system import FormatError, limits
from reader.system.processes import allow_seconds

_NOT_MARKS = ("/Link", "/Widget")
_PRINTED = 4  # the flag by which an annotation is printed
_PALENESS = 0.55  # not every viewer blends, and the text must stay readable under the colour
_BORDER = 1.5  # points, of an area


def write(
    source: Source,
    sha256: str,
    highlights: list[Highlight],
    target: Path,
    with_marks: bool,
    token: str,
    keeps_squares: bool,
) -> set[str]:
    """Write the copy to `target`. Returns the uids of the highlights that found a place in it.

    With `keeps_squares`, the file's own stay in it, as the library has never taken them in.
    """
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of every fault that it mends
    document, password = documents.opened(source)
    document.close()
    rewritten = {"text"} if keeps_squares else {"text", "area"}
    placed = _placed(source, sha256, highlights)
    allow_seconds(limits.PDF_SECONDS * 5)
    try:
        with source.path.open("rb") as file, closing(documents.opened(source)[0]) as document:
            original = pypdf.PdfReader(file, password=password or None)
            writer = pypdf.PdfWriter(clone_from=original)
            drawings = 0
            for number, page in enumerate(writer.pages, 1):
                own = _roles(document, page, number, source.name) if with_marks else {}
                going = {index for index, role in own.items() if role in rewritten}
                _drop_annotations(page, going if with_marks else None)
                drawings += sum(not annotations.is_taken_out(role) for role in own.values())
                for highlight, corners in placed.get(number, []):
                    annotation = _annotation(writer, highlight, corners, number)
                    writer.add_annotation(page, annotation)
            writer.add_metadata({f"/{ORIGINAL_KEY}": f"{sha256} {len(writer.pages)} {drawings}"})
            if token or f"/{TOKEN_KEY}" in (original.metadata or {}):
                writer.add_metadata({f"/{TOKEN_KEY}": token})
            # Without this, the words of a removed comment would still be in the file.
            writer.compress_identical_objects(remove_duplicates=False, remove_unreferenced=True)
            _protect_like(original, writer)
            writer.write(target)
    except (pypdf.errors.PyPdfError, RecursionError) as error:
        raise FormatError(
            "{file} is too damaged to write a copy of it.", file=source.name
        ) from error
    return {highlight.uid for on_page in placed.values() for highlight, _ in on_page}


def _roles(
    document: PdfDocument, page: pypdf.PageObject, number: int, name: str
) -> dict[int, annotations.Role]:
    """Those of a page's annotations, by index, as an import judged them."""
    found = (each.get_object() for each in _listed(page))
    if all(each.get("/Subtype") in _NOT_MARKS for each in found if isinstance(each, dict)):
        return {}  # which spares loading the page
    with closing(documents.page_of(document, number, name)) as loaded:
        return annotations.roles(loaded)


def _listed(page: pypdf.PageObject) -> list[Any]:
    listed = page.get("/Annots", ArrayObject()).get_object()
    return list(listed) if isinstance(listed, ArrayObject) else []


def _protect_like(original: pypdf.PdfReader, writer: pypdf.PdfWriter) -> None:
    """Encrypt with the original's own key, so that its unknown owner's password still works."""
    if (encryption := original._encryption) is None:
        return
    entry = _as_stored(original.trailer["/Encrypt"])
    assert isinstance(entry, DictionaryObject)
    if entry.get("/EncryptMetadata") == BooleanObject(False):
        writer.root_object.pop("/Metadata", None)  # which pypdf would encrypt all the same
    writer._add_object(entry)
    writer._encryption, writer._encrypt_entry = encryption, entry


def _as_stored(value: PdfObject) -> PdfObject:
    """A copy of a PDF object with its references resolved and its strings' bytes unchanged."""
    found = value.get_object()
    if isinstance(found, DictionaryObject):
        return DictionaryObject({key: _as_stored(each) for key, each in found.items()})
    if isinstance(found, TextStringObject):
        return ByteStringObject(found.original_bytes)
    return NullObject() if found is None else found


def _placed(
    source: Source, sha256: str, highlights: list[Highlight]
) -> dict[int, list[tuple[Highlight, list[float]]]]:
    """By page, each highlight with the corners of its lines."""
    placed: dict[int, list[tuple[Highlight, list[float]]]] = {}
    with closing(OpenFile(source)) as file:
        count = len(file.shapes())
        for highlight in highlights:
            allow_seconds(limits.PDF_SECONDS)
            for number in pages_for(highlight, sha256, count):
                text = file.text(number)
                if rects := text.place_of(highlight, sha256):
                    corners = [at for rect in rects for at in _corners(rect, text)]
                    placed.setdefault(number, []).append((highlight, corners))
    return placed


def _corners(rect: Rect, text: PageText) -> list[float]:
    """A line's QuadPoints: upper left, upper right, lower left, lower right, as its text runs."""
    _, left, bottom, right, top = rect
    line = text.nearest_line((left + right) / 2, (bottom + top) / 2)
    around = [(left, top), (left, bottom), (right, bottom), (right, top)]
    turns = line.turns if line else 0
    return [at for corner in (0, 3, 1, 2) for at in around[(corner + turns) % 4]]


def _drop_annotations(page: pypdf.PageObject, going: set[int] | None) -> None:
    """Remove the annotations that have these indexes, or with None every mark."""
    every = _listed(page)
    owners = {id(each.get_object()) for index, each in enumerate(every) if index in (going or ())}

    def goes(annotation: Any) -> bool:
        if going is None:
            return annotation.get("/Subtype") not in _NOT_MARKS
        for _ in range(limits.NESTING_DEPTH):  # a pop-up or a reply goes with what it belongs to
            owner = annotation.get("/IRT") or annotation.get("/Parent")
            is_its_own = id(annotation) in owners or annotation.get("/RT") == "/Group"
            if is_its_own or owner is None or not isinstance(owner := owner.get_object(), dict):
                break
            annotation = owner
        return id(annotation) in owners

    kept = ArrayObject()
    for each in every:
        if isinstance(annotation := each.get_object(), DictionaryObject):
            if goes(annotation):
                for name in ("/Contents", "/RC", "/AP", "/T", "/Subj"):  # others may point to it
                    annotation.pop(name, None)
            else:
                kept.append(each)
    page[NameObject("/Annots")] = kept


def _annotation(
    writer: pypdf.PdfWriter, highlight: Highlight, corners: list[float], number: int
) -> DictionaryObject:
    full = bytes.fromhex(colours.HEX.get(highlight.colour, colours.HEX["yellow"])[1:])
    strength = 1 if highlight.is_area else _PALENESS
    colour = [round(1 - strength * (1 - part / 255), 3) for part in full]
    xs, ys = corners[::2], corners[1::2]
    box = [min(xs), min(ys), max(xs), max(ys)]
    appearance = DecodedStreamObject()
    blending = {"ExtGState": {"Ink": {"Type": "/ExtGState", "BM": "/Multiply"}}}
    form = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": blending}
    appearance.update(_dictionary(form))
    own: dict[str, Any] = {"Subtype": "/Highlight", "QuadPoints": corners}
    if highlight.is_area:
        own = {"Subtype": "/Square", "BS": {"W": FloatObject(_BORDER), "S": "/S"}}
        own |= {"Subj": TextStringObject(highlight.quote)} if highlight.quote else {}
    appearance.set_data(_frame(colour, box) if highlight.is_area else _painting(colour, xs, ys))
    annotation = _dictionary(
        {"Type": "/Annot", **own, "Rect": box, "C": colour}
        | {"AP": {"N": writer._add_object(appearance)}, "F": NumberObject(_PRINTED)}
        | {"NM": TextStringObject(f"{highlight.uid}/{number}")}
    )
    if highlight.comment:
        annotation[NameObject("/Contents")] = TextStringObject(highlight.comment)
    return annotation


def _frame(colour: list[float], box: list[float]) -> bytes:
    left, bottom, right, top = box
    inside = (
        left + _BORDER / 2,
        bottom + _BORDER / 2,
        right - left - _BORDER,
        top - bottom - _BORDER,
    )
    steps = "/Ink gs {:.3f} {:.3f} {:.3f} RG {} w {:.2f} {:.2f} {:.2f} {:.2f} re S"
    return steps.format(*colour, _BORDER, *inside).encode()


def _painting(colour: list[float], xs: list[float], ys: list[float]) -> bytes:
    steps = ["/Ink gs {:.3f} {:.3f} {:.3f} rg".format(*colour)]
    for at in range(0, len(xs), 4):
        left, bottom = min(xs[at : at + 4]), min(ys[at : at + 4])
        width, height = max(xs[at : at + 4]) - left, max(ys[at : at + 4]) - bottom
        steps.append(f"{left:.2f} {bottom:.2f} {width:.2f} {height:.2f} re")
    return "\n".join([*steps, "f"]).encode()


def _dictionary(values: dict[str, Any]) -> DictionaryObject:
    """A PDF dictionary from Python's dictionaries, names and lists of numbers."""

    def converted(value: Any) -> PdfObject:
        if isinstance(value, PdfObject):
            return value
        if isinstance(value, dict):
            return _dictionary(value)
        return NameObject(value) if isinstance(value, str) else ArrayObject(map(FloatObject, value))

    return DictionaryObject({NameObject(f"/{key}"): converted(v) for key, v in values.items()})
