"""Asking where a .bib file is to be written."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from reader.gui.core import tr


def ask_where(parent: QWidget, caption: str, suggested: Path) -> Path | None:
    chooser = QFileDialog(parent, caption, str(suggested.parent), tr("BibTeX files (*.bib)"))
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # Writing asks instead, and only where something could be lost.
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    chooser.setDefaultSuffix("bib")
    chooser.selectFile(suggested.name)
    chosen = Path(chooser.selectedFiles()[0]) if chooser.exec() else None
    chooser.deleteLater()
    return chosen
