"""What the library remembers of the folder's files, so that it reads each only once."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

from reader.store.lists import IN_LIST, as_list
from reader.sync import ledger
from reader.sync.folder import Entry

UNWRITTEN = Entry(-1, 0)


class SeenFile(NamedTuple):
    entry: Entry
    digest: str
    writer: str = ""  # of a batch. A PDF or picture has none
    computer: str = ""


def known(db: Database) -> dict[str, SeenFile]:
    """The files that were read or written, by name, oldest first."""
    # `name > ''` and `+rowid` make SQLite use the index, and so skip the many gone files.
    found = db.conn.execute("SELECT * FROM sync_files WHERE name > '' ORDER BY +rowid")
    return {name: SeenFile(Entry(size, changed), *rest) for name, size, changed, *rest in found}


def has_met(db: Database, digest: str) -> bool:
    return bool(db.conn.execute("SELECT 1 FROM sync_files WHERE digest = ?", [digest]).fetchone())


def note(db: Database, name: str, file: SeenFile) -> None:
    statement = "INSERT OR REPLACE INTO sync_files VALUES (?, ?, ?, ?, ?, ?)"
    db.conn.execute(statement, [name, *file.entry, *file[1:]])


def forget(db: Database, names: Iterable[str]) -> None:
    """Note that files are gone. Their facts are sent again, unless a copy of the file has them."""
    statement = f"UPDATE sync_files SET name = NULL WHERE name {IN_LIST} RETURNING digest"
    digests = {digest for (digest,) in db.conn.execute(statement, as_list(names)).fetchall()}
    ledger.send_again(db, digests.difference(file.digest for file in known(db).values()))


def computers(db: Database, apart_from: str) -> list[str]:
    """The names of the writers whose batches were read."""
    latest = {file.writer: file.computer for file in known(db).values() if file.writer}
    return sorted({name for writer, name in latest.items() if writer != apart_from})
