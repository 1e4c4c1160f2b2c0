"""Areas, previews, tabs and the split reader."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from reader import Library
from reader.gui.pdf import tabs
from reader.records.paper import Rect
from tests import citing_papers, pdfs, samples
from tests.citing_papers import DREDGING, EQUATION, ESTUARIES, FIGURE, LANTERNS

pytestmark = pytest.mark.slow
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
RECORDS = (pdfs.record(), DREDGING, ESTUARIES)


@pytest.fixture
def app(launch, store, tmp_path):
    """Papers 1 to 3 have PDFs, and paper 1 cites 3."""
    samples.add(store, *RECORDS, LANTERNS, *samples.records(40))
    with Library.open(store.paths.folder) as library:
        for paper_id, record in enumerate(RECORDS, 1):
            cited = ("estuaries", "ledger") if paper_id == 1 else ("buoys", "lanterns")
            library.attach(
                paper_id, citing_papers.write(tmp_path / f"{paper_id}.pdf", record, cited)
            )
    return launch()


def rest(app):
    app.wait(lambda: app.detail.is_reading)
    for reader in app.detail.desk.readers:
        app.wait(lambda it=reader.document: it.structure and it.is_idle)
    app.settle()
    return app.detail.reader


def read(app, paper_id=1):
    if app.detail.is_reading:
        app.detail.reader.file.close()
    app.listing.reveal(paper_id)
    app.press("p")
    return rest(app)


def point(app, rect, across=0.5, down=0.5):
    canvas = app.detail.reader.canvas
    canvas.reveal([rect])
    rest(app)
    box = canvas.shown(rect)
    return QPoint(round(box.left() + across * box.width()), round(box.top() + down * box.height()))


def words(text, page):
    return Rect(page, *citing_papers.pages()[page - 1].box(text))


def drag(app, start, end, modifier=NONE):
    viewport = app.detail.reader.canvas.viewport()
    QTest.mousePress(viewport, LEFT, modifier, start)
    QTest.mouseMove(viewport, (start + end) / 2)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, modifier, end)
    rest(app)


def pictures(app):
    return sorted(path.name for path in app.workspace.session.paths.files.glob("*.png"))


def shown(app):
    return [reader.paper.id for reader in app.detail.desk.readers]


def tab_ids(app):
    return [tab.paper_id for tab in app.window.commands.reader.tabs.tabs]


# Areas


def test_a_click_takes_a_figure_as_a_highlight_with_its_picture(app):
    reader = read(app)
    app.click(reader.canvas.viewport(), point(app, FIGURE, 0.2, 0.2))
    app.wait(lambda: reader.passages.highlighter.offered)
    assert pictures(app) == []
    app.press("h")
    (area,) = app.stored(1).highlights
    assert (area.kind, area.quote) == ("area", "Figure 1: The depth over one whole tide.")
    assert area.rects[0] == pytest.approx(FIGURE, abs=8)
    assert pictures(app) == [area.picture]
    app.click(reader.canvas.viewport(), point(app, FIGURE, 0.2, 0.2))
    app.press("Del")
    assert (app.stored(1).highlights, app.stored(1).trashed) == ([], False)
    app.press("Ctrl+Z")
    assert app.stored(1).highlights == [area]
    app.press("Ctrl+Z")
    assert app.stored(1).highlights == []


def test_a_comment_alone_keeps_the_picture_too(app):
    reader = read(app)
    app.click(reader.canvas.viewport(), point(app, FIGURE, 0.2, 0.2))
    rest(app)
    app.press("Shift+H")
    app.type("Too smooth")
    app.press("Esc")
    (area,) = app.stored(1).highlights
    assert (area.comment, [area.picture]) == ("Too smooth", pictures(app))


def test_an_equation_goes_into_the_note_as_a_picture_that_leads_back(app):
    reader = read(app)
    equation = words(EQUATION, 2)
    drag(app, point(app, equation, 0.02), point(app, equation, 0.98))
    assert not reader.selection
    app.press("q", "Esc")
    (name,) = pictures(app)
    note = app.stored(1).note
    assert f"![Equation 1](picture:{name})" in note
    app.press("End", "Esc")
    app.note_link_clicked.emit(note[note.index("pdf:") :].partition(")")[0])
    canvas = rest(app).canvas
    assert canvas.viewport().rect().contains(canvas.shown(equation).toRect())


@pytest.mark.parametrize(
    ("start", "end", "modifier", "is_area"),
    [
        ((FIGURE, 0.3, 0.3), (FIGURE, 0.7, 0.8), NONE, True),
        ((FIGURE, -0.1, -0.1), (FIGURE, 0.6, 0.6), NONE, True),
        (("A pilot waits", 0.0, 0.5), ("A pilot waits", 2.5, 2), NONE, False),
        (("A pilot waits", -0.3, 0.5), ("A pilot waits", 2.5, 2), NONE, False),
        (
            ("A pilot waits", 0, 0),
            ("A pilot waits", 2.5, 2),
            Qt.KeyboardModifier.ControlModifier,
            True,
        ),
    ],
)
def test_a_drag_takes_words_in_prose_and_a_rectangle_over_a_figure(
    app, start, end, modifier, is_area
):
    reader = read(app)
    ends = [point(app, it if it is FIGURE else words(it, 2), *at) for it, *at in (start, end)]
    drag(app, *ends, modifier)
    assert (bool(reader.area), bool(reader.selection)) == (is_area, not is_area)
    if is_area:
        box = reader.canvas.shown(reader.area.rect)
        assert (box.topLeft().toPoint(), box.bottomRight().toPoint()) == tuple(ends)


def test_keys_alone_take_resize_and_copy_an_area(app):
    reader = read(app)
    point(app, FIGURE)
    app.press("Shift+S")
    figure = reader.area.rect
    assert figure == pytest.approx(FIGURE, abs=8)
    app.press("Shift+Left", "Down")
    moved = reader.area.rect
    assert (moved.left, moved.right < figure.right, moved.top < figure.top) == (
        pytest.approx(figure.left, abs=0.05),
        True,
        True,
    )
    app.press("Ctrl+C")
    assert QGuiApplication.clipboard().image().width() >= 1200
    assert pictures(app) == []
    app.press("Esc")
    assert (bool(reader.area), app.detail.is_reading) == (False, True)
    app.press("Shift+S", "Shift+S", "h")
    assert [each.quote for each in app.stored(1).highlights] == ["Equation 1"]


def test_a_figure_that_is_partly_out_of_sight_is_brought_in_with_its_bar(app):
    canvas = read(app).canvas
    point(app, FIGURE)
    canvas.scroll_by(canvas.shown(FIGURE).center().y())
    reader = rest(app)
    app.press("Shift+S")
    assert canvas.viewport().rect().toRectF().contains(canvas.shown(reader.area.rect))
    app.wait(lambda: reader.passages.highlighter.offered)
    assert reader.passages.highlighter.bar.y() >= canvas.mapTo(app.window, QPoint()).y()


# Previews


@pytest.mark.parametrize(("text", "label"), [("Figure 1", "Figure 1"), ("Eq. (1)", "Equation 1")])
def test_pointing_at_unlinked_words_shows_what_they_name(app, text, label):
    reader = read(app)
    QTest.mouseMove(reader.canvas.viewport(), point(app, words(text, 3)))
    top = reader.canvas.top
    app.wait(reader.preview.isVisible)
    assert (reader.preview.part.label, reader.canvas.top) == (label, top)
    image = reader.preview.view.image
    red = any(image.pixel(x, image.height() // 3) == 0xFFFF0000 for x in range(image.width()))
    assert red == (label == "Figure 1")
    app.click(reader.preview.view)
    assert rest(app).canvas.page == 2
    app.press("Backspace")
    assert reader.canvas.top == pytest.approx(top, abs=0.002)


def test_a_caption_does_not_preview_its_own_figure(app):
    reader = read(app)
    QTest.mouseMove(reader.canvas.viewport(), point(app, words("Figure 1", 2)))
    app.wait(lambda: reader.preview.spot and not reader.preview._settling.isActive())
    assert (rest(app).preview.isVisible(), reader.preview.part) == (False, None)


def test_a_pinned_preview_stays_with_its_file_while_one_reads_on(app):
    reader = read(app)
    app.press("]", "]", "w")
    app.wait(reader.preview.isVisible)
    app.press("z", "Home")
    (pin,) = reader.pins.pins
    app.wait(lambda: not pin.view.image.isNull())
    assert (pin.part.label, pin.isVisible(), reader.preview.isVisible()) == (
        "Figure 1",
        True,
        False,
    )
    assert not read(app, 2).pins.isVisible()
    assert read(app, 1).pins.isVisible()
    app.press("v")
    assert rest(app).pins.isVisible() != reader.pins.isVisible()
    app.press("v")
    assert rest(app).pins.isVisible()
    app.press("z")
    assert not rest(app).pins.isVisible()


def test_pins_stand_beside_the_pages_where_a_split_leaves_no_height(app):
    app.window.resize(1280, 700)
    reader = read(app)
    app.press("]", "]", "w")
    app.wait(reader.preview.isVisible)
    app.press("z")
    assert reader.pins.y() > 0
    app.do("stack_sides")
    pins = rest(app).pins
    assert (pins.y(), pins.height()) == (0, app.detail.reader.canvas.height())


def test_the_structure_is_not_read_before_the_first_page_is_painted(app, monkeypatch):
    painted, submit = [], app.workspace.pdf_worker.submit

    def watch(job, *callbacks):
        if app.detail.is_reading:
            painted.append(app.detail.reader.document.has_painted)
        submit(job, *callbacks)

    monkeypatch.setattr(app.workspace.pdf_worker, "submit", watch)
    assert read(app).document.structure.parts
    assert set(painted) == {True}


# Tabs and the split


def test_tabs_keep_their_places_and_the_list_keeps_its_own(app):
    read(app, 2)
    app.press("]", "]")
    top = app.detail.reader.file.top
    read(app, 1)
    rows, scrolled = app.ids, app.list_pane.table.verticalScrollBar().value()
    app.press("Ctrl+Tab")
    assert (rest(app).file.top, app.current) == (pytest.approx(top, abs=0.003), 2)
    assert app.detail.desk.strip.isVisible()
    app.press("s", "Esc")
    assert (app.stored(2).starred, app.stored(1).starred) == (True, False)
    assert (app.current, app.ids, app.list_pane.table.hasFocus()) == (1, rows, True)
    assert app.list_pane.table.verticalScrollBar().value() == scrolled
    app.press("Ctrl+Tab")
    assert rest(app).paper.id == 2


def test_a_tab_outside_the_search_leaves_the_results_as_they_are(app):
    read(app, 1)
    app.press("Esc")
    app.search("lottery")
    app.press("p")
    rest(app)
    app.press("Ctrl+Tab")
    assert (rest(app).paper.id, app.current) == (1, 1)
    app.press("r")
    assert (app.stored(1).status, app.stored(2).status) == ("read", "unread")
    assert (shown(app), tab_ids(app)) == ([2], [2])
    assert pdfs.TITLE[:30] in app.status.hint.text()
    app.press("Esc")
    assert (app.current, app.ids[0], 1 in app.ids) == (2, 2, False)


def test_undo_leaves_the_reader_where_it_is_and_names_the_paper(app):
    read(app, 2)
    read(app, 1)
    app.press("v", "Ctrl+Tab", "s", "Shift+V", "Ctrl+Z")
    assert (app.stored(2).starred, shown(app), app.current) == (False, [1, 2], 1)
    assert DREDGING.title in app.status.hint.text()
    heights = [reader.height() for reader in app.detail.desk.readers]
    assert heights[0] == pytest.approx(heights[1], abs=2)


def test_a_selection_of_several_papers_outlasts_a_look_at_a_tab(app):
    read(app, 1)
    app.press("Esc", "Shift+J", "Ctrl+Tab")
    rest(app)
    app.press("s", "Esc")
    assert (app.listing.selected_ids(), app.stored(2).starred) == ([1, 2], False)


def test_the_stars_key_means_the_paper_whose_citation_the_keys_are_on(app):
    reader = read(app)
    app.press("]", "]", "w", "w", "w")
    app.wait(reader.card.isVisible)
    app.press("s")
    assert app.workspace.session.search("is:starred") == [3]


def test_tabs_and_the_split_are_there_after_a_restart(app, launch):
    for paper_id in (3, 1):
        read(app, paper_id)
    app.press("v")
    rest(app)
    app.press("]", "j")
    tops = [reader.file.top for reader in app.detail.desk.readers]
    assert tops[0] < 0.1 < 1 < tops[1]
    app.quit()
    again = launch()
    rest(again)
    assert (tab_ids(again), shown(again)) == ([3, 1], [1, 1])
    assert [each.file.top for each in again.detail.desk.readers] == pytest.approx(tops, abs=0.01)
    again.press("Esc")
    again.quit()
    third = launch()
    assert (third.detail.desk, tab_ids(third)) == (None, [3, 1])
    third.click(third.window.commands.tabs.count)
    assert rest(third).paper.id == 1


def test_the_note_is_that_of_the_side_with_the_focus(app):
    read(app, 2)
    first = read(app, 1)
    app.press("v", "Ctrl+Tab")
    second = rest(app)
    assert shown(app) == [1, 2]
    app.press("n")
    app.type("On dredging")
    app.click(first.canvas.viewport(), QPoint(3, 3))
    assert (app.current, first.canvas.hasFocus()) == (1, True)
    assert pdfs.TITLE in app.detail.marks_panel.whose.text()
    app.press("n")
    app.type("On tides")
    app.click(second.bar.area)
    assert (app.current, app.note.is_writing) == (2, False)
    app.press("Esc", "Shift+V", "v")
    assert (shown(app), app.current) == ([1], 1)
    app.autosave.save_now()
    assert (app.stored(1).note, app.stored(2).note) == ("On tides", "On dredging")


def test_typing_stays_in_its_note_when_the_file_goes_meanwhile(app, store):
    read(app, 2)
    read(app, 1)
    app.press("v", "Ctrl+Tab")
    rest(app)
    app.press("n")
    app.type("Half ")
    with Library.open(store.paths.folder) as library:
        library.detach([2])
    app.wait(lambda: tab_ids(app) == [1])
    app.type("a thought")
    app.press("Esc")
    app.wait(lambda: shown(app) == [1])
    assert (app.stored(2).note, app.stored(1).note, app.current) == ("Half a thought", "", 1)


def test_closing_goes_to_the_tab_last_read_and_then_to_the_list(app):
    for paper_id in (2, 1, 3):
        read(app, paper_id)
    app.press("Ctrl+W")
    assert (rest(app).paper.id, tab_ids(app)) == (1, [2, 1])
    app.press("v", "Ctrl+W")
    assert (shown(app), tab_ids(app)) == ([1], [2, 1])
    app.press("v", "Ctrl+Tab", "Ctrl+W")
    assert (shown(app), tab_ids(app), app.detail.desk.strip.isVisible()) == ([1], [1], False)
    app.press("Ctrl+W")
    assert (app.detail.is_reading, tab_ids(app), app.current) == (False, [], 3)


def test_the_tab_unused_for_longest_makes_room_and_a_trashed_paper_has_none(app, monkeypatch):
    monkeypatch.setattr(tabs, "MOST_TABS", 2)
    for paper_id in (1, 2, 1, 3):
        read(app, paper_id)
    assert tab_ids(app) == [1, 3]
    app.press("Esc", "Del")
    assert tab_ids(app) == [1]


def test_a_hidden_note_returns_to_be_written_in(app):
    canvas = read(app).canvas
    width = canvas.width()
    app.do("hide_note")
    assert canvas.width() > width + 300
    app.press("n")
    assert (app.note.is_writing, canvas.width()) == (True, width)


# The card


def test_a_cited_paper_opens_beside_and_an_unknown_one_is_added(app):
    reader = read(app)
    QTest.mouseMove(reader.canvas.viewport(), point(app, words("[2]", 3)))
    app.wait(reader.card.isVisible)
    assert not reader.card.star.isVisible()
    app.click(reader.card.add)
    app.notice("A ledger for every berth")
    assert (app.stored(45).authors, app.current, app.detail.is_reading) == (["Cy Reed"], 1, True)
    QTest.mouseMove(reader.canvas.viewport(), point(app, words("[1]", 3)))
    app.wait(lambda: reader.card.isVisible() and reader.card.work.paper_id == 3)
    app.click(reader.card.read)
    assert (rest(app).paper.id, shown(app), app.current) == (3, [1, 3], 3)


def test_the_reader_and_its_quotes_give_the_printed_page_number(app, store, tmp_path):
    with Library.open(store.paths.folder) as library:
        library.attach(4, pdfs.write(tmp_path / "article.pdf", first_number=431))
    app.wait(lambda: app.workspace.overview.pdfs == 4)
    reader = read(app, 4)
    assert reader.bar.page.text() == "431  (1 / 3)"
    app.press("g")
    app.dialog()
    app.type("432\n")
    app.activate()
    assert rest(app).canvas.page == 2
    app.press(".", "h", ".", "q", "Esc")
    paper = app.stored(4)
    assert [each.printed_page for each in paper.highlights] == ["432"]
    assert "([p. 432](pdf:" in paper.note
