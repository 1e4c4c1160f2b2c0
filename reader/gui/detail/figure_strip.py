"""The figures of a paper's PDF, small and in a row."""

import logging

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import STRETCH, IconButton, Theme, as_tooltip, column, label, row
from reader.gui.look.painting import draw_pill
from reader.gui.pdf.cutouts import CutoutView, dark_colours, image_of
from reader.pdf.facts import Cutout, Fit, Source
from reader.pdf.structure import Part
from reader.session import Session
from reader.system import ReaderError

_PICTURE = (168, 104)  # pixels, at most
_NARROWEST = 132  # for a figure with its frame
_PADDING, _CAPTION = 6, 20
_MOST_IN_A_ROW = 6
_MOST_KEPT = 120
_PAUSE_MS = 120  # so that going down the list starts no drawing

_Key = tuple[str, Part, Fit]


class Thumbnail(CutoutView):
    def __init__(self, theme: Theme, actions: Actions) -> None:
        super().__init__()
        self._theme, self._actions = theme, actions
        self.part: Part | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_PICTURE[1] + 2 * _PADDING + _CAPTION)
        self.setMaximumWidth(_PICTURE[0] + 2 * _PADDING)
        self.setContentsMargins(_PADDING, _PADDING, _PADDING, _PADDING + _CAPTION)

    def show_part(self, part: Part | None, image: QImage) -> None:
        self.part = part
        self.setVisible(part is not None)
        if part:
            self.setAccessibleName(part.label)
            self.setToolTip(as_tooltip(f"{part.label}: {part.caption}".strip(": ")))
            self.show_image(image)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, frame = self._theme, self.rect().adjusted(0, 0, 0, -_CAPTION)
        is_dark = dark_colours(theme, self._actions[Act.DARK_PAGES].isChecked())
        is_lit = self.underMouse() or self.hasFocus()
        with QPainter(self) as painter:
            paper = theme.colour("surface") if is_dark else QColor(Qt.GlobalColor.white)
            draw_pill(painter, frame, paper, theme.colour("accent" if is_lit else "line"))
            painter.setFont(theme.font(12, zoomed=False))
            painter.setPen(theme.colour("muted"))
            below = QRect(0, frame.bottom() + 2, self.width(), _CAPTION - 2)
            painter.drawText(below, Qt.AlignmentFlag.AlignCenter, self.accessibleName())
        super().paintEvent(event)


class FigureStrip(QWidget):
    """It shows as many as the width has room for, and turns to the others."""

    chosen = Signal(str, object)  # the file's SHA-256, and a Rect

    def __init__(self, theme: Theme, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._theme, self._workspace, self._actions = theme, workspace, actions
        self._source: Source | None = None
        self._figures: list[Part] = []
        self._first = 0
        self._images: dict[_Key, QImage] = {}
        self.thumbnails = [Thumbnail(theme, actions) for _ in range(_MOST_IN_A_ROW)]
        for each in self.thumbnails:
            each.clicked.connect(lambda *_, it=each: self._choose(it.part))
        self.earlier = IconButton(theme, "back", tr("Earlier figures"), text=False)
        self.later = IconButton(theme, "right", tr("Later figures"), text=False)
        self.earlier.clicked.connect(lambda: self._turn(-1))
        self.later.clicked.connect(lambda: self._turn(1))
        self.heading = label(role="section")
        pictures = row(*self.thumbnails, spacing=8)
        for each in self.thumbnails:
            pictures.setStretchFactor(each, 100)
        pictures.addStretch(1)
        heading = row(self.heading, STRETCH, self.earlier, self.later, spacing=0)
        self.setLayout(column(4, heading, pictures, spacing=4))
        self._soon = delayed(self, self._draw)
        theme.changed.connect(self._show)
        actions[Act.DARK_PAGES].toggled.connect(self._show)
        self.hide()

    def show_figures(self, source: Source | None, figures: list[Part]) -> None:
        if (source, figures) != (self._source, self._figures):
            self._source, self._figures, self._first = source, figures, 0
            self.setVisible(bool(figures))
            self._show()

    @property
    def _count(self) -> int:
        return min(max((self.width() + 8) // (_NARROWEST + 8), 1), _MOST_IN_A_ROW)

    def _turn(self, step: int) -> None:
        if 0 <= self._first + step * self._count < len(self._figures) or step < 0:
            self._first = max(self._first + step * self._count, 0)
            self._show()

    def _choose(self, part: Part | None) -> None:
        if part and self._source:
            self.chosen.emit(self._source.sha256, part.whole)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _wanted(self) -> list[_Key]:
        ratio = self.devicePixelRatioF()
        dark = dark_colours(self._theme, self._actions[Act.DARK_PAGES].isChecked())
        fit = Fit(_PICTURE[0] * ratio, _PICTURE[1] * ratio, 2 * ratio, dark)
        shown = self._figures[self._first :][: self._count]
        return [(self._source.sha256, part, fit) for part in shown] if self._source else []

    def _show(self) -> None:
        if not (wanted := self._wanted()):
            return
        for number, thumbnail in enumerate(self.thumbnails):
            key = wanted[number] if number < len(wanted) else None
            thumbnail.show_part(key and key[1], (key and self._images.get(key)) or QImage())
        self.heading.setText(tr("{count:,} {count:figure|figures}", count=len(self._figures)))
        for arrow in (self.earlier, self.later):
            arrow.setVisible(len(wanted) < len(self._figures))
        self._soon.start(_PAUSE_MS)

    def _draw(self) -> None:
        """One at a time, so that each shows when it is ready, and another paper ends the work."""
        key = next((each for each in self._wanted() if each not in self._images), None)
        if not (key and (source := self._source) and self.isVisible()):
            return

        def take(image: QImage) -> None:
            if len(self._images) >= _MOST_KEPT:
                del self._images[next(iter(self._images))]
            self._images[key] = image
            self._show()
            if source is self._source:
                self._soon.start(0)

        def draw(session: Session) -> Cutout:
            return session.cutout(source, key[1].rect, key[2])

        def leave_blank(error: ReaderError) -> None:
            logging.getLogger(__name__).info("A figure was not drawn: %s", error)
            take(QImage())  # the cause is told on opening the PDF

        ratio = self.devicePixelRatioF()
        self._workspace.pdf_worker.submit(draw, lambda it: take(image_of(it, ratio)), leave_blank)

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start(_PAUSE_MS)
