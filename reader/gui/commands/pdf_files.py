"""A paper's files: downloading, attaching and removing them."""

from collections.abc import Callable
from functools import partial

from reader.gui.actions import ON_PAPER, Act, Action, menus
from reader.gui.chrome.notices import Offer
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, localised, tr
from reader.gui.look import shortened
from reader.gui.look.fields import has_idle_keys
from reader.markup import plain_text
from reader.records import web_links
from reader.records.paper import ImportReport, Paper
from reader.session import Change, Session


class PdfFileCommands(CommandGroup):
    def download(self, paper: Paper, then: Callable[[], object]) -> None:
        """Fetch the PDF and call `then`. If the user has moved on, a notice offers that."""
        attach: Offer = (tr("Attach a PDF…"), partial(self._attach, paper.id))
        if not (addresses := web_links.of_pdf(paper)):
            self._notices.tell(tr("No address is known for this paper’s PDF."), attach)
            return
        if self._parts.tasks.has(Session.fetch_pdfs, [paper.id], lane="user"):
            return

        def done(report: ImportReport) -> None:
            if report.problems:
                browse = (
                    tr("Open in the browser"),
                    partial(self._parts.note_link_clicked.emit, addresses[0]),
                )
                self._notices.tell(localised(report.problems[0]), browse, attach, bad=True)
            elif self._listing.paper_id == paper.id and has_idle_keys(self._window):
                then()
            else:
                title = shortened(plain_text(paper.title), 80)
                self._notices.tell(
                    tr("The PDF of “{title}” is here.", title=title), (tr("Read it"), then)
                )
                self._notices.linger()

        task = Task(tr("Downloading the PDF"), Session.fetch_pdfs, [paper.id])
        self._workspace.write(task, done)

    @Action(Act.DOWNLOAD_PDFS, "Download PDFs", menus.PDF, "Shift+D", ON_PAPER, divided=True)
    def _download_selected(self) -> None:
        self._download_all(self._listing.selected_ids())

    @Action(Act.DOWNLOAD_STARRED, "Download all starred PDFs", menus.PDF)
    def _download_all(self, ids: list[int] | None = None) -> None:
        """Without `ids`, download the PDFs of the starred papers."""

        def done(report: ImportReport) -> None:
            details = list(map(localised, report.problems + report.notices))
            self._notices.tell_lines([localised(report.download_summary)], details=details)

        task = Task(tr("Downloading PDFs"), Session.fetch_pdfs, ids, lane="downloads")
        if not self._parts.tasks.has(Session.fetch_pdfs, ids, lane="downloads"):
            self._workspace.write(task, done)

    @Action(Act.ATTACH, "Attach a PDF…", menus.PDF, when=ON_PAPER)
    def _attach(self, paper_id: int | None = None) -> None:
        paper_id = paper_id or self._listing.paper_id

        def done(outcome: tuple[Change, list[str]]) -> None:
            self._parts.tell_undoable(outcome[0])
            if outcome[1]:
                self._notices.tell_lines(list(map(localised, outcome[1])))

        for file in self._choose_files(tr("Attach a PDF"), tr("PDF files (*.pdf *.PDF)")):
            self._workspace.write(Task(tr("Importing"), Session.attach, paper_id, file), done)

    @Action(Act.STORED_PDFS, "Stored PDFs…", menus.PDF)
    def _show_stored(self) -> None:
        from reader.gui.dialogs.stored_pdfs import StoredPdfsDialog

        def purge(done: Callable[[int], object]) -> None:
            self._workspace.write(Task(tr("Deleting"), Session.purge_pdfs), done)

        StoredPdfsDialog(self._window, self._workspace, self._listing.paper_id, purge).open()
