import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reader.search.word_numbers import WordNumbers
from reader.search.words import located_words, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë Drábková, Łukasz Søren Straße", "zoe drabkova lukasz soren strasse"),
        ("Zoe\u0308's ﬁne ＧＰＵ", "zoe fine gpu"),
        ("C++, C# and R", "c ++ c # and r"),
        ("GPT2 GPT-2 3D T5 Optimistic³", "gpt 2 gpt 2 3d t5 optimistic 3"),
        ("Newton’s snake_case hy\u00adphen", "newton snake case hyphen"),
        ("用μP训练", "用 μ p 训 练"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


TEXTS = st.text(st.sampled_from("ab sG'’+#_-3²ßİﬁ\u0301\u00ad\ud800图αΣ.") | st.characters())


def assert_numbered_as_split(met, texts):
    numbers = met.of_texts(texts).tolist()
    known = list(met.numbers)
    assert [known[n] for n in numbers] == [word for text in texts for word in [*words(text), ""]]


@given(st.lists(TEXTS))
def test_texts_are_numbered_as_they_are_split(texts):
    met = WordNumbers()
    assert_numbered_as_split(met, texts)
    assert_numbered_as_split(met, texts)  # now from the table


def test_many_chunks_that_begin_alike_keep_their_own_numbers():
    rng = random.Random(0)
    chunks = [
        "x" * rng.randrange(16) + "".join(rng.choices("abGs2_", k=rng.randint(1, 5)))
        for _ in range(20_000)
    ]
    assert_numbered_as_split(WordNumbers(), [" ".join(rng.sample(chunks, 200)) for _ in range(200)])


@given(TEXTS)
def test_the_index_and_the_marker_see_the_same_words(text):
    located = located_words(text)
    assert [word for word, _, _ in located] == words(text)
    assert all(0 <= start < end <= len(text) for _, start, end in located)
