"""Reading a picture's bytes within the limits, and making them fit to keep and to share."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from reader.system import FormatError, TooLargeError, cause_of, limits, size_text

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_JPEGS = ("JPEG", "MPO")  # Pillow's name for a camera's JPEG that holds a second view
_OF_LOOKS = {"dpi", "gamma", "srgb", "chromaticity", "transparency", "aspect"}
_PNG_END = b"IEND\xaeB`\x82"
_JPEG_QUALITY = 92
_FINEST_DPI = 10_000
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, struct.error)

# Pillow warns of sizes that are refused here, and of faults in metadata that is dropped.
warnings.filterwarnings("ignore", module=r"PIL\.")


def check_bytes(size: int) -> None:
    if size > limits.PICTURE_BYTES:
        raise TooLargeError(
            "The picture has {size}, and the limit is {limit}.",
            size=size_text(size),
            limit=size_text(limits.PICTURE_BYTES),
        )


def check_pixels(count: int) -> None:
    if count > limits.PICTURE_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> TooLargeError:
    return TooLargeError("The picture has over {limit:,} pixels.", limit=limits.PICTURE_PIXELS)


def bytes_of(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes() if path.is_file() else b""  # a pipe would have no end
    except OSError as error:
        raise FormatError("It cannot be read: {cause}.", cause=cause_of(error)) from error


@contextmanager
def opened(source: BinaryIO) -> Iterator[Image.Image]:
    """A picture that is within the limits, and not yet decoded."""
    check_bytes(source.seek(0, io.SEEK_END))
    try:
        with Image.open(source, formats=_FORMATS) as picture:
            check_pixels(picture.width * picture.height)
            yield picture
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except UnidentifiedImageError as error:
        raise FormatError("That is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture.") from error
    except _DAMAGE as error:
        raise FormatError("The picture is damaged.") from error


def cleaned(data: bytes) -> tuple[bytes, str]:
    """A picture as PNG or JPEG, with its suffix. It is upright, and tells no place or author."""
    with opened(io.BytesIO(data)) as picture:
        picture.load()
        is_bare = set(picture.info) <= _OF_LOOKS and not getattr(picture, "private_chunks", ())
        if picture.format == "PNG" and is_bare and data.endswith(_PNG_END):
            return data, ".png"
        is_photograph = picture.format in _JPEGS
        written = _encoded(ImageOps.exif_transpose(picture), "JPEG" if is_photograph else "PNG")
        if len(written) > limits.PICTURE_BYTES and not picture.has_transparency_data:
            is_photograph, written = True, _encoded(ImageOps.exif_transpose(picture), "JPEG")
    check_bytes(len(written))
    return written, ".jpg" if is_photograph else ".png"


def _encoded(picture: Image.Image, kind: str) -> bytes:
    looks: dict[str, Any] = {}
    if dpi := dpi_of(picture):
        looks["dpi"] = (dpi, dpi)
    if picture.mode in ("RGB", "RGBA"):
        looks["icc_profile"] = picture.info.get("icc_profile")
    bare = _in_colour(picture)
    bare.info = {}
    written = io.BytesIO()
    bare.save(written, kind, quality=_JPEG_QUALITY, **looks)
    return written.getvalue()


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):  # converting it would clip all but the darkest to white
        picture = picture.convert("I").point(lambda level: level / 256)
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def dpi_of(picture: Image.Image) -> float:
    """The resolution that a picture states, or 0 if it states none that could be true."""
    dpi = float(picture.info.get("dpi", (0,))[0])
    return dpi if 1 <= dpi <= _FINEST_DPI else 0


def scaled(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A picture in RGBA, at another size."""
    picture.draft(None, size)  # a JPEG decodes far quicker at a fraction of its size
    whole = picture if picture.mode == "RGB" else _in_colour(picture)
    return whole.resize(size, Image.Resampling.LANCZOS, reducing_gap=3).convert("RGBA")
