"""Whether two names are one journal's, book's, meeting's or publisher's."""

import re
from itertools import product

from reader.formats.identifiers import letters
from reader.records.paper import CHINESE

_LONGEST_NAME = 300
_CUT_LENGTHS = range(17, 21)
_WORD = re.compile(r"[^\W\d_]+")
# What one database writes in a name and another leaves out.
_OPTIONAL = re.compile(
    r"\d+\w*|\b[dl]['’]|-u[ks]$|\b(?:the )?(?:united states of america|u\.? ?s\.? ?a)\b"
    r"|\b(?:of|the|on|and|in|for|de[rs]?|du|di|la|et|und|f(?:ü|ue?)r|ieee|acm|cvf"
    r"|part|pt|sect(?:ion)?|ser(?:ies)?|vol(?:ume)?)\b"
)
_MEETING = r"conf(?:erences?)?|symp(?:osium)?|workshops?|meeting|congress"
_NAMES_MEETING = re.compile(rf"\b(?:{_MEETING})\b", re.IGNORECASE)
_ABOUT_MEETING = re.compile(
    rf"\b(?:{_MEETING}|proc|proceedings|annual|int|intl|international|joint|advances|first|second"
    r"|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
    r"|(?:twen|thir|for|fif|six)ty)\b"
)
_BRACKETED = re.compile(r"[(\[（].*?[)\]）]")
_PART_END = re.compile(r"[:：,;=]| [-–—/]+ |-(?=journal)|(?<=\d)\. ", re.IGNORECASE)
# "Moss: A Journal of Botany" is Moss, but "Moss: Ecology" is its sister journal.
_DESCRIBES_JOURNAL = re.compile(r" : |, |=|[:-] ?(?:an?|the)\b|[:-].*(?:journal|official)", re.I)
_ACRONYM = re.compile(r"\b[A-Z][a-z]*[A-Z][A-Za-z]+(?![a-z])")
# Some databases give the series where others give the conference.
_SERIES = re.compile(r"lecture notes|^ln[a-z]{2}$|machine learning research|^pmlr$|ceur", re.I)


def cannot_be_compared(first: str, second: str) -> bool:
    """Whether one name may be the other's translation, or the series that it came out in."""
    is_translated = bool(CHINESE.search(first)) != bool(CHINESE.search(second))
    return is_translated or bool(_SERIES.search(first) or _SERIES.search(second))


def name_one_venue(first: str, second: str, *, is_meeting: bool) -> bool:
    """Whether two names are one venue's. One may be abbreviated, or lack a subtitle."""
    first, second = first[:_LONGEST_NAME], second[:_LONGEST_NAME]
    if ("workshop" in first.lower()) != ("workshop" in second.lower()):
        return False
    if is_meeting or _NAMES_MEETING.search(f"{first} {second}"):
        return _name_one_meeting(first, second)
    if _volumes_differ(first, second):
        return False
    return any(
        _is_acronym(short, long) or _is_cut(short, long) or _are_equal(_words(short), _words(each))
        for short, long in ((first, second), (second, first))
        for each in (long, _without_subtitle(long))
    )


def name_one_publisher(first: str, second: str) -> bool:
    """Whether two names are one publisher's, as "Fen" and "Fen Press, Oxford" are."""
    for short, long in ((first, second), (second, first)):
        remaining = iter(_words(long))
        if _is_acronym(short, long) or all(
            any(_abbreviates(word, each) for each in remaining) for word in _words(short)
        ):
            return True
    return False


def _name_one_meeting(first: str, second: str) -> bool:
    """Whether two names are one meeting's, with subject, acronym and place in any order."""
    if _acronyms(first) & _acronyms(second):
        return True
    if _is_acronym(_subject(first), second) or _is_acronym(_subject(second), first):
        return True
    ours, theirs = _subjects(first), _subjects(second)
    if not (ours[0] and theirs[0]):  # "Proceedings" may be any meeting's
        return True
    return any(one and _are_equal(one, other) for one, other in product(ours, theirs))


def _subjects(meeting: str) -> list[list[str]]:
    """The words of the whole name, and of each part that is not just a place or a date."""
    first, *rest = _PART_END.split(meeting)
    parts = (meeting, first, *filter(_NAMES_MEETING.search, rest), *_BRACKETED.findall(meeting))
    return [_words(_subject(part)) for part in parts]


def _subject(meeting: str) -> str:
    return _ABOUT_MEETING.sub(" ", meeting.lower().removeprefix("("))


def _acronyms(name: str) -> set[str]:
    found = [] if name.isupper() and len(_words(name)) > 1 else _ACRONYM.findall(name)
    return set(_words(" ".join(found)))


def _without_subtitle(name: str) -> str:
    title = _PART_END.split(name)[0]
    return title if len(_words(title)) > 1 or _DESCRIBES_JOURNAL.search(name) else name


def _volumes_differ(first: str, second: str) -> bool:
    """Whether two names end in different numbers, as "Slow Maps II" and "Slow Maps III" do."""
    ours, theirs = (
        re.findall(r"\b(?:\d\d?|[IVX]+)$", name.rstrip(".")) for name in (first, second)
    )
    return bool(ours and theirs) and ours != theirs


def _words(name: str) -> list[str]:
    bare = _OPTIONAL.sub(" ", _BRACKETED.sub(" ", name[:_LONGEST_NAME].lower()))
    return list(map(letters, _WORD.findall(bare)))


def _are_equal(first: list[str], second: list[str]) -> bool:
    if "".join(first) == "".join(second):
        return True
    return len(first) == len(second) and all(
        _abbreviates(*sorted(pair, key=len)) for pair in zip(first, second, strict=True)
    )


def _is_cut(short: str, long: str) -> bool:
    """Whether `short` abbreviates only the first words, as Web of Science does past 20 letters."""
    words, all_words = _words(short), _words(long)
    kept = all_words[: len(words)]
    is_full = short.isupper() and len(short) in _CUT_LENGTHS
    return is_full and words != kept and _are_equal(words, kept)


def _is_acronym(short: str, long: str) -> bool:
    words, initials = _words(short), "".join(word[0] for word in _WORD.findall(long.lower()))
    return len(words) == 1 and len(words[0]) > 1 and _is_within(words[0], initials)


def _abbreviates(short: str, long: str) -> bool:
    if CHINESE.search(short):  # a whole name is one word, and is never abbreviated
        return short == long
    return short[:1] == long[:1] and _is_within(short, long)


def _is_within(short: str, long: str) -> bool:
    remaining = iter(long)
    return all(letter in remaining for letter in short)
