"""`Anchor`: where on the screen a passage is."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from reader.records.paper import Highlight


class Anchor(NamedTuple):
    area: QAbstractScrollArea
    text: QWidget  # the part of it that shows the passage
    lines_of: Callable[[Highlight], Iterable[QRectF]]  # in `text`, in reading order
    translations_of: Callable[[Highlight], Iterable[QRectF]] = lambda highlight: ()

    def view(self) -> QRect:
        """The area's visible part, in its window."""
        viewport = self.area.viewport()
        return viewport.rect().translated(viewport.mapTo(viewport.window(), QPoint()))

    def visible_lines(self, highlight: Highlight) -> list[QRect]:
        """What is on show of a passage's lines, in the window."""
        return self._visible(self.lines_of(highlight)) if self.text.isVisible() else []

    def visible_translations(self, highlight: Highlight) -> list[QRect]:
        return self._visible(self.translations_of(highlight))

    def _visible(self, boxes: Iterable[QRectF]) -> list[QRect]:
        view, corner = self.view(), self.text.mapTo(self.text.window(), QPoint())
        placed = (box.toAlignedRect().translated(corner) for box in boxes)
        return [box & view for box in placed if box.intersects(view)]
