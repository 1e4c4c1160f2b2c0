"""Bringing papers in from files, the clipboard and downloads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from reader.formats.identifiers import find_arxiv_id
from reader.gui.actions import Act, Action, menus
from reader.gui.chrome.notices import Offer
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.history import HistoryCommands
from reader.gui.core import OnFailure, Task, localised, tr
from reader.gui.dialogs.prompts import ask_for_line, ask_for_password
from reader.gui.look import local_files
from reader.gui.parts import Parts
from reader.session import Change, Imported, Session, views
from reader.session.pending_marks import PendingMark
from reader.sources import ARXIV, newest_year, title_of
from reader.system import MissingLibraryError, PasswordError, ReaderError
from reader.system.limits import ARXIV_LIMIT, TAG_CHARACTERS


@dataclass
class _Batch:
    """The outcomes of imports that run together, gathered for one notice."""

    lines: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    operations: dict[int, str] = field(default_factory=dict)  # each with its name
    guessed: dict[Path, Imported] = field(default_factory=dict)  # files of a guessed encoding
    tag: str = ""  # that the `guessed` files were imported with
    untagged: set[int] = field(default_factory=set)  # the papers of lists that were given no tag
    suggested_tag: str = ""
    lacking_abstracts: set[int] = field(default_factory=set)
    has_failure: bool = False
    locked: list[tuple[Path, str]] = field(default_factory=list)  # protected PDFs and their tags


def _tag_for(file: Path) -> str:
    """The tag to suggest for a list: its file's name or, for a README, its folder's."""
    return (file.parent.name if file.stem.lower() == "readme" else file.stem)[:TAG_CHARACTERS]


class ImportCommands(CommandGroup):
    def __init__(self, parts: Parts, history: HistoryCommands) -> None:
        super().__init__(parts)
        self._history = history
        self._batch = _Batch()
        newest = tr("Get all of ICML {year}", year=newest_year("icml"))
        parts.actions[Act.GET_NEWEST_ICML].setText(newest)
        parts.tasks.cancelled.connect(self._announce)

    @Action(Act.IMPORT, "Import files…", menus.IMPORT, "Ctrl+I")
    def _import(self) -> None:
        self.import_files(self._choose_files(tr("Import papers")))

    def import_files(self, files: Sequence[Path], encoding: str = "", tag: str = "") -> None:
        def note(file: Path, imported: Imported) -> None:
            if imported.guessed_encoding:
                self._batch.guessed[file], self._batch.tag = imported, tag
            self._note_list(imported, _tag_for(file), is_tagged=bool(tag))

        # The PDFs are imported together, so that they are one step to undo.
        pdfs = [file for file in files if file.suffix.lower() == ".pdf" and not file.is_dir()]
        for group in [*filter(None, [pdfs]), *([file] for file in files if file.is_dir())]:
            self._import_pdfs(group, tag)
        for file in (each for each in files if each not in pdfs and not each.is_dir()):
            task = Task(tr("Importing"), Session.import_file, file, "", None, encoding, tag)
            self._bring_in(file.name, task, partial(note, file))

    def _import_pdfs(self, paths: list[Path], tag: str, password: str = "") -> None:
        def ask(error: ReaderError) -> None:
            again = partial(self._import_pdfs, paths[:1], tag)
            ask_for_password(self._window, localised(error.message), again)

        name = paths[0].name if len(paths) == 1 else tr("{count:,} PDFs", count=len(paths))
        self._bring_in(
            tr("Folder “{name}”", name=name) if paths[0].is_dir() else name,
            Task(tr("Importing"), Session.import_pdfs, paths, "", None, tag, password),
            note=lambda imported: self._batch.locked.extend((p, tag) for p in imported.locked),
            on_password=ask,
        )

    def _unlock(self, locked: list[tuple[Path, str]]) -> None:
        for path, tag in locked:
            self._import_pdfs([path], tag)

    @Action(Act.IMPORT_FOLDER, "Import a folder of PDFs…", menus.IMPORT)
    def _choose_folder(self, caption: str = "") -> None:
        caption, start = caption or tr("Import a folder of PDFs"), self._settings.last_folder
        if name := QFileDialog.getExistingDirectory(self._window, caption, start):
            self.import_files([Path(name)])

    @Action(Act.IMPORT_ZOTERO, "Import from Zotero…", menus.IMPORT)
    def _offer_zotero(self) -> None:
        from reader.formats.zotero_folder import usual_folder
        from reader.gui.dialogs.zotero import ZoteroDialog

        choose = partial(self._choose_folder, tr("Choose the folder with zotero.sqlite"))
        ZoteroDialog(self._window, usual_folder(), self.import_files, choose).open()

    def _note_list(self, imported: Imported, name: str = "", *, is_tagged: bool = False) -> None:
        batch = self._batch
        batch.lacking_abstracts.update(imported.lacking_abstracts)
        if not is_tagged:
            batch.untagged.update(imported.ids)
            batch.suggested_tag = batch.suggested_tag or name

    @Action(Act.IMPORT_TAGGED, "Import with a tag…", menus.IMPORT)
    def _choose_files_and_tag(self) -> None:
        if files := self._choose_files(tr("Import papers")):
            ask_for_line(
                self._window,
                tr("Import with a tag"),
                tr("Every paper in the files gets this tag, whether it is new or known."),
                _tag_for(files[0]),
                partial(self.import_files, files, ""),
                tr("Import"),
            )

    def _tag_list(self, batch: _Batch) -> None:
        def tag(name: str) -> None:
            def done(change: Change) -> None:
                self._listing.set_view(views.of_tag(name))
                self._offer_abstracts(sorted(batch.lacking_abstracts))

            self._workspace.write(PendingMark("tags", sorted(batch.untagged), True, name), done)

        hint = tr(
            "All {count:,} papers get this tag, which makes them a view in the sidebar.",
            count=len(batch.untagged),
        )
        ask_for_line(
            self._window, tr("Tag the list"), hint, batch.suggested_tag, tag, tr("Add the tag")
        )

    def _offer_abstracts(self, ids: list[int]) -> None:
        """Repeat the import's offer to fetch abstracts, as choosing "Tag…" closed its notice."""
        if ids:
            text = tr(
                "{count:,} of these {count:has|have} an arXiv id and no abstract.", count=len(ids)
            )
            self._notices.tell(text, (tr("Fetch abstracts"), partial(self._complete, ids)))
            self._notices.linger()

    @Action(Act.IMPORT_ENCODED, "Import with an encoding…", menus.IMPORT)
    def _choose_files_and_encoding(self) -> None:
        from reader.gui.dialogs.encoding import EncodingDialog

        if files := self._choose_files(tr("Import papers")):
            EncodingDialog(self._window, files[0], "", partial(self.import_files, files)).open()

    def _correct_encoding(self, guessed: dict[Path, Imported], tag: str) -> None:
        from reader.gui.dialogs.encoding import EncodingDialog

        def import_again(encoding: str) -> None:
            def undone(lines: list[str]) -> None:
                self._batch.lines += lines  # which say if a paper with wrong letters was kept
                self.import_files(list(guessed), encoding, tag)

            operations = [each.operation for each in guessed.values() if each.operation]
            self._history.undo(operations, undone)

        file, imported = next(iter(guessed.items()))
        EncodingDialog(self._window, file, imported.guessed_encoding, import_again).open()

    @Action(Act.PASTE, "Import from the clipboard", menus.IMPORT, "Ctrl+V")
    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and (files := local_files(data)):
            self.import_files(files)
        elif data and find_arxiv_id(address := data.text()[:500].strip()):
            offer = (tr("Download"), lambda: self._download(ARXIV.key, address))
            self._notices.tell(tr("The clipboard holds a paper on arXiv."), offer)
        elif data and data.text().strip():
            task = Task(tr("Importing"), Session.import_text, data.text())
            self._bring_in(tr("Clipboard"), task, self._note_list)
        else:
            self._notices.tell(tr("The clipboard holds no text. Copy some abstracts first."))

    # On a Mac, Command+G finds the next match.
    @Action(Act.DOWNLOAD, "Get papers…", menus.FILE, "Ctrl+G", mac="Ctrl+Shift+D")
    def _choose_download(self) -> None:
        from reader.gui.dialogs.download import DownloadDialog

        DownloadDialog(self._window, self._download, self._actions[Act.IMPORT].trigger).open()

    @Action(Act.GET_ICML, "Get all of ICML 2025", menus.DOWNLOAD, value=2025)
    @Action(Act.GET_NEWEST_ICML, "Get the newest ICML", menus.DOWNLOAD)
    def _get_icml(self, year: int | None = None) -> None:
        self._download("icml", year or newest_year("icml"))

    def _download(
        self, venue: str, which: int | str, limit: int = ARXIV_LIMIT, newest_first: bool = False
    ) -> None:
        name = title_of(venue, which)
        if not self._parts.tasks.has(Session.download, venue, which):
            activity = tr("Getting {name}", name=name)
            self._bring_in(
                name, Task(activity, Session.download, venue, which, limit, newest_first)
            )

    @Action(Act.FETCH_ABSTRACTS, "Fetch missing abstracts", menus.DOWNLOAD)
    def _fetch_abstracts(self) -> None:
        self._complete(self._listing.selected_ids() if self._listing.selected_count > 1 else None)

    def _complete(self, ids: list[int] | None) -> None:
        if not self._parts.tasks.has(Session.fetch_abstracts):
            task = Task(tr("Fetching abstracts"), Session.fetch_abstracts, ids)
            self._bring_in(tr("Abstracts"), task)

    def _bring_in(
        self,
        name: str,
        task: Task[Imported],
        note: Callable[[Imported], None] = lambda imported: None,
        on_password: OnFailure | None = None,
    ) -> None:
        def done(imported: Imported) -> None:
            batch, report = self._batch, imported.report
            batch.lines.append(tr("{name}: {summary}", name=name, summary=report.summary))
            batch.lines += map(localised, report.notices)
            batch.details += map(localised, report.problems)
            if imported.operation:
                batch.operations[imported.operation] = name
            note(imported)
            self._announce()

        def failed(error: ReaderError) -> None:
            if on_password and isinstance(error, PasswordError):
                on_password(error)
            elif isinstance(error, MissingLibraryError):  # whose notice offers to find it
                self._workspace.failed.emit(error)
            else:
                self._batch.lines.append(localised(error.message))
                self._batch.has_failure = True
            self._announce()

        self._workspace.write(task, done, failed)

    def _announce(self) -> None:
        if not self._batch.lines or any(task.lane == "user" for task in self._parts.tasks.queue):
            return
        batch, self._batch = self._batch, _Batch()
        offers: list[Offer] = []
        if operations := list(batch.operations):
            name = ", ".join(batch.operations.values())
            offers.append((tr("Show"), lambda: self._history.show(operations, name)))
            offers.append((tr("Undo"), lambda: self._history.undo(operations)))
        if len(batch.untagged) > 1:
            offers.append((tr("Tag…"), lambda: self._tag_list(batch)))
        if bare := sorted(batch.lacking_abstracts):
            offers.append((tr("Fetch abstracts"), lambda: self._complete(bare)))
        if batch.locked:
            offers.append((tr("Password…"), partial(self._unlock, batch.locked)))
        if batch.guessed:
            correct = partial(self._correct_encoding, batch.guessed, batch.tag)
            offers.append((tr("Encoding…"), correct))
        self._notices.tell_lines(batch.lines, *offers, details=batch.details, bad=batch.has_failure)
        if offers and not (batch.details or batch.has_failure or batch.guessed):
            self._notices.linger()
