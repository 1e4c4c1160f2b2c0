"""The command that checks a bibliography."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from reader.cli.output import offering_force
from reader.cli.terminal import print_json, progress_line, say, tell
from reader.records.checks import ONLY_HEARSAY, CheckedEntry, CheckReport
from reader.session import Session

_MOST_DOWNLOADS = 10


def check_bib(session: Session, options: Namespace) -> int:
    """Verdicts do not set the status, as a record may be the one that is wrong."""
    if options.fix:
        session.check_mended_path(options.file, options.fix)
    with progress_line("Looking up") as progress:
        report = session.check_bibliography(
            options.file, options.online, options.encoding, progress=progress
        )
    if options.json:
        for row in report.rows:
            print_json(row.as_json())
    else:
        for block in _findings(options.file, report):
            say(block)
    for text in report.problems + report.notices:
        tell(text)
    beside_rows = tell if options.json else say
    for line in (report.summary, *_advice(report, options.online)):
        beside_rows(line)
    if options.fix:
        with offering_force():
            mended = session.mend_bibliography(
                options.file, report, options.fix, force=options.force
            )
        for text in mended.notices + mended.left:
            tell(text)
        beside_rows(mended.summary)
    return int(bool(report.problems))


def _findings(path: Path, report: CheckReport) -> Iterator[str]:
    """What needs attention, the faults last, where the eye rests. Unknown entries are counted."""
    order = ("unknown", "ok", "published", "differs")
    rows = [row for row in report.rows if row.problems not in ([], [ONLY_HEARSAY])]
    for row in sorted(rows, key=lambda each: order.index(each.verdict)):
        yield "\n    ".join([_heading(path, row), *row.problems])
    if rows:
        yield ""


def _heading(path: Path, row: CheckedEntry) -> str:
    return f"{path}:{row.line}: {row.key or '(no key)'}: {row.verdict}"


def _advice(report: CheckReport, was_online: bool) -> Iterator[str]:
    if count := sum(row.problems == [ONLY_HEARSAY] for row in report.rows):
        yield f"The library has {count:,} of the unknown only from a bibliography, a list or a PDF."
    if report.downloads:
        yield "These downloads would settle some of the unknown ones:"
    shown = report.downloads[:_MOST_DOWNLOADS]
    width = max((len(each.command) for each in shown), default=0)
    for each in shown:
        count = len(each.keys)
        yield f"    {each.command:<{width}}  # {count:,} {'entry' if count == 1 else 'entries'}"
    if more := report.downloads[_MOST_DOWNLOADS:]:
        yield f"    # and {', '.join(f'{each.venue.lower()} {each.year}' for each in more)}"
    if not was_online and any(row.verdict == "unknown" for row in report.rows):
        yield "Unknown does not mean wrong. --json lists every entry, and --online looks them up."
