"""What a screen reader gets through Qt's accessibility interface."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QAccessible

from reader import Library
from reader.records.paper import Highlight
from tests import pdfs, samples

NAME, DESCRIPTION = QAccessible.Text.Name, QAccessible.Text.Description
ABSTRACT = r"Tides turn slowly. The error falls as $\frac{\alpha}{n}$ in shallow water."


def interface(widget):
    return QAccessible.queryAccessibleInterface(widget)


def rows(view, kind=NAME):
    children = map(interface(view).child, range(interface(view).childCount()))
    roles = (QAccessible.Role.Cell, QAccessible.Role.ListItem)
    return [child.text(kind) for child in children if child.role() in roles]


@pytest.fixture
def app(launch, store, tmp_path):
    marked = replace(
        pdfs.record(),
        authors=["Ada Quill"],
        abstract=ABSTRACT,
        venue="ICML",
        year=2025,
        presentation="oral",
        starred=True,
        status="read",
        note="Doubtful",
        tags=["tides"],
        highlights=[Highlight("Tides turn slowly.", comment="Do they?")],
    )
    samples.add(store, marked, *samples.records(2))
    with Library.open(store.paths.folder) as library:
        library.attach(1, pdfs.write(tmp_path / "a.pdf"))
    return launch()


@pytest.fixture
def announced(monkeypatch):
    """What the app says to a screen reader that is running."""
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))
    return said


def test_a_row_gives_its_marks_and_venue(app):
    first, second, _ = rows(app.list_pane.table)
    assert first == (
        f"{app.stored(1).title}, Read, Starred, Note, 1 highlight, PDF, Tag tides,"
        " ICML 2025 Oral, Ada Quill"
    )
    assert second.startswith(f"{app.stored(2).title}, Unread, {app.stored(2).published}")
    app.press("j", "s")
    assert "Unread, Starred" in rows(app.list_pane.table)[1]


def test_an_abstract_gives_its_text_with_the_formulas(app):
    abstract = app.page.abstract
    app.wait(lambda: abstract.is_typeset)
    assert interface(abstract).text(NAME) == "Abstract"
    assert interface(abstract).text(QAccessible.Text.Value).startswith("Tides turn slowly.")
    assert "falls as α/n in shallow water" in interface(abstract).text(DESCRIPTION)
    app.press("j")
    assert interface(abstract).text(QAccessible.Text.Value) == app.stored(2).abstract
    assert interface(abstract).text(DESCRIPTION) == ""


def test_a_sentence_of_the_abstract_is_said_as_it_is_selected(app, announced):
    app.press(".")
    assert announced == ["Tides turn slowly."]


def test_a_pdf_gives_the_text_of_the_page_that_is_being_read(app):
    app.press("p")
    app.wait(lambda: app.detail.is_reading)
    canvas, document = app.detail.reader.canvas, app.detail.reader.document
    app.wait(lambda: app.stored(1).title in interface(canvas).text(DESCRIPTION))
    assert interface(canvas).text(DESCRIPTION).startswith("p. 1 of 3\n")
    app.press("End")
    app.wait(lambda: interface(canvas).text(DESCRIPTION).startswith("p. 3 of 3\n"))
    assert "References" in interface(canvas).text(DESCRIPTION)
    document.put_away()
    canvas.refresh()
    assert interface(canvas).text(DESCRIPTION) == ""
