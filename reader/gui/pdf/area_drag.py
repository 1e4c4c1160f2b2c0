"""Whether a drag is meant for words or for a rectangle, and for which."""

from PySide6.QtCore import QPointF, QRectF

from reader.gui.pdf.area import Area
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.pdf.captions import shared
from reader.pdf.structure import Part
from reader.records.paper import Rect

_NEAR = 12  # pixels from an equation, within which a drag is over it alone


class AreaDrag:
    """A figure's labels and a formula's signs make no text, so over those it is a rectangle."""

    def __init__(
        self, canvas: Canvas, document: Document, area: Area, start: QPointF, is_forced: bool
    ) -> None:
        self._canvas, self._area = canvas, area
        at = canvas.point_at(start)
        assert at
        self._page, text = at[0], document.contents[at[0]].text
        self._start = Rect(at[0], at[1], at[2], at[1], at[2])  # on the page, which may scroll
        part = area.part_at(*at)
        self._is_area = is_forced or not text.lines or bool(part and part.kind == "figure")
        self._is_forced, self._is_on_text = is_forced, text.has_text_at(at[1], at[2])

    def _box(self, end: QPointF) -> QRectF:
        return QRectF(self._canvas.shown(self._start).topLeft(), end).normalized()

    def _equation(self, end: QPointF) -> Part | None:
        """The one that the drag goes along, rather than around."""
        box = self._box(end)
        for part in () if self._is_forced else self._area.parts_on(self._page):
            shown = self._canvas.shown(part.rect)
            around = shown.adjusted(-4 * _NEAR, -_NEAR, 4 * _NEAR, _NEAR)
            is_within = around.contains(box.topLeft()) and around.contains(box.bottomRight())
            is_over = shown.intersects(box.adjusted(0, 0, 1, 1))
            starts_in_prose = self._is_on_text and not part.rect.holds(*self._start[1:3])
            if part.kind == "equation" and is_within and is_over and not starts_in_prose:
                return part
        return None

    def takes_area(self, end: QPointF) -> bool:
        if self._is_area or self._equation(end):
            return True
        rect = None if self._is_on_text else self._area.on_page(self._page, self._box(end))
        floats = (each for each in self._area.parts_on(self._page) if each.kind != "equation")
        return bool(rect and any(shared(rect, each.rect) for each in floats))

    def rect(self, end: QPointF) -> Rect | None:
        equation = self._equation(end)
        return equation.rect if equation else self._area.on_page(self._page, self._box(end))
