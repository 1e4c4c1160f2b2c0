"""The scrolling pages: their size and place, and painting them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from reader.gui.core import localised, tr
from reader.gui.look import Theme
from reader.gui.look.chinese import with_whole_words
from reader.gui.look.palette import DARK
from reader.gui.pdf.cutouts import dark_colours
from reader.gui.pdf.document import Document
from reader.gui.pdf.page_layout import PageLayout
from reader.pdf import typography
from reader.pdf.facts import Destination
from reader.records.paper import Rect

ZOOM_STEP = 1.2
_ZOOMS = (0.2, 6.0)
_AREA_TINT = 0.3  # of a highlight's, so that a figure keeps its colours
_LINE = 40  # pixels that an arrow key scrolls


class Overlay(NamedTuple):
    """A colour that is painted over some words of a page."""

    rects: Sequence[Rect]
    colour: QColor
    has_flag: bool = False  # a mark at the top left, which says that there is a comment
    outline: QColor | None = None  # around an area, which is tinted only faintly


class Canvas(QAbstractScrollArea):
    moved = Signal()  # by scrolling, zooming or rotating
    zoomed = Signal()
    darkness_changed = Signal()
    first_painted = Signal()  # all that is on show of a file, since it was opened

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Pages"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._theme, self._document = theme, document
        self.zoom = 0.0  # which means to fit the width
        self.turns = 0
        self.allows_dark = True
        self.overlays: Callable[[int], Iterable[Overlay]] = (
            lambda page: ()
        )  # once its text is known
        self.sheets = PageLayout([], 0, 0, 0, 1)
        self._ratio = 1.0
        self._is_laying_out = False
        # Kept until the user scrolls, as small pages may not reach it while the panes settle.
        self._wanted_top: float | None = None
        self._revealed: Sequence[Rect] = ()  # and likewise these
        self._described: object = None
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(_LINE)
        for changed in (document.drawn, document.read):
            changed.connect(lambda *_: self.viewport().update())
            changed.connect(self._describe)
        self.moved.connect(self._describe)
        theme.changed.connect(self.refresh)

    # Places

    @property
    def is_dark(self) -> bool:
        return self.dark is not None

    @property
    def dark(self) -> tuple[int, int] | None:
        return dark_colours(self._theme, self.allows_dark)

    def allow_dark(self, allowed: bool) -> None:
        self.allows_dark = allowed
        self.refresh()
        self.darkness_changed.emit()

    @property
    def _paper(self) -> QColor:
        return self._theme.colour("surface") if self.is_dark else QColor(Qt.GlobalColor.white)

    @property
    def area(self) -> QRect:
        """The visible part of the column of pages, in the screen's pixels."""
        corner = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return QRect(corner * self._ratio, self.viewport().size() * self._ratio)

    @property
    def top(self) -> float:
        """The viewport's upper edge, in pages from the start."""
        return self.sheets.place_of(self.area.top()) if self._document.shapes else 0

    @property
    def page(self) -> int:
        """The number of the page that is being read."""
        bar, area = self.verticalScrollBar(), self.area
        if 0 < bar.maximum() == bar.value():
            return len(self._document.shapes)
        first = self.sheets.page_at(area.top())
        reach = min(area.height(), self.sheets.rect(first).height()) if self._document.shapes else 0
        return self.sheets.page_at(area.top() + reach / 3)

    def transform(self, page: int) -> QTransform | None:
        """The mapping from a page's points to the viewport. None until its contents have come."""
        if (contents := self._document.contents.get(page)) is None:
            return None
        scrolled = QTransform.fromScale(1 / self._ratio, 1 / self._ratio)
        scrolled.translate(-self.area.left(), -self.area.top())
        return self.sheets.transform(page, contents.matrix) * scrolled

    def sheet(self, page: int) -> QRectF:
        """Where a page is in the viewport."""
        rect = self.sheets.rect(page).translated(-self.area.topLeft())
        return QRectF(QPointF(rect.topLeft()) / self._ratio, rect.size().toSizeF() / self._ratio)

    def shown(self, rect: Rect) -> QRectF:
        box = QRectF(rect.left, rect.bottom, rect.right - rect.left, rect.top - rect.bottom)
        return (self.transform(rect.page) or QTransform.fromScale(0, 0)).mapRect(box)

    def point_at(self, point: QPointF) -> tuple[int, float, float] | None:
        page = self.sheets.page_at(self.area.top() + point.y() * self._ratio)
        if (transform := self.transform(page)) is None:
            return None
        on_page = transform.inverted()[0].map(point)
        return page, on_page.x(), on_page.y()

    def _describe(self) -> None:
        """Give a screen reader the text of the page that is being read, once that has come."""
        document, page = self._document, self.page
        contents, fault = document.contents.get(page), document.faults.get(page, "")
        text = contents.text.text if contents else localised(fault)
        if (page, text) != self._described:
            self._described = (page, text)
            place = tr("p. {page} of {total}", page=page, total=len(document.shapes))
            is_known = contents or fault
            self.setAccessibleDescription(f"{place}\n{typography.clean(text)}" if is_known else "")

    # Moving

    def scroll_by(self, pixels: float) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(pixels))

    def go_to_place(self, place: float) -> None:
        if self._document.shapes:
            self.verticalScrollBar().setValue(round(self.sheets.y_of(place) / self._ratio))

    def go_to(self, target: Destination) -> None:
        above = self.sheets.rect(target.page).top() - self.sheets.margin - self.area.top()
        down = above / self._ratio
        if target.y is not None and not self.turns:
            self._document.await_contents([target.page])
            if transform := self.transform(target.page):
                point = transform.map(QPointF(target.x or 0, target.y))
                down = max(
                    down,
                    min(
                        point.y() - _LINE / 2,
                        down + self.sheets.rect(target.page).height() / self._ratio,
                    ),
                )
                if target.x is not None and not 0 <= point.x() < self.viewport().width() / 2:
                    self._scroll_across(point.x() - _LINE / 2)
        self.scroll_by(down)

    def reveal(self, rects: Sequence[Rect]) -> None:
        """Scroll to these rectangles, unless they are all on show."""
        self._document.await_contents({rect.page for rect in rects[:1]})
        if not rects or rects[0].page not in self._document.contents:
            return
        first, room = self.shown(rects[0]), self.viewport().rect()
        whole = first.united(self.shown(rects[-1])) if self.transform(rects[-1].page) else first
        if first.top() < _LINE / 2 or whole.top() < 0 or whole.bottom() > room.height() - _LINE / 2:
            spare = max(room.height() - first.height(), _LINE)  # as an area may be tall
            self.scroll_by(first.top() - min(room.height() / 3, spare / 2))
        if first.left() < 0 or first.right() > room.width():
            self._scroll_across(first.left() - _LINE)
        self._revealed = rects

    def _scroll_across(self, pixels: float) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + round(pixels))

    def set_zoom(self, zoom: float, around: QPointF | None = None) -> None:
        self.zoom = zoom and min(max(zoom, _ZOOMS[0]), _ZOOMS[1])
        self.lay_out(around=around or QPointF(self.viewport().width() / 2, 0))
        self.zoomed.emit()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        self.set_zoom(self.sheets.zoom * factor, around)

    def turn(self) -> None:
        page, self.turns = self.page, (self.turns + 1) % 4
        self.lay_out(top=page - 1)

    def lay_out(self, *, top: float | None = None, around: QPointF | None = None) -> None:
        """Size the pages again, and scroll to `top` or else keep the point `around` in place."""
        if top is None and around is None:
            top = self._wanted_top
        else:
            self._revealed = ()
        viewport, shapes, around = self.viewport(), self._document.shapes, around or QPointF()
        fixed = QPointF(self.area.topLeft()) + around * self._ratio
        has_pages = bool(shapes and self.sheets.pages_in(self.area))
        place = top if top is not None else self.sheets.place_of(fixed.y()) if has_pages else 0
        across = fixed.x() / self.sheets.width
        self._is_laying_out, self._ratio = True, viewport.devicePixelRatioF()
        self.sheets = sheets = PageLayout(
            shapes, viewport.width(), self.zoom, self.turns, self._ratio
        )
        for bar, whole, room in (
            (self.verticalScrollBar(), sheets.height, viewport.height()),
            (self.horizontalScrollBar(), sheets.width, viewport.width()),
        ):
            bar.setRange(0, max(int((whole - 1) / self._ratio) + 1 - room, 0))
            bar.setPageStep(max(room - _LINE, _LINE))
        self.go_to_place(place)
        self.scroll_by(-around.y())
        self.horizontalScrollBar().setValue(round(across * sheets.width / self._ratio - around.x()))
        self._is_laying_out, self._wanted_top = False, None if around.y() else place
        self.refresh()

    def refresh(self) -> None:
        if self._is_laying_out:
            return
        area, dark = self.area, self.dark
        around = (area.translated(0, step * area.height()) for step in (1, -1))
        nearby = [tile for each in around for tile in self.sheets.tiles(each, dark)]
        self._document.want(self.sheets.tiles(area, dark), nearby)
        self.viewport().update()
        self.moved.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if dy and not self._is_laying_out:
            self._wanted_top, self._revealed = None, ()
        self.refresh()

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        self.lay_out()
        if self._revealed and self._revealed[0].page in self._document.contents:
            self.reveal(self._revealed)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.lay_out()
        elif isinstance(event, QtGui.QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def wheelEvent(self, event: QtGui.QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position())
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        bar, shift = self.verticalScrollBar(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() == Qt.Key.Key_Space:
            self.scroll_by(-bar.pageStep() if shift else bar.pageStep())
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    # Painting

    def paintEvent(self, event: QtGui.QPaintEvent) -> None:
        area, theme = self.area, self._theme
        with QPainter(self.viewport()) as painter:
            painter.fillRect(
                event.rect(), theme.colour("panel" if theme.palette is DARK else "hover")
            )
            for page in self.sheets.pages_in(area) if self._document.shapes else ():
                painter.save()
                painter.scale(1 / self._ratio, 1 / self._ratio)
                rect = self.sheets.rect(page).translated(-area.topLeft())
                painter.fillRect(rect.adjusted(-1, -1, 1, 1), theme.colour("line"))
                painter.fillRect(rect, self._paper)
                self._draw_pictures(painter, page, rect)
                painter.restore()
                if page in self._document.faults:
                    self._draw_fault(painter, page)
                elif page in self._document.contents:
                    self._draw_overlays(painter, page)
        if not self._document.has_painted and self._document.is_drawn:
            self._document.has_painted = True
            self.first_painted.emit()

    def _draw_pictures(self, painter: QPainter, page: int, rect: QRect) -> None:
        pictures = self._document.pictures
        own = (tile for tile in pictures if tile.page == page and tile.turns == self.turns)
        for tile in sorted(own, key=lambda each: each.page_width == rect.width()):
            scale = rect.width() / tile.page_width
            part = QRectF(
                *(scale * side for side in (tile.left, tile.top, tile.width, tile.height))
            )
            painter.drawImage(part.translated(rect.topLeft()), pictures[tile].image)

    def _draw_fault(self, painter: QPainter, page: int) -> None:
        painter.setPen(self._theme.colour("faint"))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        box = (self.sheet(page) & QRectF(self.viewport().rect())).adjusted(30, 0, -30, 0)
        fault = localised(self._document.faults[page])
        fitting = int(box.width()) // painter.fontInfo().pixelSize() - 2
        painter.drawText(box, flags, with_whole_words(fault, fitting))

    def _draw_overlays(self, painter: QPainter, page: int) -> None:
        """Blend the overlays with the page, so that its text keeps its colour."""
        modes = QPainter.CompositionMode
        blend = modes.CompositionMode_Lighten if self.is_dark else modes.CompositionMode_Multiply
        for rects, colour, has_flag, outline in self.overlays(page):
            painter.setCompositionMode(blend)
            painter.setOpacity(_AREA_TINT if outline else 1)
            for rect in rects:
                painter.fillRect(self.shown(rect), colour)
            painter.setOpacity(1)
            painter.setCompositionMode(modes.CompositionMode_SourceOver)
            if outline:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QtGui.QPen(outline, 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.shown(rects[0]), 2, 2)
            if has_flag:
                corner = self.shown(rects[0]).topLeft()
                flag = [corner, corner + QPointF(8, 0), corner + QPointF(0, 8)]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour.lighter(260) if self.is_dark else colour.darker(190))
                painter.drawPolygon([point - QPointF(2, 2) for point in flag])
