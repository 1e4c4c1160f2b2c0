"""Which folder a library syncs through, and whether the library itself lies in a synced one."""

import os
import re
from pathlib import Path

from reader.store import connection
from reader.system import Message, ReaderError
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths

_SYNCED_NAMES = re.compile(
    r"(Dropbox|OneDrive)( [-(].+|-.+)?|Nutstore( Files)?|(我的)?坚果云|iCloud ?Drive"
    r"|Mobile Documents|CloudStorage|Google ?Drive|My Drive|Nextcloud|ownCloud|BaiduSyncdisk",
    re.IGNORECASE,
)
_SIGNS_OF_SYNC = (".stfolder", ".dropbox.cache")  # which these tools leave at the top


def remembered(paths: LibraryPaths) -> Path | None:
    """The sync folder. It is kept outside the database, so a backup restored elsewhere has none."""
    with connection.explained(paths.sync_setting):
        if not paths.sync_setting.exists():
            return None
        name = os.fsdecode(paths.sync_setting.read_bytes()).strip("\r\n")
    return Path(name) if Path(name).is_absolute() else None


def remember(paths: LibraryPaths, folder: Path | None) -> None:
    with connection.explained(paths.sync_setting):
        if folder is None:
            paths.sync_setting.unlink(missing_ok=True)
        else:
            with replacing(paths.sync_setting) as temporary:
                temporary.write_bytes(os.fsencode(folder))


def set_aside(paths: LibraryPaths, is_aside: bool) -> None:
    """Forget the folder when a join is undone, and remember it again when that is redone."""
    names = paths.sync_setting, paths.folder / ".sync-folder-left"
    source, target = names if is_aside else names[::-1]
    with connection.explained(paths.sync_setting):
        if source.exists() and (is_aside or not target.exists()):
            source.replace(target)


def check_apart(paths: LibraryPaths, folder: Path) -> None:
    if folder.resolve().is_relative_to(paths.folder.resolve()):
        raise ReaderError(
            "{folder} is part of the library. Choose a folder that your computers share.",
            folder=str(folder),
        )


def warning(paths: LibraryPaths) -> str:
    for folder in (library := paths.folder.resolve(), *library.parents):
        # Unlike Path's, this `exists` is quiet about a folder that may not be looked into.
        has_sign = any(os.path.exists(folder / sign) for sign in _SIGNS_OF_SYNC)  # noqa: PTH110
        if has_sign or _SYNCED_NAMES.fullmatch(folder.name):
            return Message(
                "This library lies in {folder}, which seems to be synced. That can damage it. Move"
                " it to a local folder, and use File > Sync or `reader sync` instead.",
                folder=str(folder),
            )
    return ""
