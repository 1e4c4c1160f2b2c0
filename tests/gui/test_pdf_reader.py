"""Reading PDFs in the window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

from reader import Library
from reader.gui.actions import Act
from reader.gui.look.palette import DARK, LIGHT
from reader.gui.pdf.pane import Reader
from reader.records.paper import Record, Rect
from tests import pdfs, samples, server
from tests.gui.driver import drop, point_in
from tests.zotero import ZoteroFolder

CITED = Record(title="Sounding Shallow Estuaries with Patient Critics", authors=["Ada Quill"])
LEFT = Qt.MouseButton.LeftButton


def attach(store, tmp_path, paper_id=1, pages=None, name="a.pdf", **options):
    with Library.open(store.paths.folder) as library:
        library.attach(paper_id, pdfs.write(tmp_path / name, pages, **options))


@pytest.fixture
def app(launch, store, tmp_path):
    samples.add(store, pdfs.record(), CITED, *samples.records(3))
    attach(store, tmp_path, outline=[("Opening", 1), ("Method", 2), ("References", 3)])
    return launch()


def rest(app):
    reader = app.detail.reader
    app.wait(lambda: reader.document.is_idle)
    app.settle()
    return reader


def read(app):
    app.press("p")
    app.wait(lambda: app.detail.is_reading)
    return rest(app)


def place_of(app, words, page=2, at=0.5):
    """A point in some words, once they are on show."""
    canvas, rect = app.detail.reader.canvas, Rect(page, *pdfs.pages()[page - 1].box(words))
    canvas.reveal([rect])
    rest(app)
    shown = canvas.shown(rect)
    return QPoint(round(shown.left() + at * shown.width()), round(shown.center().y()))


def colour_behind(app, words):
    """The commonest around them."""
    canvas, centre = app.detail.reader.canvas, place_of(app, words)
    image = canvas.viewport().grab().toImage()
    near = [image.pixel(centre + QPoint(x, y)) for x in range(-3, 4) for y in range(-3, 4)]
    return QColor(max(set(near), key=near.count)).name()


def find(app, words):
    app.press("/")
    app.type(words)
    app.wait(lambda: app.detail.reader.selection.words().lower() == words)
    rest(app)
    app.press("Esc")


@pytest.mark.slow
def test_the_reader_takes_the_lists_place_and_returns_to_where_it_was_left(app, launch):
    app.press("s")
    reader = read(app)
    assert not app.list_pane.isVisible()
    assert app.note.isVisible()
    app.press("]", "j", "j")
    top = reader.canvas.top
    assert (app.current, reader.bar.page.text(), app.stored(1).stage) == (1, "2 / 3", "reading")
    app.press("Esc")
    assert app.list_pane.table.hasFocus()
    assert "Reading · p. 2 of 3" in app.row_texts(1)
    assert app.actions["undo"].text() == "Undo Mark as reading"
    app.press("j")
    assert app.current == 2
    app.press("k")
    app.quit()
    assert read(launch()).canvas.top == pytest.approx(top, abs=0.003)


@pytest.mark.slow
def test_the_page_keeps_its_size_while_a_note_is_saved(app):
    app.press("s")
    canvas = read(app).canvas
    width = canvas.width()
    app.press("n")
    app.type("Doubtful")
    app.wait(lambda: app.note.state.text() == "Saved")
    app.settle()
    assert canvas.width() == width


@pytest.mark.slow
def test_a_new_highlight_comes_into_view_in_a_long_list(app):
    read(app)
    highlights = app.detail.page.highlights
    for count in range(1, 9):
        app.press(".", "h")
        app.wait(lambda count=count: len(highlights.rows) == count)
    app.wait(lambda: not highlights.rows[-1].visibleRegion().isEmpty())
    assert highlights.rows[0].visibleRegion().isEmpty()


@pytest.mark.slow
def test_a_highlight_outlasts_undo_zoom_rotation_the_theme_and_a_restart(app, launch):
    read(app)
    find(app, "shortest algorithm")
    app.press("h")
    (highlight,) = app.stored(1).highlights
    assert (highlight.quote, highlight.page, len(highlight.rects)) == ("shortest algorithm", 2, 2)
    app.press("Ctrl+Z")
    assert colour_behind(app, "shortest") == "#ffffff"
    for key in ("Ctrl+Shift+Z", "Ctrl++", "Ctrl+R", "Ctrl+R", "Ctrl+0"):
        app.press(key)
        assert colour_behind(app, "shortest") == LIGHT.tint("yellow")[0]
        assert colour_behind(app, "estimate") == "#ffffff"
    app.do("theme_dark")
    assert colour_behind(app, "estimate") == DARK.surface
    app.quit()
    again = launch()
    read(again)
    assert colour_behind(again, "shortest")[:5] == DARK.tint("yellow")[0][:5]  # blended


@pytest.mark.slow
def test_dragging_follows_the_columns_and_copies_clean_text(app):
    viewport = read(app).canvas.viewport()
    QTest.mousePress(viewport, LEFT, pos=place_of(app, "A pilot", at=0))
    end = place_of(app, "deepest channel", at=1)
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    app.press("Ctrl+C")
    assert QApplication.clipboard().text() == (
        "A pilot then picks the shortest algorithm that is safe, and a score-based rule sends"
        " every barge to the deepest channel"
    )


@pytest.mark.slow
def test_the_keys_select_a_sentence_over_two_pages_and_all_highlights_share_one_list(app):
    app.press(".", "h")
    reader = read(app)
    find(app, "channel first")
    app.press(".")
    assert (
        reader.selection.words()
        == "Nothing else is needed to keep the lanterns transparent at night."
    )
    app.press("Shift+H")
    app.type("really?")
    app.press("Esc")
    find(app, "each berth")
    app.press("Shift+Right", "h")
    listed = [
        [each.text() for each in row.findChildren(QLabel)] for row in app.page.highlights.rows
    ]
    assert [texts[0][:16] for texts in listed] == [
        "We sort slow gra",
        "Each berth keeps",
        "Nothing else is ",
    ]
    assert [each.page for each in app.stored(1).highlights] == [None, 2, 2]
    app.press("Home", "Esc")
    assert not app.detail.is_reading
    app.page.highlights.rows[1].findChild(QPushButton, "pageLink").click()
    assert rest(app).canvas.page == 2


@pytest.mark.slow
def test_del_removes_the_clicked_highlight_and_never_the_paper(app):
    reader = read(app)
    find(app, "shortest algorithm")
    app.press("h", "Del")
    app.click(reader.canvas.viewport(), place_of(app, "shortest"))
    assert reader.selection.words() == "shortest algorithm"
    app.press("Del")
    assert (app.stored(1).highlights, app.stored(1).trashed, app.detail.is_reading) == (
        [],
        False,
        True,
    )


@pytest.mark.slow
def test_a_quote_links_back_to_its_place(app):
    reader = read(app)
    find(app, "zebrafish")
    app.press("q")
    app.type("so?")
    app.press("Esc")
    assert reader.canvas.hasFocus()
    app.press("Home", "Esc")
    app.wait(lambda: app.note.rendered.isVisible())
    assert app.note.rendered.plain.split() == ["zebrafish", "(p.", "3)", "so?"]
    app.click(app.note.rendered.viewport(), point_in(app.note.rendered, "p. 3"))
    assert (rest(app).selection.words(), reader.canvas.page) == ("zebrafish", 3)


@pytest.mark.slow
def test_finding_counts_and_steps(app):
    reader = read(app)
    app.press("Ctrl+F")
    app.type("ledger")
    app.wait(lambda: reader.find_bar.count.text() == "1 of 3")
    app.press("Return", "Return")
    assert (reader.find_bar.count.text(), reader.selection.start.page) == ("3 of 3", 3)
    app.type("x")
    app.wait(lambda: reader.find_bar.count.text() == "Not found")


@pytest.mark.slow
def test_the_place_outlives_a_moment_in_which_the_pages_are_too_small_to_reach_it(app):
    canvas = read(app).canvas
    canvas.go_to_place(1.4)
    size = canvas.size()
    canvas.resize(150, size.height())
    assert canvas.top < 1
    canvas.resize(size)
    assert canvas.top == pytest.approx(1.4, abs=0.003)
    canvas.go_to_place(0.5)
    canvas.resize(size.width() - 20, size.height())
    assert canvas.top == pytest.approx(0.5, abs=0.003)


@pytest.mark.slow
def test_a_citation_shows_its_reference_and_its_paper(app):
    reader = read(app)
    QTest.mouseMove(reader.canvas.viewport(), place_of(app, "Quill"))
    app.wait(reader.card.isVisible)
    assert reader.card.entry.text().startswith("Ada Quill and Ben Marsh. Sounding")
    app.click(reader.card.star)
    assert (app.stored(2).starred, app.stored(1).starred) == (True, False)
    top = reader.canvas.top
    app.click(reader.card.show_paper)
    assert (app.current, app.detail.is_reading, app.list_pane.table.hasFocus()) == (2, False, True)
    app.press("Backspace")
    assert (app.current, rest(app).canvas.top) == (1, pytest.approx(top, abs=0.003))


@pytest.mark.slow
@pytest.mark.parametrize("by_keys", [False, True])
def test_a_link_is_followed_and_back_returns(app, by_keys):
    reader = read(app)
    point, top = place_of(app, "Quill"), reader.canvas.top
    if by_keys:
        app.press("w", "Return")
    else:
        app.click(reader.canvas.viewport(), point)
    assert rest(app).canvas.page == 3
    app.press("Backspace")
    assert reader.canvas.top == pytest.approx(top, abs=0.002)


@pytest.mark.slow
def test_the_outline_and_a_page_number_lead_there(app):
    reader = read(app)
    app.press("Shift+O", "Down")
    assert rest(app).canvas.page == 2
    app.press("Return", "g")
    app.dialog()
    app.type("3\n")
    app.activate()
    assert (rest(app).canvas.page, reader.outline.currentItem().text()) == (3, "References")


@pytest.mark.slow
def test_a_search_lists_the_full_text_apart_and_opens_it_there(app):
    app.search("zebrafish")
    app.wait(lambda: any("p. 3" in text and "zebrafish" in text for text in app.row_texts(1)))
    assert app.listing.model.in_pdfs.tolist() == [0]
    assert "1 in the full text" in app.status.summary.text()
    assert read(app).canvas.page == 3


@pytest.mark.slow
def test_a_scan_a_protected_and_a_damaged_file_each_say_so(launch, store, tmp_path):
    samples.add(store, *samples.records(3))
    attach(store, tmp_path, 1, [pdfs.Page()])
    attach(store, tmp_path, 2, [pdfs.body()], password="tide")
    attach(store, tmp_path, 3)
    store.paths.pdf(store.papers([3])[0].pdfs[0].sha256).write_bytes(b"%PDF-rot")
    app = launch()
    reader = read(app)
    assert reader.remark.isVisible()
    app.press(".", "h", "w", "Esc", "j")
    assert "protected by a password" in read(app).error_page.cause.text()
    app.type("ebb\n")
    assert "not the password" in rest(app).error_page.cause.text()
    app.type("tide\n")
    assert (rest(app).has_pages, reader.canvas.hasFocus()) == (True, True)
    assert not reader.remark.isVisible()
    app.press("Esc", "j")
    assert "a.pdf is damaged" in read(app).error_page.cause.text()
    app.press(".", "h", "w", "]", "/", "g", "Ctrl+A", "Ctrl+R", "Ctrl++", "F3", "Esc")
    assert (app.detail.is_reading, app.stored(3).note) == (False, "")


@pytest.mark.slow
def test_the_end_of_the_pdf_process_takes_neither_the_window_nor_the_note(app):
    reader = read(app)
    app.press("n")
    app.type("kept")
    reader.document._process.stop()
    app.press("Esc", "End")
    assert rest(app).document.is_drawn
    assert (reader.document.faults, app.stored(1).note) == ({}, "kept")


@pytest.mark.slow
def test_p_downloads_keeps_and_opens(launch, store, monkeypatch):
    with server.serving({"/a.pdf": pdfs.data(), "/b.pdf": b"<html>Log in</html>"}) as site:
        site.use(monkeypatch)
        samples.add(store, *(Record(title=name, pdf_url=f"{site.url}/{name}.pdf") for name in "ab"))
        app = launch()
        assert read(app).has_pages
        app.press("Esc")
        assert (read(app).has_pages, len(site.requests)) == (True, 1)
        app.press("Esc", "j", "p")
        app.notice("sent a web page in place of the PDF")
        app.press("Ctrl+A", "Shift+D")
        app.notice("0 downloaded, 1 here already, 1 failed")


@pytest.mark.slow
def test_dropped_files_are_one_step_and_a_protected_one_asks(app, tmp_path):
    titles = ("Lamps on Every Cliff", "Buoys in Thick Fog", "Sealed Orders at Sea")
    files = [
        pdfs.write(
            tmp_path / f"{n}.pdf", [pdfs.front(title, abstract="Few.")], password="tide" * (n == 2)
        )
        for n, title in enumerate(titles)
    ]
    drop(app, *files)
    app.notice("3 PDFs: 2 added")
    app.take_offer("Password…")
    app.dialog().findChild(QLineEdit).setText("tide")
    app.confirm()
    app.notice("2.pdf: 1 added")
    assert [app.stored(paper_id).title for paper_id in (6, 7, 8)] == list(titles)


@pytest.mark.slow
def test_zotero_is_found_and_imported(app, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    ZoteroFolder(tmp_path / "Zotero").item("Lamps on Every Cliff")
    app.do("import_zotero")
    app.confirm()
    app.notice("Folder “Zotero”: 1 added")
    app.take_offer("Undo")
    assert len(app.ids) == 5


@pytest.mark.slow
def test_files_are_chosen_listed_and_removed(app, store, tmp_path):
    attach(store, tmp_path, pages=[pdfs.body().mark("barge")], name="supplement.pdf")
    app.wait(lambda: len(app.listing.paper.pdfs) == 2)
    reader = read(app)
    app.do("other_file")
    app.dialog()
    app.type("suppl\n")
    app.wait(lambda: reader.pdf.name == "supplement.pdf" and reader.has_pages)
    app.activate()
    app.do("stored_pdfs")
    dialog = app.dialog()
    app.wait(lambda: dialog.rows.topLevelItemCount() == 2)
    dialog.rows.selectAll()
    app.click(dialog.remove)
    app.wait(dialog.purge.isVisible)
    assert (app.detail.is_reading, app.stored(1).pdfs, len(app.stored(1).highlights)) == (
        False,
        [],
        1,
    )


@pytest.mark.slow
def test_a_starred_paper_is_finished_from_the_reader_in_one_step(app):
    def marks():
        return app.stored(1).stage, app.stored(1).status

    app.press("s")
    button = read(app).bar.finished
    assert button.text() == "Mark finished"
    app.click(button)
    assert (button.text(), button.isChecked(), marks()) == ("Finished", True, ("finished", "read"))
    app.press("Ctrl+Z")
    assert (button.isChecked(), marks()) == (False, ("reading", "unread"))
    read(app)
    app.press("r")
    assert (marks(), app.current) == (("finished", "read"), 2)


@pytest.mark.slow
def test_the_reader_goes_by_a_star_that_is_still_being_saved(app):
    app.press("s")
    with app.holding_up(app.workspace.writer):
        app.press("s", "p", settle=False)
        app.wait(lambda: app.detail.is_reading and app.detail.reader.has_pages)
    assert not app.stored(1).starred
    with app.holding_up(app.workspace.writer):
        app.press("s", "r", settle=False)
    assert (app.stored(1).stage, app.stored(1).status) == ("finished", "read")


@pytest.mark.slow
def test_a_drag_takes_whole_words(app):
    viewport = read(app).canvas.viewport()
    end = place_of(app, "picks")
    QTest.mousePress(viewport, LEFT, pos=place_of(app, "A pilot", at=0.7))
    QTest.mouseMove(viewport, end)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    app.press("h")
    assert [each.quote for each in app.stored(1).highlights] == ["pilot then picks"]


@pytest.fixture
def two_readers(app, store, tmp_path):
    """Side by side on the first two papers, while the list is on the fourth."""
    attach(store, tmp_path, 2, [pdfs.body(), pdfs.front("Lamps on Every Cliff")], name="b.pdf")
    app.listing.reveal(4)
    readers = [Reader(app.window.parts), Reader(app.window.parts)]
    for paper_id, reader in enumerate(readers, 1):
        app.window.panes.addWidget(reader)
        reader.file.open(app.stored(paper_id))
        app.wait(lambda reader=reader: reader.has_pages and reader.document.is_idle)
    yield readers
    for reader in readers:
        reader.document.close()


@pytest.mark.slow
def test_two_readers_scroll_find_and_highlight_apart_from_each_other_and_the_list(app, two_readers):
    first, second = two_readers
    for reader in two_readers:
        reader.canvas.set_zoom(2)
    tops = first.canvas.top, second.canvas.top
    second.trigger(Act.NEXT)
    assert (first.canvas.top, second.canvas.top > tops[1]) == (tops[0], True)
    first.activate()
    app.press("]")
    assert (first.canvas.page, second.canvas.page, app.current) == (2, 1, 4)

    for reader, words in ((first, "zebrafish"), (second, "shortest algorithm")):
        reader.trigger(Act.SEARCH)
        app.type(words)
        app.wait(lambda reader=reader, words=words: reader.selection.words() == words)
    app.listing.reveal(5)
    first.trigger(Act.HIGHLIGHT)
    assert (bool(first.selection), second.selection.words()) == (False, "shortest algorithm")
    app.search_box.setText("matches nothing at all")
    second.trigger(Act.HIGHLIGHT)
    app.settle()
    made = [[(each.quote, each.page) for each in app.stored(n).highlights] for n in range(1, 6)]
    assert made == [[("zebrafish", 3)], [("shortest algorithm", 1)], [], [], []]
    assert [len(first.marks.placed(3)), len(second.marks.placed(1))] == [1, 1]


@pytest.mark.slow
def test_a_readers_buttons_and_its_papers_changes_concern_only_that_reader(app, two_readers):
    first, second = two_readers
    second.activate()
    first.bar.outline.click()
    assert (first.outline.isVisible(), second.bar.outline.isChecked()) == (True, False)
    app.workspace.write(lambda session: session.detach_all([1]))
    app.settle()
    assert (first.paper, second.paper.id, second.has_pages) == (None, 2, True)
