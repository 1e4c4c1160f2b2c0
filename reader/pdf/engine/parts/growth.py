"""Growing a picture from its caption, item by item, until the running text or a gap ends it."""

import math
from dataclasses import dataclass

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.board import Board, Item, facing
from reader.pdf.engine.parts.lines import ITEM

_CLEARANCE = 3  # points between a picture and what ends it


@dataclass(frozen=True)
class Picture:
    area: Area
    items: list[Item]
    gap: float  # from its caption

    def count(self, kind: str) -> int:
        return sum(item.kind == kind for item in self.items)

    @property
    def is_tabular(self) -> bool:
        lines = [item.line for item in self.items if item.line]
        is_filled = 3 * sum(line.area.height for line in lines) > self.area.height
        return self.count("rule") > 1 or (is_filled and sum(x.is_spaced for x in lines) > 1)


def grown(
    board: Board, caption: Area, side: int, *, is_figure: bool, is_quoted: bool = False
) -> Picture | None:
    """The picture on one side of a caption. One that `is_quoted` may be mere lines of text."""
    span, start = board.span(caption), facing(caption, side).top
    growth = _Growth(board, span, start, is_figure, is_quoted)
    ceiling = growth.run(board.ahead(caption, side))
    if not (items := growth.taken):
        return None
    area = around(item.area for item in items)
    if not span.spans(area, board.em) and _covers_other_column(board, facing(area, side), span):
        items = [i for i in items if i.kind != "rule" or span.spans(i.area, board.em)] or items
        area = around(item.area for item in items)
        area = area._replace(left=max(area.left, span.left), right=min(area.right, span.right))
    area = area._replace(bottom=max(area.bottom, start + _CLEARANCE), top=min(area.top, ceiling))
    if area.height < 0.8 * board.em or area.width < 2 * board.em:
        return None
    return Picture(facing(area, side), items, area.bottom - start)


def _covers_other_column(board: Board, area: Area, span: Area) -> bool:
    """A rule across the page may do so, or a picture's blank border."""
    return any(
        kind == "prose"
        and other.shared_width(span) < 0
        and area.shared_width(other) > board.em
        and area.bottom < other.y < area.top
        for other, kind, _ in board.items
    )


class _Growth:
    """Gaps are in ems of the running text."""

    def __init__(
        self, board: Board, span: Area, start: float, is_figure: bool, is_quoted: bool
    ) -> None:
        self.taken: list[Item] = []
        self._board, self._span, self._reach = board, span, start
        self._is_figure, self._is_quoted = is_figure, is_quoted
        self._doubted: list[Item] = []  # they belong to the picture if a drawing lies beyond them
        self._doubts_large_type = self._has_rules = self._has_graphics = False
        self._closed_at = -math.inf  # the height of the rule that closes the frame we are in

    def run(self, items: list[Item]) -> float:
        """Take items up to the picture's end, and return the height that it may not pass."""
        for item, closing in zip(items, _closings(items), strict=True):
            gap = (item.area.bottom - self._reach) / self._board.em
            if item.is_barrier and not self._passes(item, gap):
                return item.area.bottom - _CLEARANCE
            if (self.taken or self._doubted) and self._is_apart(item, gap):
                break
            if self._is_sure(item, gap):
                self.taken += [*self._doubted, item]
                self._doubted, self._doubts_large_type = [], False
            else:
                self._doubted.append(item)
                self._doubts_large_type |= self._is_large(item)
            self._reach = max(self._reach, item.area.top)
            self._has_graphics |= item.kind == "graphic"
            if item.kind == "rule":
                self._has_rules, self._closed_at = True, max(self._closed_at, closing)
        return math.inf

    def _is_framed(self, item: Item) -> bool:
        return item.area.y < self._closed_at

    def _is_large(self, item: Item) -> bool:
        return bool(item.line and item.line.size > 0.88 * self._board.em)

    def _passes(self, item: Item, gap: float) -> bool:
        """Whether what looks like prose is of the picture: in its frame, or a listing or prompt."""
        if item.kind == "wall" or not item.line:
            return False
        if self._is_framed(item) and gap < 1:
            return True
        if not self._is_quoted:
            return False
        gap -= 0 if self.taken else 2.5
        if item.line.font != self._board.sheet.style.font:
            return gap < 2
        is_short = item.line.words < 6 and self._span.right - item.area.right > 2 * self._board.em
        return gap < 1 and (is_short or bool(ITEM.match(item.line.text)))

    def _is_apart(self, item: Item, gap: float) -> bool:
        em, is_framed = self._board.em, self._is_framed(item)
        if item.kind == "text" and not is_framed and gap > 0.5:
            # A title reaches out of the column, and its authors are set far apart.
            if not self._span.spans(item.area, 2 * em):
                return True
            if self._doubted and self._is_large(item) and gap > 1.5:
                return True
        if self._is_figure:
            return False
        if self._has_rules and not is_framed and item.area.height > 3 * em and gap > 0.5:
            return True  # a figure next to the table
        return gap > self._widest_gap(item)

    def _widest_gap(self, item: Item) -> float:
        """A table's notes stand closer to it than its rows and subtables do to each other."""
        is_row = item.kind == "rule" or (item.line and item.line.is_spaced)
        return 2.2 if is_row or self._is_framed(item) or not self._has_rules else 1.3

    def _is_sure(self, item: Item, gap: float) -> bool:
        """Words beyond a figure's last drawing may be a heading, a list or a formula."""
        if item.is_drawn:
            is_bar = item.area.height < 3 and item.area.width < self._span.width / 2
            return not (is_bar and self._doubts_large_type and self._has_graphics)
        if self._doubted:
            return False
        if not self.taken:
            return gap < 4
        if not self._is_figure or not self._has_graphics:
            return gap < self._widest_gap(item)
        return gap < (0.9 if self._is_large(item) else 1.3)


def _closings(items: list[Item]) -> list[float]:
    """For each item, the height of the next rule as wide as it, unless a wall comes first."""
    heights: list[float] = []
    nearest: dict[tuple[int, int], float] = {}
    for area, kind, _ in reversed(items):
        if kind == "wall":
            nearest.clear()
        left, right = round(area.left), round(area.right)
        heights.append(nearest.get((left, right), -math.inf))
        if kind == "rule":  # its bounds differ a little with its thickness
            nearest |= {(left + a, right + b): area.y for a in (-1, 0, 1) for b in (-1, 0, 1)}
    return heights[::-1]
