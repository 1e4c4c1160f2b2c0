"""A part of a page as a picture in the window."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QAbstractButton

from reader.gui.look import Theme
from reader.gui.look.palette import DARK
from reader.pdf.facts import Cutout


def dark_colours(theme: Theme, allows_dark: bool) -> tuple[int, int] | None:
    """The colours of a dark page's paper and ink, or None if pages are white."""
    paper, ink = (theme.colour(name).rgb() & 0xFFFFFF for name in ("surface", "text"))
    return (paper, ink) if allows_dark and theme.palette is DARK else None


def image_of(cutout: Cutout, ratio: float) -> QImage:
    image = QImage(cutout.pixels, cutout.width, cutout.height, QImage.Format.Format_RGB32).copy()
    image = image.transformed(QTransform().rotate(90 * cutout.turns))
    image.setDevicePixelRatio(ratio)
    return image


class CutoutView(QAbstractButton):
    """Shows a picture in its middle, shrunk if need be."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return (self.image.deviceIndependentSize() + QSizeF(0.49, 0.49)).toSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        size, room = self.image.deviceIndependentSize(), self.contentsRect()
        if size.width() > room.width() or size.height() > room.height():
            size.scale(room.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        left = room.left() + (room.width() - size.width()) // 2
        top = room.top() + (room.height() - size.height()) // 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRectF(left, top, size.width(), size.height()), self.image)
