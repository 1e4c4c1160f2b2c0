"""What the cards that appear under the pointer have in common."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame

from reader.gui.core import delayed
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.spots import Spot

_LEAVES_MS = 350
MARGIN = 8  # pixels from the edges of the pages' area


class HoverCard(QFrame):
    appears_ms = 150

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._document, self._canvas = document, canvas
        self.spot: Spot | None = None  # under the pointer
        self._settling = delayed(self, self._settle)
        canvas.moved.connect(self.dismiss)
        document.structure_read.connect(self._settle)
        self.hide()

    def _prepare(self, spot: Spot) -> None:
        """Call `_appear`, now or later, if there is something to show."""
        raise NotImplementedError

    def point_at(self, spot: Spot | None) -> None:
        """Show or hide the card after a delay, as the pointer may be passing or heading for it."""
        if spot != self.spot:
            self.spot = spot
            self._settling.start(self.appears_ms if spot and self.isHidden() else _LEAVES_MS)

    def dismiss(self) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self._canvas):
            self._canvas.setFocus()
        self.spot = None
        self._settling.stop()
        self.hide()

    def leaveEvent(self, event: QEvent) -> None:
        self.spot = None
        self._settling.start(_LEAVES_MS)

    def _settle(self) -> None:
        if not (self.isVisible() and self.underMouse()):
            self.hide()
            if self.spot:
                self._prepare(self.spot)

    def _appear(self, spot: Spot, size: QSize) -> None:
        """Stand below the words or, if there is no room, above them."""
        room, words = self._canvas.viewport().rect(), self._canvas.shown(spot.rect)
        left = min(words.center().x() - size.width() / 3, room.width() - size.width() - MARGIN)
        fits_below = words.bottom() + size.height() + MARGIN <= room.height()
        top = words.bottom() + 3 if fits_below else max(words.top() - size.height() - 3, 0)
        self.setGeometry(round(max(left, MARGIN)), round(top), size.width(), size.height())
        self.show()
        self.raise_()
