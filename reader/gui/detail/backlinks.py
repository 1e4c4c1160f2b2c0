"""The papers and tags whose notes link to the current paper."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reader.gui.core import Workspace, delayed, tr
from reader.gui.detail.heading import INSET
from reader.gui.detail.paper_link import PaperLink
from reader.gui.look import IconButton, Theme, button, column, discard, label, row, shortened
from reader.gui.papers.listing import Listing
from reader.session import Session

_DELAY_MS = 100  # the list's own search goes first
_SHOWN_AT_FIRST = 10


class Backlinks(QWidget):
    paper_opened = Signal(int)
    tag_opened = Signal(str)

    def __init__(self, theme: Theme, workspace: Workspace, listing: Listing) -> None:
        super().__init__()
        self._theme = theme
        self._workspace = workspace
        self._listing = listing
        self._sources: dict[int, list[int | str]] = {}
        self._shown: list[int | str] = []
        self.rows: list[QWidget] = []
        self._column = column(8, row(INSET, label(tr("Linked from"), "section")), 4, spacing=0)
        self.setLayout(self._column)
        self.hide()
        self._soon = delayed(self, self._fetch, _DELAY_MS)
        self._soon.start()
        workspace.changed.connect(lambda news: self._follow_library(news.papers_changed))
        listing.paper_changed.connect(self._follow_paper)

    def _follow_library(self, titles_changed: bool) -> None:
        if titles_changed and self._shown:
            self._show(_SHOWN_AT_FIRST)
        self._soon.start()

    def _fetch(self) -> None:
        def keep(sources: dict[int, list[int | str]]) -> None:
            self._sources = sources
            self._follow_paper()

        self._workspace.read(Session.backlinks, keep)

    def _follow_paper(self) -> None:
        if (sources := self._sources.get(self._listing.paper_id or 0, [])) != self._shown:
            self._shown = sources
            self._show(_SHOWN_AT_FIRST)

    def _show(self, most: int) -> None:
        for old in self.rows:
            discard(old)
        self.rows = [self._row(source) for source in self._shown[:most]]
        if (count := len(self._shown)) > most:
            everything = tr("Show all {count:,}", count=count)
            self.rows.append(button(everything, lambda: self._show(count), "link"))
        for new in self.rows:
            self._column.addWidget(new)
        self.setVisible(bool(self.rows))

    def _row(self, source: int | str) -> QWidget:
        if isinstance(source, str):
            tag = IconButton(self._theme, "tag", shortened(source, 40))
            tag.clicked.connect(lambda: self.tag_opened.emit(source))
            return tag
        link = PaperLink(self._theme)
        link.setParent(self)
        link.show_paper(next(iter(self._workspace.papers([source])), None))
        link.clicked.connect(lambda: self.paper_opened.emit(source))
        return link
