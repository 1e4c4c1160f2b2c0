"""What a DOI or an arXiv id says by itself, with no record to compare."""

import re
from collections.abc import Iterator
from datetime import date

from reader.formats.fields.venues import is_conference, well_known_venue
from reader.records.checks import Difference
from reader.records.paper import Record
from reader.store.importing.cited_venues import acronyms_in, is_unpublished, may_name, venue_of
from reader.store.importing.publication_names import cannot_be_compared
from reader.store.importing.publications import has_preprint_doi
from reader.system import Message
from reader.writing.checking.editions import cited_years
from reader.writing.checking.entries import Entry

_NEW_ARXIV_ID = re.compile(r"(\d\d)(\d\d)\.(\d+)")
_FIRST_NEW_ID, _FIRST_OF_FIVE_DIGITS = (2007, 4), (2015, 1)
_CLAIMED_ID = re.compile(r"(?:arxiv[:.] ?|abs/)(\d[\dx]{2,4}\.[\dx]{1,9})\b", re.IGNORECASE)
_NO_DOI = ("", "none", "null", "n/a", "na", "-", "nan")
# By venue: the year since which one publisher has registered its papers, and that one's prefixes.
_REGISTRANTS = {
    **dict.fromkeys(("ICLR", "TMLR", "JMLR", "AISTATS", "CoRL", "COLM"), (0, ())),
    "ICML": (2010, ()),
    "COLT": (2011, ()),
    "UAI": (2019, ()),
    "ALT": (2017, ()),
    **dict.fromkeys(("CVPR", "ICCV", "WACV"), (0, ("10.1109/",))),
    **dict.fromkeys(("ACL", "EMNLP", "NAACL"), (2015, ("10.18653/", "10.3115/"))),
    "NeurIPS": (2008, ("10.52202/",)),
    "ECCV": (0, ("10.1007/",)),
    "AAAI": (2010, ("10.1609/",)),
    "IJCAI": (2017, ("10.24963/",)),
}
_EDITION_IN_DOI = re.compile(
    r"10\.1109/(?P<ieee>[a-z]+)\d*\.(?P<ieee_year>(?:19|20)\d\d)\."
    r"|10\.18653/v1/(?P<acl_year>20\d\d)\.(?P<acl>[a-z]+)-(?:main|long|short)\."
    r"|10\.(?:18653|3115)/v1/(?P<letter>[pdn])(?P<letter_year>\d\d)-[12]\d{3}$"
    r"|10\.24963/(?P<ijcai>ijcai)\.(?P<ijcai_year>20\d\d)/"
    r"|10\.1609/(?P<aaai>aaai)\.v(?P<aaai_volume>\d\d)i"
)
_ACL_LETTERS = {"p": "ACL", "d": "EMNLP", "n": "NAACL"}
_AAAI_VOLUME_0 = 1986


def is_publishers(doi: str) -> bool:
    """Whether a DOI should name the version of record."""
    return bool(doi) and not (has_preprint_doi(Record(doi=doi)) or is_acm_guides(doi))


def is_acm_guides(doi: str) -> bool:
    """Whether it is one that ACM's library shows for others' papers, and never registers."""
    return bool(re.fullmatch(r"10\.5555/\d+(?:\.\d+)?", doi))


def arxiv_month(arxiv_id: str) -> tuple[int, int] | None:
    found = _NEW_ARXIV_ID.fullmatch(arxiv_id)
    return (2000 + int(found[1]), int(found[2])) if found else None


def impossibilities(entry: Entry, today: date) -> Iterator[Difference]:
    """The faults that an entry shows by itself. No record says how to mend them."""
    record = entry.record
    if record.year and record.year > today.year + 1:  # next year's may be in press
        message = Message("The year {year} has not come yet.", year=record.year)
        yield Difference("year", str(record.year), "", message, is_mendable=False)
    written = entry.fields.get("doi", "").strip("{} \n")
    if record.title and not (record.doi or record.arxiv_id) and written.lower() not in _NO_DOI:
        message = Message("“{doi}” is not a DOI.", doi=written[:200])
        yield Difference("doi", written, "", message, is_mendable=False)
    claimed = _CLAIMED_ID.search(f"{record.container} {record.venue} {record.doi} {record.url}")
    arxiv_id = record.arxiv_id or (claimed[1] if claimed else "")
    if arxiv_id[:1].isdecimal() and not _can_exist(arxiv_id, today):
        message = Message("arXiv can have no paper with the id {id}.", id=arxiv_id)
        yield Difference("arxiv_id", arxiv_id, "", message, is_mendable=False)
    elif (month := arxiv_month(arxiv_id)) and _is_dated_before(record, *month):
        message = Message(
            "The year is {year}, but the arXiv id {id} is from {id_year}.",
            year=record.year,
            id=arxiv_id,
            id_year=month[0],
        )
        yield Difference("year", str(record.year), str(month[0]), message, is_mendable=False)
    if fault := doi_against_venue(record):
        yield fault


def _is_dated_before(record: Record, year: int, month: int) -> bool:
    """Whether a preprint is older than its id. What comes late in December gets January's."""
    return record.venue in ("arXiv", "") and (record.year or year) < year - (month == 1)


def _can_exist(arxiv_id: str, today: date) -> bool:
    month = arxiv_month(arxiv_id)
    if not month or not 1 <= month[1] <= 12:
        return False
    digits = 5 if month >= _FIRST_OF_FIVE_DIGITS else 4
    is_past = _FIRST_NEW_ID <= month <= (today.year, today.month)
    return is_past and len(arxiv_id.partition(".")[2]) == digits


def doi_against_venue(record: Record) -> Difference | None:
    """The fault of a DOI that cannot be one of the record's venue and year."""
    doi, venue = record.doi.lower(), venue_of(record)
    if not is_publishers(doi):
        return None
    named, year = edition_in(doi)
    is_named = named in (venue, *acronyms_in(record)) or (not venue and may_name(record, named))
    is_comparable = record.venue and not (
        is_unpublished(record) or cannot_be_compared(record.venue, named)
    )
    if named and is_comparable and not is_named:
        message = Message(
            "The DOI is one of {edition}, and not of {venue}.",
            edition=f"{named} {year}",
            venue=record.venue,
        )
        return Difference("doi", record.doi, "", message, is_mendable=False)
    if named and named == venue and record.year and record.year not in cited_years(venue, year):
        message = Message(
            "The year is {year}, but the DOI is one of {edition}.",
            year=record.year,
            edition=f"{named} {year}",
        )
        return Difference("year", str(record.year), str(year), message, is_mendable=False)
    since, prefixes = _REGISTRANTS.get(venue, (0, ("10.",)))
    if (record.year or 0) >= since and not doi.startswith(prefixes):
        message = Message("{venue} gives out no DOI like {doi}.", venue=venue, doi=record.doi)
        return Difference("doi", record.doi, "", message, is_mendable=False)
    return None


def edition_in(doi: str) -> tuple[str, int]:
    """The well-known conference and the year that a DOI spells out, or ("", 0)."""
    found = _EDITION_IN_DOI.match(doi.lower())
    if not found:
        return "", 0
    name, number = filter(None, found.groups())
    if name.isdecimal():
        name, number = number, name
    year = int(number) + (_AAAI_VOLUME_0 if found["aaai"] else 2000 if found["letter"] else 0)
    venue = _ACL_LETTERS[name] if found["letter"] else well_known_venue(name.upper())
    return (venue, year) if is_conference(venue) else ("", 0)
