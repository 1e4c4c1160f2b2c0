"""The pieces of one window, built and handed to the commands that act on them."""

from PySide6.QtWidgets import QMainWindow

from reader.gui.actions.menu_bar import Actions
from reader.gui.chrome.notices import Notices
from reader.gui.chrome.search_box import SearchBox
from reader.gui.chrome.sidebar import Sidebar
from reader.gui.chrome.status_line import StatusLine
from reader.gui.core.settings import Settings
from reader.gui.core.tasks import Task, Tasks
from reader.gui.core.workspace import Workspace
from reader.gui.detail.pane import DetailPane
from reader.gui.look.theme import Theme
from reader.gui.notes.drafts import Drafts
from reader.gui.papers.listing import Listing
from reader.gui.papers.pane import ListPane
from reader.gui.papers.reasons import Reasons
from reader.gui.place import Place


class Parts:
    def __init__(
        self, window: QMainWindow, theme: Theme, workspace: Workspace, place: Place
    ) -> None:
        self.window = window
        self.theme = theme
        self.workspace = workspace
        # First, so that the papers are being fetched while the widgets are built.
        self.listing = listing = Listing(workspace, place.request, place.paper_id)
        self.settings = Settings()
        self.tasks = Tasks()
        self.drafts = Drafts(workspace)
        self.actions = actions = Actions(window, self.settings, listing.catch_up)
        reasons = Reasons(workspace, listing)
        self.search_box = SearchBox(theme, workspace)
        self.sidebar = Sidebar(theme, workspace, listing, place.sidebar_switches)
        self.list_pane = ListPane(theme, workspace, listing, actions, reasons)
        self.detail = DetailPane(theme, workspace, listing, actions, self.drafts, reasons)
        self.status = StatusLine(listing, self.tasks)
        self.notices = Notices(theme, window)

    def start_after_saving(self, task: Task) -> None:
        """For a task that reads the library, and must see what was just typed or marked."""
        self.drafts.save()
        self.workspace.write(lambda writer: None, lambda _: self.tasks.add(task))

    def focus_list(self) -> None:
        """Give the keys back to the list, or in focus mode to the page that stands in for it."""
        (self.detail.page if self.list_pane.isHidden() else self.list_pane).setFocus()
