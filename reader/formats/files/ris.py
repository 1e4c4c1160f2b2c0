"""Reads and writes RIS, with the U1 lines in which this program keeps what RIS has no tag for."""

import re
import zlib
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl

from reader.formats.cited_keys import with_unique_keys
from reader.formats.collector import Collector
from reader.formats.context import Context
from reader.formats.fields.cleaning import one_line, wrong_kind
from reader.formats.fields.highlights import highlights_in
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.labels import labelled_abstract, labelled_title
from reader.formats.fields.names import (
    families_first,
    given_family,
    parts_of_authors,
    parts_of_editors,
)
from reader.formats.fields.notes import joined_notes, written_note
from reader.formats.fields.terms import without_tags
from reader.formats.fields.venues import extra_venue, presentation_in
from reader.formats.files.dialects import NARROW_RIS, RIS
from reader.formats.files.tagged import Entry, entries, record_of
from reader.formats.identifiers import edition_of
from reader.records.paper import Paper, Record

Line = tuple[str, str]  # a tag and its value

# Part of the export formats, so never translated.
STAR = "★ Starred"
FOR_ZOTERO = "for: Zotero"
# This program's own export is recognised by having only these tags, in this order.
_OWN_TAGS = [
    *("TY", "ID", "TI", "AU", "ED", "T2", "PY", "VL", "IS", "SP", "EP"),
    *("PB", "ET", "SN", "DO", "UR", "L1", "KW", "U1", "AB", "N1"),
]
# A word processor turns a hyphen between spaces into a dash.
_TYPESET_DASH = re.compile(r"^([ \t]{0,20}[A-Z][A-Z0-9][ \xa0]{2})[‐‑–—−](?!\S)", re.MULTILINE)
_ONE_NAME = re.compile(r"et al\.|[^ ,;]++|.*,|[^,;]++, [^,;]++(?:, [^ ,;]++)?")


def read(text: str, collector: Collector) -> None:
    text = _TYPESET_DASH.sub(r"\1-", text)
    is_narrow = re.search(r"^\s{0,20}TY - ", text, re.MULTILINE) and "TY  - " not in text
    for entry in entries(text, NARROW_RIS if is_narrow else RIS):
        with collector.skipping_faults(entry.line):
            collector.add(entry.line, _record(entry))


def _record(entry: Entry) -> Record:
    is_for_zotero = FOR_ZOTERO in map(str.strip, entry.all("U1"))
    if is_for_zotero:
        _undo_zoteros_forms(entry)
    own: dict[str, list[str]] = {}
    for line in entry.all("U1"):
        name, _, value = one_line(line).partition(": ")
        own.setdefault(name, []).append(value)

    def first(name: str) -> str:
        return own.get(name, [""])[0]

    notes, highlights = (_sources(entry, own.get(name, [])) for name in ("note", "highlight"))
    rendered = {source["of"] for source in notes + highlights}
    if rendered:
        entry.values["N1"] = [each for each in entry.all("N1") if checksum(each) not in rendered]
    order = [tag for tag in _OWN_TAGS if tag in entry.values]
    is_own = is_for_zotero or (order[:3] == _OWN_TAGS[:3] and order == list(entry.values))
    record = record_of(entry, RIS, is_own=is_own)
    for role, tag in (("authors", "AU"), ("editors", "ED")):
        names = [one_line(name) for name in entry.all(tag)]
        # "Fen O., Ana M." is one person here.
        if is_own and names and all(map(_ONE_NAME.fullmatch, names)):
            setattr(record, role, list(map(given_family, names)))
    record.note = joined_notes([*(source.get("text", "") for source in notes), record.note])
    try:
        record.highlights = highlights_in(
            [each for each in highlights if each.keys() & {"quote", "rects"}]
        )
    except TypeError as error:
        raise wrong_kind("highlights") from error
    record.tags = own.get("tag", [])
    if record.tags or "keyword" in own:
        record.keywords = [one_line(each) for each in entry.all("KW")]
    as_keywords = zotero_tags(record.tags) if is_for_zotero else record.tags
    record.keywords = without_tags(record.keywords, as_keywords)
    if STAR in record.keywords and STAR not in own.get("keyword", []):
        record.starred, record.keywords = True, without_tags(record.keywords, [STAR])
    record.venue, record.code_url = first("venue"), first("code")
    record.arxiv_id, record.openreview_id = first("arxiv"), first("openreview")
    record.presentation = presentation_in(first("presentation"))
    return record


def _undo_zoteros_forms(entry: Entry) -> None:
    for tag in entry.values.keys() - {"N1", "AB", "U1"}:
        entry.values[tag] = [v.replace("&lt;", "<").replace("&amp;", "&") for v in entry.all(tag)]
    entry.values["KW"] = list(dict.fromkeys(entry.all("KW")))
    entry.values["T2"] = entry.all("C3|T2")


def _sources(entry: Entry, lines: list[str]) -> list[dict[str, str]]:
    """The original note or highlights behind each N1 note, unless that was edited or removed."""
    sources = [dict(parse_qsl(line)) for line in lines]
    unchanged = set(map(checksum, entry.all("N1"))) if sources else set()
    return [source for source in sources if source.get("of") in unchanged]


def checksum(rendered: str) -> str:
    return f"{zlib.crc32(rendered.strip().encode(errors='replace')):08x}"


def zotero_tags(terms: Iterable[str]) -> list[str]:
    """The terms with commas for semicolons, at which Zotero would split a tag."""
    return [term.replace(";", ",") for term in terms]


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    return written(_lines(paper, key) for paper, key in with_unique_keys(papers))


def written(records: Iterable[list[Line]]) -> Iterator[str]:
    for number, lines in enumerate(records):
        text = "".join(f"{tag}  - {value}\n" for tag, value in lines if value)
        yield (("\n" if number else "") + f"{text}ER  - \n").replace("\n", "\r\n")


def _lines(paper: Paper, key: str) -> list[Line]:
    lines = [
        *facts(paper, key).items(),
        *(("KW", term) for term in paper.tags + paper.keywords),
        *own_lines(paper),
    ]
    lines[3:3] = [
        *(("AU", name) for name in families_first(parts_of_authors(paper))),
        *(("ED", name) for name in families_first(parts_of_editors(paper))),
    ]
    return [
        *((tag, one_line(value)) for tag, value in lines if value),
        ("AB", abstract_of(paper, RIS.tag)),
        ("N1", paper.note and written_note(paper.note, one_line=bool(RIS.tag.search(paper.note)))),
    ]


def facts(paper: Paper, key: str) -> dict[str, str]:
    first_page, _, last_page = paper.pages.partition("-")
    edition = edition_of(paper)
    return {
        "TY": kind_to_export(paper).ris,
        "ID": key,
        "TI": labelled_title(paper),
        "T2": paper.container or paper.venue,
        "PY": str(paper.year or ""),
        "VL": paper.volume,
        "IS": paper.issue,
        "SP": first_page,
        "EP": last_page,
        "PB": paper.publisher,
        "ET": edition["edition"],
        "SN": edition["isbn"],
        "DO": paper.doi,
        "UR": paper.url,
        "L1": paper.pdf_url,
    }


def own_lines(paper: Paper) -> list[Line]:
    """The fields that RIS has no tag for, as U1 lines, which it leaves to a program's own use."""
    own = [
        *(("tag", tag) for tag in paper.tags),
        *(("keyword", each) for each in paper.keywords if ";" in each or each == STAR),
        ("venue", extra_venue(paper)),
        ("presentation", paper.presentation),
        ("arxiv", paper.arxiv_id),
        ("openreview", paper.openreview_id),
        ("code", paper.code_url),
    ]
    return [("U1", one_line(f"{name}: {value}")) for name, value in own if value]


def abstract_of(paper: Paper, tag: re.Pattern[str]) -> str:
    """The abstract, with a space before each line that would be taken for a RIS tag."""
    abstract = re.sub(r"\r\n?", "\n", labelled_abstract(paper).strip())
    return tag.sub(lambda found: f" {found[0]}", abstract)
