"""Which library has the window: opening, switching and recovering."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from reader.gui.actions import Act, Action, menus
from reader.gui.core import Settings, localised, tr, use_language
from reader.gui.core.instance import Instance
from reader.gui.look import Theme, label
from reader.gui.window import MainWindow
from reader.session import Session, missing_library
from reader.system import DamagedLibraryError, ReaderError, cause_of, current_library, paths


class LibrarySwitcher(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self._application = application
        self._settings = Settings()
        self._theme = Theme(application, self._settings)
        self._instance: Instance | None = None
        self._folder = Path()
        self.window: MainWindow | None = None
        self.failed = False
        use_language(application, self._settings.get("language", ""))

    def open(self, folder: Path) -> bool:
        """Show a library in place of the present one. False if no new window came of it."""
        if self.window and folder == self._folder:
            return self._reopen()
        instance = Instance(folder)
        if not instance.claim():
            return False
        session = self._open_session(folder)
        if session is None or not self._close_window():
            if session:
                session.close()
            instance.release()
            return False
        if self._instance:
            self._instance.release()
        self._instance, self._folder = instance, folder
        instance.summoned.connect(self._raise_window)
        self._show(session)
        return True

    def open_current(self) -> bool:
        """At launch. If that library is gone, nothing is made in its place without asking."""
        folder = current_library.current_library()
        if folder == paths.default_library() or paths.LibraryPaths(folder).exists:
            return self.open(folder)
        from reader.gui.dialogs.lost_library import ask_for_library
        from reader.gui.restore_task import restore

        self._theme.dress()
        chosen = ask_for_library(folder)
        self.failed = chosen is None
        if not (chosen and self.switch_to(chosen.library) and self.window):
            return False
        if chosen.copy:
            restore(self.window.parts, chosen.copy)
        return True

    def close(self) -> None:
        """Close without asking about unsaved notes, as when the system ends the process."""
        if self.window:
            self.window.may_ask_on_closing = False
            self._close_window()
        if self._instance:
            self._instance.release()

    def _open_session(
        self, folder: Path, damage: DamagedLibraryError | None = None
    ) -> Session | None:
        """None on failure. A missing library is created, unless it is the one being reopened."""
        try:
            if damage:
                from reader.gui.dialogs.restore import offer_recovery

                self._theme.dress()
                if not offer_recovery(paths.LibraryPaths(folder), damage):
                    self.failed = True
                    return None
            return Session.of_window(folder, may_create=folder != self._folder)
        except ReaderError as error:
            if isinstance(error, DamagedLibraryError) and not damage:
                return self._open_session(folder, error)
            self.show_failure(tr("The library cannot be opened"), error.message)
            return None

    def show_failure(self, title: str, text: str) -> None:
        from reader.gui.dialogs.base import Dialog

        self.failed = True
        self._theme.dress()
        dialog = Dialog(self.window, title, width=520)
        dialog.lay_out(label(localised(text), wrap=True))
        dialog.exec()

    def _show(self, session: Session) -> None:
        self.failed = False
        self.window = window = MainWindow(self._theme, session)
        later = Qt.ConnectionType.QueuedConnection  # as each replaces the window that asks
        window.parts.reopen_requested.connect(self._reopen, later)
        window.parts.switch_requested.connect(self.switch_to, later)
        window.parts.actions.add_all(self)
        window.closed.connect(self._application.quit)
        window.open()

    def _close_window(self) -> bool:
        if self.window:
            self.window.blockSignals(True)  # so that this does not quit the app
            if not self.window.close():
                self.window.blockSignals(False)
                return False
            self.window.deleteLater()
            self.window = None
        return True

    def _reopen(self, damage: DamagedLibraryError | None = None) -> bool:
        library = paths.LibraryPaths(self._folder)
        if self.window and not library.exists:
            self.window.parts.workspace.failed.emit(missing_library(library))
            return False
        if not self._close_window():
            return False
        use_language(self._application, self._settings.get("language", ""))
        if session := self._open_session(self._folder, damage) or self._open_again(damage):
            self._show(session)
        else:
            self._application.quit()
        return session is not None

    def _open_again(self, damage: DamagedLibraryError | None) -> Session | None:
        """After a declined recovery, what can still be read is better than nothing."""
        try:
            return Session.of_window(self._folder) if damage else None
        except ReaderError:
            return None  # the user has just been told

    @Action(Act.OPEN_LIBRARY, "Open library…", menus.LIBRARY, "Ctrl+O")
    def _open_another(self) -> None:
        QTimer.singleShot(0, self, self._choose_library)  # as it replaces the window that asks

    def _choose_library(self) -> None:
        """When looking for a lost library, a wrong folder must not become a new library."""
        from reader.gui.dialogs.lost_library import choose_folder, find_folder

        if not (window := self.window):
            return
        workspace = window.parts.workspace
        if not workspace.is_missing:
            caption = tr("Choose a library’s folder, or an empty one for a new library")
            if folder := choose_folder(window, caption, self._folder):
                self._switch_if_meant(window, folder)
        elif (found := find_folder(window, self._folder)) and paths.LibraryPaths(found).exists:
            self._follow_to(window, found)
        elif found:
            text = tr("{path} holds no library.", path=str(found))
            find = (tr("Find it…"), window.parts.actions[Act.OPEN_LIBRARY].trigger)
            window.parts.notices.tell(text, find, bad=True)

    def _switch_if_meant(self, window: MainWindow, folder: Path) -> None:
        from reader.gui.dialogs.prompts import ask_to_confirm

        is_known = paths.LibraryPaths(folder).exists or paths.complete_copy_around(folder)
        if is_known or not any(folder.glob("[!.]*")):
            self.switch_to(folder)
            return
        ask_to_confirm(
            window,
            tr("Start a new library?"),
            tr("{path} holds other files, but no library.", path=str(folder)),
            tr("Start an empty library"),
            lambda: window.parts.switch_requested.emit(folder),
        )

    @staticmethod
    def _follow_to(window: MainWindow, folder: Path) -> None:
        def switch(result: None = None) -> None:
            window.parts.switch_requested.emit(folder)

        def failed(error: ReaderError) -> None:
            offer = (tr("Open it as it is"), switch)
            window.parts.notices.tell(localised(error.message), offer, bad=True)

        window.parts.workspace.write(lambda session: session.carry_over_to(folder), switch, failed)

    @Action(Act.DEFAULT_LIBRARY, "Open the default library", menus.LIBRARY)
    def _open_default(self) -> None:
        QTimer.singleShot(0, self, lambda: self.switch_to(paths.default_library()))

    def switch_to(self, folder: Path) -> bool:
        """Open a library, and make it the current one for later launches and the commands."""
        if not (self.open(folder) and self.window):
            return False
        try:
            current_library.choose_library(folder)
        except OSError as error:
            text = tr(
                "This choice cannot be remembered, as {cause}. The commands and the next launch"
                " will use {path}",
                cause=cause_of(error),
                path=str(current_library.current_library()),
            )
            self.window.parts.notices.tell(text, bad=True)
        return True

    def _raise_window(self) -> None:
        if window := self.window:
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()
