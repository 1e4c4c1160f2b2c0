"""Starred as a reading queue."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from reader.gui.papers.table import PAPERS_MIME_TYPE
from tests.gui.driver import pick_file


@pytest.fixture
def queue(app):
    app.press("j", "j", "j", "s", "k", "k", "s", "j", "s", "Home", "s", "Ctrl+4")
    assert app.ids == [4, 2, 3, 1]
    return app


def drag(app, ids, before_row):
    table, data = app.list_pane.table, QMimeData()
    data.setData(PAPERS_MIME_TYPE, json.dumps(ids).encode())
    at = QPoint(100, before_row * table.rowHeight(0) + 3)
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(table.viewport(), kind(QPointF(at), *rest))
    app.settle()


@pytest.mark.slow
def test_papers_move_by_key_and_the_cursor_goes_with_them(queue):
    queue.press("Alt+Down", "Alt+Down", settle=False)
    queue.settle()
    assert (queue.ids, queue.current) == ([2, 3, 4, 1], 4)
    queue.press("Alt+Home", "Ctrl+Z")
    assert queue.ids == [2, 3, 4, 1]


@pytest.mark.slow
def test_papers_are_dragged_into_an_order_that_lasts(queue, launch):
    drag(queue, [3, 1], 1)
    assert queue.ids == [4, 3, 1, 2]
    drag(queue, [4], 4)
    queue.quit()
    assert launch().ids == [3, 1, 2, 4]


@pytest.mark.slow
def test_nothing_moves_under_another_order(queue):
    queue.do("sort_title")
    queue.press("Alt+End")
    assert "Your order" in queue.status.hint.text()
    drag(queue, [1], 0)
    queue.do("sort_relevance")
    assert queue.ids == [4, 2, 3, 1]


@pytest.mark.slow
def test_finished_papers_fold_away_but_are_found_and_exported(queue, tmp_path):
    queue.press("Shift+F", "Shift+R")
    assert (queue.ids, queue.current) == ([2, 3, 1], 2)
    assert [(p.stage, p.status) for p in map(queue.stored, (4, 2))] == [
        ("finished", "read"),
        ("reading", "unread"),
    ]
    assert "Reading" in queue.row_texts(2)
    queue.click(queue.list_pane.finished)
    assert queue.ids == [2, 3, 1, 4]
    queue.click(queue.list_pane.finished)
    queue.do("export")
    pick_file(tmp_path / "queue.md")
    queue.confirm()
    queue.notice("Exported 4 papers")
    queue.search("study")
    assert queue.ids == [2, 3, 1, 4]


@pytest.mark.slow
def test_an_empty_queue_says_that_all_is_finished(queue):
    queue.press("Ctrl+A", "Shift+F")
    assert queue.list_pane.empty.heading.text() == "All finished"
    queue.press("Ctrl+Z")
    assert queue.ids == [4, 2, 3, 1]
    assert {queue.stored(each).status for each in queue.ids} == {"unread"}


def test_the_stages_menu_ticks_the_present_one(app):
    app.press("Shift+R")
    menu = app.detail.marks_panel.stage.menu()
    menu.aboutToShow.emit()
    assert [each.isChecked() for each in menu.actions()] == [False, True, False]
    menu.actions()[0].trigger()
    app.settle()
    assert app.listing.paper.stage == "to-read"
