"""The log of unexpected errors, and of failures that the app works around."""

import logging
import platform
import sys
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from reader import __version__
from reader.system import paths
from reader.system.errors import cause_of
from reader.system.messages import Message
from reader.system.permissions import PRIVATE_FILE, PRIVATE_FOLDER

_ROTATE_AT_BYTES = 1_000_000
_LOGGER = logging.getLogger("reader")


class _File(RotatingFileHandler):
    """The log file, which is not created until there is something to log."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", _ROTATE_AT_BYTES, 1, "utf-8", True, "backslashreplace")
        self.path = path
        self.failure: BaseException | None = None

    def _open(self) -> TextIOWrapper:
        self.path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        self.path.touch(PRIVATE_FILE)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:
        """Keep a failure to write the log for `record` to report, and print no traceback."""
        self.failure = sys.exception()


def start() -> _File:
    """Send the package's log records to the file. The app calls this, but the API does not."""
    path = paths.home() / "reader.log"
    for handler in _LOGGER.handlers[:]:
        if isinstance(handler, _File):
            if handler.path == path:
                return handler
            _LOGGER.removeHandler(handler)
            handler.close()
    handler = _File(path)
    versions = f"Abstract Reader {__version__}, Python {platform.python_version()}, {sys.platform}"
    handler.setFormatter(logging.Formatter(f"%(asctime)s {versions}\n%(name)s: %(message)s\n"))
    _LOGGER.addHandler(handler)
    # A library that logs would give the root a handler that prints, and our tracebacks reach it.
    logging.basicConfig(handlers=[logging.NullHandler()])
    return handler


def record(error: BaseException) -> str:
    """Log a bug, and return what to tell the user."""
    summary = f"{type(error).__name__}: {error}".strip().splitlines()[-1][:200]
    file = start()
    file.failure = None
    _LOGGER.error("Unexpected error", exc_info=error)
    if isinstance(file.failure, OSError):
        return Message(
            "Something unexpected went wrong ({summary}). The log {path} could not be written:"
            " {cause}.",
            summary=summary,
            path=str(file.path),
            cause=cause_of(file.failure),
        )
    return Message(
        "Something unexpected went wrong ({summary}). The details are in {path}",
        summary=summary,
        path=str(file.path),
    )
