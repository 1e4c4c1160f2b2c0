"""Keys, themes, language, accessibility, and text that stays text."""

import shlex
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor, QKeySequence, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QKeySequenceEdit,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QTextEdit,
    QWidget,
)

from reader import Highlight
from reader.gui.look.palette import DARK, LIGHT
from reader.records.paper import HIGHLIGHT_COLOURS
from reader.store import notes
from tests import samples

MARKUP = '<img src="file:///x.png"><b>A&B</b>'
CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
DIALOGS = ["download", "add", "export", "restore", "watch_words", "edit", "merge", "versions"]
DIALOGS += ["keys", "change_keys", "syntax", "about"]
DIALOGS += [
    "palette",
    "by_author",
    "add_column",
    "search_arxiv",
    "set_up_model",
    "connect_assistant",
]


def contrast(first, second):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_text_contrast_meets_wcag_aa(palette):
    grounds = [palette.surface, palette.panel, palette.raised, palette.hover, palette.selection]
    marks = [palette.match, *(palette.tint(colour)[0] for colour in HIGHLIGHT_COLOURS)]
    pairs = [(ink, g) for ink in (palette.text, palette.muted, palette.accent) for g in grounds]
    pairs += [(ink, ground) for ink in (palette.text, palette.accent) for ground in marks]
    pairs += [(palette.muted, palette.match), (palette.text, palette.text_selection)]
    pairs += [(palette.danger, palette.surface), (palette.on_accent, palette.accent)]
    assert [pair for pair in (*pairs, *palette.tints.values()) if contrast(*pair) < 4.5] == []
    assert min(contrast(palette.star, ground) for ground in grounds) >= 3


@pytest.fixture
def marked_up(launch, store):
    """A window in which every text from outside holds markup."""
    fields = dict.fromkeys(("title", "venue", "abstract", "note"), MARKUP)
    lists = {name: [MARKUP] for name in ("authors", "keywords", "tags")}
    first, second = samples.records(2)
    highlights = [Highlight(MARKUP, comment=MARKUP)]
    samples.add(store, replace(first, **fields, **lists, highlights=highlights), second)
    store.write(lambda write: notes.save(write, 1, "newer"))
    return launch()


def unnamed(root):
    return [
        widget
        for widget in root.findChildren(QWidget)
        if widget.isVisible()
        and isinstance(widget, (*CONTROLS, QProgressBar))
        and not isinstance(widget, QHeaderView)
        and not isinstance(widget.parent(), QKeySequenceEdit)
        and not QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
    ]


def shown_as_html(root):
    labels = [label for label in root.findChildren(QLabel) if "<" in label.text()]
    found = [label for label in labels if label.textFormat() != Qt.TextFormat.PlainText]
    return found + [w for w in root.findChildren(QWidget) if "<img" in w.toolTip()]


def test_the_window_names_its_controls_and_keeps_markup_as_text(marked_up):
    app = marked_up
    app.press("m")
    app.notices.tell(MARKUP)
    assert unnamed(app.window) == shown_as_html(app.window) == []
    assert app.page.heading.title.plain == app.page.abstract.plain == '<img src="file:///x.png">A&B'
    tooltip = QTextDocument()
    tooltip.setHtml(app.sidebar.itemAt(app.entry(MARKUP)).toolTip())
    assert tooltip.toPlainText() == MARKUP
    app.show(MARKUP)
    assert app.ids == [1]
    app.press(".", "Shift+H")
    bar = app.window.focusWidget().parent()
    assert unnamed(bar) == shown_as_html(bar) == []


@pytest.mark.slow
@pytest.mark.parametrize("action", DIALOGS)
def test_each_dialog_does_too_and_fits_a_small_screen(marked_up, action):
    marked_up.press(".", "Ctrl+A")
    marked_up.do(action)
    dialog = marked_up.dialog()
    assert unnamed(dialog) == shown_as_html(dialog) == []
    assert dialog.width() <= 1100
    assert dialog.height() <= 700


def test_tab_goes_from_search_through_the_panes_to_the_note(app):
    app.press("/")
    visited = [QApplication.focusWidget()]
    while len(visited) < 60 and (len(visited) == 1 or visited[-1] is not app.search_box):
        app.press("Tab")
        visited.append(QApplication.focusWidget())
    workbench = app.detail.marks_panel
    route = [app.search_box, app.sidebar, app.list_pane.table, app.page.abstract, workbench.star]
    route += [workbench.tags.field, app.note.editor, app.search_box]
    assert [widget for widget in visited if widget in route] == route


def test_no_key_has_two_actions(app):
    keys = [
        key.toString() for name in app.actions.declared for key in app.actions[name].shortcuts()
    ]
    assert [key for key, uses in Counter(keys).items() if uses > 1] == []


@pytest.mark.slow
def test_a_changed_key_is_taken_from_its_holder_and_remembered(app, launch):
    app.do("change_keys")
    dialog = app.dialog()
    dialog.table.setCurrentItem(dialog.table.topLevelItem(dialog.names.index("star")))
    app.press("Return", "x")
    app.wait(lambda: app.actions["star"].shortcuts() == [QKeySequence("X")])
    app.quit()
    app = launch()
    app.press("x", "s")
    assert (app.stored(1).starred, app.stored(1).status) == (True, "unread")


@pytest.mark.slow
def test_theme_and_text_size_apply_at_once_and_are_remembered(app, launch):
    def look(app):
        ground = app.page.grab().toImage().pixelColor(3, 3).name()
        return ground, app.list_pane.table.rowHeight(0), app.note.editor.font().pixelSize()

    light = look(app)
    app.do("theme_dark")
    app.press("Ctrl++", "Ctrl+=", "Ctrl+-")
    dark = look(app)
    assert (light[0], dark[0]) == (LIGHT.surface, DARK.surface)
    assert dark[1] > light[1]
    assert dark[2] > light[2]
    app.quit()
    assert look(launch()) == dark


@pytest.mark.slow
def test_the_language_changes_without_losing_the_place(app):
    app.press("j", "n")
    app.type("kept", settle=False)
    first = app.window
    app.actions["language_zh_CN"].trigger()
    app.wait(lambda: app.window is not first)
    app.activate()
    assert not app.sidebar.entries[0].label.isascii()
    assert (app.current, app.note.editor.text()) == (2, "kept")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")
def test_the_desktop_entry_starts_this_installation(app, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    app.do("desktop_entry")
    lines = (tmp_path / "applications/abstract-reader.desktop").read_text("utf-8").splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert b"Abstract Reader" in subprocess.check_output([*shlex.split(entry["Exec"]), "--version"])
    assert Path(entry["Icon"]).is_file()


FAILS_UNSEEN = """
import sys
from PySide6.QtWidgets import QDialog, QLabel
from reader.cli import main
from reader.gui.window import MainWindow

MainWindow.open = lambda window: 1 / 0
QDialog.exec = lambda dialog: print(*(each.text() for each in dialog.findChildren(QLabel)))
sys.stderr = None
sys.exit(main([]))
"""


@pytest.mark.slow
def test_a_failed_launch_with_no_terminal_is_shown():
    outcome = subprocess.run([sys.executable, "-c", FAILS_UNSEEN], stdout=subprocess.PIPE)
    assert outcome.returncode == 1
    assert b"ZeroDivisionError" in outcome.stdout and b"reader.log" in outcome.stdout
