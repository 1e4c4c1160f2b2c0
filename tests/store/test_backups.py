import os
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from sqlite_utils import Migrations

from reader import Library, ReaderError
from reader.records.paper import Record
from reader.store import Store, backups, notes, restore, schema
from reader.system.errors import DamagedLibraryError
from tests.samples import add, read_all, records


@pytest.fixture
def paths(store):
    """A closed library whose backup has the note "before", and which has the note "after"."""
    add(store, *records(60))
    store.write(lambda write: notes.save(write, 1, "before"))
    backups.make(store.db, store.paths, "manual")
    store.write(lambda write: notes.save(write, 1, "after"))
    store.close()
    return store.paths


def scribble_on(path):
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2] + b"\xaa" * (len(data) // 2))


def test_restoring_keeps_the_present_and_open_connections_follow(paths):
    with Library.open(paths.folder) as library:
        library.update_index()
        assert library.search("after") == [1]
        kept = restore.restore(paths, backups.listed(paths)[0])
        assert (library.search("note:after"), library.search("before")) == ([], [1])
        restore.restore(paths, kept)
        assert library.paper(1).note == "after"


@pytest.mark.parametrize(
    "damage",
    [scribble_on, lambda path: path.write_bytes(b""), lambda path: path.write_text("junk" * 999)],
)
def test_a_damaged_database_is_set_aside_and_never_overwritten(paths, damage):
    damage(paths.database)
    evidence = paths.database.read_bytes()
    with pytest.raises(DamagedLibraryError, match=r"library\.db is damaged"):
        read_all(paths.folder)
    assert restore.restore(paths, backups.newest_good(paths)).read_bytes() == evidence
    assert read_all(paths.folder)[0].note == "before"


def test_a_missing_database_is_not_silently_replaced_by_an_empty_one(paths):
    paths.database.unlink()
    with pytest.raises(DamagedLibraryError, match="missing"):
        Store.open(paths.folder)
    assert restore.restore(paths, backups.newest_good(paths)) is None
    assert len(read_all(paths.folder)) == 60


def test_a_damaged_backup_is_passed_over_and_refused(paths):
    with Store.open(paths.folder) as store:
        bad = backups.make(store.db, paths, "daily")
    scribble_on(bad)
    assert backups.newest_good(paths) == backups.listed(paths, "manual")[0]
    with pytest.raises(ReaderError, match=f"{bad.name} is damaged"):
        restore.restore(paths, bad)
    assert read_all(paths.folder)[0].note == "after"


def test_rotation_keeps_a_week_of_days_a_month_of_weeks_and_every_manual_one(paths):
    for age in range(1, 90):
        made = datetime.now() - timedelta(days=age)
        (paths.backups / f"{made:%Y-%m-%d-%H%M%S-%f}-daily.db").touch()
    assert backups.daily_is_due(paths)
    with Store.open(paths.folder) as store:
        backups.make(store.db, paths, "daily")
    ages = [(datetime.now() - backups.made_at(b)).days for b in backups.listed(paths, "daily")]
    assert (ages[:7], len(ages)) == (list(range(7)), 11)
    assert ages[-1] >= 28
    assert len(backups.listed(paths, "manual")) == 1
    assert not backups.daily_is_due(paths)


def test_the_copy_that_a_killed_restore_left_goes_with_a_later_backup(paths, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(restore, "_replace", lambda *_: None)
        killed.setattr(restore, "remove_unless_open", lambda _: None)
        restore.restore(paths, backups.listed(paths)[0])
    (left,) = paths.folder.glob(".*.partial")
    with Store.open(paths.folder) as store:
        backups.make(store.db, paths, "manual")
        assert left.exists()  # its restore may still be running
        os.utime(left, (0, 0))
        backups.make(store.db, paths, "manual")
    assert not left.exists()


def test_a_newer_library_is_refused_untouched(paths):
    with closing(sqlite3.connect(paths.database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = paths.database.read_bytes()
    with pytest.raises(ReaderError, match="newer Abstract Reader"):
        Store.open(paths.folder)
    with pytest.raises(ReaderError, match="newer Abstract Reader"):
        restore.restore(paths, backups.listed(paths)[0])
    assert paths.database.read_bytes() == before


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_follows_a_backup_and_is_all_or_nothing(paths, monkeypatch, fails):
    later = Migrations("reader")
    later()(schema.version_1)
    later()(schema.version_2)
    later()(schema.version_3)

    @later()
    def version_4(db):
        db.execute("UPDATE notes SET text = 'migrated'")
        db.execute("PRAGMA user_version = 4")
        if fails:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(schema, "migrations", later)
        patch.setattr(schema, "FORMAT_VERSION", 4)
        if fails:
            with pytest.raises(ReaderError, match="disk is full"):
                Store.open(paths.folder)
        else:
            assert read_all(paths.folder)[0].note == "migrated"
    if fails:
        assert read_all(paths.folder)[0].note == "after"
    assert len(backups.listed(paths, "before-migration")) == (not fails)


def test_the_database_has_a_write_ahead_log_and_foreign_keys(store):
    assert store.db.journal_mode == "wal"
    with pytest.raises(sqlite3.IntegrityError):
        store.db.execute("INSERT INTO stars (paper_id) VALUES (5)")


@pytest.mark.parametrize(("good", "bad"), [(b"after", b"af\xffer"), (b'["Ilo', b"(xIlo")])
def test_one_bad_byte_is_damage_and_is_never_backed_up(paths, good, bad):
    paths.database.write_bytes(paths.database.read_bytes().replace(good, bad))
    with pytest.raises(DamagedLibraryError):
        read_all(paths.folder)
    with Store.open(paths.folder) as store, pytest.raises(DamagedLibraryError):
        backups.make(store.db, paths, "daily")
    assert len(backups.listed(paths)) == 1


def test_one_bad_byte_leaves_no_file_open(paths):
    """On Windows, an open one could be neither set aside nor removed."""
    (backup,) = backups.listed(paths)
    paths.database.write_bytes(paths.database.read_bytes().replace(b"after", b"af\xffer"))
    with Store.open(paths.folder) as store, pytest.raises(DamagedLibraryError):
        backups.make(store.db, paths, "daily")
    assert list(paths.backups.iterdir()) == [backup]
    assert restore.restore(paths, backup).name.startswith("damaged-")
    assert read_all(paths.folder)[0].note == "before"


@pytest.mark.slow
def test_trying_many_backups_keeps_the_newest_library_and_reuses_no_id(paths):
    (backup,) = backups.listed(paths)
    with Store.open(paths.folder) as store:
        add(store, *records(1, seed=1))
        kept = [restore.restore(paths, backup) for _ in range(10)]
        add(store, *records(1, seed=2))
    assert kept[0].exists()
    assert read_all(paths.folder)[-1].id == 62


def set_clock(monkeypatch, days):
    class Wrong(datetime):
        @classmethod
        def now(cls):
            return datetime.now() + timedelta(days=days)

    monkeypatch.setattr(backups, "datetime", Wrong)
    monkeypatch.setattr(time, "time_ns", lambda: int(Wrong.now().timestamp() * 1e9))


@pytest.mark.slow
@pytest.mark.parametrize("days", [[365, *range(12)], [*range(12), -365, -364], [0, 365, -365, 1]])
def test_backups_follow_the_librarys_progress_whatever_the_clock_says(paths, monkeypatch, days):
    with Store(paths.folder) as store:
        for day in days:
            set_clock(monkeypatch, day)
            store.write(lambda write, day=day: notes.save(write, 1, f"day {day}"))
            backup = backups.make(store.db, paths, "daily")
            assert backups.newest_good(paths) == backup


def test_a_backup_after_a_restore_is_newer_than_those_before_it(paths, monkeypatch):
    (old,) = backups.listed(paths)
    set_clock(monkeypatch, -365)
    restore.restore(paths, old)
    with Library.open(paths.folder) as library:
        backup = library.backup()
    assert backups.newest_good(paths) == backup


def test_a_key_that_was_given_after_the_backup_stays_reserved(store):
    add(store, *records(1))
    backup = backups.make(store.db, store.paths, "manual")
    add(store, Record(title="Came later", citation_key="mine"))
    restore.restore(store.paths, backup)
    (notice,) = add(store, Record(title="Another", citation_key="mine")).notices
    assert "Came later" in notice


def test_a_library_gains_a_later_migration_of_its_own_format(store):
    add(store, *records(1))
    store.db.executescript(
        """DROP TABLE flags; ALTER TABLE highlights DROP COLUMN kind;
        DELETE FROM _sqlite_migrations WHERE name = 'version_3_flags_and_kinds';
        INSERT INTO identifiers VALUES (1, 'guessed:abstract')"""
    )
    with Store(store.paths.folder) as opened:
        assert opened.papers([1])[0].flags == ["guessed:abstract"]
        assert len(backups.listed(opened.paths, "before-migration")) == 1
