"""Putting the app in a Linux desktop's menu or in Windows' Start menu, wherever it is installed."""

import errno
import re
import sys
import sysconfig
from pathlib import Path

from PySide6.QtCore import QFile, QStandardPaths

from reader.system import StorageError, cause_of, paths
from reader.system.disk import replacing

_NAME = "abstract-reader"


def install() -> Path:
    menu = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
    return add_to(Path(menu))


def add_to(folder: Path) -> Path:
    is_windows = sys.platform == "win32"
    target = folder / ("Abstract Reader.lnk" if is_windows else f"{_NAME}.desktop")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as temporary:
            (_write_shortcut if is_windows else _write_entry)(temporary)
    except OSError as error:
        raise StorageError(
            "{file} could not be written: {cause}.", file=str(target), cause=cause_of(error)
        ) from error
    return target


def _write_shortcut(path: Path) -> None:
    program = paths.bundled_program(_NAME) or Path(sysconfig.get_path("scripts"), f"{_NAME}.exe")
    file = QFile(program)
    if not file.link(str(path)):
        raise OSError(errno.EIO, file.errorString())


def _write_entry(path: Path) -> None:
    program, *arguments = paths.own_command(_NAME)
    # The format unescapes a command twice: once as a value, and once as a quoted argument.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", program)
    command = '"' + quoted.replace("\\", "\\\\").replace("%", "%%") + '"'
    entry = (paths.RESOURCES / f"{_NAME}.desktop").read_text("utf-8")
    entry = entry.replace(f"Exec={_NAME}", " ".join([f"Exec={command}", *arguments]))
    entry = entry.replace(f"Icon={_NAME}", f"Icon={paths.RESOURCES / 'icons' / _NAME}.svg")
    path.write_text(entry, "utf-8")
