"""Putting pictures into the library's `files` folder, where each is named by its SHA-256."""

import hashlib

from reader.store import connection
from reader.system.disk import replacing
from reader.system.paths import LibraryPaths
from reader.system.permissions import PRIVATE_FOLDER


def add(paths: LibraryPaths, data: bytes) -> str:
    """Store a picture, and return its name. This also mends a damaged file of that name.

    It does not wait for the folder's lock, which an import may hold for minutes. Instead, a purge
    spares a picture while it is new.
    """
    from reader.formats.pictures import cleaned

    data, suffix = cleaned(data)
    name = hashlib.sha256(data).hexdigest() + suffix
    with connection.explained(paths.files):
        paths.files.mkdir(PRIVATE_FOLDER, exist_ok=True)
        with replacing(paths.picture(name)) as temporary:
            temporary.write_bytes(data)
    return name
