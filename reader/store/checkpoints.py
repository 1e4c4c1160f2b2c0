"""Moving new writes from the write-ahead log into the database soon after they are made.

SQLite drops a damaged log without a word, from the damage on. So the log is kept nearly empty.
"""

import logging
import threading
from contextlib import closing
from pathlib import Path

from reader.store import connection
from reader.system import ReaderError

_SECONDS = 2.0


class Checkpoints:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._is_due = threading.Event()
        self._is_closed = threading.Event()
        self._thread: threading.Thread | None = None

    def schedule(self) -> None:
        self._is_due.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)
            self._thread.start()

    def close(self) -> None:
        """Stop the thread, after a last checkpoint."""
        if self._thread:
            self._is_closed.set()
            self._is_due.set()
            self._thread.join()

    def _run(self) -> None:
        is_last = False
        while not is_last:
            self._is_due.wait()
            self._is_closed.wait(_SECONDS)
            self._is_due.clear()
            is_last = self._is_closed.is_set()
            if self._was_busy():
                self._is_due.set()

    def _was_busy(self) -> bool:
        """Try a checkpoint. It gives up at once if busy, as waiting would block the writers."""
        path = self._database
        try:
            with connection.explained(path), closing(connection.connect(path, patience=0)) as db:
                # Emptied, as half of an old log played over a newer database would damage that.
                return bool(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
        except ReaderError as error:  # the log keeps the writes, and the next one tells the user
            logging.getLogger(__name__).info("No checkpoint: %s", error)
            return "BUSY" in connection.error_name(error)
