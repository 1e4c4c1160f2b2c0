"""References in the window: on a paper's page, in their dialog, and in Cited by my papers."""

import pytest
from PySide6.QtCore import QPoint

from reader import Library
from tests import citing_papers, pdfs, samples, server
from tests.citing_papers import DREDGING, ESTUARIES, LANTERNS, SENTENCES
from tests.sources.services import as_json

pytestmark = pytest.mark.slow
LEDGER, BUOYS = "A ledger for every berth", "Counting buoys in thick fog"


@pytest.fixture
def app(launch, store, tmp_path):
    """Papers 1 and 2 cite paper 3 and a ledger. Paper 2 also cites paper 4 and buoys."""
    samples.add(store, pdfs.record(arxiv_id="2501.01234"), DREDGING, ESTUARIES, LANTERNS)
    with Library.open(store.paths.folder) as library:
        library.attach(1, citing_papers.write(tmp_path / "a.pdf"))
        cited = ("buoys", "lanterns", "ledger", "estuaries")
        library.attach(2, citing_papers.write(tmp_path / "b.pdf", DREDGING, cited))
        library.add_tags([1], ["tides"])
    app = launch()
    app.wait(lambda: app.workspace.session.graph.citing(3) == {1, 2} and not app.tasks.queue)
    return app


def from_pdfs(app):
    app.wait(lambda: app.window.commands.references.from_pdfs)
    return app.window.commands.references.from_pdfs


def listed(table):
    return [row.work.paper_id or row.work.title for row in table.works.rows]


def press_button(app, table, row):
    app.wait(lambda: row in table.painter.cards)
    button = table.painter.cards[row].button
    app.click(table.viewport(), button.center() + QPoint(0, table.rowViewportPosition(row)))


def test_the_strip_shows_the_figures_and_leads_to_them(app):
    parts = from_pdfs(app)
    first = parts.strip.thumbnails[0]
    app.wait(lambda: first.isVisible() and not first.image.isNull())
    assert parts.references.text() == "2 references, 1 in your library"
    app.press("j", "j")
    assert not (parts.strip.isVisible() or parts.references.isVisible())
    app.press("k")
    app.wait(first.isVisible)
    app.click(first)
    app.wait(lambda: app.detail.is_reading and app.detail.reader.canvas.page == 2)
    assert app.detail.reader.paper.id == 2


def test_a_paper_without_a_pdf_shows_who_cites_it_and_leads_to_the_sentence(app):
    citing = from_pdfs(app).citing
    app.press("j", "j")
    app.wait(citing.isVisible)
    assert (citing.heading.text(), listed(citing.table)) == ("Cited in 2 of my PDFs", [2, 1])
    app.click(citing.table.viewport(), QPoint(40, 12))
    app.wait(lambda: app.detail.is_reading and app.detail.reader.selection)
    assert app.detail.reader.selection.words() == f"{SENTENCES['estuaries']} [4]."
    assert app.current == 2
    app.press("Esc", "Esc")
    assert (app.current, app.detail.is_reading) == (3, False)


def test_references_are_starred_added_undone_and_opened_in_their_list(app):
    app.press("d")
    table = app.dialog().table
    app.wait(lambda: listed(table) == [3, LEDGER])
    app.press("s", "j", "s")
    assert app.workspace.session.search("is:starred") == [3]
    press_button(app, table, 1)
    app.wait(lambda: listed(table) == [3, 5])
    app.press("Ctrl+Z")
    app.wait(lambda: listed(table) == [3, LEDGER])
    app.press("k", "Return")
    app.activate()
    assert app.current == 3


def test_semantic_scholar_is_asked_only_on_request(app, monkeypatch):
    paper = {"paperId": "a1", "title": BUOYS, "authors": [{"name": "Ona Wick"}]}
    path = f"{server.S2_FOLDER}/graph/v1/paper/ARXIV:2501.01234/citations"
    replies = [server.reply(b"", 403), as_json({"data": [{"citingPaper": paper}]})]
    with server.serving({path: replies}) as site:
        site.use(monkeypatch)
        app.press("d")
        dialog = app.dialog()
        app.press("]")
        app.wait(lambda: "None of your PDFs" in dialog.absence.text())
        assert site.requests == []
        app.click(dialog.source)
        app.wait(lambda: "403" in dialog.absence.text())
        app.click(dialog.source)
        app.click(dialog.source)
        app.wait(lambda: listed(dialog.table) == [BUOYS])
    assert len(app.workspace.session.search("")) == 4
    app.press("Return")
    app.wait(lambda: listed(dialog.table) == [5])


def test_the_view_ranks_unread_papers_with_those_that_the_library_lacks(app):
    app.show("Cited by my papers")
    table = app.list_pane.cited
    assert (listed(table), app.current, table.hasFocus()) == ([3, LEDGER, 4, BUOYS], 3, True)
    app.press("j")
    page = app.window.commands.references.work_page
    app.wait(page.citing.isVisible)
    assert (app.current, page.title.text(), app.page.isVisible()) == (None, LEDGER, False)
    app.press("s", "r", "Del", "n")
    assert app.workspace.session.search("is:starred OR is:dismissed OR is:trashed") == []
    app.press("Return")
    app.wait(lambda: app.current == 5)
    assert (listed(table), page.isVisible()) == ([3, 5, 4, BUOYS], False)
    app.press("k", "r")
    app.wait(lambda: listed(table) == [5, 4, BUOYS])
    app.press("End", "Ctrl+1")
    assert (app.current, page.isVisible(), app.page.isVisible()) == (1, False, True)


def test_going_on_from_a_paper_passes_over_no_work(app):
    app.show("Cited by my papers")
    app.press("x")
    table = app.list_pane.cited
    app.wait(lambda: listed(table) == [LEDGER, 4, BUOYS])
    assert (table.current.work.title, app.current) == (LEDGER, None)


def test_a_work_that_the_library_lacks_is_dismissed_until_that_is_undone(app):
    app.show("Cited by my papers")
    table, mine = app.list_pane.cited, app.workspace.session.search("is:mine")
    app.press("j", "x")
    app.wait(lambda: listed(table) == [3, 4, BUOYS])
    assert (app.current, app.workspace.session.search("is:mine")) == (4, mine)
    app.press("Ctrl+Z")
    app.wait(lambda: LEDGER in listed(table))


def test_references_are_listed_starred_and_opened_beside_a_draft(app):
    app.show("tides")
    app.press("Ctrl+Shift+N", "Ctrl+J", "p")
    side = app.draft.side
    app.wait(lambda: side.reader.has_pages)
    app.press("d")
    table = app.dialog().table
    app.wait(lambda: listed(table) == [3, LEDGER])
    app.press("s")
    assert app.stored(3).starred
    app.press("Ctrl+Z")
    assert not app.stored(3).starred
    app.press("Return")
    assert (app.is_drafting, side.shown, side.paper.id) == (True, side.page, 3)


def test_the_view_narrows_to_a_tag_or_a_search_and_reopens(app, launch):
    app.show("tides")
    app.show("Cited by my papers")
    table = app.list_pane.cited
    assert listed(table) == [3, LEDGER]
    app.search("berth")
    assert (listed(table), app.current) == ([LEDGER], None)
    app.press("Ctrl+L")
    app.quit()
    again = launch()
    again.wait(lambda: again.list_pane.cited and again.list_pane.cited.hasFocus())
    again.press("Home", "j")
    assert again.list_pane.cited.current.work.title == LEDGER


def test_the_cursor_stays_on_a_work_through_the_reader_and_moves_in_focus_mode(app):
    app.show("Cited by my papers")
    app.press("j", "s")
    assert "Enter adds it" in app.status.hint.text()
    table, citing = app.list_pane.cited, app.window.commands.references.work_page.citing
    app.wait(citing.isVisible)
    app.click(citing.table.viewport(), QPoint(40, 12))
    app.wait(lambda: app.detail.is_reading and app.detail.reader.selection)
    app.press("Esc", "Esc")
    assert (table.current.work.title, app.current, table.hasFocus()) == (LEDGER, None, True)
    app.press("Esc", "f")
    assert (table.current.work.title, app.current) == (LEDGER, None)
    app.press("j")
    assert (app.current, app.page.hasFocus()) == (4, True)
    app.press("j")
    assert (table.current.work.title, app.current) == (BUOYS, None)
