"""A paper's files: downloading, attaching and removing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from reader.gui.chrome.notices import Offer
from reader.gui.core.i18n import localised, tr
from reader.gui.core.tasks import Task
from reader.gui.look.widgets import shortened
from reader.gui.parts import Parts
from reader.markup import plain_text
from reader.records import web_links
from reader.records.paper import ImportReport, Paper
from reader.session import Change, Session


class PdfFileCommands:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        parts.actions.bind(
            download_pdfs=lambda: self._download_all(parts.listing.selected_ids()),
            download_starred=lambda: self._download_all(None),
            attach=lambda: self._attach(parts.listing.paper_id),
            stored_pdfs=self._show_stored,
        )

    def download(self, paper: Paper, then: Callable[[], object]) -> None:
        """Fetch the PDF and call `then`. If the user has moved on, a notice offers that."""
        parts = self._parts
        attach: Offer = (tr("Attach a PDF…"), partial(self._attach, paper.id))
        if not (addresses := web_links.of_pdf(paper)):
            parts.notices.tell(tr("No address is known for this paper’s PDF."), attach)
            return
        if parts.tasks.has(Session.fetch_pdfs, [paper.id], lane="user"):
            return

        def done(report: ImportReport) -> None:
            if report.problems:
                browse = (
                    tr("Open in the browser"),
                    partial(parts.note_link_clicked.emit, addresses[0]),
                )
                parts.notices.tell(localised(report.problems[0]), browse, attach, bad=True)
            elif parts.listing.paper_id == paper.id and parts.has_idle_keys:
                then()
            else:
                title = shortened(plain_text(paper.title), 80)
                parts.notices.tell(
                    tr("The PDF of “{title}” is here.", title=title), (tr("Read it"), then)
                )
                parts.notices.linger()

        task = Task(tr("Downloading the PDF"), Session.fetch_pdfs, [paper.id])
        parts.workspace.write(task, done)

    def _download_all(self, ids: list[int] | None) -> None:
        parts = self._parts

        def done(report: ImportReport) -> None:
            details = list(map(localised, report.problems + report.notices))
            parts.notices.tell_lines([localised(report.download_summary)], details=details)

        task = Task(tr("Downloading PDFs"), Session.fetch_pdfs, ids, lane="downloads")
        if not parts.tasks.has(Session.fetch_pdfs, ids, lane="downloads"):
            parts.workspace.write(task, done)

    def _attach(self, paper_id: int | None) -> None:
        parts = self._parts

        def done(outcome: tuple[Change, list[str]]) -> None:
            parts.tell_undoable(outcome[0])
            if outcome[1]:
                parts.notices.tell_lines(list(map(localised, outcome[1])))

        names, _ = QFileDialog.getOpenFileNames(
            parts.window,
            tr("Attach a PDF"),
            parts.settings.last_folder,
            tr("PDF files (*.pdf *.PDF)"),
        )
        for name in names:
            parts.settings.set(folder=str(Path(name).parent))
            parts.workspace.write(Task(tr("Importing"), Session.attach, paper_id, Path(name)), done)

    def _show_stored(self) -> None:
        from reader.gui.dialogs.stored_pdfs import StoredPdfsDialog

        parts = self._parts

        def purge(done: Callable[[int], object]) -> None:
            parts.workspace.write(Task(tr("Deleting"), Session.purge_pdfs), done)

        StoredPdfsDialog(parts.window, parts.workspace, parts.listing.paper_id, purge).open()
