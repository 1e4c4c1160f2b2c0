"""The steps of the migration to format 3 that rework a library's own data."""

import json
import re
import zlib
from contextlib import suppress
from itertools import chain

from sqlite_utils import Database

from reader.formats.identifiers import as_spelt_now
from reader.records import flags
from reader.store import journal, reserved_keys, steps
from reader.store.flags import table_of

# The end of an import's label, where the source can be a reference manager or a list.
_MAY_HOLD_TAGS = re.compile(r"(?i)(?:\.(?:ris|enw|xml|net|txt|md|markdown)(?:\.gz)?|clipboard)$")


def add_citation_keys(db: Database) -> None:
    for statement in (
        # A paper's keys besides its main one. See citation_keys.py.
        """CREATE TABLE citation_keys (
            paper_id INTEGER NOT NULL REFERENCES papers(id) ON DELETE CASCADE, key TEXT NOT NULL,
            PRIMARY KEY (paper_id, key)) WITHOUT ROWID""",
        "CREATE INDEX citation_keys_by_key ON citation_keys (key COLLATE NOCASE)",
        # `folded` is the key in lower case. See reserved_keys.py for the roles.
        """CREATE TABLE reserved_keys (
            folded TEXT PRIMARY KEY, key TEXT NOT NULL, uid TEXT NOT NULL, role INTEGER NOT NULL)
            WITHOUT ROWID""",
        # `identifiers` has one a line, and `details` is JSON.
        """CREATE TABLE gone_papers (
            uid TEXT PRIMARY KEY, was_trashed INTEGER NOT NULL, identifiers TEXT NOT NULL,
            details TEXT NOT NULL)""",
    ):
        db.execute(statement)
    _reserve_keys_in_history(db)


def _reserve_keys_in_history(db: Database) -> None:
    """Format 2 forgot a key with its paper, or when it was edited. The later use of one holds.

    A damaged operation is passed over: it must not keep the library shut, and its undo reports it.
    """
    for (number,) in db.execute("SELECT id FROM operations ORDER BY id").fetchall():
        with suppress(zlib.error, ValueError):
            (data,) = db.execute("SELECT steps FROM operations WHERE id = ?", [number]).fetchone()
            lines = [each for each in zlib.decompress(data).splitlines() if b"citation_key" in each]
            for table, key, before, _ in chain.from_iterable(map(json.loads, lines)):
                if table == "papers" and isinstance(old := (before or {}).get("citation_key"), str):
                    db.execute(
                        """INSERT OR REPLACE INTO reserved_keys
                           SELECT ?, ?, uid, ? FROM identities WHERE paper_id = ?""",
                        [old.lower(), old, reserved_keys.GIVEN_UP, key[0]],
                    )
            remains = db.execute("SELECT papers FROM remains WHERE operation = ?", [number])
            for (batch,) in remains.fetchall():
                reserved_keys.reserve(db, json.loads(zlib.decompress(batch)))
    reserved_keys.forget_needless(db)


def respell_arxiv_keys(db: Database) -> None:
    """Format 2 took math.GT/0611999 and math/0611999 for two ids."""
    db.conn.create_function("as_spelt_now", 1, as_spelt_now)
    outdated = "key GLOB '*arxiv:*.*/*' AND key != as_spelt_now(key)"
    db.execute(f"UPDATE OR REPLACE identifiers SET key = as_spelt_now(key) WHERE {outdated}")
    db.execute(f"INSERT OR IGNORE INTO seen SELECT as_spelt_now(key) FROM seen WHERE {outdated}")


def add_flags(db: Database) -> None:
    """Format 2 kept flags among the identifiers. `rewrite_history` sees to its steps."""
    db.execute(
        """CREATE TABLE flags (
            paper_id INTEGER NOT NULL REFERENCES papers(id) ON DELETE CASCADE, flag TEXT NOT NULL,
            PRIMARY KEY (paper_id, flag)) WITHOUT ROWID"""
    )
    for prefix in flags.ALL:
        db.execute("INSERT INTO flags SELECT * FROM identifiers WHERE key GLOB ?", [f"{prefix}*"])
        db.execute("DELETE FROM identifiers WHERE key GLOB ?", [f"{prefix}*"])
    db.execute("CREATE INDEX flags_by_flag ON flags (flag)")


def rewrite_history(db: Database) -> None:
    """Make the recorded steps fit the migrated rows, or an undo would find them changed since."""
    for (number,) in db.execute("SELECT id FROM operations ORDER BY id DESC").fetchall():
        with suppress(zlib.error, ValueError):  # the undo of a damaged operation reports it
            (data,) = db.execute("SELECT steps FROM operations WHERE id = ?", [number]).fetchone()
            recorded = list(steps.as_stored(data))
            rewritten = [
                step._replace(table=table_of(step.key[1])) if step.table == "identifiers" else step
                for step in recorded
            ]
            if rewritten != recorded:
                statement = "UPDATE operations SET steps = ? WHERE id = ?"
                db.execute(statement, [steps.packed(rewritten), number])


def find_personal_keywords(db: Database) -> None:
    """Format 2 kept no source of keywords. A citation key or an import's label may show it."""
    personal = _from_managers_and_lists(db)
    keys = [
        (paper_id, flags.of_personal_keywords(json.loads(keywords)))
        for paper_id, keywords in db.execute(
            "SELECT id, keywords FROM papers WHERE keywords != '[]'"
        )
        if paper_id in personal
    ]
    if keys:
        db.conn.executemany("INSERT INTO flags VALUES (?, ?)", keys)
        db.execute("UPDATE state SET revision = revision + 1")  # so that sync sends them
        db.conn.executemany(
            "INSERT OR REPLACE INTO revisions (paper_id, revision) SELECT ?, revision FROM state",
            ((paper_id,) for paper_id, _ in keys),
        )


def _from_managers_and_lists(db: Database) -> set[int]:
    """One key shows who wrote a .bib, as format 2 dropped the keys of papers that it had."""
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


def add_groups_and_claims(db: Database) -> None:
    for statement in (
        # The epoch of the library that this one took the place of, when it was restored.
        "ALTER TABLE state ADD COLUMN replaced_epoch TEXT NOT NULL DEFAULT ''",
        # See membership.py for these, and claims.py for the last table.
        "ALTER TABLE sync_state ADD COLUMN place TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE sync_state ADD COLUMN writer TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE sync_state ADD COLUMN inode TEXT NOT NULL DEFAULT ''",
        "CREATE TABLE sync_groups (name TEXT PRIMARY KEY) WITHOUT ROWID",
        # The computers that have synced so far are a group, which goes by their writers' ids.
        """INSERT INTO sync_groups SELECT writer FROM sync_files WHERE writer != ''
            UNION SELECT 'release 2' FROM sync_state""",
        # Or what a command received would pass for the joining of a group.
        "UPDATE operations SET role = 'aside' WHERE from_sync AND role = 'do'",
        # The first arrival stands for the join, so that its undo leaves the group. See journal.py.
        """UPDATE operations SET from_sync = 2
            WHERE id = (SELECT min(id) FROM operations WHERE from_sync AND origin IS NULL)
            AND EXISTS (SELECT 1 FROM operations WHERE id = 1)""",
        """CREATE TABLE claims (
            paper_id INTEGER NOT NULL REFERENCES papers(id) ON DELETE CASCADE,
            claimant TEXT NOT NULL, PRIMARY KEY (paper_id, claimant)) WITHOUT ROWID""",
        """INSERT OR IGNORE INTO claims SELECT paper_id, value
            FROM sync_papers, json_each(replace(json_array(origin), ' ', '","'))
            WHERE instr(origin, ' ') AND paper_id IN (SELECT id FROM papers)
            AND paper_id NOT IN (SELECT paper_id FROM arrivals)""",
    ):
        db.execute(statement)
