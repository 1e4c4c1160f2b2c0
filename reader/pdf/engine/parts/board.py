"""What lies on a page with captions, sorted into what a picture can hold and what ends one."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import Caption
from reader.pdf.engine.parts.graphics import is_rule
from reader.pdf.engine.parts.lines import TAG, TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.engine.parts.style import FLUSH

UP, DOWN = 1, -1
_MOST_FRAMES = 40


class Item(NamedTuple):
    area: Area
    # A wall is what no picture can pass: a caption, a heading or another picture.
    kind: Literal["rule", "graphic", "text", "prose", "wall"]
    line: TextLine | None = None

    @property
    def is_drawn(self) -> bool:
        return self.kind in ("rule", "graphic")

    @property
    def is_barrier(self) -> bool:
        return self.kind in ("prose", "wall")


def facing(area: Area, side: int) -> Area:
    """Mirror what lies below a caption, so that one search upwards serves both sides."""
    return area if side == UP else Area(area.left, -area.top, area.right, -area.bottom)


class Board:
    def __init__(
        self, sheet: Sheet, captions: list[Caption], graphics: list[Area], headings: set[TextLine]
    ) -> None:
        self.sheet, self.em = sheet, sheet.style.size
        self.captions = [caption.area for caption in captions]
        self.is_scan = any(area.holds(sheet.crop, 4 * self.em) for area in graphics)
        graphics = [area for area in graphics if not self._is_furniture(area)]
        frames = [area for area in graphics if min(area.height, area.width) > self.em]
        self._frames = sorted(frames, key=lambda area: -area.width * area.height)[:_MOST_FRAMES]
        self._own = {line for caption in captions for line in caption.lines}
        self.items = [
            *(Item(area, "rule" if is_rule(area) else "graphic") for area in graphics),
            *(Item(area, "text") for area in sheet.sideways),
            *(Item(area, "wall") for area in self.captions),
            *(self._item(line, line in headings) for line in sheet.lines if line not in self._own),
        ]

    def _is_furniture(self, area: Area) -> bool:
        """Whether a graphic is in the margin, in a caption, or behind the whole page."""
        is_tall = area.height > 0.8 * self.sheet.crop.height
        return self.sheet.is_in_margin(area) or any(
            caption.holds(area, 2) or (is_tall and area.holds(caption, -1))
            for caption in self.captions
        )

    def _item(self, line: TextLine, is_heading: bool) -> Item:
        sheet, area = self.sheet, line.area
        is_tag = TAG.match(line.text) and sheet.style.is_body_size(line)
        if not (is_heading or is_tag or line in sheet.prose):
            return Item(area, "text", line)
        column = sheet.column_of(area)
        is_flush = abs(area.left - column.left) < FLUSH / 2
        if not is_flush and any(frame.holds(area, 1) for frame in self._frames):
            return Item(area, "text", line)
        if not is_tag and self._is_cell(line, column):
            return Item(area, "text", line)
        if is_heading:
            return Item(area, "wall" if is_flush else "prose", line)
        if is_tag and column.right - area.right < FLUSH:  # it stands for its whole equation
            return Item(area.grown(self.em / 2)._replace(left=column.left), "prose", line)
        return Item(area, "text" if is_tag or self._is_lone(line, column) else "prose", line)

    def _is_lone(self, line: TextLine, column: Area) -> bool:
        """Whether a line meets neither edge of its column, and is of no paragraph either."""
        if line.area.left - column.left < FLUSH or column.right - line.area.right < FLUSH:
            return False
        neighbours = self.sheet.above(line), self.sheet.below(line)
        return not any(each in self.sheet.prose and each not in self._own for each in neighbours)

    def _is_cell(self, line: TextLine, column: Area) -> bool:
        """Whether a short line shares its row with more, as a table's or a grid's labels do."""
        if line.area.width > 0.6 * column.width:
            return False
        above = self.sheet.above(line)
        if above and above.area.width > 1.3 * line.area.width and above in self.sheet.prose:
            return False
        others = [each.area for each in self.sheet.beside(line) if each.words < 4]
        if line.words < 4:
            others += [frame for frame in self._frames if frame.bottom < line.area.y < frame.top]
        return any(column.spans(each, self.em) and each.left > line.area.right for each in others)

    def take(self, area: Area) -> None:
        inner = area.grown(1)
        self.items = [
            i for i in self.items if i.kind == "wall" or not inner.holds_middle_of(i.area)
        ]
        self.items.append(Item(area, "wall"))

    def span(self, caption: Area) -> Area:
        """The stretch of the page that a picture may use: its column, less any text beside it."""
        span = around((self.sheet.column_of(caption), caption))
        level = [
            area
            for area, kind, _ in self.items
            if kind == "prose"
            and area.width > 6 * self.em
            and area.shared_height(caption) > -6 * self.em
        ]
        lefts = [each.right + 2 for each in level if each.right < caption.left]
        rights = [each.left - 2 for each in level if each.left > caption.right]
        # One or two lines may be the short ends of paragraphs above and below.
        return span._replace(
            left=max(span.left, *lefts) if len(lefts) > 2 else span.left,
            right=min(span.right, *rights) if len(rights) > 2 else span.right,
        )

    def ahead(self, caption: Area, side: int) -> list[Item]:
        """What lies on one side of a caption, `facing` it, the nearest first."""
        span, start = self.span(caption), facing(caption, side).top
        items = [
            Item(faced, kind, line)
            for area, kind, line in self.items
            if (faced := facing(area, side)).y > start
            and area.shared_width(span) >= min(area.width / 2, self.em)
        ]
        items.sort(key=lambda item: item.area.bottom)
        ends = (i.area.bottom for i in items if i.is_barrier and i.area.shared_width(caption) > 0)
        end = next(ends, math.inf)
        # Floats may stand side by side in one column.
        rivals = [
            other
            for other in self.captions
            if other.shared_width(caption) < 0 < other.shared_width(span)
            and start - caption.height - 8 * self.em < facing(other, side).top < end
        ]
        for rival in rivals:
            items = [i for i in items if i.area.shared_width(rival) <= i.area.shared_width(caption)]
        return items

    def level_with(self, area: Area) -> Iterator[Item]:
        for item in self.items:
            if item.area.shared_height(area) >= min(item.area.height / 2, 2 * self.em):
                yield item
