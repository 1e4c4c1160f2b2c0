"""A note's earlier versions, which make a slip harmless.

The newest is stored whole and each older one as its difference from the next, so that they take
room in step with what was changed.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from reader.records.wordings import Splice, removed

_SITTING_SECONDS = 600
_TYPO_BYTES = 2  # two letters, and less than a Chinese character


class Version(NamedTuple):
    id: int
    replaced_at: float
    splice: Splice


def listed(db: Database, paper_id: int, limit: int = -1) -> list[Version]:
    """Newest first."""
    found = db.conn.execute(
        """SELECT id, replaced_at, head, tail, text FROM note_versions WHERE paper_id = ?
           ORDER BY id DESC LIMIT ?""",
        [paper_id, limit],
    )
    return [Version(number, at, Splice(*splice)) for number, at, *splice in found]


def wordings(versions: list[Version]) -> Iterator[str]:
    """The whole text of each of the listed versions."""
    text = ""
    for version in versions:
        text = version.splice.on(text)
        yield text


def keep(db: Database, paper_id: int, text: str, *, typing: bool = False) -> None:
    now, newest = time.time(), listed(db, paper_id, 2)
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
                db.execute("DELETE FROM note_versions WHERE id = ?", [latest.id])
                del kept[0]
    for version, wording in kept[:1]:
        db.execute(
            "UPDATE note_versions SET head = ?, tail = ?, text = ? WHERE id = ?",
            [*Splice.of(wording, text), version.id],
        )
    db.execute(
        "INSERT INTO note_versions (paper_id, replaced_at, text) VALUES (?, ?, ?)",
        [paper_id, now, text],
    )
