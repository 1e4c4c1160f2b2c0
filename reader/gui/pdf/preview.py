"""A figure, an equation or a theorem as it is printed, shown where the text refers to it."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame

from reader.gui.actions import Act
from reader.gui.core import delayed, tr
from reader.gui.host import Host
from reader.gui.look import IconButton, LineLabel, column, row
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.cutouts import CutoutView, image_of
from reader.gui.pdf.document import Document
from reader.gui.pdf.hover_card import MARGIN, HoverCard
from reader.gui.pdf.page_layout import PIXELS_PER_POINT
from reader.gui.pdf.spots import Spot, is_own_label
from reader.pdf import work
from reader.pdf.facts import Fit
from reader.pdf.structure import Part

_DWELL_MS = 25  # in which a passing pointer has left, and the picture is being drawn
_LEAST_ZOOM = 1.0  # so that it can be read beside small pages
_WIDEST = 900
_LEAST_ROOM = 220  # pixels of height, for which it rather covers its words
_PADDING, _HEADER = 6, 30


def scale_for(canvas: Canvas) -> float:
    """In logical pixels a point."""
    return max(canvas.sheets.zoom, _LEAST_ZOOM) * PIXELS_PER_POINT


def draw_part(
    host: Host,
    document: Document,
    canvas: Canvas,
    part: Part,
    room: QSize,
    done: Callable[[QImage], object],
) -> None:
    """Have a part drawn at the pages' size, or smaller if it would not fit."""
    ratio = canvas.devicePixelRatioF()
    scale = scale_for(canvas) * ratio
    fit = Fit(max(room.width(), 40) * ratio, max(room.height(), 20) * ratio, scale, canvas.dark)
    document.ask(
        work.cutout,
        part.whole,
        fit,
        done=lambda cutout: done(image_of(cutout, ratio)),
        failed=host.workspace.failed.emit,
    )


def framed(frame: QFrame, title: LineLabel, tool: IconButton, view: CutoutView) -> None:
    """Lay out a preview, pinned or not: a line with its name and a button, and the picture."""
    title.setContentsMargins(6, 0, 0, 0)
    header = row(title, tool, spacing=0)
    header.setStretchFactor(title, 1)
    layout = column(header, view, spacing=0)
    layout.setContentsMargins(_PADDING, 2, _PADDING, _PADDING)
    layout.setStretchFactor(view, 1)
    frame.setLayout(layout)


def title_of(part: Part, document: Document) -> str:
    return "  ·  ".join(
        filter(None, (part.label, tr("Page {page}", page=document.label_of(part.whole.page))))
    )


class Preview(HoverCard):
    jump_requested = Signal(object)  # Part
    appears_ms = 0

    def __init__(
        self, host: Host, document: Document, canvas: Canvas, pin: Callable[[], object]
    ) -> None:
        super().__init__(document, canvas)
        self.setObjectName("preview")
        self._host = host
        self.part: Part | None = None
        self._drawn: Spot | None = None
        self._dwell = delayed(self, self._appear_if_ready, _DWELL_MS)
        self._dwell.setTimerType(Qt.TimerType.PreciseTimer)
        self.title, self.view = LineLabel("muted"), CutoutView()
        self.pin = host.actions.describe(
            Act.KEEP_PREVIEW, IconButton(host.theme, "pin", tr("Pin it"))
        )
        self.pin.clicked.connect(lambda: pin())
        self.view.setAccessibleName(tr("Go there"))
        self.view.clicked.connect(lambda: self.jump_requested.emit(self.part))
        framed(self, self.title, self.pin, self.view)

    def _prepare(self, spot: Spot) -> None:
        part = spot.part_in(self._document.structure)
        if part is None or is_own_label(part, spot.rect):
            return

        def take(image: QImage) -> None:
            if spot == self.spot:
                self.part, self._drawn = part, spot
                self.view.show_image(image)
                self.title.setText(title_of(part, self._document))
                self._appear_if_ready()

        self._drawn = None
        self._dwell.start()
        viewport, words = self._canvas.viewport(), self._canvas.shown(spot.rect)
        height = max(words.top(), viewport.height() - words.bottom(), _LEAST_ROOM)
        room = QSize(min(viewport.width() - 2 * MARGIN, _WIDEST), int(height) - MARGIN - _HEADER)
        room -= QSize(2 * _PADDING + 2, _PADDING + 6)
        draw_part(self._host, self._document, self._canvas, part, room, take)

    def _appear_if_ready(self) -> None:
        if self.spot and self._drawn == self.spot and not self._dwell.isActive():
            self._appear(self.spot, self.sizeHint())
