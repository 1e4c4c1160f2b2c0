"""Room to read: the page, rows, the sidebar, notices and the palette."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QApplication, QLabel

from reader import Highlight
from reader.gui.chrome.sidebar_entries import entries
from reader.gui.papers import excerpts
from reader.records.paper import Record
from reader.search import marker_for
from reader.session import views
from reader.session.overview import Overview
from reader.system import paths
from tests import samples
from tests.gui.driver import point_in

FIRST = "Tide tables predict the sea level from a few harmonic terms."
SECOND = "We fit them to a century of readings from one harbour."
AUTHORS = ["Ada Quill", "Bo Renn", "Cy Sato", "Di Tamm", "Ed Uhl"]
LONG_TITLE = "Harmonic Tide Tables from a Century of Readings in One Harbour"


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def is_whole(widget):
    return QRegion(widget.rect()).subtracted(widget.visibleRegion()).isEmpty()


@pytest.fixture
def one(launch, store):
    def open_on(*others, **fields):
        usual = Record(title=LONG_TITLE, authors=AUTHORS, abstract=f"{FIRST} {SECOND}")
        samples.add(store, replace(usual, **fields), *others)
        app = launch()
        app.window.resize(1280, 800)
        app.window.panes.setSizes([200, 366, 712])
        app.settle()
        return app

    return open_on


@pytest.mark.slow
def test_a_long_abstract_shows_whole_and_a_long_note_takes_only_the_rest(one):
    app = one(abstract=f"{FIRST} {SECOND} " * 11, note="A line.\n" * 40)
    bench = app.detail.marks_panel
    shown = (app.page.heading.title, app.page.abstract, bench.note, bench.star)
    app.wait(lambda: all(map(is_whole, shown)))
    assert app.page.abstract.document().defaultFont().pixelSize() >= 15
    assert bench.note.height() >= bench.note.height_of_lines(3)


def test_a_long_note_leaves_room_for_the_highlights_under_a_short_abstract(one):
    app = one(note="A line.\n" * 40, highlights=[Highlight("sea level")])
    app.wait(lambda: is_whole(app.page.highlights))
    assert app.note.height() <= app.detail.height() / 4 + 1


@pytest.mark.slow
def test_in_focus_mode_the_note_and_highlights_stand_beside_the_abstract(one):
    app = one(note="Mine", highlights=[Highlight(FIRST)])
    app.press("f")
    abstract, highlights = app.page.abstract, app.page.highlights
    app.wait(lambda: place(app.note).left() > place(abstract).right())
    assert is_whole(highlights)
    assert place(highlights).left() > place(abstract).right()
    assert app.detail.marks_panel.height() == app.page.height()
    size = abstract.document().defaultFont().pixelSize()
    assert app.note.rendered.document().defaultFont().pixelSize() == size > 15
    app.press("f")
    app.wait(lambda: place(abstract).bottom() < place(highlights).top() < place(app.note).top())


@pytest.mark.slow
def test_a_title_keeps_two_lines_beside_a_note_and_a_search(one):
    app = one(note="Mine", title="Harmonic Tide Tables from a Century of Readings")
    app.search("tide")
    assert app.row_texts(1)[0] == app.stored(1).title


@pytest.mark.parametrize(
    "fields",
    [
        {"highlights": [Highlight(FIRST)]},
        {"highlights": [Highlight(FIRST[5:40], comment="Good")]},
        {"note": f"> {FIRST}\n\nTrue."},
        {"title": f"{FIRST[:30]}…", "provisional_title": True},
    ],
)
def test_no_row_shows_a_passage_twice(one, fields):
    texts = one(**{"title": "Tides"} | fields).row_texts(1)
    assert sum("tables predict" in text for text in texts) == 1
    assert any(text.startswith("We fit them") for text in texts)


@pytest.mark.slow
def test_a_matching_author_is_shown_in_their_place(one):
    app = one()
    app.search("author:tamm")
    byline = app.row_texts(1)[1]
    assert (byline.startswith("Ada Quill"), "Di Tamm" in byline) == (True, True)
    match = excerpts.matching_author(AUTHORS, marker_for("author:uhl"))
    assert excerpts.bylines(Record(authors=AUTHORS), match)[1:] == [
        "Ada Quill, Bo Renn … Ed Uhl",
        "Ada Quill … Ed Uhl",
        "… Ed Uhl",
    ]


def test_an_author_links_to_the_papers_of_that_very_name(one):
    names = (["BO RENN"], ["Bo Renn-Olsen"], ["Al Bo", "Renn Li"])
    app = one(*(Record(title=f"Other {n}", authors=each) for n, each in enumerate(names)))
    authors = app.page.heading.authors
    app.click(authors.viewport(), point_in(authors, "Renn"))
    assert (sorted(app.ids), app.current) == ([1, 2], 1)
    app.press("Backspace", "a")
    app.dialog()
    app.type("uhl\n")
    app.wait(lambda: app.ids == [1])


def test_a_notice_covers_no_row(app):
    app.notices.tell("Something\nhappened")
    app.settle()
    assert place(app.notices).top() >= place(app.list_pane).bottom()


def test_a_venue_groups_its_years(one):
    held = [("ICML", 2024), ("ICML", 2025), ("COLT", 2025)]
    app = one(*(Record(title=f"At {v} {y}", venue=v, year=y) for v, y in held))
    assert {"ICML", "COLT 2025"} <= {entry.label for entry in app.sidebar.entries}
    app.show("ICML")
    assert app.ids == [2, 3]
    app.show("2024")
    assert app.ids == [2]
    app.show("COLT 2025")
    assert "2024" not in [entry.label for entry in app.sidebar.entries]


def test_a_lists_many_small_venues_do_not_hide_the_conference(one):
    held = [("ICML", 2024), ("ICML", 2025), *((f"Meeting {each}", 2026) for each in "ABCDEFGHIJ")]
    app = one(*(Record(title=f"At {v} {y}", venue=v, year=y) for v, y in held))
    labels = [entry.label for entry in app.sidebar.entries]
    assert labels[labels.index("Venues") + 1] == "ICML"


@pytest.mark.parametrize(
    ("arxiv_id", "advice"), [("2501.00001", "Fetch missing abstracts"), ("", "Edit details")]
)
def test_a_paper_without_an_abstract_says_how_to_get_one(one, arxiv_id, advice):
    app = one(Record(title="Slow Maps of Rivers", arxiv_id=arxiv_id))
    app.press("j")
    app.wait(
        lambda: any(
            each.isVisible() and advice in each.text() for each in (app.page.caveat, app.page.fetch)
        )
    )


def test_a_search_lists_the_topics_that_match_most_first(qapp):
    topics = [f"topic {number}" for number in range(20)]
    matches = {views.of_topic(topics[n]).query: count for n, count in ((0, 0), (3, 2), (17, 9))}
    listed = entries(Overview(), topics, ["topics:open"], views.ALL, matches)
    assert [entry.topic for entry in listed if entry.topic is not None] == [17, 3]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "happened"),
    [
        ("star for", lambda app: app.stored(1).starred),
        ("dark", lambda app: app.theme.mode == "dark"),
        ("dismissed", lambda app: app.listing.request.view == views.DISMISSED),
        ("组会", lambda app: app.listing.request.view.tag == "三月组会"),
        ("export", lambda app: app.dialog().windowTitle() == "Export"),
    ],
)
def test_the_palette_finds_actions_views_and_tags(one, typed, happened):
    app = one(tags=["三月组会"])
    app.press("Ctrl+K")
    app.dialog()
    app.type(f"{typed}\n")
    app.wait(lambda: happened(app))


@pytest.mark.slow
def test_the_sidebar_lists_a_view_once_it_is_used_and_then_keeps_it(launch):
    def labels():
        return [entry.label for entry in app.sidebar.entries]

    app = launch(paths.default_library())
    app.wait(lambda: app.workspace.topics)
    at_first = ["All papers", "Unread", "For you"]
    assert labels() == at_first
    app.press("r")
    assert labels() == [*at_first, "Read"]
    app.do("show_trash")
    app.press("Ctrl+1", "Ctrl+Z")
    assert labels() == [*at_first, "Read", "Trash"]
    app.press("s")
    assert labels() == ["My papers", "Starred", "Browse", *at_first, "Read", "Trash"]


@pytest.mark.slow
def test_two_keys_are_mentioned_until_one_is_used(app, launch):
    remark = app.status.findChild(QLabel, "keysRemark")
    app.wait(remark.isVisible)
    assert remark.text() == "? shows the keys  ·  Ctrl+K finds a command"
    app.press("?")
    assert not remark.isVisible()
    app.quit()
    assert launch().status.findChild(QLabel, "keysRemark") is None


def test_the_tag_fields_longer_hint_fits(app):
    app.press("t")
    app.type("a\n")
    field = app.detail.marks_panel.tags.field
    assert field.fontMetrics().horizontalAdvance(field.placeholderText()) < field.width() - 20


def test_the_conflict_menu_leaves_the_wordings_in_view(app):
    bar = app.detail.marks_panel.conflict
    bar.show()
    app.settle()
    app.click(bar)
    assert QApplication.activePopupWidget().geometry().bottom() <= bar.mapToGlobal(QPoint()).y()
