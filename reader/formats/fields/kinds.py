"""Kinds of publication: BibTeX's entry types, and their names in other formats."""

import re
from typing import NamedTuple

from reader.formats.fields.venues import is_conference, is_journal
from reader.paper import Record


class Kind(NamedTuple):
    bibtex: str
    ris: str
    csl: str
    other_names: str


_KINDS = (
    Kind("article", "JOUR", "article-journal", "journalarticle journal ejour jfull review"),
    Kind(
        "inproceedings",
        "CONF",
        "paper-conference",
        "conferencepaper conference cpaper conferenceproceedings",
    ),
    Kind("book", "BOOK", "book", "ebook edbook"),
    Kind("incollection", "CHAP", "chapter", "booksection bookchapter inbook echap"),
    Kind("phdthesis", "THES", "thesis", "dissertation"),
    Kind("mastersthesis", "THES", "thesis", ""),
    Kind("techreport", "RPRT", "report", ""),
    Kind("unpublished", "UNPB", "manuscript", ""),
    Kind("misc", "GEN", "document", "preprint generic online webpage elec"),
)
_BY_NAME = {
    name: kind
    for kind in reversed(_KINDS)
    for name in " ".join(kind).lower().replace("-", "").split()
}


def kind_of(name: str) -> str:
    """BibTeX's entry type for any format's name of a kind, or ""."""
    kind = _BY_NAME.get(re.sub(r"[^a-z]", "", name.lower()))
    return kind.bibtex if kind else ""


def kind_to_export(record: Record) -> Kind:
    if record.kind in _BY_NAME:
        return _BY_NAME[record.kind]
    if is_journal(record.venue) or (record.issue and not is_conference(record.venue)):
        return _BY_NAME["article"]
    has_venue = record.venue not in ("", "arXiv")
    return _BY_NAME["inproceedings" if has_venue else "misc"]
