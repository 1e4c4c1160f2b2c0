"""Exporting the selected or listed papers to a file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, localised, tr
from reader.gui.papers.captions import correction_of
from reader.records.export_options import ExportOptions
from reader.session import Session
from reader.system import ReaderError
from reader.system.destination import NotOursError


class ExportCommands(CommandGroup):
    @Action(Act.EXPORT, "Export…", menus.FILE, "Ctrl+E")
    def _choose(self) -> None:
        from reader.gui.dialogs.export import ExportDialog

        found = self._listing.found
        if found:
            selected = self._listing.selected_ids()
            exact, related = found.ids.tolist() + found.folded.tolist(), found.related_ids.tolist()
            in_pdfs = found.in_pdfs.tolist()
            listed = {tr("This view ({count:,})", count=len(exact)): exact}
            if related or in_pdfs:
                caption = tr("The exact matches ({count:,})", count=len(exact))
                listed = {caption: exact} if exact else {}
            if in_pdfs:
                exact = exact + in_pdfs
                listed[tr("With those in the full text ({count:,})", count=len(exact))] = exact
            if related:
                both = exact + related
                caption = tr("Exact and related papers ({count:,})", count=len(both))
                listed[caption if exact else tr("This view ({count:,})", count=len(both))] = both
            comparison = self._detail.comparison if self._detail.is_comparing else None
            columns = tuple(comparison.names) if comparison else None
            about = ExportOptions(tag=found.request.view.tag, columns=columns)
            remark = correction_of(found) if found.corrected else ""
            ExportDialog(
                self._window, self._settings, selected, listed, remark, about, self._export
            ).open()

    def _export(
        self, ids: list[int] | None, path: Path, format: str, options: ExportOptions
    ) -> None:
        def done(outcome: tuple[int, list[str]]) -> None:
            count, notices = outcome
            text = tr(
                "Exported {count:,} {count:paper|papers} to {path}", count=count, path=str(path)
            )
            self._notices.tell_lines([text, *map(localised, notices)])

        def failed(error: ReaderError) -> None:
            from reader.gui.dialogs.export import ask_to_replace

            if isinstance(error, NotOursError):
                # Consent is to replace these very bytes. If they change, the user is asked again.
                agreed = replace(options, agreed=error.sha256)
                replace_it = partial(self._export, ids, path, format, agreed)
                ask_to_replace(self._window, path, localised(error.message), replace_it)
            else:
                self._workspace.failed.emit(error)

        unlocked = replace(options, passwords=tuple(self._parts.passwords.values()))
        task = Task(tr("Exporting"), Session.export, ids, path, format, unlocked)
        self._workspace.write(task, done, failed)
