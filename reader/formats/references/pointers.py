"""The DOIs, arXiv ids and links in running text, and the id that a link holds or implies."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from reader.formats.identifiers import (
    DIVIDED_ARCHIVES,
    WHOLE_ARCHIVES,
    find_arxiv_id,
    find_openreview_id,
)
from reader.formats.lists.links import LONGEST_ADDRESS
from reader.records.paper import Record

# Archives that arXiv has closed. Their papers keep their ids.
_FORMER_ARCHIVES = (
    *("acc-phys", "adap-org", "alg-geom", "ao-sci", "atom-ph", "bayes-an", "chao-dyn", "chem-ph"),
    *("cmp-lg", "comp-gas", "dg-ga", "funct-an", "mtrl-th", "patt-sol", "plasm-ph", "q-alg"),
    *("solv-int", "supr-con"),
)
_ARCHIVE = "|".join((*WHOLE_ARCHIVES, *DIVIDED_ARCHIVES, *_FORMER_ARCHIVES))
_MONTH = "(?:0[1-9]|1[0-2])"
# Numbers have had five digits since 2015, so one with four was cut short, as by a spreadsheet.
_ARXIV_ID = re.compile(
    rf"(?:(?:0[7-9]|1[0-4]){_MONTH}\.\d{{4}}|(?:1[5-9]|[2-9]\d){_MONTH}\.\d{{5}}"
    rf"|(?:{_ARCHIVE})(?:\.[a-z-]{{2,20}})?/\d\d{_MONTH}\d{{3}})(?!\d)",
    re.IGNORECASE | re.ASCII,
)
_ANY_START = (
    rf"https?://|www\.|doi:|arxiv:|10\.\d{{4,9}}/|\d{{4}}\.\d{{4,5}}(?![\d/_-])|(?:{_ARCHIVE})[./]"
)
# Visible ASCII up to the next id or link. Old DOIs have parts in angle brackets.
_REST = (
    rf"(?:(?![,;|](?:{_ANY_START})|\]\(|(?<![=/])https?://)[!#-;=?-_a-~]"
    r"|<(?=[\w:])(?!/|a\b|br\b|https?:)[!-;=?-~]{1,80}>)*+"
)
_POINTER = re.compile(
    rf"(?P<link>(?:https?://|(?<![\w.@/-])(?=www\.|(?:[a-z\d-]{{1,63}}\.){{1,8}}"
    rf"(?:com|org|net|io|cc|co|cn|cool|press|gov|edu|ai)/))[a-z\d]{_REST})"
    rf"|(?:\bdoi\b[: ]{{0,3}}|(?<![\w./-])|(?<=\bdoi\.)|(?<=\bdoi)|(?<=^\d\.)|(?<=^\d\d\.))"
    rf"(?P<doi>10\.\d{{4,9}}/{_REST})"
    rf"|(?:(?P<label>\barxiv(?: preprint)?(?: arxiv)?[:. /]{{0,3}}|\babs/)|(?<![\w./-]))"
    rf"(?P<arxiv>\d{{4}}\.\d{{4,6}}|(?:{_ARCHIVE})(?:\.[a-z-]{{2,20}})?/\d{{7}})(?:v\d+)?"
    r"(?:\.pdf)?(?!\w|\.\d)(?: ?\[[a-z-]{2,10}(?:[.,] ?[a-z-]{2,20}){0,5}\])?"
    r"|(?P<stub>\b(?:doi: ?\d|arxiv: ?\d)[\w./-]*|(?<![\w./-])10\.\d{4,5}(?![\w./%-]))"
    rf"|(?<![\w./-])(?P<encoded>10\.\d{{4,9}}%2F{_REST})",
    re.IGNORECASE | re.ASCII,
)
# Chinese input gives full-width forms, and a PDF its own hyphens. Each keeps its place.
_TO_ASCII = {code: code - 0xFEE0 for code in (*range(0xFF0D, 0xFF1B), *range(0xFF21, 0xFF3B))}
_TO_ASCII |= {code: code - 0xFEE0 for code in range(0xFF41, 0xFF5B)}
_TO_ASCII |= dict.fromkeys(map(ord, "‐‑–−"), ord("-")) | {0xA0: ord(" ")}
_CLOSERS = {")": "(", "]": "[", "}": "{"}

_DOI_IN_LINK = re.compile(r"(?<![\w.])10\.\d{4,9}/[^?#\s]+")
_PAGE_OF_A_DOI = re.compile(
    r"(?<!/)(?:/(?:full(?:text)?|abs(?:tract)?|e?pdf|epub|meta|html|xml|summary|references"
    r"|figures|tables|metrics|citedby|download|suppl_file/.*|(?:tables|figures)/\d+|asset/.*)"
    r"|\.(?:pdf|epub|html?|xml|full|short)|;jsessionid=.*|/)+$",
    re.IGNORECASE,
)
_RXIV_DOI = re.compile(r"10\.(?:1101|64898)/(?:\d{4}\.\d\d\.\d\d\.)?\d{6,8}(?=v\d|\.[a-z]|$)")
# These sites put a number or a file name of their own after the DOI.
_PARTS_OF_A_SUFFIX = {"10.1093": 2, "10.1088": 4, "10.1162": 1, "10.1063": 1, "10.1115": 1}
_SHOWS_ARXIV = re.compile(r"xiv|ar5iv|hugging-?face|hf[.-]|papers[.-]cool|scirate|/papers?/|/abs/")
_IMPLIED_DOIS = (
    (r"nature[.-]com[^/]*/articles/([a-z]+[\d.-]+[a-z\d]?|\d+[a-z]\d*)(?![\w-])", r"10.1038/\1"),
    (
        r"acl(?:anthology[.-]org|web\.org/anthology)/(20\d\d\.(?:acl|emnlp|naacl|eacl|findings)"
        r"-[a-z]+\.[1-9]\d*|[dnp]1[6-9]-\d{4})\b",
        r"10.18653/v1/\1",
    ),
    (r"rxiv\.org/content/\w+/early/[\d/]{11}([\d.]{6,19}\d)", r"10.1101/\1"),
    (r"ssrn[.-]com/.*abstract(?:_?id)?=(\d+)", r"10.2139/ssrn.\1"),
    (r"elifesciences\.org/articles/(\d+)", r"10.7554/eLife.\1"),
    (r"peerj\.com/articles/(\d+)", r"10.7717/peerj.\1"),
    (r"peerj\.com/articles/cs-(\d+)", r"10.7717/peerj-cs.\1"),
    (r"zenodo\.org/records?/(\d+)", r"10.5281/zenodo.\1"),
    (r"nber\.org/papers/(w\d+)", r"10.3386/\1"),
    (r"ijcai\.org/proceedings/(20(?:1[7-9]|[2-9]\d))/0*(\d+)", r"10.24963/ijcai.\1/\2"),
    (r"researchsquare\.com/article/(rs-\d+/v\d+)", r"10.21203/rs.3.\1"),
)


class Pointer(NamedTuple):
    start: int
    end: int
    record: Record | None  # None for an id that is cut short or malformed


def pointers_in(text: str) -> Iterator[Pointer]:
    plain = text if text.isascii() else text.translate(_TO_ASCII)
    for found in _POINTER.finditer(plain):
        whole = _without_punctuation(found[0])
        value = whole[found.start(found.lastgroup or 0) - found.start() :]
        if found["link"]:
            record = _of_link(whole) if len(whole) <= LONGEST_ADDRESS else None
        elif found["arxiv"]:
            record = _of_arxiv_id(found["arxiv"])
        else:
            record = None if found["stub"] else _of_doi(unquote(value))
        yield Pointer(found.start(), found.start() + len(whole), record)


def _without_punctuation(text: str) -> str:
    """An id or link without the signs that end its sentence, or close brackets around it."""
    end = len(text)
    unopened = {closer: text.count(closer) - text.count(_CLOSERS[closer]) for closer in _CLOSERS}
    while end and (text[end - 1] in ".,;:!?'*|\\" or unopened.get(text[end - 1], 0) > 0):
        end -= 1
        if text[end] in unopened:
            unopened[text[end]] -= 1
    return text[:end]


def _of_arxiv_id(text: str) -> Record | None:
    found = _ARXIV_ID.match(text)
    return Record(arxiv_id=find_arxiv_id(found[0]), second_hand=True) if found else None


def _of_doi(doi: str) -> Record | None:
    doi = re.sub(r"\\(?=[_&#%])", "", doi)  # as TeX and Markdown escape them
    prefix, _, suffix = doi.partition("/")
    if prefix == "10.48550":
        return _of_arxiv_id(suffix[len("arXiv.") :])
    is_whole = re.search(r"\w", suffix) and not suffix.endswith(("-", "(", "_"))
    is_whole = is_whole and len(doi) <= LONGEST_ADDRESS and doi.isprintable()
    return Record(doi=doi, second_hand=True) if is_whole else None


def _of_link(link: str) -> Record | None:
    url = link if re.match("https?://", link, re.IGNORECASE) else f"https://{link}"
    # A proxy or a mail filter has the real address, encoded, in its own.
    address = unquote(unquote(url) if "%25" in url and "%2F" in url.upper() else url)
    if doi := _doi_in(address):
        return _of_doi(doi)
    if _SHOWS_ARXIV.search(address.lower()):
        for start in re.finditer(r"[/=:](?=\w)", address):
            if record := _of_arxiv_id(address[start.end() : start.end() + 40]):
                return record
    for pattern, doi in _IMPLIED_DOIS:
        if implied := re.search(pattern, address, re.IGNORECASE):
            return Record(doi=implied.expand(doi), url=url, second_hand=True)
    if re.search(r"\bdoi\.org(?:/|$)|\barxiv\.org/(?:abs|pdf|html)\b", address, re.IGNORECASE):
        return None
    return Record(url=url, openreview_id=find_openreview_id(address), second_hand=True)


def _doi_in(address: str) -> str:
    if not (found := _DOI_IN_LINK.search(address)):
        return ""
    before, doi = address[: found.start()], found[0]
    if "?" in before:
        doi = doi.partition("&")[0]
    if rxiv := _RXIV_DOI.match(doi):
        return rxiv[0]
    if before.lower().endswith("doi.org/"):
        return doi.rstrip("/")
    prefix, *parts = _PAGE_OF_A_DOI.sub("", doi).split("/")
    return "/".join([prefix, *parts[: _PARTS_OF_A_SUFFIX.get(prefix)]])


def without(text: str, pointers: list[Pointer], stand_in: str = " ") -> str:
    ends = [0, *(pointer.end for pointer in pointers)]
    starts = [*(pointer.start for pointer in pointers), len(text)]
    return stand_in.join(text[end:start] for end, start in zip(ends, starts, strict=True))
