"""What stands beside the draft: the lists of papers, a paper's abstract, or its PDF."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reader.gui.core import ignore
from reader.gui.draft.editor import DraftEditor
from reader.gui.draft.missed import MissedPanel
from reader.gui.draft.paper_page import PaperPage
from reader.gui.draft.source_list import SourceList
from reader.gui.draft.tag_papers import TagPaperPanel
from reader.gui.host import Host
from reader.gui.look import column, panel, set_role
from reader.records.paper import Highlight, Paper
from reader.session.overview import News

if TYPE_CHECKING:
    from reader.gui.pdf.pane import Reader


class Side(QWidget):
    """It has a reader of its own, so the list's cursor has no say in what is read or cited."""

    reader_built = Signal(object)
    turned = Signal()  # another of the three is on show

    def __init__(self, host: Host, editor: DraftEditor) -> None:
        super().__init__()
        self._host, self._editor = host, editor
        self.papers = TagPaperPanel(host.theme, host.workspace, host.actions)
        self.missed = MissedPanel(host, editor)
        lists = column(self.papers, self.missed, spacing=0)
        lists.setStretchFactor(self.papers, 1)
        self.lists = panel(lists)
        self.lists.setFocusProxy(self.papers)
        self.page = PaperPage(host)
        self.page.hide()
        self.reader: Reader | None = None
        self.shown: QWidget = self.lists
        self._had_keys: QWidget = editor  # before the look at a paper began
        self._column = column(self.lists, self.page, spacing=0)
        self.setLayout(self._column)
        for part in (self.lists, self.page):
            part.setMinimumWidth(300)
        self.page.back.clicked.connect(self.back)
        self.page.tag_requested.connect(self.page.add_tag.hide)
        host.workspace.changed.connect(self._follow_library)

    @property
    def is_reading(self) -> bool:
        return self.shown is self.reader

    @property
    def has_keys(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    @property
    def active_list(self) -> SourceList:
        return (
            self.missed.list
            if self.window().focusWidget() is self.missed.list
            else self.papers.list
        )

    @property
    def paper(self) -> Paper | None:
        """The one that is being looked at, or else the one at the list's cursor."""
        if self.reader and self.is_reading:
            return self.reader.paper
        if self.shown is self.page:
            return self.page.paper
        source = self.active_list.current
        return next(iter(self._host.workspace.papers([source.paper_id] if source else [])), None)

    def _turn_to(self, part: QWidget, keys: QWidget | None) -> None:
        """Give the focus to `keys` before its holder is hidden, or it would fall anywhere."""
        before, self.shown = self.shown, part
        if before is self.lists:
            self._had_keys = self.active_list if self.has_keys else self._editor
        if before is not part:
            if keys:
                self.window().setFocus()
            before.hide()
            part.show()
            set_role(self._editor, "" if part is self.lists else "beside")  # shows who has the keys
            self.turned.emit()
        if keys:
            (keys if keys.isVisible() else self._editor).setFocus()
        if before is self.reader and before is not part:
            self.reader.file.close()

    def show_page(self, paper: Paper, highlight: Highlight | None = None) -> None:
        """The keys stay with the draft, if they are there."""
        self.page.show_paper(paper)
        self.page.select(highlight)
        self.page.add_tag.setVisible(not self.papers.has(paper.id))
        self._turn_to(self.page, self.page if self.has_keys else None)

    def show_pdf(
        self, paper: Paper, wanted: str = "", then: Callable[["Reader"], object] = ignore
    ) -> None:
        if self.reader is None:
            from reader.gui.pdf.pane import Reader

            self.reader = made = Reader(self._host)
            made.hide()
            self._column.addWidget(made)
            made.file.opened.connect(lambda: self._turn_to(made, made))
            made.file.closed.connect(lambda: self.back() if self.is_reading else None)
            self.reader_built.emit(made)
        reader = self.reader
        reader.file.open(paper, wanted, lambda: then(reader))

    def back(self) -> None:
        """End the look at a paper, and give the keys back to what had them."""
        if self.shown is not self.lists:
            self._turn_to(self.lists, self._had_keys if self.has_keys else None)

    def _follow_library(self, news: News) -> None:
        if self.shown is self.page and (news.ids is None or self.page.paper.id in news.ids):
            if found := self._host.workspace.papers([self.page.paper.id]):
                self.page.show_paper(found[0])
            else:
                self.back()
