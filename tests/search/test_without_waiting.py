from contextlib import closing

import pytest

from reader.records.paper import Record
from reader.search import Searcher, full_text


@pytest.fixture
def hasty(shelf, monkeypatch):
    """A searcher that does not wait, on 300 papers of which it reads 60 at a time."""
    monkeypatch.setattr(full_text, "MOST_READ_UNASKED", 60)
    monkeypatch.setattr(full_text, "_PAPERS_PER_STEP", 60)
    titles = [f"{'Mosses' if n % 2 else 'Ferns'} {n}" for n in range(299)]
    shelf.add_all([Record(title=title) for title in ["Losses", *titles]])
    with closing(Searcher(shelf.store, waits=False)) as searcher:
        yield searcher


@pytest.mark.parametrize("query", ["mosses", "-mosses", "losses"])
def test_each_step_adds_true_matches_until_all_are_there(shelf, hasty, query):
    everything, steps = shelf.find(query), []
    while (results := hasty.search(query, correct=True)).unread:
        assert set(results.ids.tolist()) <= set(everything)
        assert not results.corrected
        steps.append(results.unread)
        hasty.read_on()
    assert steps == [240, 180, 120]
    assert results.ids.tolist() == everything


def test_a_search_without_words_is_whole_at_once(hasty):
    assert hasty.search("mosses").unread
    results = hasty.search("is:unread")
    assert (len(results.ids), results.unread) == (300, 0)


def test_a_finished_index_ends_the_wait(shelf, hasty):
    assert hasty.search("losses").unread
    shelf.index()
    results = hasty.search("losses")
    assert (results.ids.tolist(), results.unread) == ([1], 0)
