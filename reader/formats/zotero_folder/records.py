"""A record from an item's fields and creators."""

import re
from contextlib import suppress
from datetime import datetime

from reader.formats.fields.as_bibtex import as_bibtex
from reader.formats.fields.cleaning import (
    YEARS,
    check_length,
    checked,
    find_year,
    tidied,
    without_spans,
)
from reader.formats.fields.kinds import kind_of, thesis_for
from reader.formats.fields.names import from_parts
from reader.formats.fields.remarks import without_remarks
from reader.formats.fields.rows import address_in, pubmed_address
from reader.formats.fields.venues import read_label, well_known_venue
from reader.formats.files.ris import STAR
from reader.formats.identifiers import address_keys, edition_keys, find_arxiv_id
from reader.formats.zotero_folder.tables import Entry
from reader.records.paper import Record

_EXTRA_FIELD = re.compile(r"(?i)\s*+(doi|arxiv|pmid|citation[ -]key) ?: *+(\S+)")
_SORTABLE_DATE = re.compile(r"(\d{4})-\d\d-\d\d(?: |$)")
# Zotero's types that have a kind, by a name that no file format uses.
_KINDS = {"encyclopediaArticle": "incollection", "dictionaryEntry": "incollection"}

_TAKEN = frozenset(
    (
        *("title", "abstractNote", "extra", "publicationTitle", "publisher", "conferenceName"),
        *("meetingName", "number", "date", "url", "DOI", "type", "volume", "issue", "pages"),
        *("citationKey", "ISBN", "edition", "PMID", "series", "place"),
    )
)
# Zotero fills these by itself for nearly every item.
_ROUTINE = frozenset(
    ("accessDate", "libraryCatalog", "language", "shortTitle", "journalAbbreviation", "ISSN")
)


def fields_left_out(entry: Entry) -> list[str]:
    return sorted(entry.fields.keys() - _TAKEN - _ROUTINE)


def own_key(entry: Entry) -> str:
    """The citation key that Zotero itself holds, in its field or pinned in Extra."""
    extra = entry.fields.get("extra", "")
    pinned = _extra_fields(extra).get("citation key", "") if "key" in extra.lower() else ""
    return entry.fields.get("citationKey", "").strip() or pinned


def record_of(entry: Entry, stand_in: str, key_of_add_on: str) -> Record:
    """An item's record. `stand_in` is its title if it has neither a title nor an abstract."""
    for name, value in entry.fields.items():
        check_length(len(value), name)

    def text(name: str) -> str:
        assert name in _TAKEN  # or the report would name it as left out
        return entry.fields.get(name, "").strip()

    extra = _extra_fields(text("extra"))
    container, publisher = text("publicationTitle"), text("publisher")
    if entry.type in ("thesis", "report"):  # the school or institution, as from BibTeX
        container, publisher = publisher, ""
    venue = "" if well_known_venue(container) else text("conferenceName") or text("meetingName")
    # A preprint's archive ID and repository have the base names "number" and "publisher".
    from_arxiv = "arxiv" in f"{text('number')} {publisher}".lower()
    label = read_label(venue or container)
    record = Record(
        title=without_spans(text("title")),
        authors=_creators(entry, "author"),
        editors=_creators(entry, "editor"),
        abstract=text("abstractNote"),
        venue=venue or ("arXiv" if from_arxiv and not container else ""),
        year=_year(text("date")) or label.year,
        keywords=[tag for tag in entry.automatic_tags if tag != STAR],
        url=address_in(text("url")),
        doi=text("DOI") or extra.get("doi", ""),
        arxiv_id=(from_arxiv and find_arxiv_id(text("number"))) or extra.get("arxiv", ""),
        presentation=label.presentation,
        kind=_kind(entry.type, text("type")),
        container=container,
        volume=text("volume"),
        issue=text("issue"),
        pages=text("pages"),
        publisher=publisher,
        bibtex=as_bibtex(text("title"), series=text("series"), address=text("place")),
        citation_key=own_key(entry) or key_of_add_on,
        identifiers=[
            f"zotero:{entry.key} {entry.added}",  # a key alone is unique only in its library
            *edition_keys(isbn=text("ISBN"), edition=text("edition")),
            *address_keys(pubmed_address(text("PMID") or extra.get("pmid", ""))),
        ],
        added_at=_time(entry.added),
    )
    if not (record.title or record.abstract):
        record.title, record.provisional_title = stand_in, True
    return tidied(checked(record))


def _extra_fields(extra: str) -> dict[str, str]:
    """The ids and citation key in Extra. An arXiv id among the user's words may be another's."""
    users = set(without_remarks(extra).split("\n"))
    fields: dict[str, str] = {}
    for line in extra.split("\n"):
        if found := _EXTRA_FIELD.match(line):
            name = found[1].lower().replace("-", " ")
            if name != "arxiv" or line not in users:
                fields.setdefault(name, found[2])
    return fields


def _creators(entry: Entry, role: str) -> list[str]:
    """The names in one role. One that Zotero has in a single field is kept whole."""
    return [from_parts(each.given, each.family) for each in entry.creators if each.role == role]


def _kind(item_type: str, genre: str) -> str:
    if item_type == "thesis":
        return thesis_for(genre)
    return _KINDS.get(item_type) or kind_of(item_type) or "misc"


def _year(date: str) -> int | None:
    """The year of a date field, in which Zotero puts its own reading before what was typed."""
    sortable = _SORTABLE_DATE.match(date)
    return int(sortable[1]) if sortable and int(sortable[1]) in YEARS else find_year(date)


def _time(added: str) -> str:
    """One of Zotero's times, which are in UTC, in ISO form, or "" if it is invalid."""
    with suppress(ValueError):
        return f"{datetime.fromisoformat(added).replace(tzinfo=None, microsecond=0).isoformat()}Z"
    return ""
