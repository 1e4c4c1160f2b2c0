"""Where two records say that their work appeared."""

import re
from itertools import product

from reader.formats.fields.venues import is_conference, is_journal
from reader.formats.identifiers import EDITION_KINDS, address_keys, arxiv_key, values_of
from reader.records.paper import Record
from reader.store.importing.publication_names import (
    cannot_be_compared,
    name_one_publisher,
    name_one_venue,
)
from reader.store.importing.titles import is_distinctive, is_long

_PREPRINT = re.compile(r"(arxiv|corr|biorxiv|medrxiv|chemrxiv|ssrn|preprint)\b", re.IGNORECASE)
# arXiv, bioRxiv and medRxiv, ChemRxiv, TechRxiv, Research Square, SSRN, OSF and Preprints.org.
_PREPRINT_DOI = re.compile(r"10\.(?:48550/|1101/\d|26434/|36227/|21203/|2139/|312\d\d/|20944/)")
_HOST = re.compile(r"https?://(?:www\.)?([^/]*)/?(.*?)/?", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"[1-9]\d*|\b(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})\b", re.IGNORECASE)
_ROMAN_DIGITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# Kinds that databases mix up have one form: a conference's paper is often called a chapter.
_FORMS = {
    **dict.fromkeys(("article", "inproceedings", "incollection"), "paper"),
    **dict.fromkeys(("phdthesis", "mastersthesis"), "thesis"),
    "book": "book",
    "techreport": "report",
}

PREPRINT_LEAD_YEARS = 2


def is_preprint(record: Record) -> bool:
    if record.venue:
        return bool(_PREPRINT.match(record.venue))
    if record.doi:
        return has_preprint_doi(record)
    return bool(record.arxiv_id or _PREPRINT.match(record.publisher))


def is_unpublished(record: Record) -> bool:
    is_manuscript = record.kind == "unpublished" and not (record.venue or record.doi)
    return is_preprint(record) or is_manuscript or record.venue.startswith("Submitted to ")


def is_elsewhere(record: Record, paper: Record) -> bool:
    """Whether a record of a paper describes another publication of it than the paper now does."""
    if is_unpublished(record) != is_unpublished(paper):
        return True
    if not record.venue:  # a web page or a manuscript, of a work that has a venue
        return (
            bool(paper.venue) and record.kind in ("misc", "unpublished") and not is_preprint(paper)
        )
    is_named_alike = record.venue == paper.venue or not paper.venue
    return not is_named_alike and (is_preprint(record) or published_apart(record, paper))


def is_published(record: Record) -> bool:
    """Whether a paper has a version of record, from which a preprint may differ."""
    return bool(record.venue or record.doi) and not is_preprint(record)


def has_preprint_doi(record: Record) -> bool:
    return bool(_PREPRINT_DOI.match(record.doi))


def differ(ours: str, theirs: str) -> bool:
    if not (ours and theirs) or ours.casefold() == theirs.casefold():
        return False
    return arxiv_key(ours) != arxiv_key(theirs)  # an old arXiv id may be stored in two spellings


def linked_apart(ours: Record, theirs: Record) -> bool:
    """Whether an address is all that says where each is, as for a web page, and the two differ."""
    pair = (ours, theirs)
    if any(each.venue or each.doi or each.arxiv_id or each.openreview_id for each in pair):
        return False
    first, second = (address_keys(each.url) for each in pair)
    if not (first and second) or first == second:
        return False
    # A paper with a long title may well be on two sites, if no source calls it a mere page.
    is_paper = is_long(ours.title) and not all(each.kind == "misc" for each in pair)
    return not (is_paper or all(each.kind in _FORMS for each in pair))


def listed_apart(ours: Record, theirs: Record) -> bool:
    """Whether one site has a page for each."""
    first, second = _HOST.fullmatch(ours.url), _HOST.fullmatch(theirs.url)
    return bool(first and second and first[1] == second[1] and first[2] != second[2])


def paged_apart(ours: Record, theirs: Record) -> bool:
    """Whether they have different first pages, volumes, or issue or report numbers."""
    if is_preprint(ours) or is_preprint(theirs):
        return False
    pairs = (
        (_numbers(ours.pages)[:1], _numbers(theirs.pages)[:1]),
        (_numbers(ours.volume), _numbers(theirs.volume)),
        (_numbers(ours.issue), _numbers(theirs.issue)),
    )
    # One may say more: "3" and "3-4" are one issue, but "TR-2020-3" and "TR-2020-4" are not.
    return any(
        not (set(first) <= set(second) or set(second) <= set(first)) for first, second in pairs
    )


def _numbers(text: str) -> list[str]:
    return [
        each if each.isdecimal() else _from_roman(each.lower()) for each in _NUMBER.findall(text)
    ]


def _from_roman(number: str) -> str:
    units = number.lstrip("x")
    return str(10 * (len(number) - len(units)) + _ROMAN_DIGITS.index(units))


def issued_apart(ours: Record, theirs: Record) -> bool:
    """Whether they are two editions, or a book and an article, which may share an abstract."""
    if is_preprint(ours) or is_preprint(theirs):
        return False
    return _editions_differ(ours, theirs) or (
        _forms_differ(ours, theirs) and not _one_doi(ours, theirs)
    )


def _editions_differ(ours: Record, theirs: Record) -> bool:
    # One database gives a paper the ISBN of its printed volume, and another the e-book's.
    has_own_isbn = not (ours.venue and theirs.venue) and not _one_doi(ours, theirs)
    for kind in EDITION_KINDS:
        first, second = values_of(ours, kind), values_of(theirs, kind)
        if first and second and first.isdisjoint(second) and (kind != "isbn" or has_own_isbn):
            return True
    return differ(*(each.bibtex.get("version", "").lstrip("vV") for each in (ours, theirs)))


def _forms_differ(ours: Record, theirs: Record) -> bool:
    """Whether one is a book and one a paper, say, and they name no place in common."""
    if not differ(_form(ours), _form(theirs)):
        return False
    pairs = product(_places(ours), _places(theirs))
    return not any(name_one_venue(*pair, is_meeting=False) for pair in pairs)


def _form(record: Record) -> str:
    venue = "" if record.kind else record.venue
    is_paper = venue and (record.pages or is_conference(venue) or is_journal(venue))
    return "paper" if is_paper else _FORMS.get(record.kind, "")


def _places(record: Record) -> list[str]:
    """Where a record appeared. A paper's publisher does not count, as that prints books too."""
    has_publisher = record.publisher and not (record.venue and _form(record) == "paper")
    return _venue_names(record) + ([record.publisher] if has_publisher else [])


def _venue_names(record: Record) -> list[str]:
    return [name for name in (record.venue, record.container) if name]


def _one_doi(ours: Record, theirs: Record) -> bool:
    return bool(ours.doi) and ours.doi.casefold() == theirs.doi.casefold()


def published_apart(ours: Record, theirs: Record) -> bool:
    """Whether they name different venues or, for books and theses, different publishers."""
    if is_preprint(ours) or is_preprint(theirs) or _one_doi(ours, theirs):
        return False
    if not (ours.venue or theirs.venue):
        publishers = (ours.publisher, theirs.publisher)
        return not (cannot_be_compared(*publishers) or name_one_publisher(*publishers))
    if _have_telling_pages(ours, theirs):
        return False
    if is_conference(ours.venue) and is_conference(theirs.venue):
        return ours.venue != theirs.venue
    is_meeting = "inproceedings" in (ours.kind, theirs.kind)
    pairs = list(product(_venue_names(ours), _venue_names(theirs)))
    return bool(pairs) and not any(
        cannot_be_compared(*pair) or name_one_venue(*pair, is_meeting=is_meeting) for pair in pairs
    )


def _have_telling_pages(ours: Record, theirs: Record) -> bool:
    """Whether equal pages show that two names, such as a journal's old and new, are one venue's.

    They do not for an "Introduction", or for anything else that opens its volume.
    """
    starts_later = _numbers(ours.pages)[:1] not in ([], ["1"])
    return ours.pages == theirs.pages and starts_later and is_distinctive(ours.title)
