"""The whole app in a process of its own, under Xvfb."""

import signal
import subprocess
import sys

import pytest

from reader.store import tags
from tests import samples
from tests.desktop import eventually


@pytest.fixture
def folder(store):
    samples.add(store, *samples.records(60))
    return store.paths.folder


def test_marks_and_place_are_found_again_after_a_restart(desktop, store, folder):
    app = desktop.open_library(folder, stderr=subprocess.PIPE, text=True)
    desktop.type("/bandit 0x14")
    desktop.press("Return", "s", "t")
    desktop.type("to read")
    desktop.press("Return", "Escape", "n")
    desktop.type("email Corvin about the code")
    desktop.press("ctrl+q")
    assert (app.communicate(timeout=60)[1], app.returncode) == ("", 0)
    (paper,) = store.papers([14])
    assert (paper.starred, paper.tags) == (True, ["to read"])
    assert paper.note == "email Corvin about the code"

    desktop.open_library(folder)
    desktop.press("n")
    desktop.type(" today")
    eventually(lambda: store.papers([14])[0].note == "email Corvin about the code today")
    desktop.press("Escape", "ctrl+l", "Home")
    desktop.type('/corvin is:starred tag:"to read"')
    desktop.press("Return", "r")
    eventually(lambda: store.papers([14])[0].status == "read")


def test_fifty_papers_are_triaged_undone_and_redone_by_keyboard(desktop, store, folder):
    store.write(lambda write: (tags.add(write, [60], ["keep"]), tags.set_pin(write, "keep", 1)))
    start = samples.user_tables(store)
    decisions = [["r"], ["x"], ["s", "r"], ["1", "period", "h", "r"], ["Delete"]] * 10
    keys = [key for decision in decisions for key in decision]
    steps = sum(key != "period" for key in keys)

    desktop.open_library(folder)
    desktop.press("ctrl+2", *keys)
    eventually(lambda: store.papers([50])[0].trashed)
    outcomes = [
        (p.status, p.starred, p.tags, len(p.highlights), p.trashed)
        for p in store.papers(range(1, 51))
    ]
    assert outcomes == 10 * [
        ("read", False, [], 0, False),
        ("dismissed", False, [], 0, False),
        ("read", True, [], 0, False),
        ("read", False, ["keep"], 1, False),
        ("unread", False, [], 0, True),
    ]
    end = samples.user_tables(store)
    desktop.press(*["ctrl+z"] * steps)
    eventually(lambda: samples.user_tables(store) == start)
    desktop.press(*["ctrl+shift+z"] * steps)
    eventually(lambda: samples.user_tables(store) == end)


def test_a_second_launch_raises_the_first_window(desktop, folder, tmp_path):
    first = desktop.open_library(folder)
    desktop.open_library(tmp_path / "other")
    assert not desktop.has_focus(first)
    assert desktop.start(samples.command(folder)).wait(60) == 0
    eventually(lambda: desktop.has_focus(first))


# The app with one change: typing "!" at the end of a note brings about some event at once, well
# before the note would have saved itself.
ON_EXCLAMATION = """
import os, signal, sys
from PySide6.QtWidgets import QApplication
from reader.cli import main
from reader.gui.notes import autosave

autosave._SAVE_MS = 10**6
edit = autosave.Autosave.edit

def edit_and_act(self, typed):
    edit(self, typed)
    if typed.text.endswith("!"):
        {event}

autosave.Autosave.edit = edit_and_act
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize(
    "event",
    [
        f"os.kill(os.getpid(), {int(signal.SIGTERM)})",
        "os.kill(os.getpid(), signal.SIGHUP)",
        "QApplication.instance().commitDataRequest.emit(None); os._exit(0)",
        "1 / 0",
    ],
    ids=["terminated", "hung up", "logged out", "a bug"],
)
def test_an_abrupt_event_saves_the_note(desktop, store, folder, private_home, event):
    script = ON_EXCLAMATION.format(event=event)
    command = [sys.executable, "-c", script, "--library", folder]
    app = desktop.open(command, stderr=subprocess.PIPE, text=True)
    desktop.type("nlast words!")
    eventually(lambda: store.papers([1])[0].note == "last words!")
    if event == "1 / 0":
        assert str(private_home / "reader.log") in app.stderr.readline()
        assert "ZeroDivisionError" in (private_home / "reader.log").read_text()
        desktop.press("ctrl+q")
    assert (app.communicate(timeout=60)[1], app.returncode) == ("", 0)


def test_a_display_that_is_not_there_is_explained(desktop, folder):
    gone = desktop.environment | {"DISPLAY": "/nonexistent/socket:0"}
    outcome = samples.run(folder, env=gone)
    assert outcome.returncode == 1
    assert "reader --help" in outcome.stderr
