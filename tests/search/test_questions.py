"""The words that ask for a paper carry no weight, and those that describe it all do."""

import pytest

from reader.search.parser import parse
from reader.search.questions import is_sentence, without_asking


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
    ],
)
def test_a_question_is_read_as_its_subject(asking):
    for subject in ("point clouds", "list decoding", "reference games"):
        assert without_asking(parse(f"{asking} {subject}?")) == parse(subject)
        assert is_sentence(f"{asking} {subject}")


@pytest.mark.parametrize("subject", ["talking heads", "first order logic", "study design"])
def test_the_subject_may_begin_like_a_request(subject):
    assert without_asking(parse(f"are there any papers on {subject}")) == parse(subject)


def test_the_request_may_follow_the_description():
    query = parse("Sorting by tides. Can you suggest a paper? year:2020 -moon")
    assert without_asking(query) == parse("Sorting by tides year:2020 -moon")


@pytest.mark.parametrize(
    "text",
    [
        "paper folding robots",
        "work stealing on trees",
        "a study of research agents",
        "what makes attention work",
        "search and find tasks",
        "list decoding of codes",
        '"which paper is it" quiz show',
        "title:(which paper is) quiz",
        "which paper is",
    ],
)
def test_other_words_all_count(text):
    assert without_asking(parse(text)) == parse(text)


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
