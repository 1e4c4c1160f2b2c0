"""A whole bibliography's check: each entry's verdict, its repeats, and the downloads that help."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from sqlite_utils import Database

from reader.records.checks import ONLY_HEARSAY, CheckedEntry, CheckReport, Download
from reader.records.paper import Paper
from reader.store import Store
from reader.store.importing.cited_venues import venue_of
from reader.store.importing.likeness import meant
from reader.store.importing.resolver import leads
from reader.system import Message, Progress
from reader.system.gc_pause import without_collections
from reader.writing.checking import editions
from reader.writing.checking.editions import Holdings
from reader.writing.checking.entries import Bibliography, Entry, read_bibliography
from reader.writing.checking.evidence import Evidence
from reader.writing.checking.repeats import with_repeats
from reader.writing.checking.verdicts import judge


def check(store: Store, path: Path, encoding: str, online: bool, progress: Progress) -> CheckReport:
    with without_collections():
        file = read_bibliography(path, encoding)
        rows = store.read(_by_library, file)
    notices = list(file.notices)
    if online:
        from reader.writing.checking.online import ask_about

        rows, failures = ask_about(rows, file.entries, progress)
        notices += failures
    downloads = store.read(_downloads, rows)
    return CheckReport(with_repeats(rows), file.problems, notices, downloads, file.sha256, encoding)


def _by_library(db: Database, file: Bibliography) -> list[CheckedEntry]:
    entries = {index: entry for index, entry in enumerate(file.entries) if entry}
    found = leads(db, [entry.record for entry in entries.values()])
    evidence = Evidence(db, {it.id: it for some in found for it in some}.values(), file.name)
    holdings = Holdings(db)
    return [
        _row(index, entry, papers, evidence, holdings)
        for (index, entry), papers in zip(entries.items(), found, strict=True)
    ]


def _row(
    index: int, entry: Entry, papers: list[Paper], evidence: Evidence, holdings: Holdings
) -> CheckedEntry:
    weighed = [(paper, evidence.of(paper, entry.record)) for paper in papers]
    records = [record for _, record in weighed if record]
    row = judge(index, entry, records, holdings)
    hearsay = [paper for paper, record in weighed if not record]
    choice = meant(entry.record, hearsay) if hearsay and not row.id else None
    if not (choice and choice.is_sure):
        return row
    paper, remark = hearsay[choice.place], ONLY_HEARSAY
    if evidence.was_joined(paper, entry.record):
        # A source vouches that it exists and where it appeared, but not for its wording.
        as_cited = replace(paper, title=entry.record.title, authors=entry.record.authors)
        if (news := judge(index, entry, [as_cited], holdings)).verdict == "published":
            return news
        row = judge(index, entry, records)
        remark = Message(
            "The paper exists, but the library has its title and authors from a bibliography."
        )
    return replace(row, id=paper.id, remarks=(*row.remarks, remark))


def _downloads(db: Database, rows: list[CheckedEntry]) -> list[Download]:
    holdings, keys = Holdings(db), defaultdict(list)
    for row in rows:
        if row.verdict == "unknown" and (year := row.entry.year):
            known = editions.listed(venue_of(row.entry) or editions.findings_in(row.entry))
            if known and year in known.years:
                keys[known.name, year].append(row.key)
    found = [
        Download(venue, year, tuple(its_keys))
        for (venue, year), its_keys in sorted(keys.items())
        if not (holdings.was_downloaded(venue, year) or holdings.is_whole(venue, year))
    ]
    return sorted(found, key=lambda each: -len(each.keys))
