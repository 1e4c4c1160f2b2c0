"""The reader: one of a paper's files, open where the user left off."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from reader.gui.actions.menu_bar import Actions
from reader.gui.core.i18n import tr
from reader.gui.core.worker import ignore
from reader.gui.core.workspace import Workspace
from reader.gui.look.theme import Theme
from reader.gui.look.widgets import column, label, row
from reader.gui.pdf.bar import Bar
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.error_page import ErrorPage
from reader.gui.pdf.find_bar import FindBar
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.outline import Outline
from reader.gui.pdf.pointer import Pointer
from reader.gui.pdf.references import ReferenceCard
from reader.gui.pdf.selection import Caret, Selection
from reader.pdf import work
from reader.pdf.facts import Heading, Source
from reader.records.paper import Paper, Pdf
from reader.session import Reading
from reader.system.errors import ReaderError

_REST_MS = 1500  # after which a place counts as where the user is


class Reader(QWidget):
    outline_read = Signal()

    def __init__(
        self, theme: Theme, workspace: Workspace, actions: Actions, passwords: dict[str, str]
    ) -> None:
        """`passwords` are by SHA-256."""
        super().__init__()
        self._workspace, self._passwords = workspace, passwords
        self.document = document = Document()
        self.canvas = canvas = Canvas(theme, document)
        self.selection = Selection(document)
        self.marks = Marks(canvas, document, self.selection)
        self.pointer = Pointer(canvas, document, self.marks, self.selection)
        self.card = ReferenceCard(theme, workspace, document, canvas)
        self.bar = Bar(theme, actions)
        self.find_bar = FindBar(theme, actions, document, canvas, self.marks, self.selection)
        self.outline = Outline()
        self.error_page = ErrorPage()
        self.remark = label(
            tr("This PDF has no text, as a scan has none. It cannot be searched or highlighted."),
            "muted",
            wrap=True,
        )
        self.remark.setObjectName("howRead")
        self._stack = QStackedWidget()
        self._stack.addWidget(canvas)
        self._stack.addWidget(self.error_page)
        body = row(self.outline, self._stack, spacing=0)
        layout = column(self.bar, self.find_bar, self.remark, body, spacing=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.paper: Paper | None = None
        self.pdf: Pdf | None = None
        self._saved: Reading | None = None
        self._on_opening: Callable[[], object] = ignore
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._save_place)
        document.opened.connect(self._show_pages)
        document.refused.connect(self._show_error)
        canvas.moved.connect(self._follow_place)
        self.pointer.pointed.connect(self.card.point_at)
        self.error_page.password_given.connect(self._unlock)
        self.outline.finished.connect(canvas.setFocus)

    @property
    def has_pages(self) -> bool:
        return bool(self.document.shapes)

    def open(
        self, paper: Paper, pdf: Pdf, left_off: Reading | None, then: Callable[[], object]
    ) -> None:
        """`then` is called once the pages are there."""
        self._save_place()
        self.pdf, self._saved, self._on_opening = pdf, left_off, then
        self._request()
        self.canvas.turns = 0
        self.selection.set(Caret(0, 0), Caret(0, 0))
        self.find_bar.leave()
        self.remark.hide()
        self.outline.show_headings([])
        self._turn_to(self.canvas)
        self.show_paper(paper)

    def _request(self) -> None:
        if pdf := self.pdf:
            passwords = (self._passwords.get(pdf.sha256, ""),)
            self.document.open(Source.of(self._workspace.session.paths, pdf, passwords))

    def _unlock(self, password: str) -> None:
        if self.pdf:
            self._passwords[self.pdf.sha256] = password
            self._request()

    def show_paper(self, paper: Paper) -> None:
        before, self.paper = self.paper, paper
        if self.pdf:
            self.bar.show_paper(paper, self.pdf)
            if not before or (before.highlights, self.marks.pdf) != (
                paper.highlights,
                self.pdf.sha256,
            ):
                self.marks.show_highlights(self.pdf.sha256, paper.highlights)

    def put_away(self) -> None:
        self._save_place()
        self.card.dismiss()
        self.document.put_away()
        self.paper = self.pdf = None

    def _turn_to(self, page: QWidget) -> None:
        """Show the pages or the obstacle, without letting the focus fall into the note."""
        had_keys = self.isAncestorOf(self.window().focusWidget() or self.window())
        if had_keys:
            self.bar.setFocus()
        self._stack.setCurrentWidget(page)
        self.setFocusProxy(page)
        if had_keys:
            page.setFocus()

    def _show_pages(self) -> None:
        self._turn_to(self.canvas)
        self.canvas.lay_out(top=self._saved.top if self._saved else -1)
        self._on_opening()
        failed = self._workspace.failed.emit
        self.document.ask(work.outline_and_has_text, done=self._show_facts, failed=failed)

    def _show_facts(self, facts: tuple[list[Heading], bool]) -> None:
        self.outline.show_headings(facts[0])
        self.outline.follow(self.canvas.page)
        self.remark.setVisible(not facts[1])
        self.outline_read.emit()

    def _show_error(self, error: ReaderError) -> None:
        if self.pdf:
            self._passwords.pop(self.pdf.sha256, None)
        self.error_page.explain(error)
        self.bar.show_page(0, 0)
        self._turn_to(self.error_page)
        self.outline_read.emit()

    def _follow_place(self) -> None:
        if self.has_pages:
            self.bar.show_page(self.canvas.page, len(self.document.shapes))
            if self.outline.isVisible():
                self.outline.follow(self.canvas.page)
            self._resting.start()

    def _save_place(self) -> None:
        self._resting.stop()
        if self.paper and self.pdf and self.has_pages:
            paper_id, top = self.paper.id, round(self.canvas.top, 3)
            reading = Reading(self.pdf.sha256, self.canvas.page, top)
            if reading != self._saved and not self._workspace.session.is_read_only:
                self._saved = reading
                self._workspace.write(lambda session: session.save_reading(paper_id, reading))
