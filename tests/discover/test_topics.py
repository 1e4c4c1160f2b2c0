import numpy as np
import pytest

from reader.discover import is_stale
from reader.discover.sql import Text
from reader.discover.topic_names import name_topics
from tests.discover.shelves import BREAD, CHESS, CORAL, made_up, papers


@pytest.mark.slow
def test_the_trash_shapes_neither_topics_nor_map(shelve):
    kept = [record for record in papers(40) if record.venue != CHESS]
    alone = shelve(kept)
    mixed = shelve(kept + [made_up(CHESS, number) for number in range(90)])
    assert any("chess" in name for name in mixed.discovery.topics())
    mixed.trash(mixed.on(CHESS))
    assert is_stale(mixed.store)
    mixed.update()
    assert not is_stale(mixed.store)

    def topics(shelf):
        return {
            name: ids[ids <= len(kept)].tolist() for name, ids in shelf.discovery.topics().items()
        }

    assert topics(mixed) == topics(alone)
    assert np.array_equal(mixed.discovery.points().xy, alone.discovery.points().xy)
    mixed.trash(mixed.on(CHESS), False)
    mixed.update()
    assert any("chess" in name for name in mixed.discovery.topics())


def test_trashing_a_few_papers_needs_no_update(shelf):
    shelf.trash(shelf.on(CORAL)[:3] + shelf.on(BREAD)[:3])
    assert not is_stale(shelf.store)


def titled(*titles):
    return [Text(f"{title}, {number}", "") for title in titles for number in range(5)]


def test_words_that_fit_the_whole_library_name_no_topic():
    subjects = ("moss", "fern", "tide", "chess", "bread")
    samples = [titled(*["Neural networks"] * 2, subject) for subject in subjects]
    samples[0] += titled(*["Neural networks", "Machine learning"] * 3)
    samples[1] += titled("Machine learning", "Machine learning", "fern")
    assert name_topics(samples, [50] * 5) == [subject.title() for subject in subjects]


def test_they_do_in_a_library_on_something_else():
    samples = [titled("Machine learning"), titled("Heart valves"), titled("Kidney stones")]
    assert name_topics(samples, [50] * 3)[0] == "Machine learning"
