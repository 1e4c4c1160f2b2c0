"""Why each suggested or related paper is there, worked out only for the papers on show."""

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from reader.gui.core.finder import Finder, Request
from reader.gui.core.i18n import localised
from reader.gui.core.workspace import Workspace
from reader.gui.look.widgets import shortened
from reader.gui.papers.listing import Listing
from reader.messages import Message


class Reasons(QObject):
    arrived = Signal()

    def __init__(self, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._known: dict[int, str] = {}
        self._asked: set[int] = set()
        self._wanted: list[int] = []
        listing.rearranged.connect(self._outdate)

    @property
    def apply(self) -> bool:
        """To every row. Related papers have theirs anyway."""
        found = self._listing.found
        return found is not None and (found.request.view.is_ranked or found.request.is_for_you)

    def at(self, row: int) -> str | None:
        """A row's reason, which is "" until `arrived`, or None if it is due none."""
        model = self._listing.model
        is_related = model.is_related(row)
        if not (is_related or self.apply) or not 0 <= row < len(model.ids):
            return None
        if (paper_id := int(model.ids[row])) not in self._asked:
            self._asked.add(paper_id)
            if not self._wanted:
                QTimer.singleShot(0, self, self._fetch)
            self._wanted.append(paper_id)
        return self._known.get(paper_id, "")

    def _outdate(self, fresh: bool) -> None:
        self._asked.clear()
        if fresh:  # otherwise the old texts stay until they are replaced, so that none flickers
            self._known.clear()
        self.arrived.emit()

    def _fetch(self) -> None:
        ids, self._wanted = self._wanted, []
        if (found := self._listing.found) is None:
            return
        workspace, request, related = self._workspace, found.request, found.related
        is_related = np.isin(ids, found.related_ids)
        suggested = np.compress(~is_related, ids).tolist()

        def explain(finder: Finder) -> dict[int, list[str]]:
            alike = finder.reasons(request.view, suggested)
            return {i: _suggestion(request, *alike[i]) if i in alike else [] for i in suggested}

        def keep(reasons: dict[int, list[str]]) -> None:
            if request == self._listing.request:
                for paper_id, parts in reasons.items():
                    self._known[paper_id] = "  ·  ".join(map(localised, parts))
                self.arrived.emit()

        if suggested and self.apply:
            workspace.finder.submit(explain, keep, workspace.failed.emit)
        if related and (listed := np.compress(is_related, ids).tolist()):
            workspace.relater.submit(lambda _: related.reasons(listed), keep, workspace.failed.emit)


def _suggestion(request: Request, title: str, shared: list[str]) -> list[str]:
    title, terms = shortened(title, 200), ", ".join(shared)
    if request.view.kind == "like_paper":
        return [Message("Shares: {terms}", terms=terms)] if terms else []
    like = (
        Message("Like your starred “{title}”", title=title)
        if request.is_for_you
        else Message("Like “{title}”", title=title)
    )
    # The terms come first, as there may be room for only the start.
    return [terms, like] if terms else [like]
