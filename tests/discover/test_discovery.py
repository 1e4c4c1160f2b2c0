import subprocess
import sys

import numpy as np
import pytest

from reader.formats.input_files import read_file, starter
from reader.records.paper import Record
from tests.discover.shelves import BREAD, CORAL, STEAM, SUBJECTS, made_up, papers


@pytest.mark.slow
def test_similar_papers_are_on_the_same_subject(shelf):
    paper = shelf.on(CORAL)[3]
    similar = shelf.discovery.similar(paper, 5)
    assert similar.dtype == np.int64
    assert shelf.subjects(similar) == [CORAL] * 5
    assert paper not in similar
    assert shelf.discovery.similar(paper, 20)[:5].tolist() == similar.tolist()


def test_a_paper_with_nothing_in_common_has_no_similar_ones(shelve):
    odd = Record(title="Juggling", abstract="We study it. Our results show that it is.")
    shelf = shelve([odd, *papers(4)])
    assert len(shelf.discovery.similar(1, 5)) == 0
    assert 1 not in shelf.discovery.similar(2, 100)


def test_a_theme_without_a_shared_term_makes_no_paper_similar(shelve):
    titles = "Yeast flour", "Flour dough", "Dough oven", "Coal soot", "Soot valve", "Valve crank"
    shelf = shelve([Record(title=title) for title in titles])
    assert shelf.discovery.similar(1, 5).tolist() == [2]


@pytest.mark.parametrize(("paper", "limit"), [(10**6, 5), (1, 0), (1, -1)])
def test_an_unknown_paper_or_no_room_gives_nothing(shelf, paper, limit):
    assert len(shelf.discovery.similar(paper, limit)) == 0


def test_a_reason_names_the_nearest_star_and_words_of_the_paper(shelf):
    stars = {CORAL: shelf.on(CORAL)[0], STEAM: shelf.on(STEAM)[0]}
    shelf.star(stars.values())
    ids = shelf.discovery.recommend()[:20].tolist()
    for paper, reason in zip(shelf.store.papers(ids), shelf.discovery.reasons(ids), strict=True):
        assert reason.paper_id == stars[paper.venue]
        assert paper.venue.lower() in reason.terms
        assert len(reason.terms) <= 3
        assert all(term in f"{paper.title} {paper.abstract}" for term in reason.terms)


def test_reasons_keep_their_places_and_follow_the_seeds(shelf):
    seed, paper = shelf.on(BREAD)[:2]
    assert shelf.discovery.reasons([paper]) == [None]
    unknown, own, found = shelf.discovery.reasons([10**6, seed, paper], [seed])
    assert (unknown, own, found.paper_id) == (None, None, seed)
    assert shelf.discovery.reasons([], [seed]) == []


def test_the_trash_is_in_no_answer_and_comes_back_without_an_update(shelf):
    star, paper, *trashed = shelf.on(CORAL)
    shelf.star([star, trashed[0]])
    shelf.trash(trashed)
    discovery = shelf.discovery
    answers = discovery.similar(star, 200), discovery.recommend(), discovery.more_like([star])
    for answer in (*answers, discovery.points().ids):
        assert paper in answer
        assert not np.isin(answer, trashed).any()
    assert discovery.reasons([paper], trashed) == [None]
    shelf.trash(trashed, False)
    assert shelf.subjects(discovery.similar(star, 27)) == [CORAL] * 27


def test_a_small_library_has_a_topic_for_each_subject_in_its_usual_case(shelf):
    topics = shelf.discovery.topics()
    assert {name: ids.tolist() for name, ids in topics.items()} == {
        subject: shelf.on(subject) for subject in SUBJECTS
    }
    assert shelf.discovery.topics() is topics


@pytest.mark.slow
def test_clustered_topics_are_pure_distinct_and_largest_first(shelve):
    shelf = shelve(papers(50))
    topics = shelf.discovery.topics()
    sizes = list(map(len, topics.values()))
    assert sizes == sorted(sizes, reverse=True)
    assert sum(sizes) == 250
    assert len({name.lower() for name in topics}) == len(topics) >= 5
    for name, ids in topics.items():
        (subject,) = set(shelf.subjects(ids))
        own_words = f"{subject} {SUBJECTS[subject]}".lower().split()
        assert set(name.lower().replace(",", "").split()) <= set(own_words)


@pytest.mark.slow
@pytest.mark.parametrize("each", [6, 40])
def test_the_same_papers_give_the_same_topics_in_any_order(shelve, each):
    forwards, backwards = shelve(papers(each)), shelve(papers(each)[::-1])
    assert forwards.titles_by_topic() == backwards.titles_by_topic() != {}


def assert_subjects_form_regions(shelf):
    ids, xy, _ = shelf.discovery.points()
    subjects = np.array(shelf.subjects(ids))
    distances = np.linalg.norm(xy[:, None] - xy, axis=2) + 9 * np.eye(len(ids))
    assert (subjects[distances.argmin(axis=1)] == subjects).all()
    assert len(np.unique(xy, axis=0)) == len(ids)


def test_the_map_has_a_region_for_each_topic(shelf):
    ids, xy, topic = shelf.discovery.points()
    assert (xy.dtype, xy.shape) == (np.float32, (140, 2))
    assert 0 <= xy.min() < 0.1 and 0.9 < xy.max() <= 1
    assert [list(shelf.discovery.topics())[index] for index in topic] == shelf.subjects(ids)
    assert_subjects_form_regions(shelf)


def test_papers_beyond_the_sample_join_their_region(shelve, monkeypatch):
    monkeypatch.setattr("reader.discover.layout._MOST_LANDMARKS", 80)
    assert_subjects_form_regions(shelve(papers(28)))


@pytest.mark.parametrize(
    "records",
    [
        [],
        [made_up(CORAL, 1)],
        papers(1)[:2],
        [Record(title=f"{number}") for number in range(9)],
        [Record(title="?!", year=2000 + number, doi=f"10.1000/{number}") for number in range(9)],
        [Record(title="Coral reefs", doi=f"10.1000/{number}") for number in range(160)],
        [Record(title="Long " + "x" * 90_000, abstract="reef " * 190_000), made_up(CORAL, 1)],
    ],
    ids=["empty", "one", "two", "numbers", "no words", "identical", "huge"],
)
@pytest.mark.filterwarnings("error")
def test_odd_libraries_give_whole_answers(shelve, records):
    shelf = shelve(records)
    ids = list(range(1, len(records) + 1))
    shelf.star(ids[:1])
    discovery = shelf.discovery
    assert discovery.ready
    assert sorted(discovery.recommend()) == ids[1:]
    assert set(discovery.similar(1, 5)) <= set(ids[1:])
    assert len(discovery.reasons(ids)) == len(ids)
    points = discovery.points()
    assert points.ids.tolist() == ids
    assert ((points.xy >= 0) & (points.xy <= 1)).all()
    assert (points.topic < len(discovery.topics())).all()


@pytest.mark.slow
def test_a_keyword_for_their_origin_makes_no_papers_alike(shelve):
    plain, filed = papers(6), papers(6)
    for paper in filed[::3]:
        paper.keywords += ["cs.LG", "cond-mat.soft", "quant-ph", "Moss in top journals"]
    shelves = shelve(plain), shelve(filed)
    for shelf in shelves:
        shelf.star([1])
    assert shelves[0].discovery.recommend().tolist() == shelves[1].discovery.recommend().tolist()


def test_titles_alone_are_enough(shelve):
    shelf = shelve([Record(title=paper.title, venue=paper.venue) for paper in papers(6)])
    shelf.star(shelf.on(BREAD)[:1])
    assert shelf.subjects(shelf.discovery.recommend()[:5]) == [BREAD] * 5
    assert set(shelf.discovery.topics()) == set(SUBJECTS)


def test_chinese_is_compared_and_named_by_its_words(shelve):
    texts = {
        "联邦学习": ["联邦学习的隐私保护", "面向医院的联邦学习", "联邦学习的通信压缩"],
        "图像分割": ["遥感图像分割", "图像分割的边界损失", "弱监督下的图像分割"],
        "机器翻译": ["藏语机器翻译", "机器翻译的评价指标", "古文与机器翻译"],
    }
    shelf = shelve(
        [
            Record(title=title, abstract=f"本文研究{title}。实验表明该方法有效。", venue=subject)
            for subject, titles in texts.items()
            for title in titles
        ]
    )
    assert shelf.titles_by_topic() == {subject: set(titles) for subject, titles in texts.items()}
    assert sorted(shelf.discovery.similar(1, 2)) == [2, 3]
    assert shelf.discovery.reasons([2], [1, 4])[0] == (1, ["联邦学习"])


def test_the_starter_papers_have_recognisable_topics(shelve):
    shelf = shelve(starter().records)
    topics = shelf.discovery.topics()
    assert {"Diffusion models", "Reinforcement learning"} <= set(topics)
    star, *others = topics["Reinforcement learning"].tolist()
    shelf.star([star])
    assert set(others) <= set(shelf.discovery.recommend()[:5])


def test_icml_has_the_topics_of_its_field(shelve, real_data):
    shelf = shelve(read_file(real_data / "corpus" / "icml2025.jsonl").records, built=False)
    shelf.update(with_map=False)
    topics = shelf.titles_by_topic()
    assert max(map(len, topics)) <= 40
    for subject in ("diffusion", "federated", "bandit", "time series", "causal", "graph"):
        name = next(name for name in topics if subject in name.lower())
        assert sum(subject in title.lower() for title in topics[name]) > 0.4 * len(topics[name])


@pytest.mark.slow
def test_importing_is_light_and_answering_needs_no_scikit_learn(shelf):
    shelf.star([1])
    script = """
import sys
from reader.discover import Discovery, is_stale
from reader.store import Store
store = Store.open(sys.argv[1])
discovery = Discovery(store)
assert not is_stale(store) and discovery.topics() and len(discovery.points().ids)
assert "scipy" not in sys.modules
assert all(discovery.reasons(discovery.recommend()[:5])) and len(discovery.similar(1, 5))
assert "sklearn" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script, shelf.folder]).returncode == 0
