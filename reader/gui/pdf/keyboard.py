"""Selecting sentences, words, links and areas on the pages by keyboard."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from reader.gui.core import tr
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.pdf.area import Area
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.selection import Caret, Selection
from reader.gui.pdf.spots import Spot, spots_on
from reader.gui.screen_reader import announce
from reader.records.paper import Rect

_PAGES_SOUGHT = 10  # that are searched for the next link
_NUDGE = 8  # pixels by which an arrow moves an area, or its corner
_ARROWS = {
    Qt.Key.Key_Left: QPointF(-_NUDGE, 0),
    Qt.Key.Key_Right: QPointF(_NUDGE, 0),
    Qt.Key.Key_Up: QPointF(0, -_NUDGE),
    Qt.Key.Key_Down: QPointF(0, _NUDGE),
}


class Keyboard(QObject):
    pointed = Signal(object)  # at a Spot
    followed = Signal(object)  # Spot
    told = Signal(str)  # a hint for the status line
    copy_requested = Signal()

    def __init__(
        self, canvas: Canvas, document: Document, selection: Selection, area: Area
    ) -> None:
        super().__init__(canvas)
        self._area = area
        self._canvas, self._document, self._selection = canvas, document, selection
        self._link: tuple[Caret, Spot] | None = None  # the link last selected by keyboard
        document.opened.connect(self._forget_link)
        canvas.installEventFilter(self)

    def _forget_link(self) -> None:
        self._link = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        selection, modifiers = self._selection, event.modifiers()
        step = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_requested.emit()
        elif self._area.rect and (arrow := _ARROWS.get(Qt.Key(event.key()))):
            self._area.nudge(arrow, resizes=bool(modifiers & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() in ENTER_KEYS and self.is_on_link:
            self.followed.emit(self._link and self._link[1])
        elif step and selection and modifiers & Qt.KeyboardModifier.ShiftModifier:
            if modifiers & Qt.KeyboardModifier.ControlModifier:
                selection.move_start(step)
            else:
                self.extend(step, by_sentence=False)
        else:
            return False
        return True

    def _whence(self, step: int) -> Caret:
        """Where to step from: the last selection if it is visible, or else the window's edge."""
        canvas, start = self._canvas, self._selection.start
        room = canvas.viewport().rect().toRectF()
        pages = canvas.sheets.pages_in(canvas.area)
        self._document.await_contents(pages)
        texts = [c.text for n in pages if (c := self._document.contents.get(n))]
        visible = [
            Caret(text.number, line.start)
            for text in texts
            for line in text.lines
            if line.end <= text.body_end
            and room.contains(canvas.shown(text.rects(line.start, line.end)[0]).center())
        ]
        for text in (each for each in texts if each.number == start.page):
            if (
                text.lines
                and Caret(start.page, text.lines[text.line_at(start.offset)].start) in visible
            ):
                return start
        edge = visible[0 if step > 0 else -1] if visible else Caret(canvas.page, 0)
        return Caret(edge.page, edge.offset - step)

    def select_sentence(self, step: int) -> None:
        if self._document.shapes:
            self._selection.select_sentence(self._whence(step), step)
            self._canvas.reveal(self._selection.rects())
            self._canvas.setFocus()
            announce(self._canvas, self._selection.words())

    def extend(self, step: int, *, by_sentence: bool) -> None:
        selection = self._selection
        if not selection:
            self.select_sentence(step)
            return
        selection.move_end(step, by_sentence=by_sentence)
        self._canvas.reveal(selection.rects()[-1:])
        announce(self._canvas, selection.words())

    @property
    def is_on_link(self) -> bool:
        selection = self._selection
        return bool(self._link and selection and selection.start == self._link[0])

    def select_link(self, step: int) -> None:
        if not self._document.shapes:
            return
        document, after = self._document, self._whence(step)
        last = self._link[1].mention if self._link and self.is_on_link else None
        for page in range(after.page, after.page + step * _PAGES_SOUGHT, step):
            document.await_contents([page] * (1 <= page <= len(document.shapes)))
            if (contents := document.contents.get(page)) is None:
                break
            for (start, end), spot in spots_on(contents, document.structure)[::step]:
                here, target = Caret(page, start), spot.mention and spot.mention.target
                # A citation is often two links, on the name and on the year.
                is_same = (
                    last and target and last.target == target and abs(start - after.offset) < 40
                )
                if (here > after if step > 0 else here < after) and not is_same:
                    self._link = (here, spot)
                    self._selection.set(here, Caret(page, end))
                    self._canvas.reveal([spot.rect])
                    self._canvas.setFocus()
                    self.pointed.emit(spot)
                    self.told.emit(spot.address or tr("Enter follows the link."))
                    return
        self.told.emit(tr("There is no further link nearby."))

    def select_area(self) -> None:
        """Select the next figure, table or equation in sight. After the last comes a free area."""
        canvas, area = self._canvas, self._area
        if not self._document.shapes:
            return
        self._document.await_contents(pages := canvas.sheets.pages_in(canvas.area))
        room = canvas.viewport().rect().toRectF()
        parts = dict.fromkeys(part.rect for page in pages for part in area.parts_on(page))
        choices: list[Rect | None] = [it for it in parts if canvas.shown(it).intersects(room)]
        free = (canvas.sheet(canvas.page) & room).normalized()
        across, down = free.width() / 4, free.height() / 3
        choices.append(area.on_page(canvas.page, free.adjusted(across, down, -across, -down)))
        following = choices.index(area.rect) + 1 if area and area.rect in choices else 0
        area.set(rect := choices[following % len(choices)])
        if rect and not room.contains(box := canvas.shown(rect)):
            # No further than it takes, or ever more would come in sight before the free area.
            below = max(box.bottom() + _NUDGE - room.bottom(), 0)
            canvas.scroll_by(min(below, box.top() - _NUDGE))
        canvas.setFocus()
