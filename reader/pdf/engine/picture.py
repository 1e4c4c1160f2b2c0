"""A rectangle of a page as a PNG."""

import io
import math
from contextlib import closing

from PIL import Image

from reader.pdf.engine import annotations, area, documents, render
from reader.pdf.facts import Source
from reader.records.paper import Rect

_POINTS_PER_INCH = 72
_USUAL_DPI, _FINEST_DPI = 300, 1200
_SLIDE_PIXELS = 1600  # along the longer side, which a small area gets by a finer resolution
_MOST_PIXELS = 9_000_000  # a whole A4 page at the usual resolution fits
_LONGEST_SIDE = 8000  # pixels


def of(source: Source, rect: Rect) -> bytes:
    """The file is opened anew, so that the window's open pages stay."""
    with (
        closing(documents.opened(source)[0]) as document,
        closing(documents.page_of(document, rect.page, source.name)) as page,
    ):
        annotations.hide_highlights(page)
        box = area.shown(page, rect)
        dpi = _resolution(box.width / _POINTS_PER_INCH, box.height / _POINTS_PER_INCH)
        tile = area.tile_of(page, rect.page, box, dpi / _POINTS_PER_INCH)
        pixels, turns = render.draw(page, tile), area.turns_of_text(page, rect)
    picture = Image.frombytes("RGB", (tile.width, tile.height), pixels, "raw", "BGRX")
    written = io.BytesIO()
    picture.rotate(-90 * turns, expand=True).save(written, "PNG", dpi=(dpi, dpi), compress_level=3)
    return written.getvalue()


def _resolution(width: float, height: float) -> float:
    """The dots per inch for an area of this size in inches."""
    wanted = min(max(_SLIDE_PIXELS / max(width, height), _USUAL_DPI), _FINEST_DPI)
    return min(wanted, math.sqrt(_MOST_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
