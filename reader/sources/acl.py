"""The ACL Anthology: one XML file for each venue and year, with a volume for each track."""

import re
from collections import deque
from dataclasses import replace
from xml.etree.ElementTree import Element

from reader.formats.collector import Collector
from reader.formats.decoding import decoded
from reader.formats.fields.as_bibtex import as_bibtex
from reader.formats.fields.cleaning import one_line
from reader.formats.fields.names import from_parts
from reader.formats.safe_xml import closed_elements, lines_of
from reader.records.paper import Parsed, Record
from reader.sources import web
from reader.sources.mirrors import fetch_file, missing_year
from reader.sources.registry import ACL
from reader.sources.replies import as_download_error, expected_data, noting_lack_of_abstracts
from reader.sources.venues import Venue
from reader.system import Message, Progress

_SITE = "https://aclanthology.org"
_COLLECTION = re.compile(rb"<collection\b")
_FIRST_YEAR_OF_NEW_IDS = 2020
_OLD_LETTERS = {"acl": "P", "emnlp": "D", "naacl": "N"}
_STUDENTS = re.compile("student|doctoral", re.IGNORECASE)
_STYLES = ("i", "b")  # which an abstract keeps, as HTML


def download(venue: Venue, year: int, progress: Progress) -> Parsed:
    is_old = year < _FIRST_YEAR_OF_NEW_IDS
    collection = f"{_OLD_LETTERS[venue.key]}{year % 100:02}" if is_old else f"{year}.{venue.key}"
    try:
        reply = fetch_file(ACL, f"{ACL.public_address}/{collection}.xml", progress)
    except web.NotFoundError as error:
        raise missing_year(ACL, venue, year, error) from None
    data = expected_data(reply, _COLLECTION)
    with as_download_error(reply):
        return _read(data, collection, venue)


def _read(data: bytes, collection: str, venue: Venue) -> Parsed:
    collector = Collector(f"{collection}.xml")
    text = decoded(data, collector.name)
    (root,) = deque(closed_elements(text, collector), maxlen=1)
    lines = dict(zip(root.iter("paper"), lines_of("paper", text), strict=False))
    withdrawn = 0
    for volume in root.iterfind("volume"):
        number, book = volume.get("id", ""), _line(volume, "meta/booktitle")
        if not (track := _track(venue, number, book)):
            continue
        publisher, editors = _line(volume, "meta/publisher"), _people(volume, "meta/editor")
        for paper in volume.iterfind("paper[@id!='0']"):  # 0 is the front matter
            if any(each.tag in ("retracted", "removed") for each in paper):
                withdrawn += 1
            else:
                name = _anthology_id(collection, number, paper.get("id", ""))
                record = replace(
                    _record(paper, name), venue=track, container=book, publisher=publisher
                )
                record.editors = editors
                collector.add(lines.get(paper, 1), record)
    if withdrawn:
        collector.notices.append(
            Message("{count:,} retracted {count:paper was|papers were} left out.", count=withdrawn)
        )
    return noting_lack_of_abstracts(collector.parsed())


def _track(venue: Venue, volume: str, book: str) -> str:
    """The venue of a volume's papers, or "" for an independent workshop that shares the file."""
    if venue.key == "findings":
        return f"Findings of {volume.upper()}" if volume.isalpha() else venue.name
    if _STUDENTS.search(book):
        return f"{venue.name} Student Workshop"
    # Only those have two digits, as in "D19-5801".
    return "" if volume.isdecimal() and len(volume) > 1 else venue.name


def _anthology_id(collection: str, volume: str, paper: str) -> str:
    """As in "2025.acl-long.7", or "P19-1007"."""
    if collection[0].isdecimal():
        return f"{collection}-{volume}.{paper}"
    return f"{collection}-{volume}{paper.zfill(4 - len(volume))}"


def _record(paper: Element, name: str) -> Record:
    # Earlier files name the PDF in <url>, which is an address only if it is kept elsewhere.
    link = _line(paper, "url")
    has_pdf = paper.find("pdf") is not None or (link and "://" not in link)
    abstract = paper.find("abstract")
    return Record(
        title=_line(paper, "title"),
        authors=_people(paper, "author"),
        bibtex=as_bibtex(_marked_title(paper)),
        abstract="" if abstract is None else _text(abstract, _STYLES).strip(),
        url=f"{_SITE}/{name}/",
        pdf_url=f"{_SITE}/{name}.pdf" if has_pdf else link * link.endswith(".pdf"),
        doi=_line(paper, "doi"),
        pages=_line(paper, "pages"),
        citation_key=_line(paper, "bibkey"),
        kind="inproceedings",
    )


def _people(parent: Element, path: str) -> list[str]:
    return [from_parts(_line(each, "first"), _line(each, "last")) for each in parent.iterfind(path)]


def _marked_title(paper: Element) -> str:
    """The title with the letters whose case is fixed marked as CSL marks them."""
    title = paper.find("title")
    text = "" if title is None else _text(title, ("fixed-case",))
    return text.replace("<fixed-case>", '<span class="nocase">').replace("</fixed-case>", "</span>")


def _line(parent: Element, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else one_line(_text(element))


def _text(element: Element, styles: tuple[str, ...] = ()) -> str:
    """An element's text, with formulas as TeX, and without tags such as <fixed-case>."""
    has_formulas = element.find(".//tex-math") is not None

    def plain(text: str | None) -> str:
        # A price must not pair up with a formula's dollar sign.
        return re.sub(r"(?<!\\)\$", r"\\$", text or "") if has_formulas else text or ""

    def written(each: Element) -> str:
        if each.tag == "tex-math":
            return f"${formula}$" if (formula := (each.text or "").strip()) else ""
        if each.tag == "par":
            return "\n\n"
        inside = plain(each.text) + "".join(written(child) + plain(child.tail) for child in each)
        if (address := each.get("href", "")) and styles and address != inside:
            return f"{inside} ({address})"
        return f"<{each.tag}>{inside}</{each.tag}>" if each.tag in styles else inside

    return written(element)
