"""Read the Chinese of a query as terms of the glossary, each of which matches in English too."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from reader.records.paper import CHINESE
from reader.search.chinese import Piece, split
from reader.search.glossary import Glossary
from reader.search.negations import NEGATIONS
from reader.search.query import (
    EVERYTHING,
    And,
    Meaning,
    Not,
    Or,
    Phrase,
    Query,
    Translation,
    wanted_phrases,
)
from reader.search.words import words

if TYPE_CHECKING:
    from reader.search.catalogue import Mask


@dataclass(frozen=True)
class _LeftOut(Translation):
    """A character that the glossary lacks, and that a match need not have."""


def translated(query: Query, glossary: Glossary) -> Query:
    if isinstance(query, And):
        parts = tuple(_with_negations_joined(query.parts, glossary))
        telling = tuple(part for part in parts if not _says_nothing(part, glossary))
        query = replace(query, parts=telling if wanted_phrases(And(telling)) else parts)
    if isinstance(query, And | Or):
        return replace(query, parts=tuple(translated(part, glossary) for part in query.parts))
    if isinstance(query, Not):
        return Not(translated(query.part, glossary))
    if isinstance(query, Phrase) and _is_chinese(query):
        return _in_terms(query, glossary)
    return query


def without_strays(query: Query, mask: Callable[[Query], "Mask"]) -> Query:
    """Leave out the lone unknown characters in each run of Chinese that no paper has: 表 in 概率表.

    A longer unknown word stays, and so does a character that was typed apart. Those are likely to
    be what the search is about.
    """
    if isinstance(query, Translation):
        typed, terms = query.parts
        assert isinstance(terms, And)
        strays = list(map(_is_stray, terms.parts))
        if all(strays) or not any(strays) or mask(query).any():
            return query
        parts = (_LeftOut((each, EVERYTHING)) if _is_stray(each) else each for each in terms.parts)
        return Translation((typed, And(tuple(parts))))
    if isinstance(query, And | Or) and type(query) in (And, Or):
        return replace(query, parts=tuple(without_strays(part, mask) for part in query.parts))
    return query


def meanings_in(query: Query, with_unknown: bool) -> dict[str, tuple[str, ...]]:
    """The English names of each Chinese term in a query.

    What was left out has (), and so has all else that the glossary lacks, if that is asked for.
    """
    match query:
        case Meaning():
            return {query.chinese.text: query.english}
        case _LeftOut():
            return meanings_in(query.parts[0], True)
        case Translation():
            return meanings_in(query.parts[1], with_unknown)
        case And(parts) | Or(parts):
            return dict(each for part in parts for each in meanings_in(part, with_unknown).items())
        case Not(part):
            return meanings_in(part, with_unknown)
        case Phrase() if with_unknown and _is_chinese(query):
            return {query.text: ()}
    return {}


def _is_chinese(phrase: Phrase) -> bool:
    """Whether a phrase is Chinese to be translated. Quoted text and authors' names are not."""
    is_free = not phrase.is_quoted and phrase.field_name != "author"
    return is_free and bool(CHINESE.search("".join(phrase.words)))


def _is_stray(query: Query) -> bool:
    is_lone = isinstance(query, Phrase) and len(query.words) == 1 and _is_chinese(query)
    return is_lone and wanted_phrases(query)[0].words not in NEGATIONS


def _says_nothing(query: Query, glossary: Glossary) -> bool:
    if not isinstance(query, Phrase) or query.field_name or not _is_chinese(query):
        return False
    return all(piece.is_empty for piece in split(query.words, glossary))


def _with_negations_joined(parts: tuple[Query, ...], glossary: Glossary) -> Iterator[Query]:
    """The parts, with a negation before a space joined to the word that follows: "无需 GPU"."""
    rest = list(reversed(parts))
    while rest:
        part = rest.pop()
        if (
            isinstance(part, Phrase)
            and _is_chinese(part)
            and rest
            and isinstance(following := rest[-1], Phrase)
            and following.field_name in ("", part.field_name)
            and any(piece.is_negation for piece in _telling(split(part.words, glossary))[-1:])
        ):
            rest.pop()
            part = Phrase(part.words + following.words, part.field_name, following.ending)
        yield part


def _telling(pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if not piece.is_empty]


def _in_terms(phrase: Phrase, glossary: Glossary) -> Query:
    pieces = split(phrase.words, glossary)
    # A word such as 问题 says nothing in a sentence, but is meant if it is all there is.
    rest = _telling(pieces) or [Piece(phrase.words, glossary.english_for(phrase.words))]
    is_known = any(piece.english or not piece.is_chinese for piece in rest)
    is_sentence = any(piece.is_empty and len(piece.words) > 1 for piece in pieces)
    is_parted = any(piece.words == ("的",) for piece in pieces[1:-1])  # which no name is
    if not (is_known or is_sentence or is_parted) or rest == [Piece(phrase.words, [])]:
        return phrase  # such as a person's name
    parts: list[Query] = []
    while rest:
        piece = rest.pop(0)
        if piece.is_negation and rest and not rest[0].is_negation:
            parts.append(_negated(piece, rest.pop(0), phrase.field_name))
            continue
        ending = phrase.ending if piece is pieces[-1] else "whole"
        itself = Phrase(piece.words, phrase.field_name, ending)
        # No Chinese paper has a sentence as it was typed, but it may have the terms.
        names = (*_phrases(piece.english, phrase.field_name), *[itself] * is_sentence)
        parts.append(Meaning(names, itself, tuple(piece.english)) if piece.english else itself)
    return Translation((phrase, And(tuple(parts))))


def _negated(negating: Piece, piece: Piece, field_name: str) -> Query:
    """A negation and the piece after it as one term, which the piece alone never matches."""
    negation, itself = NEGATIONS[negating.words], Phrase(negating.words + piece.words, field_name)
    names = piece.english if piece.is_chinese else list(piece.words)
    if not names:
        return itself
    english = negation.of(names)
    phrases = _phrases([*english, *negation.fused(names)], field_name)
    # Related papers are sought by each word of the first name, and "non-convex" has "convex".
    in_order = (itself, *phrases) if negation.is_prefix else (*phrases, itself)
    return Meaning(in_order, itself, tuple(english))


def _phrases(names: list[str], field_name: str) -> list[Phrase]:
    return [Phrase(tuple(words(name)), field_name) for name in names]
