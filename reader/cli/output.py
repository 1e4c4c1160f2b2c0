"""How papers, venues, follows, import reports and the history are printed."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime

from reader.cli.terminal import print_json, say, tell
from reader.markup import plain_text
from reader.records.bylines import byline
from reader.records.paper import Follow, ImportReport, Operation, Paper, SyncReport
from reader.records.repositories import repository_in
from reader.sources import Venue
from reader.system import ReaderError

_WIDEST = 100


def counted(papers: int) -> str:
    return f"{papers:,} {'paper' if papers == 1 else 'papers'}"


def print_papers(
    papers: Iterable[Paper], *, as_json: bool, reasons: dict[int, list[str]] | None = None
) -> None:
    """With `reasons`, the papers that have one are related and the others are exact matches."""
    for paper in papers:
        reason = " · ".join((reasons or {}).get(paper.id, []))
        if as_json:
            match = {"match": "related", "reason": reason} if reason else {"match": "exact"}
            print_json(paper.as_json() | ({} if reasons is None else match))
        else:
            where = f"  ({paper.published})" if paper.published else ""
            title = " ".join(plain_text(paper.title).split())
            why = f"  [related: {' '.join(reason.split())}]" if reason else ""
            say(f"{paper.id:>6} {'*' if paper.starred else ' '} {title}{where}{why}")


def print_paper(paper: Paper) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    star = "starred" if paper.stage == "to-read" else f"starred ({paper.stage})"
    status = "begun" if paper.status == "unread" and not paper.is_unread else paper.status
    marks = [
        status,
        *["mine"] * paper.mine,
        *[star] * paper.starred,
        *["in the Trash"] * paper.trashed,
    ]
    heading = [
        plain_text(paper.title) + (" [provisional title]" if paper.provisional_title else ""),
        byline(paper),
        f"{paper.published} {paper.presentation.capitalize()}".strip(),
    ]
    label = "Model-written summary: " if paper.provisional_abstract else ""
    label = "From the first page: " if paper.has_guessed_abstract else label
    abstract = (label + plain_text(paper.abstract)).splitlines()
    details = [
        f"{name}: {value}"
        for name, value in [
            ("Page", paper.url),
            ("PDF", paper.pdf_url),
            ("Code", paper.code_url or repository_in(paper.abstract)),
            ("Citation key", paper.citation_key),
            ("Other keys", ", ".join(paper.other_keys)),
            ("Marks", ", ".join(marks)),
            ("Brought by", ", ".join(paper.brought_by)),
            ("Tags", ", ".join(paper.tags)),
            *(("Highlight", each.cited) for each in paper.highlights),
            *(("File", each.name) for each in paper.pdfs),
            ("Note", paper.note),
        ]
        if value
    ]
    blocks = [
        [textwrap.fill(line, width) for line in heading if line],
        [textwrap.fill(line, width, break_long_words=False) for line in abstract],
        details,
    ]
    say("\n\n".join("\n".join(block) for block in blocks if block))


def print_venues(venues: Iterable[Venue], *, as_json: bool) -> None:
    for venue in venues:
        if as_json:
            print_json({"venue": venue.key, "name": venue.full_name, "years": sorted(venue.years)})
        else:
            say(f"{venue.key:<9}{venue.full_name}: {venue.year_ranges}")


def print_follows(follows: Iterable[Follow], *, as_json: bool) -> None:
    for follow in follows:
        if as_json:
            print_json(asdict(follow))
        else:
            say(follow.query if follow.name in follow.query else f"{follow.name}  ({follow.query})")


def tell_correction(query: str) -> None:
    tell(f"No match as typed. Showing results for: {query}")


def tell_notices_and_problems(report: ImportReport | SyncReport) -> None:
    for text in report.notices + report.problems:
        tell(text)


def print_report(source: str, report: ImportReport, *, as_json: bool) -> None:
    tell_notices_and_problems(report)
    if as_json:
        print_json({"file": source, **asdict(report)})
    else:
        say(f"{source}: {report.summary}")


def print_history(operations: Iterable[Operation], *, as_json: bool) -> None:
    for operation in operations:
        if as_json:
            print_json(vars(operation))
        else:
            time = datetime.fromisoformat(operation.time).astimezone()
            subject = " ".join(plain_text(operation.subject).split())
            what = ": ".join(filter(None, (operation.label, subject)))
            say(f"{operation.id:>6}  {time:%Y-%m-%d %H:%M}  {what}{' (undone)' * operation.undone}")


@contextmanager
def offering_force(loss: str = "") -> Iterator[None]:
    """Add the ways out to a refusal to replace someone else's file."""
    from reader.system.destination import NotOursError

    try:
        yield
    except NotOursError as error:
        advice = f"Choose another name, or replace it with --force. {loss}"
        raise ReaderError(f"{error} {advice}".rstrip()) from error
