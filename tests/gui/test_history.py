"""Showing and undoing earlier steps, and emptying the Trash."""

import pytest
from PySide6.QtWidgets import QLabel

from reader.records.paper import Record
from reader.store import backups, tags
from reader.system import paths
from tests import samples
from tests.gui.driver import drop, pick_file


def bring(app, tmp_path, count=3):
    drop(app, samples.write_jsonl(tmp_path / "more.jsonl", samples.records(count, seed=1)))
    app.notice(f"{count} added")


@pytest.mark.slow
def test_undo_survives_a_restart(app, launch):
    app.press("j", "s", "j")
    app.quit()
    app = launch()
    assert app.actions["undo"].text().endswith("Star")
    app.press("Ctrl+Z")
    assert (app.current, app.stored(2).starred) == (2, False)


@pytest.mark.slow
def test_the_notice_of_an_import_shows_it(app, tmp_path):
    bring(app, tmp_path)
    app.take_offer("Show")
    assert app.ids == [13, 14, 15]


@pytest.mark.slow
def test_the_notice_of_an_import_undoes_it_apart_from_what_was_marked(app, tmp_path):
    bring(app, tmp_path)
    app.press("End", "s")
    app.take_offer("Undo")
    app.notice("2 papers were removed.\n1 paper was kept")
    assert app.ids == [*range(1, 13), 15]
    drop(app, tmp_path / "more.jsonl")
    app.notice("2 added")


@pytest.mark.slow
def test_a_wrong_guess_of_the_encoding_is_corrected_from_the_notice(app, tmp_path):
    (tmp_path / "old.csv").write_bytes("Title\nZoë’s tides\n".encode("mac_roman"))
    drop(app, tmp_path / "old.csv")
    app.notice("guessed")
    app.take_offer("Encoding…")
    dialog = app.dialog()
    assert "Zoë" not in dialog.preview.toPlainText()
    dialog.encodings.setCurrentIndex(dialog.encodings.findData("mac-roman"))
    assert "Zoë’s tides" in dialog.preview.toPlainText()
    app.confirm()
    app.notice("1 added")
    assert [app.stored(i).title for i in app.ids[12:]] == ["Zoë’s tides"]


@pytest.mark.slow
def test_correcting_the_encoding_tells_of_a_marked_paper_that_stays(app, store, tmp_path):
    (tmp_path / "old.csv").write_bytes("Title\nZoë’s tides\n".encode("mac_roman"))
    drop(app, tmp_path / "old.csv")
    app.notice("guessed")
    samples.run(store.paths.folder, "star", 13, check=True)
    app.take_offer("Encoding…")
    encodings = app.dialog().encodings
    encodings.setCurrentIndex(encodings.findData("mac-roman"))
    app.confirm()
    app.notice("1 paper was kept")


@pytest.mark.slow
def test_importing_with_an_encoding_starts_from_the_guess(app, tmp_path):
    (tmp_path / "old.csv").write_bytes(("标题\n" + "稀疏图上的路由\n" * 3000).encode("gb18030"))
    pick_file(tmp_path / "old.csv")
    app.do("import_encoded")
    assert set(app.dialog().preview.toPlainText().split()) == {"标题", "稀疏图上的路由"}


@pytest.mark.slow
def test_the_notice_of_a_plain_import_leaves_by_itself(app, tmp_path, monkeypatch):
    monkeypatch.setattr("reader.gui.chrome.notices._LINGER_MS", 1000)
    bring(app, tmp_path)
    app.wait(app.notices.isHidden)


@pytest.mark.slow
def test_the_dialog_undoes_redoes_and_shows_an_earlier_step(app, tmp_path):
    bring(app, tmp_path)
    app.press("s", "Ctrl+Shift+H")
    dialog = app.dialog()
    assert [operation.label for operation in dialog.operations] == ["Star", "Import more.jsonl"]
    app.press("Down")
    app.click(dialog.revert_button)
    assert (len(app.ids), app.stored(1).starred, dialog.revert_button.text()) == (12, True, "Redo")
    assert "3 papers were removed" in dialog.outcome.text()
    app.click(dialog.revert_button)
    app.press("Return")
    assert app.ids == [13, 14, 15]


def test_the_list_is_sorted_by_date_added(app, store):
    samples.add(store, Record(title="Old", added_at="2001-01-01T00:00:00+00:00"))
    samples.add(store, Record(title="New"))
    app.workspace.look_for_changes()
    app.do("sort_added")
    assert (app.ids[0], app.ids[-1]) == (14, 13)


@pytest.mark.slow
def test_emptying_the_trash_asks_backs_up_and_can_be_undone(app, store):
    app.press("s", "Del")
    app.do("empty_trash")
    assert any("1 paper leaves" in each.text() for each in app.dialog().findChildren(QLabel))
    app.press("Esc")
    app.activate()
    assert store.present([1]) == [1]
    app.do("empty_trash")
    app.confirm()
    app.notice("1 paper was removed")
    assert (store.present([1]), len(backups.listed(store.paths, "before-emptying"))) == ([], 1)
    app.press("Ctrl+Z")
    assert (app.stored(1).trashed, app.stored(1).starred) == (True, True)


@pytest.mark.slow
def test_a_thousand_tags_are_a_few_chips_and_a_list(app, store):
    store.write(lambda write: tags.add(write, [1], (f"tag {n:04}" for n in range(1000))))
    app.workspace.look_for_changes()
    app.settle()
    bar = app.detail.marks_panel.tags
    assert len(bar.chips) == 12
    app.wait(lambda: bar.rect().contains(bar.field.geometry()))
    assert app.note.geometry().bottom() < bar.geometry().top()
    bar.more.click()
    dialog = app.dialog()
    app.press("End")
    app.click(dialog.remove_button)
    assert app.stored(1).tags[-1] == "tag 0998"


@pytest.mark.slow
def test_starter_papers_bring_the_offer_of_full_abstracts_wherever_they_stand(app, store):
    samples.add(store, *samples.records(100, seed=1))
    assert not app.list_pane.offer.isVisible()
    drop(app, paths.DATA / "starter.jsonl")
    app.wait(app.list_pane.offer.isVisible)
