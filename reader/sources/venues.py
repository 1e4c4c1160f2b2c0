"""The catalogue of venues, and which sources have each year."""

import json
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby
from typing import Any

from reader.sources.registry import SOURCES, Source
from reader.system import DownloadError
from reader.system.paths import DATA


@dataclass(frozen=True)
class Venue:
    name: str
    full_name: str
    aliases: list[str]
    numbered_from: int  # the year that counts as its first edition, or 0 if unknown
    is_biennial: bool
    legacy_until: int  # the last year that ML Anthology keeps in its one file of older years
    # By a source's key: the years that it has, each with any details that its module needs.
    editions: dict[str, dict[int, Any]]
    sizes: dict[int, int]  # the fewest papers that a finished year has in a source, where known
    lacking_track: list[int]  # years of which no source has every track

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def names(self) -> tuple[str, ...]:
        """Those by which it is found, in lower case."""
        return self.key, self.full_name.lower(), *self.aliases

    @property
    def years(self) -> list[int]:
        """Those that any source is known to have, newest first."""
        return sorted(set().union(*self.editions.values()), reverse=True)

    @property
    def year_ranges(self) -> str:
        """The years in short, as in "2013-2017, 2021"."""
        groups = groupby(enumerate(sorted(self.years)), lambda pair: pair[1] - pair[0])
        runs = [[year for _, year in group] for _, group in groups]
        return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

    def sources(self, year: int) -> list[Source]:
        """The sources that have a year, or may have got it since the catalogue was made."""
        if self.is_biennial and (year - self.years[0]) % 2:
            return []
        return [
            source
            for source in SOURCES
            if (years := self.editions.get(source.key))
            and (year in years or max(years) < year <= date.today().year + 1)
        ]


@cache
def catalogue() -> list[Venue]:
    return [
        Venue(
            entry["name"],
            entry["full_name"],
            entry.get("aliases", []),
            entry.get("numbered_from", 0),
            entry.get("biennial", False),
            entry.get("legacy_until", 0),
            {each.key: _by_year(entry[each.key]) for each in SOURCES if each.key in entry},
            _sizes(entry),
            entry.get("lacking_track", []),
        )
        for entry in json.loads((DATA / "venues.json").read_bytes())
    ]


def _sizes(entry: dict[str, Any]) -> dict[int, int]:
    volumes = _by_year(entry.get("pmlr", {})).items()
    counted = {year: volume["least_papers"] for year, volume in volumes if "least_papers" in volume}
    return counted | _by_year(entry.get("sizes", {}))


def _by_year(listed: list[int] | dict[str, Any]) -> dict[int, Any]:
    if isinstance(listed, list):
        return dict.fromkeys(listed)
    return {int(year): details for year, details in listed.items()}


def newest_year(venue: str) -> int:
    return venue_named(venue).years[0]


def venue_named(name: str) -> Venue:
    wanted = name.strip().lower()
    for venue in catalogue():
        if wanted in venue.names:
            return venue
    raise DownloadError(
        "“{venue}” is not in the catalogue, which has {venues}.",
        venue=name[:100],
        venues=", ".join(venue.name for venue in catalogue()),
    )
