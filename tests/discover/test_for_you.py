import tracemalloc

import numpy as np
import pytest

from reader.discover import ranking
from reader.discover.model_cache import LatestModel
from reader.records.paper import Record
from tests.discover.shelves import BREAD, CHESS, CORAL, RNA, STEAM, made_up, papers


def test_recommendations_start_with_the_first_star(shelf):
    assert len(shelf.discovery.recommend()) == 0
    shelf.star(shelf.on(STEAM)[:1])
    assert shelf.subjects(shelf.discovery.recommend()[:27]) == [STEAM] * 27


def test_every_unread_paper_without_a_star_is_ranked_once(shelf):
    shelf.star([1, 50])
    shelf.mark([2], "read")
    shelf.mark([3], "dismissed")
    shelf.trash([4])
    assert sorted(shelf.discovery.recommend()) == sorted(set(range(5, 141)) - {50})


def test_a_lone_star_is_not_drowned_by_a_larger_interest(shelf):
    shelf.star(shelf.on(CORAL)[:12] + shelf.on(BREAD)[:1] + shelf.on(CHESS)[:1])
    top = shelf.subjects(shelf.discovery.recommend()[:12])
    assert set(top[:6]) == {CORAL, BREAD, CHESS}
    assert min(map(top.count, set(top))) >= 2


def test_dismissals_take_an_interests_places_away(shelf):
    shelf.star(shelf.on(CORAL)[:1] + shelf.on(BREAD)[:1])
    for subject, other in (CORAL, BREAD), (BREAD, CORAL):
        assert shelf.subjects(shelf.discovery.recommend()[:10]).count(subject) >= 3
        shelf.mark(shelf.on(subject)[1:9], "dismissed")
        assert shelf.subjects(shelf.discovery.recommend()[:10]).count(other) >= 9
        shelf.mark(shelf.on(subject), "unread")


def test_dismissals_steer_within_one_interest(shelf):
    star, *others = shelf.store.papers(shelf.on(CORAL))
    shelf.star([star.id])
    on_algae = [paper.id for paper in others if "algae" in paper.abstract]
    dismissed, watched = on_algae[::2], on_algae[1::2]

    def mean_place(status):
        shelf.mark(dismissed, status)
        return np.isin(shelf.discovery.recommend(), watched).nonzero()[0].mean()

    assert mean_place("dismissed") > mean_place("read")


@pytest.mark.slow
def test_hundreds_of_stars_still_rank(shelve):
    shelf = shelve(papers(130), built=False)
    shelf.update(with_map=False)
    shelf.star([each for subject in (CORAL, STEAM, RNA) for each in shelf.on(subject)[:110]])
    assert set(shelf.subjects(shelf.discovery.recommend()[:60])) == {CORAL, STEAM, RNA}


def test_more_like_ranks_all_but_the_seeds_whatever_their_marks(shelf):
    seeds, read = shelf.on(RNA)[:2], shelf.on(RNA)[2]
    shelf.mark([read], "read")
    shelf.star(shelf.on(CORAL)[:5])
    ranked = shelf.discovery.more_like(seeds)
    assert sorted(ranked) == sorted(set(range(1, 141)) - set(seeds))
    assert shelf.subjects(ranked[:26]) == [RNA] * 26
    assert len(shelf.discovery.more_like([])) == 0


def test_one_dismissal_does_not_sink_a_subject(shelf):
    shelf.star([shelf.on(subject)[0] for subject in (CORAL, STEAM, BREAD, CHESS)])
    shelf.mark(shelf.on(CORAL)[1:2], "dismissed")
    assert set(shelf.subjects(shelf.discovery.recommend()[-20:])) == {RNA}


def test_an_interest_gets_its_own_papers_and_not_those_that_lean_to_a_larger_one(shelve):
    leaning = [made_up(BREAD, number) for number in range(28, 33)]
    for paper in leaning:
        paper.abstract += " Coral reefs."
        paper.venue = "Both"
    shelf = shelve(papers(28) + leaning)
    shelf.star(shelf.on(CORAL)[:12] + shelf.on(BREAD)[:1])
    assert shelf.subjects(shelf.discovery.recommend()[:18]).count(BREAD) >= 3


def test_an_interest_with_no_papers_left_brings_no_others_forward(shelf):
    shelf.mark(shelf.on(BREAD), "read")
    shelf.star(shelf.on(CORAL)[:3] + shelf.on(BREAD)[:1])
    assert shelf.subjects(shelf.discovery.recommend()[:25]) == [CORAL] * 25


def test_a_paper_without_words_comes_last(shelve):
    shelf = shelve([Record(title="?!"), *papers(4)])
    shelf.star(shelf.on(CORAL)[:1])
    shelf.mark(shelf.on(BREAD)[:2], "dismissed")
    assert shelf.discovery.recommend()[-1] == 1


def test_scattered_stars_make_a_short_list_of_interests(shelve):
    words = [f"{a}{b}ium" for a in "bdfg" for b in "aeiou"]
    shelf = shelve(
        [Record(title=word, doi=f"10.1000/{word}{copy}") for word in words for copy in range(3)]
    )
    shelf.star(range(1, 61))
    assert len(shelf.discovery.interests()) == 12


def test_thousands_of_stars_are_grouped_in_little_memory(shelf):
    model = LatestModel(shelf.store).get()
    stars = np.tile(np.arange(len(model.ids)), 41)
    tracemalloc.start()
    groups = ranking.interests(model, stars)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(groups) == 5
    assert peak < 10e6
