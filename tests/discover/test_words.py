from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.discover import words
from reader.discover.abbreviations import Abbreviations, Tally
from reader.records.paper import Record
from reader.search.words import stems


def subject(text):
    return set(words.terms("", text).subject.tolist())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("LLMs", "LLM"),
        ("VAEs", "VAE"),
        ("(cid:12) norm", "norms"),
        ("Fine-tuning", "fine tuned"),
        ("Schrödinger", "schro\u0308dinger"),
        ("bandits, at https://example.org/reef", "the bandit"),
    ],
)
def test_forms_of_a_term_are_the_same_subject(one, other):
    assert subject(one) == subject(other) != set()


def test_stock_phrases_are_wording_but_no_subject():
    terms = words.terms("", "In this paper we propose a novel method")
    assert (len(terms.subject), len(terms.wording)) == (0, 8 + 7)


def test_no_pair_crosses_punctuation():
    assert subject("coral. reef") == subject("coral") | subject("reef") < subject("coral reef")


@pytest.mark.slow
@given(st.text(st.sampled_from("ab -.,的学习é") | st.characters(codec="utf-8")))
def test_located_words_give_the_same_terms(text):
    codes = [word.code for word in words.located(text)]
    pairs = [pair for pair in pairwise(codes) if all(pair) and any(map(words.is_topical, pair))]
    expected = {*filter(words.is_topical, codes), *(words.pair_key(*pair) for pair in pairs)}
    assert subject(text) == expected


def test_the_end_of_a_very_long_abstract_is_not_read(shelve):
    texts = ("reef", "reef", "sand " * 4000 + "reef")
    shelf = shelve(
        [Record(title=f"{n}", abstract=text) for n, text in enumerate(texts)], built=False
    )
    shelf.update(with_topics=False)
    assert shelf.discovery.similar(1, 5).tolist() == [2]


def test_an_abbreviation_stands_for_its_common_meanings_and_replaces_only_a_usual_one():
    tally = Tally()
    for meaning, times in ("tidal sorting", 5), ("time series", 4), ("tin soldier", 1):
        for _ in range(times):
            tally.read(f"a {meaning} (TS)")
    known = Abbreviations.of(tally)
    assert known.spelt_out(tuple(stems(["ts"])))[1] == [("tidal", "sorting"), ("time", "series")]
    assert known.shortened(tuple(stems(["tidal", "sorting"]))) == ""


def test_only_the_commonest_definitions_are_kept():
    tally = Tally()
    tally.meanings.update({f"ts:tidal sorting {count}": count for count in range(1, 10_002)})
    assert min(Abbreviations.of(tally).tally().meanings.values()) == 2
