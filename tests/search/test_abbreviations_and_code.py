import pytest

from reader.records.repositories import repository_in
from reader.search import marker_for
from reader.store import notes, paper_edits


@pytest.mark.parametrize("short", ["LLM", "GNN", "GPU", "PDE", "GP", "LM", "ReLU", "MoE", "AI"])
def test_an_abbreviation_matches_its_plural(shelf, find, short):
    both = [
        shelf.add("First", abstract=f"a slow {short}"),
        shelf.add("Two", abstract=f"slow {short}s"),
    ]
    shelf.add("Third", abstract="slow")
    for query in (short, f"{short}s", short.lower(), f'"slow {short}"', f'"slow {short}s"'):
        assert sorted(find(query)) == both
    assert both[1] in find(f"{short.lower()}s")
    assert both[1] in find(f"{short.lower()}s*")
    text = f"of {short}s."
    assert marker_for(short).spans(text, "title") == [(3, len(text) - 1)]
    assert marker_for(f"{short.lower()}s").spans(text, "title") == [(3, len(text) - 1)]


def test_a_plural_typed_without_capitals_matches_too(shelf, find):
    both = [shelf.add("An LLM on a GPU"), shelf.add("Other")]
    shelf.write(notes.save, both[1], "llms need gpus")
    assert sorted(find("llms gpus")) == sorted(find("LLM GPUs")) == both


@pytest.mark.parametrize(
    "pair", ["gas GA", "bus BU", "GPS GP", "RMS RM", "CS C", "loss LOS", "MCTS MCT", "plus PLU"]
)
def test_words_that_only_look_like_plurals_stay_apart(shelf, find, pair):
    ids = {word: shelf.add(f"On {word} here") for word in pair.split()}
    assert {word: find(word) for word in ids} == {word: [each] for word, each in ids.items()}


@pytest.mark.slow
def test_a_slip_in_a_plural_is_mended_with_plain_letters(shelf):
    shelf.add("Many MLLMs")
    assert shelf.searcher.search("mllmz", correct=True).corrected == "mllms"


def test_words_in_a_row_rank_above_the_same_words_apart(shelf, find):
    apart = shelf.add("First", abstract="A model of the real world.")
    together = shelf.add("Second", abstract="A world model of the real.")
    assert find("world model") == [together, apart]


@pytest.mark.parametrize(
    "written",
    [
        "https://github.com/fen/moss_kit.",
        r"\url{https://github.com/fen/moss\_kit}.",
        r"\href{https://github.com/fen/moss_kit/}{here}",
        "[here](http://www.GitHub.com/fen/moss_kit), and more",
        "(github.com/fen/moss_kit)",
        "athttps://github. com/fen/moss_kit",
        "https://github.com/https://github.com/fen/moss_kit",
        "https://github.com/fen/moss_kithttps://github.com/fen/moss_kit",
    ],
)
def test_an_address_is_read_however_it_is_written(written):
    assert repository_in(f"We grow moss. See {written}") == "https://github.com/fen/moss_kit"


def test_the_address_of_the_code_comes_before_that_of_the_data():
    abstract = "Data: gitlab.com/fen/data. Our code is at codeberg.org/fen/kit."
    assert repository_in(abstract) == "https://codeberg.org/fen/kit"


def test_has_code_follows_the_abstract(shelf):
    field = shelf.add("One", code_url="https://example.org/kit")
    named = shelf.add("Two", abstract="Code: https://anonymous.4open.science/r/Moss-1A2B")
    other = shelf.add("Three", abstract="We mine GitHub.com, and see https://fen.github.io/moss.")
    assert shelf.find("has:code") == [field, named]
    shelf.write(paper_edits.edit, other, {"abstract": "At gitee.com/fen/moss."})
    shelf.write(paper_edits.edit, named, {"abstract": "Gone."})
    assert shelf.find("has:code") == [field, other]
