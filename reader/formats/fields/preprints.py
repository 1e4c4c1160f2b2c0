"""The archive that holds a preprint, and its id there."""

import re
from typing import NamedTuple

from reader.records.paper import Record

# Each with what its DOIs have before the id.
_ARCHIVES = {
    "arXiv": r"48550/arxiv\.",
    "medRxiv": r"(?:1101|64898)/(?=(?:\d{4}\.\d\d\.\d\d\.)?\d{8}(?!\d))",
    "bioRxiv": r"(?:1101|64898)/(?=\d)",
    "ChemRxiv": r"26434/(?:chemrxiv[.-])?",
    "TechRxiv": r"36227/(?:techrxiv\.)?",
    "SSRN": r"2139/ssrn\.",
    "Research Square": r"21203/(?:rs\.\d\.)?",
    "PsyArXiv": r"31234/(?:osf\.io/)?",
    "SocArXiv": r"31235/(?:osf\.io/)?",
    "EarthArXiv": r"31223/(?:osf\.io/)?",
    "engrXiv": r"31224/(?:osf\.io/)?",
    "OSF": r"31219/(?:osf\.io/)?",
    "Preprints.org": r"20944/(?:preprints)?",
    "Authorea": r"22541/(?:au\.)?",
}
_BY_LOWER_CASE = {name.lower(): name for name in _ARCHIVES} | {"corr": "arXiv"}
_NAME = re.compile(rf"({'|'.join(map(re.escape, _BY_LOWER_CASE))})\b", re.IGNORECASE)
_ID_IN_ADDRESS = re.compile(r"rxiv\.org/content/(10\.\d+/[\d.]*\d)|ssrn\.com/.*abstract\w*=(\d+)")


class Preprint(NamedTuple):
    archive: str
    id: str  # "" if it is unknown

    @property
    def label(self) -> str:
        """As in "arXiv preprint arXiv:2401.01234"."""
        return f"{self.archive} preprint {self.cited_id}".strip()

    @property
    def cited_id(self) -> str:
        return f"arXiv:{self.id}" if self.id and self.archive == "arXiv" else self.id


def archive_in(name: str) -> str:
    """The archive with which the name of a venue or a publisher begins, or ""."""
    named = _NAME.match(name)
    return _BY_LOWER_CASE[named[1].lower()] if named else ""


def preprint_of(record: Record) -> Preprint | None:
    """None for a paper that is published, whatever archive holds it too."""
    stated = record.container or record.venue
    if stated and not archive_in(stated) and stated.lower() != "preprint":
        return None
    if not stated and record.kind not in ("", "misc", "article", "unpublished", "techreport"):
        return None
    archive, number = _in_doi(record.doi or _doi_in(record.url))
    if record.doi and not archive and not stated:
        return None
    archive = archive_in(stated) or archive or archive_in(record.publisher)
    if record.arxiv_id and archive in ("", "arXiv"):
        return Preprint("arXiv", record.arxiv_id)
    return Preprint(archive, number) if archive else None


def _in_doi(doi: str) -> tuple[str, str]:
    for archive, prefix in _ARCHIVES.items():
        if found := re.match(rf"10\.{prefix}(.+)", doi, re.IGNORECASE):
            return archive, found[1]
    return "", ""


def _doi_in(address: str) -> str:
    found = _ID_IN_ADDRESS.search(address)
    return (found[1] or f"10.2139/ssrn.{found[2]}") if found else ""
