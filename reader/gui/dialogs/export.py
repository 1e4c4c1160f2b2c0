"""Choosing what to export, in which format, and where to."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QRadioButton, QWidget

from reader.formats.registry import DRAFT_FORMATS, EXPORT_FORMATS
from reader.gui.core import Settings, localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.gui.look import as_caption, column, label, named, shortened
from reader.records.export_options import SHARED_FORMATS, VENUE_NAMES, ExportOptions
from reader.system import messages

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')


def _formats() -> dict[str, str]:
    """The captions of the formats on offer, by name and extension, as in "comparison .md"."""
    captions = {
        f"{name} {format.extension}": localised(format.label)
        for name, format in EXPORT_FORMATS.items()
        if name not in ("comparison", "pdf", *DRAFT_FORMATS)
    }
    return captions | {
        "comparison .md": tr("Comparison table, Markdown"),
        "comparison .csv": tr("Comparison table, CSV"),
        "comparison .tex": tr("Comparison table, LaTeX"),
        "pdf .pdf": tr("One paper’s PDF, with its highlights"),
        "pdf ": tr("A folder of PDFs, with their highlights"),
    }


class _VenueNames(QWidget):
    """The one choice of venues' names, for every reference that the window writes."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.choice = named(tr("Venue names"), QComboBox())
        captions = (
            tr("Full (International Conference on Machine Learning)"),
            tr("Short (ICML)"),
            tr("As imported"),
        )
        for caption, name in zip(captions, VENUE_NAMES, strict=True):
            self.choice.addItem(caption, name)
        self.choice.setCurrentIndex(VENUE_NAMES.index(settings.venue_names))
        self.setLayout(column(4, label(tr("Venue names"), "section"), self.choice, spacing=10))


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
        self.opening = QCheckBox()
        self.venue_names = _VenueNames(settings)
        self.lay_out(
            label(tr("Papers"), "section"),
            *[label(remark, "muted", wrap=True)] * bool(remark),
            *self.scopes,
            4,
            label(tr("Format"), "section"),
            self.format,
            self.venue_names,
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
        self.venue_names.setVisible(self._format in SHARED_FORMATS)
        if layout := self.layout():
            layout.activate()
        height = max(self.heightForWidth(self.width()), self.minimumSizeHint().height())
        self.resize(self.width(), height)

    def _offer_opening(self) -> None:
        name = shortened(self._about.tag, 30)
        if self._format in SHARED_FORMATS:
            caption = tr("The other papers that the notes of “{name}” cite", name=name)
            is_offered, is_usual = True, not next(iter(self.scopes)).isChecked()
        else:
            caption = tr("“{name}” as the title, and its note", name=name)
            is_usual = self.marks.isChecked()  # the note is private too, but may be asked for alone
            is_offered = self._format in ("markdown", "comparison") or (
                self._format == "obsidian" and is_usual
            )
        self.opening.setText(as_caption(caption))
        self.opening.setEnabled(is_offered and self._ids is not None)
        self.opening.setChecked(self.opening.isEnabled() and is_usual)

    def accept(self) -> None:
        choice = self.format.currentData()
        folder, extension = self._settings.last_folder, choice.partition(" ")[2]
        if path := _ask_where(self, folder, self._file_name(), extension):
            self._settings.set(venue_names=self.venue_names.choice.currentData())
            options = ExportOptions(
                self.marks.isChecked(),
                self.abstracts.isChecked(),
                self._about.tag * self.opening.isChecked(),
                self._about.columns or None,
                venue_names=self._settings.venue_names,
            )
            left_out = [name for name in ("marks", "abstracts") if not getattr(options, name)]
            if self._format != "jsonl":  # which must lose nothing unless asked each time
                self._settings.set(**{f"left_out_of_{self._format}": left_out})
            kind = "table_format" if self._format == "comparison" else "list_format"
            self._settings.set(folder=str(path.parent), **{kind: choice})
            self._export(self._ids, path, self._format, options)
            super().accept()

    def _file_name(self) -> str:
        words = _words_of(self._about.tag) if self._ids is not None else []
        if self._format == "comparison":
            words.append("comparison")
        return "-".join(words) or ("paper" if self._format == "pdf" else "reading-list")


class DraftDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        tag: str,
        last_file: Path | None,
        export: Callable[[Path, str, ExportOptions], object],
    ) -> None:
        """`last_file` is where this draft went before, as a draft is exported again and again."""
        super().__init__(parent, tr("Export the draft"))
        self._settings, self._tag, self._export = settings, tag, export
        self._last_file = last_file
        self.formats = {QRadioButton(localised(its.label)): n for n, its in DRAFT_FORMATS.items()}
        self.venue_names = _VenueNames(settings)
        beside = tr(
            "The note of “{name}”, and beside it a .bib of the papers that it cites.",
            name=shortened(tag, 40),
        )
        self.lay_out(
            label(beside, "muted", wrap=True),
            4,
            label(tr("Format"), "section"),
            *self.formats,
            self.venue_names,
            confirm=tr("Export…"),
        )
        usual = settings.get("draft_format", "")
        chosen = max(self.formats, key=lambda button: self.formats[button] == usual)
        chosen.setChecked(True)
        chosen.setFocus()

    def accept(self) -> None:
        format = next(name for button, name in self.formats.items() if button.isChecked())
        folder, name = self._settings.last_folder, "-".join(_words_of(self._tag)) or "draft"
        if self._last_file and self._last_file.parent.is_dir():
            folder, name = str(self._last_file.parent), self._last_file.stem
        if path := _ask_where(self, folder, name, DRAFT_FORMATS[format].extension):
            names = self.venue_names.choice.currentData()
            self._settings.set(folder=str(path.parent), draft_format=format, venue_names=names)
            self._export(path, format, ExportOptions(tag=self._tag, venue_names=names))
            super().accept()


def _words_of(tag: str) -> list[str]:
    return _NOT_IN_FILE_NAMES.sub(" ", tag)[:60].strip(". ").split()


def _ask_where(parent: QWidget, folder: str, name: str, extension: str) -> Path | None:
    """A file to write, or without an extension a folder."""
    chooser = QFileDialog(parent, tr("Export"), folder)
    if extension:
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The export asks instead, and only where something could be lost.
        chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
        chooser.setDefaultSuffix(extension)
        chooser.selectFile(f"{name}{extension}")
    else:
        chooser.setFileMode(QFileDialog.FileMode.Directory)
    return Path(chooser.selectedFiles()[0]) if chooser.exec() else None


def ask_to_replace(
    parent: QWidget,
    path: Path,
    found: str,
    agreed: Callable[[], object],
    also: Sequence[Path] = (),
) -> None:
    """`found` describes the files. Enter keeps them, as the question may come amid typing."""
    names = messages.listed(shortened(each.name, 40) for each in (path, *also))
    title = tr("Replace {file}?", file=localised(names))
    if also:
        loss = tr("If you replace them, what they hold is lost for good.")
        confirm, dismiss = tr("Replace them"), tr("Leave them")
    else:
        loss = tr("If you replace it, what it holds is lost for good.")
        confirm, dismiss = tr("Replace it"), tr("Leave it")
    ask_to_confirm(parent, title, found, confirm, agreed, remark=loss, safe_answer=dismiss)
