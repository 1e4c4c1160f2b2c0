"""Making a restored backup the state of every computer in the group.

A restore first backs up the library that it replaces, facts and all. With those facts put back,
wherever the restored rows differ from them is a change like any other. So only what this computer
knew is taken back, and never work that had yet to reach it.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from reader.store import Store, backups, connection, membership
from reader.sync import apply, batches, ledger, writers
from reader.sync.capture import Capture
from reader.sync.facts import LIBRARY, WENT_BACK
from reader.system import Message

# The marks that keeping a restored state can take back. Each row begins with its paper.
_MARKS = {
    "notes": "SELECT paper_id, text FROM notes UNION ALL SELECT 0, note FROM tags WHERE note != ''",
    "highlights": "SELECT paper_id, uid, comment FROM highlights",
    "stars": "SELECT paper_id FROM stars",
    "tags": "SELECT paper_id, tag FROM paper_tags",
    "pdfs": "SELECT paper_id, sha256 FROM pdfs",
}


def replaced_library(store: Store, place: str) -> Path | None:
    """The backup that a restore made of the library, as it last synced from this folder.

    None unless the restored state is an earlier one of the same library and group. A backup from
    before it joined will not do, as it lacks all that the others had.
    """
    with store.reading():
        (wanted,) = store.db.execute("SELECT replaced_epoch FROM state").fetchone()
        uids = dict(store.db.execute("SELECT paper_id, uid FROM identities"))
        names, last = membership.names(store.db), ledger.captured(store.db)
    if not (wanted and last and last.revision >= 0):
        return None
    for backup in backups.listed(store.paths, "before-restore"):
        with _opened(backup) as db:
            epoch, replaced = db.execute("SELECT epoch, replaced_epoch FROM state").fetchone()
            if epoch != wanted:
                continue
            if not ((state := membership.state(db)) and state.epoch == epoch):
                wanted = replaced  # it was itself restored, and never synced
                continue
            theirs = db.execute("SELECT paper_id, uid FROM identities")
            agreement = {uids[paper_id] == uid for paper_id, uid in theirs if paper_id in uids}
            is_its_group = names <= membership.names(db) | {batches.RELEASE_2}
            is_earlier_self = agreement == {True} and is_its_group and state.place in ("", place)
            return backup if is_earlier_self else None
    return None


@contextmanager
def _opened(backup: Path) -> Iterator[Database]:
    with connection.frozen(backup) as db:
        if not connection.is_outdated(db, backup):
            yield db
        else:  # the restore was the first thing that this release did
            with closing(connection.migrated_in_memory(db)) as migrated:
                yield migrated


def at_stake(store: Store, replaced: Path) -> dict[str, int]:
    """How many marks of the restored papers were added or changed since the backup."""
    with _opened(replaced) as later, store.reading():
        here = {0, *(paper_id for (paper_id,) in store.db.execute("SELECT id FROM papers"))}
        return {
            name: sum(
                row[0] in here for row in {*later.execute(query)} - {*store.db.execute(query)}
            )
            for name, query in _MARKS.items()
        }


def keep_restored(store: Store, replaced: Path) -> list[str]:
    """State the restored rows as changes, for the other computers to follow. Returns notices."""
    label = Message("Keep the restored state")
    with _opened(replaced) as source, store.writing(label) as transaction:
        db = transaction.db
        transaction.role, transaction.from_sync = "aside", True
        for table in membership.LEDGER_TABLES:
            marks = ", ".join("?" * len(db.table(table).columns))
            db.conn.execute(f"DELETE FROM {table}")
            rows = source.conn.execute(f"SELECT * FROM {table}")
            db.conn.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        # Claims are other imports' reasons to keep a paper, which a restore has no say in.
        db.conn.executemany(
            "INSERT OR IGNORE INTO claims SELECT id, ?2 FROM papers WHERE id = ?1",
            source.conn.execute("SELECT paper_id, claimant FROM claims"),
        )
        db.conn.execute("UPDATE sync_state SET epoch = (SELECT epoch FROM state)")
        ledger.say_once(db, LIBRARY, WENT_BACK, store.state().epoch)
        writer = writers.writer_of(store.paths)
        capture = Capture(db, writer)
        here = {paper_id for (paper_id,) in db.execute("SELECT id FROM papers")}
        ever = {paper_id for (paper_id,) in db.execute("SELECT paper_id FROM sync_papers")}
        since = [each for each in ledger.of_papers(db, "paper_id", ever - here) if each.is_present]
        staying = [each for each in since if not each.is_wanted_only_by(writer.id)]
        capture.papers(here | {each.paper_id for each in since if each not in staying})
        capture.library()
        news = ledger.News({each.root for each in staying}, set(), [], [])
        return apply.write_rows(transaction, capture, news)
