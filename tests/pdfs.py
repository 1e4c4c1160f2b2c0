"""Small PDFs of made-up papers, written for each test."""

import io
import textwrap
from dataclasses import dataclass, field

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    Fit,
    FloatObject,
    NameObject,
    PdfObject,
    TextStringObject,
)

from reader.records.paper import CHINESE, Record

TITLE = "Tidal Sorting of Slow Gradients in Sparse Harbours"
AUTHORS = ["Ilo Tarsk", "Oda Vell"]
ABSTRACT = (
    "We sort slow gradients by the tide that carries them, and show that a harbour with few berths"
    " still converges when its pilots wait. The method needs no tuning, and halves the cost of"
    " dredging on three coastal benchmarks."
)
# In Courier, each letter is 0.6 of the size wide, so that tests know where words are.
WIDTH = 0.6
LEFT, RIGHT, TOP, PITCH = 60, 320, 700, 12
CHINESE_FONT = {
    "Type": "/Font",
    "Subtype": "/Type0",
    "BaseFont": "/STSong-Light",
    "Encoding": "/UniGB-UCS2-H",
    "DescendantFonts": [
        {
            "Type": "/Font",
            "Subtype": "/CIDFontType0",
            "BaseFont": "/STSong-Light",
            "CIDSystemInfo": {"Registry": "Adobe", "Ordering": "GB1", "Supplement": 2},
            "FontDescriptor": {"FontName": "/STSong-Light", "Ascent": 880, "Descent": -120},
        }
    ],
}


def record(**changes):
    return Record(**{"title": TITLE, "authors": AUTHORS, "abstract": ABSTRACT} | changes)


def converted(value):
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{k}"): converted(v) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return ArrayObject(map(converted, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return FloatObject(value)


@dataclass
class Page:
    texts: list = field(default_factory=list)  # x, y, size, words, quarter turns
    annotations: list = field(default_factory=list)
    links: list = field(default_factory=list)  # a box, and the page, x and y that it leads to
    rotation: int = 0
    crop: tuple | None = None
    drawings: list = field(default_factory=list)  # PDF's operators

    def draw(self, operators):
        self.drawings.append(f"q {operators} Q")
        return self

    def text(self, x, y, words, size=10, turns=0):
        self.texts.append((x, y, size, words, turns))
        return self

    def column(self, lines, x=LEFT, top=TOP, size=10):
        for number, line in enumerate(lines):
            indent = len(line) - len(line.lstrip())
            self.text(x + indent * WIDTH * size, top - number * PITCH, line.lstrip(), size)
        return self

    def box(self, words):
        x, y, size, line, _ = next(each for each in self.texts if words in each[3])
        left = x + line.index(words) * WIDTH * size
        return left, y - 0.25 * size, left + len(words) * WIDTH * size, y + 0.8 * size

    def mark(self, words, comment="", kind="Highlight", colour=(1, 1, 0), **more):
        left, bottom, right, top = box = self.box(words)
        corners = (left, top, right, top, left, bottom, right, bottom)
        self.annotations.append(
            {"Subtype": f"/{kind}", "Rect": box, "C": colour, "Contents": comment, **more}
            | ({} if kind in ("Text", "Ink") else {"QuadPoints": corners})
        )
        return self

    def link(self, words, *target):
        self.links.append((self.box(words), target))
        return self


def front(title=TITLE, authors=AUTHORS, abstract=ABSTRACT, heading="Abstract"):
    page = Page()
    for number, line in enumerate(textwrap.wrap(title, 48)):
        page.text(LEFT, 690 - 20 * number, line, 16)
    page.text(LEFT, 620, ", ".join(authors))
    if heading:
        page.text(LEFT, 580, heading, 12)
    page.column(textwrap.wrap(abstract, 80), top=560)
    page.text(LEFT, 460, "1 Introduction", 12)
    return page.column(["Harbours silt up. Pilots wait for the flood."], top=440)


def body():
    """Two columns, with a running head, a footnote and a page number in between."""
    left = [
        "Each berth keeps a score-based ledger.",
        "The ledger holds an estimate of the",
        "depth, as Quill and Marsh (2019) did.",
        "A pilot then picks the shortest algo-",
        "rithm that is safe, and a score-",
        "based rule sends every barge to the",
    ]
    right = ["deepest channel first. Nothing else", "is needed to keep the lanterns trans-"]
    page = Page().text(LEFT, 760, "Tidal Sorting", 9).column(left, top=200)
    page.text(LEFT, 100, "1 Barges are flat and slow, as everyone knows.", 8)
    return page.column(right, RIGHT).text(300, 30, "2")


def references():
    page = (
        Page().column(["parent at night. The zebrafish agree."]).text(LEFT, 660, "References", 12)
    )
    entries = [
        "Ada Quill and Ben Marsh. Sounding shallow estuaries",
        "  with patient critics. Moss Letters, 2019.",
        "Cy Reed. A ledger for every berth. In Proceedings of",
        "  the Harbour Workshop, 2021.",
    ]
    return page.column(entries, top=640)


def pages():
    return [front(), body().link("Quill and Marsh", 3, LEFT, 652), references()]


def data(listed=None, *, password="", outline=(), metadata=None, xmp="", first_number=1):
    writer = PdfWriter()
    font = {
        "Type": "/Font",
        "Subtype": "/Type1",
        "BaseFont": "/Courier",
        "Encoding": "/WinAnsiEncoding",
    }
    listed = pages() if listed is None else listed
    for page in listed:
        made = writer.add_blank_page(612, 792)
        made[NameObject("/Resources")] = converted({"Font": {"F": font, "C": CHINESE_FONT}})
        content = DecodedStreamObject()
        operators = [*page.drawings, *(_shown(*each) for each in page.texts)]
        content.set_data("\n".join(operators).encode("cp1252"))
        made.replace_contents(content)
        made.rotation = page.rotation
        if page.crop:
            made[NameObject("/CropBox")] = converted(page.crop)
    for made, page in zip(writer.pages, listed, strict=True):
        annotations = list(page.annotations)
        for box, target in page.links:
            if len(target) > 1 and target[0] > len(listed):
                continue
            where = {"A": {"S": "/URI", "URI": target[0]}}
            if len(target) > 1:
                where = {
                    "Dest": [writer.pages[target[0] - 1].indirect_reference, "/XYZ", *target[1:], 0]
                }
            annotations.append({"Subtype": "/Link", "Rect": box, **where})
        added = []
        for each in annotations:  # a reply gives the number of what it answers
            answers = {"IRT": added[each["IRT"]]} if "IRT" in each else {}
            added.append(writer._add_object(converted({"Type": "/Annot"} | each | answers)))
        made[NameObject("/Annots")] = ArrayObject(added)
    for title, number in outline:
        writer.add_outline_item(title=title, page_number=number - 1, fit=Fit.xyz(LEFT, TOP + 20))
    if first_number != 1:
        writer.set_page_label(0, len(listed) - 1, "/D", start=first_number)
    writer.add_metadata(metadata or {})
    if xmp:
        writer.xmp_metadata = xmp.encode()
    if password:
        writer.encrypt(password, algorithm="AES-256")
    with io.BytesIO() as file:
        writer.write(file)
        return file.getvalue()


def _shown(x, y, size, words, turns):
    matrix = ("1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0")[turns]
    if any(map(CHINESE.match, words)):
        return f"BT /C {size} Tf {matrix} {x} {y} Tm <{words.encode('utf-16-be').hex()}> Tj ET"
    escaped = words.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /F {size} Tf {matrix} {x} {y} Tm ({escaped}) Tj ET"


def write(path, listed=None, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data(listed, **options))
    return path
