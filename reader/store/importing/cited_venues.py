"""Which venue a reference means, as people, DBLP, Google Scholar and ISO 4 spell it."""

import re
from functools import cache, lru_cache

from reader.formats.fields.venue_names import CONFERENCES, JOURNALS, OTHER_ACRONYMS
from reader.formats.fields.venue_titles import FULL_NAMES
from reader.formats.fields.venues import is_conference, is_journal
from reader.records.paper import Record
from reader.store.importing.publication_names import cannot_be_compared, name_one_venue
from reader.store.importing.publications import is_preprint

_LONGEST_NAME = 400
_PARTS_OF = {"MLOSS": "JMLR"}  # sections that some sources file as venues
_OTHER_NAMES = (
    ("AAAI", "Association for the Advancement of Artificial Intelligence"),
    ("AAAI", "National Conference on Artificial Intelligence"),
    ("ACL", "Conference of the Association for Computational Linguistics"),
    ("COLT", "Conference on Computational Learning Theory"),
    ("NAACL", "North American Association for Computational Linguistics"),
)
_ACRONYMS = {name.lower(): name for name in CONFERENCES | JOURNALS} | OTHER_ACRONYMS
_SIDE_EVENT = re.compile(
    r"(?i:workshop(?!/winter)|\bwksh?p|\bworksh\b|\bws\b|findings|companion|tiny papers|\bblog"
    r"|competition|tutorial|\bdemo|doctoral|abstracts?\b|\btalk\b|keynote|研讨会)"
    r"|@|\b(?:[A-Z]{4}|NeurIPS)-?W\b"
)
_UNPUBLISHED = re.compile(
    r"rxiv|pre-?print|e-?prints?\b|\bcorr\b|computing research repository|\bssrn\b|openreview"
    r"|under review|submi(?:tted|ssion)|manuscript|unpublished|working paper|^abs/",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"\b(?:\d\w*|(?<!info\. )(?<!inf\. )(?<!info )proc|proceedings"
    r"|of|the|on|and|in|for|ieee|cvf|acm|rsj|annu|annual|adv|advances"
    r"|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th"
    r"|(?:twen|thir|for|fif|six)ty|vol|volume|comput(?:er)?\.? soc(?:iety)?)\b"
)
_OF_ANY_MEETING = ("international", "conference", "meeting")
_TELLING_WORDS = 3  # "Machine Learning" is a journal, unless it is called a conference
_MEETING = re.compile(r"\b(?:conf|proc|advances|meeting|symp)", re.IGNORECASE)
_PART_END = re.compile(r"[,:;()\[\]]|\s[-–—]+\s|[–—]|--")


def is_unpublished(record: Record) -> bool:
    """Whether a record calls its work a preprint or a submission, in any words."""
    if is_conference(record.venue) or is_journal(record.venue):
        return False
    return is_preprint(record) or bool(_UNPUBLISHED.search(record.venue[:_LONGEST_NAME]))


def is_side_event(record: Record) -> bool:
    """Whether it is from a workshop, or anything else that is held beside a conference."""
    name = f"{record.venue} {record.container}"[:_LONGEST_NAME]
    # PMLR was once "JMLR Workshop and Conference Proceedings".
    return bool(_SIDE_EVENT.search(re.sub(r"(?i)workshop (?:and|&) conf", "", name)))


def venue_of(record: Record) -> str:
    """The short name of the well-known venue that a record surely names, or ""."""
    if is_side_event(record) or is_unpublished(record):
        return ""
    return _short_name(record.venue[:_LONGEST_NAME])


def at_one_venue(reference: Record, paper: Record) -> bool:
    """Whether a reference's venue can be read as a paper's."""
    if not (reference.venue and paper.venue) or is_side_event(reference) != is_side_event(paper):
        return False
    ours, theirs = venue_of(reference), venue_of(paper)
    if ours and theirs:
        return ours == theirs
    if (ours and ours in acronyms_in(paper)) or (theirs and theirs in acronyms_in(reference)):
        return True
    is_meeting = is_conference(theirs) or paper.kind == "inproceedings"
    if is_conference(theirs) and not _MEETING.search(reference.venue):
        return cannot_be_compared(reference.venue, theirs)  # "Machine Learning" is a journal
    names = [FULL_NAMES[theirs]] if theirs in FULL_NAMES else [paper.venue, paper.container]
    return any(
        cannot_be_compared(first, paper.venue)
        or name_one_venue(first, second, is_meeting=is_meeting)
        for first in filter(None, (reference.venue, reference.container))
        for second in filter(None, names)
    )


def may_name(record: Record, venue: str) -> bool:
    """Whether a record's venue has anything of a well-known one's: its acronym, or two words."""
    words = [word for word in _words(record.venue[:_LONGEST_NAME]) if len(word) > 2]
    subject = set(_words(FULL_NAMES.get(venue, ""))).difference(_OF_ANY_MEETING)
    shared = sum(any(map(each.startswith, words)) for each in subject)
    return shared > 1 or venue in acronyms_in(record)


def acronyms_in(record: Record) -> set[str]:
    """The well-known venues whose short names stand anywhere in a record's venue."""
    words = re.findall(r"[a-z]{3,}", record.venue[:_LONGEST_NAME].lower())
    return {_ACRONYMS[word] for word in words if word in _ACRONYMS}


@lru_cache(maxsize=4096)
def _short_name(venue: str) -> str:
    if is_conference(venue) or is_journal(venue) or venue in _PARTS_OF:
        return _PARTS_OF.get(venue, venue)
    if re.match(r"(?i)(?:proc\w*\W+(?:of )?)?computer vision\W+eccv\b", venue):  # Springer's way
        return "ECCV"
    words = _words(_PART_END.split(venue)[0])
    found = {short for short, name in _full_names() if _abbreviates(words, name)}
    return found.pop() if len(found) == 1 else ""


def _words(name: str) -> tuple[str, ...]:
    name = re.sub(r"\bai\b", "artificial intelligence", re.sub(r"int['’]?l", "int", name.lower()))
    return tuple(re.findall(r"[a-z]+", _FILLER.sub(" ", name)))


@cache
def _full_names() -> list[tuple[str, tuple[str, ...]]]:
    names = (*FULL_NAMES.items(), *_OTHER_NAMES)
    return [(short, words) for short, name in names if len(words := _words(name)) > 1]


def _abbreviates(words: tuple[str, ...], name: tuple[str, ...]) -> bool:
    subject = tuple(word for word in name if word not in _OF_ANY_MEETING)
    if len(subject) >= _TELLING_WORDS:
        general = {w for w in words if len(w) > 2 and any(g.startswith(w) for g in _OF_ANY_MEETING)}
        if _are_starts(tuple(word for word in words if word not in general), subject):
            return True
    return _are_starts(words, name)


def _are_starts(words: tuple[str, ...], name: tuple[str, ...]) -> bool:
    return len(words) == len(name) and all(map(str.startswith, name, words))
