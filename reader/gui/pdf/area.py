"""The selected rectangle of a page: a figure, an equation, or whatever was dragged over."""

import hashlib
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF, Signal

from reader.gui.core import OnFailure, ignore
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.pdf import work
from reader.pdf.captions import PICTURED, caption_of, size_of
from reader.pdf.structure import Part
from reader.records.paper import Highlight, Rect

_SMALLEST = 4  # points


class Area(QObject):
    changed = Signal()

    def __init__(self, canvas: Canvas, document: Document, failed: OnFailure) -> None:
        super().__init__()
        self._canvas, self._document, self._failed = canvas, document, failed
        self.rect: Rect | None = None
        self.hovered: Rect | None = None  # what a click would take
        self.is_armed = False  # so that the next drag takes a rectangle, wherever it starts
        self._picture: tuple[Rect, bytes] | None = None
        document.opened.connect(self._forget)

    def __bool__(self) -> bool:
        return self.rect is not None

    def _forget(self) -> None:
        self._picture = self.hovered = None
        self.clear()

    def set(self, rect: Rect | None) -> None:
        if rect != self.rect:
            self.rect = rect
            self.changed.emit()

    def clear(self) -> None:
        self.is_armed = False
        self.set(None)

    def hover(self, rect: Rect | None) -> None:
        if rect != self.hovered:
            self.hovered = rect
            self._canvas.viewport().update()

    def parts_on(self, page: int) -> list[Part]:
        """Those that a click takes."""
        parts = self._document.structure.parts if self._document.structure else []
        return [it for it in parts if it.rect.page == page and it.kind in PICTURED]

    def part_at(self, page: int, x: float, y: float) -> Part | None:
        holding = (each for each in self.parts_on(page) if each.rect.holds(x, y))
        return min(holding, key=lambda each: size_of(each.rect), default=None)

    def on_page(self, page: int, box: QRectF) -> Rect | None:
        """The part of a page under a box of the viewport, unless that is next to nothing."""
        if (transform := self._canvas.transform(page)) is None:
            return None
        on_page = transform.inverted()[0].mapRect(box.normalized() & self._canvas.sheet(page))
        edges = (on_page.left(), on_page.top(), on_page.right(), on_page.bottom())
        is_something = min(on_page.width(), on_page.height()) >= _SMALLEST
        return Rect(page, *(round(edge, 2) for edge in edges)) if is_something else None

    def nudge(self, step: QPointF, *, resizes: bool) -> None:
        """Move the rectangle, or only its lower right corner, by some pixels."""
        if not (rect := self.rect):
            return
        box, sheet = self._canvas.shown(rect), self._canvas.sheet(rect.page)
        if resizes:
            box.setBottomRight(box.bottomRight() + step)
        else:
            box.moveLeft(min(max(box.left() + step.x(), sheet.left()), sheet.right() - box.width()))
            box.moveTop(min(max(box.top() + step.y(), sheet.top()), sheet.bottom() - box.height()))
        if box.isValid():
            self.set(self.on_page(rect.page, box) or rect)

    # Its picture

    def draw(self, then: Callable[[], object] = ignore) -> None:
        """Have the picture drawn. `then` is called if the area is still the same by then."""
        if (rect := self.rect) is None:
            return

        def take(picture: bytes) -> None:
            self._picture = (rect, picture)
            if rect == self.rect:
                then()

        if self._picture and self._picture[0] == rect:
            then()
        else:
            self._document.ask(work.picture, rect, done=take, failed=self._failed)

    def picture_of(self, rect: Rect) -> bytes | None:
        """A PNG. It is waited for, so that the keys which act on an area keep their order."""
        if not (self._picture and self._picture[0] == rect):
            picture = self._document.answer(work.picture, rect, failed=self._failed)
            self._picture = (rect, picture) if picture else None
        return self._picture[1] if self._picture else None

    def as_highlight(self, pdf: str, colour: str) -> Highlight | None:
        if not ((rect := self.rect) and (picture := self.picture_of(rect))):
            return None
        self._document.await_contents([rect.page])
        contents = self._document.contents.get(rect.page)
        return Highlight(
            caption_of(rect, self.parts_on(rect.page)),
            colour=colour,
            page=rect.page,
            pdf=pdf,
            rects=(rect,),
            offset=contents.text.under([rect])[1] if contents else 0,
            kind="area",
            picture=f"{hashlib.sha256(picture).hexdigest()}.png",
        )
