"""One entry of a bibliography as a record."""

import re

from reader.formats.fields.cleaning import checked, one_line, tidied
from reader.formats.fields.kinds import thesis_for
from reader.formats.fields.venues import is_conference
from reader.formats.lists.citations import Citation, citation_of
from reader.formats.lists.lines import Piece
from reader.formats.lists.phrases import YEAR, trimmed
from reader.formats.references.pointers import Pointer, without
from reader.records.paper import Record
from reader.records.web_links import of_arxiv_pdf

GAP = "\0"  # where an id or link was taken out
_IDS = ("doi", "arxiv_id", "openreview_id", "url")
_NOT_OF_THE_WORK = re.compile(
    r"\[(?:Online|CrossRef|PubMed|Google Scholar|PMC free article|\d{4}-\d\d-\d\d)\]\.?"
    r"|\b(?:URL|DOI|doi|[Aa]vailable(?: at| from| online)?|Retrieved(?: \w+ \d+, \d+,)? from)"
    rf":? ?(?={GAP})|\bCited on pages? [\d, ]+|\bIS[BS]N:? [\dXx-]+|\bPMC?ID: \w+"
    r"|[(\[]?\b(?:(?:[Ll]ast )?[Aa]ccessed|[Vv]isited on|cited(?= \d))\b:?[\w ,./-]{0,25}\d[)\]]?"
)
_CHINESE_SIGNS = str.maketrans({"．": ". ", "［": "[", "］": "]", "／": "/"})
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2}|_)(?=\w)([^*_]{1,400})(?<=\S)\1(?![\w*])")
_STRAY_SIGN = re.compile(r"(?<=[.,]) [.,](?= (?![.&])|$)(?<!\. \. \.)| (?=[.,](?: |$))(?<![.,] )")
_THESIS = re.compile(
    r"(?P<degree>(?:Ph\.? ?D|Doctoral|Master|M\.? ?Sc?\b)[^,\[\]()]{0,12}(?:thesis|dissertation))"
    r"[\]), .]*|\[D(?:/OL)?\][. ]*(?:[^:：,，]{1,20}[:：] ?)?",
    re.IGNORECASE,
)
_KINDS = {
    r"\[J(?:/OL)?\]": "article",
    r"\[C(?:/OL)?\]|^\W*[Ii]n:? .*(?:Proc|Conference|Workshop|Symposium)": "inproceedings",
    r"\[M(?:/OL)?\] ?//|^\W*[Ii]n:? .*(?:editors?,|\([Ee]ds?\.?\))": "incollection",
    r"\[R(?:/OL)?\]|\b[Tt]ech(?:nical|\.) [Rr]ep": "techreport",
    r"\[EB/OL\]|\barXiv\b|\bCoRR\b": "misc",
    r"^\W*[Ii]n:? ": "inproceedings",
    r"\[M(?:/OL)?\]": "book",
}
_PUBLISHER = re.compile(
    r"[^,，.:：;()\[\]]*(?:\b(?:[Pp]ress|Publish\w+|Springer|Wiley|Elsevier|Routledge|Books|Verlag"
    r"|Kaufmann|Prentice|McGraw|Wesley|Pearson|SIAM|Scientific$|O.Reilly|Dover|Chapman)\b|出版社)"
    r"[^,，.:：;()\[\]]*"
)
_PAGES = re.compile(
    r"(?:\bp(?:ages?|p?\.) ?|[:：,] ?|\) )(?P<pages>[A-Za-z]?\d+ ?[-–—]+ ?[A-Za-z]?\d+)(?![\d-])"
)
_VOLUME = re.compile(
    r"\b[Vv]ol(?:ume|\.) ?(?P<named>\d+)(?:, no\. ?(?P<number>\d+))?"
    rf"|[ ,;，](?!{YEAR}\b)(?P<bare>\d{{1,4}})"
    rf"(?: ?\((?!{YEAR})(?P<issue>[\w–-]{{1,8}})\)|(?=[:,] ?\w*\d| \())"
)


def words_of(entry: str, pointers: list[Pointer]) -> str:
    """An entry without its ids and links, the words that announce them, and its emphasis."""
    text = _NOT_OF_THE_WORK.sub("", without(entry, pointers, GAP))
    text = re.sub(rf"[(\[<]{GAP}[)\]>]|{GAP}", "", _EMPHASIS.sub(r"\2", text))
    return _STRAY_SIGN.sub("", one_line(text.translate(_CHINESE_SIGNS)))


def citation_in(words: str) -> Citation | None:
    return citation_of([Piece(words)], is_reference=True)


def record_of(citation: Citation, pointers: list[Pointer]) -> Record:
    """The second-hand record of a citation."""
    venue, year, presentation = citation.publication
    record = Record(title=citation.title.text, authors=citation.authors, second_hand=True)
    if citation.are_editors:
        record.authors, record.editors = [], citation.authors
    else:
        record.editors = citation.editors_of_volume
    record.venue, record.year, record.presentation = venue, year, presentation
    add_ids(record, pointers)
    _add_source(record, citation.source)
    if record.arxiv_id:
        record.venue = record.venue or "arXiv"
        record.kind = record.kind or "misc" * (record.venue == "arXiv")
        record.url = record.url or f"https://arxiv.org/abs/{record.arxiv_id}"
        record.pdf_url = of_arxiv_pdf(record.arxiv_id)
    return tidied(checked(record))


def add_ids(record: Record, pointers: list[Pointer]) -> None:
    """Fill in a record's ids. Of several of one kind, the first is its own."""
    for found in filter(None, (pointer.record for pointer in pointers)):
        for name in _IDS:
            setattr(record, name, getattr(record, name) or getattr(found, name))


def _add_source(record: Record, source: str) -> None:
    """Fill in the kind of work, and what a citation of that kind needs."""
    if thesis := _THESIS.search(source):
        record.kind = thesis_for(thesis["degree"] or source)
        school = re.split(rf"[\])]|[,，. (]*{YEAR}|\.$", source[thesis.end() :])[0]
        record.venue = trimmed(school)
        return
    record.kind = next((kind for sign, kind in _KINDS.items() if re.search(sign, source)), "")
    pages, volume = _PAGES.search(source), _VOLUME.search(source)
    publisher = _PUBLISHER.search(source[-300:])
    if is_conference(record.venue):
        record.kind = "inproceedings"
    elif not record.kind and record.venue and (pages or (volume and not publisher)):
        record.kind = "article"
    elif not record.kind and publisher:
        record.kind = "book"
    if record.kind == "techreport":
        record.venue = re.sub(r"^Tech\w*\.? [Rr]ep\w*\.?[^,]*,? ?", "", record.venue)
    elif record.kind == "book":
        record.venue, record.publisher = "", publisher[0].strip() if publisher else record.venue
    elif record.kind != "misc":
        record.pages = pages["pages"] if pages else ""
        if volume:
            record.volume = volume["named"] or volume["bare"]
            record.issue = volume["number"] or volume["issue"] or ""
