"""Turning the complete copy on and off, and showing when it was last made."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.look import LineLabel, as_tooltip, label
from reader.session import CopyRecord

Act = Callable[[], object]


class CompleteCopyDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        record: CopyRecord,
        trouble: str,
        *,
        choose_folder: Act,
        copy_now: Act,
        turn_off: Act,
    ) -> None:
        super().__init__(parent, tr("Complete copy"), width=520)
        items: list[QWidget] = []
        if not record.kept:
            how = tr(
                "Choose a folder on a second disk. Your papers, notes and PDFs are copied there,"
                " and kept up to date whenever that disk is connected. The copy brings everything"
                " back, on any computer."
            )
            items.append(label(how, wrap=True))
        if folder := record.kept or max(record.made, key=record.made.__getitem__, default=""):
            status = tr("No complete copy yet")
            if made := record.made.get(folder):
                time = f"{datetime.fromtimestamp(made.at):%Y-%m-%d %H:%M}"
                status = tr("Last copied on {time}", time=time)
            place = LineLabel("muted")
            place.setText(folder)
            place.setToolTip(as_tooltip(folder))
            items += [label(status), place]
            self.add_alternative(tr("Stop copying"), turn_off)
        if trouble:
            items.append(label(localised(trouble), "danger", wrap=True))
        if record.kept:
            self.add_alternative(tr("Change the folder…"), choose_folder)
            self.lay_out(*items, confirm=tr("Copy now"), dismiss=tr("Close"))
        else:
            privacy = tr(
                "The folder is not encrypted. Whoever can open it can read your notes and PDFs."
            )
            self.lay_out(*items, label(privacy, "muted", wrap=True), confirm=tr("Choose a folder…"))
        self.accepted.connect(copy_now if record.kept else choose_folder)
