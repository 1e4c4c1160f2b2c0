"""A page as its parts are sought on it: upright, with its columns and its running text known."""

import re
from functools import cached_property

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.lines import HEAD, TextLine
from reader.pdf.engine.parts.style import FLUSH, Style
from reader.records.paper import Rect

_PADDING = 3.0  # points around a part
_BOLD = re.compile(r"(?i:bold|black|demi|medi|heavy|hei)|BX|CMB|SFB|[-.]B[dI]?$|T?BI?$")
_ITALIC = re.compile(r"(?i:ital|obli|slant)|TI\d|SL\d|[-.]B?It?$|TI$")


def is_bold(font: str) -> bool:
    return bool(_BOLD.search(font))


def is_italic(font: str) -> bool:
    return bool(_ITALIC.search(font))


class Sheet:
    def __init__(
        self, number: int, turns: int, crop: Area, lines: list[TextLine], style: Style
    ) -> None:
        self.number, self.turns, self.style = number, turns, style
        self.crop = crop.turned(turns)
        self.columns = self._columns([line for line in lines if line.turns == turns])
        self.block = around(self.columns or [self.crop])
        self.lines = [
            line
            for line in lines
            if line.turns == turns and (not self.is_in_margin(line.area) or HEAD.match(line.text))
        ]
        sideways = [line.area.turned(turns - line.turns) for line in lines if line.turns != turns]
        self.sideways = [area for area in sideways if not self.is_in_margin(area)]
        self.prose = self._prose()

    def _columns(self, lines: list[TextLine]) -> list[Area]:
        """Those of the file's columns that this page uses, the narrowest first."""
        if self.turns != self.style.turns:
            return []
        full = [line.area for line in lines if line.words > 3 and self.style.is_body_size(line)]
        filling = {
            column: [
                area
                for area in full
                if abs(area.left - column.left) < FLUSH and 0.8 < area.width / column.width < 1.1
            ]
            for column in self.style.columns
        }
        filled = [column for column, areas in filling.items() if areas]
        # A few short lines of a wide column are no sign of a narrow one.
        used = [
            column
            for column in filled
            if not any(
                each.spans(column, FLUSH) and each.width > 1.3 * column.width for each in filled
            )
            or sum(1 + 2 * (abs(area.right - column.right) < 2) for area in filling[column]) > 7
        ] or self.style.columns[:1]
        # A column may hold nothing but floats or formulas.
        for column in self.style.columns:
            alike = [each for each in used if 0.8 < each.width / column.width < 1.25]
            if alike and all(column.shared_width(each) < 0 for each in alike):
                used.append(column)
        return sorted(used, key=lambda column: column.width)

    def column_of(self, area: Area) -> Area:
        slack = 1.5 * self.style.size
        return next((each for each in self.columns if each.spans(area, slack)), self.block)

    def is_in_margin(self, area: Area) -> bool:
        """Whether it is a running head, a page number, a line number or the like."""
        body, em = self.style.body, self.style.size
        area = area.turned(self.style.turns - self.turns)
        return (
            area.bottom > body.top
            or area.top < body.bottom
            or (
                self.turns == self.style.turns
                and area.width < 2.5 * em
                and area.shared_width(body) < -em / 2
            )
        )

    def _prose(self) -> set[TextLine]:
        prose: set[TextLine] = set()
        last = None
        for line in self.lines:
            if not line.is_spaced and self.style.is_body_size(line):
                area, column = line.area, self.column_of(line.area)
                indent, rest = area.left - column.left, column.right - area.right
                if (
                    (abs(indent) < FLUSH and (line.words or abs(rest) < FLUSH))
                    or (line.words > 3 and (abs(rest) < FLUSH or indent < 2.6 * line.size))
                    or (
                        last
                        and line.words
                        and abs(area.left - last.area.left) < FLUSH
                        and self.follows(last, line)
                    )
                ):
                    prose.add(line)
                    last = line
        return prose

    def follows(self, above: TextLine, line: TextLine) -> bool:
        """Whether a line is set below another with no space between them."""
        pitch = max(self.style.pitch * line.size / self.style.size, 1.2 * line.size)
        drop = above.baseline - line.baseline
        return 0.5 * line.size < drop < 1.16 * pitch and above.area.shared_width(line.area) > 0

    @cached_property
    def downwards(self) -> list[TextLine]:
        return sorted(self.lines, key=lambda line: -line.baseline)

    @cached_property
    def _places(self) -> dict[TextLine, int]:
        return {line: place for place, line in enumerate(self.downwards)}

    def above(self, line: TextLine) -> TextLine | None:
        place = self._places[line]
        return self._next_to(line, self.downwards[max(place - 30, 0) : place][::-1])

    def below(self, line: TextLine) -> TextLine | None:
        place = self._places[line]
        return self._next_to(line, self.downwards[place + 1 : place + 30])

    def _next_to(self, line: TextLine, others: list[TextLine]) -> TextLine | None:
        for other in others:
            is_apart = abs(other.baseline - line.baseline) > 0.6 * line.size
            if is_apart and other.area.shared_width(line.area) > 0:
                return other
        return None

    def level_with(self, line: TextLine) -> list[TextLine]:
        place = self._places[line]
        return [
            other
            for other in self.downwards[max(place - 10, 0) : place + 10]
            if abs(other.baseline - line.baseline) < 0.4 * line.size and other is not line
        ]

    def beside(self, line: TextLine) -> list[TextLine]:
        """The lines to its right on the same baseline, the nearest first."""
        row = [other for other in self.level_with(line) if other.area.left > line.area.x]
        return sorted(row, key=lambda other: other.area.left)

    def rect(self, area: Area) -> Rect:
        """An area in the page's own points, with a margin."""
        shown = area.grown(_PADDING).within(self.crop) or self.crop
        return Rect(self.number, *(round(edge, 2) for edge in shown.turned(-self.turns)))
