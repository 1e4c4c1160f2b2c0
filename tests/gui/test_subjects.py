"""Related papers, Chinese terms, interests, and searching before there is an index."""

import threading

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from reader.discover import update_model
from reader.gui.map.scene import scene_for
from reader.records.paper import Record
from reader.search import Searcher, full_text, update_index
from reader.session import Session
from reader.session.finder import Finder
from tests import samples
from tests.discover.shelves import BREAD, CORAL, papers
from tests.gui.driver import point_in

pytestmark = pytest.mark.slow

GLOSSED = Record(title="A Plain Paper", abstract="Federated learning of tidal sorting is slow.")


@pytest.fixture
def app(launch, store):
    samples.add(store, GLOSSED, *papers(28))
    update_index(store.paths.folder)
    update_model(store.paths.folder)
    app = launch()
    app.wait(lambda: app.workspace.has_model)
    app.settle()
    return app


def exact(app):
    return app.listing.found.ids.tolist()


def test_related_papers_come_later_and_move_nothing(app, monkeypatch):
    may_answer, with_related = threading.Event(), Finder.with_related

    def slowly(finder, found):
        assert may_answer.wait(30)
        return with_related(finder, found)

    app.press("/")
    app.type("dough flou")
    monkeypatch.setattr(Finder, "with_related", slowly)
    app.type("r\n", settle=False)
    app.wait(lambda: app.listing.is_current and app.list_pane.table.hasFocus())
    app.press("j", "j", "j", "j", "j", settle=False)
    app.wait(lambda: app.listing.row == 5)
    table = app.list_pane.table
    before = (app.ids, app.current, table.rowViewportPosition(5))
    assert not app.related
    may_answer.set()
    app.settle()
    assert (app.ids[: len(before[0])], app.current, table.rowViewportPosition(5)) == before
    assert {app.stored(each).venue for each in app.related} == {BREAD}
    assert app.ids == Session(app.workspace.session.store).search("dough flour") + app.related


def test_no_search_waits_for_related_papers(app, monkeypatch):
    has_begun, may_answer = threading.Event(), threading.Event()

    def stuck(finder, found):
        has_begun.set()
        may_answer.wait(120)
        return found

    monkeypatch.setattr(Finder, "with_related", stuck)
    app.search_box.setText("dough")
    app.wait(has_begun.is_set)
    app.search_box.setText("tidal")
    app.wait(lambda: app.ids == [1])
    may_answer.set()


def test_the_section_is_marked_and_the_selected_row_says_why(app):
    app.search("dough flour")
    count, table = len(exact(app)), app.list_pane.table
    assert f"{count} exact matches  ·  {28 - count} related" in app.status.summary.text()
    assert table.rowHeight(count) > table.rowHeight(count + 1) == table.rowHeight(count - 1)
    app.press("Shift+L")
    assert app.current == app.related[0]
    app.wait(lambda: any("About " in text for text in app.row_texts(app.current)))
    assert app.page.reason.text().startswith("Related  ·  About ")
    app.click(table.viewport(), QPoint(10, table.rowViewportPosition(count) + 12))
    assert not app.stored(app.current).starred  # the heading has no star
    listed = app.ids
    app.press("s")
    assert (app.ids, app.listing.row) == (listed, count)
    app.press("Ctrl+L")
    assert table.rowHeight(count) == table.rowHeight(0)


def test_select_all_and_export_say_which_section(app):
    app.search("dough flour")
    app.press("Ctrl+A")
    assert app.listing.selected_ids() == exact(app)
    assert "Selected the exact matches" in app.status.hint.text()
    app.press("Ctrl+A")
    assert app.listing.selected_ids() == app.ids
    app.press("Shift+L", "Ctrl+A")
    assert app.listing.selected_ids() == app.related
    app.do("export")
    scopes = {button.text(): ids for button, ids in app.dialog().scopes.items()}
    assert scopes[f"The exact matches ({len(exact(app))})"] == exact(app)
    assert scopes["Exact and related papers (28)"] == app.ids


def test_a_saved_sentence_lists_its_related_papers_and_counts_none(app):
    app.search("what dough does to the flour in an oven")
    listed = app.ids
    assert listed == app.related != []
    app.press("Ctrl+D")
    app.dialog()
    app.type("Bread")
    app.confirm()
    app.press("Ctrl+L")
    app.show("Bread")
    assert app.related == listed
    app.wait(lambda: app.count("Bread") == 0)


def test_a_view_binds_and_a_held_row_keeps_its_section(app):
    app.press("Ctrl+2")
    app.search("dough flour")
    app.press("Shift+L")
    first, count = app.current, len(app.related)
    app.press("r")
    assert (first in app.ids, len(app.related)) == (False, count - 1)


def test_related_papers_can_be_turned_off(app):
    app.search("dough flour")
    app.do("related")
    assert (app.ids, app.related) == (exact(app), [])
    app.do("related")
    assert app.related


def test_a_chinese_query_shows_its_meaning_and_takes_new_terms(app):
    app.search("联邦学习")
    assert (exact(app), app.list_pane.correction.text()) == ([1], "联邦学习 → federated learning")
    app.search("潮汐")
    assert app.list_pane.correction.text() == "潮汐 → not in the glossary"
    app.do("glossary")
    dialog = app.dialog()
    app.type("tidal")
    dialog.confirm.click()
    assert dialog.problem.text().startswith("Line 1 needs English")
    app.type(" = 潮汐")
    app.confirm()
    assert exact(app) == [1]
    app.press("Ctrl+Z")
    assert exact(app) == []


def hover(view, words):
    QToolTip.showText(QPoint(), "nothing")
    point = point_in(view, words)
    event = QHelpEvent(QEvent.Type.ToolTip, point, view.viewport().mapToGlobal(point))
    QApplication.sendEvent(view.viewport(), event)
    return QToolTip.text()


def test_terms_are_glossed_in_the_chinese_interface_or_on_request(app):
    assert "联邦学习" not in hover(app.page.abstract, "learning")
    app.do("language_zh_CN")
    app.wait(lambda: app.actions["glosses"].isChecked() and app.current)
    app.activate()
    assert "Federated learning　联邦学习" in hover(app.page.abstract, "learning")
    QToolTip.showText(QPoint(), "nothing")
    app.page.abstract.select_range(0, len("Federated learning"))
    app.wait(lambda: "联邦学习" in QToolTip.text())
    app.do("glosses")
    assert "联邦学习" not in hover(app.page.abstract, "learning")


def test_for_you_narrows_to_an_interest_and_tells_its_yield(app):
    for subject in ("coral", "bread"):
        app.search(subject)
        app.press("s")
    app.press("Ctrl+L", "Ctrl+3")
    assert {app.stored(each).venue for each in app.ids[:10]} == {CORAL, BREAD}
    app.press("i")
    app.choose(BREAD)
    app.activate()
    assert [app.stored(each).venue for each in app.ids] == [BREAD] * 27
    assert "in the last" not in app.status.summary.text()
    app.press("x", "r", "j", "s", "j", "x", "j")
    assert "1 star in the last 6" in app.status.summary.text()
    app.press(*["x"] * 20, "s")
    assert "2 stars in the last 24" in app.status.summary.text()
    app.press("Ctrl+Z")
    assert "1 star in the last 24" in app.status.summary.text()
    app.press("i")
    app.choose("All interests")
    assert CORAL in {app.stored(each).venue for each in app.ids}


def test_topics_follow_the_trash(app):
    app.wait(lambda: any(CORAL in name for name in app.workspace.topics))
    app.search("coral")
    app.press("Ctrl+A", "Del")
    app.wait(lambda: not any(CORAL in name for name in app.workspace.topics))


def test_a_library_without_an_index_is_searched_in_steps(launch, store, monkeypatch):
    monkeypatch.setattr(full_text, "MOST_READ_UNASKED", 60)
    monkeypatch.setattr(full_text, "_PAPERS_PER_STEP", 60)
    monkeypatch.setattr(Session, "chores", lambda session: [])
    monkeypatch.setattr(Searcher, "warm_up", lambda searcher: None)
    monkeypatch.setattr("reader.gui.commands.upkeep.ascii_lowercase", "")
    samples.add(store, *(Record(title=f"Moss {number}") for number in range(300)))
    app, seen = launch(), []

    def note():
        if app.listing.request.text:
            seen.append((len(app.ids), app.current, app.list_pane.correction.text()))

    app.listing.rearranged.connect(note)
    app.search_box.setText("moss")
    app.settle()
    assert seen[0] == (60, 241, "Still searching 240 more papers…")
    assert seen[-1] == (300, 241, "")
    assert {current for _, current, _ in seen} == {241}


def test_the_map_numbers_topics_as_the_sidebar_does(app):
    with Session.of_window(app.workspace.folder) as session:
        finder = session.finder
        largest, members = next(iter(session.discovery.topics().items()))
        session.set_trashed(members[1:].tolist(), True)
        scene = scene_for(session, finder.find(app.listing.request))
        assert scene.names == finder.topics()
        assert scene.names[0] != largest
        assert scene.names[scene.topic[scene.ids == members[0]][0]] == largest


def test_progress_counts_the_related_papers_too(app):
    app.search("dough flour")
    count = len(app.related)
    app.press("Ctrl+A", "r")
    assert app.listing.found.progress == (28 - count, 28)
    assert f"{count} to go" in app.status.summary.text()


def test_related_papers_wait_for_a_model_that_knows_most_of_the_library(app, store, monkeypatch):
    monkeypatch.setattr(Session, "chores", lambda session: [])
    samples.add(store, *samples.records(200))
    app.wait(lambda: len(app.ids) > 200)
    app.search("dough flour")
    assert (app.related, app.ids) == ([], exact(app))
    assert "related papers will follow" in app.status.summary.text()
    update_model(store.paths.folder, with_map=False)
    app.workspace.look_for_model()
    app.wait(lambda: app.related)
    assert "will follow" not in app.status.summary.text()


def test_tagging_with_the_querys_words_moves_no_row(app, monkeypatch):
    monkeypatch.setattr(app.workspace, "look_for_model", lambda: None)  # a new one ranks afresh
    app.search("dough flour")
    listed = (app.ids, app.related)
    for row in (len(exact(app)) - 1, len(app.ids) - 1):
        app.listing.move_to(row)
        app.press("t")
        app.type("dough flour\n\n")
        assert (app.ids, app.related) == listed
    app.press("Home", "j", "Del")
    app.press("Ctrl+Z")
    assert (app.ids, app.related) == listed
    app.press("Ctrl+L")
    app.search("dough flour")
    assert listed[1][-1] in exact(app)


def test_going_to_the_related_papers_waits_for_them(app):
    with app.holding_up(app.workspace.slow_finder):
        app.search_box.setText("dough flour")
        app.wait(lambda: app.listing.is_current)
        app.press("Shift+L", settle=False)
        assert not app.related
    app.wait(lambda: app.current == app.related[0])


def test_better_matches_that_arrive_during_a_search_join_below_the_cursor(app, store):
    app.search("dough")
    app.press("j", "j", "j")
    seen = app.ids[:4]
    samples.add(store, Record(title="Dough Dough Dough Dough Dough", abstract="Dough. " * 20))
    app.workspace.look_for_changes()
    app.settle()
    ranked = app.workspace.session.search("dough")
    assert (new := max(ranked)) in ranked[:4]
    assert (app.ids[:5], app.listing.row) == ([*seen, new], 3)
    app.press("k", "s")
    assert app.ids[:5] == [*seen, new]
