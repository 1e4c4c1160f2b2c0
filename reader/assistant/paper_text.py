"""A paper's own words, and the passages of them that best answer a question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from reader.markup.sentences import sentences
from reader.records.paper import CHINESE
from reader.search import chinese
from reader.search.glossary import Glossary
from reader.search.grammar import GRAMMAR
from reader.search.scoring import Scores, bm25
from reader.search.words import stems, words

_PASSAGE_CHARACTERS = 700
_YEARS_IN_REFERENCES = 3  # that end a sentence, in one passage
_YEAR_AT_END = re.compile(r"\b(?:19|20)\d\d[a-z]?\.(?!\d)")
_CONCLUSION = re.compile(r"\b(?:Conclusions?|CONCLUSIONS?)\b")
_LEADING = 4  # matches, which come before the conclusion


class Extract(NamedTuple):
    page: int  # 0 for the abstract
    start: int
    text: str


def tokens_in(text: str) -> int:
    """More than a model counts, as a prompt that is too long may be cut without a word."""
    letters = sum(map(len, re.findall("[A-Za-z ]+", text)))
    return letters * 2 // 7 + len(text) - letters + len(CHINESE.findall(text)) // 2


@dataclass
class PaperText:
    title: str
    abstract: str
    pages: Sequence[str]

    def best_passages(self, question: str, tokens: int, glossary: Glossary) -> list[Extract]:
        """As many as fit, in the paper's order. Without matches, it is read from its start."""
        passages = list(self._passages())
        scores = _scores(passages, _sought(question, glossary))

        prose = [number for number, it in enumerate(passages) if not _is_references(it)]
        matches = sorted(prose, key=lambda number: -scores[number])
        abstract = [number for number in prose if not passages[number].page]
        conclusion = [number for number in prose if _CONCLUSION.search(passages[number].text)][-1:]
        best = [number for number in matches[:_LEADING] if scores[number]]
        chosen = []
        for number in dict.fromkeys([*best[:1], *abstract, *best, *conclusion, *matches]):
            if (tokens := tokens - tokens_in(passages[number].text) - 8) < 0:
                break
            chosen.append(passages[number])
        return sorted(chosen)

    def _passages(self) -> Iterator[Extract]:
        for page, text in enumerate([self.abstract, *self.pages]):
            start = 0
            for end in (*(end for _, end in sentences(text)), len(text)):
                while end - start > 2 * _PASSAGE_CHARACTERS:  # a table has no full stops
                    cut = text.rfind(" ", start + 1, start + _PASSAGE_CHARACTERS)
                    cut = cut if cut > 0 else start + _PASSAGE_CHARACTERS
                    yield Extract(page, start, text[start:cut].strip())
                    start = cut
                if (end - start >= _PASSAGE_CHARACTERS or end == len(text)) and end > start:
                    yield Extract(page, start, text[start:end].strip())
                    start = end


def _is_references(it: Extract) -> bool:
    return it.page > 0 and len(_YEAR_AT_END.findall(it.text)) >= _YEARS_IN_REFERENCES


def _sought(question: str, glossary: Glossary) -> set[tuple[str, ...]]:
    """The question's words and pairs of words, with the English of its Chinese terms."""
    typed = words(question)
    pieces = chinese.split(tuple(typed), glossary) if CHINESE.search(question) else []
    found: set[tuple[str, ...]] = set()
    for phrase in (typed, *(words(name) for piece in pieces for name in piece.english)):
        telling = stems([word for word in phrase if word not in GRAMMAR])
        found.update(zip(telling), pairwise(telling))
    return found


def _scores(passages: Sequence[Extract], sought: set[tuple[str, ...]]) -> Scores:
    counts: dict[tuple[str, ...], Counter[int]] = {phrase: Counter() for phrase in sought}
    for number, passage in enumerate(passages):
        telling = stems([word for word in words(passage.text) if word not in GRAMMAR])
        for phrase in filter(counts.__contains__, (*zip(telling), *pairwise(telling))):
            counts[phrase][number] += 1
    total = np.zeros(len(passages), np.float32)
    for found in filter(None, counts.values()):
        frequencies = np.zeros_like(total)
        frequencies[list(found)] = list(found.values())
        total += bm25(frequencies, len(passages))
    return total
