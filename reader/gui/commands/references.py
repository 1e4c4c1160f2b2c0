"""A paper's references, the papers that cite it, and the view Cited by my papers."""

from typing import TYPE_CHECKING

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.imports import ImportCommands
from reader.gui.commands.pdf_open import ReaderCommands
from reader.gui.core import delayed, localised, tr
from reader.gui.parts import Parts
from reader.markup.paper_links import SCHEME
from reader.records.paper import Rect
from reader.records.references import Work
from reader.session import views
from reader.session.pending_marks import toggle_star
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.gui.detail.from_pdfs import FromPdfs
    from reader.gui.draft.side import Side
    from reader.gui.pdf.pane import Reader
    from reader.gui.works.cited_view import WorkPage
    from reader.gui.works.dialog import Page, ReferencesDialog
    from reader.gui.works.rows import Row
    from reader.gui.works.table import WorkTable

_AFTER_LAUNCH_MS = 200


class ReferenceCommands(CommandGroup):
    def __init__(self, parts: Parts, imports: ImportCommands, readers: ReaderCommands) -> None:
        super().__init__(parts)
        self._imports, self._readers = imports, readers
        self.from_pdfs: FromPdfs | None = None  # until the library has a PDF
        self.work_page: WorkPage | None = None
        self._first_look = delayed(self, self._follow_library, _AFTER_LAUNCH_MS)
        self._first_look.start()
        parts.workspace.changed.connect(self._follow_library)
        parts.list_pane.cited_wanted.connect(self._build_view)
        readers.addition_requested.connect(imports.add_work)

    def _follow_library(self) -> None:
        if self.from_pdfs or self._first_look.isActive() or not self._workspace.overview.pdfs:
            return
        from reader.gui.detail.from_pdfs import FromPdfs

        parts = self._parts
        self.from_pdfs = made = FromPdfs(
            parts.theme, parts.workspace, parts.listing, parts.actions, parts.detail.page
        )
        made.strip.chosen.connect(self._show_figure)
        self._wire(made.citing.table)

    def _show_figure(self, pdf: str, rect: Rect) -> None:
        if paper_id := self._listing.paper_id:
            self._readers.open_paper(paper_id, pdf, lambda it: it.navigation.show_area(rect))

    def _wire(self, table: "WorkTable", dialog: "ReferencesDialog | None" = None) -> None:
        def end(error: ReaderError | None) -> None:
            if dialog is None or dialog.is_open:
                table.end_adding()
                if dialog and error:
                    dialog.tell(localised(error.message), bad=True)

        def add(work: Work) -> None:
            self._imports.add_work(work, end)

        if dialog:
            table.opened.connect(dialog.accept)
        table.opened.connect(self._open)
        table.hinted.connect(dialog.tell if dialog else self._status.tell)
        table.addition_requested.connect(add)
        table.star_requested.connect(
            lambda it: self._workspace.write(toggle_star([it]), self._parts.tell_undoable)
        )

    @property
    def _beside_draft(self) -> "Side | None":
        draft = self._parts.draft
        return draft.side if draft and draft.tag else None

    def _open(self, row: "Row") -> None:
        """Go to a citing sentence, a paper's stored PDF, or else its abstract."""
        side, sentence = self._beside_draft, row.sentence
        pdf = sentence.pdf if sentence else ""

        def then(reader: "Reader") -> None:
            if sentence:
                reader.navigation.show_words(sentence.page, sentence.text)

        for paper in self._workspace.papers([row.work.paper_id or 0]):
            is_stored = self._workspace.session.pdfs_on_disk(paper)
            if side and is_stored:
                side.show_pdf(paper, pdf, then)
            elif side:
                side.show_page(paper)
            elif is_stored or sentence:
                self._readers.visit(paper.id, pdf, then)
            elif self._detail.is_reading or paper.id != self._listing.paper_id:
                self._parts.note_link_clicked.emit(f"{SCHEME}{paper.id}")

    @Action(Act.REFERENCES, "References…", menus.PDF, "D", ON_PAPER, value=("references", False))
    @Action(
        Act.CITED_BY,
        "My PDFs that cite this paper…",
        menus.PDF,
        "",
        ON_PAPER,
        value=("citations", False),
    )
    @Action(
        Act.REFERENCES_ONLINE,
        "Ask Semantic Scholar for its references…",
        menus.PDF,
        when=ON_PAPER,
        value=("references", True),
    )
    @Action(
        Act.CITED_BY_ONLINE,
        "Ask Semantic Scholar for the papers that cite it…",
        menus.PDF,
        when=ON_PAPER,
        value=("citations", True),
    )
    def _list(self, page: "Page") -> None:
        from reader.gui.works.dialog import ReferencesDialog

        reader = self._detail.reader if self._detail.is_reading else None
        if side := self._beside_draft:
            reader = side.reader
        if paper := (side or self._listing).paper:
            pdf = reader.pdf.sha256 if reader and reader.pdf else ""
            dialog = ReferencesDialog(self._parts, paper, pdf, page)
            self._wire(dialog.table, dialog)
            dialog.open()

    # The view

    @Action(Act.SHOW_CITED, "Show what my papers cite", menus.OTHER_VIEWS, value=views.CITED)
    def _show_view(self, view: views.View) -> None:
        self._parts.show(view)

    @Action(Act.CITED_BY_TAG, "Show what the papers of a tag cite…", menus.OTHER_VIEWS)
    def _choose_tag(self) -> None:
        def show(tag: str) -> None:
            self._parts.focus_list()
            self._listing.set_view(views.within(views.CITED, tag), keeps_tag=False)

        self._pick_tag_or_all(tr("Cited by my papers"), show)

    def _build_view(self) -> None:
        from reader.gui.works.cited_view import CitedBar, CitedTable, WorkPage

        parts = self._parts
        table = CitedTable(parts.theme, parts.workspace, parts.listing, parts.actions)
        bar = CitedBar(parts.theme, parts.workspace, parts.listing, parts.actions)
        self.work_page = page = WorkPage(parts.theme, parts.workspace, parts.actions, table)
        parts.list_pane.add_cited(table, bar)
        parts.detail.add_page(page)
        bar.follow_view()
        self._wire(table)
        self._wire(page.citing.table)

        def follow() -> None:
            was_hidden = page.isHidden()
            parts.detail.show_page(page, bool(page.work and not parts.listing.paper))
            if page.isHidden() != was_hidden and parts.actions[Act.FOCUS_MODE].isChecked():
                parts.focus_list()  # or the focus would fall on some button

        def dismiss(work: Work) -> None:
            self._workspace.write(lambda it: it.dismiss_work(work), parts.tell_undoable)

        table.dismissal_requested.connect(dismiss)
        table.reached.connect(page.show_work)
        for changed in (table.reached, parts.listing.paper_changed):
            changed.connect(follow)
        table.follow_rows(fresh=True)
