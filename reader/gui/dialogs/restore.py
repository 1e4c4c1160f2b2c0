"""Choosing a backup, and recovering a damaged library."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from reader.gui.core import localised, tr
from reader.gui.dialogs.base import Dialog
from reader.gui.dialogs.prompts import ask_to_confirm
from reader.gui.look import label, named
from reader.session import recovery
from reader.system import DamagedLibraryError, Message
from reader.system.paths import LibraryPaths

_REASONS = {
    "daily": Message("Daily"),
    "manual": Message("Made on request"),
    "before-migration": Message("Before an upgrade"),
    "before-restore": Message("Before a restore"),
    "before-emptying": Message("Before emptying the Trash"),
    "before-sync": Message("Before a sync"),
}


def _time(backup: Path) -> str:
    return f"{recovery.time_of(backup):%Y-%m-%d %H:%M}"


def choose_copy(parent: QWidget) -> Path | None:
    caption = tr("Choose the folder of a complete copy")
    name = QFileDialog.getExistingDirectory(parent, caption, str(Path.home()))
    return Path(name) if name else None


class RestoreDialog(Dialog):
    def __init__(
        self, parent: QWidget, paths: LibraryPaths, restore: Callable[[Path], object]
    ) -> None:
        super().__init__(parent, tr("Restore a backup"))
        listed = recovery.listed_backups(paths)
        self.backups = named(tr("Backups"), QListWidget())
        for backup in listed:
            reason = next((text for end, text in _REASONS.items() if backup.stem.endswith(end)), "")
            self.backups.addItem(f"{_time(backup)}  ·  {localised(reason)}")
        self.backups.setCurrentRow(0)

        def choose_file() -> None:
            name, _ = QFileDialog.getOpenFileName(
                parent, tr("Restore a backup"), str(paths.backups)
            )
            if name:
                restore(Path(name))

        def choose_folder() -> None:
            if folder := choose_copy(parent):
                text = tr(
                    "What is in {path} takes the place of this library, which is backed up first.",
                    path=str(folder),
                )
                title = tr("Restore a complete copy")
                ask_to_confirm(parent, title, text, tr("Restore"), lambda: restore(folder))

        self.add_alternative(tr("A complete copy…"), choose_folder)
        self.add_alternative(tr("Another file…"), choose_file)

        hint = tr("The library goes back to the time of the backup. It is backed up first.")
        if paths.sync_setting.exists():
            hint += "\n" + tr("Sync then waits until you choose how it goes on.")
        self.lay_out(label(hint, "muted", wrap=True), self.backups, confirm=tr("Restore"))
        self.allow_confirming(bool(listed))
        self.accepted.connect(lambda: restore(listed[self.backups.currentRow()]))


def offer_recovery(paths: LibraryPaths, error: DamagedLibraryError) -> bool:
    """Offer to replace a damaged library with a backup or an empty one. True if that was done."""
    backup = recovery.newest_good(paths)
    dialog = Dialog(None, tr("The library is damaged"), width=520)
    if backup:
        offer = tr("The newest good backup is from {time}.", time=_time(backup))
        confirm = tr("Restore this backup")
    else:
        offer, confirm = tr("There is no good backup."), tr("Start an empty library")
    promise = tr("The damaged file will be renamed and kept in the library’s folder.")
    texts = (localised(error.message), offer, promise)
    dialog.lay_out(*(label(text, wrap=True) for text in texts), confirm=confirm)
    if not dialog.exec():
        return False
    if backup:
        recovery.recover(paths, backup)
    else:
        recovery.start_empty(paths)
    return True
