"""Reads MEDLINE, which PubMed saves as .nbib or .txt."""

import re

from reader.formats.collector import Collector
from reader.formats.fields.cleaning import find_year, one_line
from reader.formats.fields.names import given_family, initials_first
from reader.formats.fields.rows import pubmed_address
from reader.formats.files.tagged import entries
from reader.paper import Record

_TAG = re.compile(r"^\ufeff?([A-Z][A-Z ]{3})- ", re.MULTILINE)


def read(text: str, collector: Collector) -> None:
    for entry in entries(text, _TAG, "PMID"):
        record = Record(
            title=entry.first("TI", "BTI"),
            authors=[given_family(one_line(name)) for name in entry.all("FAU")]
            or [initials_first(one_line(name)) for name in entry.all("AU", "CN")],
            abstract=one_line(entry.first("AB")),
            year=find_year(entry.first("DP")),
            keywords=[term.replace("*", "") for term in entry.all("OT", "MH")],
            url=pubmed_address(entry.first("PMID")),
            doi=next((each for each in entry.all("LID", "AID") if "[doi]" in each), ""),
            kind="article",
            container=entry.first("JT", "TA"),
            volume=entry.first("VI"),
            issue=entry.first("IP"),
            pages=entry.first("PG"),
        )
        collector.add(entry.line, record)
