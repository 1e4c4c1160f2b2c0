import json

import numpy as np
import pytest
from scipy.spatial import KDTree

from reader.discover import Discovery, update_model
from reader.discover.model_cache import LatestModel
from reader.formats.input_files import starter
from reader.records.paper import Record
from tests.discover.shelves import papers
from tests.samples import add


@pytest.mark.parametrize("count", [12, 25, 38])
def test_a_small_library_spreads_over_its_map(store, count):
    add(store, *starter().records[:count])
    update_model(store.paths.folder)
    xy = Discovery(store).points().xy
    gaps = KDTree(xy).query(xy, k=2)[0][:, 1]
    assert np.median(gaps) > 0.02
    assert np.ptp(xy, axis=0).min() > 0.3


@pytest.fixture
def conference(real_data):
    lines = (real_data / "corpus" / "icml2025.jsonl").read_text("utf-8").splitlines()
    return [Record(title=p["title"], abstract=p["abstract"]) for p in map(json.loads, lines)]


def nearest_on_the_map(xy):
    return KDTree(xy).query(xy, k=4)[1][:, 1:]


def test_neighbours_on_a_small_map_are_alike(shelve, conference):
    cosines = []
    for start in range(3):
        shelf = shelve(conference[start::88])
        ids, xy, _ = shelf.discovery.points()
        themes = LatestModel(shelf.store).get().themes[ids - 1]
        cosines.append(np.einsum("ij,ikj->ik", themes, themes[nearest_on_the_map(xy)]).mean())
    assert np.mean(cosines) > 0.56


def test_a_topic_keeps_to_one_region(shelve, conference):
    _, xy, topic = shelve(conference[::10]).discovery.points()
    assert (topic[nearest_on_the_map(xy)] == topic[:, None]).mean() > 0.58


def test_papers_with_the_same_words_do_not_hide_each_other(shelve):
    same = [Record(title="Editorial", doi=f"10.1000/{number}") for number in range(6)]
    xy = shelve(papers(4) + same).discovery.points().xy[-6:]
    assert np.median(KDTree(xy).query(xy, k=2)[0][:, 1]) > 0.002


def test_themes_bring_a_small_librarys_papers_together(shelve):
    shelf = shelve(starter().records)
    shelf.star(range(1, 39))
    assert sum(len(interest.stars) for interest in shelf.discovery.interests()) > 30
