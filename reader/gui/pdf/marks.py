"""What is marked on the pages: highlights, matches and the selection."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from reader.gui.look.palette import DARK, LIGHT
from reader.gui.pdf.area import Area
from reader.gui.pdf.canvas import Canvas, Overlay
from reader.gui.pdf.document import Document
from reader.gui.pdf.selection import Selection
from reader.pdf.captions import size_of
from reader.pdf.page_text import PageText, Span
from reader.records import colours
from reader.records.paper import Highlight, Rect

Matches = Callable[[PageText], list[Span]]

_LINE_GAP = 2  # points by which a click may miss, so that the gap between two lines is no hole


def _none(text: PageText) -> list[Span]:
    return []


def _extent(highlight: Highlight) -> tuple[bool, float]:
    size = size_of(highlight.rects[0]) if highlight.is_area else len(highlight.quote)
    return highlight.is_area, size


class Marks:
    def __init__(
        self, canvas: Canvas, document: Document, selection: Selection, area: Area
    ) -> None:
        self._area = area
        self._canvas, self._document, self._selection = canvas, document, selection
        self.pdf = ""  # the open file's SHA-256
        self._highlights: list[Highlight] = []
        self._matches: Matches = _none
        self._placed: dict[int, dict[Highlight, list[Rect]]] = {}
        self._matched: dict[int, dict[Span, list[Rect]]] = {}
        canvas.overlays = self._overlays
        for changed in (selection.changed, area.changed):
            changed.connect(lambda: canvas.viewport().update())

    def show_highlights(self, pdf: str, highlights: list[Highlight]) -> None:
        self.pdf, self._highlights = pdf, [each for each in highlights if each.in_pdf]
        self._placed.clear()
        self._canvas.viewport().update()

    def show_matches(self, matches: Matches = _none) -> None:
        self._matches = matches
        self._matched.clear()
        self._canvas.viewport().update()

    def placed(self, page: int) -> dict[Highlight, list[Rect]]:
        if page not in self._placed and (contents := self._document.contents.get(page)):
            places = ((each, contents.text.place_of(each, self.pdf)) for each in self._highlights)
            self._placed[page] = {highlight: rects for highlight, rects in places if rects}
        return self._placed.get(page, {})

    def at(self, page: int, x: float, y: float) -> Highlight | None:
        """The highlight at a point of a page. Of several that overlap, the smallest."""
        for height in (y, y - _LINE_GAP, y + _LINE_GAP):
            placed = self.placed(page).items()
            if found := [h for h, rects in placed if any(r.holds(x, height) for r in rects)]:
                return min(found, key=_extent)
        return None

    def lines_of(self, highlight: Highlight) -> list[QRectF]:
        """Where a passage is on the pages on show, whether or not it is highlighted yet."""
        canvas, contents = self._canvas, self._document.contents
        texts = (contents[n].text for n in canvas.sheets.pages_in(canvas.area) if n in contents)
        return [canvas.shown(r) for text in texts for r in text.place_of(highlight, self.pdf)]

    def _overlays(self, page: int) -> Iterator[Overlay]:
        palette, text = DARK if self._canvas.is_dark else LIGHT, self._document.contents[page].text
        for highlight, rects in self.placed(page).items():
            fill = QColor(palette.tint(highlight.colour)[0])
            edge = QColor(colours.HEX[highlight.colour]) if highlight.is_area else None
            yield Overlay(rects, fill, bool(highlight.comment), edge)
        if page not in self._matched:
            self._matched[page] = {span: text.rects(*span) for span in self._matches(text)}
        selected = self._selection.span_on(text)
        others = (rects for span, rects in self._matched[page].items() if span != selected)
        yield Overlay([rect for rects in others for rect in rects], QColor(palette.match))
        yield Overlay(text.rects(*selected), QColor(palette.text_selection))
        if (rect := self._area.hovered) and rect.page == page and rect != self._area.rect:
            yield Overlay([rect], QColor(0, 0, 0, 0), outline=QColor(palette.outline))
        if (rect := self._area.rect) and rect.page == page:
            yield Overlay([rect], QColor(palette.text_selection), outline=QColor(palette.accent))
