"""Why a suggested, related or full-text match is there, worked out only where it shows."""

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from reader.gui.core import Workspace, localised, tr
from reader.gui.look import shortened
from reader.gui.papers.listing import Listing
from reader.gui.papers.sections import Section
from reader.session import Session
from reader.session.views import Request
from reader.system import Message

_PASSAGE = 220  # characters


class Reasons(QObject):
    arrived = Signal()

    def __init__(self, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._known: dict[int, str] = {}
        self._asked: set[int] = set()
        self._wanted: list[int] = []
        self._passages: dict[int, str] = {}
        listing.rearranged.connect(self._outdate)
        listing.model.describe = lambda row: self.passage_at(row) or self.at(row)

    @property
    def _apply(self) -> bool:
        """Whether every row has a reason. Related papers have one in any case."""
        found = self._listing.found
        if found is None or found.works is not None:  # which show who cites them instead
            return False
        return found.request.view.is_ranked or found.request.is_for_you

    def _has_one(self, row: int) -> bool:
        model = self._listing.model
        is_listed = 0 <= row < len(model.ids) and model.kinds[row] != Section.OUTSIDE
        return is_listed and (self._apply or model.is_related(row))

    def on_show(self, row: int) -> str | None:
        """The reason that a row shows. Only the cursor's has one, or they would crowd the list."""
        return self.at(row) if row == self._listing.row else None

    def at(self, row: int) -> str | None:
        """A row's reason, which is "" until `arrived`, or None for a row that gets none."""
        if not self._has_one(row):
            return None
        ids = self._listing.model.ids
        # Its neighbours' too, so that a step to either has its reason in the first paint.
        for near in filter(self._has_one, (row, row + 1, row - 1)):
            if (paper_id := int(ids[near])) not in self._asked:
                self._asked.add(paper_id)
                if not self._wanted:
                    QTimer.singleShot(0, self, self._fetch)
                self._wanted.append(paper_id)
        return self._known.get(int(ids[row]), "")

    def passage_at(self, row: int) -> str | None:
        """The page and words of a match in the full text. The words follow with `arrived`."""
        found, ids = self._listing.found, self._listing.model.ids
        if not (found and found.hits and 0 <= row < len(ids)):
            return None
        if (hit := found.hits.get(paper_id := int(ids[row]))) is None:
            return None

        def keep(words: str) -> None:
            if self._listing.found and self._listing.found.request == found.request:
                self._passages[paper_id] = words
                self.arrived.emit()

        def read(session: Session) -> str:
            if found.request != self._listing.request:  # the next letter has been typed
                return ""
            return found.marker.passage(hit.text(session.paths), _PASSAGE, ("pdf",))

        if paper_id not in self._passages:
            self._passages[paper_id] = ""
            self._workspace.read(read, keep, is_slow=True)
        return f"{tr('p. {page}', page=hit.page)}  ·  {self._passages[paper_id]}"

    def _announce(self) -> None:
        self.arrived.emit()
        current = self._listing.selection.currentIndex()
        roles = [Qt.ItemDataRole.AccessibleDescriptionRole]
        self._listing.model.dataChanged.emit(current, current, roles)

    def _outdate(self, fresh: bool) -> None:
        self._asked.clear()
        if fresh:  # otherwise the old texts stay until they are replaced, so that none flickers
            self._known.clear()
            self._passages.clear()
        self.arrived.emit()

    def _fetch(self) -> None:
        ids, self._wanted = self._wanted, []
        if (found := self._listing.found) is None:
            return
        workspace, request, related = self._workspace, found.request, found.related
        is_related = np.isin(ids, found.related_ids)
        suggested = np.compress(~is_related, ids).tolist()

        def explain(session: Session) -> dict[int, list[str]]:
            alike = session.finder.reasons(request.view, suggested)
            return {i: _suggestion(request, *alike[i]) if i in alike else [] for i in suggested}

        def keep(reasons: dict[int, list[str]]) -> None:
            if request == self._listing.request:
                for paper_id, parts in reasons.items():
                    self._known[paper_id] = "  ·  ".join(map(localised, parts))
                if self._listing.paper_id in reasons:
                    self._announce()

        if suggested and self._apply:
            workspace.read(explain, keep)
        if related and (listed := np.compress(is_related, ids).tolist()):
            workspace.read(lambda _: related.reasons(listed), keep, is_slow=True)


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
