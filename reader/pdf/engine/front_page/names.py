"""Telling people's names from the affiliations, places and degrees that are printed among them."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from reader.formats.fields.names import is_chinese_name, people
from reader.formats.fields.names.parts import ORGANISATION, PARTICLES, SUFFIX
from reader.formats.identifiers import letters
from reader.pdf.engine.front_page.vocabulary import Vocabulary
from reader.records.paper import CHINESE

_ADDRESS = re.compile(r"[{(\[][^{}()\[\]]*[})\]] ?@\S*|(?<!\S)\S*@ ?\S*|https?:\S*")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OPENING = re.compile(r"^(?:(?i:by\b:?|authors?(?:\(s\))? ?:)|作\s*者(?:\s*姓\s*名)?\s*:?)")
_NOT_LETTER = r"[^\w\s.'’‐-]"
_GARBLED = re.compile(rf"(?<=[A-Za-z])(?![,;]){_NOT_LETTER}(?=[a-z]{{2}})|\ufffd")
_UNKNOWN = "ǂ"  # stands for a garbled letter, and counts as a letter itself
_SEPARATOR = re.compile(rf"(?:{_NOT_LETTER}|[\d_]|\b(?:and|AND)\b|(?<=[a-z])(?:ID|iD)\b)+")
MORE = re.compile(r"\bet\.? al\b|\band others\b|\.\.\.|(?<=\w\w)[ ,]*等$")
_DEGREE = re.compile(
    r"(?i:(?:(?:life|senior|graduate|student|associate|member|fellow|ieee|acm) ?)+|ph\.? ?d\.?)"
    r"|[MB]\.?[A-Z]\.?[A-Za-z]{0,2}\.?|[FD][A-Z]{2,4}|RN|PharmD|DPhil|DrPH|[a-z]"
)
_HONORIFIC = re.compile(r"^(?:(?:Dr|Prof|Mr|Mrs|Ms)\b\.? ?)+")
_NO_NAME = re.compile(
    ORGANISATION.pattern.lower() + r"|\b(?:univ\w*|institu\w+|school|faculty|dept|division|labs?"
    r"|laborato\w+|[eé]cole|polit[eé]cni\w+|polytech\w+|tech|techn[io]\w+|sciences?|engineering"
    r"|comput\w+|informati\w+|\w*systems?|preprint|consultant|independent|researcher|video|summary"
    r"|software|hospital|clinic|campus|street|avenue|road|box"
    r"|state|national|united|republic|new|google|microsoft|facebook|amazon|yahoo|nvidia|ibm|intel"
    r"|alibaba|tencent|huawei|baidu|deepmind|openai|hong kong|san (?:jose|diego|francisco)"
    r"|los angeles|palo alto|mountain view|santa \w+|anonymous|authors?|editors?|abstract|paper"
    r"|submission|report|thesis|article|journal|conference|proceedings|introduction|received"
    r"|chapter|part|version|draft|access|january|february|september|october|november|december"
    r"|of|the|for|with|from|at|e-?mail|corresponding|professor|(?:ab|ag|gmbh|ltd|llc|inc)$)\b"
)
_PLACE = re.compile(
    r"(?i:usa|u\.s\.a?\.?|uk|china|germany|france|canada|japan|italy|spain|india|israel|korea"
    r"|south (?:korea|africa)"
    r"|australia|switzerland|netherlands|sweden|austria|brazil|singapore|taiwan|inc\.?|ltd\.?)"
    r"|[A-Z]{2}"
)
_INSTITUTE = re.compile(r"(?:[A-Z]{3,4}|UC|TU|KU) [A-Z][a-z]")  # "ETH Zurich"
_WORD = re.compile(r"[^\W\d_]++\.?(?:['’‐-]?[^\W\d_]+\.?)*+")
_ELIDED = re.compile(r"[a-z]{1,3}['’-]?[A-Z][a-z]")  # "d'Orm"
_LOOSE_END = re.compile(
    r"(?<=[A-Z][a-zà-ž]) [a-zà-ž]+\b|(?:(?<=[à-ž])|(?<=\b[A-Z])) [a-zà-ž]{2,}\b"
)
AND = r"(?:\b(?:and|AND)\b|&)"
_SENTENCE = re.compile(r"[a-z]{2,} [a-z]{2,} ")
_LINKS = ("y", "e", "i", "ul", "ur")  # between two family names
_MOST_WORDS = 6
_LONGEST_BYLINE = 10_000


class Kind(Enum):
    NAME = auto()
    WORD = auto()  # half of a name, a name of one word, or a company
    UNREAD = auto()  # perhaps a name, with a letter that the file does not spell
    PLACE = auto()  # which shows that what stands before it is a town
    OTHER = auto()


class Piece(NamedTuple):
    text: str
    kind: Kind


class Names(NamedTuple):
    people: list[str]
    is_whole: bool = False


def opening(text: str, vocabulary: Vocabulary) -> Names:
    """The names with which a text begins. After a semicolon, more may follow an affiliation."""
    found: list[str] = []
    for part in MORE.split(text)[0].split(";"):
        whole = pieces(part, vocabulary)
        leading = _leading(whole)
        found += (piece.text for piece in leading)
        rest = [piece.kind for piece in whole[len(leading) :]]
        goes_on = len(leading) > 1 and Kind.NAME in rest
        is_broken_off = len(leading) > 1 and rest[:1] == [Kind.WORD] and not re.search(AND, part)
        if goes_on or is_broken_off or rest[:1] == [Kind.UNREAD]:
            return Names(found, False)
    return Names(found, not MORE.search(text))


def _leading(found: list[Piece]) -> list[Piece]:
    if len(found) > 1 and (found[1].kind is Kind.PLACE or _SENTENCE.match(found[1].text)):
        return []
    count = Counter(piece.kind for piece in found)
    if set(count) == {Kind.NAME, Kind.WORD} and count[Kind.NAME] >= count[Kind.WORD]:
        # Not every Chinese family name is known as one. Elsewhere a last word may be a company.
        is_chinese = CHINESE.match(found[0].text) and len(found[0].text) < 4
        if is_chinese or (found[-1].kind is Kind.NAME and len(found) > 2):
            return found
    return list(takewhile(lambda piece: piece.kind is Kind.NAME, found))


def pieces(text: str, vocabulary: Vocabulary) -> list[Piece]:
    """What stands between the commas and marks of a byline, but for degrees and addresses."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST_BYLINE].replace("´", "'"))
    text = MORE.sub(",", _ASIDE.sub(" ", _OPENING.sub("", _ADDRESS.sub(",", text))))
    found: list[Piece] = []
    for part in _SEPARATOR.split(_GARBLED.sub(_UNKNOWN, text)):
        part = _HONORIFIC.sub("", " ".join(part.split()).strip("-")).lstrip(". ")
        part = re.sub(r"(?: Senior| Student)?(?: (?:Member|Fellow|IEEE|PhD|MD))+$", "", part)
        part = _LOOSE_END.sub(lambda end: _mended(end[0], vocabulary), part)
        if CHINESE.search(part):
            found += (Piece(name, _chinese_kind(name)) for name in people(part))
        elif found and SUFFIX.fullmatch(part):
            found[-1] = Piece(f"{found[-1].text} {part}", found[-1].kind)
        elif part and not _DEGREE.fullmatch(part):
            found.append(Piece(part, _kind(part, vocabulary)))
    return found


def kinds(text: str, vocabulary: Vocabulary) -> list[Kind]:
    return [piece.kind for piece in pieces(text, vocabulary)]


def may_be_one(text: str) -> bool:
    """Whether a text has the shape of a name, though its words may be ordinary ones."""
    words = text.split()
    is_shaped = 1 < len(words) < 4 and all(map(_is_capitalised, words))
    return is_shaped and not (_NO_NAME.search(text.lower()) or _INSTITUTE.match(text))


def ends(name: str) -> tuple[str, str]:
    """The letters of a name's first and last words."""
    return letters(name.partition(" ")[0]), letters(name.rpartition(" ")[2])


def _mended(end: str, vocabulary: Vocabulary) -> str:
    """The end of a word without the space that its accent left before it."""
    word = end.strip()
    is_a_word = (
        word in (*PARTICLES, *_LINKS) or vocabulary.is_ordinary(word) or _NO_NAME.fullmatch(word)
    )
    return end if is_a_word else word


def _chinese_kind(name: str) -> Kind:
    if is_chinese_name(name):
        return Kind.NAME
    return Kind.WORD if re.fullmatch(f"{CHINESE.pattern}{{1,4}}", name) else Kind.OTHER


def _kind(text: str, vocabulary: Vocabulary) -> Kind:
    if _PLACE.fullmatch(text):
        return Kind.PLACE
    words = [word for word in text.split() if word not in PARTICLES and word not in _LINKS]
    whole = re.findall(r"[^\W\d_]{2,}", " ".join(words))
    ordinary = sum(map(vocabulary.is_ordinary, whole))
    is_phrase = (ordinary == len(whole) > 0 or ordinary > 2) and not re.search(r"\b\w\.", text)
    if not 0 < len(words) <= _MOST_WORDS or _NO_NAME.search(text.lower()):
        return Kind.OTHER
    if _UNKNOWN in text or text.split()[-1] in PARTICLES or not all(map(_is_capitalised, words)):
        return Kind.UNREAD if text[0].isupper() and not ordinary and " " in text else Kind.OTHER
    if not whole or (len(words) == 1 and not re.match(r"\w\.\w", text)):
        return Kind.WORD
    return Kind.OTHER if is_phrase or _INSTITUTE.match(text) else Kind.NAME


def _is_capitalised(word: str) -> bool:
    return bool(_WORD.fullmatch(word) and (word[0].isupper() or _ELIDED.match(word)))
