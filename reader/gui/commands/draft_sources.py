"""Citing, quoting and looking at papers from a draft."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from reader.gui.actions import Act
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import ignore, tr
from reader.gui.draft.editor import Link
from reader.gui.draft.room import DraftRoom
from reader.gui.draft.source_list import Source
from reader.gui.parts import Parts
from reader.markup.paper_links import SCHEME
from reader.markup.pdf_links import place_at
from reader.records.paper import Paper
from reader.records.passage import Passage
from reader.session.pending_marks import PendingMark

if TYPE_CHECKING:
    from reader.gui.pdf.pane import Reader


class DraftSources(QObject):
    def __init__(self, parts: Parts, readers: ReaderCommands, room: DraftRoom) -> None:
        super().__init__(room)
        self._parts, self._readers, self._room = parts, readers, room
        self._workspace, self._status = parts.workspace, parts.status
        self._editor, self._side = room.editor, room.side
        room.editor.link_clicked.connect(self.look_at_link)
        room.side.reader_built.connect(self._wire_reader)
        room.side.page.tag_requested.connect(self._add_tag)
        for text in (room.side.page.abstract, room.side.page.note):
            text.link_clicked.connect(self._follow_address)
        for sources in (room.side.papers.list, room.side.missed.list):
            sources.taken.connect(self._take)
            sources.opened.connect(self._open)

    # Citing and quoting

    def _take(self, source: Source, stays: bool) -> None:
        keys = self._side.active_list if stays else self._editor
        for paper in self._workspace.papers([source.paper_id]):
            if source.highlight:
                self._room.quote(Passage(paper, source.highlight))
            else:
                self._room.cite(paper.citation_key)
            keys.setFocus()

    def cite(self) -> None:
        if paper := self._side.paper:
            self._take(Source(paper.id), stays=False)

    def quote(self) -> None:
        side = self._side
        if side.reader and side.is_reading:
            side.reader.trigger(Act.QUOTE)
        elif side.shown is side.page and (passage := side.page.passage):
            self._room.quote(passage)
        elif side.shown is side.lists and (source := side.active_list.current) and source.highlight:
            self._take(source, stays=False)
        else:
            self._status.tell(
                tr("Choose a highlight, or select some words of an abstract or a PDF.")
            )

    def _add_tag(self) -> None:
        mark = PendingMark("tags", [self._side.page.paper.id], True, self._room.tag)
        self._workspace.write(mark)

    # Looking at papers

    def _open(self, source: Source) -> None:
        """The keys go to a paper that was chosen in a list, so that `p` is its PDF."""
        self._look_at(source)
        if self._side.shown is self._side.page:
            self._side.page.setFocus()

    def _look_at(self, source: Source) -> None:
        paper_id, highlight = source
        for paper in self._workspace.papers([paper_id]):
            if highlight and highlight.in_pdf:
                self._show_pdf(
                    paper, highlight.pdf, lambda it: it.navigation.show_highlight(highlight)
                )
            else:
                self._side.show_page(paper, highlight)

    def read(self) -> None:
        side = self._side
        source = side.active_list.current if side.shown is side.lists else None
        if source and source.highlight and source.highlight.in_pdf:
            self._look_at(source)
        elif (paper := side.paper) and self._workspace.session.pdfs_on_disk(paper):
            side.show_pdf(paper)
        elif paper:
            self._readers.download(paper, partial(self._show_file, paper.id))

    def _show_file(self, paper_id: int, pdf: str) -> None:
        if not self._room.tag:  # it was left during the download
            self._readers.open_paper(paper_id, pdf)
            return
        for paper in self._workspace.papers([paper_id]):
            self._side.show_pdf(paper, pdf)

    def _show_pdf(
        self, paper: Paper, pdf: str, then: Callable[["Reader"], object] = ignore
    ) -> None:
        if self._workspace.session.pdfs_on_disk(paper):
            self._side.show_pdf(paper, pdf, then)
        else:
            self._readers.offer_download(paper, partial(self._show_file, paper.id))

    def look_at_link(self, link: Link | None = None) -> None:
        link = link or self._editor.nearest_link()
        if link is None:
            self._status.tell(tr("This line cites no paper."))
        elif link.address:
            self._follow_address(link.address)
        elif paper_id := self._workspace.session.linked_papers(f"[[{link.target}]]").get(
            link.target
        ):
            self._look_at(Source(paper_id))
        else:
            self._status.tell(tr("This names no paper."))

    def _follow_address(self, address: str) -> None:
        if address.startswith(SCHEME):
            self._look_at(Source(int(address.removeprefix(SCHEME))))
        elif place := place_at(address):
            holders = self._workspace.papers(self._workspace.session.papers_with_pdf(place.pdf))
            if holders:
                self._show_pdf(holders[0], place.pdf, lambda it: it.navigation.show_place(place))
            else:
                self._status.tell(tr("No paper has this PDF any more."))
        else:
            self._parts.note_link_clicked.emit(address)

    def _wire_reader(self, reader: "Reader") -> None:
        self._readers.wire(reader, self._show_file)
        reader.card.paper_requested.connect(lambda paper_id: self._look_at(Source(paper_id)))
