"""Semantic Scholar's papers, from its API or, with names in lower case, its datasets."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from reader.formats.fields.cleaning import RecordError
from reader.formats.fields.json_values import objects_at, value_at
from reader.formats.fields.rows import record_from
from reader.formats.fields.venues import is_conference, well_known_venue
from reader.records.paper import Record

_MARKERS = ("paperId", "corpusId", "corpusid", "externalIds", "externalids")
_KINDS = {
    "Conference": "inproceedings",
    "BookSection": "incollection",
    "JournalArticle": "article",
    "Book": "book",
}


def is_paper(item: Mapping[str, Any]) -> bool:
    return any(marker in item for marker in _MARKERS)


def record_of(item: Mapping[str, Any]) -> Record:
    paper = {name.lower(): value for name, value in item.items()}
    ids = paper.get("externalids")
    journal = paper.get("journal")
    journal = journal if isinstance(journal, dict) else {"name": journal}
    venue = paper.get("venue") or value_at(paper, "publicationvenue", "name")
    if well_known_venue(str(journal.get("name"))) == "arXiv":
        # arXiv stays listed as the journal even after a conference has published the paper.
        journal, venue = {}, venue or "arXiv"
    topics = [each.get("category") for each in objects_at(paper, "s2fieldsofstudy")]
    facts = {
        "venue": venue,
        "journal": journal.get("name"),
        "volume": journal.get("volume"),
        "pages": journal.get("pages"),
        "doi": value_at(ids, "DOI"),
        "arxiv": value_at(ids, "ArXiv"),
        "pmid": value_at(ids, "PubMed"),
        "pdf": value_at(paper, "openaccesspdf", "url"),
        "fieldsofstudy": paper.get("fieldsofstudy") or topics,
    }
    record = record_from(
        paper | {"journal": None} | {name: value for name, value in facts.items() if value}
    )
    if not record.title:
        # The datasets have abstracts as separate records, which would become duplicate papers.
        raise RecordError("The record has no title.")
    if not record.url and isinstance(paper_id := paper.get("paperid"), str):
        record.url = f"https://www.semanticscholar.org/paper/{quote(paper_id, errors='replace')}"
    if not record.abstract and isinstance(summary := value_at(paper, "tldr", "text"), str):
        record.abstract, record.provisional_abstract = summary, bool(summary)
    record.kind = record.kind or _kind(paper, well_known_venue(record.venue))
    if record.kind == "inproceedings":
        record.year = _conference_year(record.year, str(value_at(ids, "DBLP")))
    return record


def _kind(paper: Mapping[str, Any], venue: str) -> str:
    if venue == "arXiv":
        return "misc"
    if is_conference(venue) or value_at(paper, "publicationvenue", "type") == "conference":
        return "inproceedings"
    stated = str(paper.get("publicationtypes"))
    return next((kind for name, kind in _KINDS.items() if name in stated), "")


def _conference_year(year: int | None, dblp_key: str) -> int | None:
    """The conference's year from the end of DBLP's key, as `year` is often the preprint's."""
    key = re.fullmatch(r"conf/\w+/\w*?(\d\d)[a-z]?", dblp_key[:100])
    later = (int(key[1]) - year) % 100 if key and year else 0
    return year + later if year and later <= 2 else year
