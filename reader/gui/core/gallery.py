"""The library's pictures as the window shows them: measured at once, and decoded on a thread."""

import hashlib
import time
from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QSize, Signal
from PySide6.QtGui import QImage

from reader.gui.core.worker import Courier, delayed
from reader.system import FormatError
from reader.system.paths import LibraryPaths

_KEPT_BYTES = 64_000_000
_PAUSE_MS = 70  # before decoding, so that a held key passes pictures without waiting for any
_HURRY_SECONDS = 0.015
_MOST_WATCHED = 200
_WATCH_MS = 1500
_METRES_PER_INCH = 0.0254


class Measures(NamedTuple):
    width: int  # in pixels
    height: int
    dpi: float  # 0 if the file does not say


class _File(NamedTuple):
    """A picture's file in one state, so that what is known of it ends when it is replaced."""

    path: Path
    stamp: tuple[int, int] | None  # its size and time, if it is there


class Gallery(QObject):
    changed = Signal()  # a picture has arrived or proved damaged, so its size may be another
    decoded = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.paths: LibraryPaths | None = None  # of the open library
        self._images: OrderedDict[tuple[str, int], QImage] = OrderedDict()  # by name and width
        # The last one that was asked for. Any other is asked for again at the next painting.
        self._wanted: tuple[str, QSize] | None = None
        self._pause = delayed(self, self._decode)
        self._is_decoding = False
        self._hurries_until = 0.0  # as the rest of a view follow its first picture at once
        self._missing: dict[str, _File] = {}
        self._thread, self._courier = ThreadPoolExecutor(max_workers=1), Courier()
        self._watch = delayed(self, self._look_for_missing, _WATCH_MS)

    def _file(self, name: str) -> _File:
        assert self.paths
        path = self.paths.picture(name)
        try:
            status = path.stat()
        except OSError:
            return _File(path, None)
        return _File(path, (status.st_size, status.st_mtime_ns))

    def measures(self, name: str) -> Measures | None:
        """None for a picture that is missing, damaged or past a limit."""
        file = self._file(name)
        if self._missing.get(name) != file and (found := _measured(file)):
            return found
        self._note_missing(name, file)
        return None

    def image(self, name: str, size: QSize) -> QImage | None:
        """The picture in so many pixels. Until that is decoded, in any other size, or None."""
        if (key := (name, size.width())) in self._images:
            self._images.move_to_end(key)
            return self._images[key]
        if self._wanted != (name, size):
            self._wanted = (name, size)
            self._pause.start(0 if time.monotonic() < self._hurries_until else _PAUSE_MS)
        return next((self._images[key] for key in reversed(self._images) if key[0] == name), None)

    def whole(self, name: str) -> QImage | None:
        """The picture in all its pixels, decoded now."""
        if not (measures := self.measures(name)):
            return None
        image = _decoded(self._file(name), QSize(measures.width, measures.height))
        if image and (dots := round(measures.dpi / _METRES_PER_INCH)):  # for its size on a page
            image.setDotsPerMeterX(dots)
            image.setDotsPerMeterY(dots)
        return image

    def _decode(self) -> None:
        if self._is_decoding or not self._wanted:
            return
        name, size = self._wanted
        file, self._is_decoding = self._file(name), True

        def keep(ended: Future[QImage | None]) -> None:
            self._is_decoding, self._wanted = False, None
            self._hurries_until = time.monotonic() + _HURRY_SECONDS
            self._keep(name, file, ended.result())

        future = self._thread.submit(_decoded, file, size)
        future.add_done_callback(lambda ended: self._courier.post(lambda: keep(ended)))

    def _keep(self, name: str, file: _File, image: QImage | None) -> None:
        if image is None:
            self._note_missing(name, file)
            self.changed.emit()
            return
        self._images[name, image.width()] = image
        excess = sum(each.sizeInBytes() for each in self._images.values()) - _KEPT_BYTES
        while excess > 0 and len(self._images) > 1:
            excess -= self._images.popitem(last=False)[1].sizeInBytes()
        self.decoded.emit()

    def _note_missing(self, name: str, file: _File) -> None:
        self._missing.pop(name, None)
        self._missing[name] = file
        if len(self._missing) > _MOST_WATCHED:
            del self._missing[next(iter(self._missing))]
        if not self._watch.isActive():
            self._watch.start()

    def _look_for_missing(self) -> None:
        """A sync, a restore or the user may bring a file at any time, with no write to tell."""
        before = self._missing
        self._missing = {name: file for name, file in before.items() if self._file(name) == file}
        if self._missing:
            self._watch.start()
        if len(self._missing) < len(before):
            self.changed.emit()


@lru_cache(maxsize=2000)
def _measured(file: _File) -> Measures | None:
    from reader.formats import pictures

    try:
        with file.path.open("rb") as source, pictures.opened(source) as picture:
            return Measures(picture.width, picture.height, pictures.dpi_of(picture))
    except (OSError, FormatError):
        return None


def _decoded(file: _File, size: QSize) -> QImage | None:
    from reader.formats import pictures

    try:
        with file.path.open("rb") as source, pictures.opened(source) as picture:
            source.seek(0)
            if hashlib.file_digest(source, "sha256").hexdigest() != file.path.stem:
                return None
            shown = pictures.scaled(picture, (size.width(), size.height()))
    except (OSError, FormatError):
        return None
    pixels = shown.tobytes()
    image = QImage(pixels, *shown.size, 4 * shown.width, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32)  # a copy, which outlives `pixels`


@cache
def gallery() -> Gallery:
    """The one gallery that all views share, so that one bound holds for the memory."""
    return Gallery()
