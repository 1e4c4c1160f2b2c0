"""Whether the library belongs to a group that syncs, and as which of its computers."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlite_utils import Database

LEDGER_TABLES = ("sync_facts", "sync_papers", "sync_files", "sync_groups", "sync_state")


class State(NamedTuple):
    epoch: str  # one that is not the library's shows that a backup was restored
    revision: int  # up to which all changes are facts. -1 before the first capture
    place: str  # the library's folder, so that a copy can tell that it is one
    writer: str
    inode: str  # of the sync folder when it was last written to


def state(db: Database) -> State | None:
    """The library's sync state, or None until it first syncs."""
    found = db.conn.execute(f"SELECT {', '.join(State._fields)} FROM sync_state").fetchone()
    return State(*found) if found else None


def names(db: Database) -> set[str]:
    """The names of the library's group. A library that has none sends and takes nothing."""
    return {name for (name,) in db.conn.execute("SELECT name FROM sync_groups")}


def set_names(db: Database, group: Iterable[str]) -> None:
    db.conn.execute("DELETE FROM sync_groups")
    db.conn.executemany("INSERT INTO sync_groups VALUES (?)", ([name] for name in sorted(group)))


def set_writer(db: Database, writer: str, inode: str) -> None:
    db.conn.execute("UPDATE sync_state SET writer = ?, inode = ?", [writer, inode])


def confirm(db: Database, place: str) -> None:
    """Record the epoch and place, so that the library no longer counts as restored or copied."""
    db.conn.execute("UPDATE sync_state SET epoch = (SELECT epoch FROM state), place = ?", [place])


def united(db: Database) -> dict[int, int]:
    """For each paper that sync removed as the double of another, that other paper."""
    found = db.conn.execute(
        """SELECT identities.paper_id, papers.id FROM identities JOIN sync_papers USING (uid)
           JOIN papers ON papers.id = sync_papers.paper_id WHERE removed"""
    )
    return dict(found)


def leave(db: Database) -> None:
    """Forget all facts. With none to compare its rows with, the library can remove nothing."""
    for table in LEDGER_TABLES:
        db.conn.execute(f"DELETE FROM {table}")
    db.conn.execute("INSERT INTO sync_state (epoch, revision) SELECT epoch, -1 FROM state")
