"""The menus are short, and what they leave out is still within reach."""

import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QScreen
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit

from reader.gui.actions import Act, menus, platform_keys
from reader.gui.actions.opposites import OPPOSITES
from tests import pdfs, samples
from tests.gui.driver import point_in
from tests.gui.test_pdf_reader import attach, place_of, read


def entries(menu):
    return [action for action in menu.actions() if not action.isSeparator()]


def context_menu(widget, point=None):
    """The captions that a right click shows."""
    point = point or QPoint(20, 12)
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
    menu = QApplication.activePopupWidget()
    captions = [action.text() for action in entries(menu)]
    menu.close()
    return captions


def row_menu(app):
    app.activate()
    captions = context_menu(app.list_pane.table.viewport())
    app.activate()
    return captions


def test_the_menus_have_at_most_55_entries(app):
    counts = [len(entries(title.menu())) for title in app.window.menuBar().actions()]
    assert len(counts) == len(menus.BAR)
    assert min(counts) > 0
    assert sum(counts) <= 55


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_every_action_answers_to_a_key_that_the_user_chose(app, monkeypatch, platform):
    monkeypatch.setattr(platform_keys, "PLATFORM", platform)
    done = []
    app.actions.divert({name: ("", lambda name=name: done.append(name)) for name in Act})
    for name in Act:
        app.actions[name].setEnabled(True)
        app.actions[name].setShortcuts(platform_keys.as_shortcuts([QKeySequence("F12")]))
        app.press("F12", settle=False)
        app.actions[name].setShortcuts([])
    assert done == list(Act)


@pytest.mark.slow
def test_no_context_menu_has_more_than_ten_entries(launch, store, tmp_path):
    samples.add(store, pdfs.record(), *samples.records(3))
    attach(store, tmp_path)
    app = launch()
    app.press(".", "h", "t")
    app.type("nested/tag\n")
    app.press("Esc")
    shown = [row_menu(app)]
    for keys in (["Shift+J"], ["Ctrl+A"], ["Esc"]):
        app.press(*keys)
        shown.append(row_menu(app))
    app.listing.move_to(0)
    abstract = app.page.abstract
    for words in (abstract.plain[:4], abstract.plain[-6:]):
        shown.append(context_menu(abstract.viewport(), point_in(abstract, words)))
    shown += [context_menu(app.sidebar.viewport(), app.entry(tag)) for tag in ("nested", "tag")]
    shown += map(context_menu, (app.search_box, app.note.editor.viewport()))
    app.activate()
    pages = read(app).canvas.viewport()
    shown.append(context_menu(pages))
    app.activate()
    app.click(pages, place_of(app, "shortest"))
    app.press(".")
    shown.append(context_menu(pages))
    assert [captions for captions in shown if not 0 < len(captions) <= 10] == []


@pytest.mark.slow
def test_a_rows_menu_says_what_its_entries_would_do(app):
    assert {"Star for later", "Mark read and go on"} <= set(row_menu(app))
    app.press("s", "r", "k")
    assert {"Unstar", "Mark unread", "Remove from My papers"} <= set(row_menu(app))
    assert "Unstar" in app.detail.marks_panel.star.toolTip()
    app.press("j", "Shift+K")
    assert "Star for later" in row_menu(app)
    assert app.detail.marks_panel.star.text() == "Star all 2"
    app.press("s")
    assert "Unstar" in row_menu(app)
    assert app.detail.marks_panel.star.text() == "Unstar all 2"
    app.press("Del")
    app.do("show_trash")
    assert {"Put back from the Trash", "Empty the Trash…"} <= set(row_menu(app))


@pytest.mark.slow
def test_the_palette_finds_every_action_by_what_it_would_do(app):
    app.press("s")
    for name in Act:
        app.actions[name].setEnabled(True)
    app.press("Ctrl+K")
    dialog, missed = app.dialog(), []
    rows = dialog.findChild(QAbstractItemView).model()
    for name in set(Act) - {Act.PALETTE, Act.UNDO, Act.REDO}:
        dialog.findChild(QLineEdit).setText(text := app.actions.command(name))
        found = (rows.index(number, 0).data() for number in range(rows.rowCount()))
        missed += [name] * (not any(text in each for each in found))
    assert missed == []


def test_every_switch_is_named_by_what_it_would_do(app):
    switches = {name for name, action in app.actions.declared.items() if action.checkable}
    assert switches <= OPPOSITES.keys()
    assert app.actions.command(Act.RELATED) == "Hide related papers"
    app.do("related")
    assert app.actions.command(Act.RELATED) == "Show related papers"


@pytest.mark.slow
def test_the_reader_shows_no_counts_of_the_list(launch, store, tmp_path):
    samples.add(store, pdfs.record())
    attach(store, tmp_path)
    read(app := launch())
    assert not app.status.summary.isVisible()
    app.press("Esc")
    assert app.status.summary.isVisible()


def test_the_sheet_of_keys_fits_a_low_screen_and_enter_closes_it(app, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: QSize(1280, 600))
    app.do("keys")
    assert app.dialog().height() < 600
    app.press("Return")
    assert QApplication.activeModalWidget() is None
