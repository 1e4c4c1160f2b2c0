"""A rectangle of a page as a PNG."""

import io
import math
from collections import Counter
from contextlib import closing

from PIL import Image
from pypdfium2 import PdfPage

from reader.pdf.engine import annotations, documents, render
from reader.pdf.facts import Source, Tile
from reader.records.paper import Rect
from reader.system import FormatError

_POINTS_PER_INCH = 72
_USUAL_DPI, _FINEST_DPI = 300, 1200
_SLIDE_PIXELS = 1600  # along the longer side, which a small area gets by a finer resolution
_MOST_PIXELS = 9_000_000  # a whole A4 page at the usual resolution fits
_LONGEST_SIDE = 8000  # pixels
_SIDEWAYS_SHARE = 0.8  # of the characters; a plot's labels are turned too, but far fewer
_SIDEWAYS_CHARACTERS = 40
_SAMPLED_CHARACTERS = 5000


def of(source: Source, rects: list[Rect]) -> list[bytes]:
    """The rectangles' pictures. The file is opened anew, so the window's open pages stay."""
    with closing(documents.opened(source)[0]) as document:
        pictures = []
        for rect in rects:
            with closing(documents.page_of(document, rect.page, source.name)) as page:
                annotations.hide_highlights(page)
                pictures.append(_drawn(page, rect))
        return pictures


def _drawn(page: PdfPage, rect: Rect) -> bytes:
    a, b, c, d, e, f = render.matrix_of(page)
    corners = ((rect.left, rect.bottom), (rect.right, rect.top))
    across, down = (
        sorted(min(max(by_x * x + by_y * y + shift, 0), 1) * side for x, y in corners)
        for by_x, by_y, shift, side in ((a, c, e, page.get_width()), (b, d, f, page.get_height()))
    )
    width, height = across[1] - across[0], down[1] - down[0]
    if not min(width, height) > 0:
        raise FormatError("That area is outside its page.")
    dpi = _resolution(width / _POINTS_PER_INCH, height / _POINTS_PER_INCH)
    lengths = (*page.get_size(), across[0], down[0], width, height)
    pixels = [round(length * dpi / _POINTS_PER_INCH) for length in lengths]
    size = max(pixels[4], 1), max(pixels[5], 1)
    tile = Tile(rect.page, pixels[0], pixels[1], 0, pixels[2], pixels[3], *size, None)
    picture = Image.frombytes("RGB", size, render.draw(page, tile), "raw", "BGRX")
    if turns := _turns_of_text(page, rect):
        picture = picture.rotate(-90 * turns, expand=True)
    written = io.BytesIO()
    picture.save(written, "PNG", dpi=(dpi, dpi), compress_level=3)
    return written.getvalue()


def _resolution(width: float, height: float) -> float:
    """The dots per inch for an area of this size in inches."""
    wanted = min(max(_SLIDE_PIXELS / max(width, height), _USUAL_DPI), _FINEST_DPI)
    return min(wanted, math.sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))


def _turns_of_text(page: PdfPage, rect: Rect) -> int:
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
