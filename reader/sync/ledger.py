"""Every fact that a library knows, and which of its papers each uid names.

The tables are in the library's database (see store/schema.py), so that facts and rows change
together, and go back together with a backup. They are empty until the first sync.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from reader.store.lists import IN_LIST, as_list, in_parts
from reader.sync.facts import CLASH, LIBRARY, RECORD, REMOVED, RESERVED, SAME, SEEN, Fact
from reader.sync.paper_facts import PaperFacts

_COLUMNS = ", ".join(Fact._fields)
_LEARN = f"""
    INSERT INTO sync_facts ({_COLUMNS}, batch) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET clock = excluded.clock, value = excluded.value, batch = excluded.batch
    WHERE excluded.clock > clock OR (
        excluded.clock = clock AND excluded.value != value
        AND unpacked(excluded.value) > unpacked(value))"""


class Captured(NamedTuple):
    """The library's epoch and revision, up to which every change has been stated as facts."""

    epoch: str
    revision: int  # -1 before the first capture


class News(NamedTuple):
    subjects: set[str]  # of the facts that were new
    deleted: set[str]  # the subjects with news of a removal or of the Trash
    links: list[tuple[str, str]]  # uids of one paper
    clashes: list[tuple[str, str]]  # a uid, and the citation key that it lost


def _stored(fact: Fact, batch: str | None) -> tuple[object, ...]:
    """A fact's row. Records are compressed, or they would double the database and its backups."""
    return (
        *fact[:5],
        zlib.compress(fact.value.encode(), 1) if fact.kind == RECORD else fact.value,
        batch,
    )


def _unpacked(value: str | bytes) -> str:
    return zlib.decompress(value).decode() if isinstance(value, bytes) else value


def _loaded(row: Sequence[Any]) -> Fact:
    return Fact._make((*row[:5], _unpacked(row[5])) if row[1] == RECORD else row)


def _put(db: Database, stored: Iterable[Sequence[object]]) -> None:
    """Store each fact that beats the known one.

    Equal clocks are decided by the JSON, as its compressed bytes differ between zlibs.
    """
    db.conn.create_function("unpacked", 1, _unpacked)
    db.conn.executemany(_LEARN, stored)


def captured(db: Database) -> Captured | None:
    """How far changes have been captured, or None while the library belongs to no group."""
    query = "SELECT epoch, revision FROM sync_state WHERE EXISTS (SELECT 1 FROM sync_groups)"
    found = db.conn.execute(query).fetchone()
    return Captured(*found) if found else None


def set_captured(db: Database, revision: int) -> None:
    db.conn.execute("UPDATE sync_state SET revision = ?", [revision])


def has_facts(db: Database) -> bool:
    """Whether there are any facts, apart from the keys of papers that were deleted unsent."""
    query = "SELECT 1 FROM sync_facts WHERE kind NOT IN (?, ?)"
    return bool(db.conn.execute(query, [SEEN, RESERVED]).fetchone())


def knows(db: Database, fact: Fact) -> bool:
    """Whether the ledger has this fact, or a later one about the same field."""
    query = """SELECT 1 FROM sync_facts
               WHERE subject = ? AND kind = ? AND item = ? AND field = ? AND clock >= ?"""
    return bool(db.conn.execute(query, fact[:5]).fetchone())


def learn(db: Database, facts: Sequence[Fact], batch: str, news: News) -> None:
    """Store a batch's facts, and note in `news` what the ones that hold are about."""
    execute = db.conn.execute
    had_unsent = has_unsent(db)
    clashes = (fact for fact in facts if fact.kind == CLASH and not knows(db, fact))
    news.clashes.extend((fact.subject, fact.item) for fact in clashes)
    stored = [_stored(fact, batch) for fact in facts]
    _put(db, stored)
    query = "SELECT subject, kind, item FROM sync_facts WHERE batch = ?"
    for subject, kind, item in execute(query, [batch]):
        news.subjects.add(subject)
        if kind == SAME:
            news.links.append((subject, item))
        elif kind in (REMOVED, "trash"):
            news.deleted.add(subject)
    if had_unsent:  # what the folder has need not be sent
        db.conn.executemany(
            """UPDATE sync_facts SET batch = ?7 WHERE subject = ?1 AND kind = ?2 AND item = ?3
               AND field = ?4 AND clock = ?5 AND value = ?6 AND +batch IS NULL""",
            stored,
        )


def save(db: Database, subjects: Sequence[PaperFacts]) -> None:
    """Store the facts that were stated here, and drop the texts of outdated versions."""
    _put(db, (_stored(fact, None) for each in subjects for fact in each.said))
    db.conn.executemany(
        "DELETE FROM sync_facts WHERE subject = ? AND kind = ? AND item = ? AND field = ?",
        (fact[:4] for each in subjects for fact in each.outdated()),
    )
    for each in subjects:
        each.said.clear()


def say_once(db: Database, subject: str, kind: str, item: str) -> None:
    """State a fact that is only ever true. Its clock is 0, so two computers state the same one."""
    statement = "INSERT OR IGNORE INTO sync_facts VALUES (?, ?, ?, '', 0, NULL, 'true')"
    db.conn.execute(statement, [subject, kind, item])


def capture_seen(db: Database) -> None:
    """Make a fact of each key in the table `seen`."""
    statement = "INSERT OR IGNORE INTO sync_facts SELECT ?, ?, key, '', 0, NULL, 'true' FROM seen"
    db.conn.execute(statement, [LIBRARY, SEEN])


def apply_seen(db: Database) -> None:
    """Add the keys that other computers have seen to the table `seen`."""
    statement = (
        "INSERT OR IGNORE INTO seen SELECT item FROM sync_facts WHERE subject = ? AND kind = ?"
    )
    db.conn.execute(statement, [LIBRARY, SEEN])


def has_unsent(db: Database) -> bool:
    return bool(db.conn.execute("SELECT 1 FROM sync_facts WHERE batch IS NULL").fetchone())


def unsent(db: Database, most_characters: int) -> dict[int, Fact]:
    """The next facts to send, by row id, up to about this many characters."""
    facts, size = {}, 0
    cursor = db.conn.execute(f"SELECT rowid, {_COLUMNS} FROM sync_facts WHERE batch IS NULL")
    for number, *values in cursor:
        facts[number] = fact = _loaded(values)
        if (size := size + len(fact.value) + len(fact.item) + 100) > most_characters:
            break
    cursor.close()
    return facts


def set_sent(db: Database, facts: Mapping[int, Fact], batch: str) -> None:
    """Record the batch of facts from `unsent`. One that was replaced since stays unsent."""
    db.conn.executemany(
        "UPDATE sync_facts SET batch = ? WHERE rowid = ? AND clock = ?",
        ((batch, number, fact.clock) for number, fact in facts.items()),
    )


def send_again(db: Database, batches: Iterable[str]) -> None:
    db.conn.execute(f"UPDATE sync_facts SET batch = NULL WHERE batch {IN_LIST}", as_list(batches))


def of_library(db: Database) -> PaperFacts:
    facts = PaperFacts([LIBRARY])
    for comparison in "<>":  # two ranges of the index, which pass over the many keys that were seen
        query = f"SELECT {_COLUMNS} FROM sync_facts WHERE subject = ? AND kind {comparison} ?"
        for fact in db.conn.execute(query, [LIBRARY, SEEN]):
            facts.learn(_loaded(fact))
    return facts


def of_papers(db: Database, column: str, wanted: Iterable[object]) -> list[PaperFacts]:
    """The facts of the papers that have these values in the `column` "uid" or "paper_id"."""
    execute = db.conn.execute
    roots = f"SELECT DISTINCT root FROM sync_papers WHERE {column} {IN_LIST}"
    found: list[PaperFacts] = []
    for some in in_parts([root for (root,) in execute(roots, as_list(wanted))]):
        by_root: dict[str, PaperFacts] = {}
        by_uid = {}
        members = f"SELECT uid, root, paper_id FROM sync_papers WHERE root {IN_LIST} ORDER BY uid"
        for uid, root, paper_id in execute(members, as_list(some)):
            by_uid[uid] = facts = by_root.setdefault(root, PaperFacts([], paper_id or 0))
            facts.uids.append(uid)
        query = f"SELECT {_COLUMNS} FROM sync_facts WHERE subject {IN_LIST}"
        for fact in execute(query, as_list(by_uid)):
            by_uid[fact[0]].learn(_loaded(fact))
        found += by_root.values()
    return found


def duplicates(db: Database) -> list[PaperFacts]:
    """The facts of the papers that were merged into another, by their facts or by their rows."""
    merged = db.conn.execute(
        """SELECT subject FROM sync_facts WHERE kind = 'trash' AND value LIKE '["%'
           UNION SELECT uid FROM trash JOIN sync_papers USING (paper_id) WHERE merged_into"""
    )
    return of_papers(db, "uid", [uid for (uid,) in merged])


def register(db: Database, uids: Iterable[str]) -> None:
    statement = (
        "INSERT OR IGNORE INTO sync_papers SELECT value, value, NULL, NULL FROM json_each(?)"
    )
    db.conn.execute(statement, as_list(sorted(uids)))


def place(db: Database, placed: Iterable[PaperFacts]) -> None:
    """Record which of the library's papers each is, and which libraries first had it."""
    db.conn.executemany(
        """INSERT INTO sync_papers VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET paper_id = excluded.paper_id, origin = excluded.origin""",
        (
            (uid, each.root, each.paper_id, " ".join(each.origins()))
            for each in placed
            for uid in each.uids
        ),
    )


def origins(db: Database) -> dict[int, str]:
    """For each paper, the libraries that first had it, with spaces between them."""
    query = "SELECT paper_id, origin FROM sync_papers WHERE paper_id IS NOT NULL"
    return dict(db.conn.execute(query))


def has_origin(db: Database, paper_id: int, origin: str) -> bool:
    query = "SELECT 1 FROM sync_papers WHERE paper_id = ? AND instr(origin, ?)"
    return bool(db.conn.execute(query, [paper_id, origin]).fetchone())


def paper_of(db: Database, uid: str | None) -> int:
    """The id that the paper with this uid has or last had in this library, or 0 if none."""
    found = db.conn.execute("SELECT paper_id FROM sync_papers WHERE uid = ?", [uid]).fetchone()
    return (found and found[0]) or 0


def root_of(db: Database, paper_id: int) -> str:
    """The least of a paper's uids, which stands for it on every computer."""
    query = "SELECT root FROM sync_papers WHERE paper_id = ?"
    return str(db.conn.execute(query, [paper_id]).fetchone()[0])


def link(db: Database, first: str, second: str) -> list[int]:
    """Make two uids one paper's. If the library has it twice, returns the id that must go."""
    found = db.conn.execute(
        """SELECT DISTINCT root, paper_id, id IS NOT NULL
           FROM sync_papers LEFT JOIN papers ON id = paper_id WHERE uid IN (?, ?) ORDER BY root""",
        [first, second],
    ).fetchall()
    if len(found) < 2:
        return []
    (root, _, _), (other_root, _, _) = found
    here = sorted(paper_id for _, paper_id, is_here in found if is_here)
    kept = next(filter(None, here + [paper_id for _, paper_id, _ in found]), None)
    statement = "UPDATE sync_papers SET root = ?1, paper_id = ?3 WHERE root IN (?1, ?2)"
    db.conn.execute(statement, [root, other_root, kept])
    return here[1:]
