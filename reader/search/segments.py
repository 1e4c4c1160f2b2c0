"""Segments of an inverted index: for each word, where it occurs in a batch of papers.

An occurrence is a slot (one field of one paper) and a position in it. Occurrences are sorted by
word, so all the words with one prefix make a single span of the arrays.
"""

import sys
from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from numpy.typing import NDArray

from reader.search.query import Phrase
from reader.search.words import as_plural, stem, stems, words

# Each field's BM25 weight and usual length. Fixed lengths keep a paper's score the same in
# whichever segment it is.
_FIELD_WEIGHTS = {
    "title": (3.0, 10),
    "author": (1.5, 12),
    "abstract": (1.0, 180),
    "note": (1.5, 60),
    "other": (1.5, 20),  # keywords and highlights
}
TEXT_FIELDS = tuple(_FIELD_WEIGHTS)
SLOTS = len(TEXT_FIELDS)
MOST_PAPERS = 2**16 // SLOTS
_LENGTH_EFFECT = 0.75  # BM25's b
LAST_CHARACTER = chr(sys.maxunicode)

Span = tuple[int, int]
# For each of TEXT_FIELDS, its texts. A phrase does not run from one text into the next.
Document = Sequence[Sequence[str]]


class Segment(ABC):
    ids: NDArray[np.intp]
    lengths: NDArray[np.uint32]  # by slot

    @abstractmethod
    def stem_spans(self, word_stem: str) -> list[Span]:
        """The occurrences of each word that has this stem."""

    @abstractmethod
    def prefix_span(self, prefix: str) -> Span:
        """The occurrences of all words with this prefix."""

    @abstractmethod
    def slots(self, span: Span) -> NDArray[np.uint16]: ...

    @abstractmethod
    def positions(self, span: Span) -> NDArray[np.uint32]: ...

    @abstractmethod
    def vocabulary(self, shortest: int, longest: int) -> tuple[list[str], NDArray[np.uint32]]:
        """The words of these lengths, and how often each occurs."""

    def frequencies(self, phrase: Phrase) -> NDArray[np.float32] | None:
        """Each paper's count of the phrase, weighted by field and length. None if no paper has it.

        The last word is a prefix unless the phrase's ending is "whole".
        """
        spans: dict[str, list[Span]] = {}
        keys = list(phrase.words)
        if phrase.ending != "whole":
            keys[-1] += "*"
        for key in dict.fromkeys(keys):
            found = [self.prefix_span(key[:-1])] if "*" in key else self.stem_spans(stem(key))
            if plural := as_plural(key.removesuffix("*")):
                found.append(self.prefix_span(plural))
            spans[key] = [span for span in dict.fromkeys(found) if span[0] < span[1]]
            if not spans[key]:
                return None
        slots = self._slots_of(spans[keys[0]]) if len(keys) == 1 else self._in_a_row(keys, spans)
        if phrase.field_name:
            slots = slots[slots % SLOTS == TEXT_FIELDS.index(phrase.field_name)]
        if not len(slots):
            return None
        return np.bincount(slots // SLOTS, self._weights[slots], len(self.ids)).astype(np.float32)

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        weights, usual = np.array(list(_FIELD_WEIGHTS.values()), np.float32).T
        relative = self.lengths.reshape(-1, SLOTS).astype(np.float32) / usual
        return np.ravel(weights / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative))

    def _slots_of(self, spans: list[Span]) -> NDArray[np.uint16]:
        return np.concatenate([self.slots(span) for span in spans])

    def _in_a_row(self, keys: list[str], spans: dict[str, list[Span]]) -> NDArray[np.int64]:
        """The slot of each place where the words follow one another."""
        sizes = {key: sum(end - start for start, end in spans[key]) for key in spans}
        starts = None
        for key in sorted(
            spans, key=sizes.__getitem__
        ):  # the rarest word first, as it narrows most
            slots = self._slots_of(spans[key])
            positions = np.concatenate([self.positions(span) for span in spans[key]])
            if starts is not None:
                possible = np.zeros(len(self.lengths), bool)
                possible[starts >> 32] = True
                kept = np.flatnonzero(possible.take(slots))
                slots, positions = slots[kept], positions[kept]
            # len(keys) is added so that subtracting an offset cannot reach into the slot before.
            places = np.sort((slots.astype(np.int64) << 32) + positions + len(keys))
            for offset in (offset for offset, other in enumerate(keys) if other == key):
                if starts is None:
                    starts = places - offset
                elif len(places):
                    nearest = places.take(places.searchsorted(starts + offset), mode="clip")
                    starts = starts[nearest == starts + offset]
                if not (len(starts) and len(places)):
                    return np.empty(0, np.int64)
        assert starts is not None
        return np.asarray(starts >> 32)


class MemorySegment(Segment):
    """A segment of at most MOST_PAPERS documents. `on_document` is told how many are read."""

    def __init__(
        self,
        documents: Iterable[tuple[int, Document]],
        on_document: Callable[[int], None] = lambda count: None,
    ) -> None:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        gap = numbers[""]
        ids: list[int] = []
        stream, lengths = array("I"), array("I")
        for document_id, document in documents:
            on_document(len(ids))
            ids.append(document_id)
            for texts in document:
                before = len(stream)
                for text in texts:
                    stream.fromlist(list(map(numbers.__getitem__, words(text))))
                    stream.append(gap)
                lengths.append(len(stream) - before)
        self.ids = np.array(ids, np.intp)
        self.lengths = np.array(lengths, np.uint32)
        self.words = sorted(map(sys.intern, numbers))[1:]  # segments share their strings

        ranks = np.zeros(len(numbers), np.uint16 if len(numbers) <= 2**16 else np.uint32)
        ranks[[numbers[word] for word in self.words]] = np.arange(1, len(numbers))
        ranked = ranks[np.frombuffer(stream, np.uintc)]
        ends = np.bincount(ranked, minlength=len(numbers)).cumsum()
        order = ranked.argsort(kind="stable")[ends[0] :]  # without the gaps
        # The occurrences of words[i] are starts[i]:starts[i + 1].
        self.starts = (ends - ends[0]).astype(np.uint32)
        self._slots = np.arange(len(lengths), dtype=np.uint16).repeat(self.lengths)[order]
        slot_starts = self.lengths.cumsum(dtype=np.int64) - self.lengths
        self._positions: NDArray[np.uint32] = (order - slot_starts[self._slots]).astype(np.uint32)

    @classmethod
    def of_texts(cls, numbered: Iterable[tuple[int, str]]) -> Self:
        """For documents that are one text each, such as names or the pages of PDFs."""
        return cls((number, [[text], *[[]] * (SLOTS - 1)]) for number, text in numbered)

    @cached_property
    def _stem_hashes(self) -> NDArray[np.int64]:
        return np.fromiter(map(hash, stems(self.words)), np.int64)

    @cached_property
    def word_lengths(self) -> NDArray[np.int32]:
        return np.fromiter(map(len, self.words), np.int32)

    def _span(self, first: int, end: int) -> Span:
        return int(self.starts[first]), int(self.starts[end])

    def stem_spans(self, word_stem: str) -> list[Span]:
        likely = np.flatnonzero(self._stem_hashes == hash(word_stem)).tolist()
        return [self._span(i, i + 1) for i in likely if stem(self.words[i]) == word_stem]

    def prefix_span(self, prefix: str) -> Span:
        first = bisect_left(self.words, prefix)
        return self._span(first, bisect_left(self.words, prefix + LAST_CHARACTER, first))

    def slots(self, span: Span) -> NDArray[np.uint16]:
        return self._slots[span[0] : span[1]]

    def positions(self, span: Span) -> NDArray[np.uint32]:
        return self._positions[span[0] : span[1]]

    def vocabulary(self, shortest: int, longest: int) -> tuple[list[str], NDArray[np.uint32]]:
        chosen = np.flatnonzero((self.word_lengths >= shortest) & (self.word_lengths <= longest))
        return [self.words[i] for i in chosen.tolist()], np.diff(self.starts)[chosen]
