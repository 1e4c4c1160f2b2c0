"""The keys of macOS and Windows, checked on any system."""

from collections import Counter

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from reader.gui.actions import menus, platform_keys
from tests import samples

Modifier = Qt.KeyboardModifier

# As Qt names them: on a Mac, Ctrl is Command, Alt is Option and Meta is Control.
TAKEN = {
    "darwin": "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+Space Ctrl+Alt+Space Ctrl+Tab Ctrl+`"
    " Ctrl+, Ctrl+. Ctrl+? Ctrl+Shift+/ Ctrl+Alt+D Ctrl+Alt+Esc Ctrl+Shift+Q Ctrl+Shift+3"
    " Ctrl+Shift+4 Ctrl+Shift+5 F11"
    # Editing keys that Qt's text fields would lose to a shortcut.
    " Alt+Up Alt+Down Ctrl+Left Ctrl+Right Ctrl+Backspace Alt+Backspace Alt+Del",
    "win32": "Alt+F4 Alt+Space Alt+Tab Alt+Esc Ctrl+Esc Ctrl+Shift+Esc F10 Shift+F10"
    # Those of the Chinese input method.
    " Ctrl+Space Shift+Space Ctrl+. Ctrl+Shift+F Ctrl+Shift+B",
    "linux": "Alt+F4 Alt+Space Alt+Tab Ctrl+Space",
}


@pytest.fixture
def keys_on(monkeypatch, app):
    def listed(platform):
        monkeypatch.setattr(platform_keys, "PLATFORM", platform)
        return {
            name: platform_keys.default_keys(each) for name, each in app.actions.declared.items()
        }

    return listed


@pytest.fixture
def app_on(monkeypatch, launch, store):
    def open_window(platform):
        monkeypatch.setattr(platform_keys, "PLATFORM", platform)
        samples.add(store, *samples.records(4))
        return launch()

    return open_window


def is_claimed(key, modifiers=Modifier.NoModifier, text=""):
    """Whether the widget with the focus keeps a key from being a shortcut."""
    event = QKeyEvent(QEvent.Type.ShortcutOverride, key, modifiers, text)
    event.ignore()
    QApplication.sendEvent(QApplication.focusWidget(), event)
    return event.isAccepted()


@pytest.mark.parametrize("platform", TAKEN)
def test_no_key_has_two_actions_or_belongs_to_the_system(qapp, keys_on, platform):
    keys = [key for own in keys_on(platform).values() for key in own]
    if platform != "darwin":
        keys += [f"Alt+{menu.title.partition('&')[2][0]}" for menu in menus.BAR]
    uses = Counter(QKeySequence(key).toString() for key in [*keys, *TAKEN[platform].split()])
    assert "" not in uses
    assert [key for key, count in uses.items() if count > 1] == []
    assert [key for key in keys if "Meta" in key] == []


def test_no_key_on_windows_is_also_alt_gr(keys_on):
    assert [key for own in keys_on("win32").values() for key in own if "Ctrl+Alt" in key] == []


def test_a_mac_laptop_has_each_first_key_and_none_types_with_option(keys_on, app):
    keys = keys_on("darwin")
    assert all(
        keys[name] == own.mac.split() for name, own in app.actions.declared.items() if own.mac
    )
    lacking = {"Del", "Ins", "Home", "End", "PgUp", "PgDown", *(f"F{n}" for n in range(1, 13))}
    assert [own[0] for own in keys.values() if own and own[0].split("+")[-1] in lacking] == []
    bare = (key.replace("Shift+", "") for own in keys.values() for key in own)
    assert [key for key in bare if key[:-1] == "Alt+"] == []


@pytest.mark.slow
def test_on_a_mac_delete_trashes_a_paper_but_not_from_its_note(app_on):
    app = app_on("darwin")
    app.press("n")
    app.type("ab")
    app.press("Backspace", "Esc")
    assert (app.stored(1).note, app.stored(1).trashed) == ("a", False)
    app.press("Backspace")
    assert app.stored(1).trashed
    app.do("show_trash")
    app.press("Shift+Backspace")
    assert not app.stored(1).trashed


def test_the_mac_menu_bar_holds_only_keys_with_command_and_the_others_still_work(app_on):
    app = app_on("darwin")
    in_menus = {app.actions[name].shortcut().toString() for name in app.actions.declared}
    assert [key for key in in_menus if "Ctrl+" not in key] == [""]
    assert app.actions.key("star") == "s"
    app.press("s", "Shift+R")
    assert (app.stored(1).starred, app.stored(1).stage) == (True, "reading")
    assert app.actions.set_key("star", QKeySequence()) is None
    assert app.actions.set_key("star", QKeySequence("X")) == "dismiss"
    assert app.actions.keys("dismiss") == []


def test_only_quit_and_about_move_to_the_application_menu(app):
    entries = [each for menu in app.window.menuBar().actions() for each in menu.menu().actions()]
    moved = [e for e in entries if not e.isSeparator() and e.menuRole() != QAction.MenuRole.NoRole]
    assert moved == [app.actions["quit"], app.actions["about"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "held", "types"),
    [
        ("darwin", Modifier.AltModifier, True),
        ("darwin", Modifier.ControlModifier, False),
        ("win32", Modifier.ControlModifier | Modifier.AltModifier, True),
        ("win32", Modifier.AltModifier, False),
        ("linux", Modifier.AltModifier, False),
    ],
)
def test_a_bracket_typed_with_option_or_alt_gr_is_no_shortcut(app_on, platform, held, types):
    app = app_on(platform)
    bracket = (Qt.Key.Key_BracketLeft, held, "[")
    assert not is_claimed(*bracket)
    for way_in in (["n"], ["/"], ["Ctrl+A", "Ctrl+Shift+C"]):
        app.press(*way_in)
        if len(way_in) > 1:
            app.dialog()
            app.type("Method")
            app.confirm()
        assert is_claimed(*bracket) == types
        app.press("Esc")


def test_on_a_mac_a_cell_takes_an_accent_key(app_on):
    app = app_on("darwin")
    app.press("c")
    assert not is_claimed(Qt.Key.Key_E, Modifier.AltModifier)
    app.do("add_column")
    app.dialog()
    app.type("Method")
    app.confirm()
    assert is_claimed(Qt.Key.Key_E, Modifier.AltModifier)
