"""Crossref's works, which look like CSL-JSON but have lists of titles and kinds of their own."""

from collections.abc import Mapping
from typing import Any

from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.json_values import objects_at, value_at
from reader.formats.fields.rows import record_from
from reader.formats.fields.venues import is_conference, well_known_venue
from reader.formats.identifiers import letters
from reader.records.paper import Record

_MARKERS = ("member", "reference-count", "is-referenced-by-count", "deposited")
_AS_THEY_ARE = ("DOI", "URL", "abstract", "volume", "issue", "page", "article-number", "publisher")
_DATES = ("issued", "published", "published-print", "published-online", "posted", "approved")
_KINDS = {
    "proceedings-article": "inproceedings",
    "posted-content": "misc",
    "book-part": "incollection",
    "reference-entry": "incollection",
    "monograph": "book",
    "edited-book": "book",
    "reference-book": "book",
    "dataset": "misc",
}


def is_work(item: Mapping[str, Any]) -> bool:
    if "DOI" in item and any(marker in item for marker in _MARKERS):
        return True
    # A request may select a few fields.
    is_selection = not item.keys().isdisjoint(("DOI", "URL", "container-title", "issued", "author"))
    return is_selection and isinstance(item.get("title"), list)


def check_reply(reply: Mapping[str, Any]) -> None:
    """Refuse a reply about journals or funders, which comes in the same envelope as works."""
    if (kind := reply.get("message-type", "work")) not in ("work", "work-list"):
        raise RecordError(
            "This reply of Crossref holds no papers: it is a “{kind}”.", kind=str(kind)[:40]
        )


def record_of(work: Mapping[str, Any]) -> Record:
    kind = str(work.get("type"))
    row = {name: work.get(name) for name in _AS_THEY_ARE} | {
        "title": _title(work),
        "author": [_name(each) for each in objects_at(work, "author")] or work.get("author"),
        # A journal's article names the editor who handled it, whom no citation mentions.
        "editor": [_name(each) for each in objects_at(work, "editor")]
        if kind != "journal-article" or not work.get("author")
        else None,
        "container": _container(work, kind),
        "year": next(filter(None, (_year(work.get(name)) for name in _DATES)), None),
        "keywords": work.get("subject"),
        "pdf": next(filter(None, map(_pdf, objects_at(work, "link"))), None),
        "kind": _KINDS.get(kind, kind),
    }
    record = record_from(row)
    # Springer registers conference papers as chapters, and AAAI as articles.
    if is_conference(well_known_venue(record.container)):
        record.kind = "inproceedings"
    return record


def _texts(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [each.strip() for each in values if isinstance(each, str) and each.strip()]


def _title(work: Mapping[str, Any]) -> str:
    title = next(iter(_texts(work.get("title")) + _texts(work.get("original-title"))), "")
    subtitle = next(iter(_texts(work.get("subtitle"))), "")
    if letters(subtitle) in letters(title) or not title:
        return title
    return f"{title} {subtitle}" if title[-1] in ":?!." else f"{title}: {subtitle}"


def _name(author: Mapping[str, Any]) -> Mapping[str, Any]:
    return author if author.get("family") else {"literal": author.get("name"), **author}


def _container(work: Mapping[str, Any], kind: str) -> str:
    titles = _texts(work.get("container-title"))
    if kind != "journal-article":  # a series comes before its book
        titles.reverse()
    hosts = [each.get("name") for each in objects_at(work, "institution")]
    others = _texts(work.get("short-container-title")) + _texts(
        [value_at(work, "event", "name"), *hosts]
    )
    return next(iter(titles + others), "")


def _year(date: object) -> object:
    parts = value_at(date, "date-parts")
    while isinstance(parts, list):
        parts = parts[0] if parts else None
    return parts


def _pdf(link: Mapping[str, Any]) -> str:
    address = str(link.get("URL") or "")
    is_pdf = link.get("content-type") == "application/pdf" or address.lower().endswith(".pdf")
    return address if is_pdf else ""
