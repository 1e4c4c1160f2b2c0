"""A rectangle of a page on its own: where it is on the page as shown, and its pixels."""

from collections import Counter
from contextlib import closing
from typing import NamedTuple

from pypdfium2 import PdfPage

from reader.pdf.engine import documents, render
from reader.pdf.facts import Cutout, Fit, Tile
from reader.records.paper import Rect
from reader.system import FormatError

_SIDEWAYS_SHARE = 0.8  # of the characters; a plot's labels are turned too, but far fewer
_SIDEWAYS_CHARACTERS = 40
_SAMPLED_CHARACTERS = 5000


class Shown(NamedTuple):
    """In points from the top left of the page, cropped and turned as the file says."""

    left: float
    top: float
    width: float
    height: float


def shown(page: PdfPage, rect: Rect) -> Shown:
    a, b, c, d, e, f = render.matrix_of(page)
    corners = ((rect.left, rect.bottom), (rect.right, rect.top))
    (left, right), (top, bottom) = (
        sorted(min(max(by_x * x + by_y * y + shift, 0), 1) * side for x, y in corners)
        for by_x, by_y, shift, side in ((a, c, e, page.get_width()), (b, d, f, page.get_height()))
    )
    if not (left < right and top < bottom):
        raise FormatError("That area is outside its page.")
    return Shown(left, top, right - left, bottom - top)


def tile_of(
    page: PdfPage, number: int, box: Shown, scale: float, dark: tuple[int, int] | None = None
) -> Tile:
    """`scale` is in pixels a point."""
    width, height, left, top, *size = (round(each * scale) for each in (*page.get_size(), *box))
    return Tile(number, width, height, 0, left, top, max(size[0], 1), max(size[1], 1), dark)


def cutout(page: PdfPage, rect: Rect, fit: Fit) -> Cutout:
    box = shown(page, rect)
    turns = turns_of_text(page, rect) if box.height > box.width else 0
    across, down = (box.height, box.width) if turns % 2 else (box.width, box.height)
    scale = min(fit.scale, fit.width / across, fit.height / down)
    tile = tile_of(page, rect.page, box, scale, fit.dark)
    return Cutout(render.draw(page, tile), tile.width, tile.height, turns)


def turns_of_text(page: PdfPage, rect: Rect) -> int:
    """By how many quarter turns, anticlockwise, nearly all of an area's text is shown."""
    turns: Counter[int] = Counter()
    with closing(page.get_textpage()) as characters:
        count = characters.count_chars()
        for index in range(0, count, count // _SAMPLED_CHARACTERS + 1):
            left, bottom, right, top = characters.get_charbox(index)
            if left < right and rect.holds((left + right) / 2, (bottom + top) / 2):
                turns[documents.turns_of(characters, index)] += 1
    usual, most = max(turns.items(), key=lambda each: each[1], default=(0, 0))
    if most < max(_SIDEWAYS_CHARACTERS, _SIDEWAYS_SHARE * turns.total()):
        return 0
    return int(usual - page.get_rotation() // 90) % 4
