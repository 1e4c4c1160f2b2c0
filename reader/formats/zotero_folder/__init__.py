"""Reads a Zotero data folder, and never writes in it."""

from collections.abc import Callable
from pathlib import Path

from reader.formats.zotero_folder.contents import Attachment, Contents, Item
from reader.formats.zotero_folder.location import DATABASE, folder_of, usual_folder


def read(folder: Path, keep_picture: Callable[[Path], str] = lambda path: "") -> Contents:
    """All that a folder holds. Raises `FormatError` if its database cannot be read as Zotero's.

    `keep_picture` stores an image of a note, and gives its name, or "" to leave it out.
    """
    from reader.formats.zotero_folder import database, items, tables

    with database.opened_copy(folder / DATABASE) as connection:
        database.check_is_zoteros(connection, folder / DATABASE)
        loaded = tables.load(connection)
    return items.contents_of(loaded, folder, keep_picture)
