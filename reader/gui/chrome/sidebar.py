"""The sidebar: views with live counts."""

from dataclasses import replace

from PySide6 import QtGui
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
)

from reader.gui.chrome.sidebar_entries import Entry, entries
from reader.gui.chrome.sidebar_painting import EntryDelegate
from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Theme, as_tooltip, give_viewport
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.papers.listing import Listing
from reader.gui.papers.table import PAPERS_MIME_TYPE, dragged_ids
from reader.session import Session, views


class Sidebar(QListWidget):
    chosen = Signal()  # a view, by a click or Enter. The list should then get the focus
    papers_dropped = Signal(object, object)  # ids, Entry
    detour_requested = Signal(object)  # View
    comparison_requested = Signal(str)  # of a tag's papers
    menu_requested = Signal(object, QPoint)  # Entry

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, switches: list[str]
    ) -> None:
        super().__init__()
        give_viewport(self)
        self._workspace = workspace
        self.listing = listing
        self._view = listing.request.view
        self.switches = switches
        self.entries: list[Entry] = []
        self._marks_listed: frozenset[str] = frozenset()
        self.counts: dict[str, int] = {}
        self._matches: dict[str, int] | None = None  # `counts` during a search, and otherwise None
        self.drop_target: Entry | None = None
        self.setObjectName("sidebar")
        self.setAccessibleName(tr("Views"))
        self.setItemDelegate(EntryDelegate(theme, self, parent=self))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setMinimumWidth(160)
        self.setAcceptDrops(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._recount = delayed(self, self._count)
        self._rebuild()
        workspace.changed.connect(self._follow_library)
        workspace.model_changed.connect(self._follow_library)
        listing.requested.connect(self._follow_request)
        listing.rearranged.connect(lambda: self._recount.start(listing.quiet_ms))

    def _follow_library(self) -> None:
        self._rebuild()
        # The tag, search or topic that is on show may be gone.
        view, overview = self.listing.request.view, self._workspace.overview
        names = {"tag": [tag.name for tag in overview.tags], "search": list(overview.searches)}
        if self._workspace.has_model:
            names["topic"] = self._workspace.topics
        if view.label not in names.get(view.key.partition(":")[0], [view.label]):
            self.listing.set_view(views.ALL)

    def _rebuild(self) -> None:
        workspace, view = self._workspace, self.listing.request.view
        # A view that has been listed stays, or the rows under it would move as it is left.
        self._marks_listed |= workspace.overview.marks_in_use
        if view in views.LISTED_ONCE_USED:
            self._marks_listed |= {view.query}
        overview = replace(workspace.overview, marks_in_use=self._marks_listed)
        listed = entries(overview, workspace.large_topics, self.switches, view, self._matches)
        if listed == self.entries:
            return
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.entries = listed
        for entry in listed:
            item = QListWidgetItem(entry.label, self)
            if entry.search and entry.view:
                unread = tr("The count is of unread exact matches.")
                item.setToolTip(as_tooltip(f"{entry.view.query}\n{unread}"))
            elif len(entry.label) > 16:
                item.setToolTip(as_tooltip(entry.label))
        self._follow_view()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if any(each.counted not in (None, *self.counts) for each in listed):
            self._recount.start(self.listing.quiet_ms)

    def _follow_request(self) -> None:
        if self._view != self.listing.request.view:  # and not only the search text
            self._rebuild()
            self._follow_view()

    def _follow_view(self) -> None:
        self._view = self.listing.request.view
        for number, entry in enumerate(self.entries):
            if entry.view == self.listing.request.view:
                self.setCurrentRow(number)
        self.viewport().update()

    def _count(self) -> None:
        request = self.listing.request
        text = request.text
        queries = [
            each.counted for each in self.entries if each.topic is None and each.counted is not None
        ]
        has_topics = bool(self._workspace.large_topics)
        saved = {entry.counted or "" for entry in self.entries if entry.search}

        def count(session: Session) -> dict[str, int] | None:
            if text != self.listing.request.text:
                return None
            topics = session.finder.count_topics(text, request.corrects) if has_topics else {}
            by_query = {views.of_topic(name).query: count for name, count in topics.items()}
            return session.finder.count(request, queries, saved) | by_query

        def show(counts: dict[str, int] | None) -> None:
            if counts is None or text != self.listing.request.text:
                return
            if (now := (counts, counts if text.strip() else None)) != (self.counts, self._matches):
                self.counts, self._matches = now
                self._rebuild()
                self.scheduleDelayedItemsLayout()  # a topic's name wraps around its count

        self._workspace.read(count, show)

    def step(self, by: int) -> None:
        """Show the next or the previous view."""
        listed = [entry.view for entry in self.entries if entry.view]
        shown = self.listing.request.view
        place = listed.index(shown) + by if shown in listed else 0
        self.listing.set_view(listed[place % len(listed)])

    def _entry_at(self, point: QPoint) -> Entry | None:
        number = self.indexAt(point).row()
        return self.entries[number] if number >= 0 else None

    def _activate(self, entry: Entry) -> None:
        if entry.view:
            self.listing.set_view(entry.view)
            self.chosen.emit()
        else:
            number = self.entries.index(entry)
            self.switches = sorted({entry.toggles}.symmetric_difference(self.switches))
            self._rebuild()
            self.setCurrentRow(min(number, self.count() - 1))

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        entry = self._entry_at(event.position().toPoint())
        if entry and event.button() == Qt.MouseButton.LeftButton:
            self._activate(entry)

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self._activate(self.entries[self.currentRow()])
        elif not event.text():
            super().keyPressEvent(event)
            if view := self.entries[self.currentRow()].view:
                self.listing.set_view(view)

    def contextMenuEvent(self, event: QtGui.QContextMenuEvent) -> None:
        by_mouse = event.reason() == QtGui.QContextMenuEvent.Reason.Mouse
        if entry := self._entry_at(event.pos()) if by_mouse else self.entries[self.currentRow()]:
            self.menu_requested.emit(entry, event.globalPos())

    def dragEnterEvent(self, event: QtGui.QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PAPERS_MIME_TYPE))

    def dragMoveEvent(self, event: QtGui.QDragMoveEvent) -> None:
        entry = self._entry_at(event.position().toPoint())
        marks = (views.STARRED, views.UNREAD, views.READ, views.DISMISSED, views.TRASH)
        self._aim_at(entry if entry and (entry.tag or entry.view in marks) else None)
        event.setAccepted(self.drop_target is not None)

    def dragLeaveEvent(self, event: QtGui.QDragLeaveEvent) -> None:
        self._aim_at(None)

    def dropEvent(self, event: QtGui.QDropEvent) -> None:
        if self.drop_target:
            self.papers_dropped.emit(dragged_ids(event.mimeData()), self.drop_target)
            event.accept()
        self._aim_at(None)

    def _aim_at(self, entry: Entry | None) -> None:
        self.drop_target = entry
        self.viewport().update()
