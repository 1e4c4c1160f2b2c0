"""Putting pictures into the library's `files` folder, where each is named by its SHA-256."""

import hashlib

from reader.store import Store, pictures, stored_files
from reader.system import Message, ReaderError, StorageError, cause_of
from reader.system.disk import replacing
from reader.system.messages import stacked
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
    try:
        paths.files.mkdir(PRIVATE_FOLDER, exist_ok=True)
        with replacing(paths.picture(name)) as temporary:
            temporary.write_bytes(data)
    except OSError as error:
        raise StorageError(
            "The picture could not be saved in {folder}: {cause}.",
            folder=str(paths.files),
            cause=cause_of(error),
        ) from error
    return name


def verify(store: Store) -> None:
    """Read every picture that something names, and raise if one is missing or changed."""
    used, paths = store.read(pictures.in_use), store.paths
    faulty = [by for name, by in used.items() if not stored_files.is_intact(paths.picture(name))]
    if faulty:
        total = Message(
            "The database is intact, but {count:,} {count:picture is|pictures are} missing or"
            " damaged. No note or highlight is lost: sync, or copy the folder {folder} from another"
            " copy of the library.",
            count=len(faulty),
            folder=str(paths.files),
        )
        raise ReaderError(stacked(total, pictures.named(faulty)))
