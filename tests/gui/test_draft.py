"""Writing a tag's note as a draft, beside its papers."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QLineEdit

from reader import Library
from reader.gui.actions import Act
from reader.markup.anchors import anchor
from reader.session import Session
from tests import pdfs, samples
from tests.gui.test_pdf_reader import attach
from tests.gui.test_writing import compose

pytestmark = pytest.mark.slow

QUOTED = "We study graph methods."


@pytest.fixture
def other(store):
    """The library as another program has it. Paper 1 has a PDF, and paper 2 a highlight."""
    with Session.open(store.paths.folder) as session:
        yield session


@pytest.fixture
def app(launch, store, other, tmp_path):
    samples.add(store, pdfs.record(), *samples.records(12))
    attach(store, tmp_path)
    other.set_tagged([1, 2], True, ["tides"])
    other.set_tagged([3], True, ["tides/ebb"])
    other.put_highlight(2, anchor(other.paper(2).abstract, 0, len(QUOTED)))
    app = launch()
    app.show("tides")
    app.press("Ctrl+Shift+N")
    return app


def key(app, paper_id):
    return app.stored(paper_id).citation_key


def text(app):
    return app.draft.editor.text()


def saved(app, name="tides"):
    app.autosave.save_now()
    app.settle()
    return app.workspace.session.tag_note(name)


def listed(app):
    return [each.paper_id for each in app.draft.side.papers.list.sources if not each.highlight]


def hear(app):
    app.workspace.look_for_changes()
    app.settle()


def pages(app):
    reader = app.draft.side.reader
    app.wait(lambda: reader.has_pages and reader.document.is_idle)
    app.settle()
    return reader


def test_keys_cite_and_quote_and_each_is_one_step_to_undo(app):
    assert listed(app) == [2, 1, 3]
    app.type("As shown")
    app.press("Ctrl+J", "Return")
    app.type(".")
    app.press("Ctrl+J", "j", "Return")
    app.type("So")
    cited = f"As shown [[{key(app, 2)}]]"
    assert saved(app) == f"{cited}.\n\n> {QUOTED} [[{key(app, 2)}]]\n\nSo"
    steps = []
    for _ in range(4):
        app.press("Ctrl+Z")
        steps.append(text(app))
    assert steps[1:] == [f"{cited}.", cited, "As shown"]


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("", "", "*"),
        ("Ti", "des sort", "Tides * sort"),
        ("See [[so", "me]].", "See [[some]] *."),
        ("See ", "this", "See * this"),
        ("潮汐", "排序", "潮汐*排序"),
        ("🌊 (", ")", "🌊 (*)"),
    ],
)
def test_a_citation_splits_no_word_and_no_link(app, before, after, wanted):
    editor = app.draft.editor
    editor.insertPlainText(before + after)
    app.press(*["Left"] * len(after), "Ctrl+J", "Return")
    assert text(app) == wanted.replace("*", f"[[{key(app, 2)}]]")


def test_a_click_on_a_paper_gives_it_the_keys(app):
    papers = app.draft.side.papers.list
    row = papers.model().index([each.paper_id for each in papers.sources].index(1))
    app.click(papers.viewport(), papers.visualRect(row).center())
    app.press("p")
    assert (pages(app).paper.id, text(app)) == (1, "")


def test_a_typed_key_of_no_paper_is_marked(app):
    editor, known = app.draft.editor, key(app, 2)
    editor.insertPlainText(f"A slip, 😀 \\citep[p.~2]{{{known}, slip}} and [@{known}; @typo].")
    app.wait(app.draft.bar.unknown.isVisible)
    assert [it.cursor.selectedText() for it in editor.extraSelections()] == ["slip", "typo"]
    app.click(app.draft.bar.unknown)
    app.type("2")
    assert ", slip2}" in text(app)


def test_the_launch_goes_back_to_a_draft_that_was_not_left(app, launch):
    app.type("So far")
    app.quit()
    (app := launch()).type(", so good.")
    assert saved(app) == "So far, so good."
    app.press("Esc")
    app.quit()
    assert not launch().is_drafting


def test_a_click_cites_or_shows_a_paper_and_esc_leads_back_to_the_text(app):
    side = app.draft.side
    rows = side.papers.list.viewport()
    app.click(rows, QPoint(rows.width() - 20, 18))
    app.click(rows, QPoint(80, 18))
    assert side.page.abstract.isVisible() and side.page.paper.id == 2
    app.press("Esc")
    app.type(" says")
    assert (rows.isVisible(), text(app)) == (True, f"[[{key(app, 2)}]] says")


def test_what_is_not_cited_follows_the_typing(app):
    papers, bar = app.draft.side.papers, app.draft.bar
    app.do("not_cited")
    app.draft.editor.insertPlainText(
        f"[[{key(app, 2).upper()}]] `[[{key(app, 1)}]]`\n\n[[{app.stored(3).title}|it]] [[nobody]]."
    )
    app.wait(lambda: listed(app) == [1])
    assert (papers.not_cited.text(), bar.unknown.text()) == (
        "Not cited: 1 of 3",
        "1 citation names no paper",
    )
    app.click(bar.unknown)
    app.type("2")
    assert text(app).endswith("[[nobody2]].")
    app.press("Ctrl+A", "Backspace")
    app.wait(lambda: listed(app) == [2, 1, 3] and bar.unknown.isHidden())


def test_the_filter_finds_a_paper_to_cite_and_completion_offers_the_tags_first(app, other):
    other.set_starred([6, 9, 12], True)
    app.press("Ctrl+J", "/")
    app.type("bandi\n\n", settle=False)
    app.type(" [[bandit")
    assert app.draft.editor.links.choices.count() == 4
    app.press("Return")
    assert text(app) == f"[[{key(app, 3)}]] [[{key(app, 3)}]]"


def test_no_key_reaches_the_hidden_list_or_the_librarys_undo(app):
    app.type("Words")
    saved(app)
    before = app.workspace.session.state().revision
    app.press("Ctrl+J", "s", "r", "x", "Del", "f", "m", "]", "t", "e")
    assert (app.workspace.session.state().revision, app.is_drafting) == (before, True)
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (text(app), len(app.stored(2).highlights)) == ("", 1)
    app.press("Ctrl+Y", "Esc", "Esc", "s")
    assert app.stored(app.current).starred
    app.wait(lambda: app.list_pane.tag_note.note.rendered.plain == "Words")
    assert not app.actions[Act.CITE].isEnabled()


def test_a_passage_of_a_pdf_goes_into_the_draft_and_leads_back_to_its_place(app):
    app.press("Esc", "p")
    app.wait(lambda: app.detail.is_reading and app.detail.reader.has_pages)
    app.press("Shift+N")
    reader = pages(app)
    app.type("Before")
    app.press("Ctrl+J", ".")
    words = reader.selection.words()
    app.press("q")
    app.type("After")
    assert saved(app).startswith(f"Before\n\n> {words} [[{key(app, 1)}]] ([p. 1](pdf:")
    assert (text(app).endswith("))\n\nAfter"), app.stored(1).note) == (True, "")
    app.press("Ctrl+J", ".", "h")
    assert len(app.stored(1).highlights) == 1
    app.press("Ctrl+Z")
    assert (app.stored(1).highlights, text(app).endswith("After")) == ([], True)
    app.press("Esc")
    assert not reader.isVisible()
    app.press("Up", "Left", "Alt+Return")
    assert pages(app).selection.words() == words
    app.press("Esc", "Esc", "Esc")
    app.wait(lambda: app.detail.is_reading)


def test_a_suggested_paper_is_cited_with_two_keys(app, other):
    other.update_model()
    app.workspace.look_for_model()
    app.settle()
    height = app.draft.side.missed.height()
    app.type(samples.SUBJECTS["diffusion"])
    app.press("Ctrl+M")
    missed = app.draft.side.missed.list
    first = missed.current.paper_id
    app.press("Return")
    assert app.stored(first).title.startswith("Diffusion")
    assert text(app).endswith(f"latent [[{key(app, first)}]]")
    app.wait(lambda: first not in [each.paper_id for each in missed.sources])
    assert (app.draft.side.missed.height(), missed.verticalScrollBar().maximum()) == (height, 0)
    app.type(f"\n\n# {samples.SUBJECTS['diffusion']}")
    app.wait(lambda: not missed.sources)


@pytest.mark.parametrize("new_name", ["sea/tides", "harbours"])
def test_the_draft_follows_its_tag_when_that_is_renamed_or_merged(app, other, new_name):
    other.set_tag_note("harbours", "Theirs")
    app.type("Mine")
    saved(app)
    other.rename_tag("tides", new_name)
    app.type(" too", settle=False)
    saved(app)
    app.type(", still")
    assert saved(app, new_name).endswith("Mine too, still")
    assert (app.draft.tag, listed(app), other.tag_called("tides")) == (new_name, [2, 1, 3], "")


def test_a_draft_outlasts_the_deletion_of_its_tag(app, other):
    app.type("Mine")
    saved(app)
    other.delete_tag("tides")
    hear(app)
    assert (app.draft.gone.isVisible(), text(app), listed(app)) == (True, "Mine", [])
    app.type(" too")
    assert (saved(app), app.draft.gone.isVisible()) == ("Mine too", False)


def test_a_script_and_the_writer_both_keep_their_words(app, store):
    app.type("One\n\nTwo")
    saved(app)
    with Library.open(store.paths.folder) as library:
        library.set_tag_note("tides", "Uno\n\nTwo")
    app.type(" more")
    assert saved(app) == text(app) == "Uno\n\nTwo more"


def test_a_paragraph_deleted_before_quitting_comes_back_among_later_words(app, launch):
    app.type("First.\n\nA second one, deleted by a slip.\n\nThird")
    app.press("Home", "Shift+Up", "Shift+Up", "Del", "End")
    app.type(" and ")
    compose("潮汐")
    app.quit()
    app = launch()
    app.type("!")
    app.do("versions")
    assert "A second one" in app.dialog().times.currentItem().text()
    app.confirm()
    assert saved(app) == "First.\n\nA second one, deleted by a slip.\n\nThird and 潮汐!"


def test_another_draft_shares_neither_text_nor_undo(app):
    app.type("Of tides")
    app.press("Ctrl+Shift+N")
    app.dialog().findChild(QLineEdit).setText("ebb")
    app.press("Return")
    app.activate()
    app.wait(lambda: app.draft.tag == "tides/ebb")
    app.press("Ctrl+Z")
    app.type("Of ebb")
    app.press("Ctrl+1")
    assert (saved(app), saved(app, "tides/ebb"), app.is_drafting) == ("Of tides", "Of ebb", False)


def test_a_pdf_that_the_list_opens_meanwhile_gets_the_readers_keys(app):
    app.type("Mine")
    app.window.commands.reader.open_paper(1)
    app.wait(lambda: app.detail.reader.has_pages and app.detail.reader.document.is_idle)
    app.press(".")
    assert (saved(app), app.is_drafting, bool(app.detail.reader.selection)) == ("Mine", False, True)


def test_a_sentence_of_an_abstract_is_quoted_and_a_conflict_is_settled(app, other):
    other.set_tag_note("tides", "▼▼ here\nEbb\n▼▼ there\nFlood\n▲▲")
    hear(app)
    app.do("settle")
    app.choose("Keep the wording of “there”")
    app.activate()
    app.press("Ctrl+End", "Ctrl+J", "Space", ".", "Return")
    assert saved(app) == f"Flood\n\n> {QUOTED} [[{key(app, 2)}]]\n\n"


def test_the_export_is_that_of_the_open_draft_whatever_the_view(app):
    app.press("Ctrl+1")
    app.draft_requested.emit("tides/ebb")
    app.type("Words")
    app.press("Ctrl+E")
    assert any("tides/ebb" in each.text() for each in app.dialog().findChildren(QLabel))


def test_the_panes_catch_up_with_what_changed_behind_the_draft(app, other):
    other.set_tag_note("harbours", "Theirs")
    hear(app)
    app.press("Esc")
    assert "harbours" in [entry.label for entry in app.sidebar.entries]


def test_words_are_found_in_the_draft(app):
    app.type("ebb one, ebb two")
    app.press("Ctrl+F")
    app.type("EBB\n")
    app.press("Esc")
    app.type("s")
    assert text(app) == "ebb one, ebbs two"
