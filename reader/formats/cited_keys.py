"""Giving a bibliography an entry for each key that a document may cite."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from reader.formats.fields.citation_keys import is_own_key
from reader.records.paper import Paper
from reader.system import limits
from reader.system.messages import Message

_ENTRY_KEY = {
    "bibtex": re.compile(r"@\w+\s*[{(]\s*([^\s,{}]+)\s*,"),
    "csl-json": re.compile(r'"id"\s*:\s*"([^"]+)"'),
}


def with_cited_keys(
    papers: Sequence[Paper], path: Path, format: str
) -> tuple[Sequence[Paper], list[str]]:
    """The papers, each followed by a copy for any other key that is the user's, or in the file.

    A document may cite that key, and only biblatex knows an entry by several. Also gives notices.
    """
    if format not in _ENTRY_KEY or not any(paper.other_keys for paper in papers):
        return papers, []
    had = set()
    if path.is_file() and path.stat().st_size <= limits.FILE_BYTES:
        had = set(_ENTRY_KEY[format].findall(path.read_bytes().decode(errors="replace")))
    entries = []
    for paper in papers:
        # BibTeX refuses two entries whose keys differ only in case.
        kept = {key.lower(): key for key in paper.other_keys if key in had or _is_own(paper, key)}
        kept.pop(paper.citation_key.lower(), None)
        others = [key for key in paper.other_keys if key.lower() not in kept]
        entries.append(replace(paper, other_keys=others))
        entries += (replace(paper, citation_key=key, other_keys=[]) for key in kept.values())
    notice = Message(
        "{file} has {count:,} {count:entry|entries} under another citation key as well, so that"
        " your documents still compile.",
        file=path.name,
        count=len(entries) - len(papers),
    )
    return entries, [notice] if len(entries) > len(papers) else []


def _is_own(paper: Paper, key: str) -> bool:
    return is_own_key(replace(paper, citation_key=key, edited=[]), paper.identifiers)
