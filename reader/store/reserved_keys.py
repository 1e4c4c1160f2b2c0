"""Citation keys that no paper has any more. Each stays reserved for the paper that it named.

These tables are outside the history: an undo takes a key off its paper, but gives it to no other.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from reader.records.flags import MARKS, WORDING, set_apart
from reader.records.paper import Record
from reader.store.citation_keys import holder_of, moved
from reader.store.lists import IN_LIST, as_json, as_list
from reader.store.transaction import Transaction
from reader.system import Message

MAIN, OTHER, GIVEN_UP = range(3)  # what a key was to its paper

# What an import needs to know a paper again. The abstract and all marks are forgotten.
_DETAILS = (
    *("title", "venue", "year", "url", "doi", "arxiv_id", "openreview_id", "kind", "container"),
    *("volume", "issue", "pages", "publisher", "provisional_title", "second_hand"),
)
_MOST_AUTHORS = 10
_FORGOTTEN = ("abstract:", MARKS, WORDING)


class Gone(NamedTuple):
    """A paper that has left the library."""

    uid: str
    record: Record  # with all its identifiers, and the keys that it had last


def reserve(db: Database, papers: Sequence[Mapping[str, Any]], *, is_late: bool = False) -> None:
    """Reserve the keys of removed papers, which are given in the form that `removal` stores.

    With `is_late`, as for news from a sync, a key that is reserved already stays as it is.
    """
    insert = f"INSERT OR {'IGNORE' if is_late else 'REPLACE'} INTO"
    papers = [paper for paper in papers if paper["uid"]]
    db.conn.executemany(f"{insert} gone_papers VALUES (?, ?, ?, ?)", map(_remembered, papers))
    db.conn.executemany(
        f"{insert} reserved_keys VALUES (?, ?, ?, ?)",
        (
            (key.lower(), key, paper["uid"], MAIN if key == paper["citation_key"] else OTHER)
            for paper in papers
            # Of two spellings of one key, that of the main key must win the insert.
            for key in [paper["citation_key"], *paper.get("other_keys", ())][
                :: 1 if is_late else -1
            ]
        ),
    )


def _remembered(paper: Mapping[str, Any]) -> tuple[object, ...]:
    details = {name: paper[name] for name in _DETAILS if paper.get(name)}
    people = (json.loads(paper.get(role, "[]")) for role in ("authors", "editors"))
    details["authors"] = next(filter(None, people), [])[:_MOST_AUTHORS]
    details["edited"] = json.loads(paper.get("edited", "[]"))
    keys = "\n".join(key for key in paper["keys"] if not key.startswith(_FORGOTTEN))
    return paper["uid"], bool(paper.get("trashed")), keys, as_json(details)


def forget_needless(db: Database) -> None:
    """Forget the papers whose keys have all passed to a later copy of them."""
    db.execute("DELETE FROM gone_papers WHERE uid NOT IN (SELECT uid FROM reserved_keys)")


def reserve_lost(transaction: Transaction) -> None:
    """Reserve the keys that this write has left without a paper, and release those it gave."""
    db = transaction.db
    release(db, [key for _, key in moved(transaction, gained=True) if holder_of(db, key)])
    for paper_id, key in sorted(moved(transaction)):
        if not holder_of(db, key):
            db.conn.execute(
                """INSERT OR REPLACE INTO reserved_keys
                   SELECT ?, ?, uid, ? FROM identities WHERE paper_id = ? AND removed = 0""",
                [key.lower(), key, GIVEN_UP, paper_id],
            )


def held_again(db: Database, ids: Collection[int]) -> list[tuple[int, str, str]]:
    """Each reserved key that one of these papers has: the paper, the key, and whose uid it was."""
    reserved = dict(db.execute("SELECT folded, uid FROM reserved_keys")) if ids else {}
    held = db.conn.execute(
        f"""SELECT id, citation_key FROM papers WHERE id {IN_LIST}
            UNION SELECT paper_id, key FROM citation_keys WHERE paper_id {IN_LIST}""",
        as_list(ids if reserved else ()) * 2,
    )
    return [(i, key, reserved[key.lower()]) for i, key in held if key.lower() in reserved]


def release(db: Database, keys: Collection[str]) -> None:
    """End the reservation of keys that papers have again."""
    if keys:
        db.execute(
            f"DELETE FROM reserved_keys WHERE folded {IN_LIST}", as_list(map(str.lower, keys))
        )
        forget_needless(db)


def gone_with(db: Database, identifiers: set[str], uids: Collection[str] = ()) -> list[Gone]:
    """The papers that are gone and had one of the identifiers or uids, in their old order."""
    found = {}
    for uid, keys, details in db.conn.execute(
        """SELECT uid, identifiers, details FROM gone_papers
           WHERE uid NOT IN (SELECT uid FROM identities WHERE removed = 0) ORDER BY rowid"""
    ):
        its_own = [*keys.split("\n"), f"uid:{uid}"]
        if uid in uids or not identifiers.isdisjoint(its_own):
            found[uid] = set_apart(Record(**json.loads(details), identifiers=its_own))
    query = f"SELECT uid, key, role FROM reserved_keys WHERE uid {IN_LIST}"
    for uid, key, role in db.conn.execute(query, as_list(found)) if found else ():
        if role == MAIN:
            found[uid].citation_key = key
        elif role == OTHER:
            found[uid].other_keys.append(key)
    return [Gone(*each) for each in found.items()]


def former_title(db: Database, key: str, apart_from: int = 0) -> str | None:
    """The title of a reserved key's paper: "" if it was never here, and None if there is none."""
    found = db.conn.execute(
        """SELECT coalesce(title, json_extract(details, '$.title'), ''), id FROM reserved_keys
           LEFT JOIN gone_papers USING (uid)
           LEFT JOIN identities ON identities.uid = reserved_keys.uid AND removed = 0
           LEFT JOIN papers ON id = paper_id WHERE folded = ?""",
        [key.lower()],
    ).fetchone()
    return found[0][:200] if found and found[1] != apart_from else None


def past_of(db: Database, key: str, paper_id: int) -> str:
    """What the user must know before giving a reserved key to a paper by hand, or ""."""
    former = former_title(db, key, paper_id)
    if former is None:
        return ""
    if not former:
        return Message("“{key}” once named a paper on another computer.", key=key)
    return Message(
        "“{key}” once named “{former}”, and documents may still cite that by it.",
        key=key,
        former=former,
    )
