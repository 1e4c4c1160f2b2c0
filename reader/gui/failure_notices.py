"""Telling the user that the library has failed, what can be done, and that it works again."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from reader.gui.actions import Act
from reader.gui.core import localised, tr
from reader.gui.look import shortened
from reader.gui.parts import Parts
from reader.session import missing_library
from reader.session.overview import News
from reader.system import DamagedLibraryError, MissingLibraryError, ReaderError, StorageError


class FailureNotices(QObject):
    """Built before the window is shown, so that no failure during the launch goes untold."""

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts.window)
        self._parts = parts
        self._was_failing = False
        for failed in (parts.workspace.failed, parts.actions.failed):
            failed.connect(self._report)
        parts.workspace.changed.connect(self._follow_library)
        parts.workspace.presence_changed.connect(self._follow_presence)
        for changed in (parts.autosave.changed, parts.workspace.waiting_changed):
            changed.connect(self._follow_saving)
        parts.keys.returned.connect(self._give_keys_back)

    def _report(self, error: ReaderError) -> None:
        parts = self._parts
        if parts.workspace.is_missing and isinstance(error, StorageError):
            error = missing_library(parts.workspace.session.paths)  # keeps "Find it…" on show
        if isinstance(error, DamagedLibraryError):
            offer = (tr("Recover…"), lambda: parts.reopen_requested.emit(error))
            parts.notices.tell(localised(error.message), offer, bad=True)
        elif isinstance(error, MissingLibraryError):
            text = tr(
                "{problem} Your notes and marks are kept, and are saved once it is found.",
                problem=error.message,
            )
            find = (tr("Find it…"), parts.actions[Act.OPEN_LIBRARY].trigger)
            parts.notices.tell(text, find, (tr("Save a copy…"), self._save_copy), bad=True)
        elif error is parts.autosave.failure:
            text = tr(
                "{problem} What you typed is kept, and is saved as soon as it can be.",
                problem=error.message,
            )
            parts.notices.tell(text, bad=True)
        elif error is parts.workspace.failure:
            text = tr(
                "{problem} Your marks are kept, and are saved as soon as they can be.",
                problem=error.message,
            )
            parts.notices.tell(text, bad=True)
        else:
            parts.notices.report(error)

    def _follow_saving(self) -> None:
        parts = self._parts
        is_failing = bool(parts.autosave.failure or parts.workspace.failure)
        if self._was_failing and not is_failing and not parts.workspace.is_missing:
            parts.notices.tell(tr("Saving works again, and everything is saved."))
        self._was_failing = is_failing

    def _follow_presence(self) -> None:
        if not self._parts.workspace.is_missing:
            self._parts.notices.tell(tr("The library is in its place again."))

    def _follow_library(self, news: News) -> None:
        if news.ids is None:
            self._parts.notices.tell(tr("The library was restored from a backup."))

    def _give_keys_back(self, typed: str) -> None:
        self._parts.notices.tell(
            tr("There is no paper for what you typed: {text}", text=shortened(typed, 200)),
            (tr("Copy"), lambda: QGuiApplication.clipboard().setText(typed)),
        )

    def _save_copy(self) -> None:
        """The window can still read a library that was deleted, but only until it closes."""
        parts = self._parts
        caption = tr("Choose an empty folder for the library")
        if name := QFileDialog.getExistingDirectory(parts.window, caption, str(Path.home())):
            parts.workspace.write(
                lambda session: session.save_as(Path(name)),
                lambda _: parts.switch_requested.emit(Path(name)),
            )
