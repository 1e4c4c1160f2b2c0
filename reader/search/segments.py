"""Segments of an inverted index: for each word, where it occurs in a batch of papers.

An occurrence is a slot (one field of one paper), a position in it, and the word that follows, so
two words in a row are found without matching positions. Words are numbered in the order of their
stems and occurrences are sorted by word, so all the forms of a word are one span of the arrays.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from reader.search.query import Phrase
from reader.search.word_numbers import GAP, WordNumbers
from reader.search.words import as_plural, stem, stems

# Each field's BM25 weight and usual length. Fixed lengths keep a paper's score the same in
# whichever segment it is.
_FIELD_WEIGHTS = {
    "title": (3.0, 10),
    "author": (1.5, 12),
    "abstract": (1.0, 180),
    "note": (1.5, 60),
    "keyword": (1.5, 20),
    "highlight": (1.5, 20),  # quotes and comments
}
TEXT_FIELDS = tuple(_FIELD_WEIGHTS)
_FIELD_GROUPS = {"own": ("note", "highlight")}
SLOTS = len(TEXT_FIELDS)
MOST_PAPERS = 2**16 // SLOTS
_LENGTH_EFFECT = 0.75  # BM25's b
_LONGEST_SPELLED = 40
_REMEMBERED_OCCURRENCES = 500_000  # in each segment
_OCCURRENCES_PER_TERM = 200  # charged for each, so that rare ones cannot pile up
_OCCURRENCES_AT_ONCE = 2**14  # larger temporary arrays cost more in fresh memory than in work
_NOWHERE = np.empty(0, np.int64)

Span = tuple[int, int]
# For each of TEXT_FIELDS, its texts. A phrase does not run from one text into the next.
Document = Sequence[Sequence[str]]


class _Term(NamedTuple):
    """What a query's word, or prefix, stands for in one segment."""

    forms: list[Span]  # the numbers of its words
    spans: list[Span]  # their occurrences
    columns: dict[str, NDArray[Any]]  # what has been read of those

    @property
    def size(self) -> int:
        return _OCCURRENCES_PER_TERM + sum(end - start for start, end in self.spans)


class Segment(ABC):
    def __init__(self, ids: NDArray[np.intp]) -> None:
        self.ids = ids
        self._known_words: dict[str, _Term] = {}  # the oldest first
        self._known_occurrences = 0
        self._known_fields: dict[str, NDArray[np.bool_]] = {}

    @abstractmethod
    def read(self, name: str, span: Span | None = None) -> NDArray[Any]:
        """One of the arrays that MemorySegment makes, or a span of it."""

    @abstractmethod
    def with_stem(self, word_stem: str) -> Span:
        """The numbers of the words that have this stem."""

    def vocabulary(self, shortest: int, longest: int) -> tuple[list[str], NDArray[np.uint32]]:
        """The words of these lengths, and how often each occurs."""
        bounds = [min(length, _LONGEST_SPELLED + 1) for length in (shortest, longest + 1)]
        numbers, offsets = self.read("by length").reshape(2, -1)[:, bounds].tolist()
        text = self.read("spellings", tuple(offsets)).tobytes().decode()
        return text.split("\n")[:-1], self.read("counts", tuple(numbers))

    def frequencies(self, phrase: Phrase) -> NDArray[np.float32] | None:
        """Each paper's count of the phrase, weighted by field and length. None if no paper has it.

        The last word is a prefix unless the phrase's ending is "whole".
        """
        totals = np.zeros(len(self.ids), np.float32)
        self.add_frequencies(phrase, totals, np.arange(len(totals)))
        return totals if totals.any() else None

    def add_frequencies(
        self, phrase: Phrase, totals: NDArray[np.float32], places: NDArray[np.intp]
    ) -> None:
        """Add each paper's frequency to `totals`, at that paper's entry in `places`."""
        in_field = self._filled_slots(phrase.field_name) if phrase.field_name else None
        if in_field is not None and not in_field.any():
            return
        found = self._slots(phrase)
        for start in range(0, len(found), _OCCURRENCES_AT_ONCE):
            slots = found[start : start + _OCCURRENCES_AT_ONCE]
            if in_field is not None:
                slots = slots[in_field.take(slots)]
            np.add.at(totals, places.take(slots // SLOTS), self._weights.take(slots))

    def _filled_slots(self, field_name: str) -> NDArray[np.bool_]:
        """Which slots are of a field, or of a group of fields, and have any text."""
        if field_name not in self._known_fields:
            is_wanted = [
                each in _FIELD_GROUPS.get(field_name, [field_name]) for each in TEXT_FIELDS
            ]
            filled = (self.read("lengths").reshape(-1, SLOTS) > 0) & is_wanted
            self._known_fields[field_name] = filled.ravel()
        return self._known_fields[field_name]

    def _slots(self, phrase: Phrase) -> NDArray[Any]:
        """The slot of each occurrence of the phrase."""
        terms = []
        for count, word in enumerate(phrase.words, 1):
            if count == len(phrase.words) and phrase.ending != "whole":
                terms.append(self._term(word, self._starting_with(word)))
            else:
                terms.append(self._known_words.get(word) or self._look_up(word))
            if not terms[-1].forms:
                return _NOWHERE
        slots = self._column(terms[0], "slots")
        if len(terms) == 1:
            return slots
        hits = self._followed(terms[0], terms[1])
        if len(terms) > 2 and len(hits):
            starts = self._places(terms[0], hits)
            for offset in range(len(terms) - 2, 0, -2):  # pairs that cover the rest
                own = self._followed(terms[offset], terms[offset + 1])
                places = self._places(terms[offset], own) - offset if len(own) else _NOWHERE
                starts = np.intersect1d(starts, places, assume_unique=True)
                if not len(starts):
                    break
            return starts >> 32
        return slots.take(hits)

    def _followed(self, term: _Term, by: _Term) -> NDArray[np.intp]:
        """Which of a term's occurrences the other follows."""
        followers = self._column(term, "followers")
        # The numbers have no sign, so one below the start becomes a large one.
        return _joined([(followers - start < end - start).nonzero()[0] for start, end in by.forms])

    def _places(self, term: _Term, chosen: NDArray[np.intp]) -> NDArray[np.int64]:
        slots = self._column(term, "slots").take(chosen).astype(np.int64)
        return np.asarray((slots << 32) + self._column(term, "positions").take(chosen))

    def _column(self, term: _Term, name: str) -> NDArray[Any]:
        if name not in term.columns:
            term.columns[name] = _joined([self.read(name, span) for span in term.spans])
        return term.columns[name]

    def _look_up(self, word: str) -> _Term:
        """Find a word and remember it, as it is asked for again in each phrase and field."""
        term = self._term(word, [self.with_stem(stem(word))])
        if term.forms:  # most words are soon searched with another after them
            self._column(term, "followers")
        self._known_occurrences += term.size
        while self._known_occurrences > _REMEMBERED_OCCURRENCES and self._known_words:
            self._known_occurrences -= self._known_words.pop(next(iter(self._known_words))).size
        self._known_words[word] = term
        return term

    def _term(self, word: str, forms: list[Span]) -> _Term:
        if plural := as_plural(word):
            forms += [
                (first, end)
                for first, end in self._starting_with(plural)
                if not any(start <= first < stop for start, stop in forms)
            ]
        forms = [(first, end) for first, end in forms if first < end]
        return _Term(forms, [(self._starts[first], self._starts[end]) for first, end in forms], {})

    def _starting_with(self, prefix: str) -> list[Span]:
        text, offsets = self._alphabet
        start = prefix.encode()

        def beginning(place: int) -> bytes:
            return text[offsets[place] : offsets[place] + len(start)]

        places = range(len(offsets) - 1)
        first = bisect_left(places, start, key=beginning)
        if first == len(places) or beginning(first) != start:
            return []
        end = bisect_right(places, start, first, key=beginning)
        numbers = np.sort(self.read("numbers", (first, end)))
        breaks = (numbers[1:] - numbers[:-1] > 1).nonzero()[0].tolist()
        runs = zip([-1, *breaks], [*breaks, -1], strict=True)
        return [(int(numbers[before + 1]), int(numbers[last]) + 1) for before, last in runs]

    @cached_property
    def _alphabet(self) -> tuple[bytes, memoryview]:
        return self.read("alphabet").tobytes(), self.read("offsets").data

    @cached_property
    def _starts(self) -> memoryview:
        return self.read("starts").data

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        weights, usual = np.array(list(_FIELD_WEIGHTS.values()), np.float32).T
        relative = self.read("lengths").reshape(-1, SLOTS).astype(np.float32) / usual
        return np.ravel(weights / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative))


class MemorySegment(Segment):
    """A segment of at most MOST_PAPERS documents. `on_document` is told how many are read."""

    def __init__(
        self,
        documents: Iterable[tuple[int, Document]],
        on_document: Callable[[int], None] = lambda count: None,
    ) -> None:
        ids: list[int] = []
        text_counts = [0]  # by slot, after the 0

        def texts() -> Iterator[str]:
            for document_id, document in documents:
                on_document(len(ids))
                ids.append(document_id)
                text_counts.extend(map(len, document))
                yield from chain.from_iterable(document)

        met = WordNumbers()
        text = met.of_texts(texts())
        super().__init__(np.array(ids, np.intp))
        lengths = np.diff(np.append(-1, np.flatnonzero(text == GAP))[np.cumsum(text_counts)])

        words = sorted(met.numbers)[1:]  # without the gap
        their_stems = stems(words)
        by_stem = sorted(range(len(words)), key=their_stems.__getitem__)
        self.stems = [their_stems[place] for place in by_stem]  # by word number
        numbers = np.argsort(by_stem).astype(np.min_scalar_type(len(words)))
        renumbered = np.full(len(words) + 1, len(words), numbers.dtype)  # the gap comes last
        renumbered[list(map(met.numbers.__getitem__, words))] = numbers
        text = renumbered[text]
        self.arrays = _inverted(text, lengths, len(words))
        self.arrays |= _word_lists(words, numbers, np.diff(self.arrays["starts"])[numbers])

    @classmethod
    def of_texts(cls, numbered: Iterable[tuple[int, str]]) -> Self:
        """For documents that are one text each, such as names or the pages of PDFs."""
        return cls((number, [[text], *[[]] * (SLOTS - 1)]) for number, text in numbered)

    def read(self, name: str, span: Span | None = None) -> NDArray[Any]:
        return self.arrays[name][slice(*span or (None,))]

    def with_stem(self, word_stem: str) -> Span:
        return bisect_left(self.stems, word_stem), bisect_right(self.stems, word_stem)


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def _inverted(text: NDArray[Any], lengths: NDArray[Any], gap: int) -> dict[str, NDArray[Any]]:
    """The occurrences in a text of word numbers, which is parted into slots of these lengths."""
    order = text.argsort(kind="stable")
    starts = text[order].searchsorted(np.arange(gap + 1, dtype=text.dtype))
    order = order[: starts[-1]]
    slots = np.arange(len(lengths), dtype=np.uint16).repeat(lengths)[order]
    followers = text[1:][order]
    order -= (lengths.cumsum() - lengths).astype(np.uint32)[slots]
    return {
        "starts": starts.astype(np.uint32),  # word n's occurrences are starts[n]:starts[n + 1]
        "slots": slots,
        "positions": order.astype(np.min_scalar_type(lengths.max(initial=0))),
        "followers": followers,
        "lengths": lengths.astype(np.uint32),
    }


def _word_lists(
    words: list[str], numbers: NDArray[Any], counts: NDArray[Any]
) -> dict[str, NDArray[Any]]:
    """Sorted words for finding prefixes, and again shortest first, as spelling needs them."""
    alphabet, offsets = _as_lines(words)
    lengths = np.fromiter(map(len, words), np.intp)
    order = lengths.argsort(kind="stable")
    firsts = lengths[order].searchsorted(np.arange(_LONGEST_SPELLED + 2))
    order = order[: firsts[-1]]
    spellings, places = _as_lines([words[place] for place in order.tolist()])
    return {
        "alphabet": alphabet,
        "offsets": offsets,
        "numbers": numbers,
        "spellings": spellings,
        "counts": counts[order],
        "by length": np.concatenate([firsts, places[firsts]]),
    }


def _as_lines(words: list[str]) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """The bytes of the words, each on a line, and where each line starts."""
    text = np.frombuffer("\n".join([*words, ""]).encode(), np.uint8)
    return text, np.append(0, np.flatnonzero(text == ord("\n")) + 1).astype(np.uint32)
