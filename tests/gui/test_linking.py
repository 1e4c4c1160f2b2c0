"""Links between papers, and the note of a tag."""

import sqlite3
from contextlib import closing

import pytest

from reader.gui.notes.links import with_plain_titles
from reader.gui.notes.rescue import RescueFile, UnsavedText
from reader.records.paper import NotedTag, Record
from reader.store import notes, paper_edits, views
from tests import samples
from tests.gui.driver import point_in

TITLE = "Zebra [stripes] & *camouflage*: 5$ worth"


@pytest.fixture
def app(launch, store):
    zebra = Record(title=TITLE, authors=["Ana Vos"], year=2021, tags=["meeting"])
    samples.add(store, *samples.records(3), zebra)
    return launch()


@pytest.mark.slow
def test_a_key_that_is_typed_whole_in_wide_brackets_becomes_a_link(app):
    key = app.stored(4).citation_key
    app.press("n")
    app.type(f"【注】见【【{key}】】。")
    app.press("Esc")
    assert app.stored(1).note == f"【注】见[[{key}]]。"


@pytest.mark.slow
@pytest.mark.parametrize("brackets", ["[[", "【【"])
def test_a_link_is_completed_followed_and_listed_on_the_other_paper(app, store, brackets):
    app.press("n")
    app.type(f"Wow!{brackets}zebr\n, truly", settle=False)
    app.press("Esc")
    assert app.stored(1).note == f"Wow![[{app.stored(4).citation_key}]], truly"
    rendered = app.note.rendered
    app.wait(lambda: rendered.plain == "Wow!Zebra [stripes] & camouflage: 5$ worth, truly")
    changes = {"title": "Quaggas", "citation_key": "vos21"}
    store.write(lambda write: paper_edits.edit(write, 4, changes))
    app.wait(lambda: rendered.plain == "Wow!Quaggas, truly")
    assert "Wow!Quaggas, truly" in app.row_texts(1)
    app.click(rendered.viewport(), point_in(rendered, "aggas"))
    assert app.current == 4
    app.wait(lambda: [row.paper.id for row in app.page.backlinks.rows] == [1])
    app.press("Backspace")
    assert app.current == 1


def test_escape_closes_the_offers_before_the_editor(app):
    app.press("n")
    app.type("[[")
    assert app.note.editor.links.choices.count() == 3  # all but itself
    app.press("Esc")
    app.type("\n")
    assert (app.note.editor.text(), app.note.editor.hasFocus()) == ("[[\n", True)


@pytest.mark.slow
def test_a_table_renders_and_gives_way_to_the_next_note(app, store):
    table = "| Model | Error |\n|---|--:|\n| tiny | $x^2$ |\n\nAfter"
    store.write(lambda write: [notes.save(write, 1, table), notes.save(write, 2, "Plain")])
    rendered = app.note.rendered
    app.wait(lambda: rendered.plain == "Model\tError\ntiny\tx²\n\nAfter")
    (frame,) = rendered.document().rootFrame().childFrames()
    assert (frame.rows(), frame.columns()) == (2, 2)
    model, error, after = (point_in(rendered, word) for word in ("Model", "Error", "After"))
    assert (model.y() == error.y() < after.y(), model.x() < error.x()) == (True, True)
    assert rendered.offset_at(error) == rendered.plain.index("Error")
    app.press("j")
    assert rendered.document().toPlainText() == "Plain"


@pytest.mark.slow
def test_a_tags_note_shows_above_its_papers_and_can_be_undone(app, store, launch):
    app.show("meeting")
    app.press("Shift+N")
    app.type("**注意：**对比 [[graph")
    app.press("Tab", "Ctrl+1")
    assert views.tag_note(store, "meeting").startswith("**注意：**对比 [[")
    assert (app.list_pane.tag_note.isVisible(), app.list_pane.table.hasFocus()) == (False, True)
    app.show("meeting")
    app.quit()
    app = launch()
    rendered = app.list_pane.tag_note.note.rendered
    app.wait(lambda: rendered.isVisible() and rendered.plain.startswith("注意：对比 "))
    app.press("Ctrl+Z")
    assert (views.tag_note(store, "meeting"), rendered.isVisible()) == ("", False)


@pytest.mark.slow
def test_a_tags_note_waits_in_the_rescue_file(app, store, private_home):
    app.show("meeting")
    with closing(sqlite3.connect(store.paths.database)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        app.press("Shift+N", settle=False)
        app.type("meanwhile", settle=False)
        app.wait(lambda: any("meanwhile" in f.read_text() for f in private_home.glob("unsaved*")))
    app.wait(lambda: views.tag_note(store, "meeting") == "meanwhile")


def test_a_rescued_note_returns_to_its_tag(launch, store):
    samples.add(store, *samples.records(1))
    RescueFile(store).write([UnsavedText(NotedTag("meeting"), "the last words", "")], [])
    launch().wait(lambda: views.tag_note(store, "meeting") == "the last words")


def test_two_links_in_a_row_are_parted_but_code_is_left_alone(app):
    first, second = app.stored(1), app.stored(2)
    note = f"[[{first.citation_key}]][[{second.citation_key}]] `x[[1]][[2]]`"
    assert with_plain_titles(app.workspace, note) == f"{first.title}; {second.title} `x[[1]][[2]]`"
