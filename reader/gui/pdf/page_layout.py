"""Where the pages lie in one long column, in the screen's own pixels so that nothing is scaled."""

from bisect import bisect_right
from itertools import accumulate
from statistics import median_low

from PySide6.QtCore import QRect
from PySide6.QtGui import QTransform

from reader.pdf.facts import Shape, Tile

PIXELS_PER_POINT = 96 / 72  # at 100%
_MARGIN = 12
_LARGEST_SCALE = 8
_TILE_WIDTH, _TILE_HEIGHT = 3072, 768


class PageLayout:
    def __init__(
        self, shapes: list[Shape], room: int, zoom: float, turns: int, ratio: float
    ) -> None:
        """`room` is the viewport's width in logical pixels. A zoom of 0 fits the pages to it."""
        self.turns, self.margin = turns, round(_MARGIN * ratio)
        shapes = [Shape(*shape[:: -1 if turns % 2 else 1]) for shape in shapes]
        fitting = max(round(room * ratio) - 2 * self.margin, 50)
        usual = median_low([shape.width for shape in shapes] or [1])
        scale = zoom * PIXELS_PER_POINT * ratio or min(fitting / usual, _LARGEST_SCALE * ratio)
        self.zoom = scale / ratio / PIXELS_PER_POINT
        # A wide table's page must not make all the others small.
        scales = [scale if zoom else min(scale, fitting / shape.width) for shape in shapes]
        self._sizes = [
            (max(round(width * own), 1), max(round(height * own), 1))
            for (width, height), own in zip(shapes, scales, strict=True)
        ]
        heights = (height + self.margin for _, height in self._sizes)
        *self._tops, self.height = accumulate(heights, initial=self.margin)
        self.width = max([fitting, *(width for width, _ in self._sizes)]) + 2 * self.margin

    def rect(self, page: int) -> QRect:
        width, height = self._sizes[page - 1]
        return QRect((self.width - width) // 2, self._tops[page - 1], width, height)

    def page_at(self, y: float) -> int:
        return max(bisect_right(self._tops, y + self.margin / 2), 1)

    def pages_in(self, area: QRect) -> range:
        if not self._sizes:
            return range(0)
        return range(self.page_at(area.top()), self.page_at(area.bottom()) + 1)

    def place_of(self, y: float) -> float:
        """A height in the column as a number of pages from the start, the same at any zoom."""
        rect = self.rect(page := self.page_at(y))
        return page - 1 + (y - rect.top()) / rect.height()

    def y_of(self, place: float) -> float:
        page = min(max(int(place) + 1, 1), len(self._sizes))
        return self.rect(page).top() + (place - page + 1) * self.rect(page).height()

    def transform(self, page: int, matrix: tuple[float, ...]) -> QTransform:
        """The mapping from a page's points to the column's pixels."""
        rect = self.rect(page)
        onto = QTransform().translate(rect.left(), rect.top()).scale(rect.width(), rect.height())
        onto.translate(0.5, 0.5).rotate(90 * self.turns).translate(-0.5, -0.5)
        return QTransform(*matrix) * onto

    def tiles(self, area: QRect, dark: tuple[int, int] | None) -> list[Tile]:
        tiles = []
        for page in self.pages_in(area):
            rect = self.rect(page)
            part, (width, height) = (area & rect).translated(-rect.topLeft()), self._sizes[page - 1]
            tiles += [
                Tile(
                    *(page, width, height, self.turns, left, top),
                    *(min(_TILE_WIDTH, width - left), min(_TILE_HEIGHT, height - top), dark),
                )
                for top in range(
                    part.top() // _TILE_HEIGHT * _TILE_HEIGHT, part.bottom() + 1, _TILE_HEIGHT
                )
                for left in range(
                    part.left() // _TILE_WIDTH * _TILE_WIDTH, part.right() + 1, _TILE_WIDTH
                )
                if not part.isEmpty()
            ]
        return tiles
