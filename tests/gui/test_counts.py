"""The sidebar during a search: each count is what a click on its entry lists."""

from dataclasses import replace

import pytest

from reader import Library
from reader.discover import update_model
from reader.gui.chrome.sidebar_entries import OPEN_TOPICS
from reader.search import update_index
from reader.session import overview, views
from tests import pdfs, samples
from tests.discover.shelves import BREAD, CORAL, papers

pytestmark = pytest.mark.slow

QUESTION = "what dough does to the flour in an oven"


@pytest.fixture
def app(launch, store, tmp_path, monkeypatch):
    """The venues of bread are the smallest, and some are beyond the sidebar's usual list."""
    monkeypatch.setattr(overview, "_MOST_VENUES", 12)
    records = [
        replace(each, venue=f"Bakers {number % 5}", year=2020 + number % 2)
        if each.venue == BREAD
        else replace(each, venue=f"{each.venue} {number % 5}", year=2020)
        for number, each in enumerate(papers(28))
    ]
    samples.add(store, pdfs.record(), *records)
    bread = [number for number, each in enumerate(records, 2) if "Bakers" in each.venue]
    with Library.open(store.paths.folder) as library:
        library.attach(1, pdfs.write(tmp_path / "a.pdf"))
        library.add_tags([1, *bread[::2]], ["kitchen/oven"])
        library.set_starred([1, *bread[::3]], True)
        library.set_trashed(bread[:4], True)
    update_index(store.paths.folder)
    update_model(store.paths.folder, with_map=False)
    app = launch()
    app.wait(lambda: app.workspace.large_topics)
    app.sidebar.set_switches([OPEN_TOPICS, "venues:all"])
    return app


def counted(app):
    app.settle()
    app.wait(lambda: not app.sidebar._recount.isActive())
    app.settle()
    listed = (each for each in app.sidebar.entries if each.counted is not None)
    return {each.view: app.sidebar.counts[each.counted] for each in listed}


def venues(counts):
    return {view.label: count for view, count in counts.items() if view.key.startswith("venue")}


def assert_agrees(app):
    counts = counted(app)
    listed = {}
    for view in counts:
        app.listing.set_view(view)
        app.settle()
        listed[view] = len(app.ids)
    assert counts == listed, app.search_box.text()
    return counts


@pytest.mark.parametrize("shows_related", [True, False])
def test_each_count_is_what_its_view_lists(app, shows_related):
    if not shows_related:
        app.do("related")
    for text in ("dough flour", "douhg flour -crust", "zebrafish", "is:trashed dough", QUESTION):
        app.press("Ctrl+3")  # which lists no related papers itself
        app.search_box.setText(text)
        assert any(assert_agrees(app).values()) or not shows_related, text


def test_a_question_lists_just_the_venues_with_matches(app):
    before = venues(counted(app))
    assert any(CORAL in name for name in before)
    app.sidebar.set_switches([])
    app.workspace.write(lambda session: session.save_search("Kitchen", "tag:kitchen"))
    app.wait(lambda: app.workspace.overview.searches)
    app.search_box.setText(QUESTION)
    after = venues(counted(app))
    assert {app.stored(each).venue for each in app.ids} <= set(after)
    assert all(name.startswith("Bakers") and count for name, count in after.items())
    assert list(after.values()) == sorted(after.values(), reverse=True)
    assert_agrees(app)
    app.press("Ctrl+1", "Ctrl+L")
    app.sidebar.set_switches(["venues:all"])
    assert venues(counted(app)) == before


def test_the_counts_wait_for_the_related_papers(app):
    before = counted(app)
    with app.holding_up(app.workspace.slow_finder):
        app.search_box.setText("dough flour")
        app.wait(lambda: app.listing.is_current and not app.sidebar._recount.isActive())
        app.workspace.finder.wait()
        assert app.count("All papers") == before[views.ALL]
    assert counted(app)[views.ALL] == len(app.ids) > len(app.listing.found.ids)


def test_show_all_lists_the_venues_without_a_match(app):
    before = venues(counted(app))
    app.sidebar.set_switches([])
    app.search_box.setText(QUESTION)
    assert not any(CORAL in name for name in venues(counted(app)))
    app.show(next(each.label for each in app.sidebar.entries if each.toggles == "venues:all"))
    assert set(before) <= set(venues(counted(app)))
