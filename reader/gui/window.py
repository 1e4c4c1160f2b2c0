"""The main window: it lays the parts out, and starts and stops them."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QEvent, QEventLoop, QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from reader.gui import place
from reader.gui.actions import Act, Action, menus
from reader.gui.core import Workspace, tr
from reader.gui.failure_notices import FailureNotices
from reader.gui.look import IconButton, Theme, column, panel, row
from reader.gui.parts import Parts
from reader.session import Session
from reader.session.overview import News
from reader.system import paths

_FIRST_SIZE = (1280, 800)
_FIRST_PANES = (200, 366, 712)
_NARROWEST_DETAIL = 400
_MOST_AWAITED_SECONDS = 0.3


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, theme: Theme, session: Session) -> None:
        super().__init__()
        folder = session.paths.folder
        self.parts = parts = Parts(self, theme, Workspace(session), place.load(folder))
        parts.actions.add_all(self)
        FailureNotices(parts)
        self.may_ask_on_closing = True
        self.is_closed = False
        self._pane_sizes: list[int] = []
        self._sizes_without_map: list[int] = []
        is_default = folder == paths.default_library()
        self.setWindowTitle("Abstract Reader" if is_default else f"{folder.name} – Abstract Reader")
        self.setAcceptDrops(True)
        self._lay_out()
        self._restore_sizes()
        parts.focus_list()

    def open(self) -> None:
        """Show the window. The list is painted first, and the rest is built after it.

        What is built late reads the present state, as it has missed the signals so far. Keys and
        clicks wait until all is there.
        """
        parts = self.parts
        parts.theme.dress()
        self.show()
        self._await_list()
        from reader.gui.commands.registry import Commands

        self._detail_frame.addWidget(parts.detail)
        parts.detail.reading_changed.connect(self._follow_reading)
        parts.drafting_changed.connect(self._follow_drafting)
        self.commands = Commands(parts)
        parts.workspace.look_for_changes()
        self.commands.tabs.restore()

    def _await_list(self) -> None:
        deadline = time.monotonic() + _MOST_AWAITED_SECONDS
        flags = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
        while time.monotonic() < deadline:
            self.parts.workspace.finder.wait(0.005)
            is_ready = self.windowHandle().isExposed() and not self.parts.listing.is_on_its_way
            QApplication.processEvents(flags)
            if is_ready:
                return

    def _lay_out(self) -> None:
        parts = self.parts

        def tool(action: Act, icon: str, name: str, role: str, *, text: bool) -> IconButton:
            return parts.actions.attach(
                action, IconButton(parts.theme, icon, name, role, text=text)
            )

        tools = (
            parts.search_box,
            tool(Act.SYNTAX, "help", tr("Search syntax"), "quiet", text=False),
            tool(Act.MAP, "map", tr("Map"), "", text=True),
            tool(Act.DOWNLOAD, "plus", tr("Add papers"), "", text=True),
        )
        self._top_bar = panel(row(*tools, spacing=6, margins=(10, 7)), "topBar")
        self.panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._detail_frame = column()
        detail = panel(self._detail_frame)
        detail.setMinimumWidth(_NARROWEST_DETAIL)
        for pane in (parts.sidebar, parts.list_pane, detail):
            self.panes.addWidget(pane)
        self.panes.setStretchFactor(1, 1)
        self.panes.setStretchFactor(2, 5)
        library = column(self._top_bar, self.panes, spacing=0)
        library.setStretchFactor(self.panes, 1)
        self._library = panel(library)
        self._column = column(self._library, parts.notices, parts.status, spacing=0)
        self._column.setStretchFactor(self._library, 1)
        self.setCentralWidget(panel(self._column))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    @Action(Act.FOCUS_MODE, "Focus mode", menus.VIEW, "F", checkable=True, on_toggle=True)
    def _set_focus_mode(self) -> None:
        parts, on = self.parts, self.parts.actions[Act.FOCUS_MODE].isChecked()
        self._show_surroundings(not on and not parts.detail.is_reading)
        parts.detail.set_focus_mode(on)
        if on:
            if not parts.detail.is_comparing:
                parts.listing.select_one()  # only what is on show gets marked
            parts.status.tell(tr("{key} leaves focus mode.", key=parts.actions.key(Act.FOCUS_MODE)))
        else:
            parts.status.tell("")
        parts.focus_list()

    def _follow_reading(self) -> None:
        parts = self.parts
        parts.status.counts.setVisible(not parts.detail.is_reading)
        self._show_surroundings(
            not (parts.detail.is_reading or parts.actions[Act.FOCUS_MODE].isChecked())
        )
        parts.focus_list()

    def _follow_drafting(self) -> None:
        parts, room = self.parts, self.parts.draft
        assert room
        if self._column.indexOf(room) < 0:
            self._column.insertWidget(0, room, 1)
        self.setFocus()  # or it would fall into some text field, as its own is hidden
        going, coming = (self._library, room) if parts.is_drafting else (room, self._library)
        going.hide()
        coming.show()
        parts.status.counts.setVisible(not (parts.is_drafting or parts.detail.is_reading))
        parts.listing.is_resting = parts.is_drafting
        if not (parts.is_drafting or self.is_closed):  # the panes catch up
            parts.workspace.changed.emit(News(parts.workspace.overview, frozenset(), False))

    def _show_surroundings(self, shown: bool) -> None:
        if shown != self._top_bar.isHidden():
            return
        if not shown:
            self._pane_sizes = self.panes.sizes()
        surroundings: Sequence[QWidget] = (self._top_bar, self.parts.sidebar, self.parts.list_pane)
        for widget in surroundings:
            widget.setVisible(shown)
        if shown:
            self.panes.setSizes(self._pane_sizes)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.parts.returned_to.emit()
        super().changeEvent(event)

    @Action(Act.MAP, "Map", menus.VIEW, "M", checkable=True, on_toggle=True)
    def _show_map(self) -> None:
        shown = self.parts.actions[Act.MAP].isChecked()
        self.parts.actions[Act.FOCUS_MODE].setChecked(False)
        self.parts.map.setVisible(shown)
        if shown:
            sidebar, middle, detail = self._sizes_without_map = self.panes.sizes()
            wide = max(middle, (middle + detail) * 3 // 5)
            self.panes.setSizes([sidebar, wide, middle + detail - wide])
        else:
            self.panes.setSizes(self._sizes_without_map)

    def _restore_sizes(self) -> None:
        settings = self.parts.settings
        geometry = QByteArray.fromHex(settings.get("geometry", "").encode())
        if not self.restoreGeometry(geometry):
            self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(*_FIRST_SIZE)))
        if not self.panes.restoreState(QByteArray.fromHex(settings.get("panes", "").encode())):
            self.panes.setSizes(_FIRST_PANES)

    def _remember(self) -> None:
        parts = self.parts
        for passing in (Act.FOCUS_MODE, Act.MAP):  # these change the sizes only for a while
            parts.actions[passing].setChecked(False)
        states = {"geometry": self.saveGeometry(), "panes": self.panes.saveState()}
        parts.settings.set(workbench=parts.detail.dragged)
        parts.settings.set(**{name: bytes(state.data()).hex() for name, state in states.items()})
        here = place.Place(parts.listing.request, parts.listing.paper_id, parts.sidebar.switches)
        place.save(parts.workspace.folder, here)

    def save_notes(self) -> bool:
        parts = self.parts
        while parts.keys.is_waiting:  # the waiting keys may be a note's text
            parts.workspace.finder.wait()
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        parts.finish_composing()
        return parts.autosave.save_now()

    @Action(Act.QUIT, "Quit", menus.FILE, "Ctrl+Q", role=QAction.MenuRole.QuitRole)
    def _quit(self) -> None:
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.is_closed:
            return
        parts = self.parts
        asked_for = [task for task in parts.tasks.queue if task.lane in ("user", "downloads")]
        if asked_for and self.may_ask_on_closing:
            from reader.gui.dialogs.unsaved import agrees_to_stop

            if not agrees_to_stop(self, asked_for[0].label):
                event.ignore()
                return
        if not self.save_notes() and self.may_ask_on_closing:
            from reader.gui.dialogs.unsaved import agrees_to_quit

            if not agrees_to_quit(self, parts.autosave, parts.workspace):
                parts.autosave.save()
                event.ignore()
                return
        if self.is_closed:  # a waiting Ctrl+Q closed it during `save_notes`
            return
        self.is_closed = True
        if "detail" in vars(parts) and parts.detail.desk:
            parts.detail.desk.shut()
        if parts.draft:
            parts.draft.shut()
        self._remember()
        parts.listing.shut()
        parts.model.jobs.close()
        parts.tasks.close()
        if "commands" in vars(self):
            self.commands.sync.finish()
        parts.workspace.close()
        self.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Files, or a link from a browser.
        event.setAccepted(event.mimeData().hasUrls())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # never a move, which deletes the file
        event.accept()
        self.commands.additions.take(event.mimeData())
