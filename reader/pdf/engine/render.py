"""Pages as pixels, light or dark."""

from collections.abc import Iterator
from ctypes import c_char
from itertools import islice
from typing import TYPE_CHECKING

from pypdfium2 import PdfPage, PdfPosConv, raw

from reader.pdf.facts import Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WHITE = 0xFFFFFFFF
_MOST_IMAGES = 200  # on a page, that are tested for being photographs
_SMALLEST_PHOTOGRAPH = 24  # pixels
_PALE = 0xE0  # a plot or a scan is mostly paler than this
_FINE = 1 << 20  # pixels across, at which rounding no longer matters


def draw(page: PdfPage, tile: Tile) -> bytearray:
    """A tile's pixels, as rows of 0xFFRRGGBB in the machine's byte order."""
    pixels = bytearray(b"\xff") * (4 * tile.width * tile.height)
    buffer = (c_char * len(pixels)).from_buffer(pixels)
    bitmap = raw.FPDFBitmap_CreateEx(
        tile.width, tile.height, raw.FPDFBitmap_BGRx, buffer, 4 * tile.width
    )
    flags = raw.FPDF_ANNOT | raw.FPDF_RENDER_LIMITEDIMAGECACHE
    raw.FPDF_RenderPageBitmap(bitmap, page, *_frame(tile), flags)
    raw.FPDFBitmap_Destroy(bitmap)
    if tile.dark:
        _darken(pixels, page, tile, *tile.dark)
    return pixels


def _frame(tile: Tile) -> tuple[int, int, int, int, int]:
    return -tile.left, -tile.top, tile.page_width, tile.page_height, tile.turns


def matrix_of(page: PdfPage) -> tuple[float, ...]:
    """The matrix from a page's points to fractions of its shown width and height."""
    left, bottom, right, top = page.get_bbox()
    width, height = max(right - left, 1), max(top - bottom, 1)
    corners = ((left, bottom), (left + width, bottom), (left, bottom + height))
    device = PdfPosConv(page, (0, 0, _FINE, _FINE, 0))
    origin, across, up = (device.to_bitmap(*at) for at in corners)
    a, b = ((across[axis] - origin[axis]) / width / _FINE for axis in (0, 1))
    c, d = ((up[axis] - origin[axis]) / height / _FINE for axis in (0, 1))
    e, f = origin[0] / _FINE - a * left - c * bottom, origin[1] / _FINE - b * left - d * bottom
    return a, b, c, d, e, f


def _darken(data: bytearray, page: PdfPage, tile: Tile, paper: int, ink: int) -> None:
    """Invert the lightness in place, but keep hues, or a caption's "red curve" would be cyan."""
    import numpy as np

    pixels = np.frombuffer(data, np.uint32)
    rows = pixels.reshape(tile.height, tile.width)
    photographs = [(at, rows[at].copy()) for at in _images(page, tile) if _is_photograph(rows[at])]
    inked = np.flatnonzero(pixels != _WHITE)
    values = pixels[inked]
    channels = [(values >> shift & 255).astype(np.int32) for shift in (0, 8, 16)]
    # Invert partly by perceived brightness, or pure blue would stay as dark as the paper.
    brightness = (29 * channels[0] + 150 * channels[1] + 77 * channels[2]) >> 8
    lift = 255 - brightness - (np.maximum.reduce(channels) + np.minimum.reduce(channels)) // 2
    values = np.full(len(inked), 0xFF000000, np.uint32)
    for shift, channel in zip((0, 8, 16), channels, strict=True):
        low, high = paper >> shift & 255, ink >> shift & 255
        level = low + (channel + lift).clip(0, 255) * (high - low) // 255
        values |= level.astype(np.uint32) << shift
    pixels[:] = 0xFF000000 | paper
    pixels[inked] = values
    for at, original in photographs:
        rows[at] = original


def _images(page: PdfPage, tile: Tile) -> Iterator[tuple[slice, slice]]:
    found = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=4)
    for image in islice(found, _MOST_IMAGES):
        box, holder = image.get_bounds(), image.container
        while holder is not None:
            box, holder = holder.get_matrix().on_rect(*box), holder.container
        corners = (PdfPosConv(page, _frame(tile)).to_bitmap(*at) for at in (box[:2], box[2:]))
        xs, ys = (sorted(max(each, 0) for each in axis) for axis in zip(*corners, strict=True))
        if min(xs[1] - xs[0], ys[1] - ys[0]) >= _SMALLEST_PHOTOGRAPH:
            yield slice(*ys), slice(*xs)


def _is_photograph(pixels: "NDArray[np.uint32]") -> bool:
    sample = pixels[::4, ::4] >> 8 & 255
    return bool(sample.size and (sample > _PALE).mean() < 0.4)
