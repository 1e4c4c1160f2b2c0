"""What a citation style prints of a paper, in no style's wording yet."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from reader.formats.fields import tex
from reader.formats.fields.bibtex_values import MONTHS
from reader.formats.fields.cleaning import one_line
from reader.formats.fields.kinds import kind_to_export
from reader.formats.fields.labels import labelled_title
from reader.formats.fields.names import parts_of_authors, parts_of_editors
from reader.formats.fields.ordinals import ORDINALS
from reader.formats.fields.preprints import preprint_of
from reader.formats.fields.source_entry import source_of
from reader.formats.fields.venue_titles import venue_name
from reader.formats.identifiers import edition_of
from reader.formats.styles.names import Byline, byline_of
from reader.markup import Span, is_web_link, parse, plain_text
from reader.records import web_links
from reader.records.export_options import VenueNames
from reader.records.paper import Record

# CSL's types, in which an "article" is a preprint.
Type = Literal[
    "article",
    "article-journal",
    "book",
    "chapter",
    "dataset",
    "document",
    "manuscript",
    "paper-conference",
    "patent",
    "report",
    "software",
    "standard",
    "thesis",
    "webpage",
]
_TYPES: dict[str, Type] = {
    "article": "article-journal",
    "inproceedings": "paper-conference",
    "book": "book",
    "incollection": "chapter",
    "phdthesis": "thesis",
    "mastersthesis": "thesis",
    "techreport": "report",
    "unpublished": "manuscript",
    "manual": "report",
    "dataset": "dataset",
    "patent": "patent",
    "software": "software",
    "standard": "standard",
    **dict.fromkeys(("online", "electronic", "www"), "webpage"),
}
_DEGREES = {"phdthesis": "Doctoral dissertation", "mastersthesis": "Master’s thesis"}
_BIBLATEX_TERMS = ("phdthesis", "mathesis", "candthesis", "techreport", "resreport")
_NOBODY = byline_of(())
_plain = lru_cache(maxsize=256)(plain_text)  # every paper of a volume has the same venue


class Work(NamedTuple):
    type: Type
    authors: Byline
    editors: Byline
    title: list[Span]
    year: str
    month: int  # 0 if it is unknown
    container: str  # the journal, proceedings or book that it is in
    series: str
    volume: str
    issue: str
    pages: str  # with a hyphen in a range
    chapter: str
    edition: str  # digits, unless it is such as "Revised"
    publisher: str  # or the university, institution or archive
    place: str
    genre: str  # "Master’s thesis"
    number: str  # of a report, a patent or a preprint
    version: str
    doi: str
    url: str

    @property
    def is_part(self) -> bool:
        """Whether it is within a larger work, whose title is then the one in italics."""
        is_kind = self.type in ("article-journal", "paper-conference", "chapter")
        return is_kind and bool(self.container)

    @property
    def is_chinese(self) -> bool:
        return any(re.search("[\u3400-\u9fff]", span.text) for span in self.title)


def work_of(record: Record, venue_names: VenueNames) -> Work:
    return publication_of(record, venue_names)._replace(
        authors=byline_of(parts_of_authors(record)),
        editors=byline_of(parts_of_editors(record)),
        title=_title(record),
    )


def publication_of(record: Record, venue_names: VenueNames) -> Work:
    """Only where and when a work appeared, as its people and title take most of the time."""
    source, kind = source_of(record), kind_to_export(record).bibtex

    def field(*names: str) -> str:
        found = next((source.fields[name] for name in names if name in source.fields), "")
        return found and _plain(tex.read_line(found))

    type = _TYPES.get(source.entry_type) or _TYPES.get(kind, "document")
    container, publisher = _plain(venue_name(record, venue_names)), _plain(record.publisher)
    volume, issue, pages, number = record.volume, record.issue, record.pages, ""
    url = next(filter(is_web_link, web_links.of_page(record)), "")
    if preprint := preprint_of(record):
        type, publisher, number = "article", preprint.archive, preprint.cited_id
        container = volume = issue = pages = ""
    elif type in ("thesis", "report", "patent", "standard"):
        publisher, container, number, issue = container or publisher, "", issue, ""
    elif type == "chapter" and not container:  # BibTeX's @inbook has only the book's title
        type = "book"
    elif type == "article-journal" and publisher and not (container or volume):
        type = "book"  # as Google Scholar files many books
    elif type not in ("article-journal", "paper-conference", "chapter"):
        manner = field("howpublished")
        publisher = (
            publisher or container or ("" if re.search(r"://|\\url|www\.", manner) else manner)
        )
        container = ""
        if type == "document" and url and not record.doi:
            type = "webpage"
        volume = "" if type == "webpage" else volume
    genre, known = field("type"), edition_of(record)
    return Work(
        type=type,
        authors=_NOBODY,
        editors=_NOBODY,
        title=[],
        year=str(record.year or ""),
        month=_month(source.fields.get("month", "")),
        container=container,
        series=field("series"),
        volume=volume,
        issue=issue,
        pages=_pages(pages),
        chapter=field("chapter") or known["chapter"],
        edition=_edition(field("edition") or known["edition"]),
        publisher=publisher,
        place=field("address", "location"),
        genre=genre if genre and genre not in _BIBLATEX_TERMS else _DEGREES.get(kind, ""),
        number=number,
        version=field("version"),
        doi=record.doi,
        url=url,
    )


def _title(record: Record) -> list[Span]:
    spans = parse(re.sub(r"(?<=\w{4})\.$", "", labelled_title(record, str)))  # a style has its own
    return [span._replace(text=re.sub(r"\s+", " ", span.text)) for span in spans]


def _pages(pages: str) -> str:
    """A range in full: PubMed's "1204-22" is "1204-1222"."""
    pages = re.sub(r" ?[-‐–—]+ ?", "-", one_line(pages))
    if found := re.fullmatch(r"(\d+)-(\d+)", pages):
        first, last = found.groups()
        return f"{first}-{first[: -len(last)]}{last}"
    return pages


def _month(text: str) -> int:
    name = text.strip("#{} ").lower()
    if name[:3] in MONTHS:
        return MONTHS.index(name[:3]) + 1
    return int(name) if re.fullmatch("0?[1-9]|1[0-2]", name) else 0


def _edition(text: str) -> str:
    """An edition's number or name, or "" for the first, which no style prints."""
    name = re.sub(r"(?i) ?\b(?:edition|edn?\b\.?)|^第|版$", "", one_line(text)).strip()
    if name.lower() in ORDINALS:
        name = str(ORDINALS.index(name.lower()) + 1)
    name = re.sub(r"^(\d+)(?:st|nd|rd|th|\.)$", r"\1", name)
    return "" if name == "1" else name
