from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.discover import words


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
