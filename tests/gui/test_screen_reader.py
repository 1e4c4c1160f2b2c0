"""What a screen reader gets through Qt's accessibility interface."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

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


@pytest.fixture(autouse=True)
def listening(qapp):
    """Qt keeps its interfaces current only while a screen reader runs."""
    QAccessible.setActive(True)
    yield
    QAccessible.setActive(False)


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
    document.close_file()
    canvas.refresh()
    assert interface(canvas).text(DESCRIPTION) == ""


def test_a_sentence_of_a_pdf_is_said_as_it_is_selected(app, announced):
    app.press("p")
    app.wait(lambda: app.detail.is_reading and app.detail.reader.document.contents)
    app.press(".")
    assert announced[-1] == app.detail.reader.selection.words() != ""


def test_what_a_key_did_is_said(app, announced):
    app.press("s")
    app.notices.tell("It failed.", bad=True)
    assert announced == [app.status.hint.text(), "It failed."]


def test_the_sidebar_gives_its_counts_and_arrows(app):
    def described(label):
        return dict(zip(rows(app.sidebar), rows(app.sidebar, DESCRIPTION), strict=True))[label]

    app.wait(lambda: described("tides") == "Tag tides, 1")
    assert (described("All papers"), described("Tags")) == ("3", "Unfolded")
    app.show("Tags")
    assert described("Tags") == "Folded"


def test_a_highlight_gives_its_comment_colour_and_paper(app):
    app.show("Highlights")
    table = app.window.focusWidget()
    assert rows(table) == ["“Tides turn slowly.” Do they?"]
    assert rows(table, DESCRIPTION) == [f"Yellow, {app.stored(1).title}"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("view", "keys"),
    [
        ("All papers", ["m"]),
        ("All papers", ["p", "Ctrl+F"]),
        ("All papers", ["Ctrl+A", "c"]),
        ("All papers", ["f"]),
        ("Highlights", []),
        ("tides", ["Ctrl+Shift+N"]),
    ],
    ids=str,
)
def test_whatever_takes_the_keyboard_has_a_name_and_no_markup(app, view, keys):
    app.show(view)
    for key in keys:
        app.press(key)
        if key == "p":
            app.wait(lambda: app.detail.is_reading and app.detail.reader.document.contents)
    widgets = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    focusable = [each for each in widgets if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert [w for w in focusable if not (w.focusProxy() or interface(w).text(NAME))] == []
    assert [each for each in widgets if "<p" in interface(each).text(DESCRIPTION)] == []
