"""The comparison table, and exporting what a group meeting needs."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from reader import Highlight
from reader.store import notes, tags
from reader.system import limits
from tests import samples
from tests.gui.driver import pick_file

NOTES = ["Method: pruning\n显存：8 GB\n\nMy private doubts.", "method: **distilling**", ""]


@pytest.fixture
def app(launch, store):
    *tagged, other = samples.records(4)
    tagged = [replace(r, note=n, tags=["meeting"]) for r, n in zip(tagged, NOTES, strict=True)]
    tagged[2].highlights = [Highlight("We study", comment="vague")]
    samples.add(store, *tagged, other)
    app = launch()
    app.show("meeting")
    app.press("c")
    return app


def grid(app):
    table = app.detail.comparison.table
    columns = range(1, table.columnCount())
    rows = [[table.item(row, n).text() for n in columns] for row in range(table.rowCount())]
    return [[table.horizontalHeaderItem(n).text() for n in columns], *rows]


def test_selected_papers_show_as_a_table_of_their_notes(app):
    assert grid(app) == [["Method", "显存"], ["pruning", "8 GB"], ["distilling", ""], ["", ""]]
    assert not app.page.isVisible()
    app.press("Esc", "Esc")
    assert (app.page.isVisible(), app.detail.comparison.isVisible()) == (True, False)
    app.press("Shift+J")
    assert len(grid(app)) == 3


@pytest.mark.slow
def test_compare_on_a_tag_selects_its_papers(app):
    app.press("Ctrl+1")
    at = app.entry("meeting")
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
    QApplication.sendEvent(app.sidebar.viewport(), event)
    app.choose("Compare")
    assert app.detail.comparison.ids == [1, 2, 3]


@pytest.mark.slow
def test_typing_in_a_cell_writes_the_note_and_runs_no_command(app):
    app.press("Down", "Right", "Right")
    app.type("six GB")
    assert app.note.editor.text() == "method: **distilling**\n显存：six GB"
    app.press("Tab")
    app.type("rules\n")
    assert [app.stored(n).note for n in (2, 3)] == [
        "method: **distilling**\n显存：six GB",
        "Method: rules",
    ]
    assert not any(app.stored(n).starred or app.stored(n).status != "unread" for n in (1, 2, 3))
    app.press("Del")
    assert (app.stored(3).note, app.stored(3).trashed) == ("", False)
    app.press("Ctrl+Z")
    assert grid(app)[3] == ["rules", ""]


@pytest.mark.slow
def test_a_cell_that_is_typed_anew_keeps_its_line(app):
    app.press("Right", "Return", "Ctrl+A", "Backspace")
    app.type("sparsity")
    app.press("Esc")
    assert app.stored(1).note == NOTES[0].replace("pruning", "sparsity")


@pytest.mark.slow
def test_editing_the_note_changes_the_cell(app, store):
    app.press("n")
    app.type("\nData: tides", settle=False)
    assert [row[2] for row in grid(app)[:2]] == ["Data", "tides"]
    store.write(lambda write: notes.save(write, 3, "Method: from outside"))
    app.wait(lambda: grid(app)[3][0] == "from outside")


@pytest.mark.slow
def test_a_note_changed_elsewhere_during_an_edit_loses_neither_side(app, store):
    app.press("Right", "Return")
    app.type(" hard", settle=False)
    store.write(lambda write: notes.save(write, 1, f"{NOTES[0]}\nFrom outside."))
    app.wait(lambda: "From outside." in app.note.editor.text())
    app.type("er\n")
    assert all(words in app.stored(1).note for words in ("pruning harder", "From outside."))


def test_the_last_letters_of_a_cell_are_saved_on_quitting(app, store):
    app.press("Right", "Return")
    app.type(" twice", settle=False)
    app.window.close()
    assert store.papers([1])[0].note.startswith("Method: pruning twice\n")


@pytest.mark.slow
def test_columns_are_added_renamed_and_hidden(app):
    comparison = app.detail.comparison
    app.do("add_column")
    dialog = app.dialog()
    app.type("a: b")
    assert not dialog.confirm.isEnabled()
    app.press("Ctrl+A")
    app.type("Cost")
    app.confirm()
    app.type("low\n")
    assert "显存：8 GB\nCost: low\n" in app.stored(1).note
    comparison.table.horizontalHeader().sectionClicked.emit(1)
    app.choose("Rename")
    app.dialog()
    app.type("Idea")
    app.confirm()
    assert app.stored(2).note == "Idea: **distilling**"
    choose_columns(app, "显存", "Highlights")
    assert grid(app)[::3] == [["Idea", "Cost", "Highlights"], ["", "", "“We study” vague"]]
    assert not comparison.table.item(2, 3).flags() & Qt.ItemFlag.ItemIsEditable


def choose_columns(app, *captions):
    menu = app.detail.comparison.columns_button.menu()
    menu.aboutToShow.emit()
    choices = {each.text(): each for each in menu.actions() if not each.isSeparator()}
    for caption in captions:
        choices[caption].trigger()
    return list(choices)


def test_the_abstract_follows_the_row_and_leaves_the_keys_to_the_cell(app):
    abstract = app.detail.comparison.abstract.text
    assert (abstract.isVisible(), abstract.plain) == (True, app.stored(1).abstract)
    app.press("Right", "Down", "Down")
    assert abstract.plain == app.stored(3).abstract != app.stored(1).abstract
    app.click(abstract.viewport())
    abstract.select_range(0, 8)
    app.press("Ctrl+C", "Ctrl+V")
    app.press("Return")
    app.click(abstract.viewport())
    app.press("x", "Return")
    assert (app.stored(3).note, app.stored(3).status) == ("Method: We studyx", "unread")


@pytest.mark.slow
def test_year_and_venue_come_from_the_record_beside_a_notes_own_year(app, store, tmp_path):
    paper = app.stored(1)
    app.do("add_column")
    app.dialog()
    app.type("year")
    app.confirm()
    choose_columns(app, "Venue")
    app.press("Right", "x", "Del")
    assert [row[:2] for row in grid(app)[:2]] == [["Venue", "Year"], [paper.venue, str(paper.year)]]
    assert (app.stored(1), "details" in app.status.hint.text()) == (paper, True)
    store.write(lambda write: notes.save(write, 3, "Year: of the flood"))
    app.wait(lambda: grid(app)[0] == ["Venue", "Year (record)", "Method", "显存", "Year"])
    table = export(app, tmp_path / "table.md", "comparison .md")
    assert "| Paper | Venue | Year (record) | Method | 显存 | Year |" in table
    assert f"| {app.stored(3).year} |  |  | of the flood |" in table


def test_the_menu_of_many_columns_stays_short(app, store):
    note = "\n".join(f"Column {letter}: yes" for letter in "abcdefghijkl")
    store.write(lambda write: notes.save(write, 3, note))
    app.wait(lambda: "Column l" in grid(app)[0])
    assert len(choose_columns(app, "All columns…")) == 10
    app.dialog()
    app.type("Column l\n")
    assert grid(app)[0][-1] == "Column k"


def test_too_many_papers_are_not_compared(app, monkeypatch):
    monkeypatch.setattr(limits, "COMPARED_PAPERS", 3)
    app.press("Ctrl+1", "Ctrl+A", "c")
    assert (app.page.isVisible(), "2 to 3 papers" in app.status.hint.text()) == (True, True)


def export(app, path, choice, **boxes):
    app.do("export")
    dialog = app.dialog()
    dialog.format.setCurrentIndex(dialog.format.findData(choice))
    for name, checked in boxes.items():
        getattr(dialog, name).setChecked(checked)
    pick_file(path)
    app.confirm()
    app.notice(path.name)
    return path.read_text("utf-8")


@pytest.mark.slow
def test_a_meeting_is_exported_with_its_summary_and_a_clean_bibliography(app, store, tmp_path):
    store.write(lambda write: tags.save_note(write, "meeting", "All are slow."))
    app.do("edit")
    app.dialog().fields["citation_key"].setText("ours:1")
    app.confirm()
    table = export(app, tmp_path / "table.md", "comparison .md")
    assert table.startswith("# meeting\n\nAll are slow.\n\n| Paper | Method | 显存 |\n")
    assert r"\cite{ours:1}" in export(app, tmp_path / "table.tex", "comparison .tex")
    clean = export(app, tmp_path / "refs.bib", "bibtex .bib", marks=False, abstracts=False)
    assert "{ours:1," in clean
    assert not any(word in clean for word in ("private", "meeting", "We study"))
    assert "private" in export(app, tmp_path / "all.jsonl", "jsonl .jsonl")
    assert export(app, tmp_path / "again.bib", "bibtex .bib") == clean


@pytest.mark.slow
def test_letters_never_become_commands_by_surprise(app):
    app.press("Tab")
    app.type("x")
    app.do("add_column")
    app.dialog().reject()
    app.activate()
    app.type("x")
    app.press("Backspace", "Shift+Return")
    app.type("r\n")
    app.detail.comparison.columns.shows_highlights = True
    app.detail.comparison.rebuild()
    app.press("Right", "Right", "x", "Del")
    assert app.stored(1).note.startswith("Method: pruningx r\n")
    assert [(p.status, p.trashed) for p in map(app.stored, (1, 2, 3))] == [("unread", False)] * 3
    assert "abstract" in app.status.hint.text()


@pytest.mark.slow
def test_an_empty_column_waits_for_its_papers_but_follows_no_others(app, store):
    samples.add(store, *samples.records(2, seed=1))
    app.do("add_column")
    app.dialog()
    app.type("Cost")
    app.confirm()
    app.press("Esc", "Esc", "c")
    assert grid(app)[0] == ["Method", "显存", "Cost"]
    app.press("Esc", "Ctrl+1", "End", "Shift+K")
    assert grid(app)[0] == []


@pytest.mark.slow
def test_a_taken_citation_key_is_refused_in_the_dialog(app):
    app.do("edit")
    dialog = app.dialog()
    dialog.fields["citation_key"].setText(app.stored(2).citation_key)
    assert (dialog.confirm.isEnabled(), "belongs to" in dialog.problem.text()) == (False, True)


def test_going_back_from_a_link_returns_to_the_comparison(app):
    app.note_link_clicked.emit("paper:4")
    assert (app.current, app.detail.is_comparing) == (4, False)
    app.press("Backspace")
    assert app.listing.selected_ids() == [1, 2, 3]


def test_the_columns_from_the_record_outlast_a_restart(app, launch):
    choose_columns(app, "Venue", "Highlights")
    app.quit()
    app = launch()
    app.press("c")
    assert grid(app)[0] == ["Venue", "Method", "显存", "Highlights"]


def test_a_new_column_keeps_the_row_that_the_user_chose(app):
    app.press("Down")
    app.do("add_column")
    app.dialog()
    app.type("Data")
    app.confirm()
    app.type("tides\n")
    assert "Data: tides" in app.stored(2).note


def test_in_a_low_window_the_table_has_the_notes_room_until_that_is_written(app):
    table = app.detail.comparison.table
    app.window.resize(800, 520)
    app.wait(lambda: not app.note.isVisible())
    app.wait(
        lambda: table.rowViewportPosition(2) + table.rowHeight(2) / 2 < table.viewport().height()
    )
    app.press("n")
    app.type("!")
    assert app.note.editor.isVisible()
    app.press("Esc")
    assert app.stored(1).note.endswith("!")
    app.wait(lambda: not app.note.isVisible())


def test_neither_the_table_nor_the_buttons_follow_one_papers_marks(app, store):
    store.write(lambda write: notes.save(write, 2, "A line\n\n" * 30))
    app.workspace.write(lambda session: session.set_starred([2], True))
    app.settle()
    height = app.detail.comparison.height()
    app.press("Down")
    assert (app.current, app.detail.comparison.height()) == (2, height)
    assert not app.detail.marks_panel.star.isChecked()
