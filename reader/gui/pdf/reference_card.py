"""The card that shows the reference of a citation."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, tr
from reader.gui.look import STRETCH, IconButton, Theme, column, label, row, shortened
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.hover_card import MARGIN, HoverCard
from reader.gui.pdf.spots import Spot
from reader.gui.works.marks import can_be_read, marks_in_words
from reader.pdf.structure import Reference
from reader.records.paper import Paper
from reader.records.references import Work
from reader.session.overview import News

_WIDTH = 460
_LONGEST_ENTRY = 600


class ReferenceCard(HoverCard):
    jump_requested = Signal(object)  # Destination
    paper_requested = Signal(int)
    star_requested = Signal(int)
    reading_requested = Signal(int)
    addition_requested = Signal(object)  # Work

    def __init__(
        self, theme: Theme, workspace: Workspace, document: Document, canvas: Canvas
    ) -> None:
        super().__init__(document, canvas)
        self.setObjectName("card")
        self._workspace = workspace
        self.can_read_beside = False
        self._shown: tuple[Spot, Reference] | None = None
        self.work = Work(None, "")
        self.paper: Paper | None = None
        self.entry, self.marks = label(wrap=True), label(role="muted", wrap=True)
        for text in (self.entry, self.marks):
            text.setContentsMargins(6, 2, 6, 0)
        self.go = IconButton(theme, "down", tr("Go there"), "link")
        self.show_paper = IconButton(theme, "all", tr("Show in the library"), "link")
        self.read = IconButton(theme, "split", tr("Read beside"), "link")
        self.star = IconButton(theme, "star", tr("Star"), "link")
        self.add = IconButton(theme, "plus", tr("Add to the library"), "link")
        tools = row(self.go, self.show_paper, self.read, self.star, self.add, STRETCH, spacing=0)
        self.setLayout(column(self.entry, self.marks, tools, spacing=4, margins=(6, 6)))
        self.go.clicked.connect(
            lambda: self._shown and self.jump_requested.emit(self._shown[1].place)
        )
        for tool, signal in (
            (self.show_paper, self.paper_requested),
            (self.read, self.reading_requested),
            (self.star, self.star_requested),
        ):
            tool.clicked.connect(lambda *_, it=signal: self.paper and it.emit(self.paper.id))
        self.add.clicked.connect(self._add)
        workspace.changed.connect(self._follow_library)

    def take_keys(self, actions: Actions, is_by_keyboard: Callable[[], bool]) -> None:
        """Let the star's key mean the cited paper, if its citation was selected by keyboard.

        A pointer that merely rests on one must not change what a key does.
        """
        self._actions, self._is_by_keyboard = actions, is_by_keyboard
        self._canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.isVisible() and self._is_by_keyboard()):
            return False
        if self._actions.with_key(QKeySequence(event.keyCombination())) != Act.STAR:
            return False
        if event.type() == QEvent.Type.KeyPress:
            (self.star.click if self.paper else self.add.setFocus)()
        event.accept()  # which keeps it from being a shortcut
        return True

    def _add(self) -> None:
        self.add.setText(tr("Adding…"))
        self.addition_requested.emit(self.work)

    def _prepare(self, spot: Spot) -> None:
        if reference := spot.reference_in(self._document.structure):
            self._look_up(spot, reference)

    def _look_up(self, spot: Spot, reference: Reference) -> None:
        def take(works: list[Work]) -> None:
            if spot == self.spot or (self.isVisible() and self._shown == (spot, reference)):
                self._shown, self.work = (spot, reference), works[0]
                self._show(spot, reference)

        self._workspace.read(lambda session: session.works_in([reference.text]), take)

    def _follow_library(self, news: News) -> None:
        if self._shown and self.isVisible():
            self._look_up(*self._shown)

    def _show(self, spot: Spot, reference: Reference) -> None:
        known = [self.work.paper_id] if self.work.paper_id else []
        self.paper = paper = next(iter(self._workspace.papers(known)), None)
        self.entry.setText(shortened(reference.text, _LONGEST_ENTRY))
        self.marks.setText(marks_in_words(paper) if paper else "")
        self.marks.setVisible(bool(self.marks.text()))
        self.go.setText(tr("Page {page}", page=self._document.label_of(reference.place.page)))
        starred = bool(paper and paper.starred)
        self.star.set_icon(*(("star-filled", "star") if starred else ("star", "accent")))
        self.star.setText(tr("Unstar") if starred else tr("Star"))
        self.add.setText(tr("Add to the library"))
        for tool in (self.show_paper, self.star):
            tool.setVisible(paper is not None)
        self.read.setVisible(bool(self.can_read_beside and paper and can_be_read(paper)))
        self.add.setVisible(paper is None)
        width = min(_WIDTH, self._canvas.viewport().width() - 2 * MARGIN)
        self._appear(spot, QSize(width, self.heightForWidth(width)))
