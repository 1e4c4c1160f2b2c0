"""The `sync` command."""

from argparse import Namespace
from dataclasses import asdict

from reader.cli.output import counted, tell_notices_and_problems
from reader.cli.terminal import print_json, progress_line, say, tell
from reader.cli.upkeep import update_index
from reader.records.paper import SyncReport
from reader.session import Answer, Question, Session, Topic
from reader.system import ReaderError
from reader.system.paths import full_path

_AGREEING: dict[Topic, str] = {
    "join": "To join",
    "restored": "To catch up",
    "copied": "To sync it too",
    "absent": "If it is the right folder, and mounted",
}


def sync(session: Session, options: Namespace) -> int:
    if options.off:
        session.stop_syncing()
        tell("Sync is off. Nothing was removed, here or in the folder.")
        return 0
    folder = options.folder and full_path(options.folder)
    answer = Answer(options.yes or options.join, options.join, options.group, options.keep_restored)
    with progress_line("Syncing") as progress:
        synced = session.sync(folder, answer, progress=progress)
    if isinstance(synced, Question):
        raise ReaderError(_asked(synced))
    report = synced.report
    if report.added or report.pdfs_received:
        update_index(session)
    tell_notices_and_problems(report)
    if options.json:
        print_json(asdict(report))
    elif not synced.failure:
        _describe(report, is_all_read=not (report.problems or synced.waiting))
    if synced.offer:
        tell(_asked(synced.offer))
    if synced.failure:
        raise synced.failure
    return 0


def _asked(question: Question) -> str:
    ways = {_AGREEING[question.topic]: "--join" if question.topic == "join" else "--yes"}
    if len(groups := question.groups) > 1:
        ways = {f"To join {groups[name]} ({name})": f"--join --group {name}" for name in groups}
    if question.may_keep_restored:
        ways["To keep the restored state"] = "--keep-restored"
    advice = (f'{way}, run: reader sync "{question.folder}" {flag}' for way, flag in ways.items())
    return "\n".join([*question.lines, *advice])


def _describe(report: SyncReport, *, is_all_read: bool) -> None:
    if report.computers:
        say(f"Synced with {', '.join(report.computers)} through {report.folder}")
    elif is_all_read and not report.strangers:
        say(f"Synced through {report.folder}. No other computer has been there yet.")
    else:
        say(f"Sent to {report.folder}. Nothing has come from another computer.")
    if report.added or report.updated or report.removed:
        say(
            f"Papers: {report.added:,} added, {report.updated:,} updated,"
            f" {report.removed:,} removed"
        )
    if report.pdfs_received or report.pdfs_sent:
        say(f"PDFs: {report.pdfs_received:,} received, {report.pdfs_sent:,} sent")
    if report.conflicts:
        say(f"{counted(report.conflicts)} with two wordings. See: reader search has:conflict")
