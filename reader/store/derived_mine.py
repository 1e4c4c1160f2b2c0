"""Which papers were the user's own in releases 1 and 2, which had no such mark, and since when.

Where sync has facts of a paper, its time comes from those, so that every computer finds the same.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sqlite_utils import Database

from reader.store import journal
from reader.store.lists import as_list
from reader.store.mine import SIGNS, SURE_SIGNS

# More papers than these that got a tag in one write, of which the history says nothing, are a list.
_MOST_TAGGED_BY_HAND = 20
_ARXIV_IDS = re.compile(r"Download arXiv \S*(?:\d{4}\.\d{4}|/\d{7})", re.I)

_FACTS = "sync_facts JOIN sync_papers ON uid = subject"
# For each tag on a paper: the clock of the write that put it on. 0 is release 1's.
_TAG_CLOCKS = f"""
    SELECT paper_id, coalesce(
        (SELECT min(clock) FROM {_FACTS} WHERE paper_id = tagged.paper_id AND kind = 'paper_tags'
         AND item = json_array(tag) AND value != 'null'),
        (SELECT clock FROM clocks WHERE paper_id = tagged.paper_id AND table_name = 'paper_tags'
         AND item = tag AND field = ''),
        (SELECT clock FROM identities WHERE paper_id = tagged.paper_id))
    FROM paper_tags AS tagged"""
_OWN_SIGNS = tuple(table for table in SIGNS if table != "paper_tags")  # a list can bring a tag
_UNMISTAKABLE = " UNION ".join(f"SELECT paper_id FROM {table}" for table in SURE_SIGNS)
_FROM_ZOTERO = "SELECT paper_id FROM identifiers WHERE key GLOB 'zotero:*'"
# In milliseconds: the first such mark, or else the first tag, or else the paper's coming. Release 1
# had no clocks, and knew only when a paper last changed.
_TIMES = f"""
    SELECT id, CASE WHEN EXISTS (SELECT 1 FROM sync_papers WHERE paper_id = id) THEN coalesce(
        (SELECT min(clock) FROM {_FACTS} WHERE paper_id = id AND kind IN {_OWN_SIGNS}),
        (SELECT min(clock) FROM {_FACTS} WHERE paper_id = id AND kind = 'paper_tags'),
        (SELECT min(clock) FROM {_FACTS} WHERE paper_id = id AND kind = 'record'))
    ELSE coalesce(
        (SELECT min(clock) FROM clocks WHERE paper_id = id AND table_name IN {_OWN_SIGNS}),
        (SELECT min(clock) FROM clocks WHERE paper_id = id AND table_name = 'paper_tags'),
        (SELECT nullif(clock, 0) FROM identities WHERE paper_id = id),
        (SELECT strftime('%s', changed_at) * 1000000 FROM revisions WHERE paper_id = id))
    END / 1000, coalesce(strftime('%s', added_at), 0) * 1000
    FROM papers WHERE id IN (SELECT value FROM json_each(?))"""
_LATEST = 2**34 * 1000  # a wrong clock can be later than any date can say


def derived(db: Database) -> dict[int, int]:
    """The papers that lack a row in `mine` and should have one, each with its `since`."""
    ids = {paper_id for (paper_id,) in db.conn.execute(_UNMISTAKABLE)}
    ids.update(_noted_by_hand(db), _tagged_by_hand(db), needing_no_sign(db))
    ids.difference_update(paper_id for (paper_id,) in db.conn.execute("SELECT paper_id FROM mine"))
    times = db.conn.execute(_TIMES, as_list(sorted(ids)))
    return {paper_id: min(marked or max(added, 0), _LATEST) for paper_id, marked, added in times}


def needing_no_sign(db: Database) -> set[int]:
    """The papers that were the user's by the way in which they came."""
    return {*_added_one_by_one(db), *(paper_id for (paper_id,) in db.conn.execute(_FROM_ZOTERO))}


def _standing(db: Database) -> list[journal.Entry]:
    return journal.entries(db, "role = 'do' AND NOT undone AND NOT from_sync")


def _papers_of(db: Database, entry: journal.Entry, column: str) -> set[int]:
    with suppress(json.JSONDecodeError):  # a damaged operation must not keep the library shut
        return journal.ids(db, column, "id = ?", entry.id)
    return set()


def _import_clocks(db: Database) -> set[int]:
    births = db.conn.execute(
        """SELECT clock FROM identities UNION SELECT clock FROM sync_facts WHERE kind = 'record'"""
    )
    return {clock for (clock,) in births} | {e.clock for e in _standing(db) if e.is_import}


def _noted_by_hand(db: Database) -> set[int]:
    """The papers whose note was not last written by an import, as a .bib's "In press" is."""
    imports = _import_clocks(db)
    noted = db.conn.execute(
        """SELECT paper_id, (SELECT max(clock) FROM clocks
                             WHERE paper_id = notes.paper_id AND table_name = 'notes') FROM notes"""
    )
    return {paper_id for paper_id, clock in noted if not clock or clock not in imports}


def _tagged_by_hand(db: Database) -> set[int]:
    """The papers with a tag that did not come from importing a list."""
    tagged, entries = db.conn.execute(_TAG_CLOCKS).fetchall(), _standing(db)
    sizes = Counter(clock for _, clock in set(tagged))
    imports = _import_clocks(db)
    by_hand = {
        paper_id
        for entry in entries
        if entry.label.startswith("Tag “")
        for paper_id in _papers_of(db, entry, "papers")
    }
    return {
        paper_id
        for paper_id, clock in tagged
        if paper_id in by_hand
        or not clock
        or (clock not in imports and sizes[clock] <= _MOST_TAGGED_BY_HAND)
    }


def _added_one_by_one(db: Database) -> Iterator[int]:
    """The papers that were typed in, or asked of arXiv by id. Only the history knows of these."""
    for entry in _standing(db):
        if entry.label == "Add a paper" or _ARXIV_IDS.match(entry.label):
            yield from _papers_of(db, entry, "listed")
