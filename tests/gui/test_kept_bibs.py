"""The .bib files that the window keeps current."""

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from reader.gui.commands import kept_bibs
from reader.gui.dialogs.picker import Command, matching
from reader.gui.kept_bibs import files
from reader.session import Session
from tests import samples
from tests.gui.driver import pick_file, when_modal
from tests.writing.documents import keys_in, latex, papers, saved

TIDAL, MOSS, REED = (paper.citation_key for paper in papers())


@pytest.fixture
def app(launch, store, monkeypatch):
    monkeypatch.setattr(kept_bibs, "FIRST_LOOK_MS", 0)
    monkeypatch.setattr(files, "_QUIET_MS", 20)
    samples.add(store, *papers())
    return launch()


def keep_for(app, document):
    """Choose a document, and take the .bib that is proposed, which may be asked at any moment."""

    def choose(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(document))
        chooser.accept()
        when_modal(QFileDialog, QFileDialog.accept)

    when_modal(QFileDialog, choose)
    app.do("keep_document_bib")


@pytest.mark.slow
def test_a_documents_file_follows_it_until_it_is_stopped(app, launch, tmp_path):
    main = saved(tmp_path, {"p/main.tex": latex(r"\input{s/a}\bibliography{own,refs}")})
    saved(tmp_path, {"p/own.bib": "@misc{own, title = {A}}", "p/s/a.tex": f"\\cite{{{MOSS}}}"})
    bib = tmp_path / "p/refs.bib"
    keep_for(app, main)
    app.notice("refs.bib is kept current")
    assert keys_in(bib) == [MOSS]
    saved(tmp_path, {"p/s/a.tex": f"\\cite{{{MOSS},Tarsk24}}"})
    app.notice(f"line 1: No paper in the library has the key “Tarsk24”. Nearest: {TIDAL}")
    app.notices.hide()
    # In one step, as a look at the file while it is empty would have the notice told again.
    saved(tmp_path, {"new": f"\n\\cite{{{REED},Tarsk24}}"}).replace(tmp_path / "p/s/a.tex")
    app.wait(lambda: "brought up to date" in app.status.hint.text())
    assert (keys_in(bib), app.notices.isVisible()) == ([REED], False)
    app.quit()
    saved(tmp_path, {"p/s/a.tex": f"\\cite{{{TIDAL}}}"})
    app = launch()
    app.wait(lambda: keys_in(bib) == [TIDAL])
    app.do("kept_bibs")
    dialog = app.dialog()
    app.wait(lambda: dialog.rows.topLevelItem(0).text(2) == "1 entry")
    dialog.stop.click()
    app.quit()
    app = launch()
    app.do("kept_bibs")
    assert (app.dialog().rows.topLevelItemCount(), keys_in(bib)) == (0, [TIDAL])


@pytest.mark.slow
def test_a_tags_file_asks_before_replacing_and_follows_a_new_name(app, tmp_path):
    def write(method, *arguments):
        app.workspace.write(lambda session: method(session, *arguments))
        app.settle()

    bib = saved(tmp_path, {"mine.bib": "% kept by hand"})
    write(Session.set_tagged, [1], True, ["tides"])
    app.show("tides")
    pick_file(bib)
    app.do("keep_tag_bib")
    assert (app.dialog().windowTitle(), bib.read_text()) == ("Replace mine.bib?", "% kept by hand")
    app.confirm()
    app.notice("mine.bib is kept current")
    write(Session.rename_tag, "tides", "seas")
    write(Session.set_tagged, [2], True, ["seas"])
    app.wait(lambda: keys_in(bib) == [TIDAL, MOSS])
    bib.write_text(text := bib.read_text() + "@misc{hand, title = {A}}")
    write(Session.set_tagged, [3], True, ["seas"])
    app.notice("changed by hand")
    assert bib.read_text() == text


@pytest.mark.slow
def test_a_tag_takes_over_a_documents_file_only_if_agreed(app, tmp_path):
    main = saved(tmp_path, {"main.tex": latex(f"\\cite{{{MOSS}}}\\bibliography{{refs}}")})
    keep_for(app, main)
    app.notice("refs.bib is kept current")
    app.workspace.write(lambda session: session.set_tagged([1], True, ["tides"]))
    app.settle()
    app.show("tides")
    pick_file(bib := tmp_path / "refs.bib")
    app.do("keep_tag_bib")
    assert (app.dialog().windowTitle(), keys_in(bib)) == ("Replace refs.bib?", [MOSS])
    app.confirm()
    app.notice("It has lost 1 entry")
    assert keys_in(bib) == [TIDAL]


def test_a_command_is_found_by_a_straight_apostrophe_and_after_those_with_the_very_word():
    commands = [Command(name, "", print) for name in ("Keep a tag’s .bib current…", "Add a tag")]
    assert matching(commands, "tag's") == commands[:1]
    assert matching(commands, "tag") == commands[::-1]
