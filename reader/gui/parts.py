"""The pieces of one window, built and handed to the commands that act on them."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow

from reader.gui.actions import Act, Actions
from reader.gui.chrome.notices import Notices
from reader.gui.chrome.search_box import SearchBox
from reader.gui.chrome.sidebar import Sidebar
from reader.gui.chrome.status_line import StatusLine
from reader.gui.core import OnFailure, Settings, Workspace, localised, tr
from reader.gui.core.pin_board import PinBoard
from reader.gui.key_queue import KeyQueue
from reader.gui.look import Theme
from reader.gui.model_server import ModelServer
from reader.gui.notes.autosave import Autosave
from reader.gui.papers.listing import Listing
from reader.gui.papers.pane import ListPane
from reader.gui.papers.reasons import Reasons
from reader.gui.place import Place
from reader.records.paper import HIGHLIGHT_COLOURS
from reader.records.passage import Passage
from reader.session import Change
from reader.session.views import View
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.gui.detail.pane import DetailPane
    from reader.gui.draft.room import DraftRoom
    from reader.gui.map.pane import MapPane


class Parts(QObject):
    note_link_clicked = Signal(str)
    paper_requested = Signal(object, int)  # a view, and the paper to go to in it
    reading_resumed = Signal()  # by going back to a paper that was open in the reader
    draft_requested = Signal(str)  # its tag
    drafting_changed = Signal()  # a draft took the panes' place, or gave it back
    excerpt_requested = Signal(int, object)  # a paper, and the Excerpt of it to go to
    bilingual_toggled = Signal()
    proposals_requested = Signal(str)  # for this column of the comparison
    returned_to = Signal()  # the window is active again, after another program was
    reopen_requested = Signal(object)  # DamagedLibraryError to recover from, or None
    switch_requested = Signal(object)  # another library's folder

    def __init__(
        self, window: QMainWindow, theme: Theme, workspace: Workspace, place: Place
    ) -> None:
        super().__init__()
        self.window = window
        self.theme = theme
        self.workspace = workspace
        # First, so that the papers are being fetched while the widgets are built.
        self.listing = listing = Listing(workspace, place.request, place.paper_id)
        self.settings = Settings()
        self.tasks = workspace.tasks
        self.passwords: dict[str, str] = {}  # of PDFs, by SHA-256
        self.pin_board = PinBoard()
        self.highlight_colour = HIGHLIGHT_COLOURS[0]  # the one last chosen
        self.model = ModelServer(window, workspace)
        self.autosave = Autosave(workspace)
        self.actions = actions = Actions(window, self.settings)
        self.keys = KeyQueue(window, actions, listing)
        self._reasons = reasons = Reasons(workspace, listing)
        self.search_box = SearchBox(theme, workspace)
        listing.is_searching = self.search_box.hasFocus
        self.sidebar = Sidebar(theme, workspace, listing, place.sidebar_switches)
        self.list_pane = ListPane(theme, workspace, listing, actions, reasons, self.autosave)
        self.status = StatusLine(listing, workspace)
        self.notices = Notices(theme)
        self.draft: DraftRoom | None = None  # until one is first opened
        self.list_pane.tag_note_built.connect(self._wire_tag_note)

    def _wire_tag_note(self) -> None:
        note = self.list_pane.tag_note.note
        note.rendered.link_clicked.connect(self.note_link_clicked)
        note.finished.connect(self.focus_list)
        self.actions.attach(Act.DRAFT, self.list_pane.tag_note.enlarge)

    @cached_property
    def detail(self) -> "DetailPane":
        """The right-hand pane, which is built once the list is on the screen."""
        from reader.gui.detail.pane import DetailPane

        detail = DetailPane(
            self.theme, self.workspace, self.listing, self.actions, self.autosave, self._reasons
        )
        match self.settings.get("workbench", list[object]()):
            case [int(height), int(width)]:
                detail.dragged = [height, width]
        detail.marks_panel.note.rendered.link_clicked.connect(self.note_link_clicked)
        self.listing.is_typing = lambda: detail.is_typing
        return detail

    @cached_property
    def map(self) -> "MapPane":
        from reader.gui.map.pane import MapPane

        pane = MapPane(self.theme, self.workspace, self.listing)
        pane.detour_requested.connect(self.list_pane.detour_requested)
        self.list_pane.add_above(pane)
        return pane

    @property
    def is_drafting(self) -> bool:
        return bool(self.draft and self.draft.tag)

    @property
    def draft_tag(self) -> str:
        """The tag whose draft is open, or else that of the view, or ""."""
        return (self.draft and self.draft.tag) or self.listing.request.view.tag

    def quote(self, passage: Passage) -> None:
        """Add a passage and its comment to its paper's note."""
        from reader.markup.quotes import quoted

        self.add_to_note(passage.paper.id, f"{quoted(passage.highlight)}\n\n{passage.note}".strip())

    def add_to_note(self, paper_id: int, paragraph: str) -> None:
        if paper_id != self.listing.paper_id:
            self.listing.reveal(paper_id)
        note = self.detail.marks_panel.note
        note.write()
        note.editor.add_paragraph(paragraph)

    def finish_composing(self) -> None:
        from reader.gui.notes.text_box import NoteTextBox

        if isinstance(field := self.window.focusWidget(), NoteTextBox):
            field.finish_composing()

    def asking_again(self, ask_again: Callable[[], object]) -> OnFailure:
        """What to do if text from a dialog cannot be written: reopen it, so nothing is lost."""

        def at_once(error: ReaderError) -> None:
            self.workspace.failed.emit(error)
            ask_again()

        def on_request(error: ReaderError) -> None:
            self.notices.tell(localised(error.message), (tr("Try again…"), ask_again), bad=True)

        return self.keys.unless_moved_on(at_once, on_request)

    def tell_undoable(self, change: Change) -> None:
        """Name a change and the undo key in the status line, as its effect may not be visible."""
        if change:
            undo = self.actions.key(Act.UNDO)
            self.status.tell(tr("{step}. {key} undoes it.", step=change.label, key=undo))

    def show(self, view: View) -> None:
        self.focus_list()  # or typing would go on, into another paper's note
        self.listing.set_view(view)

    def focus_list(self) -> None:
        """Give the focus to the list or, while that is hidden, to the abstract or the reader.

        A draft that is open gives way, as whoever asks has something to show in the panes.
        """
        if self.draft:
            self.draft.leave()
        (self.detail.main_part if self.list_pane.isHidden() else self.list_pane).setFocus()
