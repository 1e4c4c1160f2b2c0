"""Sync in the window, with another library behind the scenes."""

import shutil
from dataclasses import replace

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLabel, QPushButton

from reader.gui.core import syncer
from reader.store import highlights, notes, tags, terms, views
from reader.system import ReaderError
from tests import samples
from tests.gui.driver import pick_file
from tests.sync.computers import Computer


@pytest.fixture
def other(tmp_path, monkeypatch):
    monkeypatch.setattr(syncer, "_LOOK_MS", 100)
    monkeypatch.setattr(syncer, "_TYPING_SECONDS", 0.2)
    monkeypatch.setenv("READER_COMPUTER", "laptop")
    computer = Computer(tmp_path, "desktop", tmp_path / "shared")
    computer.name = "<b>desk&top"
    computer.add(*samples.records(12))
    computer.set_note(1, "one\ntwo\nthree")
    computer.sync()
    yield computer
    computer.close()


@pytest.fixture
def synced(other, store, launch):
    samples.run(store.paths.folder, "sync", other.shared, check=True)
    app = launch()
    app.wait(lambda: app.status.sync.text().startswith("Synced"))
    return app


def texts_in(dialog):
    return " ".join(each.text() for each in dialog.findChildren(QLabel))


def press_in_dialog(app, caption, then_asks=False):
    app.do("sync")
    (button,) = (b for b in app.dialog().findChildren(QPushButton) if b.text() == caption)
    button.click()
    if not then_asks:
        app.activate()


def wait_until_passed_over(app, monkeypatch):
    """Until the window has seen the folder as it is now, and ended whatever it began for that."""
    watcher, looks = app.window.commands.sync.syncer, []
    decide = watcher._start_if_due
    monkeypatch.setattr(watcher, "_start_if_due", lambda found: looks.append(decide(found)))
    app.wait(lambda: len(looks) > 1)  # the first may have listed the folder before it changed
    app.wait(lambda: watcher.seconds_at_work is None)


@pytest.mark.slow
def test_it_is_set_up_from_the_menu_works_by_itself_and_is_turned_off(app, other):
    assert not app.status.sync.isVisible()
    pick_file(other.shared)
    press_in_dialog(app, "Choose a folder…", then_asks=True)
    assert "12 papers" in texts_in(app.dialog())
    assert not app.dialog().confirm.isDefault()
    assert (app.stored(1).note, other.sync().computers) == ("", [])
    app.confirm()
    app.wait(lambda: app.status.sync.text().endswith(" with <b>desk&&top"))
    assert (len(app.ids), app.stored(1).note) == (12, "one\ntwo\nthree")
    app.press("s")
    app.wait(lambda: other.sync() and other.paper(1).starred)
    other.set_tagged([2], True, ["theirs"])
    other.sync()
    app.wait(lambda: app.stored(2).tags == ["theirs"])
    app.press("Ctrl+Z")
    assert (app.stored(1).starred, app.stored(2).tags) == (False, ["theirs"])
    press_in_dialog(app, "Turn off")
    assert not app.status.sync.isVisible()
    assert "Sync is off" in samples.run(app.workspace.folder, "sync").stderr


@pytest.mark.slow
def test_the_last_words_are_sent_on_quitting(synced, other):
    synced.press("n")
    synced.type("!", settle=False)
    synced.switcher.close()
    other.sync()
    assert other.paper(1).note == "one\ntwo\nthree!"


@pytest.mark.slow
def test_nothing_arrives_while_a_note_is_typed(synced, other, monkeypatch):
    monkeypatch.setattr(syncer, "_TYPING_SECONDS", 3600)
    synced.press("n")
    synced.type("!")
    synced.wait(lambda: synced.stored(1).note.endswith("!"))
    other.set_note(1, "ONE\ntwo\nthree")
    other.sync()
    wait_until_passed_over(synced, monkeypatch)
    assert synced.stored(1).note == "one\ntwo\nthree!"
    monkeypatch.setattr(syncer, "_TYPING_SECONDS", 0)
    synced.wait(lambda: synced.note.editor.text() == "ONE\ntwo\nthree!")


@pytest.mark.slow
def test_typing_goes_on_in_its_place_when_lines_around_it_change(app, store):
    store.write(lambda write: notes.save(write, 1, "one\ntwo\nthree"))
    app.wait(lambda: app.note.editor.text())
    app.press("n")
    app.note.editor.moveCursor(QTextCursor.MoveOperation.Up)
    app.type(" a", settle=False)
    store.write(lambda write: notes.save(write, 1, "🙂 ONE\nnew\ntwo\nTHREE"))
    app.wait(lambda: "THREE" in app.note.editor.text())
    app.type("nd more")
    app.press("Esc")
    assert app.stored(1).note == "🙂 ONE\nnew\ntwo and more\nTHREE"


@pytest.mark.slow
def test_a_conflict_is_announced_flagged_and_settled_by_keys(synced, other):
    app = synced
    other.set_note(1, "one\ntwo\nthree there")
    app.press("n")
    app.type(" here")
    app.press("Esc")
    other.sync()
    app.notice("1 paper was changed on two computers")
    app.take_offer("Show")
    app.wait(lambda: app.ids == [1] and app.count("Conflicts") == 1)
    assert "Conflict" in app.row_texts(1)
    app.press("Shift+C")
    app.choose("Keep the wording of “laptop”")
    assert app.note.editor.text() == "one\ntwo\nthree here"
    assert not app.detail.marks_panel.conflict.isVisible()
    app.activate()
    app.press("Ctrl+Z")
    app.wait(app.detail.marks_panel.conflict.isVisible)


@pytest.mark.slow
def test_a_folder_out_of_reach_is_no_alarm_and_sync_resumes(synced, other, tmp_path):
    app = synced
    app.wait(lambda: app.window.commands.sync.syncer.seconds_at_work is None)
    other.shared.rename(tmp_path / "away")
    app.press("s")
    app.wait(lambda: app.status.sync.text() == "Sync folder out of reach")
    app.click(app.status.sync)
    assert any("no such file" in each.text() for each in app.dialog().findChildren(QLabel))
    assert not app.notices.isVisible()
    (tmp_path / "away").rename(other.shared)
    app.wait(lambda: other.sync() and other.paper(1).starred)


@pytest.mark.slow
def test_a_good_sync_takes_down_the_notice_of_a_failed_one(synced):
    app, syncer = synced, synced.window.commands.sync.syncer
    syncer.failed.emit(ReaderError("The library is read-only."), True)
    assert app.notices.isVisible()
    app.do("sync_now")
    app.wait(app.notices.isHidden)


def test_a_first_sync_says_that_no_other_computer_is_there(app, tmp_path):
    (tmp_path / "wrong").mkdir()
    app.window.commands.sync.syncer.start(tmp_path / "wrong", is_asked=True)
    app.notice("No other computer syncs through")


def test_a_library_in_a_synced_folder_is_warned_of_until_the_user_has_heard(launch, tmp_path):
    app = launch(tmp_path / "Dropbox" / "papers")
    app.notice("seems to be synced")
    app.take_offer("Do not warn again")
    app.switcher.close()
    assert not launch(tmp_path / "Dropbox" / "papers").notices.isVisible()


@pytest.mark.slow
def test_a_list_that_is_open_while_a_sync_runs_keeps_both_edits(synced, other):
    synced.do("watch_words")
    synced.dialog()
    synced.type("tide")
    other.set_watch_words(["pool"])
    other.sync()
    synced.wait(lambda: synced.workspace.overview.watch_words == ["pool"])
    synced.confirm()
    synced.wait(lambda: synced.workspace.overview.watch_words == ["pool", "tide"])


@pytest.mark.slow
def test_the_glossary_that_is_open_while_terms_arrive_keeps_both(app, store):
    app.do("glossary")
    app.dialog()
    app.type("tide = 潮")
    store.write(lambda write: terms.replace(write, ["pool = 池"]))
    app.confirm()
    assert [term.line for term in terms.listed(store)] == ["pool = 池", "tide = 潮"]


@pytest.mark.slow
def test_a_comment_that_is_open_while_it_changes_keeps_both(app, store):
    app.press(".", "h", ".", ",", "Shift+H")
    theirs = replace(app.stored(1).highlights[0], comment="Theirs", colour="pink")
    with app.holding_up(app.workspace.writer):
        app.type("Mine", settle=False)
        store.write(lambda write: highlights.put(write, 1, theirs))
    app.press("Esc")
    (kept,) = app.stored(1).highlights
    assert (kept.colour, "Mine" in kept.comment, "Theirs" in kept.comment) == ("pink", True, True)


@pytest.mark.slow
def test_another_library_in_the_folder_is_offered_once_and_can_be_joined_later(
    other, store, launch, tmp_path
):
    samples.add(store, *samples.records(2, seed=7))
    (own := tmp_path / "own").mkdir()
    samples.run(store.paths.folder, "sync", own, check=True)
    shutil.copytree(other.shared, own, dirs_exist_ok=True)
    app = launch()
    app.notice("Another library, on")
    app.take_offer("Keep apart")
    app.switcher.close()
    app = launch()
    app.wait(lambda: app.status.sync.text().startswith("Sent"))
    assert (app.notices.isVisible(), len(app.ids)) == (False, 2)
    press_in_dialog(app, "Join…", then_asks=True)
    app.confirm()
    app.wait(lambda: len(app.ids) == 14)


@pytest.mark.slow
def test_sync_waits_after_a_restore_until_the_user_chooses(synced, other):
    app, paths = synced, synced.workspace.session.store.paths
    backup = samples.run(paths.folder, "backup").stdout.strip()
    other.set_note(1, "Ruined")
    other.sync()
    app.wait(lambda: app.stored(1).note == "Ruined")
    samples.run(paths.folder, "restore", backup, check=True)
    app.wait(lambda: app.status.sync.text() == "Sync waits for you")
    app.click(app.status.sync)
    dialog = app.dialog()
    assert not dialog.confirm.isEnabled()
    list(dialog.choices)[-1].click()
    app.confirm()
    app.wait(lambda: other.sync() and other.paper(1).note == "one\ntwo\nthree")


@pytest.mark.slow
def test_undoing_the_join_asks_first_and_turns_sync_off(synced, other):
    synced.press("Ctrl+Z")
    assert (synced.dialog().windowTitle(), len(synced.ids)) == ("Leave the other computers?", 12)
    synced.confirm()
    synced.wait(lambda: not (synced.ids or synced.status.sync.isVisible()))
    assert other.sync().removed == 0


@pytest.mark.slow
def test_the_caret_stays_in_the_users_wording_when_a_conflict_arrives(synced, other):
    other.set_note(1, "one\ntwo\nthree there")
    synced.press("n")
    synced.type(" here")
    other.sync()
    synced.wait(lambda: "▲▲" in synced.note.editor.text())
    synced.type(" too")
    assert "\nthree here too\n" in synced.note.editor.text()


@pytest.mark.slow
def test_undoing_an_arrival_asks_first(synced, other):
    other.set_tagged([2], True, ["theirs"])
    other.sync()
    synced.wait(lambda: synced.stored(2).tags)
    synced.do("history")
    history = synced.dialog()
    history.revert_button.click()
    question = synced.dialog()
    assert (question.windowTitle(), len(synced.ids)) == ("Undo on every computer?", 12)
    question.confirm.click()
    synced.wait(lambda: synced.stored(2).tags == [])


@pytest.mark.slow
def test_a_tags_conflict_is_marked_in_the_sidebar_and_settled_above_its_note(app, store):
    store.write(lambda write: tags.save_note(write, "t", "▼▼ a\nx\n▼▼ b\ny\n▲▲"))
    app.show("t")
    assert [entry.icon for entry in app.sidebar.entries if entry.tag] == ["warning"]
    app.click(app.list_pane.tag_note.conflict)
    app.choose("Keep both")
    assert app.workspace.overview.tag_notes == {"t": "x\ny"}


@pytest.mark.slow
def test_a_note_outlasts_its_papers_deletion_elsewhere_if_typing_goes_on(synced, other):
    app = synced
    other.set_starred([1], True)
    other.sync()
    app.wait(lambda: app.stored(1).starred)
    app.press("n")
    other.set_trashed([1], True)
    other.empty_trash([1])
    other.sync()
    app.wait(lambda: not app.workspace.session.store.present([1]))
    app.workspace.look_for_changes()
    app.settle()
    assert app.note.editor.text() == "one\ntwo\nthree"
    app.type("\nfour")
    app.press("Esc")
    assert app.stored(1).note == "one\ntwo\nthree\nfour"
    app.wait(lambda: other.sync() and other.store.present([1]))
    assert (other.paper(1).note, other.paper(1).starred) == ("one\ntwo\nthree\nfour", True)


@pytest.mark.slow
def test_conflicts_are_counted_only_when_a_write_may_have_changed_them(app, store, monkeypatch):
    counted, count = [], views.count_conflicts
    monkeypatch.setattr(views, "count_conflicts", lambda each: counted.append(1) or count(each))
    app.press("s", "r")
    assert not counted
    store.write(lambda write: notes.save(write, 5, "▼▼ a\nx\n▼▼ b\ny\n▲▲"))
    app.wait(lambda: app.workspace.overview.conflicts == 1)
    store.write(lambda write: notes.settle(write, 5, "a"))
    app.wait(lambda: app.workspace.overview.conflicts == 0)
