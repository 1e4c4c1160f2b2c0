"""The papers nearest to the current one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, delayed, tr
from reader.gui.detail.heading import INSET
from reader.gui.detail.paper_link import PaperLink
from reader.gui.look import STRETCH, Theme, button, column, label, row
from reader.gui.papers.listing import Listing
from reader.records.paper import Paper
from reader.session import Session
from reader.session.overview import News

_SHOWN = 5


class SimilarList(QWidget):
    opened = Signal(int)

    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._listing = listing
        self._shown_for: int | None = None
        self.links = [PaperLink(theme) for _ in range(_SHOWN)]
        for link in self.links:
            link.clicked.connect(lambda *_, it=link: self._open(it))
        more = button(tr("See more"), actions[Act.MORE_LIKE].trigger, "link")
        heading = row(INSET, label(tr("Similar papers"), "section"), STRETCH, more, spacing=0)
        self.setLayout(column(heading, *self.links, spacing=0))
        self.hide()
        self._soon = delayed(self, self._fetch)
        self._outdate()
        for changed in (listing.paper_changed, workspace.model_changed):
            changed.connect(self._outdate)
        workspace.changed.connect(self._follow_library)

    def _follow_library(self, news: News) -> None:
        if not self._listing.can_ignore(news):
            self._outdate()

    def _open(self, link: PaperLink) -> None:
        if link.paper:
            self.opened.emit(link.paper.id)

    def _outdate(self) -> None:
        if self._shown_for != self._listing.paper_id or not self._workspace.has_model:
            self.hide()
        if self._workspace.has_model:
            self._soon.start(self._listing.quiet_ms)

    def _fetch(self) -> None:
        paper_id = self._listing.paper_id

        def find(session: Session) -> list[Paper]:
            return session.similar_papers(paper_id or 0, _SHOWN)

        def show(papers: list[Paper]) -> None:
            if paper_id == self._listing.paper_id:
                self._shown_for = paper_id
                for number, link in enumerate(self.links):
                    link.show_paper(papers[number] if number < len(papers) else None)
                self.setVisible(bool(papers))

        self._workspace.read(find, show)
