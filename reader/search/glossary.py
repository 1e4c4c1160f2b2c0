"""Terms in English and Chinese: those in data/glossary.tsv, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from reader.records.paper import Term
from reader.search.words import american, located_words, stems, words
from reader.system.paths import DATA

Words = tuple[str, ...]

_BREAK = re.compile(r"[,.;:]\s|[()\n]")
_MOST_IN_A_GLOSS = 3
_REACH = 100  # characters to either side that a term may span
_LEAST_TERMS_HEADED = 5


class Gloss(NamedTuple):
    start: int
    end: int
    chinese: str

    def line(self, text: str) -> str:
        return f"{text[self.start : self.end]}　{self.chinese}".replace("\xad", "")


class Glossary:
    """The shipped terms and the user's, which win where both have a name. It never changes."""

    def __init__(self, own: Iterable[Term]) -> None:
        self._own = _Terms(own)
        self.chinese_for = lru_cache(maxsize=512)(self._chinese_for)  # the map asks with each frame

    def english_for(self, chinese: Words) -> list[str]:
        """The English names of a Chinese term: each sense, with its synonyms, the usual first."""
        terms = self._own.by_chinese.get(chinese) or _shipped().by_chinese.get(chinese, [])
        # Terms with this as their first name come before those with it as a synonym.
        terms = sorted(terms, key=lambda term: tuple(words(term.chinese[0])) != chinese)
        names: dict[Words, str] = {}  # "quantized" would add nothing to "quantization"
        for name in (name for term in terms for name in term.english):
            names.setdefault(tuple(stems(words(name))), name)
        return list(names.values())

    def is_own(self, chinese: Words) -> bool:
        return chinese in self._own.by_chinese

    @cached_property
    def chinese_lengths(self) -> list[int]:
        """The lengths that Chinese names have. Only those are tried, however long the longest."""
        return _lengths(self._own.by_chinese, _shipped().by_chinese)

    @cached_property
    def _english_lengths(self) -> list[int]:
        return _lengths(self._own.by_english, _shipped().by_english)

    def terms_in(self, english: list[str]) -> Iterator[tuple[int, int, Term]]:
        """Each glossary term among some folded words, after its start and end in that list."""
        stemmed = stems(english)
        for start in range(len(stemmed)):
            for end in (start + n for n in self._english_lengths if start + n <= len(stemmed)):
                if term := self._term(english[start:end], tuple(stemmed[start:end])):
                    yield start, end, term

    def term_called(self, english: str) -> Term | None:
        """The term of which a text is a whole English name."""
        return self._term(words(english), tuple(stems(words(english))))

    def _chinese_for(self, english: str) -> str:
        """A subject's name in Chinese, term by term, or "" if that would be a guess."""
        located = located_words(english)
        folded, parts, is_sure = [word for word, _, _ in located], [], False
        terms = {(start, end): term for start, end, term in self.terms_in(folded)}
        end = len(folded)
        while end:  # from the noun at the end, which the longest term is sure to hold
            start = min((first for first, after in terms if after == end), default=end - 1)
            written = english[located[start][1] : located[end - 1][2]]
            if term := terms.get((start, end)):
                parts.append(term.chinese[0])
                is_own = self.is_own(tuple(words(term.chinese[0])))
                is_sure |= is_own or end - start > 1 or (not parts[1:] and _heads_terms(term))
            elif written.isupper():  # an abbreviation
                parts.append(written)
            else:
                return ""
            end = start
        return "".join(reversed(parts)) if is_sure or (terms and len(parts) == 1) else ""

    def _term(self, english: list[str], key: Words) -> Term | None:
        named = self._own.by_english.get(key) or _shipped().by_english.get(key, [])
        # Stems alone would gloss "proposes" as "proposal".
        return next((term for name, term in named if _is_form_of(name[-1], english[-1])), None)

    def glosses(self, text: str) -> list[Gloss]:
        """The Chinese for each term in an English text. Of two that overlap, the longer wins."""
        located = located_words(text)
        found = self.terms_in([word for word, _, _ in located])
        glosses: list[Gloss] = []
        for first, after, term in sorted(found, key=lambda each: each[0] - each[1]):
            start, end = located[first][1], located[after - 1][2]
            is_free = all(end <= other.start or other.end <= start for other in glosses)
            if is_free and not _BREAK.search(text, start, end):
                glosses.append(Gloss(start, end, "；".join(term.chinese[:_MOST_IN_A_GLOSS])))
        return sorted(glosses)

    def glosses_at(self, text: str, place: int) -> list[str]:
        """The term that one character of a text is in, if any, as a line with its Chinese."""
        start = max(place - _REACH, 0)
        near = text[start : place + _REACH]
        under = (each for each in self.glosses(near) if each.start <= place - start < each.end)
        return [each.line(near) for each in under]


class _Terms:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms = list(terms)

    @cached_property
    def by_chinese(self) -> dict[Words, list[Term]]:
        found = defaultdict(list)
        for term in self._terms:
            for name in term.chinese:
                found[tuple(words(name))].append(term)
        return dict(found)

    @cached_property
    def by_english(self) -> dict[Words, list[tuple[list[str], Term]]]:
        """Terms by the stems of each English name. A main name comes before a synonym."""
        found: dict[Words, list[tuple[list[str], Term]]] = defaultdict(list)
        for names in (slice(1), slice(1, None)):
            for term in self._terms:
                for name in map(words, term.english[names]):
                    found[tuple(stems(name))].append((name, term))
        return dict(found)


def _lengths(own: Iterable[Words], shipped: Iterable[Words]) -> list[int]:
    return sorted({len(name) for name in (*own, *shipped) if name})


@cache
def _heads_terms(term: Term) -> bool:
    """Whether a word keeps its Chinese after others, as "model" does and "failure" may not."""
    word = stems(words(term.english[0]))[-1]
    longer = (
        named[0][1] for key, named in _shipped().by_english.items() if key[1:][-1:] == (word,)
    )
    return sum(each.chinese[0].endswith(term.chinese[0]) for each in longer) >= _LEAST_TERMS_HEADED


def _is_form_of(name: str, written: str) -> bool:
    """Whether two words with one stem differ only in number or in British spelling."""
    name, written = american(name), american(written)
    return written in (name, f"{name}s", f"{name}es", f"{name[:-1]}ies", name.removesuffix("s"))


@cache
def _shipped() -> _Terms:
    """The terms of data/glossary.tsv, commonest first, so that a word's usual sense leads."""
    lines = (DATA / "glossary.tsv").read_text(encoding="utf-8").splitlines()
    return _Terms(Term.of(*line.split("\t")) for line in lines)


@lru_cache(maxsize=1)
def glossary_with(own: tuple[Term, ...]) -> Glossary:
    return Glossary(own)
