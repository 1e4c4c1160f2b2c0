"""The stored PDFs and the space that they take, to remove some."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from reader.gui.core import Workspace, localised, tr
from reader.gui.dialogs.base import Dialog, plain_table
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.gui.look import STRETCH, as_tooltip, button, label, row, shortened
from reader.markup import plain_text
from reader.session import Session
from reader.system import size_text

if TYPE_CHECKING:
    from reader.session import Space


class StoredPdfsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        paper_id: int | None,
        purge: Callable[[Callable[[int], object]], object],
    ) -> None:
        super().__init__(parent, tr("Stored PDFs"), width=720)
        self._workspace, self._paper_id, self._purge = workspace, paper_id, purge
        self._files: list[tuple[int, str]] = []  # each row's paper and SHA-256
        self._is_open = True
        self.total = label(role="muted", wrap=True)
        self.rows = plain_table(tr("Stored PDFs"), 3)
        self.rows.setMinimumHeight(300)
        self.rows.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.unused = label(role="muted")
        self.purge = button(tr("Delete them for good…"), self._ask_to_purge, "link")
        self.remove = button(tr("Remove"), self._remove)
        self.lay_out(self.total, self.rows, row(self.unused, self.purge, STRETCH))
        self.add_buttons(self.remove)
        self.rows.itemSelectionChanged.connect(self._follow_selection)
        self.finished.connect(self._end)
        workspace.changed.connect(self._read)
        self.purge.hide()
        self._follow_selection()
        self._read()

    def _end(self) -> None:
        self._is_open = False

    def _read(self) -> None:
        workspace = self._workspace
        workspace.read(Session.pdf_space, self._show)

    def _show(self, found: "Space") -> None:
        if not self._is_open:
            return
        files = sorted(found.files, key=lambda each: -each.pdf.size)
        self._files = [(each.paper_id, each.pdf.sha256) for each in files]
        self.total.setText(
            tr(
                "{count:,} {count:file takes|files take} {size}. Highlights outlast their file.",
                count=len(found.files),
                size=size_text(found.used),
            )
        )
        self.unused.setText(
            tr("Removed files take {size}, so that you can undo.", size=size_text(found.unused))
        )
        for each in (self.unused, self.purge):
            each.setVisible(found.unused > 0)
        self.rows.clear()
        for paper_id, title, pdf in files:
            size = tr("Missing") if pdf.sha256 in found.missing else size_text(pdf.size)
            texts = [shortened(plain_text(title), 200), shortened(pdf.name, 28), size]
            item = QTreeWidgetItem(self.rows, texts)
            item.setToolTip(1, as_tooltip(pdf.name))
            item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setForeground(1, self.palette().placeholderText())
            if paper_id == self._paper_id:
                self.rows.setCurrentItem(item)
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.remove.setEnabled(bool(self.rows.selectedItems()))

    def _remove(self) -> None:
        files = [self._files[at.row()] for at in self.rows.selectionModel().selectedRows()]
        self._paper_id = None
        self._workspace.write(lambda session: session.detach(files))

    def _ask_to_purge(self) -> None:
        def ask(cost: list[str]) -> None:
            if self._is_open:
                lines = [*map(localised, cost), tr("Your highlights stay.")]
                title = tr("Delete the removed PDFs?")
                ask_to_confirm(self, title, "\n".join(lines), tr("Delete"), agreed)

        def agreed() -> None:
            self._purge(lambda freed: self._read())

        workspace = self._workspace
        workspace.read(Session.cost_of_purging, ask)
