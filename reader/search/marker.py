"""Find what a query matched in a text, for marking it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from reader.records.paper import CHINESE
from reader.search.parser import parse
from reader.search.query import Phrase, Query, wanted_phrases
from reader.search.words import as_plural, located_words, stem, stems

_ELLIPSIS = "…"
_LONG_TEXT = 5000  # characters
_PROSE = ("abstract", "note")
_LOWER_CASE = bytes(n if bytes([n]).isalnum() else 32 for n in range(256)).lower()
_MAY_BE_A_LETTER = re.compile(r"[^\x00-\x7f…’“”–—·]")
_BINDS = frozenset("'’+#")  # beside letters, these change where a word ends
_CLOSE = 60  # characters
_SHORT_GAP = 8  # characters, which are hardly longer than their ellipsis
_LONGEST_LEAD = 24  # characters before the match, so that a short row still shows it
_JOINING_WORDS = {
    *("a", "an", "and", "are", "as", "at", "by", "for", "from", "in", "is", "of", "on", "or"),
    *("the", "to", "via", "with"),
}


def is_joining_word(phrase: Phrase) -> bool:
    return len(phrase.words) == 1 and phrase.words[0] in _JOINING_WORDS


class Marker:
    """Finds a query's words in texts. It never changes, so any thread may use it."""

    def __init__(self, query: Query) -> None:
        self._phrases = [(phrase, stems(list(phrase.words))) for phrase in wanted_phrases(query)]
        self._plain_words = [_PlainWord.of(*each) for each in self._phrases]
        joins = {n for n, (phrase, _) in enumerate(self._phrases) if is_joining_word(phrase)}
        # Among other words, an "of" says nothing about where a text matches.
        self._idle = joins if len(joins) < len(self._phrases) else set()
        self._starts = [
            stemmed[0] if phrase.words[0].startswith(stemmed[0]) else stemmed[0][:-1] or stemmed[0]
            for number, (phrase, stemmed) in enumerate(self._phrases)
            if phrase.field_name in ("", "abstract", "note") and number not in self._idle
        ]

    @property
    def has_words(self) -> bool:
        """Whether the query seeks any words, rather than only filtering, as by a tag."""
        return bool(self._phrases)

    @property
    def phrase_count(self) -> int:
        """How many phrases a text can hold, as `held_by` counts them."""
        return len(self._phrases) - len(self._idle)

    def spans(self, text: str, field: str) -> list[tuple[int, int]]:
        """The start and end of each match in a field's plain text, in order and not overlapping."""
        merged: list[tuple[int, int]] = []
        for start, end, _ in self._matches(text, (field,)):
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return _without_lone_joins(merged, text) if self._idle else merged

    def passage(self, text: str, length: int, fields: tuple[str, ...] = _PROSE) -> str:
        """Up to `length` characters of a text, where most of the query matches."""
        best, promised = self.likely_place(text, length)
        guess = _around(text, best, length)
        if promised and self.count_in(guess, fields) >= promised:
            return guess
        return _around(text, _densest(self._telling(text, fields), length // 2)[0], length)

    def likely_place(self, text: str, length: int) -> tuple[int, int]:
        """The likely place of `passage`, and its number of phrases, by how words start."""
        if any(start in text.lower() for start in self._starts if not start.isascii()):
            return 0, 0
        letters, guesses = _letters(text), []
        for number, start in enumerate(self._starts):
            for place in _words_starting(start, letters):
                # In TeX, "\alpha" is a word on the screen, but "\times" is no "time".
                if text[place - 1] != "\\" or letters[place + len(start) + 1] == " ":
                    if len(self._starts) == 1:
                        return place, 1
                    guesses.append((place, place, number))
        return _densest(sorted(guesses), length // 2)

    def count_in(self, text: str, fields: tuple[str, ...] = _PROSE) -> int:
        """How many of the query's phrases a text has."""
        return len({match[2] for match in self._telling(text, fields)})

    def condensed(self, text: str, field: str, length: int, context: int) -> str:
        """A match of each phrase, with up to `context` characters of what lies between them."""
        matches = self._telling(text, (field,))
        place = _densest(matches, _CLOSE)[0]
        matches.sort(key=lambda match: -abs(match[0] - place))
        nearest = sorted({number: (start, end) for start, end, number in matches}.values())
        shown, done = "", 0
        for start, end in nearest:
            if not shown and start > _SHORT_GAP:
                shown, done = _ELLIPSIS, start
            elif start - done > context + _SHORT_GAP:
                kept = text[done : done + context].rsplit(" ", 1)[0]
                shown, done = f"{shown}{kept} {_ELLIPSIS} ", start
            shown, done = shown + text[done:end], max(done, end)
        return (shown + text[done : done + length])[:length]

    def best_place(self, text: str, field: str) -> int:
        """The index in the text at which most of the query's phrases stand close together."""
        return _densest(self._telling(text, (field,)), _CLOSE)[0]

    def held_by(self, texts: Sequence[str], field: str) -> dict[int, set[int]]:
        """For the index of each text that matches, the numbers of the phrases that it has."""
        # As one text, which is read once and remembered, however many a paper has.
        ends = list(accumulate(len(text) + 1 for text in texts))
        held = defaultdict(set)
        for start, end, number in self._telling("\n".join(texts), (field,)):
            if end < ends[index := bisect_right(ends, start)]:
                held[index].add(number)
        return dict(held)

    def _telling(self, text: str, fields: tuple[str, ...]) -> list[tuple[int, int, int]]:
        return [match for match in self._matches(text, fields) if match[2] not in self._idle]

    def _matches(self, text: str, fields: tuple[str, ...]) -> list[tuple[int, int, int]]:
        """Each match's start and end, and the number of its phrase."""
        phrases = {
            n: pair for n, pair in enumerate(self._phrases) if pair[0].field_name in ("", *fields)
        }
        if not (phrases and text):
            return []
        if (found := self._plain_matches(text, phrases)) is not None:
            return found
        read = _read_short if len(text) <= _LONG_TEXT else _read_long
        located, stemmed, spaced_words, spaced_stems = read(text)
        found = []
        for number, (phrase, (*leading, last)) in phrases.items():
            ends: set[int] = set()
            if phrase.ending != "prefix":
                ends.update(_indexes(f" {last} ", spaced_stems))
            if plural := as_plural(phrase.words[-1]):
                ends.update(_indexes(f" {plural} ", spaced_words))
            if phrase.ending != "whole":
                ends.update(_indexes(f" {phrase.words[-1]}", spaced_words))
            for end in ends:
                first = end - len(leading)
                if first >= 0 and stemmed[first:end] == leading:
                    found.append((located[first][1], located[end][2], number))
        return sorted(found)

    def _plain_matches(
        self, text: str, numbers: Iterable[int]
    ) -> list[tuple[int, int, int]] | None:
        """The same from only the words that start right, or None if a word needs more care.

        Reading every word of every row would be much of the time of a keystroke.
        """
        if len(text) > _LONG_TEXT or _MAY_BE_A_LETTER.search(text):
            return None
        letters, found = _letters(text), []
        for number in numbers:
            if (wanted := self._plain_words[number]) is None:
                return None
            for start in _words_starting(wanted.opening, letters):
                end = letters.find(" ", start + 1) - 1
                word = letters[start + 1 : end + 1]
                is_bound = text[start - 1 : start] in _BINDS or text[end : end + 1] in _BINDS
                is_plural = text[end - 1] == "s" and text[end - 2 : end - 1].isupper()  # "GPs"
                if is_bound or is_plural or not word.isalpha():
                    return None
                if word.startswith(wanted.prefixes) or _remembered_stem(word) == wanted.stem:
                    found.append((start, end, number))
        return sorted(found)


class _PlainWord(NamedTuple):
    """A phrase that is one word of English letters."""

    opening: str  # with which every match starts. Of a short word one letter, as "dying" is "die"
    prefixes: tuple[str, ...]
    stem: str  # "" if only its start counts

    @classmethod
    def of(cls, phrase: Phrase, stemmed: list[str]) -> "_PlainWord | None":
        word, stem = phrase.words[0], stemmed[0]
        if len(stemmed) > 1 or not (word.isascii() and word.isalpha()):
            return None
        opening = stem[: 3 if len(stem) > 3 and word[:3] == stem[:3] else 1]
        return cls(
            opening, (word,) * (phrase.ending != "whole"), stem * (phrase.ending != "prefix")
        )


def _without_lone_joins(spans: list[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """Keep the "of" in "mixture of experts", but not every other "of" in the text."""
    runs: list[list[tuple[int, int]]] = []
    for span in spans:
        if not runs or span[0] > runs[-1][-1][1] + 1:
            runs.append([])
        runs[-1].append(span)
    return [
        span
        for run in runs
        if any(text[start:end].lower() not in _JOINING_WORDS for start, end in run)
        for span in run
    ]


def _read(text: str) -> tuple[list[tuple[str, int, int]], list[str], str, str]:
    """A text's words and their stems, and each again as one text, which is quick to search."""
    located = located_words(text)
    folded = [word for word, _, _ in located]
    stemmed = list(map(_remembered_stem, folded))
    return located, stemmed, f" {' '.join(folded)} ", f" {' '.join(stemmed)} "


def _indexes(sought: str, spaced: str) -> Iterator[int]:
    """The index of each word at which `sought` is found, together with the space before it."""
    index = before = 0
    place = -1
    while (place := spaced.find(sought, place + 1)) >= 0:
        index, before = index + spaced.count(" ", before, place), place
        yield index


_remembered_stem = lru_cache(maxsize=20_000)(stem)


# The same rows are marked anew with each letter that is typed.
_read_short, _read_long = lru_cache(maxsize=300)(_read), lru_cache(maxsize=24)(_read)


def _letters(text: str) -> str:
    """English letters and digits in lower case, with spaces for all else and at each end."""
    return f" {text} ".encode("ascii", "replace").translate(_LOWER_CASE).decode()


def _words_starting(start: str, letters: str) -> Iterator[int]:
    place, start = -1, f" {start}"
    while (place := letters.find(start, place + 1)) >= 0:
        yield place


def _around(text: str, place: int, length: int) -> str:
    """Up to `length` characters, from a little before a place."""
    cut = start_before(text, place, length)
    return (_ELLIPSIS * (cut > 0) + text[cut : cut + length])[:length]


def start_before(text: str, place: int, length: int) -> int:
    """Where a passage begins that is to show a place: with its sentence, or a few words back."""
    lead = min(_LONGEST_LEAD, length // 4)
    if CHINESE.search(text, max(place - lead, 0), place):  # which is twice as wide
        lead = min(lead, _LONGEST_LEAD // 2)
    if place <= lead:
        return 0
    sentence = text.rfind(". ", place - lead, place)
    space = text.find(" ", place - lead, place)
    return sentence + 2 if sentence >= 0 else space + 1 if space >= 0 else place - lead


def _densest(matches: list[tuple[int, int, int]], width: int) -> tuple[int, int]:
    """The start of the first stretch with the most different phrases, and their number."""
    best = most = end = 0
    inside: defaultdict[int, int] = defaultdict(int)
    phrases = len({match[2] for match in matches})
    for start, _, number in matches:
        if most == phrases:
            break
        while end < len(matches) and matches[end][0] <= start + width:
            inside[matches[end][2]] += 1
            end += 1
        if len(inside) > most:
            best, most = start, len(inside)
        inside[number] -= 1
        if not inside[number]:
            del inside[number]
    return best, most


def marker_for(text: str) -> Marker:
    return Marker(parse(text))
