"""Follows in the window, against a stand-in for arXiv."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from reader.session import Session
from reader.system import processes
from tests import samples
from tests.archive import Archive
from tests.gui.driver import point_in
from tests.server import ARXIV_PATH, offline, reply, serving, trickle
from tests.sources.samples import archive


@pytest.fixture
def arxiv():
    return Archive()


@pytest.fixture(autouse=True)
def site(arxiv, monkeypatch):
    with serving({ARXIV_PATH: arxiv}) as server:
        server.use(monkeypatch)
        yield server


@pytest.fixture(autouse=True)
def no_waits(monkeypatch):
    """A refresh runs in a child process, which would sleep between requests and retries."""
    haste = "from reader.sources import arxiv_rate, web; web.sleep = arxiv_rate.sleep = bool"
    start, _, entry = processes._BOOTSTRAP.rpartition("; ")
    monkeypatch.setattr(processes, "_BOOTSTRAP", f"{start}; {haste}; {entry}")


def labels(app):
    return [entry.label for entry in app.sidebar.entries]


def is_refreshing(app):
    return any(task.lane == "refresh" for task in app.tasks.queue)


def test_without_follows_there_is_no_view_and_no_request(app, site):
    app.window.commands.follows.refresh_if_due()
    app.settle()
    assert ("New" in labels(app), is_refreshing(app), site.requests) == (False, False, [])
    app.press("Ctrl+5")
    assert app.list_pane.empty.heading.text() == "Nothing followed yet"


@pytest.mark.slow
def test_a_category_is_followed_ranked_and_cleared(app, arxiv):
    for record in samples.records(3, seed=1):
        arxiv.announce(1, record.title, abstract=record.abstract)
    app.press("j", "s")  # a paper on bandits
    app.do("follows")
    dialog = app.dialog()
    app.type("ti:(a\n")
    assert "without its partner" in dialog.problem.text()
    dialog.field.clear()
    app.type("cs.lg\n")
    app.wait(lambda: app.workspace.overview.has_new and not is_refreshing(app))
    assert dialog.rows.topLevelItem(0).text(1).startswith("Checked")
    dialog.close()
    app.activate()
    assert app.current == 2
    app.wait(lambda: 14 in app.workspace.session.store.present([14]) and app.count("New") == 3)
    with Session.open(app.workspace.folder) as session:
        session.recommend()
    app.show("New")
    assert app.ids[0] == 14
    app.wait(lambda: "Like your starred" in app.page.reason.text())
    assert app.page.reason.text().startswith("From cs.LG  ·  ")
    assert app.row_texts(14)[-1].startswith("From cs.LG")
    app.press("s")
    app.search("diffusion")
    app.window.commands.follows.tools.clear.click()
    app.press("Ctrl+L")
    assert app.ids == [14]
    app.press("Ctrl+Z")
    assert sorted(app.ids) == [13, 14, 15]


@pytest.mark.slow
def test_an_author_is_followed_from_their_name_and_comes_first(app, store, arxiv):
    arxiv.announce(2, authors=["Zoë Drábková"], category="cs.CV")
    arxiv.announce(1)
    arxiv.announce(1)
    authors = app.page.heading.authors
    point = point_in(authors, "Drábková")
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, authors.mapToGlobal(point))
    QApplication.sendEvent(authors.viewport(), event)
    app.choose("Follow “Zoë Drábková”")
    app.activate()
    app.wait(lambda: app.workspace.overview.has_new and not is_refreshing(app))
    Session(store).follow("cs.LG")
    app.press("F5")
    app.wait(lambda: len(app.ids) == 15)
    app.press("Ctrl+5")
    assert app.ids == [13, 15, 14]
    app.press("Shift+A")
    app.dialog()
    app.press("Return")
    app.activate()
    assert [each.name for each in app.workspace.overview.follows] == ["cs.LG"]


@pytest.mark.slow
def test_the_daily_refresh_moves_nothing_and_outlasts_a_restart(launch, store, arxiv, site):
    samples.add(store, *samples.records(5))
    Session(store).follow("cs.LG")
    arxiv.announce(1)
    app = launch()
    app.press("j", "s", "n")
    app.type("half a")
    typed_in = QApplication.focusWidget()
    app.wait(lambda: len(app.ids) == 6 and not is_refreshing(app))
    assert (app.current, QApplication.focusWidget(), app.notices.isVisible()) == (
        2,
        typed_in,
        False,
    )
    app.wait(lambda: app.workspace.overview.undo == "Edit the note")
    app.quit()
    app = launch()
    app.window.commands.follows.refresh_if_due()
    app.settle()
    assert (is_refreshing(app), len(site.requests)) == (False, 1)


@pytest.mark.slow
def test_being_offline_is_only_a_status(launch, store, monkeypatch):
    offline().use(monkeypatch)
    Session(store).follow("cs.LG")
    app = launch()
    app.show("New")
    trouble = app.window.commands.follows.tools.trouble
    app.wait(trouble.isVisible)
    assert "cannot be reached" in trouble.text()
    assert not (app.notices.isVisible() or QApplication.activeModalWidget())


@pytest.mark.slow
def test_a_failure_stays_on_show_until_that_follow_comes_through(launch, store, arxiv):
    arxiv.fault = lambda asked: "cs.LG" in asked["search_query"] and reply(status=404)
    arxiv.announce(1, category="cs.AI")
    Session(store).follow("cs.LG")
    app = launch()
    app.show("New")
    trouble = app.window.commands.follows.tools.trouble
    app.wait(trouble.isVisible)
    Session(store).follow("cs.AI")
    app.window.commands.follows.refresh_if_due()
    app.wait(lambda: app.ids == [1] and not is_refreshing(app))
    assert trouble.isVisible() and trouble.text().startswith("“cs.LG” was not refreshed")
    app.quit()
    app = launch()
    app.show("New")
    trouble = app.window.commands.follows.tools.trouble
    assert trouble.isVisible() and "did not finish" in trouble.text()
    arxiv.fault = None
    app.press("F5")
    app.wait(lambda: not is_refreshing(app))
    assert not trouble.isVisible()


@pytest.mark.slow
def test_a_slow_refresh_holds_up_neither_imports_nor_indexing(launch, store, site, tmp_path):
    site.routes[ARXIV_PATH] = trickle(piece=b" " * 100)
    Session(store).follow("cs.LG")
    app = launch()
    app.wait(lambda: site.requests)
    file = samples.write_jsonl(tmp_path / "more.jsonl", samples.records(3))
    app.window.commands.imports.import_files([file])
    app.notice("3 added")
    app.wait(lambda: not store.db.table("index_queue").count)
    assert (is_refreshing(app), len(site.requests)) == (True, 1)


@pytest.mark.slow
def test_abstracts_are_fetched_for_the_selection(launch, store, site):
    ids = ["2401.00001", "2401.00002", "2401.00003"]
    samples.add(store, *(samples.Record(title=f"Listed {each}", arxiv_id=each) for each in ids))
    site.routes[ARXIV_PATH] = archive(ids)
    app = launch()
    app.press("Shift+J")
    app.do("fetch_abstracts")
    app.notice("2 updated")
    assert [bool(app.stored(i).abstract) for i in (1, 2, 3)] == [True, True, False]
