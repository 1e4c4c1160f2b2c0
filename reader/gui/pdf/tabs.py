"""Which PDFs are open, and which of them were last on show. It is kept across a restart."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from reader.gui.core import Workspace, delayed, library_settings
from reader.markup import plain_text
from reader.session.overview import News

MOST_TABS = 20  # beyond these, the one that was unused for longest closes
_SAVE_AFTER_MS = 500  # so that no page waits for the disk


@dataclass
class Tab:
    """It holds no page, so that a tab which is not on show costs no memory."""

    paper_id: int
    pdf: str  # the SHA-256 of the file last read
    used: int  # later is higher
    title: str = ""


class Side(NamedTuple):
    """One half of a split reader, or the whole."""

    paper_id: int
    top: float  # in pages from the start


class Tabs(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._saved = workspace, library_settings(workspace.folder)
        self._saving = delayed(self, self.save, _SAVE_AFTER_MS)
        self.tabs: list[Tab] = []
        self.sides: list[Side] = []
        self.active = 0  # of the sides
        for each in self._saved.get("tabs", list[object]())[:MOST_TABS]:
            match each:
                case [int(paper_id), str(pdf), int(used)] if not self.of(paper_id):
                    self.tabs.append(Tab(paper_id, pdf, used))
        for each in self._saved.get("sides", list[object]())[:2]:
            match each:
                case [int(paper_id), int(top) | float(top)]:
                    self.sides.append(Side(paper_id, top))
        self.active = self._saved.get("side", 0)
        self.was_reading = self._saved.get("reading", False)
        self._check()
        workspace.changed.connect(self._follow_library)

    def of(self, paper_id: int | None) -> Tab | None:
        return next((tab for tab in self.tabs if tab.paper_id == paper_id), None)

    @property
    def latest(self) -> Tab | None:
        return max(self.tabs, key=lambda tab: tab.used, default=None)

    def use(self, paper_id: int, pdf: str, title: str) -> None:
        if (tab := self.of(paper_id)) is None:
            self.tabs.append(tab := Tab(paper_id, pdf, 0))
        tab.pdf, tab.title = pdf, " ".join(plain_text(title).split())
        tab.used = max(each.used for each in self.tabs) + 1
        if len(self.tabs) > MOST_TABS:
            unshown = (each for each in self.tabs if each.paper_id not in dict(self.sides))
            self.tabs.remove(min(unshown, key=lambda each: each.used))
        self._keep()

    def show(self, sides: list[Side], active: int, *, is_reading: bool) -> None:
        self.sides, self.active, self.was_reading = sides, active, is_reading
        if not is_reading:
            self._check()
        self._keep()

    def move(self, place: int, new_place: int) -> None:
        self.tabs.insert(new_place, self.tabs.pop(place))
        self._keep()

    def close(self, ids: set[int]) -> None:
        self.tabs = [tab for tab in self.tabs if tab.paper_id not in ids]
        self._keep()

    def _follow_library(self, news: News) -> None:
        if any(news.ids is None or tab.paper_id in news.ids for tab in self.tabs):
            before = [(tab.paper_id, tab.title) for tab in self.tabs]
            self._check()
            if before != [(tab.paper_id, tab.title) for tab in self.tabs]:
                self._keep()

    def _check(self) -> None:
        """Drop the tabs whose file has left its paper. An id may be another's by now."""
        papers = {it.id: it for it in self._workspace.papers([tab.paper_id for tab in self.tabs])}
        kept = []
        for tab in self.tabs:
            paper = papers.get(tab.paper_id)
            is_on_show = self.was_reading and tab.paper_id in dict(self.sides)
            if (
                paper
                and (is_on_show or not paper.trashed)
                and any(pdf.sha256 == tab.pdf for pdf in paper.pdfs)
            ):
                tab.title = " ".join(plain_text(paper.title).split())
                kept.append(tab)
        self.tabs = kept

    def _keep(self) -> None:
        self._saving.start()
        self.changed.emit()

    def save(self) -> None:
        self._saving.stop()
        tabs = [[tab.paper_id, tab.pdf, tab.used] for tab in self.tabs]
        self._saved.set(tabs=tabs, sides=self.sides, side=self.active, reading=self.was_reading)
