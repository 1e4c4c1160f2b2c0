"""Proceedings of Machine Learning Research: one BibTeX file for each volume."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import yaml

from reader.formats.fields.ordinals import in_figures
from reader.formats.input_files import read_bytes
from reader.records.paper import Parsed, Record
from reader.sources import web
from reader.sources.addresses import base_address, below, host
from reader.sources.registry import PMLR
from reader.sources.replies import as_download_error, expected_data
from reader.sources.venues import Venue
from reader.system import DownloadError, FormatError, Message, Progress

_ENTRY = re.compile(rb"@(?:in)?proceedings[ \t]*+\{", re.IGNORECASE)
_ENTRY_LINE = re.compile(rb"^[ \t]*+@", re.MULTILINE)
_PAPER_NAME = re.compile(r"(?:pmlr-v\d+-)?([a-z][a-z_-]{0,80}\d\d[a-z]{0,3})")
_FIRST_VOLUME_WITH_FOLDERS = 54
_FIRST_VOLUME_ON_GITHUB = 250
_EARLIER_VOLUMES_ON_GITHUB = (235, 244)

_VOLUME = re.compile(rb"\bvolume:")
_ITEM_START = re.compile(r"^(?=[ \t]*+- )", re.MULTILINE)
_LONGEST_ITEM = 2_000
_FILLERS = {"proceedings", "of", "the", "annual", "international", "conference", "on", "pmlr"}


class Volume(NamedTuple):
    number: int
    least_papers: int = 0  # 0 where it is not known


def download(venue: Venue, year: int, progress: Progress) -> Parsed:
    known = venue.editions[PMLR.key].get(year)
    volume = Volume(**known) if known else find_volume(venue, year)
    path = f"v{volume.number}/assets/bib/bibliography.bib"
    reply = web.fetch(below(base_address(PMLR), path), progress)
    data = expected_data(reply, _ENTRY)
    if not _ends_with_whole_paper(data):
        raise DownloadError(web.cut_off(reply.url))
    with as_download_error(reply):
        parsed = read_bytes(data, f"v{volume.number}/bibliography.bib")
    notices = list(parsed.notices)
    # BibTeX has no end mark, so a cut between two entries shows only in their number.
    if not reply.is_delimited:
        if len(parsed.records) + len(parsed.problems) < volume.least_papers:
            raise DownloadError(web.cut_off(reply.url))
        if not volume.least_papers:
            notices.append(
                Message(
                    "{host} did not state the volume's length, so it cannot be confirmed that"
                    " these are all of its papers.",
                    host=host(reply.url),
                )
            )
    for record in parsed.records:
        record.venue = venue.name
        _add_addresses(record, volume.number)
    return replace(parsed, notices=notices)


def _ends_with_whole_paper(data: bytes) -> bool:
    """Whether the last entry parses. The parser skips a broken one, which would hide a cut."""
    start = max((line.start() for line in _ENTRY_LINE.finditer(data)), default=0)
    try:
        return not read_bytes(data[start:], "").problems
    except FormatError:
        return False


def _add_addresses(record: Record, volume: int) -> None:
    """Derive a paper's links from its citation key, as the editors' own files lack them."""
    if not (key := _PAPER_NAME.fullmatch(record.citation_key)):
        return
    name = key[1]
    # PMLR renames "van-tarsk24a", and a guess could link to someone else's paper.
    if name == record.citation_key and name.split("-")[0] in "".join(record.authors[:1]).split():
        return
    stem = f"{PMLR.public_address}/v{volume}/{name}"
    if volume >= _FIRST_VOLUME_ON_GITHUB or volume in _EARLIER_VOLUMES_ON_GITHUB:
        pdf = f"https://raw.githubusercontent.com/mlresearch/v{volume}/main/assets/{name}/{name}"
    else:
        pdf = f"{stem}/{name}" if volume >= _FIRST_VOLUME_WITH_FOLDERS else stem
    record.url = record.url or f"{stem}.html"
    record.pdf_url = record.pdf_url or f"{pdf}.pdf"


def find_volume(venue: Venue, year: int) -> Volume:
    """Look a year that is newer than the catalogue up in PMLR's list of volumes."""
    reply = web.fetch(below(base_address(PMLR), "proceedings.yaml"))
    text = expected_data(reply, _VOLUME).decode("utf-8-sig", errors="replace")
    for number, description in _volumes(text):
        if _is_main_conference(description, venue, year):
            return Volume(number)
    raise DownloadError(
        "Its list of volumes does not have that year yet. The newest in the catalogue is {year}.",
        year=venue.years[0],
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
    words = _words(in_figures(edition, description))
    dates = {str(year), *(f"{edition}{ending}" for ending in ("st", "nd", "rd", "th"))}
    full_name = _words(venue.full_name)
    names = ({venue.key}, full_name, {venue.key, *full_name})
    return bool(words & dates) and words - dates in names


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?", text.lower())) - _FILLERS
