"""Finding a file's figures, tables, algorithms, equations, statements and sections."""

from collections import Counter
from heapq import nlargest
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfPage, PdfTextPage

from reader.pdf import typography
from reader.pdf.engine.parts import (
    captions,
    equations,
    floats,
    graphics,
    lines,
    sections,
    statements,
    style,
)
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.lines import TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.facts import Source
from reader.pdf.structure import Part, PartKind
from reader.system import limits

_PAGES_AT_ONCE = 60  # from which the style is taken; more would only fill the memory
_MOST_LINES = 2500  # on a page


class _Page(NamedTuple):
    number: int
    crop: Area
    turns: int  # of most of its text
    lines: list[TextLine]
    graphics: list[Area]

    @property
    def size(self) -> tuple[int, ...]:
        return round(self.crop.width / 20), round(self.crop.height / 20)


class PartFinder:
    def __init__(self, document: PdfDocument, source: Source) -> None:
        self._count = len(document)
        self._pages: list[_Page] = []
        self._floats: list[Part] = []
        self._others: list[Part] = []
        self._headings: list[tuple[sections.Heading, Part]] = []

    def look_at(self, number: int, page: PdfPage, characters: PdfTextPage) -> None:
        """Take what is needed of a page, which is closed afterwards."""
        crop = Area(*page.get_bbox())
        shown = [x for x in lines.read(characters) if crop.turned(x.turns).holds_middle_of(x.area)]
        weights: Counter[int] = Counter()
        for line in shown:
            weights[line.turns] += line.words
        heads = [x.area.turned(-x.turns) for x in shown if captions.may_begin(x)]
        drawn = graphics.read(page, crop, heads[: captions.MOST_ON_A_PAGE]) if heads else []
        turns = max(weights, key=weights.__getitem__, default=0)
        if len(shown) > _MOST_LINES:  # as when each point of a plot is a character
            kept = set(nlargest(_MOST_LINES, shown, key=lambda line: len(line.text)))
            shown = [line for line in shown if line in kept]
        self._pages.append(_Page(number, crop, turns, shown, drawn))
        if len(self._pages) >= _PAGES_AT_ONCE and self._count - number > _PAGES_AT_ONCE / 2:
            self._search()

    def found(self) -> list[Part]:
        self._search()
        others = (sections.in_order(self._headings) + self._others)[: limits.PDF_PARTS]
        return sorted(self._floats[: limits.PDF_FIGURES] + others, key=lambda part: part.rect.page)

    def _search(self) -> None:
        pages, self._pages = self._pages, []
        # A cover or a supplement on other paper has other margins.
        sizes: dict[tuple[int, ...], list[list[TextLine]]] = {}
        for page in pages:
            sizes.setdefault(page.size, []).append([x for x in page.lines if x.turns == page.turns])
        styles = {size: style.of(each) for size, each in sizes.items()}
        self._text = " ".join(lines.joined(page.lines) for page in pages)
        self._hyphens: typography.Hyphens | None = None
        sheets = [
            (
                Sheet(page.number, turns, page.crop, page.lines, styles[page.size]),
                [area.turned(turns) for area in page.graphics],
            )
            for page in pages
            for turns in {page.turns} | {x.turns for x in page.lines if captions.may_begin(x)}
        ]
        found = captions.sifted([captions.on(*each) for each in sheets])
        for (sheet, drawn), own in zip(sheets, found, strict=True):
            self._search_sheet(sheet, drawn, own)

    def _search_sheet(self, sheet: Sheet, drawn: list[Area], found: list[captions.Caption]) -> None:
        headings = list(sections.headings_on(sheet))
        titles = [line for heading in headings for line in heading.lines]
        taken = []
        if found:
            for caption, area in floats.pictures(sheet, found, drawn, titles):
                taken.append(whole := around((area, caption.area)))
                text = self._clean(caption.text)
                self._floats.append(
                    Part(caption.kind, caption.label, text, sheet.rect(area), sheet.rect(whole))
                )
        free = [x for x in sheet.lines if not any(area.holds_middle_of(x.area) for area in taken)]
        for heading in headings:
            if heading.lines[0] in free:
                area = sections.opening(sheet, heading)
                self._headings.append(
                    (heading, self._part(sheet, "section", "", heading.title, area))
                )
        free = [line for line in free if line not in titles]
        displayed: set[TextLine] = set()
        for display in equations.on(sheet, free):
            displayed.update(display.lines)
            for label in [f"Equation {number}" for number in display.numbers] or [""]:
                self._others.append(self._part(sheet, "equation", label, "", display.area))
        for each in statements.on(sheet, free, displayed):
            self._others.append(self._part(sheet, "statement", *each))

    def _part(self, sheet: Sheet, kind: PartKind, label: str, text: str, area: Area) -> Part:
        rect = sheet.rect(area)
        return Part(kind, label, self._clean(text), rect, rect)

    def _clean(self, text: str) -> str:
        if typography.SOFT_HYPHEN in text:
            self._hyphens = self._hyphens or typography.Hyphens(self._text)
            text = self._hyphens.mended(text)
        return typography.clean(text).strip()
