"""ML Anthology: a gzipped JSON file for each venue and year, and one for a venue's older years."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from reader.formats.fields.venues import is_journal
from reader.formats.identifiers import find_arxiv_id, find_openreview_id
from reader.formats.input_files import read_bytes
from reader.records.paper import Parsed, Record
from reader.records.web_links import of_arxiv_pdf, of_reviews
from reader.sources import web
from reader.sources.mirrors import fetch_file, missing_year
from reader.sources.registry import ANTHOLOGY
from reader.sources.replies import as_download_error, expected_data, noting_lack_of_abstracts
from reader.sources.venues import Venue
from reader.system import DownloadError, Message, Progress

_PAPERS = re.compile(rb'"papers"\s*+:\s*+\[')
_YEAR = re.compile(rb'"year"\s*+:\s*+"?([0-9]{4})')
# The older years are from DBLP, which files a conference's workshops with it.
_WORKSHOP_PAGE = re.compile(r"ceur-ws\.org/|/WS/|/Workshops?/|mlr\.press/|/10\.1007/")


class Faults(NamedTuple):
    """What is known to be amiss in a year, since its records do not say."""

    main_papers: int = 0  # if set, the papers after these are from the workshop track
    has_rejected: bool = False


def download(venue: Venue, year: int, progress: Progress) -> Parsed:
    # A year after the catalogue may have been added in either way.
    is_new = year > max(venue.editions[ANTHOLOGY.key])
    try:
        try:
            parsed = (_older_year if year <= venue.legacy_until else _year)(venue, year, progress)
        except web.NotFoundError:
            if not (is_new and venue.legacy_until in venue.years[:1]):
                raise
            parsed = _older_year(venue, year, progress)
    except web.NotFoundError as error:
        raise missing_year(ANTHOLOGY, venue, year, error) from None
    faults = Faults(**venue.editions[ANTHOLOGY.key].get(year) or {})
    for record in parsed.records[faults.main_papers :] if faults.main_papers else ():
        _mark_workshop(record, venue)
    return _as_submissions(parsed, venue, year) if faults.has_rejected else parsed


def _year(venue: Venue, year: int, progress: Progress) -> Parsed:
    name = f"{venue.key}-{year}.json.gz"
    reply = fetch_file(ANTHOLOGY, f"{ANTHOLOGY.public_address}/{name}", progress)
    parsed = _read(expected_data(reply, _PAPERS), reply, name, venue)
    return replace(parsed, notices=[*parsed.notices, *_incompleteness(reply, venue, year)])


def _older_year(venue: Venue, year: int, progress: Progress) -> Parsed:
    name = f"{venue.key}-legacy.jsonl.gz"
    folder = ANTHOLOGY.public_address.rpartition("/")[0]
    reply = fetch_file(ANTHOLOGY, f"{folder}/legacy/{name}", progress)
    data = expected_data(reply, _YEAR)
    if not data.rstrip().endswith(b"}"):
        raise DownloadError(web.cut_off(reply.url))
    # Other years' lines are blanked, so that a problem's line number holds.
    lines = [line * (b"%d" % year in _YEAR.findall(line)[:1]) for line in data.split(b"\n")]
    if not any(lines):
        raise web.NotFoundError("{file} has no paper of {year}.", file=name, year=year)
    parsed = _read(b"\n".join(lines), reply, name, venue)
    for record in parsed.records:
        _take_pdf_from_page(record)
        if _WORKSHOP_PAGE.search(record.url):
            _mark_workshop(record, venue)
    return noting_lack_of_abstracts(parsed)


def _read(data: bytes, reply: web.Reply, name: str, venue: Venue) -> Parsed:
    with as_download_error(reply):
        parsed = read_bytes(data, name)
    for record in parsed.records:
        record.venue = venue.name
    return parsed


def _take_pdf_from_page(record: Record) -> None:
    """The older years' PDFs were matched by title, and some are another publisher's version."""
    if "arxiv.org/" in record.url and (arxiv_id := find_arxiv_id(record.url)):
        record.pdf_url = of_arxiv_pdf(arxiv_id)
    elif forum := find_openreview_id(record.url):
        record.pdf_url = f"https://openreview.net/pdf?id={forum}"


def _mark_workshop(record: Record, venue: Venue) -> None:
    record.venue, record.kind = f"{venue.name} Workshop", "inproceedings"
    record.container = f"{venue.full_name}, Workshop Track"


def _as_submissions(parsed: Parsed, venue: Venue, year: int) -> Parsed:
    for record in parsed.records:
        record.venue, record.container, record.kind = f"Submitted to {venue.name}", "", "misc"
        # The page is that of a copy. The PDF has the id that the conference's list gives too.
        if forum := find_openreview_id(record.pdf_url):
            record.openreview_id = forum
            record.url = of_reviews(record)
    notice = Message(
        "{source} mixes rejected papers into {venue} {year} without saying which, so all are"
        " filed as “Submitted to {venue}”. Downloading the year from the conference's own list"
        " marks those that were accepted.",
        source=ANTHOLOGY.name,
        venue=venue.name,
        year=year,
    )
    return replace(parsed, notices=[*parsed.notices, notice])


def _incompleteness(reply: web.Reply, venue: Venue, year: int) -> list[str]:
    """A journal's year fills up as it goes, so a copy of it may be only a part."""
    written = _date_of(reply)
    # A file is also written anew to mend it, so a late date does not show that it is whole.
    is_open = year >= venue.years[0] or bool(written and written.year <= year)
    if not (is_journal(venue.name) and is_open):
        return []
    values = {"source": ANTHOLOGY.name, "title": f"{venue.name} {year}"}
    if written is None:
        return [Message("{source} may have only a part of {title}.", **values)]
    return [
        Message(
            "{source} may have only a part of {title}: its list is dated {date}.",
            date=written.isoformat(),
            **values,
        )
    ]


def _date_of(reply: web.Reply) -> date | None:
    """The earlier of gzip's date and Last-Modified. GitHub sends none, and a mirror may repack."""
    body = reply.body
    seconds = int.from_bytes(body[4:8], "little") if body.startswith(b"\x1f\x8b") else 0
    times = (datetime.fromtimestamp(seconds, UTC) if seconds else None, reply.modified_at)
    return min((each.date() for each in times if each), default=None)
