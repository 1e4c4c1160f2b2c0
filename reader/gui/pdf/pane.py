"""The reader: the pages of a file with the tools around them, and what the keys do there."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from reader.gui.actions import Act
from reader.gui.actions.declaration import Handler, handlers_of
from reader.gui.core import tr
from reader.gui.host import Host
from reader.gui.look import column, label, popup_menu, row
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
from reader.gui.pdf.pins import PagesAndPins, Pins
from reader.gui.pdf.pointer import Pointer
from reader.gui.pdf.preview import Preview
from reader.gui.pdf.reference_card import ReferenceCard
from reader.gui.pdf.selection import Caret, Selection
from reader.gui.pdf.shown_file import ShownFile
from reader.gui.pdf.spots import Spot
from reader.markup import is_web_link
from reader.pdf import work
from reader.pdf.facts import Heading
from reader.records.paper import Highlight, Paper, Pdf
from reader.system import ReaderError

_STEP = 80  # pixels that j and k scroll
_MENU = (Act.BACK, Act.SEARCH, Act.GO_TO_PAGE, Act.ZOOM_RESET, Act.TURN_PAGES, Act.OPEN_ELSEWHERE)


class Reader(QWidget):
    """A reader has its own paper and handlers, and knows nothing of the list: there can be two."""

    activated = Signal()  # by one of its buttons, which take no focus
    refocused = Signal()  # Esc took the keys back from another part of the window
    link_clicked = Signal(str)  # a web address
    file_choice_requested = Signal(object)  # Paper
    lending_requested = Signal(object, object)  # Paper and Pdf, for another program
    finish_requested = Signal(object)  # Paper

    def __init__(self, host: Host) -> None:
        super().__init__()
        theme, workspace, actions = host.theme, host.workspace, host.actions
        self._host = host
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
        body = row(self.outline, PagesAndPins(self._stack, self.pins), spacing=0)
        layout = column(self.bar, self.find_bar, self.remark, body, spacing=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.file = ShownFile(host, document, canvas)
        canvas.allows_dark = actions[Act.DARK_PAGES].isChecked()
        self.bar.outline.setChecked(outline.is_wanted)
        self._connect_file()
        self._connect_parts()
        self._make_handlers()

    def _connect_file(self) -> None:
        file = self.file
        file.closing.connect(self._highlighter.dismiss)
        file.closing.connect(self.put_down)
        file.opened.connect(self._begin_afresh)
        file.wanted_again.connect(self.setFocus)
        file.paper_changed.connect(self._show_paper)
        file.pages_coming.connect(partial(self._turn_to, self.canvas))
        self.document.opened.connect(self._ask_for_facts)
        self.document.refused.connect(self._show_error)
        self.bar.left.connect(file.close)
        self.error_page.password_given.connect(file.unlock)

    def _connect_parts(self) -> None:
        host, navigation, canvas = self._host, self.navigation, self.canvas
        host.actions[Act.DARK_PAGES].toggled.connect(canvas.allow_dark)
        canvas.moved.connect(self._follow_place)
        canvas.zoomed.connect(lambda: host.status.tell(f"{canvas.sheets.zoom:.0%}"))
        self._keyboard.pointed.connect(self._dismiss_cards)  # even one that the pointer rests on
        for device in (self.pointer, self._keyboard):
            device.pointed.connect(self.card.point_at)
            device.pointed.connect(self.preview.point_at)
            device.followed.connect(self._follow_link)
        self.pointer.back_requested.connect(navigation.back)
        self.pointer.menu_requested.connect(self._show_menu)
        self.pointer.chosen.connect(self._offer)
        self._keyboard.copy_requested.connect(self.passages.copy)
        for shown in (self.preview, self.pins):
            shown.jump_requested.connect(navigation.go_to_part)
        self.card.take_keys(host.actions, lambda: self._keyboard.is_on_link)
        self._keyboard.told.connect(host.status.tell)
        self.card.jump_requested.connect(navigation.go_to_entry)
        self.find_bar.about_to_jump.connect(navigation.leave_trail)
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
            self.file.close()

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

    def _show_menu(self, under_pointer: Highlight | None, where: QPoint) -> None:
        self.canvas.setFocus()
        if not self.passages.show_menu(under_pointer, where):
            self.activate()
            menu = popup_menu(self)
            menu.addActions([self._host.actions[name] for name in _MENU])
            menu.popup(where)

    # The file on show

    @property
    def paper(self) -> Paper | None:
        return self.file.paper

    @property
    def pdf(self) -> Pdf | None:
        return self.file.pdf

    @property
    def has_pages(self) -> bool:
        return self.file.has_pages

    def _begin_afresh(self) -> None:
        self.canvas.turns = 0
        self.navigation.trail.clear()
        self.selection.set(Caret(0, 0), Caret(0, 0))
        self.find_bar.leave()
        self.remark.hide()
        self.outline.show_headings([])
        self._turn_to(self.canvas)

    def _show_paper(self, before: Paper | None) -> None:
        if (paper := self.paper) and self.pdf:
            self.bar.show_paper(paper, self.pdf)
            is_same_file = self.marks.pdf == self.pdf.sha256
            if not (before and is_same_file and before.highlights == paper.highlights):
                self.marks.show_highlights(self.pdf.sha256, paper.highlights)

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

    def _ask_for_facts(self) -> None:
        failed = self._host.workspace.failed.emit
        self.document.ask(work.outline_and_has_text, done=self._show_facts, failed=failed)

    def _show_facts(self, facts: tuple[list[Heading], bool]) -> None:
        self.outline.show_headings(facts[0])
        self.remark.setVisible(not facts[1])
        self.outline.show_if_wanted(self.canvas.page)

    def _show_error(self, error: ReaderError) -> None:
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
