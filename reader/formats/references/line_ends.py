"""Joins two lines of one entry, mending the word or the address that the line's end broke."""

import re
from functools import cache

from reader.formats.files.abstract_pages import unwrapped
from reader.formats.references.pointers import pointers_in

_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40})[-‐]$")
_PREFIXES = ("self", "non", "semi")
_OPEN_ADDRESS = re.compile(
    r"(?:https?:/{0,2}|www\.|(?:doi:? ?|doi\.org/)10\.\d{0,9}|/abs/|doi\.org/)$", re.I
)
_LAST_ADDRESS = re.compile(r"(?:https?://|www\.|\b10\.\d{4,9}/|arXiv:|abs/)[!-~]*$")
_PART_OF_AN_ADDRESS = re.compile(r"(?=\S*[\d/=_%]|[a-z.-]+\.?$|\w+\.\w)[\w/.?#%(-][!-~]*(?:$| )")


def breaks_address(line: str, following: str) -> bool:
    """Whether a line ends within a DOI or link."""
    line, first = line[-300:], following.partition(" ")[0]
    if _OPEN_ADDRESS.search(line) and not re.match(r"https?:|doi:", first):
        return line[-1] == "/" or not re.match(r"10\.\d{4,9}/", first)
    if not (_LAST_ADDRESS.search(line) and _PART_OF_AN_ADDRESS.match(following)):
        return False
    if (
        re.match(r"\d{1,3}[.)](?: |$)|\(\d{1,4}\)[ .]|\d{4}[a-z]?\.(?: |$)", following)
        and line[-1] not in "/-"
    ):
        return line[-1] == "." and line[-2].isdigit() and first == following
    if re.search(r"://(?:[\w.-]+\.|www\.[\w-]+)$", line) and not re.match(
        r"https?:|doi:|10\.", first
    ):
        return True
    pointer = next(pointers_in(first), None)
    if pointer and pointer.start == 0 and pointer.record:
        return False
    return line[-1] in "/-_=.?&" or first[0] in "/.-_"


def joined(line: str, following: str) -> str:
    if breaks_address(line, following):
        return line + following
    if _breaks_word(line[-50:], following):
        return line[:-1] + following
    if re.search(r"\d[–—]$", line[-2:]):
        return line + following
    return unwrapped([line, following])


def _breaks_word(line: str, following: str) -> bool:
    """Tells "algo-rithm" from "score-based", at a line's end."""
    first, second = _BROKEN_WORD.search(line), re.match(r"[^\W\d_]+", following)
    if not (first and second) or len(first[1]) < 2:
        return False
    left, right, after = first[1], second[0], following[second.end() :][:1]
    if not right.islower() or left.isupper():
        return right.isupper() and left[-1].isupper() and not left.isupper()  # as in "SciB-ERT"
    if right == "and" or left.lower() in _PREFIXES:
        return False
    words, is_name, left = english(), left.istitle() and after in (",", "."), left.lower()
    if is_name or left + right in words or left not in words or right not in words:
        return True
    return len(right) < 4 and "-" not in (after, line[: first.start()][-1:])


@cache
def english() -> frozenset[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en"))
