"""Similar papers, For you, topics and the map."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from reader.discover import update_model
from reader.session import Session, views
from tests import samples

pytestmark = pytest.mark.slow


def subjects(ids):
    return {list(samples.SUBJECTS)[(paper_id - 1) % 3] for paper_id in ids}


@pytest.fixture
def app(launch, store):
    samples.add(store, *samples.records(90))
    update_model(store.paths.folder)
    app = launch()
    app.wait(lambda: app.workspace.has_model)
    app.settle()
    return app


def test_the_model_is_built_in_the_background(launch, store):
    samples.add(store, *samples.records(12))
    app = launch()
    app.press("s", "Ctrl+3")
    assert app.list_pane.empty.heading.text() == "Nearly ready"
    app.wait(lambda: app.ids)
    assert subjects(app.ids[:3]) == {"graph"}


def test_after_a_large_import_there_are_no_similar_papers_until_they_are_right(
    app, store, monkeypatch
):
    app.wait(app.page.similar.isVisible)
    with monkeypatch.context() as patch:
        patch.setattr(Session, "chores", lambda session: [])
        samples.add(store, *samples.records(200)[90:])
        app.wait(lambda: not app.workspace.has_model)
        app.settle()
        assert not app.page.similar.isVisible()
        assert not app.workspace.topics
        update_model(store.paths.folder, with_topics=False)
        app.workspace.look_for_model()
        app.wait(app.page.similar.isVisible)


def test_a_similar_paper_opens_outside_the_view_and_back_returns(app):
    app.press("j", "s", "Ctrl+4")
    app.wait(lambda: app.current == 2 and app.page.similar.isVisible())
    similar = [link.paper.id for link in app.page.similar.links]
    assert (len(similar), subjects(similar)) == (5, {"bandit"})
    app.click(app.page.similar.links[1])
    assert (app.current, app.ids[:5]) == (similar[1], similar)
    app.press("Backspace")
    assert (app.current, app.ids) == (2, [2])
    app.press("l")
    assert app.ids[:5] == similar
    app.press("Backspace")
    assert (app.listing.request.view, app.current) == (views.STARRED, 2)


def test_for_you_explains_itself_and_reranks_below_the_cursor(app):
    app.press("Ctrl+3")
    assert app.list_pane.empty.heading.text() == "Nothing to suggest yet"
    app.press("Ctrl+1", "s", "Ctrl+3")
    assert subjects(app.ids[:10]) == {"graph"}
    app.wait(lambda: f"Like your starred “{app.stored(1).title}”" in app.page.reason.text())
    app.listing.move_to(40)
    head, current = app.ids[:41], app.current
    app.press("s")
    assert (app.ids[:41], app.current) == (head, current)
    assert subjects(app.ids[41:44]) == subjects([current])
    app.search("venue:colt")
    assert {app.stored(paper_id).venue for paper_id in app.ids} == {"COLT"}


def test_any_view_can_be_sorted_for_you(app):
    app.press("j", "s")
    app.show("ICML")
    app.show("2024")
    listed = sorted(app.ids)
    app.do("sort_for_you")
    assert (sorted(app.ids), subjects(app.ids[:5])) == (listed, {"bandit"})


def test_a_tag_offers_more_like_its_papers(app):
    app.press("j", "j", "t")
    app.type("keep\n\n")
    entry = next(entry for entry in app.sidebar.entries if entry.tag)
    app.sidebar.menu_requested.emit(entry, QPoint())
    app.choose("More like these")
    assert subjects(app.ids[:10]) == {"diffusion"}
    assert 3 not in app.ids


def test_a_topic_is_a_view_with_a_count(app):
    name = app.workspace.topics[0]
    assert name not in [entry.label for entry in app.sidebar.entries]
    app.show("Topics")
    app.show(name)
    assert len(subjects(app.ids)) == 1
    app.wait(lambda: app.count(name) == len(app.ids))


def test_the_map_opens_selects_and_zooms(app):
    app.window.resize(1280, 800)
    app.press("s", "m")
    canvas = app.map.canvas
    app.search("bandit")
    scene = canvas.scene
    assert (len(scene.ids), scene.ids[scene.starred].tolist()) == (90, [1])
    assert subjects(scene.ids[scene.listed]) == {"bandit"}
    app.press("Ctrl+L")

    def place(paper_id):
        return QPointF(*canvas.transform.to_screen(scene.xy[scene.ids == paper_id])[0])

    before, apart = place(40), (place(40) - place(41)).manhattanLength()
    canvas.zoom(8, before)
    assert (place(40) - before).manhattanLength() < 150
    assert (place(40) - place(41)).manhattanLength() == pytest.approx(8 * apart)
    app.click(canvas, place(40).toPoint())
    assert app.current == 40

    canvas.fit()
    corner = QPoint(canvas.width() // 2, canvas.height() - 1)
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, pos=QPoint(1, 1))
    QTest.mouseMove(canvas, corner)
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton, pos=corner)
    app.settle()
    on_the_left = canvas.transform.to_screen(scene.xy)[:, 0] <= corner.x()
    assert app.ids == scene.ids[on_the_left].tolist()
    assert 0 < np.count_nonzero(canvas.scene.listed) < len(canvas.scene.ids)
