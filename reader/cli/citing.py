"""The command that writes a document's .bib file, once or whenever it would change."""

import textwrap
import time
from argparse import Namespace
from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING

from reader.cli.output import offering_force
from reader.cli.terminal import print_json, say, standard_output, tell
from reader.markup import plain_text
from reader.records.citing import CiteReport, MissedPapers, Told
from reader.records.export_options import ExportOptions
from reader.records.paper import Paper
from reader.session import Session
from reader.system import ReaderError, limits

if TYPE_CHECKING:
    from reader.session.citing import Keeper

_POLL_SECONDS = 0.25
_NAMED_KEYS = 5


def cite(session: Session, options: Namespace) -> int:
    keeper = session.keeper(options.output, options.documents, missed=options.missed)
    wishes = ExportOptions(force=options.force, venue_names=options.venue_names)
    printer = _Printer(as_json=options.json)
    with offering_force("The entries that are not cited are then lost."):
        report = session.cite(keeper, wishes)
    printer.report(report)
    if options.missed and not report.missed:
        tell("No paragraph is close to a paper that the document does not cite.")
    if not options.watch:
        return int(not report.ok)
    try:
        tell("Watching the document and the library. Ctrl+C ends it.")
        # --force was meant for the file as it was, and not for what someone makes of it later.
        _watch(session, keeper, replace(wishes, force=False), printer)
    except KeyboardInterrupt:
        tell("Stopped watching.")
    return 0


def _watch(session: Session, keeper: "Keeper", wishes: ExportOptions, printer: "_Printer") -> None:
    stamps: Hashable = None
    while True:
        time.sleep(_POLL_SECONDS)
        before, stamps = stamps, keeper.stamps()
        try:
            # Files that have just changed may still be being saved.
            if stamps == before and session.is_due(keeper, wishes):
                printer.report(session.cite(keeper, wishes))
        except ReaderError as error:
            printer.report(CiteReport(str(keeper.output or ""), problems=[error.message]))


class _Printer:
    """Prints a report whole, and of each later one only what is new."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._told = Told()
        self._missed: set[tuple[int, ...]] = set()
        self._was_ok: bool | None = None

    def report(self, report: CiteReport) -> None:
        unknown = [each.message for each in report.unknown]
        texts = self._told.new_among([*report.notices, *report.problems, *unknown])
        most = 3 * limits.NAMED_IN_REPORT
        for text in texts[:most]:
            tell(text)
        if len(texts) > most:
            tell(f"… and {len(texts) - most:,} more")
        missed = [each for each in report.missed if _ids(each) not in self._missed]
        self._missed = set(map(_ids, report.missed)) or self._missed
        is_first, is_mended = self._was_ok is None, report.ok and not self._was_ok
        self._was_ok = report.ok
        is_news = is_first or is_mended or report.written
        if self._as_json:
            if is_news or texts or missed:
                print_json(_as_json(report))
        else:
            if is_news and report.file:
                tell(_summary(report))
            for paragraph in missed:
                _print_missed(paragraph)
        standard_output().flush()


def _ids(paragraph: MissedPapers) -> tuple[int, ...]:
    return tuple(paper.id for paper in paragraph.papers)


def _summary(report: CiteReport) -> str:
    count = len(report.keys)
    parts = [f"{count:,} {'entry' if count == 1 else 'entries'}"]
    for verb, keys in (("added", report.added), ("removed", report.removed)):
        if keys and keys != report.keys:
            parts.append(f"{verb} {', '.join(keys) if len(keys) <= _NAMED_KEYS else len(keys)}")
    if unknown := len(report.unknown):
        parts.append(f"{unknown:,} unknown {'key' if unknown == 1 else 'keys'}")
    done = f"Wrote {report.file}" if report.written else f"{report.file} is unchanged"
    return f"{done}: {'; '.join(parts)}"


def _print_missed(paragraph: MissedPapers) -> None:
    say(f"{paragraph.file}, line {paragraph.line}: {textwrap.shorten(paragraph.text, 160)}")
    for paper in paragraph.papers:
        where = ", ".join(filter(None, (paper.published, "mine" * paper.mine)))
        title = " ".join(plain_text(paper.title).split())
        say(f"  {paper.citation_key}  {title}{f'  ({where})' if where else ''}")
    say("")


def _as_json(report: CiteReport) -> dict[str, object]:
    def brief(papers: list[Paper]) -> list[dict[str, object]]:
        names = ("id", "citation_key", "title", "authors", "venue", "year", "mine")
        return [{name: getattr(paper, name) for name in names} for paper in papers]

    return vars(report) | {
        "unknown": [vars(each) | {"nearest": brief(each.nearest)} for each in report.unknown],
        "missed": [vars(each) | {"papers": brief(each.papers)} for each in report.missed],
    }
