"""Exporting the selected or listed papers, or a tag's draft, to a file."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import Task, localised, tr
from reader.gui.core.settings import library_settings
from reader.gui.papers.captions import correction_of
from reader.records.conflicts import has_conflict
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
            dialog = ExportDialog(
                self._window, self._settings, selected, listed, remark, about, self._export
            )
            if about.tag and self._workspace.noted_tag(about.tag).note.strip():
                dialog.add_alternative(tr("The draft instead…"), self._choose_for_draft)
            dialog.open()

    @Action(Act.EXPORT_DRAFT, "Export the draft as LaTeX or for pandoc…", menus.FILE)
    def _choose_for_draft(self) -> None:
        from reader.gui.dialogs.export import DraftDialog

        self._parts.finish_composing()
        if not (tag := self._parts.draft_tag):
            self._status.tell(tr("A draft is a tag’s note. Go to a tag first."))
            return
        if not (text := self._parts.autosave.text_of(self._workspace.noted_tag(tag)).strip()):
            self._status.tell(tr("The tag “{name}” has no note yet.", name=tag))
            return
        if has_conflict(text):
            self._notices.tell(tr("The draft has two wordings of a passage. Settle that first."))
            return
        last = self._draft_files().get(tag)
        last_file = Path(last) if isinstance(last, str) else None
        DraftDialog(
            self._window, self._settings, tag, last_file, partial(self._export, None)
        ).open()

    def _draft_files(self) -> dict[str, object]:
        """The file that each tag's draft was last written to."""
        return library_settings(self._workspace.folder).get("draft_files", dict[str, object]())

    def _export(
        self, ids: list[int] | None, path: Path, format: str, options: ExportOptions
    ) -> None:
        from reader.formats.registry import DRAFT_FORMATS

        def done(outcome: tuple[int, list[str]]) -> None:
            count, notices = outcome
            if format in DRAFT_FORMATS:
                files = self._draft_files() | {options.tag: str(path)}
                library_settings(self._workspace.folder).set(draft_files=files)
                text = tr(
                    "Exported the draft to {path}, and {count:,} {count:paper|papers} to {file}",
                    path=str(path),
                    count=count,
                    file=path.with_suffix(".bib").name,
                )
            else:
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
                first, *also = error.files
                ask_to_replace(self._window, first, localised(error.message), replace_it, also)
            else:
                self._workspace.failed.emit(error)

        unlocked = replace(options, passwords=tuple(self._parts.passwords.values()))
        task = Task(tr("Exporting"), Session.export, ids, path, format, unlocked)
        self._workspace.write(task, done, failed)
