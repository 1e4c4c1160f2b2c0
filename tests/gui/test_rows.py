"""The list's reasons and sections, and what the window says around a question's answer."""

import pytest
from PySide6.QtCore import Qt

from reader import Library
from reader.discover import update_model
from reader.gui.papers.captions import heading_of
from reader.markup.paper_links import SCHEME
from reader.search import update_index
from tests import pdfs, samples
from tests.discover.shelves import papers

pytestmark = pytest.mark.slow

QUESTION = "what dough does to the flour in an oven"
WITH_PDF, STRANGER = 1, 2


@pytest.fixture
def app(launch, store, tmp_path):
    samples.add(store, pdfs.record(), *samples.records(2), *papers(28))
    with Library.open(store.paths.folder) as library:
        library.attach(WITH_PDF, pdfs.write(tmp_path / "a.pdf"))
    update_index(store.paths.folder)
    update_model(store.paths.folder, with_map=False)
    app = launch()
    app.wait(lambda: app.workspace.has_model)
    app.settle()
    return app


def heading_over(app, paper_id):
    model = app.listing.model
    above = [row for row in model.headings if row <= model.row_of(paper_id)]
    return heading_of(model.headings[max(above)], model.kinds)[0] if above else ""


def go_by_link(app, paper_id):
    app.note_link_clicked.emit(f"{SCHEME}{paper_id}")
    app.settle()


@pytest.mark.parametrize("keys", [("Shift+L",), ("s", "Ctrl+3"), ("l",)])
def test_only_the_selected_row_says_why_and_no_row_moves(app, keys):
    app.search("dough flour")
    app.press(*keys)
    table, row = app.list_pane.table, app.listing.row
    first, second = app.ids[row : row + 2]
    places = [table.verticalHeader().sectionPosition(each) for each in range(len(app.ids))]

    def shows_reason(paper_id):
        index = app.listing.model.index(app.ids.index(paper_id))
        app.wait(lambda: index.data(Qt.ItemDataRole.AccessibleDescriptionRole))
        reason = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
        return app.row_texts(paper_id)[-1][:12] == reason[:12]

    assert (shows_reason(first), shows_reason(second)) == (True, False)
    app.press("j")
    assert (shows_reason(first), shows_reason(second)) == (False, True)
    assert places == [table.verticalHeader().sectionPosition(each) for each in range(len(app.ids))]


@pytest.mark.parametrize(
    ("text", "row", "heading"),
    [
        ("dough flour", 1, "Exact matches"),
        ("dough flour", -1, "Related"),
        ("zebrafish", 0, "In the full text"),
        (QUESTION, 3, "Closest matches"),
    ],
)
def test_a_paper_that_the_search_did_not_find_stands_apart(app, text, row, heading):
    app.search(text)
    listed = app.ids
    app.listing.move_to(row % len(listed))
    go_by_link(app, STRANGER)
    assert (app.current, heading_over(app, STRANGER)) == (STRANGER, "Outside this search")
    assert heading_over(app, listed[row]) == heading
    app.press("s")
    assert (app.current, heading_over(app, STRANGER)) == (STRANGER, "Outside this search")
    app.press("Backspace")
    assert (app.ids, app.current) == (listed, listed[row])


def test_undo_returns_a_paper_to_its_own_section(app):
    app.press("Ctrl+2")
    app.search("dough flour")
    first, seen = app.current, set()
    app.press("r", "End")
    app.listing.rearranged.connect(lambda: first in app.ids and seen.add(heading_over(app, first)))
    app.press("Ctrl+Z")
    assert (app.current, seen) == (first, {""})


def test_a_new_match_does_not_join_the_related_papers_that_the_cursor_is_in(app, store):
    app.search("dough flour")
    app.do("sort_changed")
    app.press("Shift+L", "j")
    current = app.current
    with Library.open(store.paths.folder) as library:
        library.set_note(STRANGER, "Dough and flour.")
    app.wait(lambda: STRANGER in app.ids)
    assert (app.current, heading_over(app, STRANGER)) == (current, "")


def test_the_answer_to_a_question_is_not_called_a_miss(app):
    app.search(QUESTION)
    assert heading_over(app, app.current) == "Closest matches"
    assert app.status.summary.text().startswith(f"{len(app.ids)} closest matches")
    app.do("related")
    assert app.list_pane.empty.heading.text() == "No paper has every word"
    app.click(app.list_pane.empty.focusProxy())
    assert app.related
