"""The commands that back up, restore, check and index a library."""

import json
from argparse import Namespace

from reader.cli.libraries import library_to_restore
from reader.cli.terminal import print_json, progress_line, say, tell
from reader.session import Session
from reader.system.paths import LibraryPaths, full_path


def update_index(session: Session, *, rebuild: bool = False) -> None:
    with progress_line("Indexing") as progress:
        session.update_index(rebuild=rebuild, progress=progress)


def backup(session: Session, options: Namespace) -> int:
    if options.folder is None:
        backup = session.back_up()
        say(json.dumps({"path": str(backup)}) if options.json else str(backup))
        return 0
    with progress_line("Copying") as progress:
        copied = session.make_copy(full_path(options.folder), progress=progress)
    for line in copied.notices + copied.problems:
        tell(line)
    if options.json:
        print_json({**copied._asdict(), "path": str(copied.path)})
    else:
        say(str(copied.path))
        tell(f"PDFs: {copied.pdfs:,} on papers, {copied.new_pdfs:,} copied now")
    return int(bool(copied.problems))


def restore(options: Namespace) -> None:
    from reader.session.recovery import has_sync_folder, recover

    folder = library_to_restore(options)
    with progress_line("Restoring") as progress:
        database, kept, pdfs, notices = recover(LibraryPaths(folder), options.file, progress)
    for notice in notices:
        tell(notice)
    if options.json:
        paths = {"library": str(folder), "restored": str(database), "kept": kept and str(kept)}
        print_json({**paths, "new_pdfs": pdfs, "notices": notices})
    else:
        say(f"Restored {options.file} into {folder}")
    if kept and not options.json:
        say(f"The library as it was is in {kept}")
    if has_sync_folder(LibraryPaths(folder)):
        tell("Sync waits until you choose how it goes on. See: reader sync")
    if pdfs or not kept:  # a library that is new here has no index yet
        with Session.open(folder) as session:
            update_index(session)


def check(session: Session, options: Namespace) -> None:
    verdict = session.check()
    update_index(session)
    say(verdict)


def reindex(session: Session, options: Namespace) -> None:
    update_index(session, rebuild=True)
