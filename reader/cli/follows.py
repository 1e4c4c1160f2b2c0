"""The commands for following arXiv."""

from argparse import Namespace
from dataclasses import asdict

from reader.cli import output
from reader.cli.output import counted
from reader.cli.terminal import print_json, progress_line, say, tell
from reader.cli.upkeep import update_index
from reader.session import Session


def follow(session: Session, options: Namespace) -> None:
    if options.list:
        output.print_follows(session.follows(), as_json=options.json)
        return
    followed, is_new = session.follow(" ".join(options.query))
    output.print_follows([followed], as_json=options.json)
    tell("Its last week comes with: reader refresh" if is_new else "You follow this already.")


def unfollow(session: Session, options: Namespace) -> None:
    session.unfollow(" ".join(options.query))


def refresh(session: Session, options: Namespace) -> int:
    if not session.follows():
        tell("Nothing is followed. Begin with, say: reader follow cs.LG")
    with progress_line("Refreshing") as progress:
        report, ids, *_ = session.refresh(progress=progress)
    if ids:
        update_index(session)
    output.tell_notices_and_problems(report)
    if options.json:
        print_json({**asdict(report), "ids": ids})
    elif ids or not report.problems:
        say(f"{counted(len(ids))} arrived." if ids else "Nothing is new.")
    return int(bool(report.problems))


def clear_new(session: Session, options: Namespace) -> None:
    ids = session.clear_new().ids
    say(f"Removed {counted(len(ids))}." if ids else "No new paper is untouched.")
