"""Which editions of conferences and journals the library holds whole, and how they are numbered."""

import re
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from sqlite_utils import Database

from reader.formats.fields.names import parts_of_authors
from reader.formats.fields.venues import is_conference
from reader.formats.identifiers import letters
from reader.records.paper import Paper, Record
from reader.sources.registry import PMLR
from reader.sources.venues import Venue, catalogue
from reader.store import journal
from reader.store.importing.cited_venues import venue_of
from reader.store.lists import IN_LIST, as_list

_SECTIONS = {"JMLR": ("JMLR", "MLOSS")}
# Their proceedings often carry the year after the meeting, and both years are cited.
_PRINTED_LATE = ("CoRL", "ACML", "MIDL", "ECCV", "ACCV")
_LAST_PRINTED_LATE = {"NeurIPS": 2008, "UAI": 2019}
_FIRST_OF_ONE_YEAR = {"JMLR": 2019}  # earlier volumes ran over the turn of the year
_FIRST_NEURIPS_VOLUME = 1988
_VOLUME_IN_ADDRESS = re.compile(r"(?:mlr\.press|jmlr\.org/papers)/v(\d+)/")
_NAME_IN_ADDRESS = re.compile(r"mlr\.press/v\d+/([^/\d]+)\d")
_MOSTLY = 0.9
_PAGES = re.compile(r"(\d{1,6})-(\d{1,6})")


class _Gap(NamedTuple):
    pages: range
    after: str  # the family names of the first authors on either side, if those are in order
    before: str


@cache
def listed(name: str) -> Venue | None:
    return next((venue for venue in catalogue() if venue.name == name), None)


def findings_in(record: Record) -> str:
    """The catalogue's name for the Findings of the ACL's conferences, if a record names them."""
    return "Findings" if re.match(r"(?i)findings of\b|\w+\W+findings", record.venue) else ""


def cited_years(venue: str, year: int) -> range:
    """The years under which a paper of an edition is rightly cited."""
    if venue in _PRINTED_LATE or year <= _LAST_PRINTED_LATE.get(venue, 0):
        return range(year - (venue == "MIDL"), year + 2)
    if is_conference(venue) or year >= _FIRST_OF_ONE_YEAR.get(venue, year + 1):
        return range(year, year + 1)
    return range(year - 1, year + 2)  # a journal's paper is often online a year before its issue


def volume_of(paper: Record) -> str:
    """A paper's volume, which its address or its year may show."""
    if paper.volume:
        return paper.volume
    if venue_of(paper) == "NeurIPS" and paper.year and paper.year >= _FIRST_NEURIPS_VOLUME:
        return str(paper.year - _FIRST_NEURIPS_VOLUME + 1)
    found = _VOLUME_IN_ADDRESS.search(paper.url)
    return found[1] if found else ""


def _is_mixed(venue: str, year: int) -> bool:
    """Whether a source files rejected papers under this edition."""
    details = (it.get(year) for it in known.editions.values()) if (known := listed(venue)) else ()
    return any(each and each.get("has_rejected") for each in details)


class Holdings:
    """An edition is whole if it has as many papers as its source, or all that a download brought.

    Only full records count, so that lists and bibliographies cannot make up the number.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._is_whole: dict[tuple[str, int], bool] = {}
        self._gaps: dict[tuple[str, int], list[_Gap]] = {}

    def is_whole(self, venue: str, year: int) -> bool:
        if (venue, year) not in self._is_whole:
            self._is_whole[venue, year] = self._holds(venue, year)
        return self._is_whole[venue, year]

    def would_hold(self, venue: str, year: int) -> bool:
        """Whether a paper that is rightly cited with this venue and year must be in the library."""
        known = listed(venue)
        if not known or year not in known.years:
            return False
        meant = [each for each in range(year - 1, year + 2) if year in cited_years(venue, each)]
        return all(
            self.is_whole(venue, each) and each not in known.lacking_track
            for each in meant
            if each in known.years
        )

    def has_gap_for(self, venue: str, year: int, entry: Record) -> bool:
        """Whether the edition's page numbers skip a paper just where this one would stand.

        ML Anthology lacks a few papers of PMLR's volumes, which are mostly in the order of their
        first authors' names.
        """
        if (venue, year) not in self._gaps:
            self._gaps[venue, year] = self._gaps_in(venue, year)
        pages = _PAGES.fullmatch(entry.pages)
        family = letters(parts_of_authors(entry)[0][1]) if entry.authors else ""
        names = {family, *map(letters, "".join(entry.authors[:1]).split()[-1:])} - {""}
        return any(
            (pages and int(pages[1]) in gap.pages)
            or any(gap.after <= n <= gap.before for n in names)
            for gap in self._gaps[venue, year]
        )

    def _gaps_in(self, venue: str, year: int) -> list[_Gap]:
        known = listed(venue)
        if not known or year not in known.editions.get(PMLR.key, ()):
            return []
        query = "SELECT pages, url FROM papers WHERE venue = ? AND year = ?"
        papers = sorted(
            (int(pages[1]), int(pages[2]), letters(name[1]))
            for text, url in self._db.conn.execute(query, [venue, year])
            if (pages := _PAGES.fullmatch(text)) and (name := _NAME_IN_ADDRESS.search(url))
        )
        pairs = list(pairwise(papers))
        is_sorted = sum(one[2] <= other[2] for one, other in pairs) > _MOSTLY * len(pairs)
        return [
            _Gap(range(end + 1, start), *((after, before) if is_sorted else ("", "")))
            for (_, end, after), (start, _, before) in pairs
            if start > end + 2  # one page may be blank
        ]

    def _holds(self, venue: str, year: int) -> bool:
        if not (known := listed(venue)):
            return False
        least = known.sizes.get(year)
        if ids := self._downloaded(f"{venue} {year}"):
            query = f"SELECT count(*) FROM papers WHERE id {IN_LIST}"
            if self._db.conn.execute(query, as_list(ids)).fetchone()[0] < len(ids):
                return False
            # A journal's list grows, and a download may have come from the source with rejections.
            if is_conference(venue) and not _is_mixed(venue, year) and len(ids) >= (least or 0):
                return True
        query = f"""SELECT count(*) FROM papers WHERE venue {IN_LIST} AND year = ? AND url != ''
                    AND NOT provisional_abstract AND NOT second_hand AND abstract != ''"""
        values = [*as_list(_SECTIONS.get(venue, [venue])), year]
        return bool(least and self._db.conn.execute(query, values).fetchone()[0] >= least)

    def may_be_rejected(self, paper: Record) -> bool:
        """Whether a paper is from a file that mixes rejections in. A download tells them apart."""
        year = paper.year or 0
        if not (isinstance(paper, Paper) and _is_mixed(paper.venue, year)):
            return False
        return paper.id not in self._downloaded(paper.published)

    def was_downloaded(self, venue: str, year: int) -> bool:
        return f"{venue} {year}" in self._downloads

    def _downloaded(self, title: str) -> set[int]:
        operation = self._downloads.get(title)
        return journal.ids(self._db, "listed", "id = ?", operation) if operation else set()

    @cached_property
    def _downloads(self) -> dict[str, int]:
        """The latest operation that downloaded each edition, unless it was undone."""
        operations = journal.entries(self._db, "listed IS NOT NULL AND NOT undone")
        return {
            each.label.removeprefix("Download "): each.id
            for each in reversed(operations)
            if each.label.startswith("Download ")
        }
