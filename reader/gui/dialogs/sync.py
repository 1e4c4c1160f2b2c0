"""Turning sync on and off, and showing its status."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from reader.gui.core import localised, tr
from reader.gui.core.syncer import Syncer
from reader.gui.dialogs.base import Dialog
from reader.gui.look import LineLabel, as_tooltip, button, label, row
from reader.session import Question

Act = Callable[[], object]
_MOST_REMARKS = 4


class SyncDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        syncer: Syncer,
        status: Callable[[], str],
        choose_folder: Act,
        sync_now: Act,
        turn_off: Act,
        ask: Callable[[Question], object],
    ) -> None:
        super().__init__(parent, tr("Sync"), width=520)
        privacy = tr(
            "The folder is not encrypted. Whoever can open it can read your notes and PDFs."
        )
        if syncer.folder is None:
            how = tr(
                "Choose a folder that your computers share through Dropbox, OneDrive, Nutstore,"
                " iCloud or Syncthing, or one on a USB stick. Then choose it on the others too."
            )
            what = tr(
                "Papers, marks, notes and PDFs stay in step from then on. If another library is"
                " there already, you are asked before anything moves."
            )
            texts = (label(how, wrap=True), label(what, wrap=True))
            self.lay_out(*texts, label(privacy, "muted", wrap=True), confirm=tr("Choose a folder…"))
            self.accepted.connect(choose_folder)
            return
        self.status = label(status(), wrap=True)
        syncer.changed.connect(self._show_status)
        self._read_status = status
        place = LineLabel("muted")
        place.setText(str(syncer.folder))
        place.setToolTip(as_tooltip(str(syncer.folder)))
        remarks = [syncer.failure.message] if syncer.failure else []
        if syncer.last:
            remarks += syncer.last.report.problems + syncer.last.waiting
        offers = []
        if offer := syncer.last and syncer.last.offer:
            names = "; ".join(offer.groups.values())
            join = button(tr("Join…"), self.reject, "link")
            join.clicked.connect(lambda: ask(offer))
            apart = label(tr("Also there, but apart: {computers}", computers=names), wrap=True)
            offers.append(row(apart, join))
            offers[0].setStretchFactor(apart, 1)
        self.lay_out(
            self.status,
            place,
            *offers,
            *(label(localised(text), "danger", wrap=True) for text in remarks[:_MOST_REMARKS]),
            label(privacy, "muted", wrap=True),
            confirm=tr("Sync now"),
            dismiss=tr("Close"),
        )
        self.add_alternative(tr("Turn off"), turn_off)
        self.add_alternative(tr("Change the folder…"), choose_folder)
        self.accepted.connect(sync_now)

    def _show_status(self) -> None:
        self.status.setText(self._read_status())
