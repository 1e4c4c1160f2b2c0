"""Titles that a list gives a little differently: an earlier version's, or with a slip."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from reader.formats.identifiers import letters

_WORD = re.compile(r"[^\W_]+|\+")
_TEX_COMMAND = re.compile(r"\\(?:math(?:cal|bb|bf|rm|sf|tt)|text(?:tt|bf|it|sc|rm)|emph)")
_MINOR = {"a", "an", "the", "of", "for", "with", "via", "by", "in", "on", "to", "and", "at", "from"}
_MINOR |= {"through", "using"}
_METHOD = re.compile(r"(\S+(?: \S+)?)\s?[:：]\s*(.+)")
_AFTERTHOUGHT = re.compile(r"\s*\([^()]{1,80}\)$")
_KEY_WORDS = 3
_SHORTEST_MISSPELT_WORD = 8
_LONGEST_TITLE = 400


class Wording(NamedTuple):
    method: str  # the name before a colon
    words: tuple[str, ...]  # the rest, without plurals


class Difference(NamedTuple):
    shared: int  # words
    added: int  # words that only one title has
    replaced: int  # words in whose place the other title has others


@lru_cache(maxsize=1024)
def wording_of(title: str) -> Wording:
    title = _AFTERTHOUGHT.sub("", _TEX_COMMAND.sub("", title[:_LONGEST_TITLE]))
    named = _METHOD.fullmatch(title)
    method, rest = (named[1], named[2]) if named else ("", title)
    words = (letters(word).removesuffix("s") or word for word in _WORD.findall(rest))
    return Wording(letters(method.replace("+", "plus")), tuple(words))


def near_keys(title: str) -> set[str]:
    """Keys for a title's method, start and end, one of which a slightly other title shares."""
    method, words = wording_of(title)
    telling = [word for word in words if word not in _MINOR]
    ends = (telling[:_KEY_WORDS], telling[-_KEY_WORDS:]) if len(telling) >= _KEY_WORDS else ()
    return {f"near:{key}" for key in (method, *map(" ".join, ends)) if key}


def shared_opening(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    """How many words two titles share at their start."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def difference(first: tuple[str, ...], second: tuple[str, ...]) -> Difference:
    """Count two titles' words. Minor words, spacing, abbreviations and typos are no difference."""
    shared = added = replaced = 0
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        ours, theirs = first[start:end], second[other_start:other_end]
        counts = [sum(word not in _MINOR for word in each) for each in (ours, theirs)]
        if _say_the_same(ours, theirs):
            shared += min(counts)
        elif min(counts):
            replaced += max(counts)
        else:
            added += max(counts)
    return Difference(shared, added, replaced)


def _say_the_same(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    from rapidfuzz.distance import DamerauLevenshtein

    fewer, more = sorted((first, second), key=len)
    short, long = ("".join(w for w in each if w not in _MINOR) for each in (fewer, more))
    if short == long:
        return True
    while more and more[0] in _MINOR:
        more = more[1:]
    initials = ("".join(w[0] for w in more), "".join(w[0] for w in more if w not in _MINOR))
    if len(short) > 1 and short in initials:
        return True
    is_word = len(short) >= _SHORTEST_MISSPELT_WORD and (short + long).isalpha()
    # "Symmetric" and "asymmetric" are no slip.
    return is_word and short[0] == long[:1] and DamerauLevenshtein.distance(short, long) == 1
