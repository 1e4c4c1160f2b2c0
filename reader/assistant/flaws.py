"""Telling a translation from what weak models send instead: an echo, a loop, or half of one."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from reader.assistant.client import CUT_OFF, LOOPED, RAN_ON
from reader.assistant.names import pattern_of
from reader.assistant.sentences import PLACEHOLDER
from reader.records.paper import CHINESE
from reader.search.words import words
from reader.system import Message

ECHOED = Message("The model only repeated the text.")
RECITED = Message("The model only repeated its instructions.")
OTHER_LANGUAGE = Message("The model did not write in the language that was asked for.")
LOST_FORMULA = Message("The model lost or changed a formula or an address.")
LOST_NAME = Message("The model lost or changed a name.")

_LOOP = re.compile(r"(.{1,60}?)\1{3,}|(.{10,300}?) ?\2")
_SHORTEST_LOOP = 8  # characters
_ENGLISH = frozenset(
    ("the", "of", "and", "that", "with", "this", "which", "are", "is", "for", "by")
)
_FEWEST_PAIRS = 6  # a shorter text may rightly keep most of itself
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")  # where a translation gives a term's English
_STOPS = tuple(".!?。！？．।۔؟")
_CLOSERS = "”’\"')]）」』》»"


def flaw_in(
    translation: str, source: str, names: Sequence[str], terms: Iterable[str], language: str
) -> str:
    """Why a sentence's translation cannot be shown, or "". `terms` were offered for its words."""
    # A formula's "=" is within its placeholder, so another comes from the list of terms.
    if "=" in translation or any("；" in senses and senses in translation for senses in terms):
        return RECITED
    if _loops(translation) and not _loops(source):
        return LOOPED
    given, written = prose_of(source, names), prose_of(translation, names)
    if _is_copy(given, prose_of(_BRACKETED.sub(" ", translation), names)) or set(written) <= set(
        given
    ):
        return ECHOED if translation else CUT_OFF
    if not _could_be_in(language, written):
        return OTHER_LANGUAGE
    length, expected = _width(translation), _width(source)
    if length > 2 * expected + 60:
        return RAN_ON
    is_open = _is_stopped(source) and not _is_stopped(translation)
    if expected >= 60 and length < expected * (0.5 if is_open else 0.2):
        return CUT_OFF
    if set(PLACEHOLDER.findall(translation)) != set(PLACEHOLDER.findall(source)):
        return LOST_FORMULA
    return "" if all(pattern_of(it).search(translation) for it in names) else LOST_NAME


def needs_translating(source: str, names: Sequence[str], language: str) -> bool:
    """False for a formula or a name alone, and for Chinese that is to be Chinese."""
    prose = prose_of(source, names)
    chinese = sum(bool(CHINESE.match(word)) for word in prose)
    has_kana = re.search("[\u3041-\u30ff]", source)
    return bool(prose) and not ("Chinese" in language and 2 * chinese > len(prose) and not has_kana)


def prose_of(text: str, names: Sequence[str]) -> list[str]:
    for name in names:
        text = pattern_of(name).sub(" ", text)
    return [word for word in words(PLACEHOLDER.sub(" ", text)) if word.isalpha()]


def _is_copy(given: list[str], written: list[str]) -> bool:
    """Whether most of a sentence's pairs of words are still there, or all of a short one's."""
    pairs = set(pairwise(given))
    kept = len(pairs & set(pairwise(written)))
    return 2 * kept > len(pairs) if len(pairs) >= _FEWEST_PAIRS else kept == len(pairs) > 1


def _loops(text: str) -> bool:
    runs = (found[0] for found in _LOOP.finditer(text))
    return any(len(run) >= _SHORTEST_LOOP and any(map(str.isalpha, run)) for run in runs)


def _could_be_in(language: str, written: list[str]) -> bool:
    """Only two things are known of any language: that it is not English, and Chinese's script."""
    chinese = sum(bool(CHINESE.match(word)) for word in written)
    if "Chinese" in language and chinese <= (len(written) - chinese) * (
        len(written) > _FEWEST_PAIRS
    ):
        return False
    english = [word for word in written if word in _ENGLISH]
    return "English" in language or len(set(english)) < 3 or 10 * len(english) < len(written)


def _width(text: str) -> int:
    """A Chinese character says about as much as three letters."""
    return sum(3 if east_asian_width(each) == "W" else 1 for each in text)


def _is_stopped(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)
