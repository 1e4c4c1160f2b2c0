"""Making a restored backup the state of every computer in the group.

A restore first backs up the library that it replaces, facts and all. With those facts put back,
wherever the restored rows differ from them is a change like any other. So only what this computer
knew is taken back, and never work that had yet to reach it.
"""

from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from reader.messages import Message
from reader.store import Store, backups, connection, membership, schema
from reader.sync import applying, ledger, writers
from reader.sync.capturing import Capture


def replaced_library(store: Store) -> Path | None:
    """The backup of the library as it last synced, if what was restored is an earlier self."""
    with store.reading():
        (wanted,) = store.db.execute("SELECT replaced_epoch FROM state").fetchone()
        uids = dict(store.db.execute("SELECT paper_id, uid FROM identities"))
    for backup in backups.listed(store.paths, "before-restore") if wanted else ():
        with connection.explained(backup), closing(_opened(backup)) as db:
            if connection.format_version(db, backup) != schema.FORMAT_VERSION:
                continue
            epoch, replaced = db.execute("SELECT epoch, replaced_epoch FROM state").fetchone()
            if epoch != wanted:
                continue
            if not ((state := membership.state(db)) and state.epoch == epoch):
                wanted = replaced  # it was itself restored, and never synced
                continue
            theirs = db.execute("SELECT paper_id, uid FROM identities")
            agreement = {uids[paper_id] == uid for paper_id, uid in theirs if paper_id in uids}
            return backup if agreement == {True} and membership.names(db) else None
    return None


def _opened(backup: Path) -> Database:
    return connection.connect(backup, "immutable=1")


def keep_restored(store: Store, replaced: Path) -> list[str]:
    """Returns notices."""
    with (
        connection.explained(replaced),
        closing(_opened(replaced)) as source,
        store.writing(Message("Keep the restored state")) as transaction,
    ):
        db = transaction.db
        transaction.role, transaction.from_sync = "aside", True
        for table in membership.LEDGER_TABLES:
            marks = ", ".join("?" * len(db.table(table).columns))
            db.conn.execute(f"DELETE FROM {table}")
            rows = source.conn.execute(f"SELECT * FROM {table}")
            db.conn.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        # They are other imports' reasons to keep a paper, which a restore has no say in.
        db.conn.executemany(
            "INSERT OR IGNORE INTO claims SELECT id, ?2 FROM papers WHERE id = ?1",
            source.conn.execute("SELECT paper_id, claimant FROM claims"),
        )
        db.conn.execute("UPDATE sync_state SET epoch = (SELECT epoch FROM state)")
        writer = writers.writer_of(store.paths)
        capture = Capture(db, writer)
        here = {paper_id for (paper_id,) in db.execute("SELECT id FROM papers")}
        ever = {paper_id for (paper_id,) in db.execute("SELECT paper_id FROM sync_papers")}
        since = [each for each in ledger.dossiers(db, "paper_id", ever - here) if each.is_present]
        staying = [each for each in since if not each.is_wanted_only_by(writer.id)]
        capture.papers(here | {each.paper_id for each in since if each not in staying})
        capture.library()
        learnt = ledger.Learnt({each.root for each in staying}, set(), [], [])
        return applying.write_rows(transaction, capture, learnt)
