"""One entry's verdict, given the records that it may mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain, islice

from reader.formats.fields.venues import is_conference, is_journal
from reader.records.checks import CheckedEntry, Difference, Verdict
from reader.records.paper import Paper, Record
from reader.store.importing import authors
from reader.store.importing.cited_venues import (
    acronyms_in,
    at_one_venue,
    is_side_event,
    is_unpublished,
    venue_of,
)
from reader.store.importing.likeness import meant, same_wording, shared_ids
from reader.store.importing.publications import is_preprint
from reader.system import Message
from reader.writing.checking import bylines, comparison, editions
from reader.writing.checking.editions import Holdings
from reader.writing.checking.entries import Entry
from reader.writing.checking.identifiers import edition_in, impossibilities, is_publishers
from reader.writing.checking.slips import with_slips

_LAST_EARLY_ICLR = 2018
_NOT_PAPERS = ("book", "phdthesis", "mastersthesis")
_OF_A_JOURNAL = re.compile(r"\b(?:journal|trans(?:actions)?|letters|annals|review|j)\b", re.I)
# A source may hold only a conference's main track.
_OF_A_TRACK = re.compile(
    r"(?<!conference )(?<!main )\btrack\b|workshop|datasets|benchmarks|findings|\bdemo|tutorial"
    r"|industry|student|\btalk\b|keynote|submi|review|blog|tiny",
    re.IGNORECASE,
)
_OTHER_MEDIUM = re.compile(
    r"git(?:hub|lab)(?!\.io/\S*\.pdf)|huggingface\.co/(?!papers)|zenodo|youtu\.?be|bilibili|\bblog"
    r"|\b(?:repository|source code|web ?(?:site|page)|(?:project|home) ?page|video|slides)\b",
    re.IGNORECASE,
)
_SAYING_WHERE = ("booktitle", "journal", "series", "note", "howpublished", "type", "maintitle")


def judge(
    index: int, entry: Entry, records: Sequence[Record], holdings: Holdings | None = None
) -> CheckedEntry:
    """The verdict on an entry, where `records` are all the evidence that there is."""
    cited = entry.record
    row = CheckedEntry(index, entry.key, entry.line, "unknown", cited)
    choice = meant(cited, records) if cited.title else None
    if choice:
        paper = records[choice.place]
        if _is_about_it(entry, paper):
            row = _only_another(row, paper)
        else:
            row = _against(row, paper, choice.is_sure, holdings)
    elif not cited.title:
        row = replace(row, remarks=(Message("The entry has no title."),))
    row = with_slips(row, entry)
    faults = [*row.differences] if row.verdict == "differs" else []
    others = [each for each in records if not choice or each is not records[choice.place]]
    for fault in chain(_borrowed_ids(cited, others), impossibilities(entry, date.today())):
        if not any(_covers(each, fault, row) for each in faults):
            # Where the paper is known, its own id, or none, takes the place of a false one.
            is_mendable = bool(row.record) and fault.field in ("doi", "arxiv_id")
            faults.append(replace(fault, is_mendable=is_mendable))
    if row.verdict == "unknown" and holdings and _is_absent(entry, records, holdings):
        message = Message(
            "The library holds all of {edition}, and this paper is not there.",
            edition=f"{venue_of(cited)} {cited.year}",
        )
        faults.insert(0, Difference("", cited.published, "", message, is_mendable=False))
        row = replace(row, remarks=(*row.remarks, *islice(_by_its_authors(cited, records), 1)))
    if not faults:
        return row
    news = row.differences if row.verdict == "published" else ()
    return replace(row, verdict="differs", differences=(*news, *faults))


def _is_about_it(entry: Entry, paper: Record) -> bool:
    """Whether an entry cites a paper's code, site or video, which people do under its title."""
    cited = entry.record
    if cited.arxiv_id or is_publishers(cited.doi) or venue_of(cited) or not paper.venue:
        return False
    names = (*_SAYING_WHERE, "publisher", "url")
    return bool(_OTHER_MEDIUM.search(" ".join(entry.fields.get(name, "") for name in names)))


def _by_its_authors(cited: Record, records: Sequence[Record]) -> Iterator[str]:
    """Hints at the papers that an entry's authors do have in its edition, perhaps retitled."""
    for paper in records:
        is_there = paper.year == cited.year and at_one_venue(cited, paper)
        if is_there and authors.both_signed(cited, paper) and authors.same_lead(cited, paper):
            yield Message("Its authors have “{title}” there.", title=comparison.shown(paper.title))


def _covers(found: Difference, fault: Difference, row: CheckedEntry) -> bool:
    """Whether a difference that was found already says what a further fault would."""
    if found.field == fault.field:
        return True
    has_right_doi = row.record and "doi" in shared_ids(row.entry, row.record)
    return found.field == "venue" and fault.field == "doi" and bool(has_right_doi)


def _against(
    row: CheckedEntry, paper: Record, is_sure: bool, holdings: Holdings | None
) -> CheckedEntry:
    """The verdict by the paper that an entry means, which may be another version of the work."""
    cited = row.entry

    def found(verdict: Verdict, *differences: Difference, remark: str = "") -> CheckedEntry:
        return replace(
            row,
            verdict="differs" if verdict == "ok" and differences else verdict,
            id=paper.id if isinstance(paper, Paper) else None,
            record=paper,
            is_sure=is_sure,
            differences=differences,
            remarks=(remark,) if remark else (),
        )

    may_be_rejected = bool(holdings and holdings.may_be_rejected(paper))
    paper = replace(paper, volume=editions.volume_of(paper))
    has_doi = is_publishers(cited.doi) and "doi" in shared_ids(cited, paper)
    is_draft = is_unpublished(cited) or not (cited.venue or is_publishers(cited.doi))
    is_draft |= cited.kind == "techreport" != paper.kind
    is_theirs = authors.overlap(cited, paper) or bylines.is_by_a_body(cited)
    # With only the title right, the entry may as well be a garbled one of another paper.
    is_sure &= is_theirs or is_draft or (cited.year == paper.year and at_one_venue(cited, paper))
    of_work = [*comparison.of_title(cited, paper), *comparison.of_authors(cited, paper)]
    of_ids = [*comparison.of_ids(cited, paper)]
    if cited.kind in _NOT_PAPERS and cited.kind != paper.kind and not has_doi:
        return row
    if is_draft and (is_unpublished(paper) or not paper.venue):
        return found("ok", *of_work, *comparison.of_year(cited, paper), *of_ids)
    if is_draft and not has_doi:
        if not is_theirs:
            return found("differs", *of_work) if _names_a_paper(cited) else row
        if may_be_rejected:
            return found("ok", *of_ids, remark=_perhaps_rejected(paper))
        news = Difference("venue", cited.published, paper.published, _since_published(paper))
        return found("differs" if of_ids else "published", news, *of_work, *of_ids)
    if not cited.venue or at_one_venue(cited, paper):
        if not has_doi and _is_reprint(cited, paper):
            return _only_another(row, paper)
        of_year, of_place = comparison.of_year(cited, paper), comparison.of_place(cited, paper)
        return found("ok", *of_work, *of_year, *of_ids, *of_place)
    if has_doi and not venue_of(paper):  # a journal's name has many spellings, and its DOI is one
        of_venue = [comparison.of_venue(cited, paper)] if venue_of(cited) else []
        return found("ok", *of_venue, *of_work, *comparison.of_year(cited, paper))
    if not has_doi and (
        may_be_rejected or _is_another_version(cited, paper, holdings) or not is_theirs
    ):
        is_invented = not is_theirs and venue_of(cited)
        return found("differs", *of_work) if is_invented else _only_another(row, paper)
    of_year = comparison.of_year(cited, paper)
    return found("differs", comparison.of_venue(cited, paper), *of_work, *of_year, *of_ids)


def _names_a_paper(cited: Record) -> bool:
    """Whether an entry with no venue is a paper. A blog post may be about one, under its title."""
    return is_preprint(cited) or not cited.url


def _perhaps_rejected(paper: Record) -> str:
    return Message(
        "It is listed under {edition}, but so are some papers that were rejected.",
        edition=paper.published,
    )


def _since_published(paper: Record) -> str:
    return Message("It has been published in {edition}.", edition=paper.published)


def _only_another(row: CheckedEntry, paper: Record) -> CheckedEntry:
    remark = Message(
        "Only another version is known: “{title}”, {edition}.",
        title=comparison.shown(paper.title),
        edition=paper.published,
    )
    return replace(row, remarks=(remark,))


def _is_reprint(cited: Record, paper: Record) -> bool:
    """Whether an entry with no venue has the DOI of a publication that is not this paper."""
    return not cited.venue and not paper.doi and not is_conference(venue_of(paper))


def _is_another_version(cited: Record, paper: Record, holdings: Holdings | None) -> bool:
    """Whether a work may have appeared in both places."""
    ours, theirs = venue_of(cited), venue_of(paper)
    if is_side_event(cited) or not _takes_only_new_work(theirs):
        return True
    has_own_pages = cited.pages not in ("", paper.pages)
    if _takes_only_new_work(ours):
        year, has_own_doi = cited.year or 0, edition_in(cited.doi)[0] == ours
        if holdings and holdings.would_hold(ours, year):
            return False
        return (
            (has_own_doi and not same_wording(cited.title, paper.title))
            # OpenReview also lists papers that were withdrawn, and then printed elsewhere.
            or (theirs == "ICLR" and (has_own_pages or has_own_doi or year <= _LAST_EARLY_ICLR))
            # IJCAI prints other conferences' best papers again, and ICLR had a workshop track.
            or (ours == "IJCAI" and year > (paper.year or 0))
            or (ours == "ICLR" and year <= _LAST_EARLY_ICLR)
        )
    if acronyms_in(cited) - {ours}:  # a conference's name among other words, as a workshop's has
        return True
    has_own_details = is_publishers(cited.doi) or cited.volume or has_own_pages
    is_journals = is_journal(ours) or cited.kind == "article" or _OF_A_JOURNAL.search(cited.venue)
    is_meetings = cited.kind == "inproceedings" and not is_journals
    return bool(has_own_details) or (not is_meetings and cited.year != paper.year)


def _takes_only_new_work(venue: str) -> bool:
    """Most journals take a longer version of a conference's paper, but TMLR does not."""
    return is_conference(venue) or venue == "TMLR"


def _borrowed_ids(cited: Record, others: Sequence[Record]) -> Iterator[Difference]:
    """The entry's ids that belong to papers which it does not mean."""
    for other in others:
        kinds = shared_ids(cited, other)
        if not kinds or (meant(cited, [other]) and same_wording(cited.title, other.title)):
            continue
        if "arxiv" in kinds and authors.both_signed(cited, other) and meant(cited, [other]):
            continue  # an earlier or a later title of the same preprint
        title = comparison.shown(other.title)
        if "arxiv" in kinds:
            message = Message("The arXiv id belongs to “{title}”.", title=title)
            yield Difference("arxiv_id", cited.arxiv_id, "", message)
        elif "doi" in kinds:
            message = Message("The DOI belongs to “{title}”.", title=title)
            yield Difference("doi", cited.doi, "", message)


def _is_journal_version(record: Record, earlier: Record) -> bool:
    is_later = (record.year or 0) >= (earlier.year or 0)
    return is_later and is_journal(venue_of(record)) and is_conference(venue_of(earlier))


def _is_absent(entry: Entry, records: Sequence[Record], holdings: Holdings) -> bool:
    """Whether an entry claims an edition that would hold the paper if the claim were true."""
    cited, venue = entry.record, venue_of(entry.record)
    if not (venue and cited.year and cited.title) or cited.kind in _NOT_PAPERS:
        return False
    where = " ".join([cited.container, *(entry.fields.get(name, "") for name in _SAYING_WHERE)])
    if _OF_A_TRACK.search(where) or not holdings.would_hold(venue, cited.year):
        return False
    # A file of many editions may keep only one of two papers that have the same title.
    if not holdings.was_downloaded(venue, cited.year) and any(
        same_wording(cited.title, paper.title)
        and (
            _is_journal_version(cited, paper)
            or _is_journal_version(paper, cited)
            or holdings.may_be_rejected(paper)
        )
        for paper in records
    ):
        return False
    return not holdings.has_gap_for(venue, cited.year, cited)
