"""Telling the pictures in what is pasted or dropped, and storing them."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage

from reader.gui.look import local_files
from reader.markup import pictures
from reader.records.wordings import encodable
from reader.session import Session
from reader.system import FormatError, ReaderError

Pasted = Path | bytes | QImage

# Also those that cannot be read, which are then refused in words that name the right kinds.
_SUFFIX = re.compile(r"\.(png|jpe?g|jfif|gif|webp|bmp|tiff?|hei[cf]|avif|svg)", re.IGNORECASE)
_ADDRESS = re.compile(r"(https?|data|blob):\S+")  # which a browser gives along with a picture
_ENCODED = ("image/png", "image/jpeg")
_QUICK_PNG = 60  # Qt's "quality", which only trades size for time


def has_pictures(data: QMimeData) -> bool:
    """Word and Excel add a picture of the text that is copied, and then the text is meant."""
    if files := local_files(data):
        return all(_SUFFIX.fullmatch(each.suffix) for each in files)
    if not (data.hasImage() or any(map(data.hasFormat, _ENCODED))):
        return False
    return not (text := data.text().strip()) or bool(_ADDRESS.fullmatch(text))


def pictures_in(data: QMimeData) -> Sequence[Pasted]:
    encoded = (bytes(data.data(kind).data()) for kind in _ENCODED if data.hasFormat(kind))
    return local_files(data) or [next(filter(None, encoded), None) or QImage(data.imageData())]


def stored(
    session: Session, pasted: Sequence[Pasted], label: str
) -> tuple[list[str], list[ReaderError]]:
    """The Markdown of each picture that was stored, and why the others were not."""
    images, failures = [], list[ReaderError]()
    for each in pasted:
        try:
            name = session.add_picture(_bytes_of(each))
        except FormatError as error:
            failures.append(_of_file(each, error.message) if isinstance(each, Path) else error)
        else:
            images.append(
                pictures.image(name, encodable(each.stem) if isinstance(each, Path) else label)
            )
    return images, failures


def _of_file(path: Path, cause: str) -> FormatError:
    return FormatError("{file} was not added. {cause}", file=path.name, cause=cause)


def _bytes_of(pasted: Pasted) -> bytes:
    from reader.formats.pictures import bytes_of, check_pixels

    if isinstance(pasted, bytes):
        return pasted
    if isinstance(pasted, QImage):
        check_pixels(pasted.width() * pasted.height())
        buffer = QBuffer()
        pasted.save(buffer, "PNG", _QUICK_PNG)  # type: ignore[call-overload]
        return bytes(buffer.data().data())
    return bytes_of(pasted)
