"""How an entry differs from the record of the same publication, field by field."""

import re
from collections.abc import Iterator

from reader.markup import plain_text
from reader.records.checks import Difference
from reader.records.paper import Record
from reader.store.importing.authors import overlap
from reader.store.importing.cited_venues import is_unpublished, venue_of
from reader.store.importing.likeness import same_wording
from reader.store.importing.publications import differ
from reader.system import Message
from reader.writing.checking import bylines, editions
from reader.writing.checking.identifiers import arxiv_month, is_publishers

# Each of these has two sets of page numbers, such as the open edition's and IEEE's.
_PAGED_TWICE = ("CVPR", "ICCV", "WACV", "ECCV", "NeurIPS", "AAAI", "ICML 2018")
_PAGES = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


def shown(title: str) -> str:
    return " ".join(plain_text(title).split())


def of_title(entry: Record, paper: Record) -> Iterator[Difference]:
    if not same_wording(entry.title, paper.title):
        title = shown(paper.title)
        message = Message("The title is “{title}”.", title=title)
        yield Difference("title", shown(entry.title), title, message)


def of_authors(entry: Record, paper: Record) -> Iterator[Difference]:
    if message := bylines.difference(entry, paper):
        is_better = not (bylines.has_rough_authors(paper) and overlap(entry, paper))
        said, recorded = (", ".join(each.authors) for each in (entry, paper))
        yield Difference("authors", said, recorded, message, is_mendable=is_better)


def of_year(entry: Record, paper: Record) -> Iterator[Difference]:
    if not (entry.year and paper.year):
        return
    if is_unpublished(paper):  # each version has its own year
        first = (arxiv_month(paper.arxiv_id) or (paper.year, 0))[0]
        is_right = entry.year >= min(first, paper.year)
    else:
        is_right = entry.year in editions.cited_years(venue_of(paper), paper.year)
    if not is_right:
        message = Message("The year is {right}, not {wrong}.", right=paper.year, wrong=entry.year)
        yield Difference("year", str(entry.year), str(paper.year), message)


def of_venue(entry: Record, paper: Record) -> Difference:
    message = Message(
        "It appeared in {right}, not in {wrong}.", right=paper.published, wrong=entry.venue
    )
    return Difference("venue", entry.published, paper.published, message)


def of_ids(entry: Record, paper: Record) -> Iterator[Difference]:
    if is_publishers(entry.doi) and is_publishers(paper.doi) and differ(entry.doi, paper.doi):
        message = Message("The DOI is {right}, not {wrong}.", right=paper.doi, wrong=entry.doi)
        yield Difference("doi", entry.doi, paper.doi, message)
    if differ(entry.arxiv_id, paper.arxiv_id):
        message = Message(
            "The arXiv id is {right}, not {wrong}.", right=paper.arxiv_id, wrong=entry.arxiv_id
        )
        yield Difference("arxiv_id", entry.arxiv_id, paper.arxiv_id, message)


def of_place(entry: Record, paper: Record) -> Iterator[Difference]:
    """The volume and the pages, where both are plain numbers that have one right value."""
    venue = venue_of(paper)
    if entry.volume.isdecimal() and paper.volume.isdecimal():
        known, year = editions.listed(venue), paper.year or 0
        # Some databases give a conference's year or ordinal as its volume.
        right = (paper.volume.lstrip("0"), str(year), known and str(year - known.numbered_from + 1))
        if entry.volume.lstrip("0") not in right:
            message = Message(
                "The volume is {right}, not {wrong}.", right=paper.volume, wrong=entry.volume
            )
            yield Difference("volume", entry.volume, paper.volume, message)
    is_paged_twice = venue in _PAGED_TWICE or paper.published in _PAGED_TWICE
    if not is_paged_twice and _pages_differ(entry.pages, paper.pages):
        message = Message(
            "The pages are {right}, not {wrong}.", right=paper.pages, wrong=entry.pages
        )
        yield Difference("pages", entry.pages, paper.pages, message)


def _pages_differ(cited: str, true: str) -> bool:
    ours, theirs = _PAGES.fullmatch(cited), _PAGES.fullmatch(true)
    # Where each paper begins on page 1, ACM's library and Google Scholar count on through a volume.
    if not (ours and theirs) or theirs[1] == "1":
        return False
    if not (ours[2] and theirs[2]):
        return int(ours[1]) != int(theirs[1])
    if cited == f"1-{int(theirs[2]) - int(theirs[1]) + 1}":  # as the PDF itself numbers them
        return False
    return int(ours[1]) != int(theirs[1]) or not theirs[2].endswith(ours[2])  # as in "1021-9"
