"""The sidebar: views with live counts."""

from dataclasses import replace

from PySide6 import QtGui
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from reader.gui.chrome.sidebar_entries import (
    OPEN_TOPICS,
    TAGS,
    Entry,
    entries,
    revealing,
    saved_count,
    venue_queries,
)
from reader.gui.chrome.sidebar_painting import EntryDelegate, end_of_icon
from reader.gui.core import Workspace, delayed, tr
from reader.gui.look import Theme, as_tooltip, give_viewport
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.papers.listing import Listing
from reader.gui.papers.table import PAPERS_MIME_TYPE, drag_as_chip, dragged_ids
from reader.records import tag_paths
from reader.session import Session, views
from reader.session.overview import News
from reader.session.tally import tallied
from reader.session.views import View

_TAG_MIME_TYPE = "application/x-abstract-reader-tag"
_TAKE_PAPERS = (views.MINE, views.STARRED, views.UNREAD, views.READ, views.DISMISSED, views.TRASH)
_EDGE = 24  # pixels within which a drag scrolls

_Venues = list[tuple[str, int | None]]


def _digits(counts: dict[str, int]) -> dict[str, int]:
    return {query: len(str(count)) for query, count in counts.items()}


class Sidebar(QListWidget):
    chosen = Signal()  # a view, by a click or Enter. The list should then get the focus
    papers_dropped = Signal(object, object)  # ids, Entry
    tag_dropped = Signal(object, str)  # its Entry, and its new parent's name or "" for none
    detour_requested = Signal(object)  # View
    comparison_requested = Signal(str)  # of a tag's papers
    menu_requested = Signal(object, QPoint)  # Entry

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, switches: list[str]
    ) -> None:
        super().__init__()
        give_viewport(self)
        self._theme = theme
        self.workspace = workspace
        self.listing = listing
        self._view = listing.request.view
        self.switches = switches
        self.entries: list[Entry] = []
        self._marks_listed: frozenset[str] = frozenset()
        self.counts: dict[str, int] = {}
        self._matches: dict[str, int] | None = None  # `counts` during a search, and otherwise None
        self._more_venues: _Venues = []  # that only the search brings into the sidebar
        self.drop_target: Entry | None = None
        self.dragged: Entry | None = None  # a tag
        self._pressed: tuple[QPoint, Entry] | None = None  # a tag, which may yet be dragged
        self._pointer = QPoint()
        self._edge_scroll = QTimer(self, interval=30)
        self._edge_scroll.timeout.connect(self._follow_drag)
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
        workspace.changed.connect(self._follow_news)
        workspace.model_changed.connect(self._follow_library)
        listing.requested.connect(self._follow_request)
        listing.rearranged.connect(lambda: self._recount.start(listing.quiet_ms))

    def _follow_news(self, news: News) -> None:
        if not self.listing.can_ignore(news):
            self._follow_library()

    def _follow_library(self) -> None:
        self._rebuild()
        if (view := self._successor(self.listing.request.view)) != self.listing.request.view:
            scrolled = self.verticalScrollBar().value()
            self.listing.set_view(view, self.listing.paper_id, keeps_tag=False)
            self.verticalScrollBar().setValue(scrolled)  # or tidying tags would lose the place
        self.viewport().update()  # a tag may have another colour

    def _successor(self, view: View) -> View:
        """The view or, if its tag, search or topic has changed or gone, the nearest one left."""
        workspace, overview = self.workspace, self.workspace.overview
        if name := view.tag or view.within_tag:
            parent = tag_paths.nearest(name, [tag.name for tag in overview.tags])
            if parent == name:
                return view
            if view.within_tag:
                return views.within(view, parent)
            return views.of_tag(parent) if parent else views.ALL
        if view.is_saved_search:
            query = overview.searches.get(view.label)
            return views.ALL if query is None else views.of_search(view.label, query)
        is_topic = view.key.startswith("topic:") and workspace.has_model
        return views.ALL if is_topic and view.label not in workspace.topics else view

    def _rebuild(self) -> None:
        workspace, view = self.workspace, self.listing.request.view
        # A view that has been listed stays, or the rows under it would move as it is left.
        self._marks_listed |= workspace.overview.marks_in_use
        self._marks_listed |= {v.query for v in views.LISTED_ONCE_USED if v.key == view.key}
        venues = list(dict.fromkeys(workspace.overview.venues + self._more_venues))
        overview = replace(workspace.overview, marks_in_use=self._marks_listed, venues=venues)
        listed = entries(overview, workspace.large_topics, self.switches, view, self._matches)
        if listed == self.entries:
            return
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.entries = listed
        for entry in listed:
            item = QListWidgetItem(entry.label, self)
            if entry.search and entry.view and self._matches is None:
                unread = tr("The count is of unread exact matches.")
                item.setToolTip(as_tooltip(f"{entry.view.query}\n{unread}"))
            elif entry.tag:
                item.setToolTip(as_tooltip(entry.tag.name))
            elif len(entry.label) > 16:
                item.setToolTip(as_tooltip(entry.label))
        self._describe()
        self._follow_view()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if {each.counted for each in listed} - {None, *self.counts}:
            self._recount.start(self.listing.quiet_ms)

    def _describe(self) -> None:
        """Tell a screen reader the counts and arrows, which are only painted."""
        for number, entry in enumerate(self.entries):
            count = self.counts.get(entry.counted) if entry.counted is not None else 0
            folds = entry.toggles and not entry.toggles.endswith(":all")  # "Show all" says it
            parts = (
                entry.tag and tr("Tag {name}", name=entry.tag.name),
                count and f"{count:,}",
                folds and (tr("Unfolded") if entry.is_open else tr("Folded")),
            )
            text = ", ".join(part for part in parts if part)
            self.item(number).setData(Qt.ItemDataRole.AccessibleDescriptionRole, text)

    def resizeEvent(self, event: QtGui.QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():  # Qt adjusts only to the height
            self.scheduleDelayedItemsLayout()

    def _follow_request(self) -> None:
        if self._view != self.listing.request.view:  # and not only the search text
            self.switches = revealing(self.listing.request.view.tag, self.switches)
            self._rebuild()
            self._follow_view()

    def _follow_view(self) -> None:
        self._view = self.listing.request.view
        for number, entry in enumerate(self.entries):
            if entry.shows(self._view):
                self.setCurrentRow(number)
        self.viewport().update()

    def _count(self) -> None:
        listing, found, request = self.listing, self.listing.found, self.listing.request
        text, is_search = request.text, bool(request.text.strip())
        if is_search and not listing.is_complete:
            return  # counted once, when all has come, or each number would change twice
        relates = is_search and listing.shows_related and not (found and found.unsearched)
        related = found.related if found and relates else None
        tags = [each.tag.name for each in self.entries if each.tag]
        saved = {saved_count(e.view.query, is_search) for e in self.entries if e.search and e.view}
        others = (e.counted for e in self.entries if e.topic is None and not (e.tag or e.search))
        queries = {query for query in others if query is not None} | saved
        has_topics = bool(self.workspace.large_topics) and OPEN_TOPICS in self.switches
        usual_venues = self.workspace.overview.venues
        may_be_hidden = is_search or self._matches is not None  # venues, which then have no entry

        def count(session: Session) -> tuple[dict[str, int], _Venues] | None:
            if text != listing.request.text:
                return None
            with tallied(session, request, relates, related) as tally:
                venues = [each for each in tally.venues() if each not in usual_venues]
                every = queries.union(venue_queries(usual_venues + venues) if may_be_hidden else ())
                counts = tally.of_queries(every, saved) | tally.of_tags(tags)
                return counts | (tally.of_topics() if has_topics else {}), venues

        def show(answer: tuple[dict[str, int], _Venues] | None) -> None:
            if answer is None or text != listing.request.text:
                return
            counts, venues = answer
            if is_search and found and request.subject[0] and request.view.query in counts:
                # The list keeps its related papers as they are marked, and takes on no others.
                counts[request.view.query] = len(found.rows)
            now = (counts, counts if is_search else None, venues)
            if now != (self.counts, self._matches, self._more_venues):
                is_as_wide = _digits(counts) == _digits(self.counts)
                self.counts, self._matches, self._more_venues = now
                self._rebuild()
                self._describe()
                self.viewport().update()
                if not is_as_wide:  # a name wraps around its count
                    self.scheduleDelayedItemsLayout()

        self.workspace.read(count, show, is_slow=relates)

    def step(self, by: int) -> None:
        """Show the next or the previous view."""
        listed = [entry.view for entry in self.entries if entry.view]
        keys, shown = [view.key for view in listed], self.listing.request.view.key
        place = keys.index(shown) + by if shown in keys else 0
        self.listing.set_view(listed[place % len(listed)], keeps_tag=False)

    def _entry_at(self, point: QPoint) -> Entry | None:
        number = self.indexAt(point).row()
        return self.entries[number] if number >= 0 else None

    def set_switches(self, switches: list[str]) -> None:
        self.switches = switches
        self._rebuild()
        self._recount.start(0)

    def _fold(self, entry: Entry) -> None:
        """Fold or unfold a row, which stays where it is and keeps the cursor."""
        number, scrolled = self.entries.index(entry), self.verticalScrollBar().value()
        self.set_switches(sorted({entry.toggles}.symmetric_difference(self.switches)))
        self.setCurrentRow(min(number, self.count() - 1))
        self.verticalScrollBar().setValue(scrolled)

    def _activate(self, entry: Entry) -> None:
        if entry.view:
            self.listing.set_view(entry.view)
            self.chosen.emit()
        else:
            self._fold(entry)

    def mousePressEvent(self, event: QtGui.QMouseEvent) -> None:
        point, self._pressed = event.position().toPoint(), None
        entry = self._entry_at(point)
        if entry is None or event.button() != Qt.MouseButton.LeftButton:
            return
        is_double = event.type() == event.Type.MouseButtonDblClick
        if entry.tag and entry.toggles and (is_double or point.x() < end_of_icon(entry)):
            self._fold(entry)
        else:
            self._pressed = (point, entry) if entry.tag else None
            self._activate(entry)

    def mouseDoubleClickEvent(self, event: QtGui.QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QtGui.QMouseEvent) -> None:
        if self._pressed and event.buttons():
            point, entry = self._pressed
            distance = (event.position().toPoint() - point).manhattanLength()
            # Twice the usual distance, as a hasty click must not move a tag into its neighbour.
            if distance > 2 * QApplication.startDragDistance():
                self._pressed, self.dragged = None, entry
                data = QMimeData()
                data.setData(_TAG_MIME_TYPE, b"")
                drag_as_chip(self, data, entry.label, self._theme)
                self.dragged = None
                self._end_drag()

    def keyPressEvent(self, event: QtGui.QKeyEvent) -> None:
        number = max(self.currentRow(), 0)
        entry, is_left = self.entries[number], event.key() == Qt.Key.Key_Left
        is_sideways = is_left or event.key() == Qt.Key.Key_Right
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self._activate(entry)
        elif is_sideways and (entry.tag or entry.is_heading) and entry.toggles:
            if entry.is_open == is_left:
                self._fold(entry)
            else:
                self._go_to(self._parent_of(number) if is_left else number + 1)
        elif is_left:
            self._go_to(self._parent_of(number))
        elif not event.text():
            super().keyPressEvent(event)
            self._go_to(self.currentRow())

    def _parent_of(self, number: int) -> int:
        depth = self.entries[number].depth
        return next((n for n in range(number, -1, -1) if self.entries[n].depth < depth), number)

    def _go_to(self, number: int) -> None:
        if 0 <= number < len(self.entries):
            self.setCurrentRow(number)
            if view := self.entries[number].view:
                self.listing.set_view(view, keeps_tag=False)

    def contextMenuEvent(self, event: QtGui.QContextMenuEvent) -> None:
        by_mouse = event.reason() == QtGui.QContextMenuEvent.Reason.Mouse
        if entry := self._entry_at(event.pos()) if by_mouse else self.entries[self.currentRow()]:
            self.menu_requested.emit(entry, event.globalPos())

    def takes_dragged(self, entry: Entry) -> bool:
        """Whether the papers, or the tag, that are being dragged can be dropped on a row."""
        if not (self.dragged and self.dragged.tag):
            return bool(entry.tag) or entry.view in _TAKE_PAPERS
        if not entry.tag:
            return entry.toggles == TAGS and self.dragged.depth > 0
        name, parent = self.dragged.tag.name, entry.tag.name
        is_there = tag_paths.path_of(self.dragged.name_in(parent)) == tag_paths.path_of(name)
        return not (is_there or tag_paths.is_within(parent, name))

    def dragEnterEvent(self, event: QtGui.QDragEnterEvent) -> None:
        event.setAccepted(bool(self.dragged) or event.mimeData().hasFormat(PAPERS_MIME_TYPE))

    def dragMoveEvent(self, event: QtGui.QDragMoveEvent) -> None:
        self._pointer = event.position().toPoint()
        self._edge_scroll.start()
        self._aim()
        event.setAccepted(self.drop_target is not None)

    def _follow_drag(self) -> None:
        bar, y = self.verticalScrollBar(), self._pointer.y()
        past_edge = min(y - _EDGE, 0) + max(y + _EDGE - self.viewport().height(), 0)
        bar.setValue(bar.value() + past_edge)
        self._aim()

    def _aim(self) -> None:
        entry = self._entry_at(self._pointer)
        self.drop_target = entry if entry and self.takes_dragged(entry) else None
        self.viewport().update()

    def dragLeaveEvent(self, event: QtGui.QDragLeaveEvent) -> None:
        self._end_drag()

    def dropEvent(self, event: QtGui.QDropEvent) -> None:
        if target := self.drop_target:
            if self.dragged:
                self.tag_dropped.emit(self.dragged, target.tag.name if target.tag else "")
            else:
                self.papers_dropped.emit(dragged_ids(event.mimeData()), target)
            event.accept()
        self._end_drag()

    def _end_drag(self) -> None:
        self._edge_scroll.stop()
        self.drop_target = None
        self.viewport().update()
