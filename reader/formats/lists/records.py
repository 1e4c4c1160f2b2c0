"""The record of an entry that is a paper, with the lines that are its abstract."""

import re
from collections.abc import Iterator

from reader.formats.fields.personal_keywords import with_personal_keywords
from reader.formats.fields.rows import record_from
from reader.formats.fields.terms import terms
from reader.formats.lists.entries import Entry
from reader.formats.lists.facts import Facts
from reader.formats.lists.labels import ABSTRACT_LABELS
from reader.formats.lists.links import add_links
from reader.formats.lists.papers import Judged
from reader.formats.lists.phrases import length
from reader.formats.lists.sections import Section
from reader.records.paper import CHINESE, Record

_PROVISIONAL = " (provisional title)"
# A shorter paragraph without a label is the list's own remark.
_FEWEST_WORDS, _FEWEST_WORDS_IN_ITEM, _FEWEST_IMPERSONAL_WORDS = 15, 30, 100
_AUTHORS_VOICE = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b|本文|我们")
_ANNOUNCEMENT = re.compile(r"^arXiv:\S+ Announce Type: \S+\s*(?:Abstract: )?")  # from arXiv's feeds


def records_of(papers: list[Judged]) -> list[Record]:
    records = [_record_of(each.entry, each.section) for each in papers]
    if 2 * sum(bool(record.abstract) for record in records) > len(records):
        # Where abstracts are the rule, a short or impersonal paragraph is one too.
        for paper, record in zip(papers, records, strict=True):
            record.abstract = record.abstract or max(
                _paragraphs_of(paper.entry), key=len, default=""
            )
    return records


def _record_of(entry: Entry, section: Section) -> Record:
    assert entry.titled and entry.title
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
    # Nor is the start of a write-up a title.
    is_set_off = entry.title.is_marked or entry.has_authors
    record.provisional_title |= entry.titled.is_prose and not is_set_off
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
    _add_abstract(record, entry)
    return with_personal_keywords(record)


def _add_abstract(record: Record, entry: Entry) -> None:
    texts = _labelled_texts(entry)
    label = next((each for each in ABSTRACT_LABELS if each in texts), "")
    unlabelled = (text for text in _paragraphs_of(entry) if _reads_as_abstract(text, entry))
    text = "".join(texts[label]).strip() if label else next(unlabelled, "")
    record.abstract = _ANNOUNCEMENT.sub("", text)
    is_translated = CHINESE.search(record.abstract[:50]) and not CHINESE.search(record.title)
    record.provisional_abstract = label == "model_summary" or (
        label != "abstract" and bool(is_translated)
    )


def _labelled_texts(entry: Entry) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    label = ""
    for facts in entry.facts:
        line = facts.line
        if line.opens == "summary" and not facts.label:
            continue
        if facts.label and (line.cell is None or facts.label != label):
            label = facts.label
        elif not facts.label and (
            (_ends_abstract(facts) and texts.get(label)) or line.cell is not None
        ):
            label = ""
        if label in ABSTRACT_LABELS and facts.value and not _is_button(facts):
            texts.setdefault(label, []).append(f"{chr(10) * 2 if line.opens else ' '}{facts.value}")
    return texts


def _is_button(facts: Facts) -> bool:
    """Whether a line is only a caption such as "Show", or a cell that only links to a summary."""
    line = facts.line
    is_only_link = line.column and all(p.link or not p.text.strip("- ") for p in line.pieces)
    return bool(is_only_link) or (line.is_summary and length(facts.value) <= 4)


def _ends_abstract(facts: Facts) -> bool:
    has_own_label = re.match(r"\*\*[^*]{1,40}(?:\*\*[:：]|[:：]\*\*)", facts.value)
    is_short = length(facts.value) < 20 and (facts.line.opens or facts.links)
    return bool(has_own_label or is_short or facts.line.opens in ("item", "heading"))


def _paragraphs_of(entry: Entry) -> Iterator[str]:
    """An entry's paragraphs of running text that have no label."""
    paragraphs: list[list[str]] = [[]]
    for facts in entry.facts:
        is_text = _is_text(facts) and facts is not entry.titled
        if facts.line.opens or not is_text:
            paragraphs.append([])
        if is_text:
            paragraphs[-1].append(facts.value)
    return (text for text in map(" ".join, paragraphs) if length(text) >= _FEWEST_WORDS)


def _is_text(facts: Facts) -> bool:
    if facts.label or facts.line.column or re.match(r"\*\*[^*]{1,40}\*\*", facts.value):
        return False
    is_long = length(facts.value) >= _FEWEST_WORDS + 4 * len(facts.authors)
    return is_long or not (facts.authors or facts.links or facts.publications)


def _reads_as_abstract(text: str, entry: Entry) -> bool:
    if not _AUTHORS_VOICE.search(text):
        return length(text) >= _FEWEST_IMPERSONAL_WORDS
    return entry.first.opens in ("heading", "summary") or length(text) >= _FEWEST_WORDS_IN_ITEM
