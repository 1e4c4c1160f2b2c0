"""Downloading papers, and the abstracts that a library lacks.

The window imports this at launch, so each function loads its own tools.
"""

from collections.abc import Sequence
from dataclasses import replace

from reader.records.paper import Parsed
from reader.store import Store
from reader.system.messages import Message, Progress


def fetch(
    venue: str, which: int | str, limit: int, newest_first: bool, progress: Progress
) -> tuple[str, Parsed]:
    """The download's title, for the history, and its papers."""
    from reader import sources

    fetched = sources.download(venue, which, limit, newest_first, progress=progress)
    name = sources.title_of(venue, which, with_query=True)
    return name, replace(fetched.parsed, notices=fetched.notices)


def fetch_abstracts(store: Store, ids: Sequence[int] | None, progress: Progress) -> Parsed:
    """arXiv's records for the papers that lack an abstract. Without `ids`, for all such papers."""
    from reader.formats.identifiers import plain_id
    from reader.sources.arxiv import by_ids
    from reader.store.abstracts import fitting, lacking

    papers = lacking(store, ids)
    if not papers:
        return Parsed([], notices=[Message("No paper with an arXiv id lacks its abstract.")])
    fetched = by_ids(list(dict.fromkeys(plain_id(each.arxiv_id) for each in papers)), progress)
    found = {plain_id(record.arxiv_id): record for record in fetched.parsed.records}
    records, notices = fitting(
        (paper, record) for paper in papers if (record := found.get(plain_id(paper.arxiv_id)))
    )
    return Parsed(records, fetched.parsed.problems, fetched.notices + notices)
