"""The characters of a PDF as the words that were meant: hyphens, ligatures and accents."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

SOFT_HYPHEN = "\xad"  # stands for a hyphen that is there only because a line ends

_BROKEN = re.compile(rf"(?<![^\W_])([^\W_]{{0,60}}+){SOFT_HYPHEN}(?=([^\W_]{{0,60}}))")
_COMPOUND = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
# TeX draws an accent as a character of its own, before its letter.
ACCENTS = {accent: unicodedata.normalize("NFKD", accent)[-1] for accent in "¨´˜˘˙˚¸˝˛"}
ACCENTS |= {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"}
_ACCENTED = re.compile(rf"([{''.join(ACCENTS).replace('`', '')}]|(?<=\w)`)([a-zA-Zı])")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
# Where TeX's fonts keep their ligatures. Some files do not say what those stand for.
_UNNAMED_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ", strict=True))
_UNNAMED_LIGATURE = re.compile("[\x1b-\x1f](?=[a-z]{2})|(?<=[a-z]{2})[\x1b-\x1f]")
_UNPRINTABLE = re.compile(f"[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff{SOFT_HYPHEN}]")
_LIKE = {"ı": "i", "’": "'", "‘": "'", "“": '"', "”": '"', **dict.fromkeys("‐‑–—−", "-")}
_CONTEXT = 16  # characters, so that a short phrase is found across a broken word
_FIRST_WORDS = 6  # by which a sentence is found, if a footnote or a page breaks it
_SHORTEST_PART = 4  # a shorter end of a word, such as "ing" or "able", proves nothing


def with_ligatures(text: str) -> str:
    """Put ligatures for TeX's codes of them. Each character keeps its index."""
    return _UNNAMED_LIGATURE.sub(lambda found: _UNNAMED_LIGATURES[found[0]], text)


def clean(text: str) -> str:
    """The text as someone would have typed it: ligatures split, accents joined, controls gone."""
    if not text.isascii() or "`" in text:
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _ACCENTED.sub(_composed, text)
    return _UNPRINTABLE.sub("", text)


def _composed(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[2].replace("ı", "i") + ACCENTS[found[1]])
    return letter if len(letter) == 1 else found[0]


class Hyphens:
    """Tells "algo-rithm" from "score-based" at the end of a line, by the rest of the text."""

    def __init__(self, text: str) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        text = re.sub(rf"{SOFT_HYPHEN}[^\W_]*", " ", _BROKEN.sub(SOFT_HYPHEN, text))
        for compound, count in Counter(_COMPOUND.findall(text.lower())).items():
            parts = compound.split("-")
            for part in parts:
                self._words[part] += count
            for pair in pairwise(parts):
                self._pairs[pair] += count
        self._openings = {left for left, _ in self._pairs}
        self._endings = {right for _, right in self._pairs}

    def mended(self, text: str) -> str:
        """The text with each line-end hyphen made hard if it belongs to its word. Indexes stay."""

        def decided(found: re.Match[str]) -> str:
            return found[1] + ("-" if self._belongs(found) else SOFT_HYPHEN)

        return _BROKEN.sub(decided, text) if SOFT_HYPHEN in text else text

    def respellings(self, text: str) -> str:
        """Each word that a line's end breaks, in the other spelling and with the words around it.

        A word that the text has whole elsewhere, and never with a hyphen, leaves no doubt.
        """
        others = []
        for found in _BROKEN.finditer(text) if SOFT_HYPHEN in text else ():
            first, second = found[1].lower(), found[2].lower()
            if first and second and (self._pairs[first, second] or not self._words[first + second]):
                start, end = found.start(), found.end(2)
                before = text[max(start - _CONTEXT, 0) : start].partition(" ")[2]
                after = text[end : end + _CONTEXT].rpartition(" ")[0]
                joint = "" if self._belongs(found) else "-"
                others.append(f"{before}{found[1]}{joint}{found[2]}{after}")
        return " … ".join(others)

    def _belongs(self, found: re.Match[str]) -> bool:
        text, start, end = found.string, found.start(), found.end(2)
        in_compound = "-" in (text[start - 1 : start], text[end : end + 1])
        return self._is_hard(found[1], found[2], in_compound)

    def _is_hard(self, left: str, right: str, in_compound: bool) -> bool:
        first, second = left.lower(), right.lower()
        joined, hyphenated = self._words[first + second], self._pairs[first, second]
        if joined or hyphenated or not right:
            return hyphenated > joined
        if len(left) < 2 or not (left + right).isalpha() or left.isupper() != right[0].isupper():
            return True
        if in_compound:  # TeX breaks those only at their own hyphens
            return first in self._words or second in self._words
        if len(second) < _SHORTEST_PART or second not in self._words:
            return False
        is_word = len(first) >= _SHORTEST_PART and first in self._words
        return is_word or second in self._endings or (len(first) > 2 and first in self._openings)


@lru_cache(maxsize=4096)
def _folded(character: str) -> str:
    if character in ACCENTS or _UNPRINTABLE.match(character):
        return ""
    parts = unicodedata.normalize("NFKD", _LIKE.get(character, character)).casefold()
    return "".join(part for part in parts if not unicodedata.combining(part))


def fold(text: str) -> str:
    """The text without case, accents, ligatures and soft hyphens."""
    return "".join(map(_folded, text))


def occurrences(sought: str, text: str) -> Iterator[tuple[int, int]]:
    """The spans at which some words occur. A space, a hyphen and a line break count as alike."""
    words = re.findall(r"[^\s-]+", fold(sought))
    if not words:
        return
    pieces = list(map(_folded, text))
    origins = [place for place, piece in enumerate(pieces) for _ in piece]
    pattern = r"[\s-]*".join("-?".join(map(re.escape, word)) for word in words)
    for found in re.finditer(pattern, "".join(pieces)):
        yield origins[found.start()], origins[found.end() - 1] + 1


def place_of(sentence: str, text: str) -> tuple[int, int] | None:
    """The span of as much of a sentence as stands together in a page's text."""
    words = sentence.replace("…", " ").split()
    tries = map(" ".join, (words, words[:_FIRST_WORDS], words[-_FIRST_WORDS:]))
    return next((span for each in tries for span in occurrences(each, text)), None)
