"""Writes RIS in the forms that Zotero's importer reads best, with the marks that it can show."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from reader.formats.cited_keys import with_unique_keys
from reader.formats.context import Context
from reader.formats.fields import note_html
from reader.formats.fields.cleaning import one_line
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.names import parts_of_authors, parts_of_editors
from reader.formats.files import markdown, ris
from reader.formats.files.dialects import RIS
from reader.markup import is_web_link, plain_text
from reader.markup.paper_links import Link, replace_links
from reader.records.paper import Highlight, Paper

# Zotero reads more kinds of line as a RIS tag than this program does.
_TAG = re.compile(rf"^[A-Z][A-Z0-9] -(?: |$)|{RIS.tag.pattern}", re.MULTILINE)
_DEGREES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis"}


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    return ris.written(_lines(paper, key, context) for paper, key in with_unique_keys(papers))


def _lines(paper: Paper, key: str, context: Context) -> list[ris.Line]:
    tags = ris.zotero_tags([*[ris.STAR] * paper.starred, *paper.tags, *paper.keywords])
    if len(tags) == 1 and "," in tags[0]:  # Zotero splits an only tag at its commas
        tags *= 2
    lines = [
        *_facts(paper, key).items(),
        *(("AU", _author(*parts)) for parts in parts_of_authors(paper)),
        *(("ED", _author(*parts)) for parts in parts_of_editors(paper)),
        *(("KW", tag) for tag in tags),
    ]
    return [
        *((tag, _escaped(one_line(value))) for tag, value in lines if value),
        ("AB", ris.abstract_of(paper, _TAG)),
        *_notes(paper, context),
        *ris.own_lines(paper),
        ("U1", ris.FOR_ZOTERO),
    ]


def _facts(paper: Paper, key: str) -> dict[str, str]:
    facts, kind = ris.facts(paper, key), kind_to_export(paper).bibtex
    if kind == "inproceedings":  # T2 is the conference, and C3 its proceedings
        facts |= {"T2": paper.venue, "C3": facts["T2"]}
    elif kind in _DEGREES:  # PB is the university
        facts |= {"PB": facts["T2"] or paper.publisher, "M3": _DEGREES[kind]}
    elif kind == "unpublished":
        facts["TY"] = "MANSCPT"
    return facts | {"M2": paper.arxiv_id and f"arXiv:{paper.arxiv_id}"}  # Zotero's Extra field


def _author(given: str, family: str, suffix: str) -> str:
    """Zotero splits at the first comma, and keeps a name with nothing after it in one field."""
    family = family.replace(",", "")
    if not given:
        return f"{family}," if " " in family else family
    return ", ".join(filter(None, (family, given, suffix)))


def _escaped(text: str) -> str:
    """Escape a text that looks like HTML, which Zotero reads in every field but the abstract."""
    is_safe = not re.search(r"<[A-Za-z/!?]|&#", text) and html.unescape(text) == text
    return text if is_safe else text.replace("&", "&amp;").replace("<", "&lt;")


def _notes(paper: Paper, context: Context) -> list[ris.Line]:
    """Notes as HTML, each with its original in U1, which Zotero ignores and an import reads."""
    lines = []
    if paper.note.strip():
        note = note_html.of_note(replace_links(paper.note, lambda link: _cited(link, context)))
        lines += [("N1", note), _source("note", note, {"text": paper.note})]
    if paper.highlights:
        note = note_html.of_highlights(paper.highlights)
        lines.append(("N1", note))
        lines += (_source("highlight", note, _fields(each)) for each in paper.highlights)
    return lines


def _fields(highlight: Highlight) -> dict[str, str]:
    """A highlight's fields for its U1 line, empty where an import assumes the value anyway."""
    return highlight.as_json() | {
        "kind": "" if highlight.kind == "text" else highlight.kind,
        "rects": json.dumps(highlight.rects) if highlight.in_pdf else "",
    }


def _source(name: str, rendered: str, fields: dict[str, str]) -> ris.Line:
    filled = {field: value for field, value in fields.items() if value}
    return "U1", f"{name}: {urlencode({'of': ris.checksum(rendered)} | filled, errors='replace')}"


def _cited(link: Link, context: Context) -> str | None:
    if not (paper := context.linked(link.target)):
        return None
    label = link.label or markdown.inline(plain_text(paper.title))
    return markdown.web_link(label, paper.url) if is_web_link(paper.url) else label
