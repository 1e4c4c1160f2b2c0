"""The starter papers that nobody has touched. They are the app's, so they do not sync."""

import json
from functools import cache

from sqlite_utils import Database

from reader.store import claims, journal
from reader.store.lists import IN_LIST, as_list
from reader.system.paths import DATA


@cache
def _addresses() -> list[str]:
    lines = (DATA / "starter.jsonl").read_bytes().splitlines()
    return [json.loads(line)["url"] for line in lines]


def unrecorded(db: Database) -> set[int]:
    """The starter papers of which sync has no facts, whether touched or not."""
    found = db.conn.execute(
        f"""SELECT id FROM papers WHERE provisional_abstract AND url {IN_LIST}
            AND NOT EXISTS (SELECT 1 FROM sync_papers WHERE paper_id = id)""",
        as_list(_addresses()),
    )
    return {paper_id for (paper_id,) in found}


def unsent(db: Database) -> set[int]:
    """The starter papers that sync leaves out, as the user neither touched nor imported them."""
    ids = claims.untouched(db, unrecorded(db))
    imported = journal.runs(db, "added", "listed IS NOT NULL") if ids else []
    return {paper_id for paper_id in ids if not any(paper_id in run for run in imported)}


def deleted_elsewhere(db: Database) -> list[int]:
    """The untouched starter papers that another computer deleted, as its `seen` keys show."""
    query = (
        f"SELECT DISTINCT paper_id FROM identifiers JOIN seen USING (key) WHERE paper_id {IN_LIST}"
    )
    return sorted(paper_id for (paper_id,) in db.conn.execute(query, as_list(unsent(db))))
