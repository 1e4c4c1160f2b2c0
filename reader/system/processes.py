"""Child processes that end with their parent: one for a long call, or one for many short ones.

`multiprocessing` would re-import the caller's script, which breaks programs that use the API
without a `__main__` guard.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Generic, TypeVar, cast

from reader.system.errors import ReaderError
from reader.system.messages import Progress, no_progress
from reader.system.paths import bundled_program

T = TypeVar("T")

_BOOTSTRAP = "import sys; sys.path.append(sys.argv[1]); import " + __name__ + " as p; p.{}()"
_SECONDS_BETWEEN_REPORTS = 0.05
_is_serving_calls = threading.Event()


class ChildEndedError(ReaderError):
    """A child process crashed, ran out of time, or was stopped."""


def _command_for(entry: Callable[[], None]) -> tuple[list[str], dict[str, str]]:
    """What starts a child process, and the variables to add for it."""
    if program := bundled_program("reader"):  # abstract-reader may have no standard streams
        return [str(program), "--child", entry.__name__], {}
    home = str(Path(__file__).resolve().parents[2])
    arguments = ["-P", "-c", _BOOTSTRAP.format(entry.__name__), home]
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # An environment's python.exe only starts the real one, which outlives it if it is killed
        # early. `multiprocessing` goes round it in the same way.
        return [vars(sys)["_base_executable"], *arguments], {"__PYVENV_LAUNCHER__": sys.executable}
    return [sys.executable, *arguments], {}


class Process:
    """A child process that runs `entry`, which is `serve` or `serve_calls`, and the pipes to it."""

    def __init__(self, entry: Callable[[], None], pipe_bytes: int = -1) -> None:
        command, environment = _command_for(entry)
        self._process = subprocess.Popen(
            command,
            env=os.environ | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=pipe_bytes,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin and self._process.stdout
        self._calls, self._replies = self._process.stdin, self._process.stdout

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def send(self, pickled_call: bytes) -> None:
        with suppress(OSError):  # the child has ended, which receive() reports
            self._calls.write(pickled_call)
            self._calls.flush()

    def receive(self, progress: Progress = no_progress) -> object:
        """Wait for the call to return, and raise what it raised."""
        while True:
            try:
                kind, value = pickle.load(self._replies)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                raise ChildEndedError("A background task was ended before it finished.") from None
            if kind == "result":
                return value
            if kind == "error":
                raise value
            progress(*value)

    def stop(self) -> None:
        """End the child now. Safe from any thread, and more than once."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.stop()
        self._replies.close()
        with suppress(OSError):  # unsent bytes have nowhere to go
            self._calls.close()


class Child(Process, Generic[T]):
    """Runs `function(*arguments, progress=...)` in a new process. Both must be picklable."""

    def __init__(self, function: Callable[..., T], *arguments: object) -> None:
        call = pickle.dumps((function, arguments))
        super().__init__(serve)
        # From a thread, as a large call fills the pipe until the child is up.
        self._sender = threading.Thread(target=self.send, args=[call], daemon=True)
        self._sender.start()

    def result(self, progress: Progress = no_progress) -> T:
        try:
            return cast(T, self.receive(progress))
        finally:
            self.stop()
            self._sender.join()
            self.close()


def _replier() -> Callable[[str, object], None]:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    replies = os.fdopen(os.dup(1), "wb")
    sys.stdout = sys.stderr

    def reply(kind: str, value: object) -> None:
        try:
            pickle.dump((kind, value), replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
        except BrokenPipeError:
            os._exit(1)

    return reply


def _outcome(call: Callable[[], object]) -> tuple[str, object]:
    try:
        return "result", call()
    except ReaderError as error:
        return "error", error
    except Exception:
        return "error", RuntimeError(f"In a child process:\n{traceback.format_exc()}")


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)


def allow_seconds(seconds: float) -> None:
    """In `serve_calls`, exit unless the call returns or calls this again in time, even in C."""
    if _is_serving_calls.is_set():
        faulthandler.dump_traceback_later(seconds, file=_nowhere(), exit=True)


def serve_calls() -> None:
    """The main loop of a child that answers one call after another, until its pipe closes."""
    reply = _replier()
    _is_serving_calls.set()
    while True:
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)
        outcome = _outcome(partial(function, *arguments))
        faulthandler.cancel_dump_traceback_later()
        reply(*outcome)


def serve() -> None:
    """The main function of a `Child`'s process."""
    reply, last_report = _replier(), 0.0

    def progress(done: int, total: int) -> None:
        nonlocal last_report
        if done == total or time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
            last_report = time.monotonic()
            reply("progress", (done, total))

    if hasattr(os, "nice"):
        os.nice(5)  # the window comes first
    try:
        function, arguments = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # the parent is gone already
        os._exit(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    reply(*_outcome(partial(function, *arguments, progress=progress)))
    os._exit(0)


def _exit_with_parent() -> None:
    if sys.platform == "win32":
        # A blocking read of standard input would stall the loading of extension modules.
        import _winapi

        parent = _winapi.GetStdHandle(_winapi.STD_INPUT_HANDLE)
        with suppress(OSError):
            while True:
                _winapi.PeekNamedPipe(parent, 0)
                time.sleep(0.2)
    else:
        os.read(0, 1)  # returns when the parent's end closes, however the parent ended
    os._exit(1)
