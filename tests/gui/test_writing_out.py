"""Copying references, and exporting a draft, from the window."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from reader.store import tags
from tests.gui.driver import pick_file


def copy_as(app, typed):
    QGuiApplication.clipboard().clear()
    app.activate()
    app.do("copy_as")
    dialog = app.dialog()
    dialog.field.setText(typed)
    dialog.field.returnPressed.emit()
    app.wait(QGuiApplication.clipboard().text)
    return QGuiApplication.clipboard().mimeData()


def test_copy_as_remembers_its_style(app):
    data = copy_as(app, "ieee")
    reference = data.text()
    assert ("“" in reference, "<i>" in data.html()) == (True, True)
    assert copy_as(app, "").text() == reference
    app.activate()
    app.press("Shift+Down")
    data = copy_as(app, "latex")
    assert (data.text()[:6], data.text().count(","), data.hasHtml()) == ("\\cite{", 1, False)


@pytest.mark.slow
def test_a_draft_asks_once_about_both_of_its_files(app, store, tmp_path):
    key = store.papers([2])[0].citation_key
    store.write(lambda write: tags.add(write, [1], ["plan"]))
    store.write(lambda write: tags.save_note(write, "plan", f"As in [[{key}]]."))
    app.wait(lambda: app.workspace.overview.tag_notes)
    app.show("plan")
    for name in ("a.tex", "a.bib"):
        (tmp_path / name).write_text(f"My {name}")
    app.do("export_draft")
    dialog = app.dialog()
    dialog.venue_names.choice.setCurrentIndex(1)
    pick_file(tmp_path / "a.tex")
    dialog.confirm.click()
    question = app.dialog()
    assert "Replace a.tex, a.bib?" in [each.text() for each in question.findChildren(QLabel)]
    question.confirm.click()
    app.notice("1 paper to a.bib")
    assert f"As in~\\cite{{{key}}}." in (tmp_path / "a.tex").read_text()
    assert (tmp_path / "a.bib").read_text().count("@") == 1
    assert app.settings.venue_names == "short"
