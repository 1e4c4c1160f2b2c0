"""Choosing what to export, in which format, and where to."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QRadioButton, QWidget

from reader.formats.registry import EXPORT_FORMATS
from reader.gui.core import Settings, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import as_caption, label, named, shortened
from reader.records.export_options import SHARED_FORMATS, ExportOptions

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')


def _formats() -> dict[str, str]:
    """The captions of the formats on offer, by name and extension, as in "comparison .md"."""
    captions = {
        f"{name} {format.extension}": localised(format.label)
        for name, format in EXPORT_FORMATS.items()
        if name not in ("comparison", "pdf")
    }
    return captions | {
        "comparison .md": tr("Comparison table, Markdown"),
        "comparison .csv": tr("Comparison table, CSV"),
        "comparison .tex": tr("Comparison table, LaTeX"),
        "pdf .pdf": tr("One paper’s PDF, with its highlights"),
        "pdf ": tr("A folder of PDFs, with their highlights"),
    }


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        selected: list[int],
        listed: dict[str, list[int]],
        remark: str,
        about: ExportOptions,
        export: Callable[[list[int] | None, Path, str, ExportOptions], object],
    ) -> None:
        """`listed` has the view's sets of papers by caption, and `remark` is shown above them.

        `about` has the tag on show, and the columns of any comparison on show.
        """
        super().__init__(parent, tr("Export"))
        self._settings = settings
        self._about = about
        self._export = export
        self.scopes = {
            QRadioButton(tr("The selection ({count:,})", count=len(selected))): selected,
            **{QRadioButton(caption): ids for caption, ids in listed.items()},
            QRadioButton(tr("The whole library")): None,
        }
        self.format = named(tr("Format"), QComboBox(maxVisibleItems=20))
        for choice, caption in _formats().items():
            self.format.addItem(caption, choice)
        usual = (
            settings.get("table_format", "comparison .md")
            if about.columns
            else settings.get("list_format", "")
        )
        self.format.setCurrentIndex(max(self.format.findData(usual), 0))
        self.marks = QCheckBox(tr("My notes, tags and other marks"))
        self.abstracts = QCheckBox(tr("Abstracts"))
        opening = tr("“{name}” as the title, and its note", name=shortened(about.tag, 30))
        self.opening = QCheckBox(as_caption(opening))
        self.lay_out(
            label(tr("Papers"), "section"),
            *[label(remark, "muted", wrap=True)] * bool(remark),
            *self.scopes,
            4,
            label(tr("Format"), "section"),
            self.format,
            4,
            label(tr("Include"), "section"),
            self.marks,
            self.abstracts,
            *[self.opening] * bool(about.tag),
            confirm=tr("Export…"),
        )
        for scope, ids in self.scopes.items():
            scope.setEnabled(ids != [])
            scope.toggled.connect(self._offer_opening)
            scope.toggled.connect(lambda: self.allow_confirming(self._ids != []))
        # The view is chosen even if empty, or after a typo Enter would export the whole library.
        likeliest = list(self.scopes)[0 if len(selected) > 1 else 1]
        likeliest.setChecked(True)
        (likeliest if likeliest.isEnabled() else self.format).setFocus()
        self.format.currentIndexChanged.connect(self._follow_format)
        self.marks.toggled.connect(self._offer_opening)
        self._follow_format()

    @property
    def _format(self) -> str:
        return str(self.format.currentData()).partition(" ")[0]

    @property
    def _ids(self) -> list[int] | None:
        return next((ids for scope, ids in self.scopes.items() if scope.isChecked()), None)

    def _follow_format(self) -> None:
        """Each format remembers what it leaves out, so a list without notes affects no other."""
        left_out = self._settings.get(f"left_out_of_{self._format}", list[object]())
        if is_table := self._format == "comparison":  # a comparison is made of notes alone
            left_out = ["abstracts"]
        elif self._format in SHARED_FORMATS:  # marks are asked for each time
            left_out.append("marks")
        for name, box in (("marks", self.marks), ("abstracts", self.abstracts)):
            box.setEnabled(not is_table and (name, self._format) != ("abstracts", "pdf"))
            box.setChecked(name not in left_out)
        if self.format.currentData() == "pdf .pdf":
            next(iter(self.scopes)).setChecked(True)
        self._offer_opening()

    def _offer_opening(self) -> None:
        has_opening = self._format in ("markdown", "comparison") or (
            self._format == "obsidian" and self.marks.isChecked()
        )
        self.opening.setEnabled(has_opening and self._ids is not None)
        # The tag's note is private too, but may be asked for by itself.
        self.opening.setChecked(self.opening.isEnabled() and self.marks.isChecked())

    def accept(self) -> None:
        choice = self.format.currentData()
        if path := self._ask_where(choice.partition(" ")[2]):
            options = ExportOptions(
                self.marks.isChecked(),
                self.abstracts.isChecked(),
                self._about.tag * self.opening.isChecked(),
                self._about.columns or None,
            )
            left_out = [name for name in ("marks", "abstracts") if not getattr(options, name)]
            if self._format != "jsonl":  # which must lose nothing unless asked each time
                self._settings.set(**{f"left_out_of_{self._format}": left_out})
            kind = "table_format" if self._format == "comparison" else "list_format"
            self._settings.set(folder=str(path.parent), **{kind: choice})
            self._export(self._ids, path, self._format, options)
            super().accept()

    def _ask_where(self, extension: str) -> Path | None:
        folder = self._settings.last_folder
        chooser = QFileDialog(self, tr("Export"), folder)
        if extension:
            chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            # The export asks instead, and only where something could be lost.
            chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
            chooser.setDefaultSuffix(extension)
            chooser.selectFile(f"{self._file_name()}{extension}")
        else:
            chooser.setFileMode(QFileDialog.FileMode.Directory)
        return Path(chooser.selectedFiles()[0]) if chooser.exec() else None

    def _file_name(self) -> str:
        tag = _NOT_IN_FILE_NAMES.sub(" ", self._about.tag)[:60].strip(". ")
        words = [*tag.split()] if self._ids is not None else []
        if self._format == "comparison":
            words.append("comparison")
        return "-".join(words) or ("paper" if self._format == "pdf" else "reading-list")


def ask_to_replace(parent: QWidget, path: Path, found: str, agreed: Callable[[], object]) -> None:
    """`found` describes the file. Enter keeps the file, as the question may come amid typing."""
    dialog = Dialog(parent, tr("Replace {file}?", file=shortened(path.name, 40)))
    loss = tr("If you replace it, what it holds is lost for good.")
    dialog.lay_out(
        label(found, wrap=True),
        label(loss, "muted", wrap=True),
        confirm=tr("Replace it"),
        dismiss=tr("Keep it"),
    )
    dialog.dismiss_on_enter()
    dialog.ask(agreed)
