"""Papers to and from the rows that hold them."""

import json
import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from sqlite_utils import Database

from reader.markup.anchors import in_reading_order
from reader.records.flags import is_flag
from reader.records.paper import PUBLIC_FLAGS, Paper, Record
from reader.store import flags
from reader.store.kinds import MARKS
from reader.store.lists import IN_LIST, as_json, as_list, in_parts
from reader.store.transaction import Transaction, insert_statement
from reader.system import OtherPaperError

_STORED_APART = (
    *(mark.field for mark in MARKS),
    *("other_keys", "identifiers", "flags", "uid", "added_at", "tag_notes"),
)
COLUMNS = tuple(each.name for each in fields(Record) if each.name not in _STORED_APART)
_values_of_columns = operator.attrgetter(*COLUMNS)
LISTS = ("authors", "editors", "keywords", "edited")
MAPPINGS = ("name_parts", "bibtex")
PEOPLE = "iif(authors = '[]', editors, authors)"  # `Record.people` in SQL
_BOOLEANS = ("provisional_title", "provisional_abstract", "second_hand")
# The identifiers that no `Paper` shows: the records that were imported, and other libraries' uids.
_PRIVATE = ("record:", "uid:")
# A paper's own, and all those of the duplicates that were merged into it or into one of them.
_OTHER_KEYS = """
    WITH RECURSIVE merged (survivor, duplicate) AS (
        SELECT merged_into, paper_id FROM trash
        WHERE merged_into IN (SELECT value FROM json_each(?1))
        UNION SELECT survivor, paper_id FROM merged JOIN trash ON merged_into = duplicate)
    SELECT paper_id, key FROM citation_keys WHERE paper_id IN (SELECT value FROM json_each(?1))
    UNION SELECT survivor, key FROM merged JOIN citation_keys ON paper_id = duplicate
    UNION SELECT survivor, citation_key FROM merged JOIN papers ON id = duplicate ORDER BY 1, 2"""


def to_row(record: Record) -> dict[str, Any]:
    row = dict(zip(COLUMNS, _values_of_columns(record), strict=True))
    for column in LISTS:
        row[column] = as_json(row[column]) if row[column] else "[]"
    for column in MAPPINGS:
        row[column] = as_json(row[column]) if row[column] else "{}"
    return row


def from_row(values: Sequence[Any]) -> dict[str, Any]:
    """A record's fields, from the values of `COLUMNS`."""
    row = dict(zip(COLUMNS, values, strict=True))
    for column in LISTS:
        row[column] = [] if row[column] == "[]" else json.loads(row[column])
    for column in MAPPINGS:
        row[column] = {} if row[column] == "{}" else json.loads(row[column])
    for column in _BOOLEANS:
        row[column] = bool(row[column])
    return row


def public_time(stored: str) -> str:
    return f"{stored.replace(' ', 'T')}Z"


def stored_time(public: str) -> str:
    return public.replace("T", " ").removesuffix("Z")


def insert(
    transaction: Transaction,
    papers: Sequence[Sequence[Any]],
    keys: Sequence[tuple[int, str]],
) -> None:
    """Add papers in bulk. Each is its id, uid and time of adding, and then its columns.

    `keys` are their identifiers and flags, each after its paper's id.
    """
    execute = transaction.db.conn.executemany
    statement = insert_statement("papers", ("id", "added_at", *COLUMNS))
    execute(statement, ((paper[0], *paper[2:]) for paper in papers))
    execute(
        """INSERT INTO identities (paper_id, uid) VALUES (?, ?)
           ON CONFLICT (paper_id) DO UPDATE SET uid = excluded.uid, removed = 0""",
        (paper[:2] for paper in papers),
    )
    execute(
        "INSERT OR IGNORE INTO identifiers VALUES (?, ?)", (k for k in keys if not is_flag(k[1]))
    )
    execute("INSERT OR IGNORE INTO flags VALUES (?, ?)", (k for k in keys if is_flag(k[1])))
    ids = [paper[0] for paper in papers]
    transaction.added += ids
    transaction.touch("papers", ids)


def highest_id(db: Database) -> int:
    """The highest id of any paper that the library ever had."""
    last = db.conn.execute("SELECT seq FROM sqlite_sequence WHERE name = 'papers'").fetchone()
    return last[0] if last else 0


def holders_of_uids(db: Database, uids: Iterable[str]) -> dict[str, int]:
    query = f"SELECT uid, paper_id FROM identities WHERE removed = 0 AND uid {IN_LIST}"
    return dict(db.conn.execute(query, as_list(uids)))


def paper(transaction: Transaction, paper_id: int) -> Paper:
    return load(transaction.db, transaction.existing([paper_id]))[paper_id]


def confirm_identity(transaction: Transaction, held: Paper) -> None:
    """Raise if a paper's id is now another's, as after another library's backup was restored."""
    stored = paper(transaction, held.id)
    if stored.uid != held.uid and stored.citation_key != held.citation_key:
        raise OtherPaperError("There is no paper with the id {id}.", id=held.id)


def load(db: Database, ids: Sequence[int]) -> dict[int, Paper]:
    papers: dict[int, Paper] = {}
    for some in in_parts(ids):
        papers |= _load_batch(db, as_list(map(operator.index, some)))
    return papers


def _load_batch(db: Database, wanted: list[str]) -> dict[int, Paper]:
    papers = {}
    execute = db.conn.execute
    for paper_id, uid, added_at, *values in execute(
        f"""SELECT id, uid, added_at, {", ".join(COLUMNS)}
            FROM papers LEFT JOIN identities ON paper_id = id WHERE id {IN_LIST}""",
        wanted,
    ):
        row = from_row(values)
        papers[paper_id] = Paper(id=paper_id, uid=uid or "", added_at=public_time(added_at), **row)
    for mark in MARKS:
        found = defaultdict(list)
        for paper_id, *values in execute(mark.select.format(f"paper_id {IN_LIST}"), wanted):
            found[paper_id].append(values)
        for paper_id, its_rows in found.items():
            setattr(papers[paper_id], mark.field, mark.value(its_rows))
    for each in papers.values():
        if len(each.highlights) > 1:
            each.highlights = in_reading_order(each.abstract, each.highlights)
    for paper_id, key in execute(
        f"SELECT paper_id, key FROM identifiers WHERE paper_id {IN_LIST}", wanted
    ):
        if not key.startswith(_PRIVATE):
            papers[paper_id].identifiers.append(key)
    for paper_id, its_flags in flags.among(db, papers, *PUBLIC_FLAGS).items():
        papers[paper_id].flags = its_flags
    for paper_id, key in execute(_OTHER_KEYS, wanted):
        if key != papers[paper_id].citation_key:
            papers[paper_id].other_keys.append(key)
    return papers
