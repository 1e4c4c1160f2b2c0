"""Checking that a library's database is intact."""

from reader.store import Store, backups, connection
from reader.system import Message


def check(store: Store) -> str:
    """Read the whole database, raising if it is damaged, and say what it holds."""
    with store.reading():
        connection.verify(store.db, store.paths.database)
        papers, notes = (store.db.table(name).count for name in ("papers", "notes"))
        return Message(
            "The library is intact: {papers:,} {papers:paper|papers}, {notes:,} {notes:note|notes}"
            " and {backups:,} {backups:backup|backups}.",
            papers=papers,
            notes=notes,
            backups=len(backups.found(store.paths)),
        )
