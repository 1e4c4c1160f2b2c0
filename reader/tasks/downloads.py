"""Downloading papers, and the abstracts that a library lacks.

The window imports this at launch, so the HTTP stack and the importer are loaded on demand.
"""

from collections.abc import Sequence

from reader.records.paper import Parsed
from reader.store import Store
from reader.system import Message, Progress

_STEPS = 100  # of progress, for each part of a batch


def progress_of_part(progress: Progress, number: int, count: int) -> Progress:
    """Progress for one of `count` equal parts of a batch, numbered from 0."""

    def report(done: int, total: int) -> None:
        share = _STEPS * min(done, total) // max(total, 1)
        progress(number * _STEPS + share, count * _STEPS)

    return report


def fetch_abstracts(store: Store, ids: Sequence[int] | None, progress: Progress) -> Parsed:
    """arXiv's records for the papers that lack an abstract. Without `ids`, for all such papers."""
    from reader.formats.identifiers import plain_id
    from reader.sources.arxiv import by_ids
    from reader.store.abstracts import fitting, lacking

    papers = lacking(store, ids)
    if not papers:
        return Parsed([], notices=[Message("No paper with an arXiv id lacks its abstract.")])
    fetched = by_ids(list(dict.fromkeys(plain_id(each.arxiv_id) for each in papers)), progress)
    found = {plain_id(record.arxiv_id): record for record in fetched.records}
    records, notices = fitting(
        (paper, record) for paper in papers if (record := found.get(plain_id(paper.arxiv_id)))
    )
    return Parsed(records, fetched.problems, fetched.notices + notices)
