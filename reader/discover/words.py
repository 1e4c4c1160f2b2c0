"""Text as hashed words, and as the terms that papers are compared by.

A change here must raise `array_file.FORMAT`.
"""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reader.search.grammar import GRAMMAR
from reader.search.words import fold, stem

Keys = NDArray[np.uint32]

_MIXER = 0x9E3779B1  # odd, and with its bits spread evenly

# Chinese and Japanese put no space after a word, so each of their characters counts as one.
_UNSPACED = "\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_TOKEN = re.compile(
    rf"""
    https?://[!-~]+ | \(cid:[0-9]+\)  # links, and glyphs that were lost in copying from a PDF
    | (?:[^\W_{_UNSPACED}]+[\u0300-\u036f]*)+
    | [^ \-‐‑]                       # any sign but a space or a hyphen ends a phrase
    """,
    re.VERBOSE,
)


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_GRAMMAR = GRAMMAR | {"abstract", "unavailable"}  # which stands for a missing abstract
# These say something about a paper's kind, but nothing that a person would call its subject.
_FILLER = _listed(
    """ability able accurate achieve actual additional address advance aim allow analysis analyze
    application apply approach art available based baseline benchmark best better case challenge
    clear clearly code common commonly compare comprehensive conduct consider consistently costly
    crucial current demonstrate develop different earlier easy effective effectiveness efficient
    empirical enable enhance establish exist existing experiment experimental explore extensive
    extra far finally find first five focus four framework fully give given goal good help high
    highly identify important improve improvement include increasingly insight introduce investigate
    issue key known largely lead leverage like limitation little main mainly make method need new
    novel novo number numerous observe obtain offer old one outperform paper particular particularly
    perform performance possible potential practical present previous prior problem promising
    propose prove provide range recent recently remain require research result rethinking reveal
    revisiting set setting show shown significant significantly simple simply specifically state
    strong study substantial suggest superior take task technique three two type typically
    understanding use used using usual usually utilize various way widely work yield"""
)


class Word(NamedTuple):
    code: int  # the hash of its stem, or 0 for punctuation, numbers and function words
    start: int
    end: int


class Terms(NamedTuple):
    """A key for each occurrence of a term."""

    subject: Keys  # the stems of topical words, alone and in pairs
    wording: Keys  # every word and pair of words, as they are written


@lru_cache(maxsize=2**17)
def _codes(token: str) -> int:
    """A word's two hashes: as written in the upper 32 bits, and of its stem in the lower.

    The lowest bit is set if the word is topical.
    """
    folded = fold(token)
    if not folded.isalnum():
        return 0
    written = zlib.crc32(folded.encode()) << 32
    if folded in _GRAMMAR or folded.isdigit() or (len(folded) == 1 and not is_unspaced(token)):
        return written
    if len(folded) > 2 and folded.endswith("s"):
        is_acronym = token[-2:].istitle() or not set(folded) & set("aeiouy")
        folded = folded[:-1] if is_acronym else folded  # the stemmer would leave "LLMs" as it is
    root = stem(folded)
    return written | zlib.crc32(root.encode()) & ~1 | (root not in _filler_stems())


def code_of(token: str) -> int:
    return _codes(token) % 2**32


def is_unspaced(text: str) -> bool:
    return _UNSPACED_CHARACTER.match(text) is not None


@lru_cache(maxsize=1)
def _filler_stems() -> frozenset[str]:
    return frozenset(map(stem, _FILLER))


def is_topical(code: int) -> bool:
    """Whether a word could name a subject by itself."""
    return code % 2 == 1


def located(text: str) -> list[Word]:
    return [Word(code_of(match[0]), *match.span()) for match in _TOKEN.finditer(text)]


def repeats(one: str, other: str) -> bool:
    """Whether two phrases overlap: "LLMs" and "language models", or "private" and "privacy"."""
    short, long = sorted((one, other), key=len)
    short_parts, parts = (each.lower().replace("-", " ").split() for each in (short, long))
    initials = "".join(part[0] for part in parts).upper()
    same_start = {part[:5] for part in parts} & {part[:5] for part in short_parts}
    return bool(same_start) or (len(parts) > 1 and initials in short)


def pair_key(first: int, second: int) -> int:
    return (first * _MIXER + second) % 2**32


def terms(heading: str, abstract: str) -> Terms:
    """The terms of a paper. Its heading counts twice towards the subject."""
    head = _TOKEN.findall(heading + "\n")
    codes = np.array(list(map(_codes, head + _TOKEN.findall(abstract))), np.uint64)
    stems, written = codes.astype(np.uint32), (codes >> np.uint64(32)).astype(np.uint32)
    stems = np.concatenate([stems[: len(head)], stems])
    topical = stems % 2 == 1
    subject_pairs = _are_neighbours(stems > 0) & (topical[:-1] | topical[1:])
    return Terms(
        np.concatenate([stems[topical], _pair_keys(stems)[subject_pairs]]),
        np.concatenate([written[written > 0], _pair_keys(written)[_are_neighbours(written > 0)]]),
    )


def _pair_keys(codes: Keys) -> Keys:
    return codes[:-1] * np.uint32(_MIXER) + codes[1:]


def _are_neighbours(present: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return present[:-1] & present[1:]
