"""What another program does to a PDF. Each edit is a function of the file's writer."""

import io

from pypdf import PdfReader, PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from tests import pdfs


def opened(path):
    return PdfWriter(clone_from=PdfReader(io.BytesIO(path.read_bytes())))


def save(path, *edits, shown=None, to=None):
    """`shown` is a file as the program had it open, whatever is on the disk by now."""
    writer = shown or opened(path)
    for edit in edits:
        edit(writer)
    writer.write(to or path)


def annotations(path_or_writer, kind):
    is_open = isinstance(path_or_writer, PdfWriter)
    pages = (path_or_writer if is_open else opened(path_or_writer)).pages
    every = (each.get_object() for page in pages for each in page.get("/Annots", []))
    return [each for each in every if each["/Subtype"] == f"/{kind}"]


def highlight(words, comment="", kind="Highlight", page=2):
    (annotation,) = pdfs.body().mark(words, comment, kind).annotations
    return lambda writer: writer.add_annotation(page - 1, pdfs.converted(annotation))


def sticky(words, comment):
    return highlight(words, comment, "Text")


def ink(y):
    stroke = {"Subtype": "/Ink", "Rect": (90, y, 310, y + 9), "InkList": [(99, y, 300, y + 8)]}
    return lambda writer: writer.add_annotation(0, pdfs.converted(stroke | {"C": (1, 0, 0)}))


def change(kind="Highlight", at=0, **values):
    def edit(writer):
        annotations(writer, kind)[at].update(pdfs.converted(values))

    return edit


def erase(writer):
    writer.pages[0]["/Annots"].pop()


def flatten(y):
    """A stroke in the page's own content."""

    def edit(writer):
        page, content = writer.pages[0], DecodedStreamObject()
        content.set_data(page.get_contents().get_data() + f"\n99 {y} m 300 {y} l S".encode())
        page.replace_contents(content)

    return edit


def add_page(writer):
    writer.add_blank_page(612, 792)


def forget_us(writer):
    """As programs do that write a file anew: without its metadata, or the annotations' names."""
    writer.metadata = None
    for annotation in annotations(writer, "Highlight"):
        annotation.pop(NameObject("/NM"), None)
