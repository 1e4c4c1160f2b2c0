"""Notes and highlights."""

import sqlite3
from contextlib import closing
from itertools import groupby

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from reader import Library, Paper
from reader.gui.notes.rescue import RescueFile, UnsavedText
from reader.store import notes, paper_edits
from tests import samples
from tests.gui.driver import point_in

LAST_WORDS = "email Corvin about the code"


def compose(text):
    QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(text, []))


@pytest.mark.slow
@pytest.mark.parametrize(
    "leave",
    [
        lambda app: app.actions["next"].trigger(),
        lambda app: app.actions["show_starred"].trigger(),
        lambda app: app.window.close(),
    ],
    ids=["paper", "view", "quit"],
)
def test_the_last_words_are_saved_on_their_own_paper(app, store, leave):
    app.press("n")
    app.type(LAST_WORDS, settle=False)
    leave(app)
    if not app.window.is_closed:
        app.settle()
    assert [paper.note for paper in store.papers([1, 2])] == [LAST_WORDS, ""]


@pytest.mark.slow
def test_saved_is_shown_only_once_it_is_true(app, store):
    app.press("n")
    app.type("zebra", settle=False)
    assert (app.note.state.text(), store.papers([1])[0].note) == ("Saving…", "")
    app.wait(lambda: app.note.state.text() == "Saved")
    assert store.papers([1])[0].note == "zebra"
    app.press("Esc")
    app.search("zebra")
    assert app.ids == [1]


@pytest.mark.slow
def test_line_breaks_survive_a_restart_and_an_export(app, launch, tmp_path):
    app.press("n")
    app.type("- good baseline\n\n- weak ablation")
    app.quit()
    assert launch().note.editor.text() == "- good baseline\n\n- weak ablation"
    with Library.open(tmp_path / "library") as ours, Library.open(tmp_path / "other") as other:
        ours.export(tmp_path / "out.ris")
        other.import_file(tmp_path / "out.ris")
        assert other.paper(1).note == "- good baseline\n\n- weak ablation"


@pytest.mark.parametrize(
    ("typed", "text"),
    [("- a\nb", "- a\n- b"), ("9. a\nb", "9. a\n10. b"), ("  * [x] a\nb", "  * [x] a\n  * [ ] b")],
)
def test_lists_continue(app, typed, text):
    app.press("n")
    app.type(typed)
    assert app.note.editor.text() == text


@pytest.mark.slow
def test_undo_in_the_editor_stays_within_one_note(app):
    app.press("s", "n")
    app.type("first")
    app.press("Esc", "j", "n")
    app.type("second")
    app.press(*["Ctrl+Z"] * 4, "Esc")
    assert (app.stored(1).note, app.stored(1).starred, app.stored(2).note) == ("first", True, "")


@pytest.mark.slow
def test_words_wiped_before_they_were_saved_can_be_restored(app):
    app.press("n")
    app.type(LAST_WORDS, settle=False)
    app.press("Ctrl+A", settle=False)
    app.type("x")
    app.do("versions")
    app.confirm()
    app.press("Esc")
    assert app.stored(1).note == LAST_WORDS


@pytest.mark.slow
def test_a_note_is_rendered_until_it_is_clicked_or_written(app):
    app.press("n")
    app.type("**bold** $x^2$ <img src=x>")
    app.press("Esc")
    rendered = app.note.rendered
    app.wait(rendered.isVisible)
    assert rendered.plain == "bold x² <img src=x>"
    app.press("j", "k", "n")
    assert (app.current, app.note.editor.hasFocus(), rendered.isVisible()) == (1, True, False)
    app.press("Esc")
    app.wait(rendered.isVisible)
    app.click(rendered.viewport(), point_in(rendered, "img"))
    app.type("!")
    assert app.note.editor.text() == "**bold** $x^2$ <!img src=x>"


@pytest.mark.slow
def test_the_editor_has_its_full_height_at_once(app):
    app.window.resize(1280, 800)
    app.press("n")
    app.type("\n".join(f"line {number}" for number in range(10)))
    app.press("Esc", "j", "k", "n")
    assert app.note.editor.verticalScrollBar().maximum() == 0


@pytest.mark.slow
@pytest.mark.parametrize("note", ["gjpqy word\n" * 60, "| a | b |\n|-|-|\n" + "| gy | pq |\n" * 60])
def test_no_line_of_a_rendered_note_is_cut(app, store, note):
    store.write(lambda write: notes.save(write, 1, note))
    rendered = app.note.rendered
    app.wait(lambda: rendered.isVisible() and rendered.verticalScrollBar().maximum())
    for scrolled in range(100, 140, 3):
        rendered.verticalScrollBar().setValue(scrolled)
        image = rendered.viewport().grab().toImage()
        shades = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        is_ink = (shades[..., 1] < 110) & (shades[..., 3] > 200)
        heights = [len(list(rows)) for inked, rows in groupby(is_ink.any(axis=1)) if inked]
        assert len(set(heights)) == 1


def test_composing_fires_no_shortcut_and_loses_no_text(app):
    app.press("n")
    compose("深度")
    app.press("Esc", "Ctrl+4")
    assert (app.note.editor.hasFocus(), app.listing.request.view.key) == (True, "all")
    app.do("next")
    assert (app.stored(1).note, app.stored(2).note, app.note.editor.text()) == ("深度", "", "")
    app.press("Esc", "/")
    compose("xue")
    app.press("Esc")
    assert app.search_box.hasFocus()


@pytest.mark.slow
def test_changes_by_a_command_appear(app, store):
    samples.run(store.paths.folder, "note", 1, "from outside", check=True)
    samples.run(store.paths.folder, "star", 1, check=True)
    app.wait(lambda: app.note.editor.text() == "from outside" and app.count("Starred") == 1)
    assert app.detail.marks_panel.star.isChecked()


@pytest.mark.slow
def test_a_note_changed_in_two_places_keeps_both(app, store):
    app.press("n")
    app.type("ours", settle=False)
    store.write(lambda write: notes.save(write, 1, "theirs"))
    app.wait(lambda: app.note.state.text() == "Saved")
    app.type(" too")
    app.press("Esc")
    assert app.stored(1).note == app.note.editor.text() == "ours too\n\n---\n\ntheirs"


@pytest.mark.slow
def test_marks_and_notes_wait_for_another_writer_without_blocking(app, store, private_home):
    with closing(sqlite3.connect(store.paths.database)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        app.press("r", "s", "n", settle=False)
        app.type("meanwhile", settle=False)
        app.wait(lambda: list(private_home.glob("unsaved-notes-*")))
        assert (app.current, app.note.state.text()) == (2, "Saving…")
    app.wait(lambda: app.note.state.text() == "Saved")
    assert (app.stored(1).status, app.stored(2).starred) == ("read", True)
    assert app.stored(2).note == "meanwhile"
    assert not list(private_home.glob("unsaved-notes-*"))


@pytest.mark.slow
def test_a_highlight_is_made_changed_quoted_and_removed(app):
    app.press(".", "h")
    (highlight,) = app.stored(1).highlights
    assert (highlight.quote, highlight.colour) == ("We study graph methods.", "yellow")
    app.press(".", ",", "h")
    app.type("zebra")
    app.press("Tab", "Tab", "Tab", "Tab", "Space", "Esc")
    assert [(h.colour, h.comment) for h in app.stored(1).highlights] == [("pink", "zebra")]
    app.search("zebra has:highlight")
    assert app.ids == [1]
    app.page.abstract.customContextMenuRequested.emit(QPoint(20, 12))
    app.choose("Quote")
    assert app.note.editor.text() == "> We study graph methods.\n\nzebra\n\n"
    app.page.abstract.customContextMenuRequested.emit(QPoint(20, 12))
    app.choose("Remove")
    assert app.stored(1).highlights == []
    app.do("undo")
    assert len(app.stored(1).highlights) == 1


@pytest.mark.slow
def test_a_highlight_follows_an_updated_abstract_and_stays_listed_when_lost(app, store):
    def rewrite(abstract):
        store.write(lambda write: paper_edits.edit(write, 1, {"abstract": abstract}))
        app.wait(lambda: app.page.abstract.plain.endswith(abstract[-8:]))

    rewrite(r"Our regret is $O(\sqrt{T})$ at worst. That is all.")
    app.press(".", "h")
    rewrite(r"Good news. Our regret is $O(\sqrt{T})$ at worst. No more.")
    ((highlight, (start, end)),) = app.page.placed.items()
    assert (start, app.page.abstract.plain[start:end]) == (11, highlight.quote)
    assert "√" in highlight.quote
    rewrite("Something else entirely.")
    assert (app.page.placed, len(app.page.highlights.rows)) == ({highlight: None}, 1)


def test_watch_words_are_underlined(app):
    before = app.page.abstract.grab().toImage()
    app.do("watch_words")
    app.dialog()
    app.type('graphs\nOR "odd')
    app.confirm()
    assert app.page.abstract.grab().toImage() != before


@pytest.mark.slow
def test_the_keys_follow_what_the_user_is_doing(app):
    app.press("n")
    app.type("before")
    app.press("Esc", "n")
    app.type(" extra")
    app.press("Ctrl+2")
    assert (app.stored(1).note, app.list_pane.table.hasFocus()) == ("before extra", True)


def test_words_are_selected_from_between_two_lines_too(app):
    abstract, selections = app.page.abstract, set()
    for y in range(2, 42):
        QTest.mousePress(abstract.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(40, y))
        QTest.mouseMove(abstract.viewport(), QPoint(200, y))
        QTest.mouseRelease(abstract.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(200, y))
        selections.add(abstract.selected_range())
        abstract.clear_selection()
    assert None not in selections
    assert len(selections) == 2


def test_a_rescued_note_never_lands_on_another_paper(launch, store, private_home):
    samples.add(store, *samples.records(2))
    other = Paper(id=2, citation_key="another2020paper", uid="0" * 32)
    RescueFile(store).write([UnsavedText(other, "about the frogs", "")], [])
    app = launch()
    app.notice("could not be put back")
    (aside,) = private_home.glob("unplaced-notes-*")
    assert ("about the frogs" in aside.read_text(), app.stored(2).note) == (True, "")


@pytest.mark.slow
def test_tab_indents_a_list(app):
    app.press("n")
    app.type("- a\n")
    app.press("Tab")
    app.type("b\n")
    app.press("Backtab")
    app.type("c")
    assert app.note.editor.text() == "- a\n    - b\n- c"
