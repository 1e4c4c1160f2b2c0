"""What a word is, for the index, the query and the marker alike.

A change here must raise `seal.FORMAT`, and `array_file.FORMAT` in `discover`.
"""

import re
import threading
import unicodedata
from functools import cache, lru_cache

from reader.records.paper import CHINESE

_GREEK_NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower() for letter in "αβγδεζηθικμνξοπρστυφχψω"
} | {"λ": "lambda"}  # which Unicode spells "lamda"
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Greek letters are symbols here, and Thai, kana, Chinese and Korean put no space after a word.
# Each of their characters counts as a word, and a run of them is searched as a phrase.
_SINGLE = (
    "α-ω\u0e01-\u0e30\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
)
_WORD = rf"""
    [^\W\d{_SINGLE}]{{3,}}            # "gpt2" is "gpt" and "2"
    | (?!(?<=\w')s\b) [^\W{_SINGLE}]+  # "3d" and "t5" are whole; a possessive is left out
    | [{_SINGLE}]
    | (?<=\w)\+\+ | (?<=\b[a-z])\#     # "C++" and "C#" are not just "C"
    """
# Narrow, so that "precise" keeps the stem of "precision", and "expertise" stays off "expert".
_BRITISH_S = re.compile(
    r"s(?:(?<=\w\w[dlmnrst]is)(?<!ertis)|(?<=alys))"
    r"(?=(?:e[drs]?|ers|ing(?:ly)?|ation(?:s|al)?|able|ability)$)"
)
_BRITISH_OUR = re.compile("(behavi|col|endeav|fav|flav|harb|hon|hum|lab|neighb|rig|rum|tum|vap)our")
# The stemmer keeps an "s" that no vowel comes before. Where a word cannot be pronounced, as
# "llms" or "gpus", it is a plural. Elsewhere only case tells "GPs" from "GPS" and "GAs" from "gas",
# so that "s" is folded to a letter of its own.
PLURAL_S = "ʂ"
_PLURAL_BY_CASE = re.compile(r"s(?<=\w[A-Z]s)\b")
_PLURAL_BY_SHAPE = re.compile(r"[^\W\daeiouy]{2,}[^\W\dsy]s", re.ASCII)
_SINGULARS = frozenset(("chris", "https", "mcts", "plus", "this", "thus"))
_POSSESSIVE = re.compile(r"'(?<=\w')s\b")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# Blanks the bytes that can neither be in a word nor change the word beside them.
BLANK_PUNCTUATION = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) in "'+#_" else 32 for code in range(256)
)
_local = threading.local()


@cache
def _word_pattern() -> re.Pattern[str]:
    """The pattern of a word, compiled on first use, as its wide ranges would slow a launch."""
    return re.compile(_WORD, re.VERBOSE)


@lru_cache(maxsize=16384)
def _fold_character(character: str) -> str:
    if character in "’ʼ":
        return "'"
    category = unicodedata.category(character)
    if category == "Cf":  # soft hyphens and joiners
        return ""
    if category[0] not in "LNM":
        return {"＋": "+", "＃": "#"}.get(character, " ")
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    bare = "".join(part for part in parts if not unicodedata.category(part).startswith("M"))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _fold_run(run: re.Match[str]) -> str:
    return "".join(map(_fold_character, run[0]))


def fold(text: str) -> str:
    """The text without case and accents."""
    if not text.isascii():
        text = _NOT_ASCII.sub(_fold_run, text)
    return text.lower().replace("_", " ")


def words(text: str) -> list[str]:
    """The folded words of a text."""
    return _split(fold(_PLURAL_BY_CASE.sub(PLURAL_S, text)))


def as_plural(word: str) -> str:
    """A word as an abbreviation's plural: for "gps", what "GPs" is folded to. "" if it is none."""
    return word[:-1] + PLURAL_S if word.endswith("s") and len(word) > 2 else ""


def spelt(word: str) -> str:
    return word.replace(PLURAL_S, "s")


def joined(folded_words: tuple[str, ...]) -> str:
    """Folded words as text again, with no spaces in Chinese."""
    return spelt(("" if CHINESE.search("".join(folded_words)) else " ").join(folded_words))


def _split(folded: str) -> list[str]:
    found = []
    # Most chunks are one plain word, and splitting is much faster than the pattern.
    for chunk in folded.encode().translate(BLANK_PUNCTUATION).decode().split():
        if chunk.isalpha() and chunk.isascii():
            found.append(chunk)
        else:
            found += _word_pattern().findall(chunk)
    return found


def located_words(text: str) -> list[tuple[str, int, int]]:
    """The folded words of a text, each with its start and end in the text."""
    if text.isascii() and text.isalpha() and text.islower():  # as most words of queries are
        return [(text, 0, len(text))]
    folded, found, end = fold(_PLURAL_BY_CASE.sub(PLURAL_S, text)), [], 0
    rest = _POSSESSIVE.sub("' ", folded)  # the only letters that are in no word
    for word in _split(folded):
        start = rest.find(word, end)
        end = start + len(word)
        found.append((word, start, end))
    odd = "" if text.isascii() else "".join(_NOT_ASCII.findall(text))
    if all(len(_fold_character(character)) == 1 for character in odd):
        return found
    origins = [place for place, character in enumerate(text) for _ in fold(character)]
    origins.append(len(text))
    return [
        (word, origins[start], max(origins[end], origins[end - 1] + 1))
        for word, start, end in found
    ]


def american(word: str) -> str:
    """A word as the stemmer needs it: American, a Greek letter named, an abbreviation singular."""
    last = word[-1:]
    if last == PLURAL_S or (
        last == "s" and _PLURAL_BY_SHAPE.fullmatch(word) and word not in _SINGULARS
    ):
        word = word[:-1]
    if "is" in word or "ys" in word or "our" in word:  # spares most words the patterns
        return _BRITISH_OUR.sub(r"\1or", _BRITISH_S.sub("z", word))
    return _GREEK_NAMES.get(word, word)


def stems(folded_words: list[str]) -> list[str]:
    if not hasattr(_local, "stemmer"):
        import snowballstemmer

        _local.stemmer = snowballstemmer.stemmer("english")  # not safe to share between threads
        _local.stemmer.maxCacheSize = 0  # each word comes once, so a cache would only cost time
    found: list[str] = _local.stemmer.stemWords(list(map(american, folded_words)))
    return found


@lru_cache(maxsize=256)  # each segment asks for the same word
def stem(word: str) -> str:
    return stems([word])[0]
