"""The bar by a selection or a highlight, and the comments that are written in it."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from reader.gui.highlights.bar import PassageBar
from reader.gui.look.placement import beside
from reader.store import highlights, paper_edits
from reader.system import limits
from tests import pdfs, samples
from tests.gui.driver import point_in
from tests.gui.test_pdf_reader import attach, place_of, read, rest

LEFT = Qt.MouseButton.LeftButton


def bar(app):
    return next((each for each in app.window.findChildren(PassageBar) if each.isVisible()), None)


def drag(app, widget, start, end):
    """Through the window, as the system sends a mouse's events."""
    handle = app.window.windowHandle()
    start, end = (widget.mapTo(app.window, point) for point in (start, end))
    QTest.mousePress(handle, LEFT, pos=start, delay=0)
    QTest.mouseMove(handle, end, delay=0)
    QTest.mouseRelease(handle, LEFT, pos=end, delay=0)
    app.settle()


def click(app, widget, point=None):
    drag(app, widget, *[point or widget.rect().center()] * 2)


def select(app, first="udy", after="aph"):
    abstract = app.page.abstract
    drag(app, abstract.viewport(), point_in(abstract, first), point_in(abstract, after))


def marks(app, paper_id=1):
    return [(h.quote, h.colour, h.comment) for h in app.stored(paper_id).highlights]


def compose(text, committed=""):
    event = QInputMethodEvent(text, [])
    event.setCommitString(committed)
    QApplication.sendEvent(QApplication.focusWidget(), event)


@pytest.fixture
def reading(launch, store, tmp_path):
    samples.add(store, pdfs.record(), *samples.records(3))
    attach(store, tmp_path)
    read(app := launch())
    return app


def select_on_page(app):
    start, end = place_of(app, "shortest", at=0), place_of(app, "shortest", at=1)
    drag(app, app.detail.reader.canvas.viewport(), start, end)


@pytest.mark.parametrize("near", [QPoint(20, 45), QPoint(300, 300), QPoint(590, 555)])
@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize("tops", [range(0, 60, 20), range(40, 560, 20), range(540, 600, 20)])
def test_the_bar_lies_in_the_room_and_on_no_line(near, below, tops):
    lines, room = [QRect(10, top, 580, 18) for top in tops], QRect(0, 0, 600, 600)
    place = beside(lines, QSize(250, 32), near, room, below=below)
    assert room.contains(place)
    assert not any(map(place.intersects, lines))


@pytest.mark.slow
def test_a_selection_offers_colours_and_a_clicked_highlight_its_removal(app):
    select(app)
    assert not bar(app).remove.isVisible()
    click(app, bar(app).colours["green"])
    assert (marks(app), bar(app)) == ([("study graph", "green", "")], None)
    abstract = app.page.abstract
    for remove in (lambda: click(app, bar(app).remove), lambda: app.press("Del")):
        click(app, abstract.viewport(), point_in(abstract, "graph"))
        assert bar(app).colours["green"].isChecked()
        remove()
        assert (marks(app), bar(app), app.stored(1).trashed) == ([], None, False)
        app.do("undo")
    select(app, "We", "study")
    click(app, bar(app).quote)
    assert app.note.editor.text().strip() == "> We"


@pytest.mark.slow
def test_the_bar_leaves_the_keys_alone_and_goes_with_the_selection(app):
    app.press(".")
    assert bar(app) is None
    app.press("Esc")
    for leave in ("Esc", ".", "t", "j"):
        select(app)
        app.press(leave)
        assert bar(app) is None
        app.press("Esc")
    assert app.current == 2
    app.press("k")
    select(app)
    click(app, app.status)
    assert (bar(app), marks(app)) == (None, [])


@pytest.mark.slow
@pytest.mark.parametrize("leave", ["Esc", "Ctrl+Return", "Ctrl+2", "click", "done", "quit"])
def test_a_comment_of_several_lines_is_kept_however_it_is_left(app, launch, leave):
    select(app)
    click(app, bar(app).comment)
    app.type("just\nsix ")
    compose("", "缺少")
    app.type("\n")
    if leave == "quit":
        app.quit()
        app = launch()
    elif leave in ("click", "done"):
        click(app, app.status if leave == "click" else bar(app).done)
    else:
        app.press(leave)
    ((quote, _, comment),) = marks(app)
    assert (quote, comment.rstrip(), bar(app)) == ("study graph", "just\nsix 缺少", None)
    app.do("undo")
    assert marks(app) == []


@pytest.mark.slow
def test_escape_belongs_to_the_input_method_and_an_empty_comment_changes_nothing(app):
    app.press(".", "Shift+H")
    compose("que")
    app.press("Esc")
    compose("")
    assert bar(app).editor.hasFocus()
    QApplication.clipboard().setText("x" * limits.FIELD_CHARACTERS)
    app.press("Ctrl+V", "Esc")
    assert (bar(app), marks(app), app.list_pane.table.hasFocus()) == (None, [], True)


@pytest.mark.slow
def test_typing_goes_on_whatever_arrives(app, store):
    app.press("Ctrl+2", ".", "Shift+H")
    app.type("one")
    app.wait(lambda: marks(app) and not app.autosave.unsaved)
    theirs = replace(app.stored(1).highlights[0], comment="theirs\none")
    store.write(lambda write: highlights.put(write, 1, theirs))
    store.write(lambda write: paper_edits.edit(write, 1, {"abstract": ""}))
    app.wait(lambda: bar(app).editor.text() == "theirs\none")
    app.workspace.write(lambda session: session.set_trashed([1], True))
    app.settle()
    app.type(" jxs")
    app.press("Esc")
    assert marks(app) == [("We study graph methods.", "yellow", "theirs\none jxs")]


@pytest.mark.slow
def test_a_comment_that_cannot_be_written_is_saved_at_the_next_launch(reading, launch):
    app = reading
    select_on_page(app)
    app.workspace.write(lambda session: session.store.db.execute("PRAGMA query_only = ON"))
    app.press("Shift+H")
    app.type("precious\nwords")
    app.notice("What you typed is kept")
    assert bar(app).unsaved.isVisible()
    app.press("Esc")
    app.quit()
    (highlight,) = launch().stored(1).highlights
    assert (highlight.comment, highlight.page) == ("precious\nwords", 2)


@pytest.mark.slow
def test_on_a_page_the_bar_follows_its_passage_and_a_comment_outlasts_scrolling(reading):
    app, reader = reading, reading.detail.reader
    select_on_page(app)
    viewport = reader.canvas.viewport()
    for key in ("j", "Ctrl+-"):
        app.press(key)
        rest(app)
        corner = viewport.mapTo(app.window, QPoint())
        lines = [
            reader.canvas.shown(r).toRect().translated(corner) for r in reader.selection.rects()
        ]
        place = bar(app).geometry()
        assert not any(map(place.intersects, lines))
        assert any(map(place.adjusted(0, -10, 0, 10).intersects, lines))
    app.press("Shift+H")
    app.type("why")
    reader.canvas.go_to_place(0)
    app.press("Ctrl++")
    app.type(" so")
    click(app, bar(app).colours["pink"])
    app.type("?")
    app.press("Esc")
    assert [mark[1:] for mark in marks(app)] == [("pink", "why so?")]
    assert reader.canvas.hasFocus()
    click(app, viewport, place_of(app, "shortest"))
    assert (bar(app).editor.text(), reader.canvas.hasFocus()) == ("why so?", True)
    app.press("Esc")
    assert (bar(app), app.detail.is_reading) == (None, True)


@pytest.mark.slow
def test_a_click_on_a_listed_comment_edits_it_there(app):
    app.press(".", "Shift+H")
    app.type("first")
    app.press("Esc")
    app.wait(lambda: app.page.highlights.rows)
    quote, comment = app.page.highlights.rows[0].findChildren(QLabel)
    click(app, comment)
    assert 0 < bar(app).y() - quote.mapTo(app.window, quote.rect().bottomLeft()).y() < 10
    app.type("\nsecond")
    app.press("Esc")
    assert app.page.highlights.rows[0].findChildren(QLabel)[1].text() == "first\nsecond"


@pytest.mark.slow
def test_a_pdfs_highlight_is_commented_on_from_the_page_of_highlights(reading):
    app = reading
    select_on_page(app)
    app.press("h", "Esc")
    app.do("show_highlighted")
    app.press("Shift+H")
    app.type("more")
    assert bar(app).x() < app.detail.mapTo(app.window, QPoint()).x()
    app.press("Esc")
    assert (marks(app), app.list_pane.highlights.hasFocus()) == (
        [("shortest", "yellow", "more")],
        True,
    )


@pytest.mark.slow
def test_a_paper_that_is_removed_meanwhile_comes_back_with_its_comment(app, store):
    app.press(".", "Shift+H")
    app.workspace.write(lambda session: session.set_trashed([1], True))
    app.workspace.write(lambda session: session.empty_trash([1]))
    app.settle()
    assert not store.found([1])
    app.type("still here")
    app.press("Esc")
    assert marks(app) == [("We study graph methods.", "yellow", "still here")]
