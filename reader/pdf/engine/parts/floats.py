"""The picture that belongs to each caption: what lies between it and the running text."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.captions import Caption
from reader.pdf.engine.parts.graphics import is_rule
from reader.pdf.engine.parts.lines import TextLine
from reader.pdf.engine.parts.sheet import Sheet
from reader.pdf.engine.parts.style import FLUSH

UP, DOWN = 1, -1


class Item(NamedTuple):
    area: Area
    # A wall is what no picture can pass: a caption, a heading or another picture.
    kind: Literal["rule", "graphic", "text", "prose", "wall"]
    line: TextLine | None = None


class Picture(NamedTuple):
    area: Area
    items: list[Item]
    gap: float  # from its caption

    @property
    def is_tabular(self) -> bool:
        rows = sum(item.line.is_spaced for item in self.items if item.line)
        return self.count("rule") > 1 or (
            rows > 1 and self.area.height < 3 * sum(i.area.height for i in self.items if i.line)
        )

    def count(self, kind: str) -> int:  # type: ignore[override]
        return sum(item.kind == kind for item in self.items)


def pictures(
    sheet: Sheet, captions: list[Caption], graphics: list[Area], headings: list[TextLine]
) -> Iterator[tuple[Caption, Area]]:
    board = _Board(sheet, captions, graphics, headings)
    found: list[tuple[Caption, Area]] = []
    # Rules say where algorithms and tables end, and figures take what is left.
    order = ("algorithm", "table", "figure")
    for caption in sorted(captions, key=lambda each: (not each.is_marked, order.index(each.kind))):
        if area := board.picture_of(caption):
            board.take(area)
            found.append((caption, area))
    for caption, area in found:
        yield caption, board.widened(caption, area)


class _Board:
    def __init__(
        self, sheet: Sheet, captions: list[Caption], graphics: list[Area], headings: list[TextLine]
    ) -> None:
        self.sheet, self.captions, self.em = sheet, captions, sheet.style.size
        self.is_scan = any(area.holds(sheet.crop, 4 * self.em) for area in graphics)
        graphics = [
            area
            for area in graphics
            if not sheet.is_in_margin(area)
            and not any(each.area.holds(area, 2) for each in captions)
            and not any(
                area.holds(each.area, -1) and area.height > 0.8 * sheet.crop.height
                for each in captions
            )
        ]
        frames = [area for area in graphics if area.height > self.em and area.width > 4 * self.em]
        frames = sorted(frames, key=lambda area: -area.width * area.height)[:40]
        own = {line for caption in captions for line in caption.lines}
        self.items = [Item(area, "rule" if is_rule(area) else "graphic") for area in graphics]
        self.items += [
            Item(area, "text")
            for area in sheet.sideways
            if area.shared_width(sheet.block) > -self.em and not sheet.is_in_margin(area)
        ]
        self.items += [Item(caption.area, "wall") for caption in captions]
        for line in sheet.lines:
            if line in own:
                continue
            area = line.area
            if line in sheet.prose or line in headings:
                is_flush = abs(area.left - sheet.column_of(area).left) < FLUSH / 2
                if is_flush or not any(frame.holds(area, 1) for frame in frames):
                    self.items.append(
                        Item(area, "wall" if line in headings and is_flush else "prose", line)
                    )
                    continue
            self.items.append(Item(area, "text", line))

    def take(self, area: Area) -> None:
        self.items = [
            item
            for item in self.items
            if item.kind == "wall" or not area.grown(1).holds_middle_of(item.area)
        ]
        self.items.append(Item(area, "wall"))

    def picture_of(self, caption: Caption) -> Area | None:
        if caption.kind == "algorithm" and (ruled := self._ruled(caption)):
            return ruled
        up, down = self._grown(caption, UP), self._grown(caption, DOWN)
        options = [each for each in (up, down) if each]
        if caption.kind == "figure":
            drawn = [each for each in options if each.count("graphic") or each.count("rule") > 1]
        else:
            near = [each for each in options if each.gap < 3.5 * self.em]
            drawn = [each for each in near if each.is_tabular] or [
                each for each in near if each.count("graphic") or each.count("rule")
            ]
            if len(drawn) == 2 and drawn[0].gap > drawn[1].gap + 1.2 * self.em:
                drawn.reverse()
        if drawn:
            return drawn[0].area
        if not caption.is_marked:
            return None
        if found := self._beside(caption) or (self.is_scan and self._blank(caption)):
            return found
        plain = [
            each
            for side in (UP, DOWN)
            if (each := self._grown(caption, side, takes_prose=True)) and len(each.items) > 1
        ]
        if caption.kind != "figure":
            plain.sort(key=lambda each: each.gap)
        return plain[0].area if plain and plain[0].gap < 4 * self.em else None

    def _ruled(self, caption: Caption) -> Area | None:
        """An algorithm with a rule above its heading, and another at its end."""
        rules = [item.area for item in self.items if item.kind == "rule"]
        head = caption.area
        tops = [r for r in rules if 0 < r.y - head.top < self.em and r.spans(head, self.em)]
        if not tops:
            return None
        top = min(tops, key=lambda rule: rule.y)
        is_boxed = any(0 < head.bottom - r.y < self.em and r.lines_up_with(top, 3) for r in rules)
        before = top._replace(bottom=top.top, top=top.top + self.em)
        if not is_boxed and any(i.line and i.area.within(before) for i in self.items):
            return None  # the rule ends an algorithm that has its caption below
        others = [each.area for each in self.captions if each.area.shared_width(top) > 0]
        floor = max((area.top for area in others if area.top < head.bottom), default=-math.inf)
        ends = [
            r
            for r in rules
            if r.lines_up_with(top, 3) and floor < r.y < head.bottom - 1.5 * self.em
        ]
        ends.sort(key=lambda rule: -rule.y)
        if not ends:
            return None
        end = ends[0]
        for rule in ends[1:]:  # a rule may part its input from its steps
            after = [
                i.area.top
                for i in self.items
                if i.area.top < end.bottom and i.area.shared_width(top) > 0 and i.kind != "rule"
            ]
            if not after or end.bottom - max(after) > 0.7 * self.em or rule.y - floor < self.em:
                break
            end = rule
        return around((top, head, end))

    def _span(self, caption: Caption) -> Area:
        """The stretch of the page that its picture may use: its column, less any text beside it."""
        area = caption.area
        span = around((self.sheet.column_of(area), area))
        level = [
            item.area
            for item in self.items
            if item.kind == "prose"
            and item.area.shared_height(area) > -6 * self.em
            and item.area.width > 6 * self.em
        ]
        lefts = sorted(each.right + 2 for each in level if each.right < area.left)
        rights = sorted(each.left - 2 for each in level if each.left > area.right)
        # One line may be the short end of a paragraph above or below.
        return span._replace(
            left=max(span.left, *lefts) if len(lefts) > 2 else span.left,
            right=min(span.right, *rights) if len(rights) > 2 else span.right,
        )

    def _ahead(self, caption: Caption, side: int) -> list[Item]:
        """What lies on one side of a caption, the nearest first, turned so that it lies above."""
        span, own = self._span(caption), caption.area
        start = own.top if side == UP else -own.bottom
        items = [
            item._replace(area=area)
            for item in self.items
            if (area := _facing(item.area, side)).y > start
            and area.shared_width(span) > min(area.width / 2, self.em) - 0.01
        ]
        items.sort(key=lambda item: item.area.bottom)
        end = next(
            (
                item.area.bottom
                for item in items
                if item.kind in ("wall", "prose") and item.area.shared_width(own) > 0
            ),
            math.inf,
        )
        rivals = [
            each.area
            for each in self.captions
            if each.area.shared_width(own) < 0 < each.area.shared_width(span)
            and start - own.height - 8 * self.em < _facing(each.area, side).top < end
        ]
        return [
            item
            for item in items
            if not any(
                item.area.shared_width(rival) > item.area.shared_width(own) for rival in rivals
            )
        ]

    def _grown(self, caption: Caption, side: int, takes_prose: bool = False) -> Picture | None:
        em, is_figure = self.em, caption.kind == "figure"
        start = reach = caption.area.top if side == UP else -caption.area.bottom
        items, span = self._ahead(caption, side), self._span(caption)
        closings = _closings(items)
        taken: list[Item] = []
        is_drawn = False
        sure, ceiling, closed_at, has_rules = 0, math.inf, -math.inf, False
        for place, item in enumerate(items):
            area, kind, line = item
            is_large = bool(line and line.size > 0.88 * em)
            gap = area.bottom - reach
            is_inside = area.y < closed_at
            if kind == "wall" or (
                kind == "prose"
                and not (is_inside and gap < em)
                and not (
                    takes_prose
                    and line
                    and self._may_be_quoted(line, gap if taken else gap - 2.5 * em)
                )
            ):
                ceiling = area.bottom - 3
                break
            if taken and not is_figure:
                if gap > (2.2 * em if is_inside or kind == "rule" or not has_rules else 1.3 * em):
                    break
                if has_rules and not is_inside and area.height > 3 * em and gap > em / 2:
                    break
            if taken and kind == "text" and not is_inside and gap > em / 2:
                # A title or a wide table's note reaches out of the column.
                if not span.spans(area, 2 * em) or (
                    is_large and len(taken) > sure and gap > 1.5 * em
                ):
                    break
            taken.append(item)
            reach, is_drawn = max(reach, area.top), is_drawn or (is_figure and kind == "graphic")
            if kind == "rule":
                has_rules, closed_at = True, max(closed_at, closings[place])
            # Words far beyond a figure's last drawing are a heading, a formula or a list.
            if kind in ("rule", "graphic") or (
                sure == len(taken) - 1
                and gap
                < (
                    4 * em
                    if not sure
                    else 0.9 * em
                    if is_large and is_drawn
                    else 2 * em
                    if not has_rules and not is_drawn
                    else 1.3 * em
                )
            ):
                sure = len(taken)
        if not (taken := taken[:sure]):
            return None
        whole = around(item.area for item in taken)
        if not span.spans(whole, em) and any(
            item.kind == "prose"
            and whole.holds_middle_of(_facing(item.area, side))
            and item.area.shared_width(span) < 0
            for item in self.items
        ):  # a rule or a picture's blank border reaches into the next column
            taken = [
                item for item in taken if item.kind != "rule" or span.spans(item.area, em)
            ] or taken
            whole = around(item.area for item in taken)
            whole = whole._replace(
                left=max(whole.left, span.left), right=min(whole.right, span.right)
            )
        whole = whole._replace(bottom=max(whole.bottom, start + 3), top=min(whole.top, ceiling))
        if whole.height < 0.8 * em or whole.width < 2 * em:
            return None
        return Picture(_facing(whole, side), taken, whole.bottom - start)

    def _blank(self, caption: Caption) -> Area | None:
        """In a scan, only the text is known: the picture is where there is no prose."""
        span, blanks = self._span(caption), []
        for side in (UP, DOWN):
            walls = (
                i.area.bottom
                for i in self._ahead(caption, side)
                if i.kind == "wall"
                or (
                    i.line
                    and i.line.words > 4
                    and not i.line.is_spaced
                    and i.area.width > span.width / 2
                )
            )
            start = _facing(caption.area, side).top
            end = next(walls, _facing(self.sheet.block, side).top + 6)
            blanks.append(_facing(span._replace(bottom=start + 4, top=end - 4), side))
        return next((area for area in blanks if area.height > 3 * self.em), None)

    def _may_be_quoted(self, line: TextLine, gap: float) -> bool:
        """Whether a line that looks like prose may be of a listing or a prompt with no frame."""
        if line.font != self.sheet.style.font:
            return gap < 2 * self.em
        return (
            gap < self.em
            and line.words < 6
            and self.sheet.column_of(line.area).right - line.area.right > 2 * self.em
        )

    def _beside(self, caption: Caption) -> Area | None:
        """A picture with its caption in the margin, or next to it."""
        level = [
            item.area
            for item in self.items
            if item.kind in ("rule", "graphic")
            and item.area.shared_height(caption.area) > -self.em
            and item.area.shared_width(caption.area) < 0
        ]
        if not level:
            return None
        area = around(level)
        if area.shared_width(caption.area) > 0:
            return None
        for side in (UP, DOWN):
            edge = area._replace(bottom=area.y, top=area.y)
            if more := self._grown(caption._replace(area=edge), side):
                area = around((area, more.area))
        return area if area.height > 2 * self.em else None

    def widened(self, caption: Caption, area: Area) -> Area:
        """With the panels beside it that no caption took, as a short caption fits one column."""
        level = [
            item
            for item in self.items
            if item.area.shared_height(area) > min(item.area.height / 2, 2 * self.em) - 0.01
        ]
        # An algorithm has only the numbers of its lines outside its rules.
        for is_right in (False,) if caption.kind == "algorithm" else (True, False):
            beyond = [
                item
                for item in level
                if item.area != area
                and (item.area.x > area.right if is_right else item.area.x < area.left)
            ]
            beyond.sort(key=lambda item: -item.area.shared_width(area))
            blocked = [item.area for item in beyond if item.kind in ("wall", "prose")]
            free = [
                item
                for item in beyond
                if not any(
                    item.area.shared_width(wall) > -2
                    or item.area.shared_width(area) < wall.shared_width(area)
                    for wall in blocked[:40]
                )
            ]
            if not any(item.kind != "text" for item in free):
                free = [item for item in free if item.area.shared_width(area) > -self.em]
            band = area._replace(left=-math.inf, right=math.inf).grown(self.em)
            area = around([area, *(item.area for item in free if band.holds(item.area))])
        return area


def _facing(area: Area, side: int) -> Area:
    return area if side == UP else Area(area.left, -area.top, area.right, -area.bottom)


def _closings(items: list[Item]) -> list[float]:
    """For each rule, the height of the next one like it before any wall, as closes a frame."""
    heights, nearest = [], {}
    for area, kind, _ in reversed(items):
        if kind == "wall":
            nearest.clear()
        shape = round(area.left), round(area.right)
        heights.append(nearest.get(shape, -math.inf))
        if kind == "rule":
            nearest[shape] = area.y
    return heights[::-1]
