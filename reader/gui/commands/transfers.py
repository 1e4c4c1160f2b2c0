"""Bringing papers in, and writing them out."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from reader import jobs
from reader.errors import ReaderError
from reader.gui.core.i18n import localised, tr
from reader.gui.core.tasks import Task
from reader.gui.parts import Parts
from reader.identifiers import find_arxiv_id
from reader.limits import ARXIV_LIMIT
from reader.paper import ImportReport


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Transfers:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        # Several files at once get one notice, which a later file must not overwrite.
        self._outcomes: list[str] = []
        self._details: list[str] = []
        self._any_failed = False
        parts.actions.bind(
            download=self._choose_download,
            get_icml=lambda: self._download("icml", 2025),
            paste=self._paste,
            export=self._choose_export,
            **{"import": self._choose_files},
        )
        parts.tasks.cancelled.connect(self._announce)

    def _choose_files(self) -> None:
        settings = self._parts.settings
        names, _ = QFileDialog.getOpenFileNames(
            self._parts.window, tr("Import papers"), settings.get("folder", str(Path.home()))
        )
        if names:
            settings.set(folder=str(Path(names[0]).parent))
            self.import_files([Path(name) for name in names])

    def import_files(self, files: Sequence[Path]) -> None:
        for file in files:
            self._bring_in(file.name, tr("Importing"), jobs.import_file, file)

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and (files := local_files(data)):
            self.import_files(files)
        elif data and find_arxiv_id(address := data.text()[:500].strip()):
            offer = (tr("Download"), lambda: self._download("arxiv", address))
            self._parts.notices.tell(tr("The clipboard holds a paper on arXiv."), offer)
        elif data and data.text().strip():
            self._bring_in(tr("Clipboard"), tr("Importing"), jobs.import_text, data.text())
        else:
            self._parts.notices.tell(tr("The clipboard holds no text. Copy some abstracts first."))

    def _choose_download(self) -> None:
        from reader.gui.dialogs.download import DownloadDialog

        parts = self._parts
        DownloadDialog(parts.window, self._download, parts.actions["import"].trigger).open()

    def _download(self, venue: str, which: int | str, limit: int = ARXIV_LIMIT) -> None:
        from reader.sources import catalogue

        names = {known.key: f"{known.name} {which}" for known in catalogue()}
        name = names.get(venue, "arXiv")
        if all(task.arguments[1:3] != (venue, which) for task in self._parts.tasks.queue):
            self._bring_in(
                name, tr("Getting {name}", name=name), jobs.download, venue, which, limit
            )

    def _bring_in(
        self, name: str, activity: str, job: Callable[..., ImportReport], *arguments: object
    ) -> None:
        def done(report: ImportReport) -> None:
            self._outcomes += [tr("{name}: {summary}", name=name, summary=report.summary)]
            self._outcomes += map(localised, report.notices)
            self._details += map(localised, report.problems)
            self._parts.workspace.look_for_changes()
            self._announce()

        def failed(error: ReaderError) -> None:
            self._outcomes.append(localised(error.message))
            self._any_failed = True
            self._announce()

        folder = self._parts.workspace.folder
        self._parts.tasks.add(Task(activity, job, (folder, *arguments), done, failed))

    def _announce(self) -> None:
        if self._outcomes and not any(not task.upkeep for task in self._parts.tasks.queue):
            self._tell(self._outcomes, self._details, bad=self._any_failed)
            self._outcomes, self._details, self._any_failed = [], [], False

    def _tell(self, outcomes: list[str], details: list[str], *, bad: bool = False) -> None:
        from reader.gui.dialogs.asking import show_lines

        window, shown = self._parts.window, outcomes[:4]
        offer = (tr("Details"), lambda: show_lines(window, tr("Details"), outcomes + details))
        has_more = details or shown != outcomes
        self._parts.notices.tell("\n".join(shown), offer if has_more else None, bad=bad)

    def _choose_export(self) -> None:
        from reader.gui.dialogs.export import ExportDialog

        parts, found = self._parts, self._parts.listing.found
        if found:
            selected, listed = parts.listing.selected_ids(), found.ids.tolist()
            ExportDialog(parts.window, parts.settings, selected, listed, self._export).open()

    def _export(self, ids: list[int] | None, path: Path, format: str) -> None:
        parts = self._parts

        def done(outcome: tuple[int, list[str]]) -> None:
            count, notices = outcome
            text = tr(
                "Exported {count:,} {count:paper|papers} to {path}", count=count, path=str(path)
            )
            self._tell([text, *map(localised, notices)], [])

        arguments = (parts.workspace.folder, ids, path, format)
        parts.start_after_saving(
            Task(tr("Exporting"), jobs.export, arguments, done, parts.notices.report)
        )
