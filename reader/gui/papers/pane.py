"""The middle pane: the view's name and order, above the list or the reason that it is empty."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from reader.gui.actions import Act, Action, Actions, menus
from reader.gui.core import Workspace, localised, tr
from reader.gui.look import (
    STRETCH,
    IconButton,
    LineLabel,
    Theme,
    as_caption,
    as_tooltip,
    button,
    column,
    label,
    panel,
    row,
    shortened,
)
from reader.gui.look.flow import FlowLayout
from reader.gui.notes.autosave import Autosave
from reader.gui.papers.empty import EmptyList
from reader.gui.papers.listing import Listing
from reader.gui.papers.reasons import Reasons
from reader.gui.papers.table import PaperTable
from reader.records.tag_paths import abridged
from reader.session import views
from reader.session.finder import Found
from reader.session.views import LIST_ORDERS, ListOrder
from reader.system import Subject

if TYPE_CHECKING:
    from reader.gui.papers.found_notes import FoundNotes
    from reader.gui.papers.highlights_page.table import HighlightTable
    from reader.gui.papers.tag_note import TagNote

_MOST_TERMS_APART, _MOST_NAMES_SHOWN, _LONGEST_GLOSS = 3, 4, 240
_MOST_WORDS_REPEATED = 4
_LONGEST_PATH = 20  # characters of a nested tag that fit in the heading


def _correction(typed: str, corrected: str) -> str:
    """A short query is given whole. In a sentence, the words that changed would be lost."""
    before, after = typed.split(), corrected.split()
    if len(before) == len(after) > _MOST_WORDS_REPEATED and before != after:
        changed = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
        old, new = (shortened(" … ".join(words), 60) for words in zip(*changed, strict=True))
        return tr("Read “{typed}” as “{text}”", typed=old, text=new)
    return tr("Showing results for “{text}”", text=shortened(corrected, 120))


def _how_it_was_read(found: Found) -> str:
    lines = []
    known = [(chinese, english) for chinese, english in found.meanings.items() if english]
    if len(known) > _MOST_TERMS_APART:  # a sentence, whose terms must not crowd out the list
        terms = (f"{shortened(chinese, 30)} {english[0]}" for chinese, english in known)
        lines, known = [shortened(" · ".join(terms), _LONGEST_GLOSS)], []
    for chinese, english in known:
        more = ["…"] * (len(english) > _MOST_NAMES_SHOWN)
        names = " / ".join([*english[:_MOST_NAMES_SHOWN], *more])
        lines.append(f"{shortened(chinese, 30)} → {names}")
    if unknown := "、".join(term for term, english in found.meanings.items() if not english):
        fate = (
            tr("not in the glossary, so left out") if len(found.ids) else tr("not in the glossary")
        )
        lines.append(f"{shortened(unknown, 30)} → {fate}")
    if found.corrected:
        lines.insert(0, _correction(found.request.text, found.corrected))
    if found.unsearched:
        lines.append(
            tr("Still searching {count:,} more {count:paper|papers}…", count=found.unsearched)
        )
    return "\n".join(lines)


class ListPane(QWidget):
    detour_requested = Signal(object)  # View
    tag_note_built = Signal()
    found_note_chosen = Signal(str)  # its tag, or "" to choose from all
    highlights_built = Signal(object)  # HighlightTable
    cited_wanted = Signal()  # which `add_cited` answers

    def __init__(
        self,
        theme: Theme,
        workspace: Workspace,
        listing: Listing,
        actions: Actions,
        reasons: Reasons,
        autosave: Autosave,
    ) -> None:
        super().__init__()
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._actions = actions
        actions.add_all(self)
        self._autosave = autosave
        self._keys_wait = False
        self._tag_note: TagNote | None = None
        self.found_notes: FoundNotes | None = None  # until a search first finds a tag's note
        self.cited: QWidget | None = None  # the list of Cited by my papers, once it is shown
        self.table = PaperTable(theme, workspace, listing, reasons)
        self.empty = EmptyList(theme, actions)
        self._name = LineLabel("strong")
        self._order = IconButton(theme, "down", tr("Sort by"))
        self._order.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        orders = QMenu(self._order)
        declared = (each for each in actions.declared.values() if each.menu is menus.SORT)
        self._sorts = {each.value: actions[each.name] for each in declared}
        orders.addActions([self._sorts[order] for order in LIST_ORDERS])
        self._order.setMenu(orders)
        self.interest = actions.attach(
            Act.INTERESTS, IconButton(theme, "down", tr("All interests"))
        )
        self.interest.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.correction = label(role="muted", wrap=True)
        self.correction.setObjectName("howRead")
        self.correction.hide()
        self.as_typed = button(tr("Search as typed"), listing.search_as_typed, "link")
        self.as_typed.hide()
        how_read = row(self.correction, self.as_typed, spacing=0)
        how_read.setContentsMargins(0, 0, 7, 0)
        how_read.setStretchFactor(self.correction, 1)
        self.offer = QWidget()
        self.offer.hide()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(self.empty)
        self._back = actions.attach(Act.BACK, IconButton(theme, "back", tr("Go back"), text=False))
        self._name.setContentsMargins(8, 5, 0, 5)
        self.empty_trash = button(tr("Empty the Trash…"), actions[Act.EMPTY_TRASH].trigger, "link")
        self.empty_trash.hide()
        self._tag_tools = [
            actions.attach(name, IconButton(theme, icon, caption, text=False))
            for name, icon, caption in (
                (Act.TAG_NOTE, "note", tr("Write the tag’s note")),
                (Act.SHOW_HIGHLIGHTED, "highlight", tr("Highlights")),
                (Act.COMPARE, "table", tr("Compare papers")),
            )
        ]
        self.finished = actions.attach(Act.UNFOLD, IconButton(theme, "right", tr("Finished")))
        self._footer = panel(row(self.finished, STRETCH, margins=(6, 3)), "listFooter")
        self._footer.hide()
        self.follow_tools = row(spacing=0)  # filled once they are needed
        tools = (self.empty_trash, *self._tag_tools, self._order, self.interest)
        self._heading = heading = row(
            self._back, self._name, STRETCH, self.follow_tools, *tools, spacing=0, margins=(6, 4)
        )
        self._stack = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        above = (self.offer, panel(how_read, "howReadBar"), 3)
        self._column = column(*above, self._pages, self._footer, spacing=0)
        self._column.setStretchFactor(self._pages, 1)
        self._stack.addWidget(panel(self._column))
        layout = column(panel(heading, "listHeader"), self._stack, spacing=0)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.setMinimumWidth(280)
        self.setFocusProxy(self.table)
        self._follow_request()
        listing.requested.connect(self._follow_request)
        listing.delayed.connect(self._show_delay)
        for changed in (listing.rearranged, actions.keys_changed):
            changed.connect(self._follow_results)
        workspace.changed.connect(self._follow_request)  # for a tag's note, or a topic's Chinese

    @property
    def tag_note(self) -> "TagNote":
        if self._tag_note is None:
            from reader.gui.papers.tag_note import TagNote

            self._tag_note = TagNote(self._theme, self._workspace, self._listing, self._autosave)
            self._column.insertWidget(0, self._tag_note)
            self._tag_note.note.state.setContentsMargins(10, 0, 0, 0)  # clear of a long tag
            self._heading.insertWidget(3, self._tag_note.note.state)
            self._tag_note.follow_view()
            self.tag_note_built.emit()
        return self._tag_note

    @property
    def has_highlights(self) -> bool:
        return "highlights" in vars(self)

    @cached_property
    def highlights(self) -> "HighlightTable":
        """The page of highlights, which is built when it is first shown."""
        from reader.gui.papers.highlights_page.filter_bar import FilterBar
        from reader.gui.papers.highlights_page.table import HighlightTable

        table = HighlightTable(self._theme, self._listing, self._actions)
        self._pages.addWidget(table)
        self.filters = FilterBar(self._theme, self._workspace, self._listing, self._actions)
        self._column.insertWidget(0, self.filters)
        self.filters.follow_view()
        self.highlights_built.emit(table)
        return table

    def _show_tag_note(self) -> None:
        has_note = self._listing.request.view.tag in self._workspace.overview.tag_notes
        if self._tag_note or (has_note and self.isVisible()):
            self.tag_note.follow_view()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_tag_note()

    def hideEvent(self, event: QHideEvent) -> None:
        self._show_tag_note()

    def _build_found_notes(self) -> None:
        from reader.gui.papers.found_notes import FoundNotes

        self.found_notes = FoundNotes(self._theme, self._workspace, self._listing, self._actions)
        self._column.insertWidget(self._column.indexOf(self._pages), self.found_notes)
        self.found_notes.follow_results()
        self.found_notes.chosen.connect(self.found_note_chosen)

    def add_cited(self, table: QWidget, bar: QWidget) -> None:
        self.cited = table
        self._pages.addWidget(table)
        self.add_remark(bar)

    def add_remark(self, remark: QWidget) -> None:
        self._column.insertWidget(0, remark)

    def add_above(self, pane: QWidget) -> None:
        self._stack.insertWidget(0, pane)
        self._stack.setSizes([2000, 1000])

    def _fill_offer(self) -> None:
        """Build the offer to download ICML. This reads the catalogue, so it waits until needed."""
        from reader.sources import newest_year

        text = tr("These starter papers have model-written summaries in place of abstracts.")
        get = button(tr("Get all of ICML 2025"), self._actions[Act.GET_ICML].trigger, "primary")
        newest = tr("or ICML {year}", year=newest_year("icml"))
        buttons = FlowLayout(spacing=6)
        buttons.addWidget(get)
        buttons.addWidget(button(newest, self._actions[Act.GET_NEWEST_ICML].trigger, "link"))
        card = panel(column(label(text, wrap=True), buttons, margins=(12, 10)), "offer")
        self.offer.setLayout(column(5, card, spacing=0, margins=(8, 3)))

    @Action(Act.SORT_RELEVANCE, "Best match", menus.SORT, value="relevance")
    @Action(Act.SORT_TITLE, "Title", menus.SORT, value="title")
    @Action(Act.SORT_YEAR, "Year", menus.SORT, value="year")
    @Action(Act.SORT_ADDED, "Date added", menus.SORT, value="added")
    @Action(Act.SORT_CHANGED, "Last change", menus.SORT, value="changed")
    @Action(Act.SORT_FOR_YOU, "For you", menus.SORT, value="for_you")
    def _sort(self, order: ListOrder) -> None:
        self._listing.set_order(order)

    def _follow_request(self) -> None:
        request = self._listing.request
        tag = request.view.tag
        self._name.setText(abridged(tag, _LONGEST_PATH) if tag else localised(request.view.label))
        self._name.setToolTip(as_tooltip(tag))
        chosen = self._sorts[request.order]
        chosen.setChecked(True)
        has_words = bool(request.text.strip()) or request.view.is_saved_search
        is_by_time = request.view.kind in ("mine", "highlights")
        unsearched = tr("Latest first") if is_by_time else tr("Order of import")
        usual = tr("Best match") if has_words else unsearched
        is_queue = request.view.kind == "queue"
        self._actions[Act.SORT_RELEVANCE].setText(tr("Your order") if is_queue else usual)
        is_unsorted = request.order == "relevance" and not (has_words or is_queue or is_by_time)
        self._order.setText(tr("Sort") if is_unsorted else chosen.text())
        for tool in self._tag_tools:
            tool.setVisible(bool(request.view.tag))
        self._show_tag_note()
        self._order.setVisible(not request.view.is_ranked and request.view != views.NEW)
        self.interest.setVisible(request.view.kind == "for_you")
        name = (
            localised(Subject(request.interest.name)) if request.interest else tr("All interests")
        )
        self.interest.setText(as_caption(shortened(name, 24)))
        self._back.setVisible(request.view.is_detour)

    def _show_delay(self) -> None:
        self.correction.setText(
            tr("Searching… What you type is kept for the results.")
            if self._keys_wait
            else tr("Searching… The list below is from before.")
        )
        self.correction.show()
        self.as_typed.hide()

    def show_keys_waiting(self, waiting: bool) -> None:
        self._keys_wait = waiting
        if self.correction.isVisible() and not self._listing.is_current:
            self._show_delay()

    def _show_finished(self, found: Found) -> None:
        request, count = found.request, found.progress[0]
        is_shown = request.view.kind == "queue" and count > 0 and not request.text.strip()
        self._footer.setVisible(is_shown)
        if is_shown:
            self.finished.setText(tr("Finished ({count:,})", count=count))
            self.finished.set_icon("down" if request.unfolded else "right", "muted")

    def _follow_results(self) -> None:
        found = self._listing.found
        if found is None or found.request != self._listing.request:
            return
        self.correction.setText(_how_it_was_read(found))
        self.correction.setVisible(bool(self.correction.text()))
        self.as_typed.setVisible(bool(found.corrected))
        self.empty_trash.setVisible(found.request.view == views.TRASH and found.trashed > 0)
        self._show_finished(found)
        if found.tag_notes and self.found_notes is None:
            self._build_found_notes()
        at_start = found.request.view == views.ALL and not found.request.text
        is_offered = at_start and self._workspace.overview.has_summaries
        if is_offered and not self.offer.layout():
            self._fill_offer()
        self.offer.setVisible(is_offered)
        # An empty list's advice names actions and their keys, so at launch it waits for them.
        is_empty = not (len(self._listing.model.ids) or found.works) and self._actions.is_complete
        if found.works and self.cited is None:
            self.cited_wanted.emit()
        listed: QWidget = self.highlights if found.highlights else self.table
        listed = self.cited if self.cited and found.works is not None else listed
        page = self.empty if is_empty else listed
        if page is self.empty:
            self.empty.explain(found, self._workspace)
        if page is not self._pages.currentWidget():
            # Left to itself, the focus would fall into a text field and swallow the next keys.
            had_focus = self.hasFocus()
            self._pages.setCurrentWidget(page)
            self.setFocusProxy(page)
            if had_focus:
                page.setFocus()
