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

from reader.pdf.engine import documents
from reader.pdf.engine.open_file import OpenFile
from reader.pdf.facts import ORIGINAL_KEY, TOKEN_KEY, Source
from reader.pdf.page_text import PageText, pages_for
from reader.records import colours
from reader.records.paper import Highlight, Rect
from reader.system import FormatError, limits
from reader.system.processes import allow_seconds

_HIGHLIGHT_KINDS = (
    "/Highlight",
    "/Underline",
    "/Squiggly",
)  # written anew from the library
_NOT_MARKS = ("/Link", "/Widget")
_PRINTED = 4  # the flag by which an annotation is printed
_PALENESS = 0.55  # not every viewer blends, and the text must stay readable under the colour


def write(
    source: Source,
    sha256: str,
    highlights: list[Highlight],
    target: Path,
    with_marks: bool,
    token: str,
) -> set[str]:
    """Write the copy to `target`. Returns the uids of the highlights that found a place in it."""
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # it warns of every fault that it mends
    document, password = documents.opened(source)
    document.close()
    placed = _placed(source, sha256, highlights)
    allow_seconds(limits.PDF_SECONDS * 5)
    try:
        with source.path.open("rb") as file:
            original = pypdf.PdfReader(file, password=password or None)
            writer = pypdf.PdfWriter(clone_from=original)
            drawings = 0
            for number, page in enumerate(writer.pages, 1):
                drawings += _drop_annotations(page, with_marks)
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


def _drop_annotations(page: pypdf.PageObject, with_marks: bool) -> int:
    """Remove a page's highlights, or every mark if not `with_marks`. Counts the drawings left."""

    def goes(annotation: Any) -> bool:
        if not with_marks:
            return annotation.get("/Subtype") not in _NOT_MARKS
        for _ in range(limits.NESTING_DEPTH):  # a pop-up or a reply goes with what it belongs to
            owner = annotation.get("/IRT") or annotation.get("/Parent")
            if owner is None or not isinstance(owner := owner.get_object(), DictionaryObject):
                break
            annotation = owner
        return annotation.get("/Subtype") in _HIGHLIGHT_KINDS

    listed = page.get("/Annots", ArrayObject()).get_object()
    kept = ArrayObject()
    for each in listed if isinstance(listed, ArrayObject) else ():
        if isinstance(annotation := each.get_object(), DictionaryObject):
            if goes(annotation):
                for name in ("/Contents", "/RC", "/AP", "/T"):  # others may still point to it
                    annotation.pop(name, None)
            else:
                kept.append(each)
    page[NameObject("/Annots")] = kept
    kinds = (each.get_object().get("/Subtype") for each in kept)
    return sum(kind not in (*_NOT_MARKS, "/Popup", "/Text") for kind in kinds)


def _annotation(
    writer: pypdf.PdfWriter, highlight: Highlight, corners: list[float], number: int
) -> DictionaryObject:
    full = bytes.fromhex(colours.HEX.get(highlight.colour, colours.HEX["yellow"])[1:])
    colour = [round(1 - _PALENESS * (1 - part / 255), 3) for part in full]
    xs, ys = corners[::2], corners[1::2]
    box = [min(xs), min(ys), max(xs), max(ys)]
    appearance = DecodedStreamObject()
    blending = {"ExtGState": {"Ink": {"Type": "/ExtGState", "BM": "/Multiply"}}}
    form = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": blending}
    appearance.update(_dictionary(form))
    appearance.set_data(_painting(colour, xs, ys))
    annotation = _dictionary(
        {"Type": "/Annot", "Subtype": "/Highlight", "Rect": box, "QuadPoints": corners, "C": colour}
        | {"AP": {"N": writer._add_object(appearance)}, "F": NumberObject(_PRINTED)}
        | {"NM": TextStringObject(f"{highlight.uid}/{number}")}
    )
    if highlight.comment:
        annotation[NameObject("/Contents")] = TextStringObject(highlight.comment)
    return annotation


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
