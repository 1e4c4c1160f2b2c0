"""What is corrected, for whom, and what is refused instead."""

import pytest

from reader.records.paper import Record
from reader.store import stars
from reader.system.errors import ReaderError
from tests import samples


def corrected(shelf, text, typing=False):
    return shelf.searcher.search(text, typing=typing, correct=True).corrected


@pytest.mark.parametrize("typing", [False, True])
@pytest.mark.parametrize(
    ("word", "in_library"),
    [
        ("malaria", "Maria"),
        ("insulin", "Nikulin"),
        ("tumours", "Rumours"),
        ("Nigeria", "Algeria"),
        ("multisite", "Multistep"),
        ("COPD", "Copy"),
        ("mRNA", "Mona"),
        ("cafés", "Cases"),
    ],
)
def test_a_real_word_that_the_library_lacks_matches_nothing(shelf, word, in_library, typing):
    shelf.add_all([Record(title=f"{in_library} {n}", authors=[in_library]) for n in range(3)])
    shelf.add_all([Record(title=f"On {in_library} {number}") for number in range(30)])
    assert shelf.find(word, typing=typing, correct=True) == []


def test_the_start_of_a_real_word_is_left_alone_while_it_is_typed(shelf):
    shelf.add("Solaris")
    assert corrected(shelf, "solariu", typing=True) == ""
    assert corrected(shelf, "solariu ", typing=True) == "solaris "


def test_a_name_or_a_rare_term_must_be_very_close(shelf):
    shelf.add("Zorvanet", authors=["Ilo Drabkova"])
    assert [corrected(shelf, text) for text in ("drabkvoa", "zorvnaet")] == ["drabkova", "zorvanet"]
    for other in ("trabkova", "drebkava", "korvanet", "zervanit"):
        assert corrected(shelf, other) == ""


@pytest.mark.slow
def test_a_word_is_corrected_only_for_a_caller_who_is_told(library, store):
    samples.add(store, *samples.records(12))
    told = []
    assert library.search("difusion") == library.search("difusion", related=True) == []
    assert library.search("difusion", on_correction=told.append) == library.search("diffusion")
    assert told == ["diffusion"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("is:stared", "Did you mean is:starred"),
        ("graph -is:stared", "Did you mean is:starred"),
        ("graph OR is:(read OR Unraed)", "Did you mean is:unread"),
        ("is: stared", "Did you mean is:starred"),
        ("has:hilight", "Did you mean has:highlight"),
        ("is:note", "Did you mean has:note"),
        ("图 is:shared", "Did you mean is:starred"),
        ("has:wings", "Choose from .*has:pdf"),
    ],
)
def test_an_unknown_flag_is_refused_and_matches_nothing_while_typed(shelf, text, advice):
    paper = shelf.add("This Graph Is Shared", abstract="It has wings, and is stared at. A note.")
    shelf.write(stars.set_starred, [paper], True)
    for words, scope in ((text, ""), ("", text)):
        with pytest.raises(ReaderError, match=advice):
            shelf.find(words, scope=scope, correct=True)
        typed = shelf.searcher.search(words, scope=scope, typing=True, correct=True)
        assert (len(typed.ids), typed.corrected, bool(typed.fault)) == (0, "", True)


def test_a_colon_in_prose_or_a_title_is_no_flag(shelf):
    spaced, tight = shelf.add("What it is: a study"), shelf.add("All she has:wings")
    assert shelf.find("it is: a study") == [spaced]
    assert shelf.find("All she has:wings") == [tight]


@pytest.mark.parametrize("text", ["Tarsk:maps", r"\citep{tarsk:maps}", "[@Tarsk:maps]"])
def test_a_citation_key_finds_its_paper(shelf, text):
    paper = shelf.add("Slow Rivers", citation_key="Tarsk:maps")
    other = shelf.add("Tarsk Maps Again")
    assert shelf.find(text, correct=True) in ([paper], [paper, other])


@pytest.mark.parametrize(
    ("sentence", "mended"),
    [
        ("Which paper uses gisting to shorten prompts?", ""),
        ("a way to shorten prompts by gisting them", ""),
        ("Is there any work on DiFusion models?", ""),
        ("Which paper is on Difusion?", ""),
        ("which paper is on difusion?", "which paper is on diffusion?"),
        ("Papers on Difusion Models", "Papers on diffusion Models"),
        ("Is there any work on difusion models?", "Is there any work on diffusion models?"),
        ("gisting prompts", "listing prompts"),
    ],
)
def test_a_sentence_is_corrected_only_where_it_bears_that_out(shelf, sentence, mended):
    abstract = "Diffusion models shorten prompts, by listing them."
    shelf.add_all([Record(title=f"Diffusion {number}", abstract=abstract) for number in range(30)])
    assert corrected(shelf, sentence) == mended
