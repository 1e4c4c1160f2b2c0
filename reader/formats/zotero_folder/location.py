"""Finds the data folder, and the base of linked files, from Zotero's own settings."""

import configparser
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DATABASE = "zotero.sqlite"

# Snap and Flatpak each give Zotero a home of its own.
_HOMES = ("", "snap/zotero-snap/common", ".var/app/org.zotero.Zotero")
_SETTING = re.compile(r'^user_pref\("extensions\.zotero\.(\w+)", *(".*"|true)\);', re.MULTILINE)


class _Profile(NamedTuple):
    data: Path
    linked_base: Path | None


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but False for any error, such as a name that is too long."""
    with suppress(OSError):
        return path.is_file()
    return False


def folder_of(path: Path) -> Path | None:
    """The data folder, if `path` is one or is its database."""
    if path.name == DATABASE and is_file(path):
        return path.parent
    return path if is_file(path / DATABASE) else None


def usual_folder() -> Path | None:
    """The data folder that Zotero on this computer uses, or None."""
    chosen = [profile.data for profile in _profiles()]
    defaults = [Path.home() / home / "Zotero" for home in _HOMES]
    return next(filter(None, map(folder_of, chosen + defaults)), None)


def linked_base(folder: Path) -> Path | None:
    """The base folder of linked files. A data folder that no profile uses takes any profile's."""
    profiles = list(_profiles())
    own = [each for each in profiles if os.path.realpath(each.data) == os.path.realpath(folder)]
    return next((each.linked_base for each in own or profiles if each.linked_base), None)


def _profiles() -> Iterator[_Profile]:
    home = Path.home()
    roots = [(home / each, home / each / ".zotero/zotero") for each in _HOMES]
    roots.append((home, home / "Library/Application Support/Zotero"))
    roots.append((home, Path(os.getenv("APPDATA") or home / "AppData/Roaming", "Zotero/Zotero")))
    for its_home, root in roots:
        for folder in _profile_folders(root):
            settings = _settings(folder / "prefs.js")
            chosen = settings.get("useDataDir") and _absolute(settings.get("dataDir"))
            base = _absolute(settings.get("baseAttachmentPath"))
            yield _Profile(chosen or its_home / "Zotero", base)


def _profile_folders(root: Path) -> list[Path]:
    """The folders of Zotero's profiles, the default one first."""
    listed = configparser.ConfigParser(interpolation=None, strict=False)
    with suppress(configparser.Error):
        listed.read_string(_text(root / "profiles.ini"))
    sections = sorted(listed.values(), key=lambda section: section.get("Default") != "1")
    folders = [root / section["Path"] for section in sections if "Path" in section]
    with suppress(OSError):
        unlisted = (*root.glob("*/prefs.js"), *root.glob("Profiles/*/prefs.js"))
        folders += sorted(each.parent for each in unlisted)
    return list(dict.fromkeys(folders))


def _settings(file: Path) -> dict[str, str]:
    settings = {}
    for name, value in _SETTING.findall(_text(file)):
        with suppress(ValueError):
            settings[name] = str(json.loads(value))
    return settings


def _absolute(setting: str | None) -> Path | None:
    return (
        Path(setting) if setting and "\0" not in setting and Path(setting).is_absolute() else None
    )


def _text(file: Path) -> str:
    with suppress(OSError):
        if file.is_file():
            return file.read_text("utf-8-sig", errors="replace")
    return ""
