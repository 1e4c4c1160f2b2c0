"""Recognises well-known conferences and journals, however a source words them."""

import re
from functools import lru_cache
from typing import NamedTuple

from reader.formats.fields.venue_names import CONFERENCES, EVERYDAY_WORDS, JOURNALS, OTHER_ACRONYMS
from reader.records.paper import Record

_LONGEST_NAME = 400
_LONGEST_LABEL = 120
_SHORT = {re.sub(r"\W", "", name.lower()): name for name in CONFERENCES | JOURNALS} | OTHER_ACRONYMS
# A name must end there: "... on Machine Learning and Applications" is another conference.
_FULL = {
    short: re.compile(rf"(?:{full})(?! ?[a-z&]|, [a-z]+ (?:and|&) )")
    for short, full in (CONFERENCES | JOURNALS).items()
}
# What is held beside a conference, or did not get in.
_NOT_THE_VENUE = re.compile(
    r"workshop(?!/winter)|findings|companion|\b(?:submi[st]|withdr|reject|under.review|pending"
    r"|blog|tiny|competition|tutorial.track)",
    re.IGNORECASE,
)
_WORD = re.compile(r"3dv|[^\W\d_]+|\d+", re.IGNORECASE)
_WORDS_BEFORE = re.compile(
    r"(?:(?:proc|proceedings|of|the|in|at|by|to|for|as|a|accepted|published|appears?|conference"
    r"|paper|ieee|cvf|acm(?! mm)|computer vision|\d+(?: (?:st|nd|rd|th))?) )*"
)
_WORDS_AFTER = re.compile(
    r"(?:(?:\d+|cc|org|conference|proceedings|main|track|papers?|accept(?:ed)?|regular|long|short"
    r"|full|oral|spotlight|poster|highlight|talk|(?:oral|spotlight)poster|presentation|notable|top"
    r"|conditional(?:ly)?|best|outstanding|award|position|datasets?|benchmarks?|evaluations?|and"
    r"|d b|round|research|technical|with|featured|survey|expert|certification) )*"
)
# A workshop's name is an acronym, or is not called a track.
_TRACK = re.compile(r"(?<=\d)[ /](?:[A-Za-z][a-z]+[ _-]){1,5}[Tt]rack(?![a-z])")
_GROUP = re.compile(r"[\w.-]{1,40}/(?=\w+/\d{4}/)")  # as in "colmweb.org/COLM/2025/Conference"
_SITE = re.compile(
    r"https?://(?:www\.)?(\w+)\.(?:cc|org|thecvf\.com|ecva\.net)/(?:virtual/(\d{4})|api/miniconf)/"
)


class Label(NamedTuple):
    """What a text such as "ICML 2025 Position Paper Track oral" says."""

    venue: str = ""
    year: int | None = None
    presentation: str = ""


def presentation_in(value: object) -> str:
    text = value.lower() if isinstance(value, str) else ""
    if re.search(r"\boral|notable.top.5\b|accept \(talk", text):
        return "oral"
    if re.search(r"\b(?:spotlight|highlight\b|notable.top.25\b)", text):
        return "spotlight"
    # ICML 2026 calls its posters regular papers.
    return "poster" if re.search(r"\bposter|(?:\d |accept \()regular\)?$", text) else ""


@lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    """The venue, year and presentation in a label that has a well-known venue's acronym."""
    if len(text) > _LONGEST_LABEL or _NOT_THE_VENUE.search(text):
        return Label()
    bare = _TRACK.sub(" ", _GROUP.sub("", text, count=1))
    line = "".join(f"{word} " for word in _WORD.findall(bare.lower()))
    words = _WORDS_BEFORE.sub("", line, count=1).split()
    for length in (2, 1):
        acronym, rest = "".join(words[:length]), "".join(f"{word} " for word in words[length:])
        if acronym in _SHORT and _WORDS_AFTER.fullmatch(rest):
            year = re.search(r"\b(?:19|20)\d\d\b", line) or re.match(r"\d\d\b", rest)
            if acronym == "mm" and not year:
                break
            return Label(
                _SHORT[acronym], _year(year[0], text) if year else None, presentation_in(text)
            )
    return Label()


def read_group(group: str) -> tuple[Label, str]:
    """The edition in an id of OpenReview's, "ICML.cc/2025/Workshop/Tides", and what follows it."""
    edition, *rest = re.split(r"(?<=/\d{4}/)", group, maxsplit=1)
    return read_label(edition), "".join(rest)


def _year(digits: str, text: str) -> int | None:
    if len(digits) == 4:
        return int(digits)
    # "NeurIPS 36" is a volume.
    if not re.search(rf"(?:[A-Za-z'’-]|['’] ){digits}", text):
        return None
    return int(digits) + (1900 if digits >= "70" else 2000)


@lru_cache(maxsize=4096)
def _by_full_name(text: str) -> str:
    if _NOT_THE_VENUE.search(text) and not text.startswith("arxiv"):
        return ""
    return next((short for short, full in _FULL.items() if full.search(text)), "")


def well_known_venue(name: str) -> str:
    """The short name of the venue that a container's name stands for, or ""."""
    if len(name) > _LONGEST_NAME:
        return ""
    return read_label(name).venue or _by_full_name(name.lower())


def venue_in_heading(heading: str) -> str:
    """The venue that a heading such as "ICML 2025 accepted papers" names, or ""."""
    is_word = heading.strip().lower() in EVERYDAY_WORDS and not heading.isupper()
    if not is_word and (short := well_known_venue(heading)):
        return short
    words = _WORD.findall(heading)
    for word, following in zip(words, [*words[1:], ""], strict=False):
        pair, alone = (word + following).lower(), word.lower()
        if following and pair in _SHORT and word.isupper():
            return _SHORT[pair]
        if alone in _SHORT and (
            alone not in EVERYDAY_WORDS or (word[-1].isupper() and following.isdecimal())
        ):
            return _SHORT[alone]
    acronym = re.search(r"(?<![A-Za-z])([A-Z][a-z]{0,4}[A-Z][A-Za-z]{0,8})\W{0,2}\d\d", heading)
    return acronym[1] if acronym else ""


def venue_in_address(address: str) -> tuple[str, int | None]:
    """The venue and year of a page on a conference's own site."""
    if (site := _SITE.match(address)) and site[1] in _SHORT:
        return _SHORT[site[1]], int(site[2]) if site[2] else None
    return "", None


def venue_in_file_name(name: str) -> tuple[str, int | None]:
    """The conference and year of "corl2025.json" or "icml-2026-abstracts (1).json"."""
    named = re.match(r"(3dv|[a-z]{2,20})[ _-]?((?:19|20)\d\d)(?!\d)", name.lower())
    return (_SHORT[named[1]], int(named[2])) if named and named[1] in _SHORT else ("", None)


def extra_venue(record: Record) -> str:
    """The venue, if an export has to state it because the container's name does not imply it."""
    implied = well_known_venue(record.container) or record.container
    return record.venue if record.container and record.venue != implied else ""


def is_conference(venue: str) -> bool:
    return venue in CONFERENCES


def is_journal(venue: str) -> bool:
    return venue in JOURNALS and venue != "arXiv"
