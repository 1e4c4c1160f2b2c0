"""The reader: one of a paper's files, open where the user left off."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from reader.gui.actions import Act
from reader.gui.actions.declaration import Handler, handlers_of
from reader.gui.core import delayed, ignore, tr
from reader.gui.host import Host
from reader.gui.look import column, label, popup_menu, row
from reader.gui.look.fields import has_idle_keys, is_text_field
from reader.gui.pdf.actions import ReaderActions
from reader.gui.pdf.area import Area
from reader.gui.pdf.bar import Bar
from reader.gui.pdf.canvas import ZOOM_STEP, Canvas
from reader.gui.pdf.document import Document
from reader.gui.pdf.error_page import ErrorPage
from reader.gui.pdf.find_bar import FindBar
from reader.gui.pdf.keyboard import Keyboard
from reader.gui.pdf.marks import Marks
from reader.gui.pdf.navigation import Navigation
from reader.gui.pdf.outline import Outline
from reader.gui.pdf.passages import Passages
from reader.gui.pdf.pins import Pins
from reader.gui.pdf.pointer import Pointer
from reader.gui.pdf.preview import Preview
from reader.gui.pdf.reference_card import ReferenceCard
from reader.gui.pdf.selection import Caret, Selection
from reader.gui.pdf.spots import Spot
from reader.gui.pdf.tabs import Side
from reader.markup import is_web_link
from reader.pdf import work
from reader.pdf.facts import Heading, Source
from reader.pdf.structure import Structure
from reader.records.paper import Highlight, Paper, Pdf
from reader.session import Reading, Session
from reader.session.overview import News
from reader.session.pending_marks import begin_reading
from reader.system import ReaderError

_REST_MS = 1500  # without scrolling, after which the place is saved
_MOST_FOR_PINS = 0.4  # of the height, unless the user drags it
_STEP = 80  # pixels that j and k scroll
_MENU = (Act.BACK, Act.SEARCH, Act.GO_TO_PAGE, Act.ZOOM_RESET, Act.TURN_PAGES, Act.OPEN_ELSEWHERE)


class Reader(QWidget):
    """A reader has its own paper and handlers, and knows nothing of the list: there can be two."""

    opened = Signal()  # a file was opened, though its pages are yet to come
    left = Signal()  # the user left the reader, or its paper or file is gone
    activated = Signal()  # by one of its buttons, which take no focus
    refocused = Signal()  # Esc took the keys back from another part of the window
    link_clicked = Signal(str)  # a web address
    file_choice_requested = Signal(object)  # Paper
    lending_requested = Signal(object, object)  # Paper and Pdf, for another program
    finish_requested = Signal(object)  # Paper

    def __init__(self, host: Host) -> None:
        super().__init__()
        theme, workspace, actions = host.theme, host.workspace, host.actions
        self._host, self._workspace, self._passwords = host, workspace, host.passwords
        self.document = document = Document()
        self.canvas = canvas = Canvas(theme, document)
        self.selection = Selection(document)
        self.area = area = Area(canvas, document, workspace.failed.emit)
        self.marks = Marks(canvas, document, self.selection, area)
        self.pointer = Pointer(host, canvas, document, self.marks, self.selection, area)
        self.preview = Preview(host, document, canvas, partial(self.trigger, Act.KEEP_PREVIEW))
        self.pins = Pins(host, document, canvas)
        self.card = ReferenceCard(theme, workspace, document, canvas)
        self.bar = Bar(theme, actions, self.trigger)
        self.find_bar = FindBar(theme, actions, document, canvas, self.marks, self.selection)
        self.outline = outline = Outline(host.settings.get("outline", False))
        self.navigation = Navigation(host, document, canvas, self.selection, self.marks, outline)
        self._keyboard = Keyboard(canvas, document, self.selection, area)
        self.passages = Passages(
            host, canvas, document, self.marks, self.selection, area, lambda: self.paper
        )
        self._highlighter = self.passages.highlighter
        self.error_page = ErrorPage()
        self.remark = label(
            tr(
                "This PDF has no text, as a scan has none. "
                "It cannot be searched, but a drag takes an area."
            ),
            "muted",
            wrap=True,
        )
        self.remark.setObjectName("howRead")
        self._stack = QStackedWidget()
        self._stack.addWidget(canvas)
        self._stack.addWidget(self.error_page)
        self._above_pins = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._above_pins.setHandleWidth(1)
        self._above_pins.addWidget(self._stack)
        self._above_pins.addWidget(self.pins)
        body = row(self.outline, self._above_pins, spacing=0)
        layout = column(self.bar, self.find_bar, self.remark, body, spacing=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.paper: Paper | None = None
        self.pdf: Pdf | None = None
        self.last: Side | None = None  # where it was when it was left
        self._saved: Reading | None = None
        self._first_top = -1.0
        self._on_opening: Callable[[], object] = ignore
        self._resting = delayed(self, self._save_place, _REST_MS)
        canvas.zoom = host.settings.get("page_zoom", 0.0)
        canvas.allows_dark = actions[Act.DARK_PAGES].isChecked()
        self.bar.outline.setChecked(outline.is_wanted)
        self._connect_parts()
        self._make_handlers()

    def _connect_parts(self) -> None:
        host, navigation, canvas = self._host, self.navigation, self.canvas
        host.workspace.changed.connect(self._follow_library)
        host.actions[Act.DARK_PAGES].toggled.connect(canvas.allow_dark)
        self.document.opened.connect(self._show_pages)
        self.document.refused.connect(self._show_error)
        canvas.moved.connect(self._follow_place)
        canvas.zoomed.connect(lambda: host.status.tell(f"{canvas.sheets.zoom:.0%}"))
        for device in (self.pointer, self._keyboard):
            device.pointed.connect(self.card.point_at)
            device.pointed.connect(self.preview.point_at)
            device.followed.connect(self._follow_link)
        self.pointer.back_requested.connect(navigation.back)
        self.pointer.menu_requested.connect(self._show_menu)
        self.pointer.chosen.connect(self._offer)
        self._keyboard.copy_requested.connect(self.passages.copy)
        # Queued, as nothing may start in the middle of painting.
        canvas.first_painted.connect(self._read_structure, Qt.ConnectionType.QueuedConnection)
        for shown in (self.preview, self.pins):
            shown.jump_requested.connect(navigation.go_to_part)
        self.pins.height_wanted.connect(self._make_room_for_pins)
        self.card.take_keys(host.actions, lambda: self._keyboard.is_on_link)
        self._keyboard.told.connect(host.status.tell)
        self.card.jump_requested.connect(navigation.go_to_entry)
        self.bar.left.connect(self.leave)
        self.find_bar.about_to_jump.connect(navigation.leave_trail)
        self.error_page.password_given.connect(self._unlock)
        self.outline.chosen.connect(navigation.jump)
        self.outline.wanted_changed.connect(self.bar.outline.setChecked)
        self.outline.finished.connect(self.setFocus)

    # Actions

    def _make_handlers(self) -> None:
        """Besides its own actions, a reader gives some of the list's a meaning: j scrolls."""
        canvas, keyboard, navigation = self.canvas, self._keyboard, self.navigation
        extend = partial(keyboard.extend, by_sentence=True)
        meanings: dict[Act, tuple[str, Handler]] = {  # each with its caption, if that differs
            Act.NEXT: (tr("Scroll down"), partial(canvas.scroll_by, _STEP)),
            Act.PREVIOUS: (tr("Scroll up"), partial(canvas.scroll_by, -_STEP)),
            Act.NEXT_VIEW: (tr("Next page"), partial(navigation.turn_page, 1)),
            Act.PREVIOUS_VIEW: (tr("Previous page"), partial(navigation.turn_page, -1)),
            Act.SEARCH: (tr("Find in this PDF"), self._find),
            Act.CLEAR_SEARCH: ("", self.find_bar.leave),
            Act.ZOOM_IN: (tr("Zoom in"), partial(canvas.zoom_by, ZOOM_STEP)),
            Act.ZOOM_OUT: (tr("Zoom out"), partial(canvas.zoom_by, 1 / ZOOM_STEP)),
            Act.ZOOM_RESET: (tr("Fit to the width"), partial(canvas.set_zoom, 0)),
            Act.SELECT_ALL: (
                tr("Select the page"),
                lambda: self.selection.select_page(canvas.page),
            ),
            Act.NEXT_SENTENCE: ("", partial(keyboard.select_sentence, 1)),
            Act.PREVIOUS_SENTENCE: ("", partial(keyboard.select_sentence, -1)),
            Act.EXTEND_DOWN: (tr("Select one more sentence"), partial(extend, 1)),
            Act.EXTEND_UP: (tr("Select one sentence less"), partial(extend, -1)),
            Act.TRASH: (tr("Remove the highlight"), self._highlighter.remove_selected),
            Act.BACK: ("", navigation.back),
            Act.TO_LIST: ("", self._escape),
            Act.OTHER_FILE: ("", lambda: self.file_choice_requested.emit(self.paper)),
            Act.OPEN_ELSEWHERE: ("", lambda: self.lending_requested.emit(self.paper, self.pdf)),
            Act.STAGE_FINISHED: ("", lambda: self.finish_requested.emit(self.paper)),
        }
        own = ReaderActions(
            *(self._host, canvas, self.outline, self.find_bar, keyboard, navigation),
            *(self.passages, self.area, self.preview, self.pins),
        )
        declared = (*handlers_of(own), *handlers_of(self._highlighter))
        self._meanings = meanings | {action.name: ("", handler) for action, handler in declared}

    def activate(self) -> None:
        """Make the window's menus and keys act on this reader."""
        self._host.actions.divert(self._meanings)
        self._host.actions[Act.OUTLINE].setChecked(self.outline.is_wanted)

    def trigger(self, name: Act) -> None:
        """Carry out an action in this reader, which becomes the active one."""
        self.activated.emit()
        self.activate()
        self._meanings[name][1]()

    def _escape(self) -> None:
        """Each press undoes one thing: the focus, then what is selected, then the reader."""
        if self.find_bar.field.hasFocus():
            self.find_bar.leave()
        elif not self._has_keys or self.outline.hasFocus():
            self.refocused.emit()
            self.setFocus()
        elif self.passages.has_any or any(
            each.isVisible() for each in (self.card, self.preview, self.find_bar)
        ):
            self.passages.deselect()
            self._dismiss_cards()
            self.find_bar.leave()
        else:
            self.leave()

    def _find(self) -> None:
        if self.has_pages:
            words = self.selection.words() if self.selection else ""
            self.find_bar.enter(words if len(words) < 60 and "\n" not in words else "")

    def _follow_link(self, spot: Spot) -> None:
        if is_web_link(spot.address):
            self.link_clicked.emit(spot.address)
        else:
            self.navigation.follow(spot)

    def put_down(self) -> None:
        """Drop what would seem to wait for a key, as the other side has the keys now."""
        self._dismiss_cards()
        self.area.clear()

    def _dismiss_cards(self) -> None:
        self.card.dismiss()
        self.preview.dismiss()

    def _offer(self, clicked: Highlight | None, where: QPoint) -> None:
        self._dismiss_cards()
        self.passages.offer(clicked, where)

    def _make_room_for_pins(self, height: int) -> None:
        whole = self._above_pins.height()
        height = min(height, round(_MOST_FOR_PINS * whole))
        self._above_pins.setSizes([whole - height, height])

    def _show_menu(self, under_pointer: Highlight | None, where: QPoint) -> None:
        self.canvas.setFocus()
        if not self.passages.show_menu(under_pointer, where):
            self.activate()
            menu = popup_menu(self)
            menu.addActions([self._host.actions[name] for name in _MENU])
            menu.popup(where)

    # The paper and its file

    @property
    def has_pages(self) -> bool:
        return bool(self.document.shapes)

    @property
    def top(self) -> float:
        """The place on show, or that will be once the pages have come."""
        return round(self.canvas.top, 3) if self.has_pages else self._first_top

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
            self.setFocus()
            then()
        elif is_open and not self.document.is_idle:  # its pages are on their way
            self._on_opening = then
        elif chosen:
            self._load(paper, *chosen, then)
            self._first_top = self._first_top if top is None else top

    def _load(
        self, paper: Paper, pdf: Pdf, left_off: Reading | None, then: Callable[[], object]
    ) -> None:
        self._save_place()
        self._highlighter.dismiss()
        self.pdf, self._saved, self._on_opening = pdf, left_off, then
        self._first_top = left_off.top if left_off else -1
        self.put_down()
        self._request()
        self.canvas.turns = 0
        self.navigation.trail.clear()
        self.selection.set(Caret(0, 0), Caret(0, 0))
        self.find_bar.leave()
        self.remark.hide()
        self.outline.show_headings([])
        self._turn_to(self.canvas)
        self._show_paper(paper)
        self.opened.emit()

    def _request(self) -> None:
        if pdf := self.pdf:
            session, passwords = self._workspace.session, (self._passwords.get(pdf.sha256, ""),)
            source = Source.of(session.paths, pdf, passwords)
            self.document.open(source._replace(keeps_squares=session.keeps_squares(pdf)))

    def _unlock(self, password: str) -> None:
        if self.pdf:
            self._passwords[self.pdf.sha256] = password
            self._request()

    def _show_paper(self, paper: Paper) -> None:
        before, self.paper = self.paper, paper
        if self.pdf:
            self.bar.show_paper(paper, self.pdf)
            is_same_file = self.marks.pdf == self.pdf.sha256
            if not (before and is_same_file and before.highlights == paper.highlights):
                self.marks.show_highlights(self.pdf.sha256, paper.highlights)

    def _follow_library(self, news: News) -> None:
        if self.paper and (news.ids is None or self.paper.id in news.ids):
            paper = next(iter(self._workspace.papers([self.paper.id])), None)
            if paper and has_idle_keys(self.window()) and (version := self._new_version(paper)):
                self.open(paper, version.sha256)
            elif paper and self.pdf in paper.pdfs:
                self._show_paper(paper)
            elif is_text_field(self.window().focusWidget()):
                # The pages stay until the typing is done, or it would go on in another note.
                QTimer.singleShot(_REST_MS, self, partial(self._follow_library, news))
            else:
                self.leave()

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

    def leave(self) -> None:
        """Close the file, if one is open, and remember the place and the zoom."""
        if self.paper is None:
            return
        self._save_place()
        self._highlighter.dismiss()
        self._dismiss_cards()
        self.last = Side(self.paper.id, self.top)
        self.document.put_away()
        self.paper = self.pdf = None
        if self.canvas.zoom != self._host.settings.get("page_zoom", 0.0):
            self._host.settings.set(page_zoom=float(self.canvas.zoom))
        self.left.emit()

    @property
    def _has_keys(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    def _turn_to(self, page: QWidget) -> None:
        """Show the pages or the error, without letting the focus fall into the note."""
        had_keys = self._has_keys
        if had_keys:
            self.bar.setFocus()
        self._stack.setCurrentWidget(page)
        self.setFocusProxy(page)
        if had_keys:
            page.setFocus()

    def _show_pages(self) -> None:
        self._turn_to(self.canvas)
        self.canvas.lay_out(top=self._first_top)
        self._on_opening()
        if self.paper:
            self._workspace.write(begin_reading(self.paper.id))
        failed = self._workspace.failed.emit
        self.document.ask(work.outline_and_has_text, done=self._show_facts, failed=failed)

    def _read_structure(self) -> None:
        if (source := self.document.source) is None:
            return

        def read(session: Session) -> Structure | None:
            """The user may be going through the tabs, and have left this one."""
            return session.structure(source) if source is self.document.source else None

        def take(structure: Structure | None) -> None:
            if structure:
                self.document.take_structure(source, structure)
                self._workspace.references_changed.emit()

        self._workspace.pdf_worker.submit(read, take, self._workspace.failed.emit)

    def _show_facts(self, facts: tuple[list[Heading], bool]) -> None:
        self.outline.show_headings(facts[0])
        self.remark.setVisible(not facts[1])
        self.outline.show_if_wanted(self.canvas.page)

    def _show_error(self, error: ReaderError) -> None:
        if self.pdf:
            self._passwords.pop(self.pdf.sha256, None)
        self.error_page.explain(error)
        self.bar.show_page(0, 0)
        self._turn_to(self.error_page)
        self.outline.show_if_wanted(self.canvas.page)

    def _follow_place(self) -> None:
        if self.has_pages:
            page = self.canvas.page
            self.bar.show_page(page, len(self.document.shapes), self.document.label_of(page))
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
