"""A question puts the paper that was meant first, and its subject after it."""

import json

import pytest

from reader import Library
from reader.records.paper import Record
from reader.session import views
from reader.session.views import Request
from tests.discover.shelves import BREAD, CHESS, STEAM, papers

MEANT = Record(
    title="A Baker's Gambit",
    abstract="Dough is proved in the boiler of a locomotive, where soot keeps it warm.",
)
QUESTION = "Is there any paper that keeps dough warm beside the boiler of a locomotive?"


@pytest.fixture
def shelf(shelve):
    return shelve([MEANT, *papers(12)])


@pytest.fixture
def library(shelf):
    with Library.open(shelf.folder) as opened:
        yield opened


def test_the_best_match_leads_although_it_is_unlike_the_others(shelf, library):
    assert not library.search(QUESTION)
    first, *rest = library.search(QUESTION, related=True)
    assert first == 1
    assert set(shelf.subjects(rest)) <= {STEAM, BREAD}


def test_the_subject_follows_even_without_the_words(shelf, library):
    found = library.search("which paper says how a piston wears its valve?", related=True)
    assert set(found) - {1} == set(shelf.on(STEAM))
    assert set(found) - set(library.search("piston OR valve"))


def test_how_it_is_asked_changes_nothing(library):
    found = [
        library.search(f"{asking} a rook against a bishop in the endgame", related=True)
        for asking in ("", "which paper studies", "Could you recommend some research on")
    ]
    assert found[0]
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize(
    "nonsense", ["which paper is about zxqv and wvut?", "is there any work on", "tango crust moth"]
)
def test_asking_does_not_make_sense_of_nonsense(library, nonsense):
    assert library.search(nonsense, related=True) == []


def test_a_misremembered_quotation_is_taken_as_words(library):
    question = 'the one where "soot warms the dough" in the boiler of a locomotive'
    assert library.search(question, related=True)[0] == 1


@pytest.mark.parametrize(
    ("remembered", "fields"),
    [
        ("from 2019", {"year": 2019}),
        ("at PawnConf", {"venue": "PawnConf"}),
        ("by Tarsk", {"authors": ["Ilo Tarsk"]}),
    ],
)
def test_a_year_a_venue_and_an_author_are_clues(shelve, remembered, fields):
    abstract = "A knight traps a rook in blitz."
    twins = [
        Record(title="Part A", abstract=abstract),
        Record(title="Part B", abstract=abstract, **fields),
    ]
    with Library.open(shelve(twins + papers(6)).folder) as library:
        question = "the one {} where a knight slowly traps a lonely rook during blitz"
        assert library.search(question.format(""), related=True)[:2] == [1, 2]
        assert library.search(question.format(remembered), related=True)[:2] == [2, 1]


def test_my_paper_and_my_words_lead_among_equals(shelve):
    abstract = "A knight traps a rook in blitz."
    twins = [Record(title=f"Part {name}", abstract=abstract) for name in "ABC"]
    shelf = shelve(twins + papers(6))
    question = "the one where a knight slowly traps a lonely rook"
    with Library.open(shelf.folder) as library:
        assert library.search(question, related=True)[:3] == [1, 2, 3]
        library.set_starred([2], True)
        assert library.search(question, related=True)[:3] == [2, 1, 3]
        noted = shelf.on(BREAD)[0]
        library.set_note(noted, abstract)
        found = library.search(question, related=True)
        assert found[:4] == [noted, 2, 1, 3]
        assert set(shelf.subjects(found[4:])) <= {CHESS}


def test_a_conference_answers_every_question_and_no_nonsense(real_data, tmp_path):
    lines = (real_data / "relevance/questions.jsonl").read_text(encoding="utf-8").splitlines()
    with Library.open(tmp_path / "library") as library:
        library.import_file(real_data / "corpus/icml2025.jsonl")
        library.update_index()
        for question in (json.loads(line)["query"] for line in lines[::4]):
            assert library.search(question, related=True), question
        for nonsense in ("purple monkey dishwasher", "my aunt baked a pie for the village fair"):
            assert library.search(nonsense, related=True) == []


def test_a_long_note_with_a_few_of_the_words_does_not_bury_the_answer(shelf, library):
    for paper_id in shelf.on(CHESS):
        library.set_note(paper_id, "Keeps me warm beside the fire. " + "Pawns are slow. " * 40)
    assert library.search(QUESTION, related=True)[0] == 1


def test_a_long_list_ends_but_keeps_my_papers_and_what_was_asked_for(shelve):
    shelf = shelve(papers(70))
    question = "which paper says how a piston wears its valve?"
    with Library.open(shelf.folder) as library:
        found = library.search(question, related=True)
        last, *_ = sorted(set(shelf.on(STEAM)) - set(found))
        library.set_status([last], "read")
        assert library.search(f"{question} is:read", related=True) == [last]
        library.set_starred([last], True)
        assert last in library.search(question, related=True)


def test_a_sentence_may_have_more_strange_words_than_a_list(library):
    assert library.search(
        "the one in which a piston cracks and then the valve seizes", related=True
    )
    assert library.search("piston cracks valve seizes", related=True) == []


def test_chinese_that_the_glossary_lacks_is_no_nonsense(shelf, library):
    library.set_terms(["piston = 活塞"])
    found = library.search("活塞的鑫淼与犇骉", related=True)
    assert set(shelf.subjects(found)) == {STEAM}


def test_a_poor_match_does_not_fill_the_best_places(shelve):
    shelf = shelve(papers(5))
    with Library.open(shelf.folder) as library:
        found = library.search("how the piston of steam engines depends on a valve", related=True)
        assert sorted(found) == shelf.on(STEAM)


def test_a_name_among_everyday_words_is_enough(library):
    assert 1 in library.search("my advisor mentioned the Baker thing yesterday", related=True)
    assert library.search("my advisor mentioned the baker thing yesterday", related=True) == []


def test_an_author_with_initials_binds_the_related_papers(shelve):
    records = papers(8)
    for number, record in enumerate(records):
        record.authors = ["Ilo Tarsk"] if number % 2 else ["Ilo Venn", "Oda Tarsk"]
    with Library.open(shelve(records).folder) as library:
        found = library.search('author:"I. Tarsk" yeast flour', related=True)
        assert len(found) > len(library.search('author:"I. Tarsk" yeast flour'))
        assert all("Ilo Tarsk" in paper.authors for paper in library.papers(found))


def test_a_venue_whose_papers_are_all_runners_up_still_answers(shelve):
    records = papers(70)
    question = "which paper says how a piston wears its valve?"
    for number, record in enumerate(records):
        record.venue = f"{record.venue} {number}"
    with Library.open(shelve(records).folder) as library:
        unlisted = set(library.search("steam")) - set(library.search(question, related=True))
        paper, finder = library.paper(min(unlisted)), library._session.finder
        found = finder.find(Request(views.of_all_years(paper.venue), question))
        assert finder.with_related(found).rows.tolist() == [paper.id]


def test_a_few_words_that_one_paper_has_bring_none_that_has_a_common_one(shelf, library):
    library.set_note(1, "Ask about garbage cases.")
    assert library.search("garbage cases", related=True) == [1]
