"""The map as a widget: zooming, panning, hovering and picking."""

import numpy as np
from PySide6 import QtGui
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from reader.gui.core import Workspace, tr
from reader.gui.look import Theme, as_tooltip
from reader.gui.map.drawing import Transform, draw_scene
from reader.gui.map.scene import Places, Scene, scene_for
from reader.gui.papers.listing import Listing
from reader.markup import plain_text

_MARGIN = 22
_REACH = 9  # pixels from the pointer to a dot
_DEEPEST_ZOOM = 60
_PANS = {
    Qt.Key.Key_Left: (40, 0),
    Qt.Key.Key_Right: (-40, 0),
    Qt.Key.Key_Up: (0, 40),
    Qt.Key.Key_Down: (0, -40),
}


def _place(point: QPointF) -> Places:
    return np.array([point.x(), point.y()])


class MapCanvas(QWidget):
    picked = Signal(object)  # ids

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self.scene: Scene | None = None
        self._zoom = 1.0
        self._shift = np.zeros(2)  # of the centre, in the scene's units
        self._picture: QImage | None = None
        self._hovered: int | None = None
        self._pressed: QPointF | None = None
        self._band: QRectF | None = None
        self.setAccessibleName(tr("Map"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(160)
        theme.changed.connect(self._redraw)
        listing.rearranged.connect(self._fetch)
        listing.paper_changed.connect(self.update)

    def showEvent(self, event: QtGui.QShowEvent) -> None:
        self._fetch()

    def _fetch(self) -> None:
        found, workspace = self._listing.found, self._workspace

        def show(scene: Scene | None) -> None:
            if scene and found is self._listing.found:
                self.scene, self._hovered = scene, None
                self._redraw()

        if found and self.isVisible():
            workspace.read(
                lambda session: scene_for(session, found) if found is self._listing.found else None,
                show,
            )

    @property
    def transform(self) -> Transform:
        size = np.array([self.width(), self.height()], float)
        scale = (size - 2 * _MARGIN) * self._zoom
        return Transform(scale, size / 2 - (0.5 + self._shift) * scale)

    def fit(self) -> None:
        self._zoom, self._shift = 1.0, np.zeros(2)
        self._redraw()

    def zoom(self, factor: float, fixed: QPointF | None = None) -> None:
        """Zoom around the point `fixed`, which by default is the centre."""
        offset = _place(fixed - QRectF(self.rect()).center()) if fixed else np.zeros(2)
        self._shift = self._shift + offset / self.transform.scale
        self._zoom = min(max(self._zoom * factor, 1), _DEEPEST_ZOOM)
        self._pan(offset)

    def _pan(self, pixels: Places) -> None:
        furthest = 0.5 - 0.5 / self._zoom
        self._shift = np.clip(self._shift - pixels / self.transform.scale, -furthest, furthest)
        self._redraw()

    def _redraw(self) -> None:
        self._picture = None
        self.update()

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        scene, theme = self.scene, self._theme
        with QPainter(self) as painter:
            if scene is None or not len(scene.ids):
                is_empty = self._listing.found and not len(self._listing.found.rows)
                painter.setPen(theme.colour("muted"))
                text = tr("No papers here") if is_empty else tr("The map is being laid out…")
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
                return
            if self._picture is None:
                ratio = self.devicePixelRatio()
                self._picture = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
                self._picture.setDevicePixelRatio(ratio)
                draw_scene(self._picture, theme, scene, self.transform)
            painter.drawImage(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for paper_id, colour in ((self._hovered, "text"), (self._listing.paper_id, "accent")):
                painter.setPen(QPen(theme.colour(colour), 2))
                for place in self.transform.to_screen(scene.xy[scene.ids == (paper_id or 0)]):
                    painter.drawEllipse(QPointF(*place), 7, 7)
            if self._band:
                fill = theme.colour("accent")
                painter.setPen(fill)
                fill.setAlphaF(0.12)
                painter.setBrush(fill)
                painter.drawRect(self._band)

    def _paper_near(self, point: QPointF) -> int | None:
        if self.scene is None or not len(self.scene.ids):
            return None
        distances = np.hypot(*(self.transform.to_screen(self.scene.xy) - _place(point)).T)
        # The dot of a listed or starred paper is the likelier target.
        nearest = np.argmin(distances - _REACH / 2 * (self.scene.listed | self.scene.starred))
        return int(self.scene.ids[nearest]) if distances[nearest] <= _REACH else None

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if pan := _PANS.get(Qt.Key(event.key())):
            self._pan(np.array(pan, float))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        self._pressed = event.position()

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        here = event.position()
        if self._pressed is None:
            self._hover(self._paper_near(here), event)
        elif event.buttons() != Qt.MouseButton.LeftButton or event.modifiers():
            self._pan(_place(here - self._pressed))
            self._pressed = here
        elif (here - self._pressed).manhattanLength() > QApplication.startDragDistance():
            self._band = QRectF(self._pressed, here).normalized()
            self.update()

    def _hover(self, paper_id: int | None, event: QtGui.QMouseEvent) -> None:
        if paper_id != self._hovered:
            self._hovered = paper_id
            papers = self._workspace.papers([paper_id] if paper_id else [])
            title = as_tooltip(plain_text(papers[0].title)) if papers else ""
            QToolTip.showText(event.globalPosition().toPoint(), title, self)
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QtGui.QMouseEvent) -> None:
        band, self._band, self._pressed = self._band, None, None
        self.update()
        is_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if band and self.scene:
            at = self.transform.to_screen(self.scene.xy)
            inside = (at >= _place(band.topLeft())) & (at <= _place(band.bottomRight()))
            if ids := self.scene.ids[inside.all(axis=1)].tolist():
                self.picked.emit(ids)
        elif is_click and (paper_id := self._paper_near(event.position())):
            self._listing.reveal(paper_id)
