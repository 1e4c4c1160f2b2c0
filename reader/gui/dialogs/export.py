"""Choosing what to export, in which format, and where to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QRadioButton, QWidget

from reader.formats import EXPORT_FORMATS
from reader.gui.core.i18n import localised, tr
from reader.gui.core.settings import Settings
from reader.gui.dialogs.base import Dialog
from reader.gui.look.widgets import label


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        selected: list[int],
        listed: list[int],
        export: Callable[[list[int] | None, Path, str], object],
    ) -> None:
        super().__init__(parent, tr("Export"))
        self._settings = settings
        self._export = export
        self.scopes = {
            QRadioButton(tr("The selection ({count:,})", count=len(selected))): selected,
            QRadioButton(tr("This view ({count:,})", count=len(listed))): listed,
            QRadioButton(tr("The whole library")): None,
        }
        self.format = QComboBox()
        self.format.setAccessibleName(tr("Format"))
        for name, format in EXPORT_FORMATS.items():
            self.format.addItem(localised(format.label), name)
        self.format.setCurrentIndex(max(self.format.findData(settings.get("format", "")), 0))
        self.lay_out(
            label(tr("Papers"), "section"),
            *self.scopes,
            4,
            label(tr("Format"), "section"),
            self.format,
            confirm=tr("Export…"),
        )
        for choice, ids in self.scopes.items():
            choice.setEnabled(ids != [])
        likeliest = list(self.scopes)[0 if len(selected) > 1 else 1 if listed else 2]
        likeliest.setChecked(True)
        likeliest.setFocus()

    def accept(self) -> None:
        format = self.format.currentData()
        if path := self._ask_where(EXPORT_FORMATS[format].extension):
            self._settings.set(folder=str(path.parent), format=format)
            ids = next(ids for choice, ids in self.scopes.items() if choice.isChecked())
            self._export(ids, path, format)
            super().accept()

    def _ask_where(self, extension: str) -> Path | None:
        folder = self._settings.get("folder", str(Path.home()))
        chooser = QFileDialog(self, tr("Export"), folder)
        if extension:
            chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            chooser.setDefaultSuffix(extension)
            chooser.selectFile(f"reading-list{extension}")
        else:
            chooser.setFileMode(QFileDialog.FileMode.Directory)
        return Path(chooser.selectedFiles()[0]) if chooser.exec() else None
