"""Results go to standard output, and everything else to standard error."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from reader.system import Progress, ReaderError, limits

# Control characters are stripped, so that text from a file cannot steer the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def standard_output() -> TextIO:
    if sys.stdout is None:
        raise ReaderError("Standard output is closed, so the result cannot be printed.")
    return sys.stdout


def say(text: str) -> None:
    """Print a result, on standard output."""
    print(_CONTROL.sub("", text), file=standard_output())


def tell(text: str) -> None:
    """Print a notice or an error, on standard error."""
    if sys.stderr:  # or print would fall back on standard output
        print(_CONTROL.sub("", text), file=sys.stderr)


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def can_ask() -> bool:
    return _is_terminal(sys.stdin) and _is_terminal(sys.stderr)


def agrees(question: str, *, unattended: bool = True) -> bool:
    """Ask a person at a terminal for yes or no. For a script, the answer is `unattended`."""
    if not can_ask():
        return unattended
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def ask_for_password(cause: str) -> str:
    """Ask a person at a terminal for a PDF's password. A script is not asked, and gets ""."""
    from getpass import getpass

    if not can_ask():
        return ""
    try:
        return getpass(f"\r{_CONTROL.sub('', cause)} Password: ", sys.stderr)
    except EOFError:
        return ""


def print_json(value: object) -> None:
    # Escape what `say` would strip, and the characters at which some programs split lines.
    line = json.dumps(value, ensure_ascii=False)
    say(re.sub("[\x7f-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line))


@contextmanager
def progress_line(activity: str) -> Iterator[Progress]:
    """Progress on a terminal. A log or a pipe gets none."""

    def show(done: int, total: int) -> None:
        if _is_terminal(sys.stderr):
            amount = f"{done / total:.0%}" if total else f"{done:,}"
            print(f"\r{activity} {amount}  ", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if _is_terminal(sys.stderr):
            print("\r" + " " * (len(activity) + 16), end="\r", file=sys.stderr)


def standard_input() -> str:
    most = 4 * limits.FIELD_CHARACTERS  # bytes, of which UTF-8 needs up to 4 for a character
    data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    if len(data) > most:
        raise ReaderError(
            "Standard input has more than {limit:,} characters.", limit=limits.FIELD_CHARACTERS
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = error.start
    else:
        if (place := data.find(0)) < 0:  # UTF-16 and binary files are full of zero bytes
            return text
    raise ReaderError("Standard input is not UTF-8 text (byte {place}).", place=place + 1)
