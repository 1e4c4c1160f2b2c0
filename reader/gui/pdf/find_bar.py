"""Finding words in the open file."""

from bisect import bisect_left

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import delayed, localised, tr
from reader.gui.look import STRETCH, IconButton, LineLabel, Theme, row
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.selection import Caret, Selection
from reader.pdf import typography, work
from reader.pdf.page_text import Span
from reader.system import ReaderError

_LONGEST = 300  # characters
_PAGES_AT_ONCE = 4  # so that drawing never waits long
_PAUSE_MS = 120


class FindBar(QWidget):
    """The current match is the selection, so that it can be highlighted or quoted at once."""

    about_to_jump = Signal()

    def __init__(
        self,
        theme: Theme,
        actions: Actions,
        document: Document,
        canvas: Canvas,
        marks: Marks,
        selection: Selection,
    ) -> None:
        super().__init__()
        self.setObjectName("listHeader")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._document, self._canvas, self._marks = document, canvas, marks
        self._selection = selection
        self.field = QLineEdit(maxLength=_LONGEST, placeholderText=tr("Find in this PDF"))
        self.field.setAccessibleName(tr("Find in this PDF"))
        self.field.setMaximumWidth(360)
        self.count = LineLabel("muted")

        def stepper(name: Act, icon: str, step: int) -> IconButton:
            made = IconButton(theme, icon, actions[name].text(), text=False)
            made.clicked.connect(lambda: self.step(step))
            return actions.describe(name, made)

        steps = (stepper(Act.FIND_PREVIOUS, "up", -1), stepper(Act.FIND_NEXT, "down", 1))
        close = IconButton(theme, "close", tr("Close"), text=False)
        close.clicked.connect(self.leave)
        layout = row(
            self.field, 4, *steps, 4, self.count, STRETCH, close, spacing=2, margins=(8, 4)
        )
        layout.setStretchFactor(self.field, 3)
        self.setLayout(layout)
        self.matches: list[tuple[Caret, int]] = []  # each match's start, and its end's offset
        self._current: Caret | None = None
        self._unsought: list[int] = []  # the pages that are still to be searched
        self._pause = delayed(self, self._begin, _PAUSE_MS)
        self.field.textChanged.connect(lambda: self._pause.start())
        self.hide()

    def enter(self, sought: str = "") -> None:
        if not self._document.shapes:
            return
        was_hidden = self.isHidden()
        self.show()
        self.field.setText(sought or self.field.text())
        self.field.selectAll()
        self.field.setFocus()
        if was_hidden:
            self._begin(jumps=False)

    def leave(self) -> None:
        if self.field.hasFocus():
            self._canvas.setFocus()
        self._pause.stop()
        self._unsought, self.matches = [], []
        self._marks.show_matches()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _begin(self, *, jumps: bool = True) -> None:
        self._pause.stop()
        sought, here = self.field.text(), self._canvas.page
        self.matches, self._current = [], None if jumps else Caret(here, -1)
        pages = [*range(here, len(self._document.shapes) + 1), *range(1, here)]
        self._unsought = pages if sought.strip() else []
        self._marks.show_matches(lambda text: list(typography.occurrences(sought, text.text)))
        self._seek(sought, self._unsought)

    def _seek(self, sought: str, unsought: list[int]) -> None:
        def take(found: dict[int, list[Span]]) -> None:
            if unsought is self._unsought:  # else this answers an earlier search
                new = [(Caret(page, s), end) for page, spans in found.items() for s, end in spans]
                self.matches = sorted(self.matches + new)
                if new and self._current is None:
                    self.about_to_jump.emit()
                    self._show(*new[0])
                del unsought[:_PAGES_AT_ONCE]
                self._seek(sought, unsought)

        self._show_count()
        if unsought:
            pages = unsought[:_PAGES_AT_ONCE]
            self._document.ask(work.find, sought, pages, done=take, failed=self._fail)

    def _fail(self, error: ReaderError) -> None:
        self._unsought = []
        self.count.setText(localised(error.message))

    def step(self, step: int) -> None:
        if self.isHidden() and self.field.text() and self._document.shapes:
            self.show()
            self._begin()
        elif self.isHidden():
            self.enter()
        elif self._pause.isActive():
            self._begin()
        elif self.matches:
            number = self._number + step - (step > 0 and not self._is_on_a_match)
            self._show(*self.matches[number % len(self.matches)])

    @property
    def _is_on_a_match(self) -> bool:
        return self._current is not None and self._current.offset >= 0

    @property
    def _number(self) -> int:
        return bisect_left(self.matches, (self._current or Caret(0, 0), 0))

    def _show(self, start: Caret, end: int) -> None:
        self._current = start
        self._selection.set(start, Caret(start.page, end))
        self._canvas.reveal(self._selection.rects())
        self._show_count()

    def _show_count(self) -> None:
        if self.matches:
            text = tr("{number:,} of {count:,}", number=self._number + 1, count=len(self.matches))
            if not self._is_on_a_match:
                text = tr("{count:,} {count:match|matches}", count=len(self.matches))
            self.count.setText(text + "…" * bool(self._unsought))
        elif self._unsought:
            self.count.setText(tr("Searching…"))
        else:
            self.count.setText(tr("Not found") if self.field.text().strip() else "")
