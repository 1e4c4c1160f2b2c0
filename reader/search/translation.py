"""Read the Chinese of a query as terms of the glossary, each of which matches in English too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from reader.records.paper import CHINESE
from reader.search.glossary import Glossary, Words
from reader.search.query import And, Meaning, Not, Or, Phrase, Query, Translation, wanted_phrases
from reader.search.words import words

# Words that only join terms or ask a question. An English paper has no counterpart of them.
_PARTICLES = frozenset(
    tuple(word)
    for line in (
        "的 地 得 了 中 与 和 及 或 在 对 之 上 下 里 是 有 用 把 被 让 从 为 于 并 等 吗 呢 来 做",
        "基于 面向 用于 关于 对于 针对 有关 相关 以及 通过 使用 利用 进行 一种 一个 一些",
        "哪些 什么 如何 怎么 怎样 研究 论文 文章 文献 工作 方法 技术 方面 最新",
    )
    for word in line.split()
)


class _Piece(NamedTuple):
    words: Words
    english: list[str]  # none for a particle, or for what the glossary lacks

    @property
    def is_particle(self) -> bool:
        return not self.english and self.words in _PARTICLES


def translated(query: Query, glossary: Glossary) -> Query:
    if isinstance(query, And):
        telling = tuple(part for part in query.parts if not _says_nothing(part, glossary))
        query = And(telling) if wanted_phrases(And(telling)) else query
    if isinstance(query, And | Or):
        return replace(query, parts=tuple(translated(part, glossary) for part in query.parts))
    if isinstance(query, Not):
        return Not(translated(query.part, glossary))
    if isinstance(query, Phrase) and _is_chinese(query):
        return _in_terms(query, glossary)
    return query


def meanings_in(query: Query) -> dict[str, tuple[str, ...]]:
    """The English names of each Chinese term in a query, or () if the glossary lacks it."""
    match query:
        case Meaning():
            return {query.chinese.text: query.english}
        case Translation():
            return meanings_in(query.parts[1])
        case And(parts) | Or(parts):
            return {term: english for part in parts for term, english in meanings_in(part).items()}
        case Not(part):
            return meanings_in(part)
    return {query.text: ()} if isinstance(query, Phrase) and _is_chinese(query) else {}


def _is_chinese(phrase: Phrase) -> bool:
    """Whether a phrase is Chinese to be translated. Quoted text and authors' names are not."""
    is_free = not phrase.is_quoted and phrase.field_name != "author"
    return is_free and bool(CHINESE.search("".join(phrase.words)))


def _says_nothing(query: Query, glossary: Glossary) -> bool:
    if not isinstance(query, Phrase) or query.field_name or not _is_chinese(query):
        return False
    return all(piece.is_particle for piece in _split(query.words, glossary))


def _in_terms(phrase: Phrase, glossary: Glossary) -> Query:
    pieces = list(_joined(_split(phrase.words, glossary)))
    rest = [piece for piece in pieces if not piece.is_particle]
    is_english = rest and not any(CHINESE.search("".join(piece.words)) for piece in rest)
    if not (is_english or any(piece.english for piece in rest)):
        return phrase
    parts: list[Query] = []
    for piece in rest:
        ending = phrase.ending if piece is pieces[-1] else "whole"
        itself = Phrase(piece.words, phrase.field_name, ending)
        if piece.english:
            names = [Phrase(tuple(words(name)), phrase.field_name) for name in piece.english]
            parts.append(Meaning(tuple(names), itself, tuple(piece.english)))
        else:
            parts.append(itself)
    return Translation((phrase, And(tuple(parts))))


def _split(characters: Words, glossary: Glossary) -> list[_Piece]:
    """Segment Chinese into terms, with the fewest unknown characters and then the fewest pieces."""
    size = len(characters)
    lengths = sorted({*glossary.chinese_lengths, *map(len, _PARTICLES)})
    costs, choices = [(0, 0)] * (size + 1), [_Piece((), [])] * size
    for start in reversed(range(size)):
        unknown, count = costs[start + 1]
        costs[start], choices[start] = (unknown + 1, count + 1), _Piece((characters[start],), [])
        for end in (start + n for n in lengths if start + n <= size):
            run = characters[start:end]
            is_term = glossary.is_own(run) or (
                run not in _PARTICLES and CHINESE.search("".join(run))
            )
            english = glossary.english_for(run) if is_term else []
            cost = (costs[end][0], costs[end][1] + 1)
            if (english or run in _PARTICLES) and cost <= costs[start]:
                costs[start], choices[start] = cost, _Piece(run, english)
    pieces, start = [], 0
    while start < size:
        pieces.append(choices[start])
        start += len(pieces[-1].words)
    return pieces


def _joined(pieces: list[_Piece]) -> Iterator[_Piece]:
    """Join lone characters into one word that the glossary lacks, if any of them is unknown."""

    def is_lone(piece: _Piece) -> bool:
        return len(piece.words) == 1 and bool(CHINESE.match(piece.words[0]))

    for are_lone, group in groupby(pieces, is_lone):
        run = list(group)
        if not are_lone or all(piece.english or piece.is_particle for piece in run):
            yield from run
            continue
        for is_particle, part in groupby(run, lambda piece: piece.is_particle):
            if not is_particle:
                yield _Piece(tuple(piece.words[0] for piece in part), [])
