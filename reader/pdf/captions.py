"""What an area of a page is called: by the figure, table, algorithm or equation that it frames."""

from collections.abc import Iterable

from reader.pdf.structure import Part
from reader.records.paper import Rect

PICTURED = ("figure", "table", "algorithm", "equation")
_SAME_PART = 0.5  # of the larger one, that an area shares with the part whose name it takes


def size_of(rect: Rect) -> float:
    return max(rect.right - rect.left, 0) * max(rect.top - rect.bottom, 0)


def shared(first: Rect, second: Rect) -> float:
    """The size of what two rectangles have in common."""
    lower, upper = map(max, first[1:3], second[1:3]), map(min, first[3:], second[3:])
    return size_of(Rect(first.page, *lower, *upper)) * (first.page == second.page)


def caption_of(area: Rect, parts: Iterable[Part]) -> str:
    """As in "Figure 2: The tide.", or "" if it frames nothing that has a number."""

    def fit(part: Part) -> float:
        boxes = (part.rect, part.whole)
        return max(shared(area, box) / max(size_of(area), size_of(box), 1) for box in boxes)

    part = max((it for it in parts if it.label and it.kind in PICTURED), key=fit, default=None)
    if part is None or fit(part) < _SAME_PART:
        return ""
    return f"{part.label}: {part.caption}" if part.caption else part.label
