import numpy as np
import pytest

from reader.discover import is_stale, phrases, sql, topic_names
from reader.records.paper import Record
from tests.discover.shelves import BREAD, CHESS, CORAL, SUBJECTS, made_up, papers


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


def offered(*titles):
    return {phrase.written.lower() for phrase in phrases.in_titles(list(titles))}


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["Tidal mills", "Tidal flats", "Tidal clocks", "What is tidal"], ""),
        (["Moss is provable", "Fern is provable", "Oak is decorated", "Elm is decorated"], ""),
        (["Moss is differentially private", "Fern is differentially private"], ""),
        (["Position: moss", "Position: fern"], ""),
        (["A novel method for moss", "A novel method for fern"], ""),
        (["Moss by Monte Carlo", "Fern by Monte Carlo"], "monte carlo"),
        (["Few-shot sorting of moss", "On few-shot sorting"], "few-shot sorting"),
        (["Moss and quality of life", "Quality of life in bogs"], "quality of life"),
        (["Moss with state space models", "State space models for fern"], "state space models"),
        (["On tidal sorting", "Why tidal sorting", "On TS", "Why TS"], "tidal sorting"),
        (["基于苔藓的方法研究", "沼泽与苔藓的方法研究"], "苔藓"),
    ],
)
def test_only_whole_noun_phrases_are_offered(titles, names):
    assert offered(*titles) - {"quality", "life"} == set(filter(None, [names]))


@pytest.mark.parametrize(
    ("title", "prose", "name"),
    [
        ("Hidden Tarsk Nets", "We use hidden Tarsk nets.", "Hidden Tarsk nets"),
        ("Neural Gaussian Splatting", "We use Gaussian Splatting.", "Neural Gaussian splatting"),
        ("Tidal Moss Sorting", "", "Tidal moss sorting"),
        ("treaty of Tarsk", "", "Treaty of Tarsk"),
        ("mRNA Vaccines", "", "mRNA vaccines"),
    ],
)
def test_a_name_has_the_case_of_a_sentence(title, prose, name):
    longest = max(phrases.in_titles([f"On {title}", f"Why {title}"]), key=lambda p: len(p.codes))
    assert phrases.spelt(longest, prose) == name


def test_words_that_fit_the_whole_library_name_no_topic(shelve):
    records = papers(8)
    more = [Record(title=f"Machine Learning in {1900 + year}") for year in range(8)]
    assert set(shelve(records + more).discovery.topics()) == set(SUBJECTS)
    assert "Machine learning" in shelve(papers(20) + more).discovery.topics()


def test_a_word_of_every_abstract_names_no_topic(shelve):
    records = papers(6)
    for record in records:
        record.abstract += " It needs estimation."
    more = [Record(title=f"Estimation in {1900 + year}") for year in range(4)]
    more += [Record(title=f"Asthma in {1900 + year}") for year in range(4)]
    assert set(shelve(records + more).discovery.topics()) == {*SUBJECTS, "Asthma"}


def test_a_paper_that_fits_no_name_has_no_topic(shelve):
    strays = [Record(title=title, abstract="We study it.") for title in ("Glaciers", "Violins")]
    topics = shelve(papers(6) + strays).titles_by_topic()
    assert not {"Glaciers", "Violins"} & set().union(*topics.values())
    assert set(topics) == set(SUBJECTS)


def test_papers_beyond_the_sample_join_their_topics(shelve, monkeypatch):
    monkeypatch.setattr("reader.discover.topics._MOST_PAPERS_AT_ONCE", 40)
    shelf = shelve(papers(20))
    found = {name: ids.tolist() for name, ids in shelf.discovery.topics().items()}
    assert found == {subject: shelf.on(subject) for subject in SUBJECTS}


def test_titles_that_put_their_nouns_first_have_topics_too(shelve):
    records = papers(6)
    for record in records:
        noun, word = record.venue.split()[0], record.title.split()[2]
        record.title = f"{noun} {word} {noun[0]}x{record.title[-1]}"
    found = shelve(records).discovery.topics()
    assert set(found) == {subject.split()[0] for subject in SUBJECTS}


def test_two_titles_do_not_make_a_word_a_topic(shelve):
    more = [Record(title=f"Editing in {1900 + year}") for year in range(2)]
    assert set(shelve(papers(6) + more).discovery.topics()) == set(SUBJECTS)


def test_a_term_of_the_field_is_preferred_to_its_words(shelve):
    titles = ["Flow Matching"] * 7 + ["Flows"] * 4
    more = [Record(title=f"{title} in {1900 + year}") for year, title in enumerate(titles)]
    assert "Flow matching" in shelve(papers(6) + more).discovery.topics()


@pytest.mark.slow
def test_the_names_that_are_tried_are_bounded(shelf):
    """Each takes memory for every paper, and keywords can offer tens of thousands."""
    keywords = "\n".join(f"moss{number} fern{number}" for number in range(1500))
    texts = [sql.Text(keywords, "")] * 2
    names, _ = topic_names.names_in(shelf.discovery._model().subject, np.arange(2), texts)
    assert 0 < len(names) <= 1000
