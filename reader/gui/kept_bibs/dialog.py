"""Listing the kept .bib files with what is wrong with each, and stopping them."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog, plain_table
from reader.gui.kept_bibs.files import KeptFile, KeptFiles
from reader.gui.look import as_tooltip, button, label, named, shortened
from reader.system import Message


def lines_of(kept: KeptFile, texts: list[str]) -> list[str]:
    """Messages in the window's language, with paths that start at the document's folder."""
    folder = (kept.document or kept.path).parent
    prefix = str(folder / "_")[:-1] if folder.name else "\0"
    return [localised(text).replace(prefix, "") for text in texts]


def _state(kept: KeptFile) -> str:
    if not (report := kept.report):
        return ""
    if report.problems:
        return Message("{count:,} {count:problem|problems}", count=len(report.problems))
    if report.unknown:
        return Message("{count:,} unknown {count:key|keys}", count=len(report.unknown))
    return Message("{count:,} {count:entry|entries}", count=len(report.keys))


class KeptFilesDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        files: KeptFiles,
        add_document: Callable[[], object],
        add_tag: Callable[[], object],
        first: KeptFile | None = None,
    ) -> None:
        title = tr(".bib files that are kept current")
        super().__init__(parent, title, width=640)
        self._files = files
        self._shown: list[KeptFile] = []
        self.rows = plain_table(title, 3, stretched=1)
        self.rows.setFixedHeight(130)
        self.details = named(tr("Details"), QPlainTextEdit(readOnly=True, tabChangesFocus=True))
        self.details.setFixedHeight(110)
        self.stop = button(tr("Stop keeping it"), self._stop)
        hint = tr(
            "While this window is open, each file follows its document or tag, and the library."
            " One that you stop stays as it is."
        )
        self.lay_out(label(hint, "muted", wrap=True), self.rows, self.details)
        self.add_alternative(tr("Add a document…"), add_document)
        self.add_alternative(tr("Add a tag…"), add_tag)
        self.add_buttons(self.stop)
        self.rows.currentItemChanged.connect(self._describe)
        files.changed.connect(self._read)
        self._read(first)
        self.rows.setFocus()

    @property
    def _current(self) -> KeptFile | None:
        row = self.rows.currentIndex().row()
        return self._shown[row] if 0 <= row < len(self._shown) else None

    def _stop(self) -> None:
        if kept := self._current:
            self._files.stop(kept)

    def _read(self, chosen: KeptFile | None = None) -> None:
        chosen = chosen or self._current
        self.rows.clear()
        self._shown = list(self._files.files)
        for kept in self._shown:
            name = kept.document.name if kept.document else kept.tag
            source = (
                tr("for {file}", file=name)
                if kept.document
                else tr("for the tag “{name}”", name=name)
            )
            where = shortened(f"{kept.path.parent.name}/{kept.path.name}", 45)
            item = QTreeWidgetItem(self.rows, [where, source, localised(_state(kept))])
            item.setToolTip(0, as_tooltip(str(kept.path)))
            item.setToolTip(1, as_tooltip(str(kept.document or kept.tag)))
            item.setForeground(1, self.palette().placeholderText())
            if kept is chosen or kept is self._shown[0]:
                self.rows.setCurrentItem(item)
        self._describe()

    def _describe(self) -> None:
        kept = self._current
        self.stop.setEnabled(kept is not None)
        if not kept:
            lines = [tr("No file is kept yet.")]
        elif texts := [*kept.troubles, *(kept.report.notices if kept.report else [])]:
            lines = lines_of(kept, texts)
        else:
            lines = [tr("{file} is current.", file=str(kept.path))] if kept.report else []
        if (text := "\n\n".join(lines)) != self.details.toPlainText():
            self.details.setPlainText(text)
