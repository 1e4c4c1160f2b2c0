"""Finding papers and moving between them."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QObject, QPoint, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from reader.formats.fields.personal_keywords import with_personal_keywords
from reader.gui.papers import stable_order
from reader.records.paper import Record
from reader.search import index_backlog
from reader.system import paths
from tests import samples


def test_a_first_launch_opens_on_the_starter_papers(launch):
    app = launch(paths.default_library())
    assert (len(app.ids), app.current) == (38, 1)
    assert app.list_pane.table.hasFocus()
    assert "Abstract Reader" in app.window.windowTitle()
    assert app.page.caveat.isVisible()
    assert "Model-written summary" in app.page.caveat.text()
    assert app.list_pane.offer.isVisible()
    app.wait(
        lambda: app.page.abstract.height() >= app.page.abstract.document().size().height() > 90
    )


def test_keys_move_through_the_list_and_the_page_follows(app):
    app.press("j", "j", "Down", "k")
    assert (app.current, app.page.heading.title.plain) == (3, app.stored(3).title)
    app.press("End", "j")
    assert app.current == 12
    app.press("Home", "k", "z")
    assert app.current == 1


def test_the_whole_abstract_is_laid_out_at_any_width(app):
    app.window.resize(1100, 700)
    abstract = app.page.abstract
    app.wait(lambda: abstract.height() >= abstract.document().size().height() > 40)
    assert app.page.widget().width() <= app.page.viewport().width()
    assert app.window.size().toTuple() == (1100, 700)


@pytest.mark.slow
def test_search_follows_typing_and_letters_are_not_commands(app):
    app.press("/")
    app.type("diffus", settle=False)
    answered = []
    app.listing.rearranged.connect(lambda: answered.append(app.listing.found.request.text))
    app.settle()
    assert set(answered) == {"diffus"}  # never an outdated query's
    assert sorted(app.ids) == [3, 6, 9, 12]
    app.wait(lambda: app.count("All papers") == app.count("Unread") == 4)
    assert app.status.summary.text().startswith("4 of 12 papers")


@pytest.mark.slow
def test_matches_are_marked_in_the_list_and_the_abstract(app):
    def has_marks(widget):
        image, wanted = widget.grab().toImage(), app.theme.colour("match").rgb()
        return wanted in np.frombuffer(image.constBits(), np.uint32)

    assert not has_marks(app.list_pane.table)
    assert not has_marks(app.page.abstract)
    app.search("bandits")
    assert has_marks(app.list_pane.table)
    assert has_marks(app.page.abstract)


@pytest.mark.slow
def test_a_correction_is_announced_and_no_match_says_what_to_do(app):
    app.search("difusion ")
    assert "diffusion" in app.list_pane.correction.text()
    app.search("qqqq")
    assert "No match for “qqqq”" in app.list_pane.empty.heading.text()
    app.press("s", "r", "n", "Ctrl+L")
    assert len(app.ids) == 12
    assert app.list_pane.table.hasFocus()


@pytest.mark.slow
def test_field_names_and_tags_are_completed(app):
    app.press("t")
    app.type("to read\n\n")
    app.press("j", "/")
    app.type("ta")
    app.press("Tab")
    app.type("to")
    app.press("Down", "Return")
    assert (app.search_box.text(), app.ids) == ('tag:"to read" ', [1])


@pytest.mark.slow
def test_a_view_combines_with_the_search_and_the_order(app):
    app.show("COLT 2025")
    assert app.ids == [1, 5, 9]
    app.search("-graph")
    assert app.ids == [5, 9]
    app.press("Ctrl+L", "Ctrl+1")
    app.do("sort_title")
    assert app.ids == sorted(app.ids, key=lambda paper_id: app.stored(paper_id).title)
    app.do("sort_year")
    assert [app.stored(paper_id).year for paper_id in app.ids] == [2025] * 6 + [2024] * 6
    starred = app.ids[3]
    app.click(app.list_pane.table.viewport(), QPoint(20, app.list_pane.table.rowHeight(0) * 7 // 2))
    app.do("sort_changed")
    assert app.ids[0] == starred


@pytest.mark.slow
def test_it_reopens_where_it_was_left(app, launch):
    app.window.resize(790, 700)
    app.show("ICML")
    app.show("2024")
    app.search("study")
    app.do("sort_title")
    app.press("j", "j")
    app.detail.moveSplitter(300, 1)
    before = (app.listing.request, app.ids, app.current, app.detail.sizes())
    app.quit()
    app = launch()
    app.wait(lambda: (app.listing.request, app.ids, app.current, app.detail.sizes()) == before)
    assert app.search_box.text() == "study"


@pytest.mark.slow
def test_the_index_and_the_daily_backup_come_by_themselves(app, store):
    app.wait(lambda: "Indexing" in app.status.activity.text())
    assert app.status.activity_bar.isVisible()
    app.press("s")
    assert app.stored(1).starred
    app.wait(lambda: not index_backlog(store) and list(store.paths.backups.glob("*daily.db")))


@pytest.mark.slow
def test_focus_mode_shows_one_paper_in_larger_type(app):
    def size():
        return app.page.abstract.document().defaultFont().pixelSize()

    usual, panes = size(), app.window.panes.sizes()
    app.press("f", "r", "Right")
    assert (app.list_pane.isVisible(), app.current, app.stored(1).status) == (False, 3, "read")
    assert size() > usual
    assert "8% read" in app.status.summary.text()
    app.press("Esc")
    assert (size(), app.window.panes.sizes()) == (usual, panes)


def test_only_web_links_open(launch, store):
    class Browser(QObject):
        opened = ()

        @Slot(QUrl)
        def open(self, url):
            self.opened += (url.toString(),)

    samples.add(store, Record(title="Links", url="file:///etc/passwd", arxiv_id="2401.00001"))
    browser = Browser()
    for scheme in ("https", "file"):
        QDesktopServices.setUrlHandler(scheme, browser, "open")
    launch().press("o", "Shift+P")
    for scheme in ("https", "file"):
        QDesktopServices.unsetUrlHandler(scheme)
    assert browser.opened == (
        "https://arxiv.org/abs/2401.00001",
        "https://arxiv.org/pdf/2401.00001",
    )


def test_a_copied_citation_leaves_private_marks_out(launch, store):
    marked = replace(samples.records(1)[0], note="private", tags=["secret"], keywords=["private"])
    samples.add(store, with_personal_keywords(marked))
    launch().press("b")
    copied = QApplication.clipboard().text()
    assert copied.startswith("@")
    assert "private" not in copied
    assert "secret" not in copied


ids = st.lists(st.integers(1, 12), unique=True).map(lambda chosen: np.array(chosen, np.int64))


@pytest.mark.slow
@given(ids, ids, st.data())
def test_rearranging_neither_loses_nor_doubles_a_row(old, new, data):
    held = old[[data.draw(st.booleans()) for _ in old]] if len(old) else old
    expected = sorted({*new, *held})
    assert sorted(stable_order.holding(old, new, held)) == expected
    assert sorted(stable_order.keeping_head(old, new, held, len(old) // 2)) == expected
    assert stable_order.holding(old, old[~np.isin(old, held)], held).tolist() == old.tolist()
