"""Typing Chinese with Fcitx 5."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from reader.gui.input_method import reaching_fcitx, settings_for_fcitx
from tests import samples
from tests.desktop import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Fcitx is for Linux")

FOR_X11 = {"XMODIFIERS": "@im=fcitx"}
PROFILE = """\
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=pinyin
"""
# A bus that starts no services of the computer's own.
BUS = """\
<busconfig>
  <type>session</type>
  <listen>unix:abstract={name}</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>
"""


@pytest.fixture
def installed(tmp_path):
    """A PATH that has a program named fcitx5."""
    (tmp_path / "fcitx5").touch(0o755)
    return {"PATH": str(tmp_path)}


@pytest.mark.parametrize(
    ("environment", "modules"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;wayland;ibus"),
        ({"QT_IM_MODULE": "fcitx", "XDG_CURRENT_DESKTOP": "KDE"}, "fcitx;ibus"),
        (FOR_X11 | {"XDG_CURRENT_DESKTOP": "KDE"}, "wayland;ibus"),
        ({"QT_IM_MODULES": "fcitx5", "QT_IM_MODULE": "compose"}, "fcitx5;wayland;ibus"),
        (FOR_X11 | {"QT_IM_MODULE": "none"}, None),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}, None),
        ({"QT_IM_MODULE": "fcitx", "PATH": "/nonexistent"}, None),
        ({}, None),
    ],
)
def test_the_users_own_choice_comes_first(installed, environment, modules):
    assert settings_for_fcitx(installed | environment).get("QT_IM_MODULES") == modules


def test_other_programs_inherit_the_users_own_settings(installed, monkeypatch):
    for name, value in (installed | {"QT_IM_MODULES": "wayland;fcitx"}).items():
        monkeypatch.setenv(name, value)
    before = dict(os.environ)
    with reaching_fcitx():
        assert dict(os.environ) != before
    assert dict(os.environ) == before


@pytest.fixture
def fcitx(desktop, tmp_path, monkeypatch):
    """Starts Fcitx 5 on a bus of its own, with pinyin switched on in every field."""
    has_pinyin = Path("/usr/share/fcitx5/addon/pinyin.conf").exists()
    if not (has_pinyin and all(map(shutil.which, ("fcitx5", "dbus-daemon", "dbus-send")))):
        pytest.skip("needs Fcitx 5 with pinyin, and D-Bus")
    (home := tmp_path / "desktop" / "fcitx5").mkdir(parents=True)
    (home / "profile").write_text(PROFILE)
    (home / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    (home / "bus.conf").write_text(BUS.format(name=uuid4()))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home.parent))
    for name in ("QT_IM_MODULE", "QT_IM_MODULES", "XMODIFIERS", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    command = ["dbus-daemon", f"--config-file={home / 'bus.conf'}", "--print-address"]
    bus = desktop.start(command, stdout=subprocess.PIPE, text=True)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
    addons = "keyboard,xcb,dbus,ibusfrontend,classicui,pinyin,punctuation"
    desktop.start(["fcitx5", "--disable=all", f"--enable={addons}"], stderr=subprocess.DEVNULL)
    question = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
    question += ["org.freedesktop.DBus.GetNameOwner", "string:org.freedesktop.portal.IBus"]
    eventually(lambda: subprocess.run(question, capture_output=True).returncode == 0)


# The app, which also names in a file the widget that has the keyboard and the text in it.
WATCHED = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication
from reader.cli import main

def report():
    if widget := QApplication.focusWidget():
        text = QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Value)
        Path(sys.argv[1]).write_text(f"{widget.accessibleName()}: {text}", "utf-8")

def exec_and_report(application, run=QApplication.exec):
    QTimer(application, interval=50, timeout=report).start()
    return run()

QApplication.exec = exec_and_report
sys.exit(main(sys.argv[2:]))
"""


@pytest.fixture
def open_window(desktop, fcitx, store, tmp_path, monkeypatch):
    """Opens the app under some settings. Its result presses keys, and waits for their effect."""
    samples.add(store, *samples.records(3))
    (focus := tmp_path / "focus").touch()

    def press(keys, then):
        desktop.press(*keys.split())
        eventually(lambda: focus.read_bytes().startswith(then.encode()))

    def under(settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        desktop.open([sys.executable, "-c", WATCHED, focus, "--library", store.paths.folder])
        eventually(lambda: focus.read_bytes().startswith(b"Papers"))
        return press

    return under


NI_HAO = "n i h a o space"


@pytest.mark.parametrize(
    "settings", [{"QT_IM_MODULE": "fcitx5"}, {"QT_IM_MODULES": "wayland;fcitx"}, FOR_X11], ids=str
)
def test_chinese_is_typed_under_the_usual_settings(open_window, settings):
    press = open_window(settings)
    press("slash", "Search")
    press(NI_HAO, "Search: 你好")


def test_chinese_is_typed_in_every_field_and_letters_stay_commands(open_window, store):
    press = open_window(FOR_X11 | {"QT_IM_MODULE": "fcitx"})
    press("j s n", "Note")
    # Escape drops what is being composed, and Enter takes its letters. Neither leaves the field.
    press(f"w o Escape {NI_HAO} o k Return", "Note: 你好ok")
    press("Escape", "Papers")
    press("t", "Add a tag")
    press(f"w o Escape o k Return {NI_HAO}", "Add a tag: ok你好")
    press("Return Return", "Papers")
    press("period shift+h", "Comment")
    press(f"w o Escape {NI_HAO}", "Comment: 你好")
    press("Escape", "Papers")
    for key, field in (("ctrl+k", "Find a command"), ("ctrl+g", "Papers to add")):
        press(key, field)
        press(f"w o Escape o k Return {NI_HAO}", f"{field}: ok你好")
        press("Escape", "Papers:")
    eventually(lambda: [each.comment for each in store.papers([2])[0].highlights] == ["你好"])
    (paper,) = store.papers([2])
    assert (paper.starred, paper.note, paper.tags) == (True, "你好ok", ["ok你好"])


def compose(field, text):
    QApplication.sendEvent(field, QInputMethodEvent(text, []))


def test_a_placeholder_gives_way_to_what_is_being_composed(app):
    app.press("n")
    hint = app.note.editor.placeholderText()
    compose(app.note.editor, "ni hao")
    assert app.note.editor.placeholderText() == ""
    compose(app.note.editor, "")
    assert app.note.editor.placeholderText() == hint != ""


def test_completions_leave_the_keyboard_with_the_field(app):
    app.press("/")
    app.type("ta")
    choices = app.search_box.choices
    assert (choices.isVisible(), QApplication.activePopupWidget()) == (True, None)
    app.click(choices.viewport(), choices.visualItemRect(choices.item(0)).center())
    assert (app.search_box.text(), app.search_box.hasFocus()) == ("tag:", True)
    app.press("Ctrl+A")
    app.type("is:")
    assert choices.isVisible()
    app.press("Esc")
    assert (choices.isVisible(), app.list_pane.table.hasFocus()) == (False, True)
