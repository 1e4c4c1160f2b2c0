"""The user's model server as the window sees it: whether there is one, and asking it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from reader.assistant.setup import Setup
from reader.gui.core import OnFailure, Workspace, localised, tr
from reader.gui.core.jobs import Job, Jobs
from reader.session import Session
from reader.session.assistance import Connect
from reader.system import ReaderError

if TYPE_CHECKING:
    from reader.assistant.client import Client

T = TypeVar("T")


class ModelServer(QObject):
    changed = Signal()  # the set-up

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.setup = Setup.load()
        self.jobs = Jobs()

    @property
    def is_set_up(self) -> bool:
        return self.setup.server is not None

    def reload(self, *, is_changed: bool = False) -> None:
        """Follow what the dialog has saved, in this window or in another library's."""
        if (setup := Setup.load()) != self.setup or is_changed:
            self.setup = setup
            self.changed.emit()

    def once_agreed(self, then: Callable[[], object]) -> None:
        """Say first what a host is sent, if the environment named it and so no dialog has."""
        from reader.gui.dialogs.base import Dialog
        from reader.gui.look import label

        if (server := self.setup.server) is None or not self.setup.must_tell_of(server):
            then()
            return

        def agree() -> None:
            self.setup = Setup.load().having_told_of(server)
            try:
                self.setup.save()
            except ReaderError as error:  # so the next launch asks again
                self._workspace.failed.emit(error)
            then()

        dialog = Dialog(self._window, tr("Send text to another computer?"))
        dialog.lay_out(label(localised(server.disclosure), wrap=True), confirm=tr("Send"))
        dialog.dismiss_on_enter()
        dialog.ask(agree)

    def start(
        self,
        work: Callable[[Session, Connect, Job], T],
        done: Callable[[T], object],
        failed: OnFailure,
    ) -> Job:
        setup, folder = self.setup, self._workspace.folder

        def run(job: Job) -> T:
            def connect() -> "Client":
                from reader.assistant.client import Client

                if setup.server and setup.must_tell_of(setup.server):
                    host = setup.server.host
                    raise ReaderError(
                        "Nothing is sent to {host} until you agree in the set-up.", host=host
                    )
                return Client.of(setup, job.is_stopped)

            with Session.of_window(folder) as session:
                return work(session, connect, job)

        return self.jobs.start(run, done, failed)
