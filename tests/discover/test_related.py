import json
import random

import pytest

from reader import Library
from reader.discover.abbreviations import Tally
from reader.records.paper import Record
from tests.discover.shelves import BREAD, CHESS, CORAL, STEAM, papers


@pytest.fixture
def library(shelf):
    with Library.open(shelf.folder) as opened:
        yield opened


def related(library, query):
    exact, both = library.search(query), library.search(query, related=True)
    assert both[: len(exact)] == exact
    assert len(set(both)) == len(both)
    return both[len(exact) :]


def reasons(library, query):
    found = library._session.related(query)
    return {each: " · ".join(parts) for each, parts in found.reasons(found.ids.tolist()).items()}


def test_papers_on_the_subject_follow_the_exact_matches(shelf, library):
    assert library.search("yeast flour")
    assert sorted(library.search("yeast flour", related=True)) == shelf.on(BREAD)
    assert related(library, "yeast flour")


def test_a_sentence_or_an_abstract_is_a_query(shelf, library):
    sentence = "how a piston and a valve get more from the coal in a boiler"
    assert not library.search(sentence)
    assert sorted(related(library, sentence)) == shelf.on(STEAM)
    passage = (
        'A "quiet" gambit -if the rook and the pawn are traded- leaves the bishop an endgame. '
        "We ask when castling delays checkmate, and why a knight wins at blitz from any opening. "
    ) * 2
    assert set(shelf.subjects(related(library, passage))) == {CHESS}
    assert related(library, f"{passage} venue:coral") == []
    for text in (sentence, passage):
        assert related(library, f"{text} See https://example.org/kit.") == related(library, text)


@pytest.mark.parametrize(
    "query",
    ["zxqv wvut", "banana pancake crust tango", "the of and", "", "is:unread", '"yeast flour"'],
)
def test_nonsense_and_bare_conditions_have_nothing_related(library, query):
    assert related(library, query) == []


def test_conditions_bind(shelf, library):
    loose = set(related(library, "yeast flour"))
    library.set_starred(shelf.on(BREAD)[::2], True)
    for condition in ("is:starred", "-rye", '"the crust"', "title:loaf", "(is:starred OR gluten)"):
        bound = set(related(library, f"yeast flour {condition}"))
        assert bound
        assert bound <= loose & set(library.search(condition))
    library.set_trashed(list(loose)[:3], True)
    assert set(related(library, "yeast flour")) == set(list(loose)[3:])


def test_each_related_paper_says_why(library):
    for paper_id, reason in reasons(library, "YEAST flour").items():
        paper = library.paper(paper_id)
        lacked = [word for word in ("YEAST", "flour") if word.lower() not in paper.abstract]
        assert reason.startswith("About ")
        assert reason.endswith(f"Lacks “{' '.join(lacked)}”")


def test_an_author_is_no_subject(shelve):
    records = papers(8)
    for record in records[:2]:
        record.authors = ["Ilo Tarsk"]
    with Library.open(shelve(records).folder) as library:
        assert related(library, "ilo tarsk") == []
        assert set(library.search("tarsk coral lagoon", related=True)) <= {1, 2}


def test_abbreviations_are_learnt_in_both_directions(shelve):
    texts = [
        "We survey tidal sorting machines (TSMs) and a moss age predictor (MAP).",
        "Our TSM is quick.",
        "A tidal sorting machine may rust.",
        *(f"A map of fen {number}." for number in range(4)),
    ]
    records = [Record(title=f"{number}", abstract=text) for number, text in enumerate(texts)]
    records[3].authors = ["Oda Tsm"]
    with Library.open(shelve(records + papers(4)).folder) as library:
        assert reasons(library, "TSM") == {3: "Says “tidal sorting machine”"}
        assert reasons(library, "tidal sorting machines") == {2: "Says “TSM”"}
        assert max(related(library, "moss age predictor"), default=0) < 4  # "map" is a plain word


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("with large language models (LLMs), we", "llm:large language models"),
        ("we use Low-Rank Adaptation (LoRA)", "lora:low rank adaptation"),
        ("a sparse autoencoder (SAE)", "sae:sparse autoencoder"),
        ("the mixture of experts (MoE)", "moe:mixture of experts"),
        ("on two tasks. Both (BT) fail", None),
        ("in the large (Theorem) and small (LLM)", None),
    ],
)
def test_what_counts_as_a_definition(text, meaning):
    tally = Tally()
    tally.read(text)
    assert list(tally.meanings) == ([meaning] if meaning else [])


def test_a_chinese_query_has_related_papers_too(shelf, library):
    library.set_terms(["yeast = 酵母", "flour = 面粉"])
    assert sorted(library.search("酵母和面粉", related=True)) == shelf.on(BREAD)


def test_a_library_of_a_few_papers(tmp_path):
    titles = [
        "Sparse routing with patient bandits",
        "Sparse routing on river graphs",
        "Learning to bake bread",
    ]
    file = tmp_path / "papers.jsonl"
    file.write_text("".join(json.dumps({"title": title}) + "\n" for title in titles))
    with Library.open(tmp_path / "library") as library:
        assert library.search("sparse routing", related=True) == []
        library.import_file(file)
        assert library.search("sparse routing bandits", related=True) == [1, 2]
        library.set_trashed([1, 2, 3], True)
        assert library.search("sparse routing bandits", related=True) == []
        library.set_trashed([1, 2, 3], False)
        assert library.search("sparse routing bandits", related=True) == [1, 2]


def test_for_you_can_be_narrowed_to_an_interest(shelf):
    shelf.star(shelf.on(CORAL)[:3] + shelf.on(BREAD)[:1])
    coral, bread = shelf.discovery.interests()
    assert (coral.name, coral.stars) == (CORAL, tuple(shelf.on(CORAL)[:3]))
    assert bread.name.startswith(BREAD)
    assert sorted(shelf.discovery.recommend(bread.stars).tolist()) == shelf.on(BREAD)[1:]


@pytest.mark.slow
def test_any_query_keeps_its_conditions_and_gives_reasons(library):
    pieces = [
        *(
            "yeast",
            "flour",
            "coal",
            "rook",
            "coral reefs",
            "of",
            "RNA",
            "LLMs",
            "酵母",
            "学习",
            "的",
        ),
        *("cru*", '"the oven"', "-rye", "OR", "NOT", "(", ")", "title:loaf", "GPT-2", "α", "7"),
        *("https://example.org/a", "qzx", "-学习", "note:x"),
    ]
    chance, found = random.Random(0), 0
    for _ in range(150):
        query = " ".join(chance.choices(pieces, k=chance.choice([1, 2, 3, 5, 60])))
        why = reasons(library, query)
        assert set(why) == set(related(library, query))
        assert all(why.values())
        assert related(library, f"year:1999 ({query.replace(')', '')})") == []
        found += bool(why)
    assert found > 20


def test_typos_that_lead_to_no_match_lead_to_nothing_related(library):
    assert library.search("piston yeast", related=True)
    assert library.search("pistan yeest", related=True, on_correction=len) == []


def test_two_letters_may_stand_for_something_else(shelve):
    records = papers(24)
    for record in records:
        record.abstract += " It has soot damping (SD)." * (record.venue == STEAM)
    records[0].abstract += " The SD is small."
    with Library.open(shelve(records).folder) as library:
        assert 1 not in library.search("soot damping", related=True)
