"""Painting a scene."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from reader.gui.core import localised
from reader.gui.look import Theme, icons
from reader.gui.map.scene import Places, Scene
from reader.system import Subject

_MOST_ROUND_DOTS = 6000  # past this, dots are too small to see and too slow to draw round
_MOST_STAR_ICONS = 400
_FADED = 0.22
_LABELLED_SHARE = 0.17  # of the map's area
_CLEARANCE = 8  # pixels between a label and the middle of its cluster
_LABEL_EMS = 12  # a longer name wraps


class Transform(NamedTuple):
    """From places in the scene to pixels."""

    scale: Places
    origin: Places

    def to_screen(self, xy: Places) -> Places:
        return xy * self.scale + self.origin


def draw_scene(image: QImage, theme: Theme, scene: Scene, transform: Transform) -> None:
    size = image.deviceIndependentSize()
    at = transform.to_screen(scene.xy)
    visible = ((at >= 0) & (at < (size.width(), size.height()))).all(axis=1)
    diameter = float(np.clip(0.42 * transform.scale.mean() / np.sqrt(len(scene.ids) + 1), 1.4, 9))
    inks = [theme.topic_colour(number) for number in range(len(scene.names))]
    inks.append(theme.colour("faint"))  # for papers without a topic, whose index is -1
    surface = theme.colour("surface")
    image.fill(surface)
    faded = [_mixed(ink, surface) for ink in inks]
    few_listed = np.count_nonzero(scene.listed) < len(scene.ids) / 4
    for chosen, colours, width in (
        (visible & ~scene.listed, faded, diameter),
        (visible & scene.listed, inks, max(diameter * 1.3, 5) if few_listed else diameter),
    ):
        _draw_dots(image, at[chosen], scene.topic[chosen], colours, width)
    stars = at[visible & scene.starred]
    if len(stars) > _MOST_STAR_ICONS:
        _draw_dots(image, stars, np.zeros(len(stars), np.int32), [theme.colour("star")], diameter)
        stars = stars[:0]
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_labels(painter, theme, scene, transform, size, at[scene.listed | scene.starred])
        for x, y in stars:
            icons.draw(painter, "star-filled", theme.palette.star, x - icons.SIZE / 2, y)
            icons.draw(painter, "star", theme.palette.text, x - icons.SIZE / 2, y)


def _mixed(ink: QColor, surface: QColor) -> QColor:
    pairs = zip(_channels(ink), _channels(surface), strict=True)
    return QColor(*(round(_FADED * front + (1 - _FADED) * back) for front, back in pairs))


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def _draw_dots(
    image: QImage, at: Places, topic: NDArray[np.int32], colours: list[QColor], diameter: float
) -> None:
    if len(at) > _MOST_ROUND_DOTS:
        ratio = image.devicePixelRatio()
        pixels = np.frombuffer(image.bits(), np.uint32).reshape(image.height(), -1)
        values = np.array([colour.rgb() for colour in colours], np.uint32)[topic]
        columns, rows = ((at - diameter / 2) * ratio).astype(np.intp).T
        side = max(round(diameter * ratio * 0.9), 1)
        for down, across in np.ndindex(side, side):
            where = np.clip(rows + down, 0, image.height() - 1)
            pixels[where, np.clip(columns + across, 0, image.width() - 1)] = values
        return
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for number in np.unique(topic):
            painter.setPen(QPen(colours[number], diameter, c=Qt.PenCapStyle.RoundCap))
            painter.drawPointsNp(*np.ascontiguousarray(at[topic == number].T))


def _count_under(box: QRectF, dots: Places) -> int:
    inside = (dots > (box.left(), box.top() - 4)) & (dots < (box.right(), box.bottom() + 4))
    return int(np.count_nonzero(inside.all(axis=1)))


def _draw_labels(
    painter: QPainter, theme: Theme, scene: Scene, transform: Transform, size: QSizeF, dots: Places
) -> None:
    """Name the topics at their clusters, leaving out any label that would cover another."""
    painter.setFont(theme.font(11, bold=True))
    metrics = QFontMetricsF(painter.font())
    backing = theme.colour("surface")
    backing.setAlphaF(0.8)
    bounds = QRectF(QPointF(), size).adjusted(2, 2, -2, -2)
    budget = _LABELLED_SHARE * size.width() * size.height()
    flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
    taken: list[QRectF] = []
    for number, place in scene.label_places.items():
        name, centre = localised(Subject(scene.names[number])), QPointF(*transform.to_screen(place))
        widest = QRectF(0, 0, _LABEL_EMS * painter.font().pixelSize(), 0)
        box = metrics.boundingRect(widest, flags, name).adjusted(-4, 0, 4, 0)
        box.moveCenter(centre)
        # Just above or below its place, if that leaves more of the dots that matter in sight.
        clear = box.height() / 2 + _CLEARANCE
        shifted = (box.translated(0, down) for down in (0, -clear, clear))
        box = min(shifted, key=lambda each: _count_under(each, dots))
        box.moveLeft(min(max(box.left(), bounds.left()), bounds.right() - box.width()))
        box.moveTop(min(max(box.top(), bounds.top()), bounds.bottom() - box.height()))
        if bounds.contains(centre) and not any(map(box.adjusted(-8, -6, 8, 6).intersects, taken)):
            budget -= box.width() * box.height()
            if budget < 0:
                break
            taken.append(box)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(backing)
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(theme.colour("text"))
            painter.drawText(box, flags, name)
