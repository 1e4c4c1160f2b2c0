"""A note's earlier versions."""

from collections.abc import Callable
from datetime import datetime
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from reader.gui.core import tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import text_box
from reader.gui.look import label, named, row
from reader.session import Version, earlier_wordings


class VersionsDialog(Dialog):
    def __init__(
        self, parent: QWidget, versions: list[Version], restore: Callable[[str], object]
    ) -> None:
        super().__init__(parent, tr("Earlier versions of the note"), 680 if versions else 460)
        if not versions:
            hint = tr("None yet. A version is kept whenever words are removed from the note.")
            self.lay_out(label(hint, "muted", wrap=True))
            return
        self.times = named(tr("Versions"), QListWidget())
        self.times.setFixedWidth(190)
        self.times.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for version in versions:
            self.times.addItem(f"{datetime.fromtimestamp(version.replaced_at):%Y-%m-%d  %H:%M:%S}")

        def wording(row: int) -> str:
            return next(islice(earlier_wordings(versions), row, None))

        text = text_box(tr("Note"), read_only=True)
        self.times.currentRowChanged.connect(lambda row: text.setPlainText(wording(row)))
        self.times.setCurrentRow(0)
        hint = tr("Restoring one keeps the present text as a version too.")
        self.lay_out(label(hint, "muted", wrap=True), row(self.times, text), confirm=tr("Restore"))
        self.times.setFocus()
        self.accepted.connect(lambda: restore(wording(self.times.currentRow())))
