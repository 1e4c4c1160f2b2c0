"""Reads EndNote's tagged format (.enw), which Google Scholar and PMLR also offer."""

import re

from reader.formats.collector import Collector
from reader.formats.fields.cleaning import find_year
from reader.formats.fields.kinds import kind_of
from reader.formats.fields.names import given_family
from reader.formats.fields.notes import joined_notes, read_note
from reader.formats.fields.rows import address_in
from reader.formats.fields.terms import terms
from reader.formats.files.tagged import entries
from reader.paper import Record

_TAG = re.compile(r"^\ufeff?%(\S)(?: |$)", re.MULTILINE)


def read(text: str, collector: Collector) -> None:
    for entry in entries(text, _TAG, "0"):
        record = Record(
            title=entry.first("T"),
            authors=[given_family(name) for name in entry.lines("A") or entry.lines("E")],
            abstract=entry.first("X"),
            year=find_year(entry.first("D", "8")),
            keywords=[term for value in entry.all("K") for term in terms(value)],
            url=address_in(entry.first("U")),
            doi=entry.first("R"),
            kind=kind_of(entry.first("0")),
            container=entry.first("J", "B"),
            volume=entry.first("V"),
            issue=entry.first("N"),
            pages=entry.first("P"),
            publisher=entry.first("I"),
            citation_key=entry.first("F"),
            note=joined_notes(map(read_note, entry.all("Z", "<"))),
        )
        collector.add(entry.line, record)
