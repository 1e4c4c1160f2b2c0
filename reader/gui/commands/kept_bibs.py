"""Having the window keep the .bib file of a document or a tag current."""

import re
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.core import delayed, library_settings, localised, tr
from reader.gui.dialogs.picker import Command
from reader.gui.kept_bibs import SETTING
from reader.gui.parts import Parts
from reader.records.export_options import ExportOptions
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.gui.kept_bibs.files import KeptFile, KeptFiles

FIRST_LOOK_MS = 2000  # so that it does not slow the launch
_DOCUMENTS = "*.tex *.ltx *.Rnw *.md *.markdown *.qmd *.Rmd"
_MOST_TOLD = 2  # lines. The dialog has them all


class KeptBibCommands(CommandGroup):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._told_of: tuple[KeptFile | None, str] = (None, "")
        delayed(self, self._resume).start(FIRST_LOOK_MS)

    def _resume(self) -> None:
        if library_settings(self._workspace.folder).get(SETTING, list[object]()):
            self._files.look_soon()

    @cached_property
    def _files(self) -> "KeptFiles":
        from reader.gui.kept_bibs.files import KeptFiles

        files = KeptFiles(self, self._workspace, self._options)
        files.reported.connect(self._tell)
        self._parts.returned_to.connect(files.look_soon)  # a network drive tells of no change
        return files

    def _options(self) -> ExportOptions:
        return ExportOptions(venue_names=self._settings.venue_names)

    @Action(Act.KEEP_DOCUMENT_BIB, "Keep a document’s .bib current…", menus.FILE)
    def _choose_document(self) -> None:
        from reader.gui.kept_bibs.files import KeptFile

        caption, kinds = tr("Choose the main file of a document"), tr("LaTeX and Markdown")
        start = self._settings.last_folder
        name, _ = QFileDialog.getOpenFileName(
            self._window, caption, start, f"{kinds} ({_DOCUMENTS})"
        )
        if name:
            self._workspace.bibliographer.submit(
                lambda session: session.suggested_bib(Path(name)),
                lambda path: self._ask_where(KeptFile(path, Path(name))),
                self._workspace.failed.emit,
            )

    @Action(Act.KEEP_TAG_BIB, "Keep a tag’s .bib current…", menus.FILE)
    def _choose_tag(self) -> None:
        if tag := self._parts.draft_tag:
            self._keep_tag(tag)
        else:
            self._pick_tag()

    def _pick_tag(self) -> None:
        names = [tag.name for tag in self._workspace.overview.tags]
        if names:
            self._pick(tr("Tag"), [Command(n, "", partial(self._keep_tag, n)) for n in names])
        else:
            self._status.tell(tr("There are no tags yet."))

    def _keep_tag(self, tag: str) -> None:
        from reader.gui.kept_bibs.files import KeptFile

        name = re.sub(r"[\W_]+", "-", tag)[:60].strip("-") or "references"  # as LaTeX takes it
        self._ask_where(KeptFile(Path(self._settings.last_folder) / f"{name}.bib", tag=tag))

    def _ask_where(self, kept: "KeptFile") -> None:
        from reader.gui.bibliography.chooser import ask_where

        if path := ask_where(self._window, tr("Name the .bib file to keep current"), kept.path):
            kept.path = path
            self._settings.set(folder=str(path.parent))
            self._take_over(kept)

    def _take_over(self, kept: "KeptFile") -> None:
        """A file follows one document or tag, so another would lose its entries."""
        from reader.gui.dialogs.export import ask_to_replace

        former = self._files.at(kept.path)
        if former and (former.document, former.tag) != (kept.document, kept.tag):
            name = former.document.name if former.document else former.tag
            found = tr("{file} is kept current for “{name}”.", file=kept.path.name, name=name)
            ask_to_replace(self._window, kept.path, found, partial(self._keep, kept))
        else:
            self._keep(kept)

    def _keep(self, kept: "KeptFile", agreed: str = "") -> None:
        def done() -> None:
            text = tr("{file} is kept current while this window is open.", file=kept.path.name)
            if count := len(kept.report.removed if kept.report else ()):
                gone = tr("It has lost {count:,} {count:entry|entries}.", count=count)
                text = f"{text}\n{gone}"
            self._tell(kept, text)

        def failed(error: ReaderError) -> None:
            from reader.gui.dialogs.export import ask_to_replace
            from reader.system.destination import NotOursError

            if isinstance(error, NotOursError):
                replace_it = partial(self._keep, kept, error.sha256)
                ask_to_replace(self._window, kept.path, localised(error.message), replace_it)
            else:
                self._workspace.failed.emit(error)

        self._files.keep(kept, agreed, done, failed)

    def _tell(self, kept: "KeptFile", opening: str = "") -> None:
        """Say what has newly gone wrong, and take that back once it is mended."""
        from reader.gui.kept_bibs.dialog import lines_of

        if not (report := kept.report):
            return
        texts = kept.told.new_among(kept.troubles) + (report.notices if opening else [])
        if texts or opening:
            heading = opening or tr("{file} needs a look.", file=kept.path.name)
            text = "\n".join([heading, *lines_of(kept, texts[:_MOST_TOLD])])
            offers = [(tr("Details"), partial(self._show, kept))] if texts else []
            self._notices.tell(text, *offers)
            self._told_of = (kept if kept.troubles else None, text)
            return
        if report.ok and self._told_of == (kept, self._notices.text.text()):
            self._notices.hide()
        if report.written:
            self._status.tell(tr("{file} was brought up to date.", file=kept.path.name))

    @Action(Act.KEPT_BIBS, "Show the .bib files that are kept current…", menus.FILE)
    def _show(self, first: "KeptFile | None" = None) -> None:
        from reader.gui.kept_bibs.dialog import KeptFilesDialog

        KeptFilesDialog(
            self._window, self._files, self._choose_document, self._pick_tag, first
        ).open()
