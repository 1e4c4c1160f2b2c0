"""Following tags' notes through every write: which lost words, and which went to another tag.

A tag has no identity but its name, so to undo and to sync a rename is one tag gone and another
made. The note's text, arriving in one as it leaves the other, shows that they belong together.
"""

from sqlite_utils import Database

from reader.records.wordings import has_lines
from reader.store import versions
from reader.store.transaction import Row, Transaction


def _note_in(row: Row | None) -> str:
    return str(row.get("note", "")) if row else ""


def follow(transaction: Transaction) -> None:
    """Keep the versions that a write calls for. They stay when a tag is deleted."""
    if transaction.operation:  # typing goes on, and its steps reach back to where it began
        return
    db, before, after = transaction.db, {}, {}
    for step in transaction.steps.values():
        if step.table == "tags":
            db.execute("DELETE FROM moved_tag_notes WHERE tag = ?", step.key)  # the name is in use
            before[step.key[0]], after[step.key[0]] = _note_in(step.before), _note_in(step.after)
    for key, old in before.items():
        is_gone = old.strip() and not transaction.get("tags", (key,))
        heirs = [other for other, new in after.items() if is_gone and has_lines(new, old)]
        if heirs:
            # Tags that moved together may have the same note, and keep the ends of their names.
            end = key.rpartition("/")[2]
            _move(db, key, max(heirs, key=lambda other: (after[other] == old, other.endswith(end))))
        else:
            versions.keep_if_lost(db, key, old, after[key])
            if is_gone and key in transaction.tag_heirs:  # and its note has changed since
                _move(db, key, transaction.tag_heirs[key])


def _move(db: Database, key: str, heir: str) -> None:
    """The newest version of each is whole, so one's versions can simply go behind the other's."""
    joined = versions.listed(db, heir) + versions.listed(db, key)
    db.execute("DELETE FROM tag_note_versions WHERE tag IN (?, ?)", [key, heir])
    db.conn.executemany(
        "INSERT INTO tag_note_versions (tag, replaced_at, head, tail, text) VALUES (?, ?, ?, ?, ?)",
        ((heir, version.replaced_at, *version.splice) for version in reversed(joined)),
    )
    db.execute("UPDATE moved_tag_notes SET heir = ? WHERE heir = ?", [heir, key])
    db.execute("INSERT INTO moved_tag_notes VALUES (?, ?)", [key, heir])


def heir_key(db: Database, key: str) -> str:
    """The key of the tag that this one's note went to, or ""."""
    query = "SELECT heir FROM moved_tag_notes WHERE tag = ?"
    return next((heir for (heir,) in db.execute(query, [key])), "")


def heir_of(db: Database, key: str) -> str:
    """The name of the tag that has the note which this one had, or ""."""
    query = "SELECT name FROM moved_tag_notes JOIN tags ON key = heir WHERE tag = ?"
    return next((name for (name,) in db.execute(query, [key])), "")
