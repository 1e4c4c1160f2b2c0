"""The Add box: what it shows before it adds, and the ways into it."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

from tests import pdfs, samples
from tests.gui.driver import drop, drop_on_window, pick_file, when_modal
from tests.server import anthology_path, serving, trickle
from tests.sources.samples import collection
from tests.sources.services import JOURNAL_PAPER, PREPRINT, serve_papers
from tests.zotero import ZoteroFolder

pytestmark = pytest.mark.slow


@pytest.fixture
def site(monkeypatch):
    with serving() as server:
        serve_papers(server).use(monkeypatch)
        yield server


def looked(app):
    box = app.dialog()
    app.wait(lambda: not any(task.lane == "look" for task in app.tasks.queue))
    app.settle()
    return box


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.press("Ctrl+V")
    return looked(app)


def enter(app, notice):
    app.press("Return")
    app.activate()
    app.notice(notice)


def test_a_pasted_doi_is_shown_then_added_then_known(app, site):
    app.press("j")
    box = paste(app, f"https://doi.org/{JOURNAL_PAPER.doi}")
    (row,) = box.found.rows
    assert (row.title, row.state, len(app.ids)) == (JOURNAL_PAPER.title, "Not here yet", 12)
    enter(app, "Added 1 paper to My papers")
    assert (app.listing.request.view.key, app.ids, app.current) == ("mine", [13], 13)
    app.press("Backspace")
    assert (app.listing.request.view.key, app.current) == ("all", 2)
    site.requests.clear()
    assert paste(app, JOURNAL_PAPER.doi).confirm.text() == "Show"
    enter(app, "already")
    assert (app.current, site.requests) == (13, [])


def test_a_wrong_clipboard_goes_nowhere_until_enter_and_a_title_is_chosen_by_arrows(app, site):
    box = paste(app, "Sorting Pebbles")
    assert (box.confirm.text(), site.requests) == ("Look up", [])
    app.press("Return")
    looked(app)
    assert [row.title for row in box.found.rows] == [JOURNAL_PAPER.title, PREPRINT.title]
    assert [row.is_ticked for row in box.found.rows] == [True, False]
    app.press("Down")
    enter(app, "Added 1 paper")
    assert app.listing.paper.title == PREPRINT.title


def test_a_batch_shows_its_failures_first_and_adds_what_is_ticked_with_a_tag(app, site):
    known = app.stored(3)
    box = paste(app, f"{JOURNAL_PAPER.doi}\n{known.url}\n10.5555/none\n{PREPRINT.arxiv_id}")
    assert [row.state for row in box.found.rows] == [
        "",
        "Not here yet",
        "In your library",
        "Not here yet",
    ]
    assert "No paper has the DOI" in box.found.rows[0].problem
    box.tag.setText("shore")
    app.press("Down", "Space")
    assert box.confirm.text() == "Add 2 papers"
    enter(app, "1 of them was in your library already")
    assert {app.stored(i).title for i in app.ids} == {known.title, PREPRINT.title}
    assert [app.stored(i).tags for i in app.ids] == [["shore"]] * 2


def test_enter_adds_the_link_of_a_message_and_sends_none_of_its_words(app, site):
    box = paste(app, f"The biopsy came back\nhttps://arxiv.org/abs/{PREPRINT.arxiv_id}\nLove, Anna")
    assert box.look_up_titles.isVisible()
    enter(app, "Added 1 paper")
    assert [each.query.get("id_list") for each in site.requests] == [PREPRINT.arxiv_id]


def test_a_paper_added_within_a_tag_joins_it_and_one_enter_more_opens_nothing(app, site):
    app.press("t")
    app.type("shore\n\n")
    app.show("shore")
    paste(app, JOURNAL_PAPER.doi)
    app.press("Return")
    app.activate()
    app.press("Return")
    app.notice("Added 1 paper")
    assert (app.listing.request.view.tag, sorted(app.ids), app.current) == ("shore", [1, 13], 13)


def test_a_title_that_is_not_found_goes_on_into_the_form(app, site):
    box = paste(app, "Barges at Dawn")
    next(each for each in box.findChildren(QPushButton) if each.text() == "By hand…").click()
    app.settle()
    app.confirm()
    assert app.stored(13).title == "Barges at Dawn"


def test_typing_after_a_look_forgets_what_was_found(app, site):
    box = paste(app, JOURNAL_PAPER.doi)
    app.type("9")
    assert (box.found.rows, box.confirm.text()) == ([], "Look up")


def test_an_unknown_link_in_the_search_box_opens_the_box_and_a_known_one_does_not(app, site):
    app.search(app.stored(3).url)
    assert (app.ids, QApplication.activeModalWidget()) == ([3], None)
    app.search(f"https://www.alphaxiv.org/abs/{PREPRINT.arxiv_id}")
    looked(app)
    enter(app, "Added 1 paper")
    assert (app.listing.paper.title, app.search_box.text()) == (PREPRINT.title, "")


def test_a_dropped_pdf_is_shown_unstored_and_completed_from_the_notice(app, site, store, tmp_path):
    page = pdfs.front(JOURNAL_PAPER.title, list(JOURNAL_PAPER.authors))
    drop_on_window(app, pdfs.write(tmp_path / "download (3).pdf", [page]))
    (row,) = looked(app).found.rows
    assert (row.title, row.state) == (JOURNAL_PAPER.title, "Not here yet")
    assert not list(store.paths.folder.rglob("*.pdf"))
    enter(app, "1 added")
    assert (app.current, site.requests) == (13, [])
    app.take_offer("Complete online")
    app.notice("Completed 1 of 1")
    assert app.stored(13).doi == JOURNAL_PAPER.doi


def test_a_file_is_counted_first_and_the_notice_switches_whose_it_is(app, tmp_path):
    records = [*samples.records(2), *samples.records(3, seed=1)]
    (tmp_path / "letter.txt").write_text("Dear Oda,\n" * 3)
    drop_on_window(app, samples.write_jsonl(tmp_path / "a.jsonl", records), tmp_path / "letter.txt")
    good, bad = looked(app).found.rows
    assert (good.state, bad.choice) == ("3 new, 2 in your library", None)
    enter(app, "5 papers are only to browse")
    app.take_offer("Add to My papers")
    app.notice("5 papers are now in My papers")
    assert len(app.workspace.session.search("is:mine")) == 5
    app.take_offer("Undo")
    app.notice("3 papers were removed")
    assert (len(app.ids), app.workspace.session.search("is:mine")) == (12, [])


def test_conferences_arrive_one_by_one_past_a_failure_and_one_cancel_stops_them(app, site):
    site.routes[anthology_path("cvpr", 2021)] = collection(3)
    site.routes[anthology_path("cvpr", 2023)] = trickle()
    app.press("Ctrl+G")
    app.type("CVPR 2021..2025")
    app.press("Return")
    box = looked(app)
    assert box.confirm.text() == "Add 5 conferences"
    app.confirm()
    app.wait(lambda: anthology_path("cvpr", 2023) in site.paths)
    assert "(3 of 5)" in app.status.activity.text()
    app.status.cancel.click()
    app.notice("CVPR 2021: 3 added")
    assert "CVPR 2022 could not be downloaded" in app.notices.text.text()
    assert not [task for task in app.tasks.queue if task.lane == "user"]


def test_a_failed_conference_is_tried_again_from_the_notice(app, site):
    paste(app, "CVPR 2021")
    enter(app, "CVPR 2021 could not be downloaded")
    site.routes[anthology_path("cvpr", 2021)] = collection(3)
    app.take_offer("Try again")
    app.notice("CVPR 2021: 3 added")


def test_files_that_were_added_together_are_undone_and_redone_together(app, tmp_path):
    app.press("s")
    files = [
        samples.write_jsonl(tmp_path / f"{seed}.jsonl", samples.records(2, seed)) for seed in (1, 2)
    ]
    drop(app, *files)
    app.notice("2.jsonl: 2 added")
    app.press("Ctrl+Z")
    assert (len(app.ids), app.stored(1).starred) == (12, True)
    assert all(file.name in app.notices.text.text() for file in files)
    app.press("Ctrl+Shift+Z")
    assert len(app.ids) == 16
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (len(app.ids), app.stored(1).starred) == (12, False)


def test_a_notice_names_what_did_not_come_in_and_has_four_links_at_most(app, tmp_path):
    (folder := tmp_path / "pdfs").mkdir()
    for number, title in enumerate(("Lamps on Every Cliff", "Sounding the Shallow Estuaries")):
        pdfs.write(folder / f"{number}.pdf", [pdfs.front(title)])
    for name in ("torn.pdf", "worn.pdf"):
        (folder / name).write_bytes(b"%PDF-1.4 " + name.encode())
    drop(app, folder)
    app.notice("2 added")
    assert "torn.pdf" in app.notices.text.text().splitlines()[1]
    assert [each.text() for each in app.notices.offers][::3] == ["Show", "More…"]
    app.take_offer("Remove from My papers")
    assert app.workspace.session.search("is:mine") == []


def test_zotero_is_found_from_a_folder_near_it_and_any_other_is_refused(app, tmp_path, monkeypatch):
    monkeypatch.setattr("reader.formats.zotero_folder.usual_folder", lambda: None)
    ZoteroFolder(tmp_path / "moved" / "Zotero").item("Lamps on Every Cliff")
    for name in ("moved/Zotero/storage", "Downloads"):
        (tmp_path / name).mkdir(exist_ok=True)
    for near in ("moved", "moved/Zotero/storage"):
        pick_file(tmp_path / near)
        app.do("import_zotero")
        box = looked(app)
        assert [each.source for each in box.found.ticked()] == [tmp_path / "moved" / "Zotero"]
        box.reject()
        app.activate()
    pick_file(tmp_path / "Downloads")
    app.do("import_zotero")
    assert app.dialog().windowTitle() == "No Zotero library here"


def test_the_button_stays_the_default_after_a_click_on_look_up(app, site):
    box = paste(app, "Sorting Pebbles")
    box.confirm.setFocus()
    app.click(box.confirm)
    assert looked(app).confirm.isDefault()


def test_the_window_asks_before_it_closes_on_a_download(app, site):
    site.routes[anthology_path("cvpr", 2023)] = trickle()
    paste(app, "CVPR 2023")
    app.confirm()
    when_modal(QDialog, QDialog.reject)
    assert not app.window.close()
    assert any(task.lane == "user" for task in app.tasks.queue)
    when_modal(QDialog, QDialog.accept)
    assert app.window.close()


def test_a_paper_by_hand_takes_a_wide_year_and_is_shown_from_a_page_without_its_row(app):
    app.do("show_highlighted")
    app.press("Ctrl+N")
    fields = app.dialog().fields
    fields["title"].insert("Lamps on Every Cliff")
    fields["year"].insert(" ２０２２年")
    app.confirm()
    app.wait(lambda: app.current == 13)
    assert (app.listing.request.view.key, app.listing.paper.year) == ("mine", 2022)
