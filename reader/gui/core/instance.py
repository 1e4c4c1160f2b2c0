"""One window for each library: a second launch raises the first."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDir, QLockFile, QObject, Signal

from reader.gui.core.settings import library_key
from reader.gui.core.worker import delayed

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer

_CONNECT_MS = 2000
_LISTEN_AFTER_MS = 500


class Instance(QObject):
    summoned = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._name = f"abstract-reader-{library_key(folder)}"
        # Not in the library, which may be read-only. A dead process's lock counts as free.
        self._lock = QLockFile(QDir.temp().filePath(f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)
        self._server: QLocalServer | None = None
        # Qt's network module loads after the window is up.
        self._soon = delayed(self, self._listen, _LISTEN_AFTER_MS)

    def claim(self) -> bool:
        """False if another process has the library's window, which is then asked to show it."""
        if not self._lock.tryLock(0) and self._lock.error() == QLockFile.LockError.LockFailedError:
            from PySide6.QtNetwork import QLocalSocket

            caller = QLocalSocket()
            caller.connectToServer(self._name)
            caller.waitForConnected(_CONNECT_MS)
            return False
        self._soon.start()
        return True

    def release(self) -> None:
        self._soon.stop()
        if self._server:
            self._server.close()
        self._lock.unlock()

    def _listen(self) -> None:
        from PySide6.QtNetwork import QLocalServer

        QLocalServer.removeServer(self._name)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)
        self._server.listen(self._name)

    def _answer(self) -> None:
        while self._server and (caller := self._server.nextPendingConnection()):
            caller.deleteLater()
        self.summoned.emit()
