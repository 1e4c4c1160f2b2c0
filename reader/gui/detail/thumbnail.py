"""An area's picture in a list of highlights."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reader.gui.core import tr
from reader.gui.core.gallery import gallery
from reader.gui.look import Theme
from reader.gui.richtext import pictures
from reader.records.paper import Highlight


class Thumbnail(QWidget):
    clicked = Signal()

    def __init__(self, theme: Theme, area: Highlight) -> None:
        super().__init__()
        self._theme, self._name = theme, area.picture
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(area.label or tr("A marked area"))
        gallery().changed.connect(self._resize)
        gallery().decoded.connect(self._repaint)

    def _resize(self) -> None:
        self.updateGeometry()
        self.update()

    def _repaint(self) -> None:
        self.update()

    def _size(self, width: int) -> QSize:
        em = self._theme.font().pixelSize()
        room = QSizeF(width, pictures.THUMBNAIL_EMS * em)
        return pictures.fitted(self._name, room, em, self.devicePixelRatioF())

    def heightForWidth(self, width: int) -> int:
        return self._size(width).height()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, theme = QRectF(0, 0, *self._size(self.width()).toTuple()), self._theme
        with QPainter(self) as painter:
            pictures.paint(painter, self._name, box, theme.font(), theme.colour("text"))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()
