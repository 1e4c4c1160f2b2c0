"""What the window asks before an export replaces a file, and what it leaves out unasked."""

import pytest
from PySide6.QtWidgets import QLabel

from reader.store import notes
from tests.gui.driver import pick_file


def export(app, path, **boxes):
    app.do("export")
    dialog = app.dialog()
    dialog.format.setCurrentIndex(dialog.format.findData("bibtex .bib"))
    for name, checked in boxes.items():
        getattr(dialog, name).setChecked(checked)
    pick_file(path)
    dialog.confirm.click()


def question(app):
    dialog = app.dialog()
    return " ".join(each.text() for each in dialog.findChildren(QLabel))


@pytest.mark.slow
def test_a_file_of_the_users_needs_a_yes_to_what_is_there(app, tmp_path):
    (file := tmp_path / "thesis.bib").write_text("x" * 2000)
    export(app, file)
    assert all(words in question(app) for words in ("Replace thesis.bib?", "2 kB", "not known"))
    app.press("Return")
    app.activate()
    app.wait(lambda: all(task.upkeep for task in app.tasks.queue))
    assert file.read_text() == "x" * 2000
    export(app, file)
    question(app)
    file.write_text("x" * 3000)
    app.dialog().confirm.click()
    assert ("3 kB" in question(app), file.read_text()) == (True, "x" * 3000)
    app.dialog().confirm.click()
    app.notice("Exported 12 papers")
    app.notices.hide()
    app.activate()
    export(app, file, abstracts=False)
    app.notice("Exported 12 papers")
    assert "We study" not in file.read_text("utf-8")


@pytest.mark.slow
def test_a_bibliography_never_remembers_that_it_had_marks(app, store, tmp_path):
    store.write(lambda write: notes.save(write, 1, "rude"))
    app.settings.set(left_out_of_bibtex=[])  # as release 2 left it
    for name, boxes in (("a.bib", {}), ("b.bib", {"marks": True}), ("c.bib", {})):
        app.activate()
        export(app, tmp_path / name, **boxes)
        app.notice(name)
        assert ("rude" in (tmp_path / name).read_text("utf-8")) == bool(boxes)


@pytest.mark.slow
def test_the_dialog_names_a_corrected_search(app):
    app.search("difusion")
    app.do("export")
    assert "These are the results for “diffusion”, not “difusion”." in question(app)


def test_an_empty_list_does_not_stand_for_the_whole_library(app):
    app.search("tag:thesiss")
    app.do("export")
    dialog = app.dialog()
    assert not dialog.confirm.isEnabled()
    list(dialog.scopes)[-1].setChecked(True)
    assert dialog.confirm.isEnabled()
