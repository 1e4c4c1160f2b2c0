"""Correct words that are neither in the library nor English, from the library's vocabulary."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from reader.search.grammar import GRAMMAR
from reader.search.query import CITATION_FIELDS, FIELD_VALUES, Phrase, Query, UnknownFlag, wanted
from reader.search.questions import is_grammar, is_sentence
from reader.search.words import fold, spelt, words
from reader.system import Message

Vocabularies = Callable[[int, int], Iterable[tuple[list[str], NDArray[np.uint32]]]]

STRAY_MATCHES = 3  # so few may be chance, and do not prove a word right
_SHORTEST = 4
_SHORTEST_WITH_TWO_TYPOS = 7
_LONG_WORD = 10  # which may have two typos even in a sentence
_LONGEST = 38
_LONGEST_ACRONYM = 6
_MOST_WORDS = 6  # more unknown words than this are not typos
_MOST_WORDS_TYPED = 30  # a longer query was pasted, and its rare words are meant
_MOST_CANDIDATES = 20
_MOST_COMPLETIONS = 2_000  # the commonest words of a segment
_COMMON = 20  # papers
_TYPO_ODDS = 500  # a word must be this much commoner to make up for one more typo
# Scholars coin words with these, such as "multisite" and "unscalable".
_PREFIX = re.compile("^(?:anti|bio|geo|hyper|micro|multi|nano|neuro|non|post|pre|sub|un)(?=.{4})")
_BRITISH = re.compile("(?<=..o)u(?=r)|[ao](?=e[^s])")  # the list spells "tumor" and "ischemic"


def corrected(
    text: str, query: Query, papers_with: Callable[[Phrase], int], vocabularies: Vocabularies
) -> str:
    """The query's text with its misspelt words replaced, or "" if there are none."""
    if len(text.split()) > _MOST_WORDS_TYPED:
        return ""
    unknown: list[tuple[tuple[int, int], Phrase]] = []
    for phrase in wanted(query):
        if is_grammar(phrase) or not (
            isinstance(phrase, Phrase) and _is_unknown(phrase, papers_with)
        ):
            continue
        for number, place in enumerate(phrase.places):
            word = phrase.words[number]
            ending = phrase.ending if number == len(phrase.words) - 1 else "whole"
            if _is_acronym(text[slice(*place)]):
                continue
            if ending != "prefix" and word.isalpha() and _SHORTEST <= len(word) <= _LONGEST:
                alone = Phrase((word,), phrase.field_name, ending)
                unfinished = ending == "either"
                if _is_unknown(alone, papers_with) and not _is_english(word, unfinished=unfinished):
                    unknown.append((place, alone))
        if len(unknown) > _MOST_WORDS:
            return ""
    mended, is_prose = text, bool(unknown) and is_sentence(text)
    for (start, end), alone in reversed(unknown):
        to_beat = _TYPO_ODDS * papers_with(alone)
        for candidate, typos in _likeliest(alone.words[0], alone.ending == "either", vocabularies):
            papers = papers_with(Phrase((candidate,), alone.field_name))
            if is_prose and not _fits(candidate, typos, text, (start, end), papers_with):
                continue
            if papers > to_beat and _is_credible(alone, candidate, typos, papers_with):
                mended = mended[:start] + spelt(candidate) + mended[end:]
                break
    return mended if mended != text else ""


def _fits(
    candidate: str,
    typos: int,
    text: str,
    place: tuple[int, int],
    papers_with: Callable[[Phrase], int],
) -> bool:
    """Whether a sentence's word is a slip for a subject of titles, or for part of a known phrase.

    Sentences are full of names and new terms, and some word of the library is close to each.
    """
    before, typed, after = text[: place[0]], text[slice(*place)], text[place[1] :]
    is_close = typos == 1 or (len(typed) >= _LONG_WORD and typed[:2] == candidate[:2])
    if not (is_close and typed[1:].islower()):
        return False
    pairs = [(word, candidate) for word in words(before)[-1:]]
    pairs += [(candidate, word) for word in words(after)[:1]]
    signs = [Phrase(pair) for pair in pairs if GRAMMAR.isdisjoint(pair)]
    signs += [Phrase((candidate,), "title")] * typed.islower()
    return any(papers_with(sign) > STRAY_MATCHES for sign in signs)


def _is_acronym(typed: str) -> bool:
    """Whether a word is like "ADHD" or "mRNA". Any few letters are one typo from some word."""
    return len(typed) <= _LONGEST_ACRONYM and typed[1:] != typed[1:].lower()


def flag_meant(unknown: UnknownFlag, most_typos: int) -> str:
    """The `is:` or `has:` flag that is closest to a mistyped one, or "" if none is close."""
    from rapidfuzz.distance import OSA

    field_name, _, typed = unknown.name.lower().partition(":")
    typos, _, flag = min(
        (OSA.distance(typed, value), name != field_name, f"{name}:{value}")
        for name, values in FIELD_VALUES.items()
        for value in values
    )
    return flag if typos <= min(most_typos, len(typed) // 3) else ""


def unknown_flag_message(unknown: UnknownFlag) -> Message:
    typed = unknown.name[:_LONGEST]
    if (parted := unknown.name.partition(":"))[0] in CITATION_FIELDS:
        return Message("No paper has the citation key “{key}”.", key=parted[2][:200])
    if meant := flag_meant(unknown, most_typos=3):
        return Message("There is no {typed}. Did you mean {meant}?", typed=typed, meant=meant)
    name = typed.partition(":")[0]
    known = ", ".join(f"{name}:{value}" for value in FIELD_VALUES[name])
    return Message("There is no {typed}. Choose from {known}.", typed=typed, known=known)


def _is_unknown(phrase: Phrase, papers_with: Callable[[Phrase], int]) -> bool:
    """Whether no paper has the phrase, except by its stem alone: "difusion" finds "DiFuse"."""
    found = papers_with(phrase)
    if not 0 < found <= STRAY_MATCHES:
        return not found
    return not papers_with(Phrase(phrase.words, phrase.field_name, "prefix"))


def _is_credible(
    typed: Phrase, candidate: str, typos: int, papers_with: Callable[[Phrase], int]
) -> bool:
    """Whether to offer a correction. Names and rare words must be very close, as one always is."""
    word, papers = typed.words[0], papers_with(Phrase((candidate,), typed.field_name))
    starts_alike = word[0] == candidate[0] or word[1::-1] == candidate[:2]
    is_name = (
        typed.field_name in ("", "author")
        and 2 * papers_with(Phrase((candidate,), "author")) > papers
    )
    if not is_name and papers >= _COMMON:
        return True
    if not is_name and _is_english(candidate):
        return typos == 1 or starts_alike
    return typos == 1 and starts_alike and (len(word) > _SHORTEST or bool(typed.field_name))


def _likeliest(word: str, unfinished: bool, vocabularies: Vocabularies) -> list[tuple[str, int]]:
    """The words that may be meant, each with its edit distance. Close and common ones lead."""
    most = 2 if len(word) >= _SHORTEST_WITH_TWO_TYPOS else 1
    typos: dict[str, int] = {}
    totals: Counter[str] = Counter()
    for known, counts in vocabularies(
        len(word) - most, _LONGEST if unfinished else len(word) + most
    ):
        close = _close(word, known, most)
        if unfinished:  # "difus" is one typo from the start of "diffusion"
            common = counts.argsort(kind="stable")[-_MOST_COMPLETIONS:].tolist()
            for length in range(len(word) - 1, len(word) + 2):
                starts = [known[number][:length] for number in common]
                close |= {common[number]: 1 for number in _close(word, starts, 1)}
        for number, distance in close.items():
            if (candidate := known[number]).isalpha():
                typos[candidate] = min(distance, typos.get(candidate, most))
                totals[candidate] += int(counts[number])
    ranked = sorted(typos, key=lambda w: (_TYPO_ODDS ** typos[w] / totals[w], w))
    return [(candidate, typos[candidate]) for candidate in ranked[:_MOST_CANDIDATES]]


def _close(word: str, known: list[str], most: int) -> dict[int, int]:
    """The edit distance of each known word that is within `most` typos, by its index."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=None)
    return {number: int(distance) for _, distance, number in found}


@cache
def _dictionary() -> str:
    """The dictionary as one text, which takes a tenth of a set's memory and finds prefixes too."""
    from spellchecker import SpellChecker

    known = SpellChecker(language="en")
    return "\n".join(["", *(word if word.isascii() else fold(word) for word in known), ""])


def _is_english(folded_word: str, *, unfinished: bool = False) -> bool:
    """Tells a real word that the library lacks from a typo."""
    word = spelt(folded_word)
    forms = {word, _PREFIX.sub("", word), re.sub(r"(?<=[^sy])s$", "", word), _BRITISH.sub("", word)}
    sought = [f"\n{word}"] * unfinished + [f"\n{form}\n" for form in forms]
    return any(each in _dictionary() for each in sought)
