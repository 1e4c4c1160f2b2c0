"""Why each suggestion is there, worked out only for the papers on show."""

from PySide6.QtCore import QObject, QTimer, Signal

from reader.gui.core.i18n import tr
from reader.gui.core.workspace import Workspace
from reader.gui.look.widgets import shortened
from reader.gui.papers.listing import Listing


class Reasons(QObject):
    arrived = Signal()

    def __init__(self, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._known: dict[int, tuple[str, list[str]] | None] = {}
        self._asked: set[int] = set()
        self._wanted: list[int] = []
        listing.rearranged.connect(self._outdate)

    @property
    def apply(self) -> bool:
        found = self._listing.found
        return found is not None and (found.request.view.is_ranked or found.request.is_for_you)

    def of(self, paper_id: int) -> str:
        """The reason, or "" until `arrived`."""
        if self.apply and paper_id not in self._asked:
            self._asked.add(paper_id)
            if not self._wanted:
                QTimer.singleShot(0, self, self._fetch)
            self._wanted.append(paper_id)
        reason = self._known.get(paper_id)
        if reason is None:
            return ""
        title, terms = shortened(reason[0], 200), ", ".join(reason[1])
        if self._listing.request.view.kind == "like_paper":
            return tr("Shares: {terms}", terms=terms) if terms else ""
        like = (
            tr("Like your starred “{title}”", title=title)
            if self._listing.request.is_for_you
            else tr("Like “{title}”", title=title)
        )
        # The terms come first, as there may be room for only the start.
        return f"{terms}  ·  {like}" if terms else like

    def _outdate(self, fresh: bool) -> None:
        self._asked.clear()
        if fresh:  # otherwise the old texts stay until they are replaced, so that none flickers
            self._known.clear()
        self.arrived.emit()

    def _fetch(self) -> None:
        ids, self._wanted = self._wanted, []
        request = self._listing.request

        def keep(found: dict[int, tuple[str, list[str]]]) -> None:
            if request == self._listing.request:
                self._known.update({paper_id: found.get(paper_id) for paper_id in ids})
                self.arrived.emit()

        workspace = self._workspace
        workspace.finder.submit(
            lambda finder: finder.reasons(request.view, ids), keep, workspace.failed.emit
        )
