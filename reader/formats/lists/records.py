"""The record of an entry that is a paper."""

import re

from reader.formats.fields.personal_keywords import with_personal_keywords
from reader.formats.fields.rows import record_from
from reader.formats.fields.terms import terms
from reader.formats.lists.abstracts import add_abstract, paragraphs_of
from reader.formats.lists.entries import Entry
from reader.formats.lists.links import add_links
from reader.formats.lists.papers import Judged
from reader.formats.lists.phrases import length
from reader.formats.lists.sections import Section
from reader.records.paper import Record

_PROVISIONAL = " (provisional title)"


def records_of(papers: list[Judged]) -> list[Record]:
    records = [_record_of(each.entry, each.section) for each in papers]
    if 2 * sum(bool(record.abstract) for record in records) > len(records):
        # Where abstracts are the rule, a short or impersonal paragraph is one too.
        for paper, record in zip(papers, records, strict=True):
            record.abstract = record.abstract or max(
                paragraphs_of(paper.entry), key=len, default=""
            )
    return records


def _record_of(entry: Entry, section: Section) -> Record:
    assert entry.title
    title = entry.title.text
    named = [each for facts in entry.facts for each in facts.publications]
    named += section.publications
    venues = sorted((each for each in named if each.venue), key=lambda each: each.venue == "arXiv")
    record = Record(
        title=title.removesuffix(_PROVISIONAL),
        authors=next((facts.authors for facts in entry.facts if facts.authors), []),
        venue=venues[0].venue if venues else "",
        keywords=[*section.keywords] or [section.page_title],
        presentation=next((each.presentation for each in named if each.presentation), ""),
        second_hand=True,
    )
    add_links(record, entry.links)
    record.url = record.url or (entry.title.link.address if entry.title.link else "")
    # One word is a method's name, and the paper has a title of its own.
    record.provisional_title = record.title != title or length(title) < 2
    record.provisional_title |= _is_remark(entry)
    years = [each.year for each in venues if each.venue == record.venue]
    years += [each.year for each in named]
    if record.arxiv_id[:4].isdigit():
        years.append(2000 + int(record.arxiv_id[:2]))
    record.year = next(filter(None, years), None)
    if record.url.startswith("https://arxiv.org/"):
        record.venue = record.venue or "arXiv"
    for facts in entry.facts:
        if facts.label == "keywords":
            record.keywords += terms(
                re.sub(r"` +`", ",", facts.value).replace("`", "").replace("*", "")
            )
    if cells := {f.line.column: f.line.text for f in entry.facts if f.line.column and not f.label}:
        row = record_from(cells)
        record.volume, record.pages, record.publisher = row.volume, row.pages, row.publisher
    add_abstract(record, entry)
    return with_personal_keywords(record)


def _is_remark(entry: Entry) -> bool:
    """Whether what stands for an entry's title is only the start of a write-up."""
    assert entry.titled and entry.title
    return entry.titled.is_prose and not (entry.title.is_marked or entry.has_authors)
