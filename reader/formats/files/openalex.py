"""OpenAlex's works. Its tables are its JSON flattened, so both are read by the columns' names."""

import re
from collections.abc import Mapping
from typing import Any

from reader.formats.fields.cleaning import RecordError, check_length
from reader.formats.fields.json_values import objects_at, value_at
from reader.formats.fields.names import authors_of
from reader.formats.fields.rows import address_in, record_from, simplified
from reader.formats.fields.venues import is_conference, well_known_venue
from reader.formats.identifiers import find_arxiv_id
from reader.records.paper import Record
from reader.system import limits

_MARKERS = ("authorships", "abstract_inverted_index", "primary_location", "host_venue", "biblio")
_COLUMNS = ("authorships", "primarylocation", "hostvenue", "bibliovolume", "abstractinverted")
_NESTED = ("ids", "biblio", "primary_location", "best_oa_location", "host_venue", "open_access")
_AS_THEY_ARE = ("id", "doi", "publication_year", "publication_date", "type", "type_crossref")
_LONGEST_COLUMN = 100
_PDF = re.compile(r"\.pdf\b|/pdf\b", re.IGNORECASE)


def is_work(item: Mapping[str, Any]) -> bool:
    is_named = str(item.get("id")).startswith("https://openalex.org/W")
    # A script may have flattened a work into names of its own.
    is_flattened = "authors" in item or "year" in item
    return (is_named or any(marker in item for marker in _MARKERS)) and not is_flattened


def is_table(header: list[str]) -> bool:
    return any(simplified(name).startswith(_COLUMNS) for name in header)


def record_of(work: Mapping[str, Any]) -> Record:
    row = {name: work.get(name) for name in _AS_THEY_ARE}
    row["title"] = work.get("title") or work.get("display_name")
    row["abstract"] = work.get("abstract") or abstract_of(work.get("abstract_inverted_index"))
    for name in _NESTED:
        row |= _flat(name, work.get(name))
    for name in ("landing_page_url", "pdf_url"):
        addresses = (place.get(name) for place in objects_at(work, "locations"))
        row[f"locations.{name}"] = "|".join(each for each in addresses if isinstance(each, str))
    row["primary_topic"] = value_at(work, "primary_topic", "display_name")
    keywords = [
        each.get("display_name") or each.get("keyword") for each in objects_at(work, "keywords")
    ]
    row["keywords"] = keywords + [each.get("descriptor_name") for each in objects_at(work, "mesh")]
    record = record_of_row(row)
    for each in objects_at(work, "authorships"):
        author = each.get("raw_author_name") or value_at(each, "author", "display_name")
        record.authors += authors_of(author) if isinstance(author, str) else []
    return record


def _flat(prefix: str, value: object) -> dict[str, object]:
    if not isinstance(value, dict) or len(prefix) > _LONGEST_COLUMN:
        return {prefix: value}
    parts = (_flat(f"{prefix}.{name}", inner) for name, inner in value.items())
    return {name: inner for part in parts for name, inner in part.items()}


def abstract_of(index: object) -> str:
    """The text of an inverted index, which gives the positions of each word."""
    if not index:
        return ""
    if not isinstance(index, dict) or not all(isinstance(each, list) for each in index.values()):
        raise _bad_index()
    words: dict[int, str] = {}
    length = 0
    for word, positions in index.items():
        length += (len(word) + 1) * len(positions)
        if not all(type(each) is int and 0 <= each < limits.FIELD_CHARACTERS for each in positions):
            raise _bad_index()
        check_length(length, "abstract")
        words.update(dict.fromkeys(positions, word))
    return " ".join(words[position] for position in sorted(words))


def _bad_index() -> RecordError:
    return RecordError(
        "The positions of the abstract's words must be whole numbers below {limit:,}.",
        limit=limits.FIELD_CHARACTERS,
    )


def record_of_row(row: Mapping[str, object]) -> Record:
    cells = {simplified(name): value for name, value in row.items()}

    def cell(name: str) -> object:
        return cells.get(simplified(name))

    def addresses(*names: str) -> list[str]:
        texts = (text for name in names if isinstance(text := cell(name), str))
        return [found for text in texts for part in text.split("|") if (found := address_in(part))]

    record = record_from(row)
    open_copies = addresses("open_access.oa_url", "oa_url")
    pdfs = addresses("locations.pdf_url") + list(filter(_PDF.search, open_copies))
    pages = addresses("locations.landing_page_url") + open_copies
    record.pdf_url = record.pdf_url or next(iter(pdfs), "")
    record.url = record.url or next(iter(pages + addresses("doi", "id")), "")
    record.arxiv_id = next(filter(None, map(find_arxiv_id, pages + pdfs)), record.arxiv_id)
    place = cell("primary_location.source.type") or cell("primary_location_type")
    stated_kind = cell("type_crossref") or cell("primary_location.raw_type")
    printed_in = cell("primary_location.raw_source_name")
    if place == "repository":
        # As in "arXiv (Cornell University)". Its host is no publisher.
        record.container, record.publisher = record.container.partition(" (")[0], ""
    elif place == "ebook platform":  # which is named after its publisher
        record.container = printed_in if isinstance(printed_in, str) else ""
    if record.kind == "article":  # which OpenAlex calls nearly everything
        venue = well_known_venue(record.container)
        if place == "conference" or stated_kind == "proceedings-article" or is_conference(venue):
            record.kind = "inproceedings"
        elif venue == "arXiv" or stated_kind == "posted-content":
            record.kind = "misc"
    return record
