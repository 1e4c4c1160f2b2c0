"""Confirming which Zotero folder to import."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import label


class ZoteroDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        found: Path | None,
        import_folders: Callable[[list[Path]], object],
        choose: Callable[[], object],
    ) -> None:
        super().__init__(parent, tr("Import from Zotero"), width=520)
        hint = tr(
            "Its papers come with their notes, tags, collections, PDFs and highlights. Zotero can"
            " stay open, and nothing in it is changed."
        )
        if found:
            where = tr("Zotero’s library is in {folder}", folder=str(found))
            self.add_alternative(tr("Another folder…"), choose)
            self.accepted.connect(lambda: import_folders([found]))
        else:
            where = tr("Zotero’s library is not in its usual place. Its settings name the folder.")
            self.accepted.connect(lambda: choose())
        confirm = tr("Import") if found else tr("Choose the folder…")
        self.lay_out(label(where, wrap=True), label(hint, "muted", wrap=True), confirm=confirm)
