"""`p` on a paper behind a browser check: arXiv's version, or the browser and Downloads."""

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel

from reader.gui.commands import awaited_pdfs
from tests import checks, pdfs, samples, server

pytestmark = pytest.mark.slow

SECOND = {
    "title": "Lamps on Every Cliff of the Northern Coast",
    "abstract": "Lamps on cliffs save ships, but nobody has counted them. We walk the whole coast"
    " at dusk with a notebook, and find that one lamp in five is dark by midnight.",
}


class Browser(QObject):
    opened = ()

    @Slot(QUrl)
    def open(self, url):
        self.opened += (url.toString(),)


@pytest.fixture
def browser(qapp):
    QDesktopServices.setUrlHandler("http", browser := Browser(), "open")
    yield browser
    QDesktopServices.unsetUrlHandler("http")


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    monkeypatch.setattr(awaited_pdfs, "downloads_folder", lambda: tmp_path / "Downloads")
    monkeypatch.setattr(awaited_pdfs, "LOOK_MS", 20)
    return tmp_path / "Downloads"


@pytest.fixture
def site(monkeypatch):
    with server.serving(checks.ROUTES | checks.arxiv_with()) as running:
        running.use(monkeypatch)
        yield running


@pytest.fixture
def app(launch, store, site, browser, downloads):
    # Without authors, the second is not sought on arXiv, whose pause would slow the test.
    samples.add(store, checks.guarded(site), checks.guarded(site, "b", authors=[], **SECOND))
    app = launch()
    app.listing.reveal(1)
    app.settle()
    return app


def remark(app):
    shown = (each.text() for each in app.status.findChildren(QLabel) if each.isVisible())
    return next((text for text in shown if text.startswith("Waiting for")), "")


def send_to_browser(app, browser, paper_id):
    count = len(browser.opened)
    app.listing.reveal(paper_id)
    app.settle()
    app.press("p")
    app.wait(lambda: len(browser.opened) > count)


def test_arxivs_version_is_opened_and_says_so(app, site, browser, downloads):
    site.routes |= checks.arxiv_with(pdfs.record())
    app.press("p")
    app.notice("This is the arXiv version")
    app.wait(lambda: app.detail.is_reading and app.detail.reader.bar.version.isVisible())
    assert (browser.opened, remark(app)) == ((), "")
    app.take_offer("Get the published one in the browser")
    pdfs.write(downloads / "published.pdf")
    app.wait(lambda: app.detail.reader.pdf.name == "published.pdf")


def test_a_paper_with_no_pdf_address_offers_its_page(launch, store, site, browser, downloads):
    samples.add(store, pdfs.record(url=f"{site.url}/page", pdf_url="", arxiv_id=""))
    (app := launch()).press("p")
    app.notice("No address is known")
    app.take_offer("Open in the browser")
    app.wait(lambda: browser.opened == (f"{site.url}/page",))
    pdfs.write(downloads / "saved.pdf")
    app.wait(lambda: app.detail.is_reading)


def test_each_awaited_paper_gets_its_own_file_and_no_other(app, site, browser, downloads, tmp_path):
    pdfs.write(downloads / "old.pdf")
    for paper_id in (1, 1, 2):
        send_to_browser(app, browser, paper_id)
    assert browser.opened == tuple(f"{site.url}/pdf?id={name}" for name in "aab")
    assert site.paths == ["/pdf", server.ARXIV_PATH]
    assert remark(app) == "Waiting for 2 PDFs from the browser"
    pdfs.write(downloads / "bank.pdf", [pdfs.Page().column(["Balance: 12 doubloons"])])
    app.notice("bank.pdf does not look like the paper")
    assert not [*tmp_path.glob("library/files/*"), *tmp_path.glob("library/pdf-index/texts/*")]

    pdfs.write(downloads / "first.pdf")
    app.notice(f"The PDF of “{pdfs.TITLE}” is here")  # as the user has moved on
    assert not app.detail.is_reading
    pdfs.write(downloads / "second.pdf", [pdfs.front(**SECOND)])
    app.wait(lambda: app.detail.is_reading)
    names = [pdf.name for each in (1, 2) for pdf in app.stored(each).pdfs]
    assert (names, remark(app)) == (["first.pdf", "second.pdf"], "")
    assert len(list(downloads.iterdir())) == 4


def test_the_folder_is_left_alone_once_the_wait_ends(app, browser, downloads, monkeypatch, qtbot):
    send_to_browser(app, browser, 2)
    app.do("stop_waiting")
    assert (remark(app), app.notices.isVisible()) == ("", False)
    send_to_browser(app, browser, 2)
    app.do("trash")
    app.wait(lambda: not remark(app))
    app.do("undo")
    monkeypatch.setattr(awaited_pdfs, "WAIT_SECONDS", 0.2)
    send_to_browser(app, browser, 2)
    app.notice("did not come")
    looks = []
    monkeypatch.setattr(awaited_pdfs, "finished_pdfs", looks.append)
    qtbot.wait(200)
    assert (looks, remark(app)) == ([], "")


def test_the_wait_ends_with_its_library(app, browser, downloads, tmp_path, qtbot, store):
    send_to_browser(app, browser, 2)
    assert app.switcher.open(tmp_path / "another")
    pdfs.write(downloads / "second.pdf", [pdfs.front(**SECOND)])
    qtbot.wait(200)
    assert not any(task.lane == "user" for task in app.tasks.queue)
    assert (remark(app), store.papers([2])[0].pdfs) == ("", [])


def test_a_batch_or_a_paper_that_was_left_opens_no_browser(app, browser):
    app.listing.reveal(2)
    app.settle()
    app.press("p", settle=False)
    app.listing.reveal(1)
    app.notice("lets only a browser through")
    app.press("Ctrl+A", "Shift+D")
    app.notice("2 papers need a browser")
    assert (browser.opened, remark(app)) == ((), "")
