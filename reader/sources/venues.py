"""The catalogue of venues, and which sources have each year."""

import json
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby

from reader.sources.registry import ANTHOLOGY, PMLR, Source
from reader.system.errors import DownloadError
from reader.system.messages import Message
from reader.system.paths import DATA


@dataclass(frozen=True)
class Venue:
    key: str
    name: str
    full_name: str
    years: list[int]  # newest first


@dataclass(frozen=True)
class Volume:
    number: int
    least_papers: int = 0  # 0 where it is not known


@dataclass(frozen=True)
class Holdings:
    """What the sources are known to have of one venue."""

    name: str
    full_name: str
    aliases: list[str]
    numbered_from: int  # the year that counts as its first edition, or 0 if unknown
    volumes: dict[int, Volume]
    anthology_years: list[int]

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def years(self) -> list[int]:
        return sorted({*self.volumes, *self.anthology_years}, reverse=True)

    def sources(self, year: int) -> list[Source]:
        """Those that may have a year, the publisher first. There is at least one."""
        sources = [
            source
            for source, years in ((PMLR, self.volumes), (ANTHOLOGY, self.anthology_years))
            if year in years or (years and max(years) < year <= date.today().year + 1)
        ]
        if not sources:
            raise DownloadError(
                Message(
                    "{venue} {year} is not in the catalogue, which has {venue} {years}.",
                    venue=self.name,
                    year=year,
                    years=_ranges(self.years),
                )
            )
        return sources


def catalogue() -> list[Venue]:
    return [Venue(each.key, each.name, each.full_name, each.years) for each in _all_holdings()]


def newest_year(venue: str) -> int:
    return holdings_of(venue).years[0]


def holdings_of(venue: str) -> Holdings:
    wanted = venue.strip().lower()
    for holdings in _all_holdings():
        if wanted in (holdings.key, holdings.full_name.lower(), *holdings.aliases):
            return holdings
    raise DownloadError(
        Message(
            "“{venue}” is not in the catalogue, which has {venues}.",
            venue=venue[:100],
            venues=", ".join(holdings.name for holdings in _all_holdings()),
        )
    )


@cache
def _all_holdings() -> list[Holdings]:
    return [
        Holdings(
            name=entry["name"],
            full_name=entry["full_name"],
            aliases=entry.get("aliases", []),
            numbered_from=entry.get("numbered_from", 0),
            volumes={int(year): Volume(**each) for year, each in entry.get("pmlr", {}).items()},
            anthology_years=entry.get("anthology", []),
        )
        for entry in json.loads((DATA / "venues.json").read_bytes())
    ]


def _ranges(years: list[int]) -> str:
    """As in "2013-2017, 2021"."""
    groups = groupby(enumerate(sorted(years)), lambda pair: pair[1] - pair[0])
    runs = [[year for _, year in group] for _, group in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
