"""The previews that stay below the pages while the user reads on."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from reader.gui.core import delayed, tr
from reader.gui.host import Host
from reader.gui.look import IconButton, LineLabel, discard, row
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.cutouts import CutoutView
from reader.gui.pdf.document import Document
from reader.gui.pdf.preview import draw_part, framed, scale_for, title_of
from reader.pdf.structure import Part

_REDRAW_MS = 60
_FRAME = 40  # pixels for its name and margins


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
    height_wanted = Signal(int)

    def __init__(self, host: Host, document: Document, canvas: Canvas) -> None:
        super().__init__()
        self._host, self._document, self._canvas = host, document, canvas
        self._is_muted = False
        self.pins: list[Pin] = []
        self._row = row(spacing=0)
        self.setLayout(self._row)
        self.setMinimumHeight(60)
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
        if self.pins:
            self.height_wanted.emit(max(map(self._height_for, self.parts)) + _FRAME)
        self._soon.start(0)

    def _height_for(self, part: Part) -> int:
        _, left, bottom, right, top = part.whole
        fitting = self._canvas.width() / len(self.pins) / max(right - left, 1)
        return round((top - bottom) * min(fitting, scale_for(self._canvas)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start(_REDRAW_MS)

    def _draw(self) -> None:
        self._row.activate()
        for pin in self.pins:

            def show(image: QImage, pin: Pin = pin) -> None:
                if pin in self.pins:
                    pin.view.show_image(image)

            draw_part(self._host, self._document, self._canvas, pin.part, pin.view.size(), show)
