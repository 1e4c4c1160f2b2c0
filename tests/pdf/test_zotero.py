"""A Zotero folder, all the way into the library."""

import json

import pytest

from reader.cli import main
from tests import pdfs
from tests.zotero import ZoteroFolder

RECT = list(pdfs.body().box("deepest channel"))


@pytest.fixture
def zotero(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = ZoteroFolder(tmp_path / "Zotero")
    folder.paper = folder.item(pdfs.TITLE, authors=[("Ilo", "Tarsk")], tags=["tides"])
    folder.collection("Thesis", folder.paper)
    folder.note(folder.paper, "<p>A <b>bold</b> claim.</p>")
    marked = [pdfs.front(), pdfs.body().mark("deepest channel")]
    folder.file = folder.pdf(folder.paper, pdfs.data(marked), "tides.pdf")
    folder.annotation(folder.file, "deepest channel", "why?", page=2, rects=[RECT])
    folder.annotation(folder.file, "", "a sticky note", kind="note", page=2, rects=[RECT])
    return folder


@pytest.mark.slow
def test_everything_comes_in_one_step_and_zotero_is_untouched(library, zotero):
    def contents():
        return {path: path.read_bytes() for path in zotero.path.rglob("*") if path.is_file()}

    zotero.annotation(zotero.file, "", "", kind="ink")
    zotero.pdf(None, pdfs.data([pdfs.front("Lamps on Every Cliff", abstract="Few.")]), "lone.pdf")
    before = contents()
    report = library.import_file(zotero.path, tag="moved")
    paper, lone = library.papers([1, 2])
    assert (report.added, paper.tags, lone.tags) == (2, ["moved", "Thesis", "tides"], ["moved"])
    assert paper.note.startswith("A **bold** claim.\n\na sticky note ([p. 2](pdf:")
    (highlight,) = paper.highlights
    assert (highlight.page, highlight.comment, highlight.pdf) == (2, "why?", paper.pdfs[0].sha256)
    assert highlight.rects[0][1:] == pytest.approx(RECT)
    assert (lone.title, library.search("pdf:barges")) == ("Lamps on Every Cliff", [1])
    assert any("Ink" in notice for notice in report.notices)
    assert report.notices[0] == "With 2 PDFs, 1 note and 2 annotations."
    library.undo()
    assert (library.search(), contents()) == ([], before)
    library.import_file(zotero.database)
    assert library.paper(3).highlights == [highlight]


@pytest.mark.slow
def test_a_second_import_brings_only_what_is_new(library, add, zotero):
    add(pdfs.record())
    assert library.import_file(zotero.path).updated == 1
    assert library.import_file(zotero.path).unchanged == len(library.history()) == 1
    library.remove_tags([1], "tides")
    library.set_note(1, "mine")
    library._session.remove_highlight(1, library.paper(1).highlights[0])
    library.detach([1])
    zotero.tag(zotero.paper, "later")
    zotero.note(zotero.paper, "<p>Second thoughts.</p>")
    library.import_file(zotero.path)
    paper = library.paper(1)
    assert (paper.tags, paper.highlights, paper.pdfs) == (["later", "Thesis"], [], [])
    assert paper.note == "mine\n\n---\n\nSecond thoughts."


@pytest.mark.slow
def test_highlights_wait_for_a_file_that_zotero_lacks(library, zotero):
    (file,) = zotero.path.rglob("tides.pdf")
    data = file.read_bytes()
    file.unlink()
    library.import_file(zotero.path)
    assert (len(library.paper(1).highlights), library.paper(1).pdfs) == (1, [])
    file.write_bytes(data)
    library.import_file(zotero.path)
    paper = library.paper(1)
    assert [each.pdf for each in paper.highlights] == [paper.pdfs[0].sha256]


@pytest.mark.slow
def test_an_item_without_a_title_keeps_its_note(library, zotero):
    zotero.note(zotero.item(""), "<p>Only this.</p>")
    library.import_file(zotero.path)
    assert (library.paper(2).note, library.paper(2).provisional_title) == ("Only this.", True)


@pytest.mark.slow
def test_the_command_finds_the_folder(zotero, tmp_path, capsys):
    assert main(["--library", str(tmp_path / "l"), "import", "--zotero", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["added"] == 1


def test_the_real_folder(library, real_data):
    expected = json.loads((real_data / "imports/expected.json").read_text("utf-8"))["zotero"]
    assert library.import_file(real_data / "imports/zotero").added == expected["papers"]
    assert len(library.search("has:pdf")) == expected["pdfs"]


@pytest.mark.slow
def test_an_item_that_was_edited_in_zotero_stays_one_paper(library, zotero):
    item = zotero.item("First Thoughts")
    zotero.note(item, "<p>A long line that stays as it always was.</p><p>Slow.</p>")
    library.import_file(zotero.path)
    zotero.execute("UPDATE itemDataValues SET value = 'Others' WHERE value = 'First Thoughts'")
    zotero.execute("UPDATE itemNotes SET note = replace(note, 'Slow', 'Fast')")
    assert library.import_file(zotero.path).added == 0
    assert [library.paper(2).note.count(words) for words in ("A long", "Slow", "Fast")] == [1] * 3


@pytest.mark.slow
def test_a_lone_file_that_is_missing_keeps_its_highlights(library, zotero):
    zotero.annotation(zotero.pdf(None, None, "gone.pdf"), "its words", "my thought")
    library.import_file(zotero.path)
    assert [each.comment for each in library.paper(2).highlights] == ["my thought"]
