"""The parts that are built after the list is painted miss nothing that came before them."""

import pytest
from PySide6.QtWidgets import QApplication

from reader.gui.actions import Act
from reader.gui.window import MainWindow
from reader.session import Session
from reader.system.errors import ReaderError
from reader.system.messages import Message
from tests import samples


@pytest.fixture
def launch_after(launch, monkeypatch):
    """Opens a window, and calls a function with its parts before the late ones are built."""

    def open_window(happen):
        def await_list(window, original=MainWindow._await_list):
            original(window)
            happen(window.parts)
            while window.parts.workspace.finder.pending or window.parts.listing.is_on_its_way:
                window.parts.workspace.finder.wait()
                QApplication.processEvents()
            assert "detail" not in vars(window.parts)

        monkeypatch.setattr(MainWindow, "_await_list", await_list)
        return launch()

    return open_window


@pytest.mark.slow
def test_late_parts_show_what_the_window_had_heard_before_they_were_built(launch_after, store):
    samples.add(store, *samples.records(3))
    with Session.open(store.paths.folder) as session:
        session.set_note(1, "Doubtful")
        session.set_note(2, f"[[{store.papers([1])[0].citation_key}]]")
        session.set_tagged([1], True, ["keep"])
        session.pin_tag("keep", 1)
        session.set_watch_words([store.papers([1])[0].title.split()[0]])

    def hear_the_news(parts):
        parts.workspace.look_for_changes()
        parts.workspace.writer.wait()
        assert parts.workspace.overview.tags

    app = launch_after(hear_the_news)
    assert app.page.heading.title.plain == app.stored(1).title
    assert [mark.underline for mark in app.page.heading.title._marks] == [True]
    assert app.note.rendered.plain == "Doubtful"
    assert [chip.name for chip in app.detail.marks_panel.tags.chips] == ["keep"]
    assert (app.actions[Act.PIN_1].text(), app.actions[Act.UNDO].text()) == (
        "keep",
        "Undo Watch words",
    )
    assert (app.actions[Act.STAR].isEnabled(), app.actions[Act.MERGE].isEnabled()) == (True, False)
    app.wait(lambda: len(app.page.backlinks.rows) == 1)


@pytest.mark.slow
def test_a_failure_during_the_launch_is_told_rather_than_a_warning(launch_after, monkeypatch):
    monkeypatch.setattr(Session, "shared_folder_warning", lambda session: "A warning")
    app = launch_after(lambda parts: parts.workspace.failed.emit(ReaderError(Message("A failure"))))
    assert (app.notices.isVisible(), app.notices.text.text()) == (True, "A failure")
