"""The file that a reader has open and the place in it, kept in step with the library."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from reader.gui.core import delayed, ignore
from reader.gui.host import Host
from reader.gui.look.fields import has_idle_keys, is_text_field
from reader.gui.pdf.canvas import Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.tabs import Side
from reader.pdf.facts import Source
from reader.pdf.structure import Structure
from reader.records.paper import Paper, Pdf
from reader.session import Reading, Session
from reader.session.overview import News
from reader.session.pending_marks import begin_reading
from reader.system import ReaderError

_REST_MS = 1500  # without scrolling, after which the place is saved


class ShownFile(QObject):
    closing = Signal()  # for another file or for none, while `paper` and `pdf` still name this one
    opened = Signal()  # though its pages are yet to come
    wanted_again = Signal()  # the file that is open already
    paper_changed = Signal(object)  # the Paper as it was before, or None
    pages_coming = Signal()  # just before they are laid out
    closed = Signal()

    def __init__(self, host: Host, document: Document, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._workspace, self._settings = host.workspace, host.settings
        self._passwords, self._document, self._canvas = host.passwords, document, canvas
        self.paper: Paper | None = None
        self.pdf: Pdf | None = None
        self.last: Side | None = None  # where it was when it was closed
        self._saved: Reading | None = None
        self._first_top = -1.0
        self._on_opening: Callable[[], object] = ignore
        self._resting = delayed(self, self._save_place, _REST_MS)
        canvas.zoom = host.settings.get("page_zoom", 0.0)
        host.workspace.changed.connect(self._follow_library)
        document.opened.connect(self._lay_out)
        document.refused.connect(self._forget_password)
        canvas.moved.connect(lambda: self._resting.start())
        # Queued, as nothing may start in the middle of painting.
        canvas.first_painted.connect(self._read_structure, Qt.ConnectionType.QueuedConnection)

    @property
    def has_pages(self) -> bool:
        return bool(self._document.shapes)

    @property
    def top(self) -> float:
        """The place on show, or that will be once the pages have come."""
        return round(self._canvas.top, 3) if self.has_pages else self._first_top

    # Opening and closing

    def open(
        self,
        paper: Paper,
        wanted: str = "",
        then: Callable[[], object] = ignore,
        top: float | None = None,
    ) -> None:
        """Open the file whose SHA-256 begins with `wanted`, or else the one last read.

        `then` is called once the pages are there. A paper with no file on the disk is ignored.
        """
        try:
            open_now = self.pdf.sha256 if self.pdf else ""
            chosen = self._workspace.session.pdf_to_open(paper, [wanted, open_now])
        except ReaderError as error:
            self._workspace.failed.emit(error)
            return
        is_open = chosen and self.paper and (paper.id, chosen[0]) == (self.paper.id, self.pdf)
        if is_open and self.has_pages:
            self.wanted_again.emit()
            then()
        elif is_open and not self._document.is_idle:  # its pages are on their way
            self._on_opening = then
        elif chosen:
            self._load(paper, *chosen, then)
            self._first_top = self._first_top if top is None else top

    def _load(
        self, paper: Paper, pdf: Pdf, left_off: Reading | None, then: Callable[[], object]
    ) -> None:
        self._save_place()
        self.closing.emit()
        self.pdf, self._saved, self._on_opening = pdf, left_off, then
        self._first_top = left_off.top if left_off else -1
        self._request()
        self._take(paper)
        self.opened.emit()

    def _request(self) -> None:
        if pdf := self.pdf:
            session, passwords = self._workspace.session, (self._passwords.get(pdf.sha256, ""),)
            source = Source.of(session.paths, pdf, passwords)
            self._document.open(source._replace(keeps_squares=session.keeps_squares(pdf)))

    def unlock(self, password: str) -> None:
        if self.pdf:
            self._passwords[self.pdf.sha256] = password
            self._request()

    def _forget_password(self) -> None:
        if self.pdf:
            self._passwords.pop(self.pdf.sha256, None)

    def _lay_out(self) -> None:
        self.pages_coming.emit()
        self._canvas.lay_out(top=self._first_top)
        self._on_opening()
        if self.paper:
            self._workspace.write(begin_reading(self.paper.id))

    def _read_structure(self) -> None:
        if (source := self._document.source) is None:
            return

        def read(session: Session) -> Structure | None:
            """The user may be going through the tabs, and have left this one."""
            return session.structure(source) if source is self._document.source else None

        def take(structure: Structure | None) -> None:
            if structure:
                self._document.take_structure(source, structure)
                self._workspace.references_changed.emit()

        self._workspace.pdf_worker.submit(read, take, self._workspace.failed.emit)

    def close(self) -> None:
        """Close the file, if one is open, and remember the place and the zoom."""
        if self.paper is None:
            return
        self._save_place()
        self.closing.emit()
        self.last = Side(self.paper.id, self.top)
        self._document.close_file()
        self.paper = self.pdf = None
        if self._canvas.zoom != self._settings.get("page_zoom", 0.0):
            self._settings.set(page_zoom=float(self._canvas.zoom))
        self.closed.emit()

    def _save_place(self) -> None:
        self._resting.stop()
        if self.paper and self.pdf and self.has_pages:
            paper_id, reading = self.paper.id, Reading(self.pdf.sha256, self._canvas.page, self.top)
            if reading != self._saved and not self._workspace.session.is_read_only:
                self._saved = reading
                self._workspace.write(lambda session: session.save_reading(paper_id, reading))

    # Changes in the library

    def _take(self, paper: Paper) -> None:
        before, self.paper = self.paper, paper
        self.paper_changed.emit(before)

    def _follow_library(self, news: News) -> None:
        if self.paper and (news.ids is None or self.paper.id in news.ids):
            window = self._canvas.window()
            paper = next(iter(self._workspace.papers([self.paper.id])), None)
            if paper and has_idle_keys(window) and (version := self._new_version(paper)):
                self.open(paper, version.sha256)
            elif paper and self.pdf in paper.pdfs:
                self._take(paper)
            elif is_text_field(window.focusWidget()):
                # The pages stay until the typing is done, or it would go on in another note.
                QTimer.singleShot(_REST_MS, self, partial(self._follow_library, news))
            else:
                self.close()

    def _new_version(self, paper: Paper) -> Pdf | None:
        """A file that another program has saved since the reader last heard of its paper."""
        session = self._workspace.session
        for pdf in session.pdfs_on_disk(paper):
            if self.paper and pdf not in self.paper.pdfs:
                try:
                    if session.is_edited_pdf(paper, pdf):
                        return pdf
                except ReaderError as error:
                    self._workspace.report_later(error)
        return None
