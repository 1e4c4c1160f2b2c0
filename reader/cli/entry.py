"""Running a command, and turning every way it can fail into a message and an exit status."""

import gc
import io
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence

from reader.cli import arguments
from reader.cli.terminal import tell
from reader.system import DamagedLibraryError, ReaderError, cause_of

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    warnings.filterwarnings("ignore", category=SyntaxWarning)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = arguments.parse(sys.argv[1:] if argv is None else argv)
    try:
        return _run(options)
    except DamagedLibraryError as error:
        from reader.cli.commands import damage_advice

        tell(f"reader: {error}\n{damage_advice(options)}")
    except ReaderError as error:
        tell(f"reader: {error}")
    except BrokenPipeError:  # as in `reader search | head`
        _discard_output()
        return 0
    except OSError as error:
        _discard_output()
        tell(f"reader: {error.filename or 'Standard output'}: {cause_of(error)}.")
    except KeyboardInterrupt:
        tell("reader: Interrupted.")
        return _INTERRUPTED
    except MemoryError:
        tell("reader: There is not enough memory for this.")
    except Exception as error:
        from reader.system import log

        tell(f"reader: {log.record(error)}")
    return 1


def _discard_output() -> None:
    """Point standard output at nothing, or Python's flush on exit would fail again, noisily."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _run(options: Namespace) -> int:
    if options.command is None:
        gc.disable()  # the window collects on a timer instead, and starts sooner for it
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads spin and slow the launch
        from reader.gui.app import run

        return run(options.library)
    from reader.cli import commands

    status = commands.run(options)
    if sys.stdout:
        sys.stdout.flush()
    return status
