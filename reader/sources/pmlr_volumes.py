"""Finds a year that is newer than the catalogue in PMLR's list of volumes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from reader.sources import web
from reader.sources.addresses import base_address, below
from reader.sources.registry import PMLR
from reader.sources.replies import expected_data
from reader.sources.venues import Venue
from reader.system.errors import DownloadError
from reader.system.messages import Message

_VOLUME = re.compile(rb"\bvolume:")
_ITEM_START = re.compile(r"^(?=[ \t]*+- )", re.MULTILINE)
_LONGEST_ITEM = 2_000
_FILLERS = {"proceedings", "of", "the", "annual", "international", "conference", "on", "pmlr"}
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = ("twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet")


class Volume(NamedTuple):
    number: int
    least_papers: int = 0  # 0 where it is not known


def find_volume(venue: Venue, year: int) -> Volume:
    reply = web.fetch(below(base_address(PMLR), "proceedings.yaml"))
    text = expected_data(reply, _VOLUME).decode("utf-8-sig", errors="replace")
    for number, description in _volumes(text):
        if _is_main_conference(description, venue, year):
            return Volume(number)
    raise DownloadError(
        Message(
            "Its list of volumes does not have that year yet."
            " The newest in the catalogue is {year}.",
            year=venue.years[0],
        )
    )


def _volumes(text: str) -> Iterator[tuple[int, str]]:
    # Item by item: the site does not escape descriptions, so one quote spoils the whole YAML.
    for source in _ITEM_START.split(text):
        try:
            items = yaml.load(source[:_LONGEST_ITEM], yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):
            continue
        match items:
            case [{"volume": str(number), "description": str(description)}]:
                if digits := re.fullmatch("v?([0-9]{1,6})", number):
                    yield int(digits[1]), description


def _is_main_conference(description: str, venue: Venue, year: int) -> bool:
    """Any word beyond the name and the year marks a workshop, a track or another conference."""
    edition = year - venue.numbered_from + 1
    words = _words(_in_figures(edition, description))
    dates = {str(year), *(f"{edition}{ending}" for ending in ("st", "nd", "rd", "th"))}
    full_name = _words(venue.full_name)
    names = ({venue.key}, full_name, {venue.key, *full_name})
    return bool(words & dates) and words - dates in names


def _in_figures(number: int, text: str) -> str:
    """The text with "39th" for "Thirty Ninth", if that is the number."""
    if not 0 < number < 100:
        return text
    ordinals, (tens, units) = _ORDINALS.split(), divmod(number, 10)
    if tens < 2:
        spelt = ordinals[number - 1]
    else:
        spelt = _TENS[tens - 2] + (rf"y\W*{ordinals[units - 1]}" if units else "ieth")
    return re.sub(rf"\b{spelt}\b", f"{number}th", text, flags=re.IGNORECASE)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?", text.lower())) - _FILLERS
