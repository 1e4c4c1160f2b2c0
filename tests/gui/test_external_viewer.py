"""Shift+P, and what is saved in the other program."""

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit

from tests import pdfs, samples, viewer
from tests.gui.test_pdf_reader import attach, read


class OtherProgram(QObject):
    opened = ""

    @Slot(QUrl)
    def open(self, url):
        self.opened = url.toLocalFile()


@pytest.fixture
def app(launch, store, tmp_path):
    samples.add(store, pdfs.record())
    attach(store, tmp_path)
    return launch()


def lend(app):
    program = OtherProgram()
    QDesktopServices.setUrlHandler("file", program, "open")
    app.press("Shift+P")
    app.wait(lambda: program.opened)
    QDesktopServices.unsetUrlHandler("file")
    (copy,) = app.workspace.session.store.paths.lent.glob("*/*.pdf")
    assert copy.as_posix() == program.opened
    return copy


@pytest.mark.slow
def test_marks_come_back_on_returning_and_at_the_next_launch(app, launch):
    copy = lend(app)
    pdfs.write(copy, [pdfs.front(), pdfs.body().mark("barge"), pdfs.references()])
    app.returned_to.emit()
    app.wait(lambda: app.listing.paper.highlights)
    app.quit()
    viewer.save(copy, viewer.highlight("estimate"))
    app = launch()
    app.wait(lambda: len(app.listing.paper.highlights) == 2)
    assert {each.quote for each in app.stored(1).highlights} == {"barge", "estimate"}
    assert len(app.stored(1).pdfs) == 1


@pytest.mark.slow
def test_the_reader_turns_to_a_version_that_is_saved_while_it_is_in_front(app):
    reader = read(app)
    viewer.save(lend(app), viewer.add_page)
    app.wait(lambda: reader.pdf.pages == 4 and reader.has_pages)
    app.press("Escape")
    assert read(app).pdf.name == "a (edited).pdf"


@pytest.mark.slow
def test_a_copy_that_was_given_a_password_asks_for_it(app):
    viewer.save(lend(app), viewer.highlight("barge"), lambda writer: writer.encrypt("tide"))
    app.returned_to.emit()
    app.notice("is protected")
    app.take_offer("Enter the password…")
    app.dialog().findChild(QLineEdit).setText("tide")
    app.confirm()
    app.wait(lambda: app.listing.paper.highlights)
