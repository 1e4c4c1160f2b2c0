"""Putting pictures into the library's `files` folder, where each is named by its SHA-256."""

import hashlib

from reader.attachments.pdf_folder import adding
from reader.formats.pictures import cleaned
from reader.store import Store
from reader.system.disk import replacing


def add(store: Store, data: bytes) -> str:
    """Store a picture, and return its name. This also mends a damaged file of that name."""
    data, suffix = cleaned(data)
    name = hashlib.sha256(data).hexdigest() + suffix
    with adding(store), replacing(store.paths.picture(name)) as temporary:
        temporary.write_bytes(data)
    return name
