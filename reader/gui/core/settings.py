"""Preferences of this computer's user, kept outside any library."""

import hashlib
import json
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings

from reader.records.export_options import VENUE_NAMES, VenueNames
from reader.system import paths

T = TypeVar("T")


def library_key(folder: Path) -> str:
    """A short name for a library that is safe in settings, file and socket names."""
    where = f"{paths.home()}\n{folder.resolve()}"
    return hashlib.sha256(where.encode(errors="replace")).hexdigest()[:16]


class Settings:
    def __init__(self, group: str = "") -> None:
        self._file = QSettings(str(paths.home() / "settings.ini"), QSettings.Format.IniFormat)
        if group:
            self._file.beginGroup(group)

    def get(self, name: str, default: T) -> T:
        """The stored value, or the default if there is none of its type."""
        try:
            value = json.loads(str(self._file.value(name)))
        except ValueError:
            return default
        return value if isinstance(value, type(default)) else default

    @property
    def last_folder(self) -> str:
        """Where a file chooser starts."""
        return self.get("folder", str(Path.home()))

    @property
    def venue_names(self) -> VenueNames:
        """What references call a venue, in exports, on the clipboard and in kept files alike."""
        chosen = self.get("venue_names", "")
        return next((each for each in VENUE_NAMES if each == chosen), VENUE_NAMES[0])

    def set(self, **values: object) -> None:
        for name, value in values.items():
            self._file.setValue(name, json.dumps(value))
        self._file.sync()


def library_settings(folder: Path) -> Settings:
    """The preferences that apply to one library."""
    return Settings(f"library-{library_key(folder)}")
