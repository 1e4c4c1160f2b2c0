"""The complete copy and the current library, in the window."""

import shutil

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from reader.gui.commands import complete_copy
from reader.gui.dialogs.lost_library import LostLibraryDialog
from reader.session import Session
from reader.store.copy_record import CopyRecord
from reader.system import current_library, paths
from tests import samples
from tests.gui.driver import pick_file, when_modal
from tests.store.test_complete_copy import give_pdf

pytestmark = pytest.mark.slow


@pytest.fixture
def copy(store, tmp_path):
    """Kept up to date, and made when the first of twelve papers had its note."""
    samples.add(store, *samples.records(12))
    session = Session(store)
    session.set_note(1, "mine")
    return session.keep_copy(tmp_path / "copy").path


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(complete_copy, "FIRST_LOOK_MS", 0)


def remark(app):
    return app.window.findChild(complete_copy.CompleteCopyCommands).remark


def press(dialog, caption):
    (found,) = (each for each in dialog.findChildren(QPushButton) if each.text() == caption)
    found.click()


def newest_paper(copy, tmp_path):
    with Session.open(tmp_path / "check") as session:
        session.restore(copy)
        return session.store.papers([1])[0]


def test_a_folder_is_chosen_and_then_kept_up_to_date(app, launch, tmp_path, monkeypatch):
    (folder := tmp_path / "copy").mkdir()
    app.do("complete_copy")
    dialog = app.dialog()
    pick_file(folder)
    dialog.confirm.click()
    app.notice("is up to date")
    app.activate()
    app.press("s")
    app.quit()
    monkeypatch.setattr(complete_copy, "FIRST_LOOK_MS", 0)
    app = launch()
    app.wait(lambda: len(list(folder.rglob("*.db"))) == 2)
    assert newest_paper(folder, tmp_path).starred
    assert not (app.notices.isVisible() or remark(app).isVisible())


def test_an_old_copy_on_an_absent_disk_is_remarked_on(copy, store, launch, at_once):
    record = CopyRecord.of(store.paths)
    record.made[str(copy)] = record.last._replace(at=record.last.at - 12.5 * 24 * 3600)
    record.save(store.paths)
    Session(store).set_starred([1], True)
    shutil.rmtree(copy)
    app = launch()
    app.wait(remark(app).isVisible)
    assert remark(app).text() == "Last complete copy: 12 days ago"
    assert not (app.notices.isVisible() or copy.exists())
    app.click(remark(app))
    press(app.dialog(), "Stop copying")
    app.wait(remark(app).isHidden)
    assert not CopyRecord.of(store.paths).kept


def test_a_copy_that_fails_is_remarked_on_at_once(copy, store, launch, at_once):
    session = Session(store)
    session.set_trashed(range(1, 13), True)
    session.empty_trash(range(1, 13))
    app = launch()
    app.wait(lambda: remark(app).text() == "The complete copy failed")


def test_a_new_computer_restores_a_copy(copy, launch):
    app = launch(paths.default_library())
    app.do("restore")
    dialog = app.dialog()
    pick_file(copy)
    press(dialog, "A complete copy…")
    app.confirm()
    app.notice("Restored")
    app.wait(lambda: len(app.ids) == 12)
    assert app.stored(1).note == "mine"


def test_the_library_that_is_opened_becomes_the_current_one(app, tmp_path):
    assert current_library.current_library() == paths.default_library()
    (other := tmp_path / "other").mkdir()
    pick_file(other)
    app.do("open_library")
    app.wait(lambda: current_library.current_library() == other)


def test_a_folder_of_other_files_becomes_a_library_only_if_meant(app, tmp_path):
    (documents := tmp_path / "Documents").mkdir()
    (documents / "talk.txt").write_text("")
    pick_file(documents)
    app.do("open_library")
    dialog = app.dialog()
    assert [path.name for path in documents.iterdir()] == ["talk.txt"]
    dialog.confirm.click()
    app.wait(lambda: current_library.current_library() == documents)


def test_nothing_is_made_for_a_lost_library_until_it_is_restored(copy, launch, tmp_path):
    app = launch()
    current_library.choose_library(lost := tmp_path / "lost")

    def try_again_and_quit(dialog):
        dialog.confirm.click()
        problems.append(dialog.problem.text())
        dialog.reject()

    def restore(dialog):
        pick_file(copy)
        press(dialog, "Restore a complete copy…")

    problems = []
    when_modal(LostLibraryDialog, try_again_and_quit)
    assert not app.switcher.open_current()
    assert problems == [f"{lost} holds no library."]
    assert not (lost.exists() or paths.default_library().exists())
    when_modal(LostLibraryDialog, restore)
    assert app.switcher.open_current()
    app.notice("Restored")
    assert (app.workspace.folder, app.stored(1).note) == (lost, "mine")


def test_a_purge_says_what_would_be_lost(copy, store, launch):
    session = Session(store)
    file = give_pdf(session, 1)
    session.back_up()
    session.detach_all([1])
    app = launch()
    app.do("stored_pdfs")
    stored = app.dialog()
    app.wait(stored.purge.isVisible)
    app.click(stored.purge)
    app.wait(lambda: app.dialog() is not stored)
    said = " ".join(each.text() for each in app.dialog().findChildren(QLabel))
    assert ("An undo could no longer" in said, "1 backup would lack 1 PDF" in said) == (True, True)
    assert file.exists()
    app.dialog().confirm.click()
    app.wait(lambda: not file.exists())
