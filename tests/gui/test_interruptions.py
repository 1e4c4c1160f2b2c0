"""Whatever happens meanwhile, keys go where the user meant them."""

import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication

from reader.store import Store, backups, notes, restore, tags
from reader.system.errors import StorageError
from tests import samples

SENTENCE = "rests on six dull tricks, so ask Xu?"


def slow_search(app):
    return app.holding_up(app.workspace.finder)


def search_in_haste(app, text):
    app.press("/", settle=False)
    app.type(f"{text}\n", settle=False)


def marks(store):
    return [(p.id, p.starred, p.status, p.note) for p in store.papers(range(1, 13))]


@pytest.mark.slow
def test_a_note_typed_during_a_slow_search_goes_to_its_first_result(app, store):
    expected = marks(store)
    with slow_search(app):
        search_in_haste(app, "bandit 0x5")
        app.type(f"sn{SENTENCE[:9]}", settle=False)
        app.wait(lambda: "What you type is kept" in app.list_pane.correction.text())
        app.type(SENTENCE[9:20], settle=False)
    app.type(SENTENCE[20:])
    app.press("Esc")
    expected[4] = (5, True, "unread", SENTENCE)
    assert marks(store) == expected


@pytest.mark.slow
def test_a_second_search_waits_behind_the_keys_of_the_first(app, store):
    with slow_search(app):
        search_in_haste(app, "bandit 0x5")
        app.type("s", settle=False)
        search_in_haste(app, "graph 0x7")
        app.type("nlast", settle=False)
    app.press("Esc")
    assert [mark for mark in marks(store) if mark[1] or mark[3]] == [
        (5, True, "unread", ""),
        (7, False, "unread", "last"),
    ]


def test_a_note_for_no_result_is_given_back_and_marks_nothing(app, store):
    before = marks(store)
    with slow_search(app):
        search_in_haste(app, "qqqzzz")
        app.type(f"n{SENTENCE}", settle=False)
    app.notice(SENTENCE)
    app.take_offer("Copy")
    assert (SENTENCE in QApplication.clipboard().text(), marks(store)) == (True, before)


@pytest.mark.slow
def test_a_late_undo_does_not_move_the_editor(app, store):
    app.press("s", "j", "j")
    with closing(sqlite3.connect(store.paths.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        app.press("Ctrl+Z", "n", settle=False)
        app.type(SENTENCE[:10], settle=False)
        app.wait(app.note.editor.hasFocus)
    app.settle()
    app.type(SENTENCE[10:])
    assert (app.current, app.note.editor.hasFocus()) == (3, True)
    app.press("Esc")
    assert [(p.starred, p.note) for p in store.papers([1, 3])] == [(False, ""), (False, SENTENCE)]


@pytest.mark.slow
@pytest.mark.parametrize("change", ["script", "restore"])
def test_a_note_replaced_elsewhere_leaves_the_focus_and_the_caret(app, store, change):
    store.write(lambda write: notes.save(write, 1, "From elsewhere."))
    backup = backups.make(store.db, store.paths, "manual")
    store.write(lambda write: notes.save(write, 1, ""))
    app.workspace.look_for_changes()
    app.press("n")
    app.type(SENTENCE[:15])
    app.wait(lambda: app.note.state.text() == "Saved")
    if change == "script":
        samples.run(store.paths.folder, "note", 1, "From elsewhere.", check=True)
    else:
        restore.restore(store.paths, backup)
    app.wait(lambda: app.note.state.text() == "Changed elsewhere")
    for letter in SENTENCE[15:]:
        app.type(letter)
        app.autosave.save()
    assert app.note.editor.hasFocus()
    app.press("Esc")
    note = app.stored(1).note
    assert (SENTENCE in note.split("\n"), note.count("From elsewhere.")) == (True, 1)


@pytest.mark.slow
def test_typing_goes_on_when_its_paper_is_taken_out_of_the_library(app, store, tmp_path):
    more = samples.write_jsonl(tmp_path / "more.jsonl", samples.records(1, seed=1))
    samples.run(store.paths.folder, "import", more, check=True)
    app.wait(lambda: len(app.ids) == 13)
    app.press("End", "n")
    samples.run(store.paths.folder, "undo", check=True)
    app.workspace.look_for_changes()
    app.settle()
    app.type(SENTENCE)
    app.press("Esc")
    assert app.stored(13).note == SENTENCE


@pytest.mark.slow
@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize(
    ("keys", "starred", "names"),
    [("ss11", False, []), ("sss111", True, ["a"]), ("s1", True, ["a"])],
)
def test_quick_toggles_alternate_although_the_window_lags(
    app, store, monkeypatch, is_full, keys, starred, names
):
    def refuse(*arguments):
        raise StorageError("The disk is full.")

    store.write(lambda write: (tags.add(write, [2], ["a"]), tags.set_pin(write, "a", 1)))
    app.wait(lambda: app.workspace.overview.tags)
    with monkeypatch.context() as patch, app.holding_up(app.workspace.writer):
        if is_full:
            patch.setattr(Store, "writing", refuse)
        app.workspace.look_for_changes()  # its answer shows the waiting marks before their cause
        app.press(*keys, settle=False)
    assert bool(app.workspace.waiting) == is_full
    assert (app.listing.paper.starred, app.listing.paper.tags) == (starred, names)
    app.workspace.save_waiting()
    app.settle()
    assert (app.stored(1).starred, app.stored(1).tags) == (starred, names)
    assert ("Saving works again" in app.notices.text.text()) == is_full
