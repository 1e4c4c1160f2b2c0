"""arXiv's terms of use: one request at a time and one every three seconds, over all processes."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep, time

from filelock import FileLock, Timeout

from reader.system import DownloadError, paths

INTERVAL_SECONDS = 3.0
LOCK_SECONDS = 120.0


@contextmanager
def turn() -> Iterator[None]:
    """Wait until a request to arXiv is allowed, and keep other processes out while it runs."""
    stamp = paths.home() / "arxiv-last-request"
    with ExitStack() as stack:
        try:
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(stamp.with_suffix(".lock"), timeout=LOCK_SECONDS))
            sleep(_time_left(stamp))
            # Before the request as well as after it, since cancelling kills the process.
            stamp.write_text(repr(time()))
        except Timeout as error:
            raise DownloadError(
                "Another download from arXiv is running. Try again when it has ended."
            ) from error
        except OSError:
            # With no record of the last request, only a full wait is sure to be enough.
            sleep(INTERVAL_SECONDS)
        try:
            yield
        finally:
            with suppress(OSError):  # the next turn then waits in full
                stamp.write_text(repr(time()))


def give_way() -> None:
    """Pause, so that a waiting process gets the lock. The pause counts towards the interval."""
    sleep(INTERVAL_SECONDS / 20)


def _time_left(stamp: Path) -> float:
    try:
        elapsed = time() - float(stamp.read_text())
    except FileNotFoundError:
        return 0
    except ValueError:
        return INTERVAL_SECONDS
    # The time elapsed is negative if the clock was set back.
    return max(INTERVAL_SECONDS - elapsed, 0) if elapsed >= 0 else INTERVAL_SECONDS
