"""Papers in and out, backups, and switching libraries."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton

from reader.formats.input_files import read_file
from reader.store import backups
from reader.system import paths
from tests import samples
from tests.gui.driver import drop, pick_file, when_modal
from tests.server import offline, serving, serving_services, trickle, volume_path


def paste_and_confirm(app):
    app.press("Ctrl+V")
    app.wait(app.dialog().found.ticked)
    app.confirm()


@pytest.mark.slow
def test_dropped_files_get_one_report_with_each_problem(app, tmp_path):
    good = samples.write_jsonl(tmp_path / "good.jsonl", samples.records(3, seed=1))
    good.write_text(good.read_text("utf-8") + "\n{broken", "utf-8")
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7")
    drop(app, tmp_path / "paper.pdf", good)
    app.notice("good.jsonl: 3 added")
    assert "paper.pdf" in app.notices.text.text()
    assert (len(app.ids), app.current) == (15, 1)
    assert "line 4" in app.notices.text.text()


@pytest.mark.slow
def test_an_empty_library_takes_files_and_pasted_abstracts(launch, tmp_path):
    app = launch()
    assert app.list_pane.empty.heading.text() == "This library is empty"
    assert QApplication.focusWidget() is app.list_pane.empty.findChild(QPushButton)
    QApplication.clipboard().setText(f"ICML 2025 论文列表\n\n{samples.LONG_ABSTRACT}")
    paste_and_confirm(app)
    app.notice("1 added")
    assert app.page.heading.where.text() == "ICML 2025  ·  Provisional title"
    pick_file(samples.write_jsonl(tmp_path / "more.jsonl", samples.records(2)))
    app.do("import")
    app.confirm()
    app.notice("2 added")


def test_one_click_gets_all_of_icml(launch, real_data, monkeypatch):
    with serving_services(real_data) as server:
        server.use(monkeypatch)
        app = launch(paths.default_library())
        app.press("j", "s")
        assert not server.requests
        app.do("get_icml")
        app.notice("3,292 added, 38 updated")
    assert (len(app.ids), app.current, app.listing.paper.starred) == (3330, 2, True)
    assert not (app.list_pane.offer.isVisible() or app.page.caveat.isVisible())


@pytest.mark.slow
def test_a_download_can_be_cancelled_or_fail_and_changes_nothing(app, store, monkeypatch):
    before = store.state()
    with serving({volume_path(306): trickle()}) as server:
        server.use(monkeypatch)
        app.press("Ctrl+G")
        app.dialog()
        app.press("Down", "Space")
        app.confirm()
        app.wait(lambda: server.requests)
        assert app.status.activity.text().startswith("Getting ICML 2026")
        app.status.cancel.click()
        assert all(task.upkeep for task in app.tasks.queue)
    offline().use(monkeypatch)
    app.do("search_arxiv")
    app.dialog().search.setText("graph rewiring")
    app.confirm()
    app.notice("127.0.0.1")
    assert store.state() == before


@pytest.mark.slow
def test_the_view_is_exported_with_what_was_just_typed(app, tmp_path):
    app.search("bandit")
    app.press("n")
    app.type("fresh", settle=False)
    app.actions["export"].trigger()
    dialog = app.dialog()
    dialog.format.setCurrentIndex(dialog.format.findText("BibTeX"))
    dialog.marks.setChecked(True)
    pick_file(tmp_path / "list")
    app.confirm()
    app.notice("Exported 4 papers")
    exported = read_file(tmp_path / "list.bib").records
    assert [record.title for record in exported] == [app.stored(i).title for i in app.ids]
    assert exported[0].note == "fresh"


@pytest.mark.slow
def test_a_backup_is_made_checked_and_restored(app, store):
    app.do("backup")
    app.notice("Backed up")
    samples.add(store, *samples.records(2, seed=1))
    app.wait(lambda: len(app.ids) == 14)
    app.press("End", "s")
    app.do("check")
    app.notice("intact: 14 papers")
    app.do("restore")
    listed = [backup.name for backup in backups.listed(store.paths)]
    dialog = app.dialog()
    dialog.backups.setCurrentItem(
        dialog.backups.findItems("request", Qt.MatchFlag.MatchContains)[0]
    )
    app.confirm()
    app.notice("Restored")
    assert (len(app.ids), app.workspace.overview.undo) == (12, "")
    assert backups.listed(store.paths, "before-restore")[0].name not in listed


def test_a_damaged_library_offers_its_newest_good_backup(launch, store):
    samples.add(store, *samples.records(5))
    backups.make(store.db, store.paths, "manual")
    store.close()
    store.paths.database.write_bytes(b"junk" * 2000)
    when_modal(object, lambda dialog: dialog.confirm.click())
    assert len(launch().ids) == 5
    (aside,) = store.paths.folder.glob("damaged-*.db")
    assert aside.read_bytes() == b"junk" * 2000


@pytest.mark.slow
def test_opening_another_library_saves_this_one(app, store, tmp_path):
    (tmp_path / "other").mkdir()
    app.press("n")
    app.type("kept", settle=False)
    pick_file(tmp_path / "other")
    app.actions["open_library"].trigger()
    app.wait(lambda: app.window.windowTitle().startswith("other"))
    app.activate()
    assert (app.ids, store.papers([1])[0].note) == ([], "kept")


def listing_of(app):
    """A known paper and a new one."""
    return (
        f"- [{app.stored(1).title}](https://papers.example/0/1), COLT 2025\n"
        "- [Slow Bandits with Patient Critics](https://arxiv.org/abs/2501.01234)\n"
    )


@pytest.mark.slow
def test_a_pasted_list_becomes_a_view(app):
    QApplication.clipboard().setText(listing_of(app))
    paste_and_confirm(app)
    app.notice("1 added")
    app.take_offer("Tag…")
    app.dialog().findChild(QLineEdit).setText("moss")
    app.confirm()
    app.wait(lambda: sorted(app.ids) == [1, 13])
    assert app.listing.request.view.key == "tag:moss"
    assert "Fetch abstracts" in [offer.text() for offer in app.notices.offers]
    assert not app.stored(13).mine


@pytest.mark.slow
def test_a_file_can_be_imported_with_a_tag(app, tmp_path):
    (folder := tmp_path / "awesome-moss").mkdir()
    (folder / "README.md").write_text(listing_of(app), "utf-8")
    pick_file(folder / "README.md")
    app.actions["import"].trigger()
    app.dialog().tag.setText("awesome-moss")
    app.confirm()
    app.notice("1 added, 1 updated")
    assert app.stored(1).tags == app.stored(13).tags == ["awesome-moss"]
    assert "Tag…" not in [offer.text() for offer in app.notices.offers]


@pytest.mark.slow
def test_the_export_formats_of_one_kind_stand_together(app):
    app.do("export")
    choices = app.dialog().format
    kinds = [choices.itemData(number).split()[0] for number in range(choices.count())]
    assert kinds[-5:] == ["comparison"] * 3 + ["pdf"] * 2
    assert not {"comparison", "pdf"} & set(kinds[:-5])
