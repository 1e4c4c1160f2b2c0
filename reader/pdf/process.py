"""The child process that reads PDFs, so that a file that crashes PDFium cannot crash the app."""

import pickle
import sys
from collections.abc import Callable
from typing import Self, TypeVar, cast

from reader.pdf.facts import Source
from reader.system import FormatError, StorageError, cause_of, limits
from reader.system.processes import ChildEndedError, Process, allow_seconds, serve_calls

T = TypeVar("T")

_WIDE_PIPE = 1 << 20  # bytes, so that a page's pixels pass in a few writes


class PdfProcess:
    """Calls the functions of `work` in a child, which starts on first use. For one thread."""

    def __init__(self) -> None:
        self._server: Process | None = None

    def start(self) -> Process:
        """Start the child if it is not running, as after a crash."""
        if self._server is None or self._server.has_ended:
            self.close()
            self._server = Process(serve_calls, _WIDE_PIPE)
        return self._server

    def call(self, function: Callable[..., T], source: Source, *arguments: object) -> T:
        server = self.start()
        server.send(pickle.dumps((_guarded, (function, source, *arguments))))
        try:
            return cast(T, server.receive())
        except ChildEndedError:
            raise _over_limits(source) from None

    def stop(self) -> None:
        """End the call that is running. Safe from any thread."""
        if self._server:
            self._server.stop()

    def close(self) -> None:
        if self._server:
            self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _over_limits(source: Source) -> FormatError:
    return FormatError(
        "{file} cannot be read: it is damaged, or needs more than {seconds} seconds or"
        " {gigabytes} GB for one page.",
        file=source.name,
        seconds=limits.PDF_SECONDS,
        gigabytes=limits.PDF_MEMORY_BYTES // 10**9,
    )


def _guarded(function: Callable[..., T], source: Source, *arguments: object) -> T:
    allow_seconds(limits.PDF_SECONDS)
    if sys.platform == "linux":
        import resource

        hardest = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if not 0 <= hardest < limits.PDF_MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PDF_MEMORY_BYTES, hardest))
    try:
        return function(source, *arguments)
    except MemoryError:
        raise _over_limits(source) from None
    except OSError as error:
        raise StorageError(
            "Cannot use {path}: {cause}.",
            path=str(error.filename or source.name),
            cause=cause_of(error),
        ) from error
