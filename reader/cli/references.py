"""The commands that list what is in a paper's PDF."""

from argparse import Namespace
from dataclasses import asdict

from reader.cli.output import offering_force
from reader.cli.pdfs import with_password
from reader.cli.terminal import print_json, say, tell
from reader.session import Session
from reader.system.paths import full_path


def references(session: Session, options: Namespace) -> None:
    listed = with_password(lambda it: session.references(options.id, it), options.password)
    for each in listed:
        if options.json:
            print_json(asdict(each))
        else:
            say(f"{each.id or '':>6}  {each.text}")
    known = sum(each.id is not None for each in listed)
    tell(
        f"The library has {known:,} of {len(listed):,}." if listed else "No references were found."
    )


def figures(session: Session, options: Namespace) -> None:
    folder = options.to and full_path(options.to)
    with offering_force():
        listed = with_password(
            lambda it: session.figures(options.id, folder, it, options.force), options.password
        )
    for each in listed:
        if options.json:
            print_json(asdict(each))
        else:
            say(f"{each.label:<11} page {each.page:<4} {each.caption}".rstrip())
    if not listed:
        tell("No figures or tables were found.")
    elif folder:
        tell(f"Wrote {len(listed):,} to {folder}.")
