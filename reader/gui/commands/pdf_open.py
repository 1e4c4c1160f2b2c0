"""Opening papers in the window's readers. The one with the keys makes its paper the current one."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from reader.gui.actions import ON_PAPER, Act, Action, menus, paper_with
from reader.gui.actions.declaration import declared_on
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.external_viewer import ExternalViewerCommands
from reader.gui.commands.marks import MarkCommands
from reader.gui.commands.pdf_files import PdfFileCommands
from reader.gui.core import ignore, tr
from reader.gui.dialogs.picker import Command
from reader.gui.parts import Parts
from reader.gui.pdf.actions import ReaderActions
from reader.gui.pdf.tabs import Tabs
from reader.markup.paper_links import SCHEME
from reader.markup.pdf_links import Place, place_at
from reader.records.paper import Highlight, Paper, Pdf
from reader.records.replies import Excerpt
from reader.session.pending_marks import toggle_star
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.gui.pdf.desk import Desk, Then
    from reader.gui.pdf.pane import Reader

OpenFile = Callable[[int, str], object]  # takes a paper's id and a file's SHA-256

_WITH_FILES = paper_with(lambda paper: len(paper.pdfs) > 1)


class ReaderCommands(CommandGroup):
    addition_requested = Signal(object)  # Work

    def __init__(
        self,
        parts: Parts,
        files: PdfFileCommands,
        viewer: ExternalViewerCommands,
        marks: MarkCommands,
    ) -> None:
        super().__init__(parts)
        self.download, self._lend, self._set_stage = files.download, viewer.lend, marks.set_stage
        self.tabs = Tabs(parts.workspace)
        listing, actions = parts.listing, parts.actions
        for action, _ in declared_on(ReaderActions):
            actions.add(action, ignore)  # the active reader brings their handlers
        actions[Act.DARK_PAGES].setChecked(parts.settings.get("dark_pages", True))
        parts.list_pane.table.activated.connect(self._read_if_stored)
        parts.reading_resumed.connect(self.resume)
        parts.note_link_clicked.connect(self._follow_link)
        parts.excerpt_requested.connect(self._show_excerpt)
        parts.detail.page.highlights.place_requested.connect(self._show_highlight)
        for changed in (listing.paper_changed, listing.selection_changed):
            changed.connect(self._follow_listing)
        for away in (listing.requested, actions[Act.MAP].toggled, actions[Act.FOCUS_MODE].toggled):
            away.connect(self.leave)

    @cached_property
    def desk(self) -> "Desk":
        from reader.gui.pdf.desk import Desk

        desk = Desk(self._parts, self.tabs)
        desk.reader_built.connect(self._wire_own)
        desk.turned.connect(self._follow_desk)
        desk.left.connect(self._hide_desk)
        desk.begin()
        self._detail.add_desk(desk)
        return desk

    def _wire_own(self, reader: "Reader") -> None:
        parts = self._parts
        reader.refocused.connect(self._detail.marks_panel.tags.field.clear)
        reader.card.paper_requested.connect(lambda i: parts.note_link_clicked.emit(f"{SCHEME}{i}"))
        reader.card.reading_requested.connect(partial(self._read_beside, reader))
        self.wire(reader, self.open_paper)

    def wire(self, reader: "Reader", open_file: OpenFile) -> None:
        """Connect what any reader asks of the window."""
        parts = self._parts
        reader.link_clicked.connect(parts.note_link_clicked)
        reader.file_choice_requested.connect(lambda paper: self._offer_files(paper, open_file))
        reader.lending_requested.connect(self._lend)
        reader.finish_requested.connect(lambda paper: self._set_stage("finished", [paper.id]))
        reader.card.addition_requested.connect(self.addition_requested)
        reader.card.star_requested.connect(
            lambda paper_id: self._workspace.write(toggle_star([paper_id]), parts.tell_undoable)
        )

    def _follow_desk(self) -> None:
        listing, reader = self._listing, self.desk.reader
        listing.visit(reader.paper.id if reader.paper else None)
        if not self._detail.is_reading:
            self._detail.set_reading(True)  # first, as a draft that gives way lets go of the keys
        reader.activate()

    def _hide_desk(self) -> None:
        self._actions.divert({})
        self._detail.set_reading(False)
        self._listing.visit(None)

    def leave(self) -> None:
        if self._detail.is_reading:
            self.desk.leave()

    def _follow_listing(self) -> None:
        paper = self.desk.reader.paper if self._detail.is_reading else None
        if paper and (paper.id, 1) != (self._listing.paper_id, self._listing.selected_count):
            self.leave()

    @Action(Act.DARK_PAGES, "Pages follow the theme", menus.PDF, checkable=True)
    def _remember_darkness(self) -> None:
        self._settings.set(dark_pages=self._actions[Act.DARK_PAGES].isChecked())

    def _stored(self, paper: Paper) -> list[Pdf]:
        return self._workspace.session.pdfs_on_disk(paper)

    def _read_if_stored(self) -> None:
        """Open the PDF on a double click or Enter, which must not start a download."""
        if (paper := self._listing.paper) and self._stored(paper):
            self._read()

    def resume(self) -> None:
        """Go back to the PDF that was last read."""
        if tab := self.tabs.latest:
            self.visit(tab.paper_id)

    @Action(Act.OPEN_PDF, "Read the PDF", menus.PDF, "P", ON_PAPER)
    def _read(self) -> None:
        listing = self._listing
        if (paper := listing.paper) is None or (self._detail.is_reading and self._stored(paper)):
            return
        if listing.selected_count > 1:
            listing.select_one()
        if not self._stored(paper):
            self.download(paper, partial(self.open_paper, paper.id))
        elif listing.found and (hit := listing.found.hits.get(paper.id)):
            marker = listing.marker
            self._open(paper, hit.sha256, lambda it: it.navigation.show_hit(hit.page, marker))
        else:
            self._open(paper)

    def open_paper(self, paper_id: int, pdf: str = "", then: "Then" = ignore) -> None:
        """Open a PDF. From the list, the cursor goes to its paper too."""
        for paper in self._workspace.papers([paper_id]):
            if paper_id != self._listing.paper_id and not self._detail.is_reading:
                self._listing.reveal(paper_id)
            self._open(paper, pdf, then)

    def visit(self, paper_id: int, pdf: str = "", then: "Then" = ignore) -> None:
        """Open a PDF, and leave the list's cursor where it is."""
        for paper in self._workspace.papers([paper_id]):
            self._open(paper, pdf, then)

    def _open(self, paper: Paper, wanted: str = "", then: "Then" = ignore) -> None:
        if self._stored(paper):
            self.desk.open(paper, wanted, then)
        else:
            self.offer_download(paper, lambda pdf: self.open_paper(paper.id, pdf or wanted, then))

    def _read_beside(self, reader: "Reader", paper_id: int, pdf: str = "") -> None:
        for paper in self._workspace.papers([paper_id]):
            if self._stored(paper):
                reader.activated.emit()
                self.desk.open(paper, pdf, beside=True)
            else:
                self.download(paper, partial(self._read_beside, reader, paper_id))

    def offer_download(self, paper: Paper, read: Callable[[str], None]) -> None:
        self._notices.tell(
            tr("This paper’s PDF is not stored. Its highlights are kept."),
            (tr("Download"), partial(self.download, paper, read)),
        )

    @Action(Act.OTHER_FILE, "Choose a file…", menus.PDF, when=_WITH_FILES)
    def _choose_file(self) -> None:
        if paper := self._listing.paper:
            self._offer_files(paper, self.open_paper)

    def _offer_files(self, paper: Paper, open_file: OpenFile) -> None:
        commands = [
            Command(
                pdf.name,
                tr("{count:,} {count:page|pages}", count=pdf.pages) if pdf.pages else "",
                partial(open_file, paper.id, pdf.sha256),
            )
            for pdf in self._stored(paper)
        ]
        self._pick(tr("Choose a file"), commands)

    def _show_highlight(self, highlight: Highlight) -> None:
        if paper := self._listing.paper:
            self._open(paper, highlight.pdf, lambda it: it.navigation.show_highlight(highlight))

    def _show_excerpt(self, paper_id: int, excerpt: Excerpt) -> None:
        if place := Place.of(excerpt):
            self.visit(paper_id, place.pdf, lambda it: it.navigation.show_place(place))
            return
        self.leave()
        if self._detail.is_comparing and (comparison := self._detail.comparison):
            self._listing.point_at(paper_id)
            comparison.abstract.show()
            abstract = comparison.abstract.text
        else:
            self._listing.reveal(paper_id)
            abstract = self._detail.page.abstract
        if self._listing.paper_id == paper_id:
            abstract.select_range(excerpt.start, excerpt.end)
            self._detail.page.show_selection()

    def _follow_link(self, link: str) -> None:
        if (place := place_at(link)) and (paper_id := self._holder(place)):
            self.open_paper(paper_id, place.pdf, lambda it: it.navigation.show_place(place))

    def _holder(self, place: Place) -> int | None:
        """The paper whose PDF a link points into, as a quote can be copied to any note."""
        current = self._listing.paper_id
        try:
            holders = self._workspace.session.papers_with_pdf(place.pdf)
        except ReaderError as error:
            self._workspace.failed.emit(error)
            return None
        return current if current in holders or not holders else holders[0]
