"""What the list holds: the request, and its results as they come and change."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from reader.gui.core import Settings, Workspace, delayed
from reader.gui.papers import stable_order
from reader.gui.papers.cursor import Cursor
from reader.gui.papers.model import PaperModel
from reader.gui.papers.sections import Section, Sections
from reader.search.marker import Marker, marker_for
from reader.search.query import CITATION_FIELDS
from reader.session import Session, without_marks
from reader.session.finder import Finder, Found, Ids
from reader.session.overview import News
from reader.session.views import CITED, HIGHLIGHTED, ListOrder, Request, View, within
from reader.system import ReaderError

_NO_MARKS = marker_for("")
_PATIENCE_MS = 250
_QUIET_MS, _TYPING_PAUSE_MS = 40, 250


class Listing(Cursor):
    """The state that every pane follows. New results never take the cursor from its paper."""

    requested = Signal()  # the view, text or order changed
    about_to_rearrange = Signal()
    rows_placed = Signal(bool)  # before the other panes follow, so that the list is painted first
    rearranged = Signal(bool)  # both tell whether these are another request's results
    delayed = Signal()  # an answer is slow to come
    reread = Signal()  # the current paper was read again, as the library changed
    search_failed = Signal()

    def __init__(self, workspace: Workspace, request: Request, paper_id: int | None) -> None:
        super().__init__(PaperModel(workspace))
        self._workspace = workspace
        self.request = request
        self.found: Found | None = None
        # The request's first full answer. Marks count in a search, but must not reshuffle it.
        self._first: Found | None = None
        self._sections = Sections()
        self._wanted = paper_id  # where the cursor goes when the request's results arrive
        self._places: dict[str, int | None] = {}
        self._asked = self._answered = 0
        self._typed_at = 0.0
        # Both are set by the panes. A paper stays listed while its note or tag is being typed.
        self.is_typing: Callable[[], bool] = bool
        self.is_searching: Callable[[], bool] = bool  # the search box has the focus
        self.is_resting = False  # a draft is in its place
        self.shows_related = Settings().get("related", True)
        self._may_have_lost_papers = self._has_failed = False
        self._holding = False  # some row no longer matches, and stays as the user is on it
        self._letting_go = False  # a held row may leave, although it is selected
        self._tidy = delayed(self, self._drop_rows_left_behind)
        self._more = delayed(self, self._find_more)
        self._patience = delayed(self, self.delayed, _PATIENCE_MS)
        workspace.changed.connect(self._follow_library)
        workspace.model_changed.connect(self.rank_again)
        workspace.references_changed.connect(self._follow_references)
        self.refresh()

    @property
    def marker(self) -> Marker:
        return self.marker_at(self.row)

    def marker_at(self, row: int) -> Marker:
        if self.found and self.found.related and self.model.is_related(row):
            return self.found.related.marker
        is_outside = self.model.headings.get(row) == Section.OUTSIDE
        return self.found.marker if self.found and not is_outside else _NO_MARKS

    def shut(self) -> None:
        """As the window closes."""
        for timer in (self._tidy, self._more, self._patience):
            timer.stop()

    @property
    def is_on_its_way(self) -> bool:
        return not (self.is_current or self._has_failed)

    @property
    def is_current(self) -> bool:
        """Whether the list is the one that was last asked for."""
        if self.found is None or self.found.request != self.request:
            return False
        return (
            self.paper is not None
            or self.is_aside
            or not (self._may_have_lost_papers or self.found.unsearched)
        )

    @property
    def is_complete(self) -> bool:
        """Whether the list is the one asked for, with any related papers that it is to have."""
        found = self.found
        is_answer = found is not None and found.request == self.request
        return is_answer and not (found and self.shows_related and found.lacks_related)

    @property
    def quiet_ms(self) -> int:
        """How long work on the side should wait, so that it is never in the next key's way."""
        since_typed = round(1000 * (time.monotonic() - self._typed_at))
        return max(_TYPING_PAUSE_MS - since_typed, _QUIET_MS)

    def set_text(self, text: str) -> None:
        self._typed_at = time.monotonic()
        # Clearing the search keeps the paper that it led to.
        if text != self.request.text:
            request = replace(self.request, text=text, corrects=True)
            self.go_to(request, None if text.strip() else self.cursor_id)

    def search_as_typed(self) -> None:
        """Turn off spelling correction until the search text changes."""
        self.go_to(replace(self.request, corrects=False), None)

    def set_view(self, view: View, paper_id: int | None = None, *, keeps_tag: bool = True) -> None:
        """Asked for from a tag, the highlights or the cited works are those of the tag."""
        if keeps_tag and view in (HIGHLIGHTED, CITED):
            view = within(view, self.request.view.tag)
        self._places[self.request.view.key] = self.cursor_id
        self.go_to(replace(self.request, view=view), paper_id or self._places.get(view.key))

    def set_order(self, order: ListOrder) -> None:
        self.go_to(replace(self.request, order=order), None)

    def set_unfolded(self, unfolded: bool) -> None:
        self.go_to(replace(self.request, unfolded=unfolded), self.cursor_id)

    def go_to(self, request: Request, paper_id: int | None) -> None:
        if request != self.request:
            self.request, self._wanted = request, paper_id
            self.refresh()
            self._patience.start()
            self.requested.emit()
            self._set_whereabouts(None, False)

    def _follow_references(self) -> None:
        view = self.request.view
        typed = f"{view.query} {self.request.text}".lower()
        if view.kind == "cited" or any(f"{name}:" in typed for name in CITATION_FIELDS):
            self.refresh()

    def rank_again(self) -> None:
        self._first = None
        self.refresh()

    def refresh(self) -> None:
        request = self.request
        first = self._first if self._first and self._first.request == request else None
        # Related papers that are on show are replaced in the same step, or they would blink.
        is_whole = self.found is not None and self.found.request == request and self.found.related

        def find(finder: Finder) -> Found:
            found = finder.find(request)
            if first and request.is_by_match:
                return replace(found, ids=stable_order.in_order_of(first.ids, found.ids))
            return found

        def relate(found: Found, finder: Finder) -> Found:
            if first and first.related and not first.awaits_model:
                return finder.with_same_related(found, first.related)
            return finder.with_related(found)

        def take(found: Found) -> None:
            if self.shows_related and found.lacks_related and (is_whole or not len(found.rows)):
                self._ask(partial(relate, found), self._show, is_slow=True)
            else:
                self._show(found)

        self._ask(find, take)

    def _find_more(self) -> None:
        """Search what the first answer skipped: unindexed papers, and then related ones."""
        if (found := self.found) is None:
            return
        if found.unsearched:
            self._ask(lambda finder: finder.find_more(found.request), self._show)
        else:
            self._ask(lambda finder: finder.with_related(found), self._append, is_slow=True)

    def _ask(
        self, job: Callable[[Finder], Found], take: Callable[[Found], None], is_slow: bool = False
    ) -> None:
        self._asked += 1
        self._has_failed = False
        self._more.stop()
        number = self._asked

        def find(session: Session) -> Found | None:
            return job(session.finder) if number == self._asked else None

        def show(found: Found | None) -> None:
            if found and number == self._asked:  # never an outdated answer
                self._answered = number
                take(found)

        def failed(error: ReaderError) -> None:
            self._workspace.failed.emit(error)
            if number == self._asked and not self.is_current:
                self._has_failed = True
                self.search_failed.emit()

        self._workspace.read(find, show, failed, is_slow=is_slow)

    def go_on(self) -> None:
        """Go to the next paper. At the list's end, drop the rows that no longer match the view."""
        if self.is_away:
            self.visit(None)
        elif self.selected_count == 1 and self.steps_itself(1):
            return
        elif not self.is_at_end:
            self.move_to(int(self._selected_rows()[-1]) + 1)
        else:
            self._letting_go = True
            self._tidy.start(0)

    def reveal(self, paper_id: int) -> None:
        """Go to a paper. One that is not in this view joins it until the user moves on."""
        row = self.model.row_of(paper_id)
        if row is None:
            row = max(self.row, 0)
            self._rearrange(np.insert(self.model.ids, row, paper_id), row, [row], fresh=False)
            row = self.row
            self._holding = True
        self._letting_go = False
        self.move_to(row)

    def _keep(self, found: Found) -> None:
        self._sections.note(found, fresh=not self.found or found.request != self.found.request)
        self.found, first = found, self._first
        if first is None or first.request != found.request or first.related is None:
            self._first = None if found.unsearched else found

    def _show(self, found: Found) -> None:
        fresh = self.found is None or found.request != self.found.request
        is_filling = self.found is not None and self.found.unsearched > 0
        starts_over = fresh or (is_filling and self.is_searching() and self.row < 1)
        if not starts_over and self._first is None and found.request.is_by_match:
            found = self._ranked_below_cursor(found)
        self._keep(found)
        self._patience.stop()
        if found.unsearched or (self.shows_related and found.lacks_related):
            self._more.start(self.quiet_ms)
        if not starts_over:
            self._merge(found, is_filling)
            return
        self._holding = self._letting_go = self._may_have_lost_papers = False
        ids, wanted = found.rows, self._wanted
        if self.paper and self.is_typing() and not self.is_visiting:
            wanted = self.paper.id
            self._holding = wanted not in ids
            ids = np.insert(ids, 0, wanted) if self._holding else ids
        rows = np.flatnonzero(ids == (wanted or 0))
        row = int(rows[0]) if len(rows) else 0
        self._rearrange(ids, row, [row], fresh=True)

    def _ranked_below_cursor(self, found: Found) -> Found:
        """A new ranking moves only the rows ahead, as a match above the cursor would go unseen."""

        def ranked(ids: Ids) -> Ids:
            return stable_order.keeping_head(self.model.ids, ids, ids[:0], self.row)

        related = found.related and found.related._replace(ids=ranked(found.related.ids))
        return replace(found, ids=ranked(found.ids), related=related)

    def _append(self, found: Found) -> None:
        self._keep(found)
        old = self.model.ids
        ids = np.append(old, found.related_ids[~np.isin(found.related_ids, old)])
        row, rows = max(self.row, 0), self._selected_rows()
        self._rearrange(ids, row, rows if len(rows) else [row], fresh=False)

    def _merge(self, found: Found, is_filling: bool = False) -> None:
        """Take in the same request's new results."""
        old, row = self.model.ids, self.row
        selected = old[self._selected_rows()]
        held = selected[:0] if self._letting_go or self.is_aside else selected
        held = held[np.isin(held, found.present, kind="table")]
        if not self.shows_related:
            held = held[self._sections.of(held) != Section.RELATED]
        self._may_have_lost_papers = False
        if self.paper and self.is_typing() and not self.is_away:
            held = np.union1d(held, [self.paper.id])
        new = found.rows
        if found.request.shifts or is_filling:
            ids = stable_order.keeping_head(old, new, held, row)
        else:
            held = held[~np.isin(held, new)]
            ids = stable_order.holding(old, new, held)
        self._holding = len(ids) > len(new)
        if len(still_there := np.flatnonzero(ids == (self.cursor_id or 0))):
            row = int(still_there[0])
        else:
            row = min(int(np.isin(old[: max(row, 0)], ids).sum()), len(ids) - 1)
        rows = np.flatnonzero(np.isin(ids, selected))
        self._rearrange(ids, row, rows if len(rows) else [row], fresh=False)

    def _rearrange(self, ids: Ids, row: int, rows: Ids | list[int], *, fresh: bool) -> None:
        self.about_to_rearrange.emit()
        if not fresh and len(ids):  # a row may have been added, or kept, amid another section
            order = self._sections.order(ids)
            places = np.argsort(order, kind="stable")
            ids, row, rows = ids[order], int(places[row]), np.sort(places[rows])
        model, kinds = self.model, self._sections.of(ids)
        if fresh or not (np.array_equal(ids, model.ids) and np.array_equal(kinds, model.kinds)):
            self._set_rows(ids, kinds, row, np.asarray(rows))
        self.rows_placed.emit(fresh)
        self._follow_cursor()
        self.rearranged.emit(fresh)
        self.selection_changed.emit()

    def _follow_selection(self) -> None:
        if not self._rearranging:
            self._letting_go = False
            super()._follow_selection()
            if self._holding:
                self._tidy.start(0)

    def _drop_rows_left_behind(self) -> None:
        if QGuiApplication.mouseButtons():  # rows must not slide under a click, nor a double one
            self._tidy.start(QGuiApplication.styleHints().mouseDoubleClickInterval())
        elif self.found and self._asked == self._answered:
            self._merge(self.found)

    def can_ignore(self, news: News) -> bool:
        """Whether this is only a draft being saved, which the hidden panes need not follow."""
        return self.is_resting and news.ids == frozenset() and not news.papers_changed

    def _follow_library(self, news: News) -> None:
        if self.can_ignore(news):
            return
        self.model.forget(news.ids)
        self._may_have_lost_papers |= news.papers_changed
        if news.papers_changed:
            self._first = None
        if self.paper and self.is_typing() and self._current() is None:
            # It was deleted elsewhere. Saving the note brings back the paper and that text.
            self.model.keep(replace(without_marks(self.paper), note=self.paper.note))
        self._follow_cursor()
        self.reread.emit()
        self.refresh()
