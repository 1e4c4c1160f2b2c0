"""The tag's papers beside its draft: all, those not cited yet, or those that have some words."""

from collections.abc import Collection, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from reader.gui.actions import Act, Actions
from reader.gui.core import Workspace, tr
from reader.gui.detail.highlight_words import matching
from reader.gui.draft.source_list import Source, SourceList
from reader.gui.look import Theme, column, label, named, panel, row
from reader.gui.look.fields import ENTER_KEYS
from reader.search.marker import marker_for
from reader.session import Session
from reader.session.drafts import TagPapers, papers_of_tag
from reader.session.overview import News

_LONGEST_SEARCH = 300


class TagPaperPanel(QWidget):
    def __init__(self, theme: Theme, workspace: Workspace, actions: Actions) -> None:
        super().__init__()
        self._workspace = workspace
        self._tag = ""
        self._papers = TagPapers([], [], {})
        self._cited: Collection[int] = frozenset()
        self._asked = 0
        self._shown: object = None  # what the list was last asked to show
        self._marker = marker_for("")
        self.field = named(tr("Filter the papers"), QLineEdit(maxLength=_LONGEST_SEARCH))
        self.field.setPlaceholderText(tr("Filter the papers"))
        self.field.setClearButtonEnabled(True)
        self.not_cited = actions.describe(Act.NOT_CITED, QCheckBox())
        self.not_cited.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.not_cited.clicked.connect(self._list)
        self.not_cited.hide()  # until the papers are counted
        self.list = SourceList(theme, workspace, tr("The tag’s papers"), is_brief=False)
        self.empty = label(role="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.empty.setContentsMargins(24, 32, 24, 0)
        self.empty.hide()
        heading = panel(row(self.field, self.not_cited, spacing=12, margins=(10, 6)), "listHeader")
        layout = column(heading, self.empty, self.list, spacing=0)
        layout.setStretchFactor(self.list, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.list)
        self.field.textChanged.connect(self._fetch)
        workspace.changed.connect(self._follow_library)

    def has(self, paper_id: int) -> bool:
        return paper_id in self._papers.every

    def show_tag(self, tag: str) -> None:
        """With "", it rests."""
        if tag != self._tag:
            self._tag, self._papers = tag, TagPapers([], [], {})
            self.list.show_sources([])
            self.not_cited.setChecked(False)
            self.field.clear()
            self._fetch()

    def show_cited(self, cited: Collection[int]) -> None:
        if cited != self._cited:
            self._cited = cited
            self.list.show_cited(cited)
            (self._list if self.not_cited.isChecked() else self._count)()

    def _follow_library(self, news: News) -> None:
        if news.ids is None or news.ids:  # saving the draft itself changes no paper
            self._fetch()

    def _fetch(self) -> None:
        self._asked += 1
        asked, tag, sought = self._asked, self._tag, self.field.text()

        def find(session: Session) -> TagPapers | None:
            return papers_of_tag(session, tag, sought) if asked == self._asked else None

        def show(papers: TagPapers | None) -> None:
            if papers and asked == self._asked:
                self._papers, self._marker = papers, marker_for(sought)
                self._list()

        if tag:
            self._workspace.read(find, show)

    def _sources(self) -> Iterator[Source]:
        hidden = self._cited if self.not_cited.isChecked() else ()
        for paper_id in self._papers.matching:
            if paper_id not in hidden:
                yield Source(paper_id)
                if highlights := self._papers.highlights.get(paper_id):
                    found = matching(highlights, self._marker) if self._marker.has_words else []
                    yield from (Source(paper_id, each) for each in found or highlights)

    def _list(self) -> None:
        before, self._shown = (
            self._shown,
            (self._tag, self.field.text(), self.not_cited.isChecked()),
        )
        self.list.show_sources(
            list(self._sources()), None if before == self._shown else self._marker
        )
        if not self._papers.every:
            self.empty.setText(
                tr("Papers with this tag stand here, with their notes and highlights.")
            )
        elif self.field.text().strip():
            self.empty.setText(tr("No paper here has these words."))
        else:
            self.empty.setText(tr("The draft cites every paper of the tag."))
        self.empty.setVisible(not self.list.sources)
        self._count()

    def _count(self) -> None:
        every = self._papers.every
        count = len(every) - len(frozenset(self._cited).intersection(every))
        self.not_cited.setText(
            tr("Not cited: {count:,} of {total:,}", count=count, total=len(every))
        )
        self.not_cited.setVisible(bool(every))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter and Down lead from the filter to what it has found."""
        if self.field.hasFocus() and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self._workspace.finder.wait(1)  # or the next Enter would cite a paper from before
            self.list.setFocus()
        else:
            super().keyPressEvent(event)
