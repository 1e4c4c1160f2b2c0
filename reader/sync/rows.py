"""Reading a library's rows in the shapes that sync knows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from sqlite_utils import Database

from reader.store import flags, rows
from reader.store.lists import IN_LIST, as_list
from reader.sync.facts import as_json
from reader.sync.paper_facts import Row
from reader.sync.shapes import OF_LIBRARY, OF_PAPERS, Shape

Rows = dict[str, dict[str, Row]]  # by table and item


class StoredPaper(NamedTuple):
    """A paper as the library has it."""

    uid: str
    added_at: str
    fields: Row
    keys: set[str]  # its identifiers and flags
    marks: Rows


def papers(db: Database, ids: Sequence[int]) -> dict[int, StoredPaper]:
    wanted = as_list(ids)
    query = f"""SELECT id, uid, added_at, {", ".join(rows.COLUMNS)}
                FROM papers JOIN identities ON paper_id = id WHERE id {IN_LIST}"""
    held = {
        paper_id: StoredPaper(uid, added_at, rows.from_row(values), set(), defaultdict(dict))
        for paper_id, uid, added_at, *values in db.conn.execute(query, wanted)
    }
    # The ledger has a paper's other uids.
    keys = f"SELECT * FROM identifiers WHERE paper_id {IN_LIST} AND key NOT GLOB 'uid:*'"
    for paper_id, key in chain(db.conn.execute(keys, wanted), flags.of_papers(db, held)):
        held[paper_id].keys.add(key)
    for table, shape in OF_PAPERS.items():
        if table != "identifiers":
            columns = ", ".join(("paper_id", *shape.key, *shape.columns()))
            query = f"SELECT {columns} FROM {table} WHERE paper_id {IN_LIST}"
            for paper_id, *values in db.conn.execute(query, wanted):
                held[paper_id].marks[table].update(_by_item(shape, [values]))
    return held


def of_library(db: Database) -> Rows:
    found = {}
    for table, shape in OF_LIBRARY.items():
        query = f"SELECT {', '.join((*shape.key, *shape.columns()))} FROM {table}"
        found[table] = _by_item(shape, db.conn.execute(query))
    return found


def tags_in_use(db: Database) -> set[str]:
    """The tags that any paper has, each as the item of a fact."""
    return {as_json([key]) for (key,) in db.conn.execute("SELECT DISTINCT tag FROM paper_tags")}


def _by_item(shape: Shape, found: Iterable[Sequence[object]]) -> dict[str, Row]:
    size, columns = len(shape.key), shape.columns()
    return {as_json(row[:size]): dict(zip(columns, row[size:], strict=True)) for row in found}
