"""The window, while its library is moved, deleted or restored."""

import shutil

import pytest
from PySide6.QtWidgets import QDialog

from reader.gui.core.settings import library_key
from reader.store import backups
from reader.system import paths
from reader.system.errors import StorageError
from tests import samples
from tests.gui.driver import pick_file, when_modal
from tests.platforms import moves_open_files
from tests.releases.test_release_1 import RELEASE


def write_until_refused(app, text):
    app.type(text)
    app.wait(lambda: app.note.state.text() == "Not saved")
    app.notice("moved, renamed or deleted")


def follow_to(app, offer, folder):
    pick_file(folder)
    app.take_offer(offer)
    app.wait(lambda: app.workspace.folder == folder)
    app.activate()


@pytest.mark.slow
@moves_open_files
def test_a_moved_folder_is_found_and_gets_what_was_done_meanwhile(app, store, tmp_path):
    app.press("n")
    app.type("before")
    app.wait(lambda: not app.tasks.queue)
    app.autosave.save_now()
    moved = shutil.copytree(store.paths.folder, tmp_path / "other disk")
    app.type(", between")
    app.autosave.save_now()
    shutil.rmtree(store.paths.folder)
    write_until_refused(app, " and after")
    app.press("Esc", "s")
    assert app.status.unsaved.text() == "1 mark not saved"
    follow_to(app, "Find it…", moved)
    app.wait(lambda: app.note.state.text() == "Saved")
    paper = samples.read_all(moved)[0]
    assert (paper.note, paper.starred) == ("before, between and after", True)
    assert not store.paths.folder.exists()
    assert not list(paths.home().glob("un*-notes-*"))


@moves_open_files
@pytest.mark.slow
@pytest.mark.parametrize("is_worked_in", [False, True])
def test_a_folder_moved_between_disks_catches_up(app, store, tmp_path, is_worked_in):
    app.wait(lambda: not app.tasks.queue)
    moved = shutil.copytree(store.paths.folder, tmp_path / "other disk")
    if is_worked_in:
        samples.run(moved, "star", 5, check=True)
    app.press("s")
    shutil.rmtree(store.paths.folder)
    app.notice("moved, renamed or deleted")
    follow_to(app, "Find it…", moved)
    starred = [paper.id for paper in samples.read_all(moved) if paper.starred]
    assert starred == ([5] if is_worked_in else [1])


@pytest.mark.slow
@moves_open_files
def test_a_note_follows_a_moved_folder_across_a_restart(app, launch, store, tmp_path):
    moved = store.paths.folder.rename(tmp_path / "moved")
    app.press("n")
    write_until_refused(app, "rescued")
    app.quit()
    assert launch(moved).stored(1).note == "rescued"


@pytest.mark.slow
@moves_open_files
def test_a_copy_leaves_the_originals_unsaved_note_alone(app, launch, store, tmp_path):
    moved = store.paths.folder.rename(tmp_path / "moved")
    app.press("n")
    write_until_refused(app, "for the original")
    app.quit()
    shutil.copytree(moved, store.paths.folder)
    other = launch(moved)
    assert other.stored(1).note == ""
    other.quit()
    assert launch(store.paths.folder).stored(1).note == "for the original"


@pytest.mark.slow
@moves_open_files
def test_work_that_fails_for_a_missing_folder_leaves_the_offer_to_find_it(app, store, tmp_path):
    store.paths.folder.rename(tmp_path / "moved")
    app.notice("moved, renamed or deleted")
    app.workspace.failed.emit(StorageError("The index cannot be written."))
    assert "Find it…" in [offer.text() for offer in app.notices.offers]


@pytest.mark.slow
@moves_open_files
def test_a_deleted_library_is_saved_from_the_window(app, store, tmp_path):
    app.press("s", "n")
    shutil.rmtree(store.paths.folder)
    write_until_refused(app, "after")
    (tmp_path / "copy").mkdir()
    follow_to(app, "Save a copy…", tmp_path / "copy")
    papers = samples.read_all(tmp_path / "copy")
    assert (len(papers), papers[0].starred, papers[0].note) == (12, True, "after")


@pytest.mark.slow
@moves_open_files
def test_a_wrong_folder_does_not_become_a_new_library(app, store, tmp_path):
    store.paths.folder.rename(tmp_path / "moved")
    app.notice("moved, renamed or deleted")
    (tmp_path / "wrong").mkdir()
    pick_file(tmp_path / "wrong")
    app.take_offer("Find it…")
    app.notice("holds no library")
    assert not list((tmp_path / "wrong").iterdir())


@pytest.mark.slow
@moves_open_files
def test_no_action_creates_a_library_in_place_of_the_open_one(app, store, tmp_path):
    moved = store.paths.folder.rename(tmp_path / "moved")
    for action in ("backup", "check", "reindex"):
        app.do(action)
        app.wait(lambda: not app.tasks.queue)
    assert not store.paths.folder.exists()
    moved.rename(store.paths.folder)
    app.notice("in its place again")


@pytest.mark.slow
@moves_open_files
def test_the_window_follows_the_restore_of_a_damaged_library(app, store):
    backup = backups.make(store.db, store.paths, "manual")
    store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    app.press("n")
    with store.paths.database.open("r+b") as file:
        file.seek(store.paths.database.stat().st_size // 2)
        file.write(b"\xaa" * 20_000)
    assert "damaged-" in samples.run(store.paths.folder, "restore", backup, check=True).stdout
    app.type("after")
    app.wait(lambda: app.note.state.text() == "Saved")
    assert samples.run(store.paths.folder, "note", 1).stdout == "after\n"


@pytest.mark.slow
def test_the_window_recovers_its_own_damaged_library(launch, store):
    samples.add(store, *samples.records(12))
    backups.make(store.db, store.paths, "manual")
    store.close()
    database = store.paths.database
    assert samples.run(store.paths.folder, "note", 12, "a needle").returncode == 0
    database.write_bytes(database.read_bytes().replace(b"a needle", b"a n\xffedle"))
    app = launch()
    damaged = app.window
    app.do("check")
    app.notice("is damaged")
    when_modal(QDialog, QDialog.accept)
    app.take_offer("Recover…")
    app.wait(lambda: app.window not in (None, damaged))
    app.activate()
    assert (len(app.ids), app.stored(12).note) == (12, "")
    assert len(list(store.paths.folder.glob("damaged-*.db"))) == 1


@pytest.mark.slow
def test_a_note_that_release_1_could_not_save_is_saved(launch, tmp_path, private_home):
    folder = shutil.copytree(RELEASE / "imported-marks", tmp_path / "old")
    rescued = private_home / f"unsaved-notes-{library_key(folder)}.json"
    shutil.copy(RELEASE / "unsaved-notes.json", rescued)
    assert launch(folder).stored(1).note == "Rewritten here. Then the disk filled."
    assert not rescued.exists()
