"""Whether two names may be one person's. A shared family name is not enough."""

import re
from functools import lru_cache
from typing import NamedTuple

from reader.formats.identifiers import letters
from reader.records.paper import CHINESE

_PART = re.compile(r"[^\s.,\-‐‑–]+")
_NOT_NAMES = ("jr", "sr", "dr", "prof", "the", "et", "al", "others")
_UNDECOMPOSED = str.maketrans({"ł": "l", "ø": "o", "æ": "a", "œ": "o", "đ": "d", "ı": "i"})
_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:iang|iong|uang|ang|eng|ing|ong|iao|ian|uai|uan|ai|ao|an|ei|en|ia|ie|iu|in|ou|ua|uo|ui|un|ue"
    "|[aeiou])"
)
_PINYIN = re.compile(f"(?:{_SYLLABLE}){{1,2}}")
_SOUNDS = {"x": "ks", "ph": "f", "w": "v", "c": "k", "q": "k", "y": "i", "j": "i", "h": ""}
_SOUNDS |= {"z": "s", "ae": "a", "oe": "o", "ue": "u", "ou": "u"}
_SOUND = re.compile("|".join(_SOUNDS))
_SHORTEST_SHORT_FORM = 3  # "Ben" for "Benjamin"
_TELLING_CONSONANTS = 3
_TELLING_END = 5  # letters, as "Sanmi" has of "Oluwasanmi"
_FEMININE_ENDING = re.compile("i?n?a|[ln]?e|ine")  # as in "Paula" and "Danielle"
_NICKNAMES = {
    "andy": "andrew",
    "bill": "william",
    "bob": "robert",
    "dave": "david",
    "dick": "richard",
    "jim": "james",
    "joe": "joseph",
    "kate": "katherine",
    "liz": "elizabeth",
    "mike": "michael",
    "misha": "mikhail",
    "nick": "nicholas",
    "sasha": "alexander",
    "ted": "edward",
    "tony": "anthony",
}


class _Part(NamedTuple):
    text: str
    is_initials: bool


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[_Part, ...]:
    parts = []
    for word in _PART.findall(name[:200]):
        if text := letters(word).translate(_UNDECOMPOSED):
            # "JA" in "Smith JA", but not "YI" in "WANG YI".
            has_vowel = bool(re.search("[aeiou]", text))
            is_capitals = word.isupper() and not (name.isupper() and has_vowel)
            is_initials = len(text) == 1 or (len(text) <= 3 and is_capitals)
            parts.append(_Part(text, is_initials and not CHINESE.match(text)))
    # "Al" is a name too, where it comes first.
    named = [
        p for at, p in enumerate(parts) if p.text not in _NOT_NAMES or (at, p.text) == (0, "al")
    ]
    return tuple(named or parts)


def _joined(parts: tuple[_Part, ...]) -> str:
    return "".join(part.text for part in parts)


def is_one_person(first: str, second: str) -> bool:
    """Whether two names agree, apart from initials, order, a middle name and transliteration."""
    ours, theirs = _parts(first), _parts(second)
    if not (ours and theirs):
        return False
    # Sources disagree on which name is the family name, and on where a name is parted.
    whole = _joined(theirs)
    if any(_joined(ours[at:] + ours[:at]) == whole for at in range(len(ours))):
        return True
    if CHINESE.match(whole) and sorted(whole) == sorted(_joined(ours)):
        return True
    return _has_family_of(ours, theirs) or _has_family_of(theirs, ours)


def may_be_nickname(first: str, second: str) -> bool:
    """Whether two names in one paper's bylines may be one person's, as "Katie" for "Katherine".

    That is too loose to tell papers apart by, but not where the paper is known.
    """
    ours, theirs = _parts(first), _parts(second)
    fewer, more = sorted(({part.text for part in each} for each in (ours, theirs)), key=len)
    if len(fewer) < 2 or fewer <= more:
        return bool(fewer) and fewer <= more
    if ours[-1].text != theirs[-1].text:
        return False
    initials = [[it.text[0] for it in _one_initial_each(each[:-1])] for each in (ours, theirs)]
    if any(all(part.is_initials for part in each[:-1]) for each in (ours, theirs)):
        return not set(initials[0]).isdisjoint(initials[1])
    short, long = sorted((ours[0].text, theirs[0].text), key=len)
    in_pinyin = [bool(_PINYIN.fullmatch(each)) for each in (short, long, ours[-1].text)]
    if in_pinyin[2] and any(in_pinyin[:2]):  # many have an English name beside their Chinese one
        return not all(in_pinyin)
    start = short[:_SHORTEST_SHORT_FORM]
    return (
        long.startswith(start)
        or long.endswith(short[-_TELLING_END:])
        or long == _NICKNAMES.get(start)
        or (len(ours) > 2 and initials[0] == initials[1])
    )


def _has_family_of(ours: tuple[_Part, ...], theirs: tuple[_Part, ...]) -> bool:
    """Whether our last or first name is among theirs, and the other names agree."""
    for family, given in ((ours[-1], ours[:-1]), (ours[0], ours[1:])):
        if len(family.text) == 1 and family.is_initials:
            continue
        for at in range(len(theirs)):
            is_parted = family.text == _joined(theirs[at : at + 2])  # "Le Cun" for "LeCun"
            if is_parted or _spelt_alike(family.text, theirs[at].text):
                rest = theirs[:at] + theirs[at + 1 + is_parted :]
                if not (given and rest) or _given_names_agree(given, rest):
                    return True
    return False


def _given_names_agree(ours: tuple[_Part, ...], theirs: tuple[_Part, ...]) -> bool:
    if _spelt_alike(_joined(ours), _joined(theirs)):
        return True
    ours, theirs = _one_initial_each(ours), _one_initial_each(theirs)
    if _agree(ours[0], theirs[0]):
        # One may lack a middle name, but "Wei-Ming" is not "Wei-Hua", nor "J. A." "J. B.".
        fewer, more = sorted((ours[1:], theirs[1:]), key=len)
        rest = iter(more)
        return all(any(_agree(part, other) for other in rest) for part in fewer)
    # Some go by their middle name, as "J. Zico" shows.
    for one, other in ((ours, theirs), (theirs, ours)):
        is_shown = len(one) == 2 and one[0].is_initials and not one[1].is_initials
        if is_shown and len(other) == 1 and _agree(one[1], other[0]):
            return True
    return any(
        not (first.is_initials or each.is_initials) and _spelt_alike(first.text, each.text)
        for first, rest in ((ours[0], theirs[1:]), (theirs[0], ours[1:]))
        for each in rest
        if not _PINYIN.fullmatch(each.text) or len(ours) == 1 or len(theirs) == 1
    )


def _one_initial_each(parts: tuple[_Part, ...]) -> tuple[_Part, ...]:
    return tuple(
        _Part(text, part.is_initials)
        for part in parts
        for text in (part.text if part.is_initials else [part.text])
    )


def _agree(first: _Part, second: _Part) -> bool:
    if first.is_initials or second.is_initials:
        return first.text[0] == second.text[0]
    short, long = sorted((first.text, second.text), key=len)
    if _spelt_alike(short, long) or _NICKNAMES.get(short) == long:
        return True
    if _PINYIN.fullmatch(short) and _PINYIN.fullmatch(long):
        return False  # "Jing" is not short for "Jingwen"
    if len(short) >= _SHORTEST_SHORT_FORM and _sound(long).startswith(_sound(short)):
        return not (long.startswith(short) and _FEMININE_ENDING.fullmatch(long[len(short) :]))
    if short.endswith("a") != long.endswith("a"):
        return False  # "Christina" is not "Christian"
    ours, theirs = (re.sub("[aeiou]", "", _sound(each)) for each in (short, long))
    return ours == theirs and len(ours) >= _TELLING_CONSONANTS


def _spelt_alike(first: str, second: str) -> bool:
    """Whether two spellings are one name's, as "Müller" and "Mueller". Pinyin has only one."""
    if first == second or min(len(first), len(second)) < _SHORTEST_SHORT_FORM:
        return first == second
    if _PINYIN.fullmatch(first) and _PINYIN.fullmatch(second):
        return first.replace("nn", "n") == second.replace("nn", "n")
    return _sound(first) == _sound(second)


@lru_cache(maxsize=4096)
def _sound(name: str) -> str:
    return re.sub(r"(.)\1", r"\1", _SOUND.sub(lambda found: _SOUNDS[found[0]], name))
