import pytest

from reader import Library
from reader.records.paper import Record
from reader.system import limits
from tests.discover.shelves import BREAD, CHESS, CORAL, made_up, papers

REEFS = "Coral reefs suffer from bleaching, which starves the polyp of its algae in the lagoon."


@pytest.fixture
def library(shelf):
    with Library.open(shelf.folder) as opened:
        yield opened


def missed(library, paragraph, cited=(), limit=5):
    return [paper.id for paper in library._session.missed([paragraph], cited, limit)[0]]


def test_each_paragraph_gets_a_few_papers_on_its_own_subject(library):
    found = library._session.missed([REEFS, "Rye dough needs yeast to become a loaf."], [])
    assert [[paper.venue for paper in each] for each in found] == [[CORAL] * 5, [BREAD] * 5]


def test_what_is_cited_dismissed_or_in_the_trash_is_left_out(shelf, library):
    elsewhere, here, dismissed, trashed, last = missed(library, REEFS)
    shelf.mark([dismissed], "dismissed")
    shelf.trash([trashed])
    link = f" [[{library.paper(here).citation_key}]]"
    found = missed(library, REEFS + link, [elsewhere], limit=28)
    assert last in found
    assert not {elsewhere, here, dismissed, trashed} & set(found)


def test_nothing_is_missed_once_the_whole_subject_is_cited(shelf, library):
    assert missed(library, REEFS, shelf.on(CORAL)) == []


def test_my_own_come_first_if_they_are_close(shelf, library):
    closest = missed(library, REEFS, limit=8)
    library.set_starred([closest[7], closest[2], shelf.on(CHESS)[0]], True)
    assert missed(library, REEFS) == [closest[i] for i in (2, 7, 0, 1, 3)]


def test_my_own_leave_room_for_closer_papers_that_are_new_to_me(library):
    closest = missed(library, REEFS, limit=10)
    library.set_starred(closest[2:], True)
    assert missed(library, REEFS) == [closest[i] for i in (2, 3, 4, 0, 1)]


@pytest.mark.parametrize("prose", ["See also", "Results depend on this"])
def test_a_paragraphs_citations_tell_its_subject(shelf, library, prose):
    key = library.paper(shelf.on(CHESS)[0]).citation_key
    assert shelf.subjects(missed(library, f"{prose} [[{key}]].")) == [CHESS] * 5


def test_a_method_that_is_named_but_not_cited_is_first(shelve):
    named = Record(title="Zoolens: Counting from Above", abstract="We photograph coral reefs.")
    with Library.open(shelve([*papers(28), named]).folder) as library:
        assert missed(library, f"{REEFS} Zoolens helps.")[:1] == library.search("zoolens")


def test_a_library_of_three_papers_is_enough(shelve):
    shelf = shelve([made_up(subject, 1) for subject in (CORAL, BREAD, CHESS)])
    with Library.open(shelf.folder) as library:
        assert shelf.subjects(missed(library, REEFS)) == [CORAL]


def test_a_chinese_paragraph_finds_english_papers(shelf, library):
    library.set_terms(["coral reef = 珊瑚礁", "bleaching = 白化"])
    assert shelf.subjects(missed(library, "近年来，珊瑚礁的白化越来越严重。")) == [CORAL] * 5


@pytest.mark.parametrize(
    "dressing",
    [
        '-{} NOT "tag:x" OR (',
        "> **{}** $x_1$ is:starred",
        "{} " + "and so " * limits.QUERY_CHARACTERS,
    ],
    ids=["operators", "markup", "long"],
)
def test_prose_is_never_read_as_a_search(library, dressing):
    assert missed(library, dressing.format(REEFS))[:3] == missed(library, REEFS)[:3] != []


@pytest.mark.parametrize("paragraph", ["", "[[nobody2020]]", "$$x$$", "We thank our funders."])
def test_a_paragraph_on_no_subject_gets_nothing(library, paragraph):
    assert missed(library, paragraph) == []
