"""The `sync` command."""

from argparse import Namespace
from dataclasses import asdict

from reader.cli.output import counted, tell_notices_and_problems
from reader.cli.terminal import print_json, progress_line, say, tell
from reader.cli.upkeep import update_index
from reader.paper import SyncReport
from reader.paths import full_path
from reader.session import Session
from reader.sync import places


def sync(session: Session, options: Namespace) -> int:
    if options.off:
        places.remember(session.store.paths, None)
        tell("Sync is off. Nothing was removed, here or in the folder.")
        return 0
    with progress_line("Syncing") as progress:
        synced = session.sync(options.folder and full_path(options.folder), progress=progress)
    report = synced.report
    if report.added or report.pdfs_received:
        update_index(session)
    tell_notices_and_problems(report)
    if options.json:
        print_json(asdict(report))
    elif not synced.failure:
        _describe(report)
    if synced.failure:
        raise synced.failure
    return 0


def _describe(report: SyncReport) -> None:
    if report.computers:
        say(f"Synced with {', '.join(report.computers)} through {report.folder}")
    else:
        say(f"Synced through {report.folder}. No other computer has been there yet.")
    if report.added or report.updated or report.removed:
        say(
            f"Papers: {report.added:,} added, {report.updated:,} updated,"
            f" {report.removed:,} removed"
        )
    if report.pdfs_received or report.pdfs_sent:
        say(f"PDFs: {report.pdfs_received:,} received, {report.pdfs_sent:,} sent")
    if report.conflicts:
        say(f"{counted(report.conflicts)} with two wordings. See: reader search has:conflict")
