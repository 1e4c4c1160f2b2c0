"""What the library's record of a paper is worth as evidence about an entry.

A record that came from a list or from somebody's bibliography has their mistakes, so agreeing with
it proves nothing. Each import leaves a digest of its record on the paper, and those tell whose
words the paper's fields are.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from sqlite_utils import Database

from reader.formats.identifiers import record_key
from reader.records.paper import Paper, Record
from reader.store.importing.entries import listed_ids
from reader.store.lists import IN_LIST, as_list
from reader.writing.checking.identifiers import doi_against_venue
from reader.writing.imported import added_from_bibliographies

# What an import adds to a known paper that lacks it.
_FILLED = ("doi", "arxiv_id", "openreview_id", "pages", "volume", "url")


class Evidence:
    def __init__(self, db: Database, papers: Collection[Paper], file_name: str) -> None:
        added = added_from_bibliographies(db, also=file_name)
        self._from_this_file = added.get(file_name, set())
        self._from_bibliographies = set[int]().union(*added.values())
        self._digests: dict[int, set[str]] = defaultdict(set)
        query = f"SELECT paper_id, key FROM identifiers WHERE paper_id {IN_LIST} AND key GLOB ?"
        for paper_id, key in db.execute(query, [*as_list(it.id for it in papers), "record:*"]):
            self._digests[paper_id].add(key)
        query = f"SELECT key FROM identifiers WHERE key {IN_LIST} GROUP BY key HAVING count(*) > 1"
        dois = as_list(f"doi:{paper.doi.lower()}" for paper in papers if paper.doi)
        self._shared_dois = {key.removeprefix("doi:") for (key,) in db.execute(query, dois)}

    def of(self, paper: Paper, entry: Record) -> Paper | None:
        """As much of a paper's record as has a source other than the entry, or None."""
        if paper.second_hand or paper.provisional_title:
            return None
        is_cited = paper.id in self._from_bibliographies
        digests, own = self._digests[paper.id], record_key(entry)
        if not (paper.abstract or paper.url or paper.doi or paper.arxiv_id):
            return None
        if entry.abstract and paper.id in self._from_this_file:
            return None
        if is_cited or own in digests:
            # An entry that was exported from the library has the digest of the paper's source.
            others = digests if paper.abstract and not is_cited else digests - {own}
            found = _as_its_source_had_it(paper, others)
            if not found or (is_cited and not found.abstract):
                return None
            paper = found
        doubtful: dict[str, Any] = dict.fromkeys(listed_ids(paper), "")
        # A source may give a paper its volume's DOI, or that of another version.
        if paper.doi.lower() in self._shared_dois or doi_against_venue(paper):
            doubtful["doi"] = ""
        return replace(paper, **doubtful) if doubtful else paper

    def was_joined(self, paper: Paper, entry: Record) -> bool:
        """Whether a source has since brought the same paper. That only filled its gaps."""
        has_more = (paper.abstract and not entry.abstract) or paper.url not in ("", entry.url)
        return bool(has_more) and not paper.second_hand and len(self._digests[paper.id]) > 1


def _as_its_source_had_it(paper: Paper, digests: set[str]) -> Paper | None:
    """The paper without what later imports filled in, if the rest has one of the digests."""
    filled = [name for name in _FILLED if getattr(paper, name)] if digests else []
    for names in chain.from_iterable(combinations(filled, n) for n in range(len(filled) + 1)):
        blanks: dict[str, Any] = dict.fromkeys(names, "")
        if record_key(earlier := replace(paper, **blanks)) in digests:
            return earlier
    return None
