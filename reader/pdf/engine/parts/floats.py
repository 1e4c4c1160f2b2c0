"""The picture that belongs to each caption: above it, below it or beside it."""

import math
from collections.abc import Iterator

from reader.pdf.engine.parts.areas import Area, around
from reader.pdf.engine.parts.board import DOWN, UP, Board, facing
from reader.pdf.engine.parts.captions import Caption
from reader.pdf.engine.parts.growth import grown
from reader.pdf.engine.parts.lines import TextLine
from reader.pdf.engine.parts.sheet import Sheet

# Rules say where algorithms and tables end, and figures take what is left.
_ORDER = ("algorithm", "table", "figure")


def pictures(board: Board, captions: list[Caption]) -> Iterator[tuple[Caption, Area]]:
    found: list[tuple[Caption, Area]] = []
    for caption in sorted(captions, key=lambda each: (not each.is_marked, _ORDER.index(each.kind))):
        if area := _picture(board, caption):
            board.take(area)
            found.append((caption, area))
    for caption, area in found:
        area = _widened(board, area, is_right=False)
        # An algorithm has only the numbers of its lines outside its rules.
        yield caption, area if caption.kind == "algorithm" else _widened(board, area, is_right=True)


def _picture(board: Board, caption: Caption) -> Area | None:
    area = caption.area
    if caption.kind == "figure":
        found = _figure(board, area)
    elif caption.kind == "table":
        found = _table(board, area)
    else:
        found = _ruled(board, area) or _table(board, area, is_quoted=caption.is_marked)
    if found or not caption.is_marked:
        return found
    return _beside(board, area) or (
        _blank(board, area) if board.is_scan else _quoted(board, caption)
    )


def _figure(board: Board, caption: Area) -> Area | None:
    for side in (UP, DOWN):
        each = grown(board, caption, side, is_figure=True)
        if each and (each.count("graphic") or each.count("rule") > 1):
            return each.area
    return None


def _table(board: Board, caption: Area, *, is_quoted: bool = False) -> Area | None:
    """Captions are taken from the top, so a table above that is still free is likely this one's."""
    sides = (grown(board, caption, x, is_figure=False, is_quoted=is_quoted) for x in (UP, DOWN))
    near = [each for each in sides if each and each.gap < 3.5 * board.em]
    best = [each for each in near if each.is_tabular] or [
        each for each in near if any(item.is_drawn for item in each.items)
    ]
    if len(best) == 2 and best[0].gap > best[1].gap + 1.2 * board.em:
        return best[1].area
    return best[0].area if best else None


def _ruled(board: Board, caption: Area) -> Area | None:
    """An algorithm with a rule above its heading, and another at its end."""
    em, rules = board.em, [item.area for item in board.items if item.kind == "rule"]
    tops = [rule for rule in rules if 0 < rule.y - caption.top < em and rule.spans(caption, em)]
    if not tops:
        return None
    top = min(tops, key=lambda rule: rule.y)
    others = [each.top for each in board.captions if each.shared_width(top) > 0]
    floor = max((y for y in others if y < caption.bottom), default=-math.inf)
    below = [r for r in rules if r.lines_up_with(top, 3) and floor + em < r.y < caption.bottom]
    below.sort(key=lambda rule: -rule.y)
    text = [item.area for item in board.items if item.line and item.area.shared_width(top) > 0]
    is_underlined = below and caption.bottom - below[0].y < em
    if not is_underlined and any(0 < each.bottom - top.y < em for each in text):
        return None  # that rule ends an algorithm which has its caption below
    ends = [rule for rule in below if rule.y < caption.bottom - 1.5 * em]
    for end in ends:
        # A rule that text follows at once only parts the input from the steps.
        if end is ends[-1] or not any(0 < end.y - each.top < 0.7 * em for each in text):
            return around((top, caption, end))
    return None


def _beside(board: Board, caption: Area) -> Area | None:
    """A picture that has its caption next to it, or in the margin."""
    level = [
        item.area
        for item in board.items
        if item.is_drawn
        and item.area.shared_height(caption) > -board.em
        and item.area.shared_width(caption) < 0
    ]
    if not level or (area := around(level)).shared_width(caption) > 0:
        return None
    middle = area._replace(bottom=area.y, top=area.y)
    halves = (grown(board, middle, side, is_figure=True) for side in (UP, DOWN))
    area = around([area, *(half.area for half in halves if half)])
    return area if area.height > 2 * board.em else None


def _blank(board: Board, caption: Area) -> Area | None:
    """Of a scan, only the text is known, and the picture is where there is no prose."""
    span = board.span(caption)
    for side in (UP, DOWN):
        ends = (
            area.bottom
            for area, kind, line in board.ahead(caption, side)
            if kind == "wall" or (line and _is_prose(board.sheet, line, span))
        )
        start = facing(caption, side).top
        end = next(ends, facing(board.sheet.block, side).top + board.em)
        if end - start > 4 * board.em:
            return facing(span._replace(bottom=start + 4, top=end - 4), side)
    return None


def _is_prose(sheet: Sheet, line: TextLine, span: Area) -> bool:
    """A scan's columns shift from page to page, so any full line counts, and the one after it."""
    above = sheet.above(line)
    lines = (line, above) if above and sheet.follows(above, line) else (line,)
    return any(x.words > 4 and not x.is_spaced and x.area.width > span.width / 2 for x in lines)


def _quoted(board: Board, caption: Caption) -> Area | None:
    """A picture of text alone, such as a listing or a table with no rules."""
    is_figure = caption.kind == "figure"
    sides = (grown(board, caption.area, x, is_figure=is_figure, is_quoted=True) for x in (UP, DOWN))
    near = [each for each in sides if each and len(each.items) > 1 and each.gap < 4 * board.em]
    if not near:
        return None
    return (near[0] if is_figure else min(near, key=lambda each: each.gap)).area


def _widened(board: Board, area: Area, *, is_right: bool) -> Area:
    """With the panels to one side that no caption took, as a short caption fits one column."""
    beyond = [
        item
        for item in board.level_with(area)
        if (item.area.x > area.right if is_right else item.area.x < area.left)
    ]
    room = min((-i.area.shared_width(area) for i in beyond if i.is_barrier), default=math.inf)
    band = Area(area.left - room, area.bottom - board.em, area.right + room, area.top + board.em)
    free = [item for item in beyond if not item.is_barrier and band.holds(item.area, -2)]
    if not any(item.is_drawn for item in free):
        free = [item for item in free if item.area.shared_width(area) > -board.em]
    return around([area, *(item.area for item in free)])
