"""What the library's PDFs add to a paper's page: its figures, its references, and who cites it."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, delayed, tr
from reader.gui.detail.figure_strip import FigureStrip
from reader.gui.detail.heading import INSET
from reader.gui.detail.page import Page
from reader.gui.look import STRETCH, IconButton, Theme, panel, row
from reader.gui.papers.listing import Listing
from reader.gui.works.citing import CitingList
from reader.pdf.facts import Source
from reader.pdf.structure import Part
from reader.records.paper import Paper
from reader.records.references import CitingSentence, Work
from reader.session import Session
from reader.session.overview import News


class _Facts(NamedTuple):
    source: Source | None
    figures: list[Part]
    references: tuple[int, int]  # how many there are, and how many of them the library has
    citing: list[CitingSentence]


def _facts_of(paper: Paper, session: Session) -> _Facts:
    """Only what has been read already, so that a page never waits for a PDF."""
    citing = session.citing_sentences(Work(paper.id, ""))
    if not (chosen := session.pdf_to_open(paper)):
        return _Facts(None, [], (0, 0), citing)
    pdf = chosen[0]
    figures = [each for each in session.stored_parts(pdf.sha256) or () if each.kind == "figure"]
    counts = session.reference_counts(pdf)
    return _Facts(Source.of(session.paths, pdf), figures, counts, citing)


class FromPdfs(QObject):
    def __init__(
        self, theme: Theme, workspace: Workspace, listing: Listing, actions: Actions, page: Page
    ) -> None:
        super().__init__(page)
        self._workspace, self._listing, self._page = workspace, listing, page
        self._shown_for: int | None = None
        self.strip = FigureStrip(theme, workspace, actions)
        self.references = actions.attach(
            Act.REFERENCES, IconButton(theme, "references", "", "link")
        )
        self._references_row = panel(row(2, self.references, STRETCH, spacing=0))
        self._references_row.hide()
        self.citing = CitingList(theme, workspace, actions, INSET)
        page.add_from_pdfs(self.strip, self._references_row, self.citing)
        self._soon = delayed(self, self._fetch)
        self._outdate()
        for changed in (listing.paper_changed, workspace.references_changed):
            changed.connect(self._outdate)
        workspace.changed.connect(self._follow_library)

    def _follow_library(self, news: News) -> None:
        if not self._listing.can_ignore(news):
            self._outdate()

    def _outdate(self) -> None:
        if self._shown_for not in (None, self._listing.paper_id):
            self._shown_for = None
            self._show(_Facts(None, [], (0, 0), []))
        self._soon.start(self._listing.quiet_ms)

    def _fetch(self) -> None:
        if (paper := self._listing.paper) is None:
            return

        def take(facts: _Facts | None) -> None:
            if facts and paper.id == self._listing.paper_id:
                self._show(facts)
                self._shown_for = paper.id

        def read(session: Session) -> _Facts | None:
            return _facts_of(paper, session) if paper.id == self._listing.paper_id else None

        self._workspace.read(read, take, is_slow=True)

    def _show(self, facts: _Facts) -> None:
        self.strip.show_figures(facts.source, facts.figures)
        count, known = facts.references
        if count:
            text = tr(
                "{count:,} {count:reference|references}, {known:,} in your library",
                count=count,
                known=known,
            )
            self.references.setText(text)
            self.references.setAccessibleName(text)
        self._references_row.setVisible(count > 0)
        self.citing.show_sentences(facts.citing, is_same_work=self._shown_for is not None)
