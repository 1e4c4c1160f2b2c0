"""Rectangles on a page that is turned so that its text reads from left to right."""

from collections.abc import Iterable
from typing import NamedTuple

from reader.pdf.page_text import upright


class Area(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.bottom + self.top) / 2

    def turned(self, turns: int) -> "Area":
        return Area(*upright(self, turns)) if turns % 4 else self

    def shared_width(self, other: "Area") -> float:
        """How far the two overlap sideways. It is negative by the gap if they do not."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Area") -> float:
        return min(self.top, other.top) - max(self.bottom, other.bottom)

    def holds(self, other: "Area", slack: float = 0) -> bool:
        return self.spans(other, slack) and (
            self.bottom - slack <= other.bottom and other.top <= self.top + slack
        )

    def spans(self, other: "Area", slack: float = 0) -> bool:
        return self.left - slack <= other.left and other.right <= self.right + slack

    def holds_middle_of(self, other: "Area") -> bool:
        return self.left <= other.x <= self.right and self.bottom <= other.y <= self.top

    def lines_up_with(self, other: "Area", slack: float) -> bool:
        return abs(self.left - other.left) <= slack and abs(self.right - other.right) <= slack

    def within(self, other: "Area") -> "Area | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        bottom, top = max(self.bottom, other.bottom), min(self.top, other.top)
        return Area(left, bottom, right, top) if left <= right and bottom <= top else None

    def grown(self, by: float) -> "Area":
        return Area(self.left - by, self.bottom - by, self.right + by, self.top + by)


def around(areas: Iterable[Area]) -> Area:
    lefts, bottoms, rights, tops = zip(*areas, strict=True)
    return Area(min(lefts), min(bottoms), max(rights), max(tops))
