"""Finding a file's figures, tables, algorithms, equations, statements and sections.

Only the pages' text and graphics count, so a file needs no links or destinations. Lengths are in
points, or in ems of the running text.
"""

from collections import Counter, defaultdict
from heapq import nlargest
from typing import NamedTuple

from pypdfium2 import PdfPage, PdfTextPage

from reader.pdf import typography
from reader.pdf.engine.parts import (
    captions,
    equations,
    floats,
    graphics,
    lines,
    numbering,
    sections,
    statements,
    style,
)
from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.board import Board
from reader.pdf.engine.parts.lines import TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.structure import Part, PartKind
from reader.system import limits
from reader.system.processes import allow_seconds

_PAGES_AT_ONCE = 60  # from which the style is taken; more would only fill the memory
_MOST_LINES = 2500  # on a page


class _Page(NamedTuple):
    number: int
    crop: Area
    turns: int  # of most of its text
    lines: list[TextLine]
    graphics: list[Area]  # only if it may have a caption


class PartFinder:
    def __init__(self, page_count: int) -> None:
        self._count = page_count
        self._pages: list[_Page] = []
        self._floats: list[Part] = []
        self._others: list[Part] = []
        self._headings: list[tuple[sections.Heading, Part]] = []
        self._hyphens = typography.Hyphens("")

    def look_at(self, number: int, page: PdfPage, characters: PdfTextPage) -> None:
        """Take what is needed of a page, which is closed afterwards."""
        crop = Area(*page.get_bbox())
        shown = [x for x in lines.read(characters) if crop.turned(x.turns).holds_middle_of(x.area)]
        if len(shown) > _MOST_LINES:  # as when each point of a plot is a character
            kept = set(nlargest(_MOST_LINES, shown, key=lambda line: len(line.text)))
            shown = [line for line in shown if line in kept]
        weights: Counter[int] = Counter()
        for line in shown:
            weights[line.turns] += line.words
        heads = [x.area.turned(-x.turns) for x in shown if captions.may_begin(x)]
        drawn = graphics.read(page, crop, heads[: captions.MOST_ON_A_PAGE]) if heads else []
        turns = max(weights, key=weights.__getitem__, default=0)
        self._pages.append(_Page(number, crop, turns, shown, drawn))
        if len(self._pages) >= _PAGES_AT_ONCE and self._count - number > _PAGES_AT_ONCE / 2:
            self._search()

    def found(self) -> list[Part]:
        self._search()
        others = (numbering.in_order(self._headings) + self._others)[: limits.PDF_PARTS]
        return sorted(self._floats[: limits.PDF_FIGURES] + others, key=lambda part: part.rect.page)

    def _search(self) -> None:
        pages, self._pages = self._pages, []
        sheets = _sheets(pages)
        found = captions.sifted([captions.on(*each) for each in sheets])
        if any(typography.SOFT_HYPHEN in each.text for own in found for each in own):
            self._hyphens = typography.Hyphens(" ".join(lines.joined(x.lines) for x in pages))
        for (sheet, drawn), own in zip(sheets, found, strict=True):
            allow_seconds(limits.PDF_SECONDS)
            headings = list(sections.headings_on(sheet))
            titles = {line for heading in headings for line in heading.lines}
            taken = self._add_floats(Board(sheet, own, drawn, titles), own) if own else []
            free = [
                x for x in sheet.lines if not any(each.holds_middle_of(x.area) for each in taken)
            ]
            if len(self._others) + len(self._headings) < limits.PDF_PARTS:
                self._add_sections(sheet, headings, set(free))
                self._add_others(sheet, [line for line in free if line not in titles])

    def _add_floats(self, board: Board, own: list[captions.Caption]) -> list[Area]:
        wholes, rect = [], board.sheet.rect
        found = floats.pictures(board, own)
        for caption, area in sorted(found, key=lambda each: (len(each[0].label), each[0].label)):
            wholes.append(whole := around((area, caption.area)))
            text = self._clean(caption.text)
            self._floats.append(Part(caption.kind, caption.label, text, rect(area), rect(whole)))
        return wholes

    def _add_sections(
        self, sheet: Sheet, found: list[sections.Heading], free: set[TextLine]
    ) -> None:
        for heading in found:
            if heading.lines[0] in free:
                part = self._part(
                    sheet, "section", "", heading.title, sections.opening(sheet, heading)
                )
                self._headings.append((heading, part))

    def _add_others(self, sheet: Sheet, free: list[TextLine]) -> None:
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
        return typography.clean(self._hyphens.mended(text)).strip()


def _sheets(pages: list[_Page]) -> list[tuple[Sheet, list[Area]]]:
    """Each page with its graphics, and once more if it has a sideways caption."""
    # A cover or a supplement on other paper has other margins.
    sizes = [(round(page.crop.width / 20), round(page.crop.height / 20)) for page in pages]
    texts = defaultdict(list)
    for page, size in zip(pages, sizes, strict=True):
        texts[size].append([line for line in page.lines if line.turns == page.turns])
    crops = {size: page.crop for page, size in zip(pages, sizes, strict=True)}
    styles = {size: style.of(each, crops[size]) for size, each in texts.items()}
    sheets = [
        (
            Sheet(page.number, turns, page.crop, page.lines, styles[size]),
            [area.turned(turns) for area in page.graphics],
        )
        for page, size in zip(pages, sizes, strict=True)
        for turns in {page.turns} | {x.turns for x in page.lines if captions.may_begin(x)}
    ]
    marks = _watermarks(sheets)
    return [(sheet, [area for area in drawn if area not in marks]) for sheet, drawn in sheets]


def _watermarks(sheets: list[tuple[Sheet, list[Area]]]) -> set[Area]:
    """The graphics that several pages have at one place, partly under their prose."""
    places: dict[Area, list[Sheet]] = defaultdict(list)
    for sheet, drawn in sheets:
        for area in nlargest(5, set(drawn), key=lambda area: area.width * area.height):
            if not area.holds(sheet.block):
                places[area].append(sheet)
    return {
        area
        for area, own in places.items()
        if len(own) > 1
        and any(
            sum(bool(area.within(x.area)) and not area.holds(x.area) for x in sheet.prose) > 3
            for sheet in own
        )
    }
