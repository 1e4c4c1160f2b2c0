"""Segments count phrases as reading the texts would, in memory and from their files."""

import random
from itertools import islice, product

import numpy as np
import pytest

from reader.search import segments, whoosh_index
from reader.search.query import Phrase
from reader.search.segments import MemorySegment


@pytest.fixture(params=["memory", "disk"])
def segment_of(request, tmp_path):
    def make(texts):
        segment = MemorySegment.of_texts(enumerate(texts, 1))
        if request.param == "disk":
            segment = whoosh_index.write_segment(tmp_path, segment, 0)
            request.addfinalizer(segment.close)
        return segment

    return make


def frequencies(segment, text, ending="whole"):
    found = segment.frequencies(Phrase(tuple(text.split()), ending=ending))
    return np.zeros(len(segment.ids)) if found is None else found


def test_long_phrases_with_repeated_words(segment_of, monkeypatch):
    monkeypatch.setattr(segments, "_REMEMBERED_OCCURRENCES", 1000)  # so that words are forgotten
    rng = random.Random(0)
    texts = ["".join(rng.choices("xyz", k=30)) for _ in range(40)]
    segment = segment_of(map(" ".join, texts))
    once = frequencies(segment, "x")[0] / texts[0].count("x")
    for _ in range(200):
        phrase = "".join(rng.choices("xyz", k=rng.randint(1, 7)))
        counts = [sum(text.startswith(phrase, at) for at in range(30)) for text in texts]
        assert frequencies(segment, " ".join(phrase)) / once == pytest.approx(counts, rel=1e-4)


def test_a_plural_counts_once_and_ends_a_phrase(segment_of):
    segment = segment_of(["deep LLMs", "deep LLM", "deep GPs", "deep GPS", "deep GP"])
    for lead in ("", "deep "):
        plural, singular, *_ = frequencies(segment, f"{lead}llms")
        assert plural == singular > 0
        assert frequencies(segment, f"{lead}gps").nonzero()[0].tolist() == [2, 3]


def test_a_prefix_whose_words_lie_apart_in_the_order_of_stems(segment_of):
    segment = segment_of(["a dying", "a dyad", "a die", "a dog", "dye a"])
    assert frequencies(segment, "dy", "prefix").nonzero()[0].tolist() == [0, 1, 4]
    assert frequencies(segment, "a dy", "prefix").nonzero()[0].tolist() == [0, 1]


@pytest.mark.parametrize("count", [255, 256, pytest.param(2**16, marks=pytest.mark.slow)])
def test_as_many_words_as_fill_a_type_of_number(segment_of, count):
    words = list(map("".join, islice(product("bcdfghjkmnpqrtvwxz", repeat=4), count)))
    segment = segment_of([" ".join(words), f"{words[-1]} {words[0]}"])
    assert frequencies(segment, " ".join(words[-3:])).nonzero()[0].tolist() == [0]
    assert frequencies(segment, f"{words[-1]} {words[0]}").nonzero()[0].tolist() == [1]


def test_texts_without_words(segment_of):
    segment = segment_of(["", "?"])
    assert segment.frequencies(Phrase(("a",), ending="prefix")) is None
    assert segment.frequencies(Phrase(("as", "b"))) is None
    assert segment.vocabulary(1, 9)[0] == []
