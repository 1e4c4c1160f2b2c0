"""Telling a translation from what models send instead: an echo, a loop, a refusal or a half."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from unicodedata import east_asian_width

from reader.assistant import numbers
from reader.assistant.client import CUT_OFF, LOOPED, RAN_ON
from reader.assistant.languages import SIMPLIFIED_CHINESE
from reader.assistant.names import pattern_of
from reader.assistant.verbatim import PLACEHOLDER
from reader.records.paper import CHINESE
from reader.search.words import words
from reader.system import Message

ECHOED = Message("The model only repeated the text.")
RECITED = Message("The model only repeated its instructions.")
CHATTED = Message("The model answered, and did not translate.")
OTHER_LANGUAGE = Message("The model did not write in the language that was asked for.")
LOST_FORMULA = Message("The model lost or changed a formula or an address.")
LOST_NAME = Message("The model lost or changed a name.")
LOST_NUMBER = Message("The model lost or changed a number.")

_LOOP = re.compile(r"(.{1,60}?)\1{3,}|(.{10,300}?) ?\2")
_SHORTEST_LOOP = 8  # characters
_TERM = re.compile(rf"= ?{CHINESE.pattern}")  # as the instruction lists them
# A paper says "we". A model that refuses, or talks of its task, says "I" and "you".
_CHAT = re.compile(
    r"抱歉|对不起|我(?:暂时|目前)?(?:无法|不能)|[帮为][你您]|请提供|翻译(?:成|以下|这|如下)"
    r"|\bI(?:['’]m| am) (?:sorry|unable)|\bI can(?:not|['’]t)"
)
_MAY_CHAT = re.compile(r"(?i:\b(?:you|your|sorry|please|translat\w+)\b)|\bI\b|我|您|翻译")
_ENGLISH = re.compile(r"the|of|and|that|with|this|which|are|is|for|by|we")
_NOT_IN_LATIN_LETTERS = re.compile("Chinese|Japanese|Korean|Russian")
_KANA = re.compile("[\u3041-\u30fa]")
_CAPITALISED = re.compile(r"(?<![A-Za-z])(?:[A-Z][A-Za-z]*|et al)(?![A-Za-z])")
_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")  # citations, and a term's English
_FEWEST_PAIRS = 6  # a shorter text may rightly keep most of itself
_MOST_WORDS_IN_A_LABEL = 4
_STOPS = tuple(".!?。！？．।۔؟")
_CLOSERS = "”’\"')]）」』》»"


def flaw_in(
    translation: str, source: str, names: Sequence[str], terms: Iterable[str], language: str
) -> str:
    """Why a sentence's translation cannot be shown, or "". `terms` were offered for its words."""
    if _TERM.search(translation) or any("；" in each and each in translation for each in terms):
        return RECITED
    if _loops(translation) and not _loops(source):
        return LOOPED
    if _is_echo(translation, source, names, language):
        return ECHOED if translation else CUT_OFF
    if _CHAT.search(translation) and not _MAY_CHAT.search(source):
        return CHATTED
    if not _could_be_in(language, translation):
        return OTHER_LANGUAGE
    length, expected = width(translation), width(source)
    if length > 2 * expected + 60:
        return RAN_ON
    is_open = is_stopped(source) and not (is_stopped(translation) or translation.endswith("}"))
    if expected >= 60 and length < expected * (0.75 if is_open else 0.2):
        return CUT_OFF
    if set(PLACEHOLDER.findall(translation)) != set(PLACEHOLDER.findall(source)):
        return LOST_FORMULA
    if not all(pattern_of(it).search(translation) for it in names):
        return LOST_NAME
    return "" if numbers.are_kept(source, translation) else LOST_NUMBER


def needs_translating(source: str, names: Sequence[str], language: str) -> bool:
    """False for a formula or a name alone, and for what is in the language already."""
    prose = _prose(source, names)
    if language == SIMPLIFIED_CHINESE and _is_chinese(prose):
        return False
    return bool(prose) and not (language == "English" and _is_english(prose))


def may_stay(source: str) -> bool:
    """Whether it is as short as "Code: {1}", which a good translation can leave as it is."""
    return len(_prose(source, ())) <= _MOST_WORDS_IN_A_LABEL


def width(text: str) -> int:
    """A Chinese character says about as much as three letters."""
    return sum(3 if east_asian_width(each) == "W" else 1 for each in text)


def is_stopped(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_STOPS)


def _prose(text: str, names: Sequence[str]) -> list[str]:
    for name in names:
        text = pattern_of(name).sub(" ", text)
    return [word for word in words(PLACEHOLDER.sub(" ", text)) if word.isalpha()]


def _ordinary_words(text: str) -> list[str]:
    """Without what a translation may rightly leave in English: proper names and brackets."""
    return _prose(_CAPITALISED.sub(" ", _BRACKETED.sub(" ", text)), ())


def _is_echo(translation: str, source: str, names: Sequence[str], language: str) -> bool:
    """Whether it has no new word, or still most of the pairs of words: all, of a short text."""
    if set(_prose(translation, names)) <= set(prose := _prose(source, names)):
        return True
    if "Chinese" in language and _is_chinese(prose):  # the two scripts share most characters
        return False
    given, written = map(_ordinary_words, (source, translation))
    if not is_stopped(source):  # a title, in which capitals mark no names
        given, written = (_prose(_BRACKETED.sub(" ", it), names) for it in (source, translation))
    pairs = set(pairwise(given))
    kept = len(pairs & set(pairwise(written)))
    return 2 * kept > len(pairs) if len(pairs) >= _FEWEST_PAIRS else kept == len(pairs) > 1


def _loops(text: str) -> bool:
    runs = (found[0] for found in _LOOP.finditer(text))
    return any(len(run) >= _SHORTEST_LOOP and any(map(str.isalpha, run)) for run in runs)


def _is_chinese(prose: list[str]) -> bool:
    count = sum(bool(CHINESE.match(word)) for word in prose)
    return 2 * count > len(prose) and not any(map(_KANA.match, prose))


def _is_english(prose: list[str]) -> bool:
    english = list(filter(_ENGLISH.fullmatch, prose))
    return len(set(english)) > 2 and 10 * len(english) >= len(prose)


def _could_be_in(language: str, translation: str) -> bool:
    """Of any language it is known that it is not English, and of a few that they are not Latin."""
    prose = _ordinary_words(translation) or _prose(translation, ())
    if "Chinese" in language:
        return _is_chinese(prose)
    if _NOT_IN_LATIN_LETTERS.search(language):
        return 2 * sum(map(str.isascii, prose)) < len(prose)
    return "English" in language or not _is_english(prose)
