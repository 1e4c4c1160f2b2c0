"""Writes BibTeX that bibtex, biber, Zotero and JabRef all read, and that LaTeX then compiles."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from reader.formats.cited_keys import BIBTEX_KEY, with_cited_keys
from reader.formats.context import Context
from reader.formats.fields import tex
from reader.formats.fields.bibtex_fields import may_be_printed
from reader.formats.fields.bibtex_values import MONTHS, expression, verbatim
from reader.formats.fields.capitals import protected
from reader.formats.fields.export_fields import NO_EPRINT, VENUE_FIELDS
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.labels import labelled_abstract, labelled_title
from reader.formats.fields.names import parts_of_authors, parts_of_editors
from reader.formats.fields.notes import is_database_remark
from reader.formats.fields.preprints import Preprint, archive_in, preprint_of
from reader.formats.fields.source_entry import SourceEntry, source_of
from reader.formats.fields.tex_characters import in_text
from reader.formats.fields.tex_lines import written_line, written_title
from reader.formats.fields.tex_names import written_names, written_source_names
from reader.formats.fields.tex_preamble import definitions_for, is_journal_macro, preamble
from reader.formats.fields.venue_titles import venue_name
from reader.formats.fields.venues import extra_venue
from reader.formats.identifiers import edition_of
from reader.markup import hypertext
from reader.records.export_options import VenueNames
from reader.records.paper import Paper, Record

_CONTAINER_FIELDS = {
    "article": "journal",
    "phdthesis": "school",
    "mastersthesis": "school",
    "techreport": "institution",
}
# Where bibtex's own styles print a preprint's archive, for the kinds that have no `howpublished`.
_PLACES = {"inproceedings": "booktitle", "incollection": "booktitle"} | _CONTAINER_FIELDS
_PLACES |= {"unpublished": "note", "book": "note"}
_CASE_IS_CHANGED = ("title", "subtitle", "shorttitle", "edition", "type", "chapter")
_IS_ADDRESS = re.compile(r".*(?:url|doi)|eprint|verb[abc]|pdf|software|openreview")
_IS_PROSE = ("abstract", "comment")
# It prints nothing, by a definition in the @preamble of the file that it came from.
_SORT_KEY = re.compile(r"(\{)?\\(?i:noopsort|sortnoop|noop) ?\{[^{}]*\}(?(1)\})")
# A year becomes part of a label, and biblatex never finishes with a long number.
_YEAR = re.compile(r"(?!.*\d{5})(?:[A-Za-z0-9 ,./()?~'-]|\{[A-Za-z0-9 ]*\}){1,40}")
_MONTH = re.compile(rf"(?<!\\)(#(?:{'|'.join(MONTHS)})#)")
_TO_QUOTE = re.compile(r"[^!-~]|[{}\\]|\^(?=\^)")

Fields = dict[str, str]


class Entry(NamedTuple):
    kind: str  # as in "inproceedings"
    fields: Fields  # as TeX, in the order of writing, and none of them empty

    def printed(self) -> "Entry":
        """Only the fields that styles read, for a file that goes wherever its document goes."""
        fields = {name: value for name, value in self.fields.items() if may_be_printed(name)}
        return self._replace(fields=fields)

    def text(self, key: str) -> str:
        fields = self.fields
        if "author" not in fields and "key" not in fields and not _makes_label(fields, key):
            fields = fields | {"key": _label_for(fields, key)}
        lines = [
            f"  {name} = {expression(value)},\n"
            if "#" in value and name not in _IS_PROSE and not _IS_ADDRESS.fullmatch(name)
            else f"  {name} = {{{value}}},\n"
            for name, value in fields.items()
        ]
        return f"@{self.kind}{{{key},\n{''.join(lines)}}}\n"


def _makes_label(fields: Fields, key: str) -> bool:
    """Without an author, styles print the first three bytes of the key or of the organization."""
    starts = key[:3], fields.get("organization", "")[:3]
    return all(re.fullmatch(r"[A-Za-z0-9 :.-]*", start) for start in starts)


def _label_for(fields: Fields, key: str) -> str:
    name = unicodedata.normalize("NFKD", tex.read_line(fields.get("organization", key)))
    return re.sub(r"[^A-Za-z0-9 ]", "", name).strip() or "Anon"


def write(papers: Iterable[Paper], context: Context) -> Iterator[str]:
    definitions: set[str] = set()
    for number, (paper, key) in enumerate(with_cited_keys(papers, context, BIBTEX_KEY)):
        entry = entry_of(paper, context.venue_names)
        if not context.abstracts:
            entry.fields.pop("abstract", None)
        text = entry.text(key)
        definitions |= definitions_for(text)
        yield ("\n" if number else "") + text
    yield preamble(definitions)


def entry_of(paper: Record, venue_names: VenueNames = "full") -> Entry:
    """A paper's entry, which depends on nothing else in the library or the export."""
    kind, source = kind_to_export(paper).bibtex, source_of(paper)
    fields = {"ids": ", ".join(paper.other_keys)}  # the other keys, which biblatex accepts too
    fields |= _of_the_columns(paper, kind, source)
    fields |= {name: _stated(paper, name, value) for name, value in source.fields.items()}
    if preprint := preprint_of(paper):
        _name_archive(fields, paper, _PLACES.get(kind, "howpublished"), preprint, venue_names)
    else:
        _name_venue(fields, paper, kind, venue_names)
    fields |= {
        "pdf": _address(paper.pdf_url),
        "software": _address(paper.code_url),
        "openreview": _address(paper.openreview_id),
        "presentation": written_line(paper.presentation),
        "abstract": _prose(tex.written_abstract(labelled_abstract(paper))),
        "keywords": _terms(paper.tags + paper.keywords),
        "tags": _terms(paper.tags),
        "readstatus": "read" if paper.status == "read" else "",
        # Not "note", which styles print in the list of references.
        "comment": paper.note and _prose(tex.written_prose(paper.note)),
    }
    return Entry(source.entry_type or kind, {name: text for name, text in fields.items() if text})


def _of_the_columns(paper: Record, kind: str, source: SourceEntry) -> Fields:
    """The fields for what the paper's own entry, if it had one, does not state."""
    title = labelled_title(paper, hypertext.as_tex)
    written = written_title(title, _kept(title, paper))
    is_reworded = "title" not in source.covered and written != title != tex.read_line(written)
    is_on_arxiv = paper.venue == "arXiv" and paper.arxiv_id and not paper.container
    container = "" if is_on_arxiv else paper.container or paper.venue
    edition = edition_of(paper)
    by_column = {
        "title": {"title": written, "sourcetitle": tex.written_literally(title) * is_reworded},
        "authors": {"author": written_names(parts_of_authors(paper))},
        "editors": {"editor": written_names(parts_of_editors(paper))},
        "container": {_CONTAINER_FIELDS.get(kind, "booktitle"): _container(container)},
        "venue": {"shortvenue": written_line(extra_venue(paper)), "sourcevenue": ""},
        "year": {"year": str(paper.year or "")},
        "volume": {"volume": written_line(paper.volume)},
        "issue": {"number": written_line(paper.issue)},
        "pages": {"pages": _pages(paper.pages)},
        "publisher": {"publisher": written_line(paper.publisher)},
        "identifiers": {
            "isbn": written_line(edition["isbn"]),
            "edition": _ordinal(edition["edition"]),
            "chapter": written_title(edition["chapter"]),
        },
        "doi": {"doi": _address(paper.doi)},
        "arxiv_id": {
            "eprint": _address(paper.arxiv_id),
            "archiveprefix": paper.arxiv_id and "arXiv",
        },
        "url": {"url": _address(paper.url)},
    }
    return {
        name: "" if column in source.covered else value  # which keeps its place in the order
        for column, fields in by_column.items()
        for name, value in fields.items()
    }


def _kept(title: str, paper: Record) -> set[int]:
    abstract = "" if paper.provisional_abstract else paper.abstract
    return {start for start, _ in protected(title, abstract)}


def _stated(paper: Record, name: str, source: str) -> str:
    """A field of the paper's own entry, changed no more than LaTeX needs."""
    source = _SORT_KEY.sub("", source)
    if name in ("author", "editor"):
        people = parts_of_authors(paper) if name == "author" else parts_of_editors(paper)
        return written_source_names(source) or written_names(people)
    if name == "year" and not _YEAR.fullmatch(source):
        return str(paper.year or "")
    if name == "pages":
        return _pages(tex.read_line(source))
    if _IS_ADDRESS.fullmatch(name):
        return _address(verbatim(source))
    if name in _CASE_IS_CHANGED:
        # A user who has set the braces by hand may have taken some off.
        is_open = "title" in name and "bibtex" not in paper.edited
        return written_title(source, _kept(source, paper) if is_open else (), is_source=True)
    if is_journal_macro(source):
        return source
    pieces = enumerate(_MONTH.split(source))
    return "".join(text if at % 2 else _between_macros(text) for at, text in pieces)


def _between_macros(source: str) -> str:
    before, after = " " * source.startswith(" "), " " * (len(source) > 1 and source.endswith(" "))
    return before + written_line(source, is_source=True) + after


def _name_venue(fields: Fields, paper: Record, kind: str, venue_names: VenueNames) -> None:
    name, stated = venue_name(paper, venue_names), paper.container or paper.venue
    places = [place for place in VENUE_FIELDS if fields.get(place)]
    if places and name != stated:
        fields |= dict.fromkeys(places, name) | {"sourcevenue": tex.written_literally(stated)}
    if places and kind == "misc" and not paper.bibtex and "howpublished" not in fields:
        fields["howpublished"] = fields[places[0]]  # the only place that styles print for it


def _name_archive(
    fields: Fields, paper: Record, place: str, preprint: Preprint, venue_names: VenueNames
) -> None:
    """Have every style print a preprint's archive and id, and each only once."""
    label, number = written_line(preprint.label), written_line(preprint.id)
    stated = fields.get(place, "")
    is_uneven = preprint.archive == "arXiv" and number and venue_names != "original"
    if place in VENUE_FIELDS and (not stated or is_uneven) and stated != label:
        if paper.container or paper.venue:
            fields["sourcevenue"] = tex.written_literally(paper.container or paper.venue)
        if fields["volume"] == f"abs/{number}":  # DBLP's way to give the id
            fields["volume"] = ""
        fields[place] = label
    printed = (place, "note", *("volume", "number", "pages") * (place != "howpublished"))
    said = tex.read_line(" ".join(fields.get(name, "") for name in printed))
    names_archive = archive_in(said) or preprint.archive.lower() in said.lower()
    if not names_archive or preprint.id not in said:
        place = "note" if fields.get(place) else place
        addition = f"Preprint {written_line(preprint.cited_id)}" if names_archive else label
        fields[place] = ". ".join(filter(None, (fields.get(place, "").rstrip("."), addition)))
    if fields["eprint"] and fields["eprint"] == preprint.id:
        fields.setdefault("options", NO_EPRINT)


def _pages(pages: str) -> str:
    """Biber parts them at every comma and dash, even one within a command."""
    return in_text(re.sub("[-\u2010-\u2015\u2212]+", "--", pages))


def _container(name: str) -> str:
    return name if is_journal_macro(name) else written_line(hypertext.as_tex(name))


def _ordinal(edition: str) -> str:
    """Styles print the word "edition" after it."""
    if not (edition.isascii() and edition.isdecimal()):
        return written_title(edition)
    is_teen = edition[-2:-1] == "1"
    return edition + ("th" if is_teen else {"1": "st", "2": "nd", "3": "rd"}.get(edition[-1], "th"))


def _prose(source: str) -> str:
    """Escape a text that an import would take for a doubly braced value or a database's remark."""
    if tex.is_one_group(source) and not source.startswith("{\\"):
        return f"{{\\textbraceleft}}{source[1:-1]}{{\\textbraceright}}"
    if source and is_database_remark(source):
        return f"{{\\char{ord(source[0])}}}{source[1:]}"
    return source


def _address(text: str) -> str:
    return text and _TO_QUOTE.sub(lambda sign: quote(sign[0], errors="replace"), text)


def _terms(terms: Sequence[str]) -> str:
    return ", ".join(tex.written_literally(term, also=",;") for term in terms)
