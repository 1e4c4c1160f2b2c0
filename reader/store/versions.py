"""A note's past on this computer, which makes a slip harmless and an old export recognisable.

The earlier versions are for the user to read, and stay here. The newest is stored whole and each
older one as its difference from the next. Beside them, a flag has the digest of each text
that the note once held, and those do travel in exports and sync.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from reader.records.flags import of_wording
from reader.records.wordings import Splice, parts, removed
from reader.store import flags
from reader.store.transaction import Transaction

_SITTING_SECONDS = 600
_TYPO_BYTES = 2  # two letters, and less than a Chinese character

Owner = int | str  # of a note: a paper's id or a tag's key


class Version(NamedTuple):
    id: int
    replaced_at: float
    splice: Splice


def _table_of(owner: Owner) -> tuple[str, str]:
    """The table of its versions, and the column that names it."""
    return ("tag_note_versions", "tag") if isinstance(owner, str) else ("note_versions", "paper_id")


def listed(db: Database, owner: Owner, limit: int = -1) -> list[Version]:
    """A note's earlier versions, newest first."""
    table, column = _table_of(owner)
    found = db.conn.execute(
        f"""SELECT id, replaced_at, head, tail, text FROM {table} WHERE {column} = ?
            ORDER BY id DESC LIMIT ?""",
        [owner, limit],
    )
    return [Version(number, at, Splice(*splice)) for number, at, *splice in found]


def wordings(versions: list[Version]) -> Iterator[str]:
    """The whole text of each of the listed versions."""
    text = ""
    for version in versions:
        text = version.splice.on(text)
        yield text


def mark_as_held(transaction: Transaction, paper_id: int, text: str) -> None:
    """Remember a text that the note had, so that importing an old export does not add it again."""
    flags.add(transaction, paper_id, *map(of_wording, parts(text)))


def was_held(transaction: Transaction, paper_id: int, part: str) -> bool:
    return flags.has(transaction, paper_id, of_wording(part))


def keep_if_lost(db: Database, owner: Owner, old: str, new: str, *, typing: bool = False) -> None:
    """Keep the old text as a version, if the new one lacks any of it."""
    if removed(old, new):
        keep(db, owner, old, typing=typing)


def keep(db: Database, owner: Owner, text: str, *, typing: bool = False) -> None:
    table, column = _table_of(owner)
    now, newest = time.time(), listed(db, owner, 2)
    kept = list(zip(newest, wordings(newest), strict=True))
    if kept:
        latest, wording = kept[0]
        if wording == text:
            return
        if typing and 0 <= now - latest.replaced_at < _SITTING_SECONDS:
            # Typing saves every moment, so a version is kept only where it has words of its own.
            if not removed(text, wording):
                return
            if len(removed(wording, text).encode()) <= min(_TYPO_BYTES, len(wording) // 8):
                db.execute(f"DELETE FROM {table} WHERE id = ?", [latest.id])
                del kept[0]
    for version, wording in kept[:1]:
        db.execute(
            f"UPDATE {table} SET head = ?, tail = ?, text = ? WHERE id = ?",
            [*Splice.of(wording, text), version.id],
        )
    db.execute(
        f"INSERT INTO {table} ({column}, replaced_at, text) VALUES (?, ?, ?)",
        [owner, now, text],
    )
