"""A scrolling list of works, each of which can be opened, starred or added."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, tr
from reader.gui.look import Index, Theme
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.papers.card_table import CardTable
from reader.gui.works.rows import Row, WorkCard, WorkDelegate, WorkModel
from reader.session.overview import News

_STEPS = {Act.NEXT: 1, Act.PREVIOUS: -1}
_MARKS = (Act.STAR, Act.READ, Act.DISMISS, Act.TAG, Act.NOTE, Act.OPEN_PDF)


class WorkTable(CardTable):
    opened = Signal(object)  # the Row of a paper that the library has
    hinted = Signal(str)
    star_requested = Signal(int)
    addition_requested = Signal(object)  # Work

    def __init__(
        self, theme: Theme, workspace: Workspace, actions: Actions, left: int = 16
    ) -> None:
        works = WorkModel()
        delegate = WorkDelegate(theme, workspace, works, left)
        super().__init__(theme, works, delegate)
        self.works, self.painter, self._actions = works, delegate, actions
        self.setObjectName("works")
        workspace.changed.connect(self._follow_marks)

    @property
    def current(self) -> Row | None:
        return self.works.rows[self.row] if self.row >= 0 else None

    def show_rows(self, rows: list[Row], current: int = 0, top: int | None = None) -> None:
        """`top` is the current row's place on the screen. Without it, the list is at its start."""
        self._is_fitting = True
        self.painter.cards.clear()
        self.works.set_rows(rows)
        current = min(max(current, 0), len(rows) - 1)
        self.setCurrentIndex(self.works.index(current))
        self._is_fitting = False
        self._fit(max(current, 0), self.viewport().height() // 3 if top is None else top)

    def replace_rows(self, rows: list[Row]) -> None:
        """Show the same works in a newer state, with everything in its place."""
        scrolled = self.verticalHeader().logicalIndexAt(0)
        top = self.rowViewportPosition(scrolled)
        self.show_rows(rows, self.row)
        self._fit(min(max(scrolled, 0), max(len(rows) - 1, 0)), top)

    def end_adding(self) -> None:
        self.painter.adding.clear()
        self._lay_out_again()

    def _follow_marks(self, news: News) -> None:
        shown = (self.works.rows[row].work.paper_id for row in self.painter.cards)
        if news.ids is None or not news.ids.isdisjoint(shown):
            self._lay_out_again()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not (self._is_fitting or QGuiApplication.mouseButtons()):
            self._show_cursor()

    def press_button(self, row: Row) -> None:
        """Star a paper that the library has, or add one that it lacks."""
        work = row.work
        if work.paper_id:
            self.star_requested.emit(work.paper_id)
        elif (name := work.entry or work.title) not in self.painter.adding:
            self.painter.adding.add(name)
            self._lay_out_again()
            self.addition_requested.emit(work)

    def _action_of(self, event: QKeyEvent) -> Act | None:
        return self._actions.with_key(QKeySequence(event.keyCombination()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action, row, last = self._action_of(event), self.current, len(self.works.rows) - 1
        steps = {Qt.Key.Key_Home: -last, Qt.Key.Key_End: last}
        if step := (action and _STEPS.get(action)) or steps.get(Qt.Key(event.key())):
            self.setCurrentIndex(self.works.index(min(max(self.row + step, 0), last)))
        elif row and event.key() in ENTER_KEYS:
            if event.isAutoRepeat():
                return
            (self.opened.emit if row.work.paper_id else self.press_button)(row)
        elif row and action in _MARKS and not row.work.paper_id:
            self.hinted.emit(tr("This work is not in your library. Enter adds it."))
        elif row and action == Act.STAR:
            self.press_button(row)
        elif action:
            event.ignore()  # for a dialog, as Qt's table would swallow any letter
        else:
            super().keyPressEvent(event)

    def _is_on_button(self, point: QPoint) -> bool:
        card = self.painter.cards.get(row := self.rowAt(point.y()))
        inside = point - QPoint(0, self.rowViewportPosition(row))
        return isinstance(card, WorkCard) and card.button.contains(inside)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (index := self.indexAt(point)).isValid():
            return
        row, is_on_button = self.works.rows[index.row()], self._is_on_button(point)
        self.setCurrentIndex(index)
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if is_on_button and not is_double:
            self.press_button(row)
        elif row.work.paper_id and not is_on_button and (is_double or row.sentence):
            self.opened.emit(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (self.current and self.current.sentence):  # which the first click has opened
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        is_link = self._is_on_button(point) or any(each.sentence for each in self.works.rows[:1])
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if is_link else shapes.ArrowCursor)
