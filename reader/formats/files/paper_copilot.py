"""Paper Copilot's lists, whose venue and year are in the file's name and in a BibTeX entry."""

import re
from collections.abc import Mapping
from typing import Any

from reader.formats.collector import Collector
from reader.formats.fields.citation_keys import disown_key
from reader.formats.fields.rows import address_in, record_from, sources
from reader.formats.fields.venues import is_conference, venue_in_address, venue_in_file_name
from reader.records.paper import Record

_MARKERS = ("status", "track", "site", "author_site", "gs_citation")
_UNPUBLISHED = re.compile(r"reject|withdraw|active|submitted|under review", re.IGNORECASE)
_FORUM = re.compile(r"[A-Za-z0-9_-]{9,12}")  # a paper's id on OpenReview
_CITED = (
    *("container", "kind", "volume", "issue", "pages", "publisher", "doi", "citation_key"),
    "editors",
)


def is_row(item: Mapping[str, Any], file: str) -> bool:
    if "title" not in item or "venue" in sources(tuple(item)):
        return False
    marks = sum(name in item for name in _MARKERS) + bool(venue_in_file_name(file)[0])
    return marks > 1 or "bibtex" in item


def record_of(row: Mapping[str, Any], file: str) -> Record:
    record = record_from(row)
    record.url = record.url or address_in(str(row.get("oa") or row.get("url_paper") or ""))
    if not record.url and "authorids" in row and _FORUM.fullmatch(forum := str(row.get("id"))):
        record.url = f"https://openreview.net/forum?id={forum}"
    cited = _cited(row.get("bibtex"), file)
    if cited.authors == record.authors or not record.authors:
        record.authors, record.name_parts = cited.authors, cited.name_parts
    if isinstance(track := row.get("track"), str) and track.strip().lower() != "main":
        record.keywords.append(track)
    venue, year = venue_in_address(record.url)
    if not venue:
        venue, year = venue_in_file_name(file)
    if not venue or (is_conference(cited.venue) and cited.venue != venue):
        venue, year = cited.venue, None
    record.year = record.year or year or cited.year
    status = str(row.get("status") or "")
    is_undecided = not status and "track" in row and cited.kind == "misc"
    if _UNPUBLISHED.search(status) or is_undecided or cited.venue.startswith("Submitted to"):
        record.venue = (
            venue if venue.startswith("Submitted to") else venue and f"Submitted to {venue}"
        )
        record.kind = "misc"
        return record
    if "workshop" in status.lower():
        record.venue = venue and f"{venue} Workshop"
        return record
    if "findings" in f"{status} {cited.container}".lower():
        venue = cited.venue or (venue and f"Findings of {venue}")
    record.venue = venue
    if cited.kind == "inproceedings" or venue == cited.venue:  # and not its preprint's entry
        for name in _CITED:
            setattr(record, name, getattr(record, name) or getattr(cited, name))
        disown_key(record)
    return record


def _cited(entry: object, file: str) -> Record:
    """The record in a row's BibTeX entry. It is empty if the entry is missing or broken."""
    from reader.formats.files import bibtex

    collector = Collector(file)
    if isinstance(entry, str) and "@" in entry:
        bibtex.read(entry, collector)
    return collector.records[0] if collector.records else Record()
