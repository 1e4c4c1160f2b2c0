"""Taking papers out of the library for good, and bringing them back with their ids."""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlite_utils import Database

from reader.formats.identifiers import as_spelt_now, keys_of, new_uid, record_key
from reader.records.flags import MARKS, set_apart
from reader.records.paper import Paper, Record
from reader.store import arrivals, citation_keys, claims, flags, reserved_keys, rows, steps, tags
from reader.store.journal import Entry
from reader.store.kinds import MARK_TABLES
from reader.store.lists import IN_LIST, as_list, in_parts
from reader.store.transaction import Key, Transaction

_BATCH = 1000
_VERSION = "replaced_at, head, tail, text"
# SQLite writes the JSON, as reading each value into Python would take most of the time.
# Without `json`, its newer versions take a subquery's array for a string.
_AS_JSON = f"""
    SELECT json_group_array(json_object(
        'id', id, 'uid', uid, 'added_at', added_at, 'trashed', id IN (SELECT paper_id FROM trash),
        {", ".join(f"'{column}', {column}" for column in rows.COLUMNS)},
        'keys', json((SELECT json_group_array(key) FROM (
            SELECT key FROM identifiers WHERE paper_id = papers.id
            UNION ALL SELECT flag FROM flags WHERE paper_id = papers.id))),
        'other_keys', json((SELECT json_group_array(key)
                            FROM citation_keys WHERE paper_id = papers.id)),
        'versions', json((SELECT json_group_array(json_array(id, {_VERSION}))
                          FROM note_versions WHERE paper_id = papers.id))))
    FROM papers LEFT JOIN identities ON paper_id = id WHERE id {IN_LIST}"""


def mark_rows(transaction: Transaction, ids: Iterable[int]) -> list[tuple[str, Key]]:
    """The table and key of every mark on these papers."""
    wanted = as_list(ids)
    return [
        (table.name, key)
        for table in MARK_TABLES
        for key in transaction.db.execute(
            f"SELECT {', '.join(table.key)} FROM {table.name} WHERE paper_id {IN_LIST}", wanted
        )
    ]


def merged_into(transaction: Transaction, ids: Iterable[int]) -> dict[int, int]:
    """Each duplicate that was merged into one of these papers, with that paper."""
    query = f"SELECT paper_id, merged_into FROM trash WHERE merged_into {IN_LIST}"
    return dict(transaction.db.execute(query, as_list(ids)))


def _as_json(db: Database, ids: Sequence[int]) -> Iterator[str]:
    """The papers as they are kept once removed, a batch at a time."""
    for some in in_parts(ids, _BATCH):
        yield db.conn.execute(_AS_JSON, as_list(some)).fetchone()[0]


def _papers_in(batch: bytes) -> list[dict[str, Any]]:
    """The removed papers of a batch. One that an earlier format removed lacks the newer columns."""
    blank = rows.to_row(Record())
    return [blank | paper for paper in steps.removed_papers(batch)]


def remove(transaction: Transaction, ids: Sequence[int]) -> None:
    execute = transaction.db.conn.execute
    for batch in _as_json(transaction.db, ids):
        transaction.remains.append(zlib.compress(batch.encode(), 1))
        reserved_keys.reserve(transaction.db, json.loads(batch))
    if ids:
        reserved_keys.forget_needless(transaction.db)
    marked = mark_rows(transaction, ids)
    for table, key in marked:
        transaction.put(table, key, None)
    for key in claims.on(transaction.db, ids):
        transaction.put("claims", key, None)
    for tag in {key[1] for table, key in marked if table == "paper_tags"}:
        tags.drop_if_unused(transaction, tag)
    for duplicate in merged_into(transaction, ids):
        transaction.put("trash", (duplicate,), {"merged_into": None})
    execute(f"DELETE FROM papers WHERE id {IN_LIST}", as_list(ids))
    execute(f"UPDATE identities SET removed = 1 WHERE paper_id {IN_LIST}", as_list(ids))
    transaction.removed += ids
    transaction.touch("papers", ids)


def reserve_keys_since(present: Database, backup: Database) -> None:
    """Keep the citation keys that were given after a backup from going to other papers in it.

    Another library's backup has no use for them.
    """
    uids = {uid for (uid,) in backup.execute("SELECT uid FROM identities")}
    ours = dict(present.execute("SELECT paper_id, uid FROM identities WHERE removed = 0"))
    if uids.isdisjoint(ours.values()):
        return
    for table in ("reserved_keys", "gone_papers"):
        statement = f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?, ?)"
        backup.conn.executemany(statement, present.execute(f"SELECT * FROM {table}"))
    held = citation_keys.CitationKeys(backup).holders
    given = citation_keys.CitationKeys(present).holders
    ids = sorted({paper_id for key, paper_id in given.items() if key not in held})
    for batch in _as_json(present, ids):
        reserved_keys.reserve(backup, json.loads(batch))
    reserved_keys.release(backup, held)


def net_out(transaction: Transaction) -> None:
    """After several reverts in one write, forget each paper that both came and went."""
    added, removed = Counter(transaction.added), Counter(transaction.removed)
    transaction.added, transaction.removed = sorted(added - removed), sorted(removed - added)
    unrecorded = set(transaction.removed)
    for number, batch in enumerate(transaction.remains if added else ()):
        papers = [each for each in json.loads(zlib.decompress(batch)) if each["id"] in unrecorded]
        unrecorded.difference_update(each["id"] for each in papers)
        transaction.remains[number] = zlib.compress(json.dumps(papers).encode(), 1)


def empty_trash(transaction: Transaction, ids: Iterable[int]) -> None:
    """Remove those of the papers that are still in the Trash."""
    execute = transaction.db.execute
    survivors = dict(execute("SELECT paper_id, merged_into FROM trash"))
    going = survivors.keys() & ids
    for duplicate, survivor in survivors.items():
        if survivor and duplicate in going and survivor not in going:
            # The survivor inherits these keys, so that an import does not add the duplicate anew.
            query = "SELECT key FROM identifiers WHERE paper_id = ? AND key GLOB 'record:*'"
            for (key,) in execute(query, [duplicate]).fetchall():
                transaction.put("identifiers", (survivor, key), {})
            flags.hand_over(transaction, duplicate, survivor, MARKS)
    citation_keys.inherit(transaction, going)
    arrivals.keep_away(transaction, going)
    remove(transaction, sorted(going))


def _added_again(db: Database, papers: Sequence[Mapping[str, Any]], since: set[int]) -> set[int]:
    """The ids of the removed papers that an import would take for one that has come since."""
    from reader.store.importing.matching import Matcher

    keys = [{*paper["keys"], f"uid:{paper['uid']}"} for paper in papers]
    records = []
    for paper in papers:
        fields = rows.from_row([paper[column] for column in rows.COLUMNS])
        records.append(
            set_apart(Record(**fields, identifiers=paper["keys"], uid=paper["uid"] or ""))
        )
    matcher = Matcher(db, records, set().union(*keys))
    older = matcher.known.keys() - since
    found = zip(papers, records, keys, strict=True)
    return {
        paper["id"] for paper, record, its_keys in found if matcher.find(record, its_keys, older)
    }


def bring_back(transaction: Transaction, entry: Entry, united: Collection[int]) -> set[int]:
    """Put back the papers that an operation removed, without their marks, which are its steps.

    Those that were added again since, or `united` with others, are left out, and are returned.
    What was emptied from the Trash always returns there, as it may have notes of its own.
    """
    db = transaction.db
    batches = db.execute("SELECT papers FROM remains WHERE operation = ?", [entry.id]).fetchall()
    if not batches:
        return set()
    newer = "SELECT paper_id FROM identities WHERE removed = 0 AND clock > ?"
    since = {paper_id for (paper_id,) in db.execute(newer, [entry.clock])}
    doubles: set[int] = set()
    for (batch,) in batches:
        papers = _papers_in(batch)
        present = transaction.present(paper["id"] for paper in papers)
        doubles.update(paper["id"] for paper in papers if paper["id"] in united)
        papers = [paper for paper in papers if paper["id"] not in present]
        unsure = [paper for paper in papers if entry.role == "undo" or not paper["trashed"]]
        if since and unsure:
            doubles |= _added_again(db, unsure, since)
        papers = [paper for paper in papers if paper["id"] not in doubles]
        _insert(transaction, papers)
    return doubles


def bring_back_one(transaction: Transaction, entry: Entry, held: Paper) -> bool:
    """Put back one paper that an operation removed. False if it did not remove this one."""
    query = "SELECT papers FROM remains WHERE operation = ?"
    for (batch,) in transaction.db.execute(query, [entry.id]).fetchall():
        for paper in _papers_in(batch):
            if (paper["id"], paper["uid"]) == (held.id, held.uid):
                _insert(transaction, [paper])
                return True
    return False


def _insert(transaction: Transaction, papers: Sequence[Mapping[str, Any]]) -> None:
    held = rows.holders_of_uids(transaction.db, (paper["uid"] for paper in papers))
    rows.insert(
        transaction,
        [
            (
                paper["id"],
                paper["uid"] if paper["uid"] and paper["uid"] not in held else new_uid(),
                *(paper[column] for column in ("added_at", *rows.COLUMNS)),
            )
            for paper in papers
        ],
        [(paper["id"], as_spelt_now(key)) for paper in papers for key in paper["keys"]],
    )
    transaction.db.conn.executemany(
        "INSERT INTO citation_keys VALUES (?, ?)",
        ((paper["id"], key) for paper in papers for key in paper.get("other_keys", ())),
    )
    transaction.db.conn.executemany(
        f"INSERT INTO note_versions (paper_id, {_VERSION}) VALUES (?, ?, ?, ?, ?)",
        ((paper["id"], *kept[1:]) for paper in papers for kept in sorted(paper["versions"])),
    )


def bring_back_from_copy(transaction: Transaction, paper: Paper) -> None:
    """Put back a paper that is gone, from a copy that someone still holds, without its marks."""
    row = rows.to_row(paper) | {"other_keys": paper.other_keys}
    row |= {"id": paper.id, "uid": paper.uid, "added_at": rows.stored_time(paper.added_at)}
    row |= {"keys": {*keys_of(paper), record_key(paper), *paper.flags}, "versions": []}
    _insert(transaction, [row])
