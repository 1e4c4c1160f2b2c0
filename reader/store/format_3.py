"""The steps of the migration to format 3 that rework a library's own data."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from sqlite_utils import Database

from reader.formats.identifiers import as_spelt_now
from reader.markup.hypertext import may_have_markup
from reader.markup.old_highlights import converted
from reader.records import flags, line_merge
from reader.records.paper import Highlight
from reader.store import derived_mine, journal, mine, reserved_keys, steps, unread
from reader.store.flags import table_of
from reader.store.lists import IN_LIST, as_list
from reader.store.transaction import Key, Row, Step

_PASSAGE = ("quote", "prefix", "suffix")
# The end of an import's label, where the source can be a reference manager or a list.
_MAY_HOLD_TAGS = re.compile(r"(?i)(?:\.(?:ris|enw|xml|net|txt|md|markdown)(?:\.gz)?|clipboard)$")


def _operations(db: Database, order: str) -> Iterator[tuple[int, list[Step], Iterator[Row]]]:
    """Each operation's id, its steps as they are stored, and the papers that it removed.

    A damaged one is passed over: it must not keep the library shut, and its undo reports it.
    """

    def removed_by(number: int) -> Iterator[Row]:
        remains = db.execute("SELECT papers FROM remains WHERE operation = ?", [number])
        for (batch,) in remains.fetchall():
            with suppress(zlib.error, ValueError):
                yield from steps.removed_papers(batch)

    for (number,) in db.execute(f"SELECT id FROM operations ORDER BY id {order}").fetchall():
        (data,) = db.execute("SELECT steps FROM operations WHERE id = ?", [number]).fetchone()
        with suppress(zlib.error, ValueError):
            yield number, list(steps.as_stored(data)), removed_by(number)


def reserve_keys_in_history(db: Database) -> None:
    """Reserve the keys that format 2 forgot on a removal or an edit. A key's last use holds."""
    for _, recorded, papers in _operations(db, "ASC"):
        for table, key, before, _ in recorded:
            if table == "papers" and isinstance(old := (before or {}).get("citation_key"), str):
                db.execute(
                    """INSERT OR REPLACE INTO reserved_keys
                       SELECT ?, ?, uid, ? FROM identities WHERE paper_id = ?""",
                    [old.lower(), old, reserved_keys.GIVEN_UP, key[0]],
                )
        with suppress(ValueError):  # a paper that was damaged before it was removed
            while some := list(islice(papers, 1000)):
                reserved_keys.reserve(db, some)
    reserved_keys.forget_needless(db)


def respell_arxiv_keys(db: Database) -> None:
    """Drop the subject class, by which format 2 told math.GT/0611999 from math/0611999."""
    db.conn.create_function("as_spelt_now", 1, as_spelt_now)
    outdated = "key GLOB '*arxiv:*.*/*' AND key != as_spelt_now(key)"
    db.execute(f"UPDATE OR REPLACE identifiers SET key = as_spelt_now(key) WHERE {outdated}")
    db.execute(f"INSERT OR IGNORE INTO seen SELECT as_spelt_now(key) FROM seen WHERE {outdated}")


def move_flags(db: Database) -> None:
    """Move the flags out of `identifiers`, where format 2 kept them."""
    for prefix in flags.ALL:
        db.execute("INSERT INTO flags SELECT * FROM identifiers WHERE key GLOB ?", [f"{prefix}*"])
        db.execute("DELETE FROM identifiers WHERE key GLOB ?", [f"{prefix}*"])


def convert_highlights(db: Database) -> dict[Key, Row]:
    """Take the HTML tags out of release 1's highlights. Returns each new passage, by row key."""
    old, passages = {}, {}
    for row in db.query(
        """SELECT paper_id, uid, quote, prefix, suffix, comment, abstract
           FROM highlights JOIN papers ON id = paper_id WHERE page IS NULL"""
    ):
        key, abstract = (row["paper_id"], row["uid"]), row.pop("abstract")
        old[key] = row
        if passage := _converted(row, abstract):
            passages[key] = passage
    new = _united({key: {**row, **passages.get(key, {})} for key, row in old.items()})
    where = "WHERE paper_id = :paper_id AND uid = :uid"
    db.conn.executemany(f"DELETE FROM highlights {where}", (old[k] for k in old if k not in new))
    db.conn.executemany(
        f"""UPDATE highlights
            SET quote = :quote, prefix = :prefix, suffix = :suffix, comment = :comment {where}""",
        (row for key, row in new.items() if row != old[key]),
    )
    _revise(db, sorted({paper_id for paper_id, _ in passages}), "revisions", "index_queue")
    return passages


def _converted(row: Row, abstract: str) -> Row | None:
    """The columns of a highlight's passage, if they have to change."""
    old = Highlight(*(row[name] for name in _PASSAGE))
    new = converted(old, abstract)
    return None if new == old else {name: getattr(new, name) for name in _PASSAGE}


def _united(rows: dict[Key, Row]) -> dict[Key, Row]:
    """One row for a passage that release 2 highlighted again, with both comments, as in a sync."""
    first: dict[Key, Key] = {}
    united: dict[Key, Row] = {}
    for key, row in sorted(rows.items()):
        kept = first.setdefault((key[0], *(row[name] for name in _PASSAGE)), key)
        if twin := united.get(kept):
            row = {**twin, "comment": line_merge.united(twin["comment"], row["comment"], None)}
        united[kept] = row
    return united


def rewrite_history(db: Database, passages: dict[Key, Row]) -> None:
    """Change the steps as their rows were changed, or an undo would find those edited since.

    The newest go first: a step that adds a highlight has only a digest of a long quote, and the
    whole of it is in the later step that removed it.
    """
    gone: dict[int, str] = {}  # the abstracts of removed papers, where they have markup
    for number, recorded, papers in _operations(db, "DESC"):
        gone |= {p["id"]: p["abstract"] for p in papers if may_have_markup(p["abstract"])}
        removed: dict[Key, Row] = {}  # highlights on abstracts
        for table, key, before, after in recorded:
            if table == "highlights" and before and after is None and not before["page"]:
                here = db.execute("SELECT abstract FROM papers WHERE id = ?", key[:1]).fetchone()
                if passage := _converted(before, here[0] if here else gone.get(key[0], "")):
                    passages.setdefault(key, passage)
                removed[key] = {**before, **passages.get(key, {})}
        united, new = _united(removed), []
        for step in recorded:
            if step.table == "identifiers":
                step = step._replace(table=table_of(step.key[1]))
            elif step.table == "highlights" and step.after is None and step.key in removed:
                step = step._replace(before=united.get(step.key))  # a twin's step does nothing
            elif step.table == "highlights" and step.key in passages:
                rows = ({**r, **passages[step.key]} if r and "prefix" in r else r for r in step[2:])
                step = Step(step.table, step.key, *rows)
            new.append(step)
        if new != recorded:
            db.execute("UPDATE operations SET steps = ? WHERE id = ?", [steps.packed(new), number])


def _revise(db: Database, ids: list[int], *tables: str) -> None:
    """Record that these papers have changed, for sync in `revisions` or in the `index_queue`."""
    if ids:
        db.execute("UPDATE state SET revision = revision + 1")
    for table in tables:
        db.execute(
            f"""INSERT INTO {table} (paper_id, revision)
                SELECT value, revision FROM json_each(?), state WHERE 1
                ON CONFLICT DO UPDATE SET revision = excluded.revision""",
            as_list(ids),
        )


def find_personal_keywords(db: Database) -> None:
    """Flag the keywords that may be the user's own, of which format 2 kept no source."""
    personal = _from_managers_and_lists(db)
    keys = [
        (paper_id, flags.of_personal_keywords(json.loads(keywords)))
        for paper_id, keywords in db.execute(
            "SELECT id, keywords FROM papers WHERE keywords != '[]'"
        )
        if paper_id in personal
    ]
    db.conn.executemany("INSERT INTO identifiers VALUES (?, ?)", keys)  # for `move_flags`
    _revise(db, [paper_id for paper_id, _ in keys], "revisions")


def _from_managers_and_lists(db: Database) -> set[int]:
    """The papers that came from a reference manager or a list, by keys and imports' labels.

    One such key shows who wrote a whole .bib, as format 2 dropped the keys of papers that it had.
    """
    from reader.formats.fields.personal_keywords import is_from_manager

    keys = db.execute("SELECT id, citation_key FROM papers")
    by_key = {paper_id for paper_id, key in keys if is_from_manager(key)}
    found = set(by_key)
    for entry in journal.entries(db, "listed IS NOT NULL AND role = 'do' AND NOT undone"):
        with suppress(ValueError):  # a damaged operation must not keep the library shut
            listed = journal.ids(db, "listed", "id = ?", entry.id)
            is_managers_bib = entry.label.lower().endswith(".bib") and listed & by_key
            if is_managers_bib or _MAY_HOLD_TAGS.search(entry.label):
                found |= listed
    return found


def derive_mine(db: Database) -> None:
    found = derived_mine.derived(db)
    db.conn.executemany("INSERT INTO mine VALUES (?, ?)", found.items())
    mine.stamp_as_derived(db, found)
    _revise(db, sorted(found), "revisions")


def keep_marked_unread(db: Database) -> None:
    """Keep unread those begun papers whose last change was "Mark unread"."""
    entries = journal.entries(db, "role = 'do' AND NOT undone")
    kept = db.execute(
        f"""SELECT paper_id FROM clocks WHERE paper_id IN ({unread.IS_BEGUN})
            GROUP BY paper_id HAVING max(clock) {IN_LIST}""",
        as_list(entry.clock for entry in entries if entry.label == "Mark unread"),
    ).fetchall()
    db.conn.executemany("INSERT INTO kept_unread VALUES (?)", kept)
    _revise(db, [paper_id for (paper_id,) in kept], "revisions")
