"""The words that ask for a paper carry no weight, and those that describe it all do."""

import numpy as np
import pytest

from reader.search.parser import parse
from reader.search.questions import is_sentence, without_asking


def read(text):
    return without_asking(parse(text), lambda query: np.zeros(1, bool))


@pytest.mark.parametrize(
    "asking",
    [
        "which paper is about",
        "Is there any work on",
        "Are there any recent studies that explore",
        "Could you point me to research on",
        "Can you please recommend some papers about",
        "Can you tell me which works have discussed",
        "What are some of the papers on",
        "I'm looking for a paper that introduced",
        "I vaguely remember a paper about",
        "Has anyone studied",
        "Give me papers on",
        "find the paper about",
        "papers on",
        "In which study was",
        "what are",
        "who proposed",
        "I forgot the title, something with",
    ],
)
def test_a_question_is_read_as_its_subject(asking):
    for subject in ("point clouds", "list decoding", "reference games"):
        assert read(f"{asking} {subject}?") == parse(subject)
        assert is_sentence(f"{asking} {subject}")


@pytest.mark.parametrize("subject", ["talking heads", "first order logic", "work stealing"])
def test_the_subject_may_begin_like_a_request(subject):
    for asking in ("are there any papers on", "is there any"):
        assert read(f"{asking} {subject}") == parse(subject)


def test_the_request_may_follow_the_description():
    query = "Sorting by tides. Can you suggest a paper? year:2020 -moon"
    assert read(query) == parse("Sorting by tides year:2020 -moon")


@pytest.mark.parametrize(
    "text",
    [
        "paper folding robots",
        "work stealing on trees",
        "a study of research agents",
        "what makes attention work",
        "search and find tasks",
        "search research agents",
        "list decoding of codes",
        '"which paper is it" quiz show',
        "title:(which paper is) quiz",
        "which paper is",
    ],
)
def test_other_words_all_count(text):
    assert read(text) == parse(text)


def test_a_question_has_the_exact_matches_of_its_subject(shelf, find):
    shelf.add("Sorting by the moon", abstract="Is there any paper on which tides are sorting?")
    shelf.add("Tides and sorting")
    assert find("is there any paper on sorting tides?") == find("sorting tides") == [2, 1]


def test_a_title_that_asks_still_comes_first(shelf, find):
    shelf.add("Free lunch, free lunch")
    title = shelf.add("Is There a Free Lunch?")
    assert find("is there a free lunch")[0] == title


def test_the_exact_matches_of_a_sentence_rank_by_words_in_a_row(shelf, find):
    shelf.add("A", abstract="Sorting of coal in a tidal mill, for steam.")
    shelf.add("B", abstract="Tidal sorting of coal, for a mill in steam.")
    assert find("which paper is on tidal sorting for steam in a mill") == [2, 1]


def test_a_filter_or_a_bracket_changes_nothing(shelf, find):
    paper = shelf.add("Tides and sorting")
    for text in ("is:unread papers on tides", "is:unread (papers on tides)"):
        assert find(text) == [paper]


def test_paper_after_a_subject_is_left_out_unless_the_two_are_a_term(shelf, find):
    tides = shelf.add("Tidal Sorting")
    position = shelf.add("A Position Paper", abstract="This paper is not about tidal sorting.")
    shelf.add("Position Codes")
    assert find("the tidal sorting paper") == find("tidal papers") == [tides, position]
    assert find("position papers") == [position]


def test_paper_before_a_subject_stays_if_a_title_has_the_two_as_a_term(shelf, find):
    papers = shelf.add("A Benchmark for Paper Recommendation")
    films = shelf.add("Pruning a Recommendation Benchmark")
    assert find("Is there a paper recommendation benchmark?") == [papers]
    assert find("Is there a paper pruning a benchmark?") == [films]


def test_not_after_a_verb_is_stress(shelf, find):
    paper = shelf.add("Refusal Is Not a Direction")
    assert find("refusal is NOT a direction") == [paper]
    assert find("refusal NOT direction") == []


def test_a_search_survives_an_import_that_was_undone(library, tmp_path):
    file = tmp_path / "papers.jsonl"
    for titles in (["Tidal sorting"], ["Tidal mills", "Tidal pools"]):
        library.search("tidal")
        file.write_text("".join(f'{{"title": "{title}"}}\n' for title in titles))
        library.import_file(file)
    library.undo()
    assert library.search("tidal") == [1]
