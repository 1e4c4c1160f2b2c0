"""Fitting, painting and copying the library's pictures, in notes and in lists of highlights."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QContextMenuEvent,
    QFont,
    QGuiApplication,
    QPainter,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from reader.gui.core import tr
from reader.gui.core.gallery import gallery
from reader.gui.look import popup_menu

THUMBNAIL_EMS = 10  # the greatest height of a picture in a list
_EMS_PER_INCH = 7  # so that a paper's 10-point type comes out as large as the text around it
_MISSING_EMS = QSizeF(12, 2.6)
_CORNER = 3  # pixels
_IN_THE_DARK = 0.9  # the opacity of a picture, whose white would glare


def fitted(name: str, room: QSizeF, em: float, ratio: float) -> QSize:
    """A picture's size within `room`. It is never stretched over more pixels than it has.

    `ratio` is the screen's pixels to one of Qt's.
    """
    if measures := gallery().measures(name):
        scale = min(em * _EMS_PER_INCH / (measures.dpi or 1), 1 / ratio)
        size = QSizeF(measures.width, measures.height) * scale
        size *= min(room.width() / size.width(), room.height() / size.height(), 1)
    else:
        size = (_MISSING_EMS * em).boundedTo(room)
    return QSize(int(size.width()), int(size.height())).expandedTo(QSize(1, 1))


def paint(painter: QPainter, name: str, box: QRectF, font: QFont, ink: QColor) -> None:
    """Paint a picture in a box of its `fitted` size. `ink` is the colour of the text around it."""
    ratio = painter.device().devicePixelRatioF()
    corner = QPointF(round(box.left() * ratio), round(box.top() * ratio)) / ratio
    box, faint = QRectF(corner, box.size()), QColor(ink)
    frame = box.adjusted(0.5, 0.5, -0.5, -0.5)
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    if is_there := gallery().measures(name) is not None:
        _fill(painter, name, box, ink)
    else:
        faint.setAlphaF(0.7)
        painter.setFont(font)
        painter.setPen(faint)
        elide = painter.fontMetrics().elidedText
        words = elide(tr("Missing picture"), Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words)
    faint.setAlphaF(0.16 if is_there else 0.4)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(faint, 1, Qt.PenStyle.SolidLine if is_there else Qt.PenStyle.DashLine))
    painter.drawRoundedRect(frame, _CORNER, _CORNER)
    painter.restore()


def _fill(painter: QPainter, name: str, box: QRectF, ink: QColor) -> None:
    pixels = (box.size() * painter.device().devicePixelRatioF()).toSize()
    if (image := gallery().image(name, pixels)) is None:
        return
    brush = QBrush(image)
    place = QTransform.fromTranslate(box.left(), box.top())
    brush.setTransform(place.scale(box.width() / image.width(), box.height() / image.height()))
    painter.setPen(Qt.PenStyle.NoPen)
    # White goes under it, as what is drawn on a clear ground is nearly always dark.
    for fill in (QBrush(Qt.GlobalColor.white), brush, *_shade(ink)):
        painter.setBrush(fill)
        painter.drawRoundedRect(box, _CORNER, _CORNER)


def _shade(ink: QColor) -> list[QBrush]:
    is_dark = ink.lightnessF() > 0.5
    return [QBrush(QColor.fromRgbF(0, 0, 0, 1 - _IN_THE_DARK))] * is_dark


def copy(name: str) -> bool:
    """Put a picture on the clipboard, in all its pixels. False if it is missing."""
    if image := gallery().whole(name):
        QGuiApplication.clipboard().setImage(image)
    return image is not None


def offer_copy(view: QWidget, placed: list[tuple[str, QRectF]], event: QContextMenuEvent) -> bool:
    """Open the menu of the picture that was clicked. False if there is none."""
    name = next((name for name, box in placed if box.contains(event.pos())), "")
    if name:
        menu = popup_menu(view)
        action = menu.addAction(tr("Copy the picture"), lambda: copy(name))
        action.setEnabled(gallery().measures(name) is not None)
        menu.popup(event.globalPos())
    return bool(name)
