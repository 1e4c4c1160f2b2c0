"""Pictures in notes and in the lists of highlights."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QContextMenuEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from reader.gui.actions import Act
from reader.gui.detail.thumbnail import Thumbnail
from reader.gui.notes import links
from reader.markup.pictures import image, named_in
from reader.markup.quotes import quoted
from reader.session import Session
from reader.system import limits
from tests import pictures, samples
from tests.pictures import BLUE, RED

pytestmark = pytest.mark.slow


@pytest.fixture
def other(store):
    samples.add(store, *samples.records(4))
    with Session.open(store.paths.folder) as session:
        yield session


@pytest.fixture
def app(launch, other):
    yield launch()
    QApplication.clipboard().clear()


def hear(app):
    app.workspace.look_for_changes()
    app.settle()


def shows(widget, colour, point=None):
    """Whether the colour is painted, at a point or anywhere."""
    shot = widget.grab().toImage()
    every = (QPoint(x, y) for x in range(0, shot.width(), 7) for y in range(0, shot.height(), 7))
    return any(shot.pixelColor(at) == QColor(*colour) for at in ([point] if point else every))


def saved(app, paper_id):
    app.settle()
    app.autosave.save_now()
    return app.stored(paper_id).note


def copy_picture():
    QApplication.clipboard().setImage(QImage.fromData(pictures.data()))


def dropped_on(view, *files):
    """Whether the view took the files."""
    data, at = QMimeData(), QPoint(200, view.viewport().height() - 2)
    data.setUrls([QUrl.fromLocalFile(str(each)) for each in files])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    how = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    view.dragEnterEvent(entered := QDragEnterEvent(QPointF(at), *how))
    if entered.isAccepted():
        view.dropEvent(drop := QDropEvent(QPointF(at), *how))
        assert drop.dropAction() == Qt.DropAction.CopyAction
    return entered.isAccepted()


def test_a_pasted_picture_is_stored_and_shown_and_can_be_undone(app):
    paper_id = app.current
    copy_picture()
    app.press("N")
    app.type("See")
    app.press("Ctrl+V")
    (name,) = named_in(saved(app, paper_id))
    assert saved(app, paper_id) == f"See\n![Picture](picture:{name})\n"
    app.wait(lambda: shows(app.note.editor, RED))
    app.press("Ctrl+Z")
    assert saved(app, paper_id) == "See"
    app.press("Ctrl+Shift+Z", "Esc")
    app.wait(lambda: shows(app.note.rendered, RED))
    assert not any(name[:12] in text for text in app.row_texts(paper_id))


def test_what_is_typed_meanwhile_follows_the_picture(app):
    copy_picture()
    app.press("N")
    with app.holding_up(app.workspace.writer):
        app.press("Ctrl+V", settle=False)
        app.type("Lo", settle=False)
    app.settle()
    app.type("ok")
    assert saved(app, app.current).endswith(".png)\nLook")


def test_a_picture_goes_into_its_own_note_though_that_was_left(app):
    first, second = app.ids[:2]
    copy_picture()
    app.press("N")
    app.type("Mine")
    with app.holding_up(app.workspace.writer):
        app.press("Ctrl+V", "Esc", "Down", settle=False)
    assert saved(app, first).startswith("Mine\n\n![Picture](picture:")
    assert saved(app, second) == ""


def test_text_that_comes_with_a_picture_stays_text(app):
    data = QMimeData()
    data.setText("1\t2")
    data.setImageData(QImage.fromData(pictures.data()))
    app.press("N")
    app.note.editor.insertFromMimeData(data)
    assert saved(app, app.current) == "1\t2"


def test_dropped_files(app, other, tmp_path):
    other.set_note(app.current, "Before")
    hear(app)
    (good := tmp_path / "Tide [1].jpg").write_bytes(pictures.data(kind="JPEG"))
    (bad := tmp_path / "words.png").write_text("no picture")
    assert not dropped_on(app.note.rendered, tmp_path / "paper.pdf", good)
    assert dropped_on(app.note.rendered, bad, good)
    app.notice("words.png was not added. That is not a PNG")
    assert dropped_on(app.note.editor, good)
    assert saved(app, app.current).count("![Tide 1](picture:") == 2
    assert not dropped_on(app.note.editor, tmp_path / "paper.pdf")


def test_a_picture_past_the_limit_is_refused(app, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_PIXELS", 100)
    copy_picture()
    app.press("N", "Ctrl+V")
    app.notice("over 100 pixels")
    assert saved(app, app.current) == ""


@pytest.mark.parametrize("fault", [None, b"", pictures.data(BLUE), pictures.data()[:-30]])
def test_a_missing_or_damaged_picture_shows_once_it_is_there(app, other, fault):
    content = pictures.data(size=(130 + len(fault or "-"), 60))  # the gallery has not met it
    name = other.add_picture(content)
    file, rendered = other.paths.picture(name), app.note.rendered
    file.unlink() if fault is None else file.write_bytes(fault)
    other.set_note(app.current, f"{image(name)}\nAfter")
    hear(app)
    app.wait(lambda: rendered.grab() and rendered.placed_pictures()[0][1].height() < 50)
    assert rendered.plain.endswith("After")
    assert not shows(rendered, BLUE)
    file.write_bytes(content)
    app.wait(lambda: shows(rendered, RED))


def test_a_wide_picture_fits_and_no_other_image_is_loaded(app, other, tmp_path):
    (outside := tmp_path / "outside.png").write_bytes(pictures.data(BLUE))
    name = other.add_picture(pictures.data(size=(4000, 200)))
    others = f"![a]({outside}) ![b]({outside.as_uri()}) ![c](picture:../../outside.png)"
    other.set_note(app.current, f"> {image(name)}\n\n{others}")
    hear(app)
    rendered = app.note.rendered
    ((_, box),) = rendered.placed_pictures()
    assert 0.9 * rendered.viewport().width() < box.right() <= rendered.viewport().width()
    app.wait(lambda: shows(rendered.viewport(), RED, box.center().toPoint()))
    assert not shows(rendered, BLUE)


def test_a_picture_is_copied_whole(app, other):
    other.set_note(app.current, image(other.add_picture(pictures.data(size=(3000, 300)))))
    hear(app)
    rendered = app.note.rendered
    at = rendered.placed_pictures()[0][1].center().toPoint()
    rendered.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    app.choose("Copy the picture")
    assert QApplication.clipboard().image().size().toTuple() == (3000, 300)


def test_a_draft_shows_a_quoted_area(app, other):
    area = pictures.area(other.add_picture(pictures.data()))
    other.set_tagged([1], True, ["tides"])
    other.set_tag_note("tides", f"One two\n\n{quoted(area)}")
    hear(app)
    app.show("tides")
    app.press("Ctrl+Shift+N")
    app.wait(lambda: shows(app.draft.editor, RED))


def test_the_lists_of_highlights_show_an_area(app, other):
    other.put_highlight(app.current, pictures.area(other.add_picture(pictures.data())))
    hear(app)
    app.wait(lambda: shows(app.page.highlights.findChild(Thumbnail), RED))
    app.do(Act.SHOW_HIGHLIGHTED)
    table = QApplication.focusWidget()
    app.wait(lambda: shows(table, RED))
    app.press("Ctrl+C")
    assert QApplication.clipboard().image().pixelColor(0, 0) == QColor(*RED)


def test_the_caret_stays_in_sight_below_a_new_picture(app):
    editor = app.note.editor
    copy_picture()
    app.press("N")
    app.type("A line\n" * 30)
    app.press("Ctrl+V")
    app.wait(lambda: shows(editor, RED))
    app.wait(lambda: editor.viewport().rect().contains(editor.cursorRect().center()))


def test_a_row_names_an_unlabelled_picture_in_the_windows_language(app, monkeypatch):
    monkeypatch.setattr(links, "tr", lambda text: f"translated {text}")
    note = f"See {image('0' * 64 + '.png')}"
    assert links.with_plain_titles(app.workspace, note) == "See translated [picture]"
