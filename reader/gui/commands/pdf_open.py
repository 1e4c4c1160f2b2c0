"""Opening a paper's PDF in the reader, and leaving it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from reader.gui.core.i18n import tr
from reader.gui.core.worker import ignore
from reader.gui.parts import Parts
from reader.markup.pdf_links import Place, place_at
from reader.records.paper import Highlight, Paper, Pdf
from reader.session.pending_marks import begin_reading
from reader.system.errors import ReaderError

if TYPE_CHECKING:
    from reader.gui.pdf.navigation import PdfNavigation


class ReaderCommands:
    def __init__(
        self, parts: Parts, download: Callable[[Paper, Callable[[], object]], object]
    ) -> None:
        """`download` fetches a paper's PDF, and then calls back."""
        self._parts, self._download = parts, download
        listing = parts.listing
        parts.actions.bind(open_pdf=self._read, other_file=self._choose_file)
        parts.actions["dark_pages"].setChecked(parts.settings.get("dark_pages", True))
        parts.actions["dark_pages"].toggled.connect(lambda on: parts.settings.set(dark_pages=on))
        parts.list_pane.table.activated.connect(self._read_if_stored)
        parts.reading_resumed.connect(self._resume)
        parts.note_link_clicked.connect(self._follow_link)
        parts.detail.page.highlights.place_requested.connect(self._show_highlight)
        for changed in (listing.paper_changed, listing.selection_changed):
            changed.connect(self._follow_listing)
        for elsewhere in (
            listing.requested,
            *(parts.actions[n].toggled for n in ("map", "focus_mode")),
        ):
            elsewhere.connect(lambda *_: self.leave())

    @cached_property
    def _paging(self) -> "PdfNavigation":
        from reader.gui.pdf.navigation import PdfNavigation

        return PdfNavigation(self._parts, self.leave)

    def _stored(self, paper: Paper) -> list[Pdf]:
        return self._parts.workspace.session.pdfs_on_disk(paper)

    def _read_if_stored(self) -> None:
        """For a double click or Enter, which must not start a download."""
        if (paper := self._parts.listing.paper) and self._stored(paper):
            self._read()

    def _resume(self) -> None:
        if paper := self._parts.listing.paper:
            self._open(paper)

    def _read(self) -> None:
        listing = self._parts.listing
        if (paper := listing.paper) is None or (
            self._parts.detail.is_reading and self._stored(paper)
        ):
            return
        if not self._stored(paper):
            self._download(paper, partial(self._open_paper, paper.id))
        elif listing.found and (hit := listing.found.hits.get(paper.id)):
            self._open(paper, hit.sha256, partial(self._paging.show_hit, hit.page, listing.marker))
        else:
            self._open(paper)

    def _open_paper(
        self, paper_id: int, pdf: str = "", then: Callable[[], object] = ignore
    ) -> None:
        for paper in self._parts.workspace.papers([paper_id]):
            if paper_id != self._parts.listing.paper_id:
                self._parts.listing.reveal(paper_id)
            self._open(paper, pdf, then)

    def _open(self, paper: Paper, wanted: str = "", then: Callable[[], object] = ignore) -> None:
        """`wanted` is the start of a SHA-256. By default, it is the file that was last read."""
        parts, reader = self._parts, self._parts.detail.reader
        open_now = reader.pdf.sha256 if reader and reader.pdf else ""
        try:
            chosen = parts.workspace.session.pdf_to_open(paper, [wanted, open_now])
        except ReaderError as error:
            parts.workspace.failed.emit(error)
            return
        if not chosen:
            offer = (
                tr("Download"),
                partial(self._download, paper, partial(self._open_paper, paper.id, wanted, then)),
            )
            parts.notices.tell(
                tr("This paper’s PDF is not stored. Its highlights are kept."), offer
            )
            return
        reader, (pdf, left_off) = self._paging.reader, chosen
        if pdf == reader.pdf and reader.has_pages:
            reader.setFocus()
            then()
            return

        def opened() -> None:
            then()
            parts.workspace.write(begin_reading(paper.id))

        if parts.listing.selected_count > 1:
            parts.listing.move_to(parts.listing.row)
        reader.open(paper, pdf, left_off, opened)
        self._paging.begin()
        parts.detail.set_reading(True)

    def leave(self) -> None:
        parts = self._parts
        if parts.detail.is_reading:
            self._paging.reader.put_away()
            self._paging.end()
            parts.detail.set_reading(False)

    def _follow_listing(self) -> None:
        if self._parts.detail.is_reading:
            paper, reader = self._parts.listing.paper, self._paging.reader
            is_same = paper and reader.paper and paper.id == reader.paper.id
            if not (paper and is_same and self._parts.listing.selected_count == 1):
                self.leave()
            elif self._parts.has_idle_keys and (version := self._new_version(paper)):
                self._open(paper, version.sha256)
            elif self._has(paper, reader.pdf):
                reader.show_paper(paper)
            else:
                self.leave()

    def _new_version(self, paper: Paper) -> Pdf | None:
        """One that another program has saved since the reader last heard of the paper."""
        session, known = self._parts.workspace.session, self._paging.reader.paper
        for pdf in self._stored(paper):
            if known and pdf not in known.pdfs:
                try:
                    if session.is_edited_pdf(paper, pdf):
                        return pdf
                except ReaderError as error:
                    self._parts.workspace.report_later(error)
        return None

    def _has(self, paper: Paper, pdf: Pdf | None) -> bool:
        """The list may not have heard yet of a file that has just been downloaded."""
        return pdf in paper.pdfs or any(
            pdf in each.pdfs for each in self._parts.workspace.papers([paper.id])
        )

    def _choose_file(self) -> None:
        from reader.gui.dialogs.picker import Command, Palette

        parts = self._parts
        if paper := parts.listing.paper:
            commands = [
                Command(
                    pdf.name,
                    tr("{count:,} {count:page|pages}", count=pdf.pages) if pdf.pages else "",
                    partial(self._open_paper, paper.id, pdf.sha256),
                )
                for pdf in self._stored(paper)
            ]
            Palette(parts.window, parts.theme, tr("Choose a file"), tr("Name"), commands).open()

    def _show_highlight(self, highlight: Highlight) -> None:
        if paper := self._parts.listing.paper:
            self._open(paper, highlight.pdf, partial(self._paging.show_highlight, highlight))

    def _follow_link(self, link: str) -> None:
        if (place := place_at(link)) and (paper_id := self._holder(place)):
            self._open_paper(paper_id, place.pdf, partial(self._paging.show_place, place))

    def _holder(self, place: Place) -> int | None:
        """The paper whose PDF a link points into, as a quote can be copied to any note."""
        workspace, current = self._parts.workspace, self._parts.listing.paper_id
        try:
            holders = workspace.session.papers_with_pdf(place.pdf)
        except ReaderError as error:
            workspace.failed.emit(error)
            return None
        return current if current in holders or not holders else holders[0]
