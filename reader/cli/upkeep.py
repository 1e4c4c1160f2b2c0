"""The commands that back up, restore, check and index a library."""

from argparse import Namespace

from reader.cli.terminal import progress_line, say, tell
from reader.paths import LibraryPaths, locate
from reader.session import Session
from reader.store import restoring
from reader.sync import places


def update_index(session: Session, *, rebuild: bool = False) -> None:
    with progress_line("Indexing") as progress:
        session.update_index(rebuild=rebuild, progress=progress)


def backup(session: Session, options: Namespace) -> None:
    say(str(session.back_up()))


def restore(options: Namespace) -> None:
    folder = locate(options.library)
    if options.file.is_file():  # restoring into a new folder is one way to look at a backup
        folder.mkdir(parents=True, exist_ok=True)
    kept = restoring.restore(LibraryPaths(folder), options.file)
    say(f"Restored {options.file}")
    if kept:
        say(f"The library as it was is in {kept}")
    if places.remembered(LibraryPaths(folder)):
        tell(places.BEFORE_RESTORE)


def check(session: Session, options: Namespace) -> None:
    verdict = session.check()
    update_index(session)
    say(verdict)


def reindex(session: Session, options: Namespace) -> None:
    update_index(session, rebuild=True)
