"""The people of a reference."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from reader.formats.fields.names import east_asian
from reader.formats.fields.names.parts import PARTICLES, are_initials
from reader.records.bylines import ET_AL

_NICKNAME = re.compile(r"\(.{0,99}?\)|[\"“].{0,99}?[\"”]")


class Name(NamedTuple):
    initials: str  # as in "J.-L. M.". An organisation has none, and a Chinese name is written whole
    family: str
    suffix: str = ""


class Byline(NamedTuple):
    names: tuple[Name, ...]
    is_cut_short: bool  # the source ended with "et al."

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def is_plural(self) -> bool:
        return len(self.names) > 1 or self.is_cut_short


def byline_of(people: Iterable[tuple[str, str, str]]) -> Byline:
    """From each person's given name, family name and suffix."""
    names = [_name(*parts) for parts in people]
    named = tuple(name for name in names if name.family != ET_AL)
    return Byline(named, len(named) < len(names))


def _name(given: str, family: str, suffix: str) -> Name:
    if given and east_asian.is_family_first(given, family):
        return Name("", family + given)
    words = re.findall(r"(?:[^\s.]|\.-)+", unicodedata.normalize("NFC", _NICKNAME.sub(" ", given)))
    return Name(" ".join(filter(None, map(_initials, words))), family, suffix)


def _initials(word: str) -> str:
    if word in PARTICLES:
        return word
    if are_initials(word) and word.isalpha() and len(word) < 3:  # "JK"
        return " ".join(f"{letter}." for letter in word)
    first, *others = [*re.findall(r"(?:^|[-‐])\W*([^\W\d_])", word)] or [""]
    # What follows the hyphen in "Masa-aki" is no name of its own.
    return "-".join(f"{each}." for each in (first.upper(), *filter(str.isupper, others)) if each)
