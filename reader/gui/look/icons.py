"""Vector icons, drawn in any colour."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer

from reader.system import paths

SIZE = 16


@lru_cache(maxsize=256)
def _pixmap(name: str, colour: str, ratio: float, gap: int = 0) -> QPixmap:
    source = (paths.RESOURCES / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(round((SIZE + gap) * ratio), round(SIZE * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        renderer = QSvgRenderer(source.replace(b"currentColor", colour.encode()))
        renderer.render(painter, QRectF(0, 0, SIZE, SIZE))
    return pixmap


def draw(painter: QPainter, name: str, colour: str, left: float, middle: float) -> None:
    """Draw an icon that starts at `left`, centred on the height `middle`."""
    pixmap = _pixmap(name, colour, painter.device().devicePixelRatioF())
    painter.drawPixmap(round(left), round(middle - SIZE / 2), pixmap)


def icon(name: str, colour: str, gap: int = 0) -> QIcon:
    """`gap` is empty space on the right, as Qt sets a button's text hard against its icon."""
    result = QIcon()
    for ratio in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
        result.addPixmap(_pixmap(name, colour, ratio, gap))
    return result


def swatch(tint: tuple[str, str]) -> QIcon:
    fill, ink = tint
    pixmap = QPixmap(4 * SIZE, 4 * SIZE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(ink), 3))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(pixmap.rect().adjusted(8, 8, -8, -8))
    return QIcon(pixmap)


def application_icon() -> QIcon:
    return QIcon(str(paths.RESOURCES / "icons" / "abstract-reader.svg"))
