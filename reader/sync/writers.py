"""A writer is one library on one computer. Its id lies outside the library, so no copy has it."""

import hashlib
import os
import secrets
import socket
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from reader.system.disk import replacing
from reader.system.paths import LibraryPaths, home


class Writer(NamedTuple):
    id: str
    computer: str  # its name, as the others show it


def writer_of(paths: LibraryPaths) -> Writer:
    if not (file := _file(paths)).exists():
        return renewed(paths)
    return Writer(_id_in(file), computer_name())


def _id_in(file: Path) -> str:
    return hashlib.blake2b(file.read_bytes(), digest_size=8).hexdigest()


def is_kept_for_another(paths: LibraryPaths, ids: Collection[str]) -> bool:
    """Whether this computer has one of these ids, but only for a library in another folder."""
    own = _file(paths)
    files = [file for file in own.parent.glob("[!.]*") if _id_in(file) in ids]
    return bool(files) and own not in files


def renewed(paths: LibraryPaths) -> Writer:
    """Give the library a new writer id, as when a cloned disk has the same one."""
    file = _file(paths)
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as temporary:
        temporary.write_text(secrets.token_hex(16))
    return writer_of(paths)


def computer_name() -> str:
    name = os.environ.get("READER_COMPUTER") or socket.gethostname().partition(".")[0]
    return "".join(filter(str.isprintable, name))[:40].strip() or "computer"


def _file(paths: LibraryPaths) -> Path:
    """The file of a library's id, named by the computer too, as the app's folder may be copied."""
    place = f"{socket.gethostname().partition('.')[0]}\n{paths.folder.resolve()}"
    return home() / "sync-writers" / hashlib.sha256(os.fsencode(place)).hexdigest()[:16]
