"""The ways into the Add box: its button, the clipboard, a drop, and a link in the search box."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from reader.formats.identifiers import address_keys, find_doi
from reader.gui.actions import Act, Action, menus
from reader.gui.commands.base import CommandGroup
from reader.gui.commands.imports import ImportCommands
from reader.gui.commands.paper_edits import EditCommands
from reader.gui.core import delayed, tr
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.gui.look import local_files
from reader.gui.look.fields import ENTER_KEYS
from reader.gui.parts import Parts
from reader.records import wordings

if TYPE_CHECKING:
    from reader.gui.add.box import AddBox

_STRAY_ENTER_MS = 700


def _zotero_near(chosen: Path) -> Path | None:
    """Zotero's data folder, if the user chose that, a folder inside it or the one above it."""
    from reader.formats.zotero_folder import folder_of

    return next(filter(None, map(folder_of, [chosen, *chosen.parents, chosen / "Zotero"])), None)


class AddCommands(CommandGroup):
    def __init__(self, parts: Parts, imports: ImportCommands, edits: EditCommands) -> None:
        super().__init__(parts)
        self._imports, self._edits = imports, edits
        # Enter both looks up and adds. One more must not open the paper behind the box.
        self._deaf_to_enter = delayed(self, lambda: self._listen(True), _STRAY_ENTER_MS)
        parts.search_box.entered.connect(self._add_unknown_link)

    def _open_box(self) -> "AddBox":
        from reader.gui.add.box import AddBox

        box = AddBox(self._window, self._parts.theme, self._workspace)

        def instead(act: Callable[[str], object]) -> None:
            text = " ".join(box.field.text[:500].split())
            box.reject()
            act(text)

        box.add_way(tr("Files…"), lambda: box.take_files(self._choose_files(tr("Add papers"))))
        box.add_way(tr("Folder…"), lambda: box.take_files(self._choose_folder(tr("Add papers"))))
        box.add_way(tr("From Zotero"), partial(self._find_zotero, box, box.take_files))
        box.add_way(tr("Search arXiv…"), partial(instead, self._imports.search_arxiv))
        box.add_way(tr("By hand…"), partial(instead, self._add_by_hand))
        box.chosen.connect(self._imports.add)
        box.accepted.connect(lambda: self._listen(False))
        box.tag.setText(self._listing.request.view.tag)
        box.open()
        return box

    def _add_by_hand(self, typed: str) -> None:
        doi = find_doi(typed)
        self._edits.add({"doi": doi} if doi else {} if address_keys(typed) else {"title": typed})

    def _listen(self, hears_enter: bool) -> None:
        if hears_enter:
            self._window.windowHandle().removeEventFilter(self)
        else:
            self._window.windowHandle().installEventFilter(self)
            self._deaf_to_enter.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_enter := isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            event.accept()  # which keeps it from being a shortcut
        return is_enter

    # On a Mac, Command+G finds the next match.
    @Action(Act.DOWNLOAD, "Add papers…", menus.FILE, "Ctrl+G", mac="Ctrl+Shift+D")
    def _add(self) -> None:
        box = self._open_box()
        if link := self._unknown_link():
            box.take_text(link)

    def _unknown_link(self) -> str:
        """The DOI, arXiv id or address in the search box, unless it has found its paper."""
        listing, text = self._listing, self._parts.search_box.text().strip()
        is_found = listing.is_current and len(listing.model.ids)
        return text if address_keys(text) and not is_found else ""

    def _add_unknown_link(self) -> None:
        """Wait for the search's answer, as Enter may come before it."""

        def follow(found: object) -> None:
            if self._unknown_link():
                self._add()

        if address_keys(self._parts.search_box.text().strip()):
            self._workspace.read(bool, self._parts.keys.unless_moved_on(follow))

    @Action(Act.PASTE, "Add from the clipboard…", menus.FILE, "Ctrl+V")
    def _paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData() or QMimeData()):
            self._notices.tell(
                tr("The clipboard holds no text. Copy a DOI, a link or a title first.")
            )

    def take(self, data: QMimeData) -> bool:
        """Open the box on pasted or dropped files or text. False if there are none."""
        from reader.gui.add.field import text_of

        if is_something := bool(local_files(data) or text_of(data).strip()):
            self._open_box().field.insertFromMimeData(data)
        return is_something

    def _take_files(self, files: Sequence[Path]) -> None:
        if files:
            self._open_box().take_files(list(files))

    @Action(Act.IMPORT, "Import files…", menus.FILE, "Ctrl+I")
    def _import(self) -> None:
        self._take_files(self._choose_files(tr("Add papers")))

    @Action(Act.IMPORT_FOLDER, "Import a folder of PDFs…", menus.FILE)
    def _import_folder(self) -> None:
        self._take_files(self._choose_folder(tr("Add papers")))

    @Action(Act.IMPORT_ZOTERO, "Import from Zotero…", menus.FILE)
    def _import_zotero(self) -> None:
        self._find_zotero(self._window, self._take_files)

    def _find_zotero(self, parent: QWidget, take: Callable[[list[Path]], object]) -> None:
        from reader.formats.zotero_folder import usual_folder

        if found := usual_folder():
            take([found])
            return
        for chosen in self._choose_folder(tr("Choose the folder with zotero.sqlite")):
            if found := _zotero_near(chosen):
                take([found])
            else:
                text = tr(
                    "{folder} has no zotero.sqlite. Zotero names the right folder in Settings >"
                    " Advanced, as its data directory.",
                    folder=wordings.encodable(str(chosen)),
                )
                again = partial(self._find_zotero, parent, take)
                title, confirm = tr("No Zotero library here"), tr("Choose another folder…")
                ask_to_confirm(parent, title, text, confirm, again)

    def _choose_folder(self, caption: str) -> list[Path]:
        name = QFileDialog.getExistingDirectory(self._window, caption, self._settings.last_folder)
        return [Path(name)] if name else []
