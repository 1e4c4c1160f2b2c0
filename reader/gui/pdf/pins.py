"""The previews that stay by the pages while the user reads on."""

from PySide6.QtCore import QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSplitter, QWidget

from reader.gui.core import delayed, tr
from reader.gui.host import Host
from reader.gui.look import IconButton, LineLabel, discard, row
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.cutouts import CutoutView
from reader.gui.pdf.document import Document
from reader.gui.pdf.preview import draw_part, framed, scale_for, title_of
from reader.pdf.structure import Part

_REDRAW_MS = 60
_FRAME = QSize(14, 40)  # pixels for its name and margins
_MOST_BELOW, _MOST_BESIDE = 0.4, 0.45  # of the height and of the width, unless the user drags it
_LOW = 2  # times as wide as high, from which a reader has no room below its pages


class Pin(QFrame):
    def __init__(self, host: Host, part: Part, title: str) -> None:
        super().__init__()
        self.setObjectName("pin")
        self.part = part
        name, self.view = LineLabel("muted"), CutoutView()
        name.setText(title)
        self.remove = IconButton(host.theme, "close", tr("Close"), text=False)
        self.view.setAccessibleName(title)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        framed(self, name, self.remove, self.view)


class Pins(QWidget):
    jump_requested = Signal(object)  # Part
    changed = Signal()

    def __init__(self, host: Host, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._host, self._document, self._canvas = host, document, canvas
        self._is_muted = False
        self.pins: list[Pin] = []
        self._row = row(spacing=0)
        self.setLayout(self._row)
        self.setMinimumSize(60, 60)
        self._soon = delayed(self, self._draw, _REDRAW_MS)
        document.opened.connect(self._lay_out)
        host.pin_board.changed.connect(self._follow_board)
        for changed in (host.theme.changed, canvas.darkness_changed):
            changed.connect(self._soon.start)
        self.hide()

    @property
    def _pdf(self) -> str:
        return self._document.source.sha256 if self._document.source else ""

    @property
    def parts(self) -> list[Part]:
        return self._host.pin_board.of(self._pdf)

    def set_pinned(self, part: Part, is_pinned: bool) -> None:
        self._host.pin_board.set_pinned(self._pdf, part, is_pinned)

    def set_muted(self, is_muted: bool) -> None:
        """Of two views of one file, only one shows its pins."""
        if is_muted != self._is_muted:
            self._is_muted = is_muted
            self._lay_out()

    def _follow_board(self, pdf: str) -> None:
        if pdf == self._pdf:
            self._lay_out()

    def _lay_out(self) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self._canvas):
            self._canvas.setFocus()
        for old in self.pins:
            discard(old)
        parts = [] if self._is_muted else self.parts
        self.pins = [Pin(self._host, it, title_of(it, self._document)) for it in parts]
        for pin in self.pins:
            pin.remove.clicked.connect(lambda *_, part=pin.part: self.set_pinned(part, False))
            pin.view.clicked.connect(lambda *_, part=pin.part: self.jump_requested.emit(part))
            self._row.addWidget(pin, 1)
        self.setVisible(bool(self.pins))
        self.changed.emit()
        self._soon.start(0)

    def size_in(self, room: QSize) -> QSize:
        """What their row needs of some room, to show them no larger than on the page."""
        each = QSize(room.width() // len(self.pins), room.height()) - _FRAME
        largest = QSize()
        for _, left, bottom, right, top in (pin.part.whole for pin in self.pins):
            size = (QSizeF(right - left, top - bottom) * scale_for(self._canvas)).toSize()
            fitting = size.scaled(each, Qt.AspectRatioMode.KeepAspectRatio)
            largest = largest.expandedTo(size.boundedTo(fitting))
        largest += _FRAME
        return QSize(largest.width() * len(self.pins), largest.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start(_REDRAW_MS)

    def _draw(self) -> None:
        self._row.activate()
        for pin in self.pins:

            def show(image: QImage, pin: Pin = pin) -> None:
                if pin in self.pins:
                    pin.view.show_image(image)

            draw_part(self._host, self._document, self._canvas, pin.part, pin.view.size(), show)


class PagesAndPins(QSplitter):
    """The pins are below the pages or, in a reader that is wide and low, beside them."""

    def __init__(self, pages: QWidget, pins: Pins) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._pins = pins
        self.addWidget(pages)
        self.addWidget(pins)
        pins.changed.connect(self._share_room)

    @property
    def _fitting_orientation(self) -> Qt.Orientation:
        is_low = self.width() > _LOW * self.height()
        return Qt.Orientation.Horizontal if is_low else Qt.Orientation.Vertical

    def _share_room(self) -> None:
        self.setOrientation(self._fitting_orientation)
        if not self._pins.pins:
            return
        width, height = self.width(), self.height()
        if self.orientation() == Qt.Orientation.Vertical:
            taken = self._pins.size_in(QSize(width, round(_MOST_BELOW * height))).height()
            self.setSizes([height - taken, taken])
        else:
            taken = self._pins.size_in(QSize(round(_MOST_BESIDE * width), height)).width()
            self.setSizes([width - taken, taken])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.orientation() != self._fitting_orientation:
            self._share_room()
