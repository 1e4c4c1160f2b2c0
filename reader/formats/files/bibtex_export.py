"""Writes BibTeX that bibtex, biber, Zotero and JabRef all read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from reader.formats.cited_keys import with_cited_keys
from reader.formats.context import Context
from reader.formats.fields import tex
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.labels import labelled_abstract, labelled_title
from reader.formats.fields.names import given_family, is_list, parts_of_authors
from reader.formats.fields.notes import is_database_remark
from reader.formats.fields.tex_commands import is_journal_macro
from reader.formats.fields.venues import extra_venue
from reader.formats.identifiers import edition_of
from reader.markup import hypertext
from reader.records.bylines import ET_AL
from reader.records.export_options import VenueNames
from reader.records.paper import Paper, Record

_ENTRY_KEY = r"@\w+\s*[{(]\s*([^\s,{}]+)\s*,"
_CONTAINER_FIELDS = {
    "article": "journal",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
}


class Entry(NamedTuple):
    kind: str  # as in "inproceedings"
    fields: dict[str, str]  # as TeX, in the order of writing, and none of them empty

    def text(self, key: str) -> str:
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in self.fields.items())
        return f"@{self.kind}{{{key},\n{lines}}}\n"


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    for number, (paper, key) in enumerate(with_cited_keys(papers, context, _ENTRY_KEY)):
        yield ("\n" if number else "") + entry_of(paper, context.venue_names).text(key)


def entry_of(paper: Record, venue_names: VenueNames = "full") -> Entry:
    """A paper's entry, which depends on nothing else in the library or the export."""
    kind = kind_to_export(paper).bibtex
    container = paper.container or (
        "" if paper.venue == "arXiv" and paper.arxiv_id else paper.venue
    )
    fields = {
        "ids": ", ".join(paper.other_keys),  # the other keys, which biblatex accepts too
        "title": tex.written_line(labelled_title(paper, hypertext.as_tex), keep_capitals=True),
        "author": " and ".join(_name(*parts) for parts in parts_of_authors(paper)),
        _CONTAINER_FIELDS.get(kind, "booktitle"): _container(container),
        "shortvenue": _line(extra_venue(paper)),
        "year": str(paper.year or ""),
        "volume": _line(paper.volume),
        "number": _line(paper.issue),
        "pages": _line(re.sub("-+", "--", paper.pages)),
        "publisher": _line(paper.publisher),
        **edition_of(paper),
        "doi": _address(paper.doi),
        "eprint": _address(paper.arxiv_id),
        "archiveprefix": "arXiv" if paper.arxiv_id else "",
        "url": _address(paper.url),
        "pdf": _address(paper.pdf_url),
        "software": _address(paper.code_url),
        "openreview": _address(paper.openreview_id),
        "presentation": _line(paper.presentation),
        "abstract": _prose(tex.written_abstract(labelled_abstract(paper))),
        "keywords": _terms(paper.tags + paper.keywords),
        "tags": _terms(paper.tags),
        "readstatus": "read" if paper.status == "read" else "",
        # Not "note", which styles print in the list of references.
        "comment": paper.note and _prose(tex.written_prose(paper.note)),
    }
    return Entry(kind, {name: value for name, value in fields.items() if value})


def _line(text: str) -> str:
    return text and tex.written_line(text)


def _container(name: str) -> str:
    return name if is_journal_macro(name) else tex.written_line(hypertext.as_tex(name))


def _prose(source: str) -> str:
    """Escape a text that an import would take for a doubly braced value or a database's remark."""
    if tex.is_one_group(source) and not source.startswith("{\\"):
        return f"{{\\textbraceleft}}{source[1:-1]}{{\\textbraceright}}"
    if source and is_database_remark(source):
        return f"{{\\char{ord(source[0])}}}{source[1:]}"
    return source


def _address(text: str) -> str:
    return text and re.sub(r"[{}\\\s]", lambda character: quote(character[0]), text)


def _name(given: str, family: str, suffix: str) -> str:
    def written(part: str) -> str:
        literal = tex.written_literally(part, also=",")
        return f"{{{literal}}}" if " and " in f" {part.lower()} " else literal

    if not given:
        return "others" if family == ET_AL else f"{{{tex.written_literally(family, also=',')}}}"
    last, turned = written(family), f"{family}, {given}"
    # Braces keep "Vell O., Ana M." one person.
    if " " in family and (is_list(turned) or given_family(turned) == turned):
        last = f"{{{last}}}"
    given = " ".join(map(tex.written_initial, written(given).split()))
    return ", ".join(filter(None, (last, written(suffix), given)))


def _terms(terms: Sequence[str]) -> str:
    return ", ".join(tex.written_literally(term, also=",;") for term in terms)
