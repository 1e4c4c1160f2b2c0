"""A search for the user's own words: its rows, the detail pane, and the notes of tags."""

import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel

from reader import Library
from reader.discover import update_model
from reader.gui.papers import excerpts
from reader.records.paper import Highlight, Paper, Record, Rect
from reader.search import marker_for
from reader.session import views
from tests import samples
from tests.discover.shelves import papers

pytestmark = pytest.mark.slow

FILLER = "Nothing else of interest happens here. "
ENDING = "At last the quokka estimator settles."
LINES = "\n\n".join([FILLER] * 40)
UNTOUCHED, OWN = 1, 2
IN_PDF = {"page": 2, "pdf": "0" * 64, "rects": (Rect(2, 1.0, 1.0, 9.0, 9.0),)}


@pytest.fixture
def library(store):
    with Library.open(store.paths.folder) as opened:
        yield opened


def launch_with(launch, store, **own):
    title = "A title that is long enough to need both of the lines that a row can give it " * 2
    samples.add(
        store,
        Record(title="The quokka estimator revisited", abstract=ENDING * 3, authors=["Ilo Tarsk"]),
        Record(title=title, authors=["Ilo Tarsk"], **{"abstract": FILLER * 9, **own}),
    )
    app = launch()
    app.show("All papers")
    return app


def marked_in(widget):
    """The words that the labels in a widget show as matches."""
    found = []
    for label in widget.findChildren(QLabel):
        if label.isVisibleTo(widget) and "<span" in (source := QLabel.text(label)):
            document = QTextDocument()
            document.setHtml(source)
            assert document.toPlainText() == label.text()
            found += [piece.split(">")[-1] for piece in source.split("</span>")[:-1]]
    return found


def marked_in_view(rendered):
    room = rendered.viewport().height()
    return [
        rendered.plain[mark.start : mark.end]
        for mark in rendered._marks
        if 0 <= rendered.lines_of(mark.start, mark.end)[0].top() < room
    ]


@pytest.mark.parametrize(
    "own",
    [
        {"abstract": FILLER * 9 + ENDING, "highlights": [Highlight(FILLER * 9 + ENDING)]},
        {"highlights": [Highlight(FILLER * 40 + ENDING, **IN_PDF)]},
        {"highlights": [Highlight("interest", comment=f"<b>{FILLER * 9}</b> {ENDING}")]},
    ],
    ids=["abstract", "PDF", "comment"],
)
def test_words_near_the_end_of_a_long_highlight(launch, store, own):
    app = launch_with(launch, store, tags=["one", "two"], **own)
    app.search("quokka settles")
    assert app.ids == [OWN, UNTOUCHED]
    shown = app.row_texts(OWN)[-1]
    assert "quokka" in shown and "settles" in shown
    assert marked_in(app.page.highlights) == ["quokka", "settles"]
    above = app.detail.found_highlights
    assert above.isVisible() == ("abstract" not in own)
    assert marked_in(above) == ["quokka", "settles"] * above.isVisible()
    app.press("Ctrl+L")
    assert (marked_in(app.page.highlights), above.isVisible()) == ([], False)


@pytest.mark.parametrize("length", [1, 20], ids=["long", "too long to render whole"])
def test_a_note_is_shown_at_its_match(launch, store, length):
    app = launch_with(launch, store, note=f"{LINES * length}\n\n- A **quokka**!\n\n{LINES}")
    app.search("quokka")
    assert app.row_texts(OWN)[-2] == "Your note"
    assert app.row_texts(OWN)[-1].startswith("A quokka!")
    rendered = app.detail.marks_panel.note.rendered
    app.wait(lambda: marked_in_view(rendered) == ["quokka"])
    rendered.clicked.emit(rendered.plain.index("quokka") + 3)
    editor = app.detail.marks_panel.note.editor
    assert editor.text()[editor.textCursor().position() :].startswith("kka**")


def test_a_related_row_shows_the_note_that_it_is_listed_for(launch, store, library):
    samples.add(store, *papers(12))
    library.set_note(30, f"{LINES}\n\nThe quokka estimator settles.")
    update_model(store.paths.folder, with_map=False)
    app = launch()
    app.wait(lambda: app.workspace.has_model)
    app.show("All papers")
    app.search("the paper in which a quokka estimator settles in the oven at night")
    app.wait(lambda: 30 in app.related)
    assert app.ids[0] == 30 and "quokka estimator" in app.row_texts(30)[-1]


def test_a_row_shows_the_text_that_says_most_of_why_it_is_listed():
    marks = [Highlight("Pebbles sink"), Highlight("Other", comment="Pebbles sink in tides")]
    paper = Paper(id=1, title="A", abstract="Tides sort the sand.", highlights=marks)

    def shown(query, note):
        marker = marker_for(query)
        match = excerpts.own_match(paper, note, marker)
        return match and match.outweighs(paper.abstract, marker) and match.name

    assert shown("pebbles tides", "On pebbles") == "Your comment"
    assert shown("note:pebbles", "On pebbles") == shown("sand gravel", "Gravel") == "Your note"
    assert not shown("sort sand", "Sand")
    assert not shown("the sand", "The end")
    assert not shown("note:pebbles", "")


@pytest.mark.parametrize("view", [views.ALL, views.of_author("Ilo Tarsk")], ids=["all", "author"])
@pytest.mark.parametrize("order", ["relevance", "year"])
def test_a_star_moves_no_row(launch, store, view, order):
    same = {"abstract": ENDING, "authors": ["Ilo Tarsk"], "year": 2025}
    names = ("Tides", "Harbours", "Barges")
    samples.add(store, *(Record(title=n, **same | {"abstract": f"{ENDING} {n}"}) for n in names))
    app = launch()
    app.listing.set_view(view)
    app.listing.set_order(order)
    app.search("quokka " * (view == views.ALL))
    app.press("J", "J", "S")
    assert (app.ids, app.stored(3).mine) == ([1, 2, 3], True)
    app.search("estimator")
    assert app.ids == ([3, 1, 2] if order == "relevance" else [1, 2, 3])


def found_notes(app):
    notes = app.list_pane.found_notes
    return [(each.tag, each.sentence) for each in notes.rows if each.isVisible()] if notes else []


@pytest.fixture
def noted(app, library):
    library.add_tags([2, 3], ["meeting"])
    library.set_tag_note("meeting", f"{LINES}\n\n- First this. {ENDING} Then that.\n\n{LINES}")
    app.workspace.look_for_changes()
    app.show("All papers")
    return app


@pytest.mark.parametrize("way", ["key", "Enter", "mouse"])
def test_a_tags_note_is_found_with_its_sentence_and_leads_there(noted, way):
    app = noted
    assert app.list_pane.found_notes is None
    app.press("/")
    app.search_box.setText("note:quokka" if way == "key" else "quokka")
    app.settle()
    assert (app.ids, found_notes(app)) == ([], [("meeting", ENDING)])
    assert app.list_pane.empty.heading.text() == "Only in a tag’s note"
    if way == "mouse":
        app.click(app.list_pane.found_notes.rows[0])
    else:
        app.press(*(["Down", "Shift+N"] if way == "key" else ["Return"]))
    assert (app.listing.request.view.tag, app.ids, found_notes(app)) == ("meeting", [2, 3], [])
    app.wait(lambda: marked_in_view(app.list_pane.tag_note.note.rendered) == ["quokka"])
    app.press("Backspace")
    assert found_notes(app) == [("meeting", ENDING)]


def test_a_found_note_follows_edits_renames_and_undo(noted, library):
    app = noted
    app.press("/")
    app.type("quokka")
    for change, expected in (
        (lambda: library.set_tag_note("meeting", "A quokka."), [("meeting", "A quokka.")]),
        (lambda: library._session.rename_tag("meeting", "past"), [("past", "A quokka.")]),
        (lambda: library.set_tag_note("past", "Gone."), []),
        (library.undo, [("past", "A quokka.")]),
    ):
        change()
        app.workspace.look_for_changes()
        app.wait(lambda expected=expected: found_notes(app) == expected)


def test_many_notes_are_chosen_from_a_list(noted, library):
    app = noted
    for name in ("plan", "thesis"):
        library.add_tags([4], [name])
        library.set_tag_note(name, "Another quokka")
    app.workspace.look_for_changes()
    app.press("/")
    app.type("quokka")
    assert len(found_notes(app)) == 2
    app.click(app.list_pane.found_notes.more)
    app.dialog()
    app.type("thes\n")
    app.wait(lambda: app.listing.request.view.tag == "thesis")


def test_in_a_tags_view_its_note_is_marked_and_not_repeated(noted):
    noted.show("meeting")
    noted.search("quokka")
    assert (found_notes(noted), noted.listing.request.text) == ([], "quokka")
    noted.wait(lambda: marked_in_view(noted.list_pane.tag_note.note.rendered) == ["quokka"])
