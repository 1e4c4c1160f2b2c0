"""Reads and writes CSL-JSON, the format of Zotero and pandoc."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from reader.formats.cited_keys import with_cited_keys
from reader.formats.context import Context
from reader.formats.fields.as_bibtex import as_bibtex
from reader.formats.fields.cleaning import without_spans
from reader.formats.fields.kinds import kind_to_export, thesis_for
from reader.formats.fields.labels import labelled_abstract, labelled_title
from reader.formats.fields.names import parts_of_authors, parts_of_editors
from reader.formats.fields.notes import read_note
from reader.formats.fields.personal_keywords import with_personal_keywords
from reader.formats.fields.rows import record_from
from reader.formats.fields.terms import joined, without_tags
from reader.formats.fields.venues import extra_venue
from reader.formats.identifiers import edition_of
from reader.formats.styles.work import publication_of
from reader.markup import plain_text
from reader.records.bylines import ET_AL
from reader.records.export_options import VenueNames
from reader.records.paper import Paper, Record

_ENTRY_KEY = r'"id"\s*:\s*"([^"]+)"'
_ITEMS_PER_DUMP = 20  # as each call of `json.dumps` with an indent is slow to set up
_OWN_FIELDS = ("pdf_url", "code_url", "arxiv_id", "openreview_id", "presentation")
_MARKERS = ("issued", "container-title", "citation-key", "custom", "accessed", "DOI", "URL")


def is_item(item: Mapping[str, Any]) -> bool:
    return "type" in item or any(marker in item for marker in _MARKERS)


def record_of(item: Mapping[str, Any]) -> Record:
    custom = item.get("custom")
    own = custom if isinstance(custom, dict) and "tags" in custom else {}
    row = {**item, **own, "date": _date(item.get("issued")) or item.get("date")}
    record = record_from(row)
    if record.kind == "phdthesis":
        record.kind = thesis_for(str(item.get("genre") or ""))
    record.keywords = without_tags(record.keywords, record.tags if own else [])
    if not own:
        series, place = item.get("collection-title"), item.get("publisher-place")
        record.bibtex = as_bibtex(record.title, series=series, address=place)
        record.title = without_spans(record.title)
        record.note = read_note(record.note)
    # An id is a citation key unless it is a number or an address.
    if re.fullmatch(r"(?!\d)[^/]+|\d{4}[^\W\d][^/]+", key := str(item.get("id") or "")):
        record.citation_key = record.citation_key or key
    return record if own else with_personal_keywords(record)


def _date(issued: object) -> object:
    if isinstance(issued, dict):
        issued = issued.get("date-parts") or issued.get("raw") or issued.get("literal")
    while isinstance(issued, list):
        issued = issued[0] if issued else None
    return None if isinstance(issued, dict) else issued


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    keyed = with_cited_keys(papers, context, _ENTRY_KEY)
    items = (_item(paper, key, context.venue_names) for paper, key in keyed)
    opening = "["
    while some := list(islice(items, _ITEMS_PER_DUMP)):
        yield opening + json.dumps(some, ensure_ascii=False, indent=2)[1:-2]  # less its brackets
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


def _item(paper: Paper, key: str, venue_names: VenueNames) -> dict[str, object]:
    own = {"venue": extra_venue(paper)} | {name: getattr(paper, name) for name in _OWN_FIELDS}
    edition = edition_of(paper)
    held = {
        "type": kind_to_export(paper).csl,
        "title": labelled_title(paper),
        "container-title": paper.container or paper.venue,
        "volume": paper.volume,
        "issue": paper.issue,
        "page": paper.pages,
        "publisher": paper.publisher,
        "URL": paper.url,
    }
    printed = _printed(paper, held["title"], venue_names)
    # So that an import gives the paper as it was, wherever a reference needs other words.
    changed = {name: held.get(name, "") for name in printed if held.get(name, "") != printed[name]}
    item = {
        "id": key,
        "citation-key": key,
        **printed,
        "author": [_name(*parts) for parts in parts_of_authors(paper)],
        "editor": [_name(*parts) for parts in parts_of_editors(paper)],
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "edition": edition["edition"],
        "chapter-number": edition["chapter"],
        "ISBN": edition["isbn"],
        "DOI": paper.doi,
        "abstract": labelled_abstract(paper),
        "keyword": joined(paper.tags + paper.keywords, ", "),
        "note": paper.note,
        "custom": {"tags": paper.tags} | {name: its for name, its in own.items() if its} | changed,
    }
    return {name: value for name, value in item.items() if value}


def _printed(paper: Paper, title: str, venue_names: VenueNames) -> dict[str, str]:
    """The variables as styles expect them. They typeset no TeX, and print no thesis's venue."""
    work = publication_of(paper, venue_names)
    return {
        "type": work.type,
        "title": plain_text(title) if "$" in title or "\\" in title else title,
        "container-title": work.container,
        "collection-title": work.series,
        "volume": work.volume,
        "issue": work.issue,
        "page": work.pages,
        "number": work.number,
        "genre": work.genre,
        "publisher": work.publisher,
        "publisher-place": work.place,
        "URL": paper.url or work.url * (work.type == "article"),
    }


def _name(given: str, family: str, suffix: str) -> dict[str, str]:
    if not given:
        return {"literal": "others" if family == ET_AL else family}  # which pandoc prints as et al.
    return {"family": family, "given": given} | ({"suffix": suffix} if suffix else {})
