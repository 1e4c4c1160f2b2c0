"""Detours to similar papers and to a selection on the map, and the way back from them."""

from reader.gui.core.finder import Request, View
from reader.gui.core.i18n import tr
from reader.gui.papers import views
from reader.gui.parts import Parts
from reader.markup import plain_text


class Exploring:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._trail: list[tuple[Request, int | None]] = []
        parts.actions.bind(more_like=self._more_like, back=self._back)
        parts.detail.page.similar.opened.connect(self._more_like)
        parts.list_pane.detour_requested.connect(self._detour)
        parts.sidebar.detour_requested.connect(self._detour)

    def _more_like(self, paper_id: int | None = None) -> None:
        """A similar paper opens among the others, so that the next keys go through those."""
        if paper := self._parts.listing.paper:
            self._detour(views.like_paper(paper.id, plain_text(paper.title)), paper_id)

    def _detour(self, view: View, paper_id: int | None = None) -> None:
        listing = self._parts.listing
        on_map = view.key == "picked"
        if not (on_map and listing.request.view.key == view.key):
            self._trail.append((listing.request, listing.paper_id))
        # What was typed narrows a selection on the map, but would hide most similar papers.
        text = listing.request.text if on_map else ""
        self._parts.focus_list()
        listing.go_to(Request(view, text, listing.request.order), paper_id)

    def _back(self) -> None:
        if self._trail:
            self._parts.listing.go_to(*self._trail.pop())
        else:
            self._parts.status.tell(tr("There is nowhere to go back to."))
