"""What a .bib already calls a venue, so that a mended entry calls it the same."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from reader.formats.fields.venue_titles import venue_called
from reader.formats.fields.venues import is_conference
from reader.records.export_options import VenueNames
from reader.records.paper import Record
from reader.writing.bib_file import BibEntry, BibFile
from reader.writing.entry_layout import EntryLayout

CONTAINER_FIELDS = ("booktitle", "journal", "journaltitle")
_EDITION = re.compile(
    r"(?<![a-z])3dv|(?P<mark>\d+|\b(?:first|second|third|twelfth|fifth|eighth|ninth"
    r"|(?:four|six|seven|ten|eleven|\w+teen|\w+tie)th)\b)"
)
_STRING = re.compile(r"@string\s*[{(]", re.IGNORECASE)


def edition_marks(name: str) -> set[str]:
    """The numbers and ordinals that tie a venue's name to one year."""
    return {each["mark"] for each in _EDITION.finditer(name.lower()) if each["mark"]}


def _venue_of(record: Record) -> str:
    """One text for all of a venue's names, and another for any of its tracks or workshops."""
    name = record.container or record.venue
    return venue_called(name) or name.casefold()


class Wording(NamedTuple):
    text: str  # as TeX
    abbreviation: str = ""  # the @string that stands for it


class _Use(NamedTuple):
    text: str
    field: str
    entry: BibEntry


class VenueWordings:
    def __init__(self, bib: BibFile, trusted: Iterable[BibEntry]) -> None:
        """`trusted` are the entries whose venue and year are not in question."""
        self._strings = [each.start() for each in _STRING.finditer(bib.text)]
        # By venue and year, or with no year for a name that suits any.
        self._uses: defaultdict[tuple[str, int | None], list[_Use]] = defaultdict(list)
        self._usual: dict[tuple[str, int | None], list[_Use]] = {}
        lengths = Counter[VenueNames]({"full": 0})
        for entry in trusted:
            name = next((each for each in CONTAINER_FIELDS if each in entry.fields), "")
            if not (name and (record := entry.record)):
                continue
            text = " ".join(entry.fields[name].split())
            if is_conference(record.venue):
                lengths["short" if len(text) < len(record.venue) + 12 else "full"] += 1
            if record.year or not edition_marks(text):
                year = record.year if edition_marks(text) else None
                self._uses[_venue_of(record), year].append(_Use(text, name, entry))
        names = Counter(name for entry in bib.entries for name in entry.fields)
        self.has_journaltitles = names["journaltitle"] > names["journal"]
        self.length = lengths.most_common(1)[0][0]  # for a venue that the file does not name

    def of(self, record: Record, entry: BibEntry) -> Wording | None:
        """The commonest name of a record's venue, as `entry` could have it."""
        uses = self._usual_uses(_venue_of(record), record.year)
        if not uses:
            return None
        # A @string holds from its place on, and may be defined again further down.
        stretch = self._stretch_of(entry)
        model = uses[max(bisect(uses, stretch, key=lambda it: self._stretch_of(it.entry)) - 1, 0)]
        value = EntryLayout(model.entry).value(model.field)
        is_string = re.fullmatch(r"[^\s{}\"#]+", value) and self._stretch_of(model.entry) == stretch
        return Wording(model.text, value if is_string else "")

    def _usual_uses(self, venue: str, year: int | None) -> list[_Use]:
        if (venue, year) not in self._usual:
            uses = [use for key in {None, year} for use in self._uses.get((venue, key), ())]
            uses.sort(key=lambda use: use.entry.start)
            usual = [text for text, _ in Counter(use.text for use in uses).most_common(1)]
            self._usual[venue, year] = [use for use in uses if use.text in usual]
        return self._usual[venue, year]

    def _stretch_of(self, entry: BibEntry) -> int:
        return bisect(self._strings, entry.start)
