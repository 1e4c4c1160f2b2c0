"""Making a complete copy of a library, and bringing one up to date.

The files go first and the database gets its name last, so a run that is killed leaves the copy as
good as it was.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from reader.store import backups, connection, lineage, pdf_copies, pdfs, pictures, stored_files
from reader.store.copy_folder import CopyFolder, as_kept, out_of_reach, place_for
from reader.store.copy_record import CopyRecord, CopyRun, version_of
from reader.store.store import Store
from reader.system import (
    DamagedLibraryError,
    Message,
    Progress,
    ReaderError,
    StorageError,
    no_progress,
)
from reader.system.disk import locked, remove_unless_open, settle, temporary_beside
from reader.system.paths import LibraryPaths

_COUNTED = ("papers", "notes", "highlights", "stars", "paper_tags", "pdfs")
_FEWEST_LOST = 3  # rows, below which a halving is ordinary work


class Copied(NamedTuple):
    path: Path  # the folder that was named, or a subfolder of it
    pdfs: int  # how many of the library's the copy has
    new_pdfs: int
    notices: list[str]
    problems: list[str]  # the PDFs and pictures that it lacks


def make(store: Store, folder: Path, progress: Progress = no_progress) -> Copied:
    """Begin a copy or bring it up to date, and read all of it through."""
    with connection.explained(folder):
        copy = place_for(store.paths, folder, CopyRecord.of(store.paths).made)
    return _run(store, folder, copy, None, progress)


def keep(store: Store, folder: Path, progress: Progress = no_progress) -> Copied:
    """Make a copy in a folder that was just chosen, and have `update` keep it up to date."""
    with connection.explained(folder):
        copy = place_for(store.paths, folder, ())
        _newest_of_ours(store, copy)
        copy.create()
    record = CopyRecord.of(store.paths)
    record.kept = str(folder)
    record.save(store.paths)  # now, so that a run which is cut short goes on later
    return _run(store, folder, copy, None, progress)


def update(store: Store, progress: Progress = no_progress) -> Copied | None:
    """Bring the kept copy up to date, if there is one. Nobody watches, so it begins no new one."""
    record = CopyRecord.of(store.paths)
    if not record.kept:
        return None
    folder, made = Path(record.kept), record.made.get(record.kept)
    with connection.explained(folder):
        if not (copy := CopyFolder.found_in(folder)):
            raise out_of_reach(folder)
    trusted = made if made and not made.needs_reading_through else None
    return _run(store, folder, copy, trusted, progress)


def _run(
    store: Store, folder: Path, copy: CopyFolder, trusted: CopyRun | None, progress: Progress
) -> Copied:
    """Copy the files and the database. After a `trusted` run, files there are not reread."""
    with connection.explained(copy.folder):
        copy.create()
        with locked(copy.folder / ".copying"):
            for left in (*copy.files.glob(".*.partial"), *copy.database_folder.glob(".*.partial*")):
                remove_unless_open(left)
            newest = _newest_of_ours(store, copy)
            with _snapshot(store, copy, newest) as (temporary, version, listed, used):
                sizes = _sizes(store.paths, listed, used)
                had, new = _copy_files(store.paths, copy, sizes, bool(trusted), progress)
                notices = _add_database(copy, temporary, newest) if temporary else []
    lacking = [each for each in listed if copy.pdf(each.pdf.sha256) not in had]
    unseen = [holders for name, holders in used.items() if copy.picture(name) not in had]
    problems = _problems(lacking, unseen)
    now, record = time.time(), CopyRecord.of(store.paths)
    read_through_at = trusted.read_through_at if trusted else now
    record.made[str(folder)] = CopyRun(now, read_through_at, "" if problems else version)
    with suppress(StorageError):  # a library on a full or read-only disk needs its copy the most
        record.save(store.paths)
    count = len({copy.pdf(each.pdf.sha256) for each in listed} & had)
    return Copied(copy.folder, count, sum(f.suffix == ".pdf" for f in new), notices, problems)


def _problems(lacking: list[pdfs.Stored], unseen: list[set[pictures.Holder]]) -> list[str]:
    total = Message(
        "The copy has everything but {count:,} {count:PDF, which is|PDFs, which are} missing or"
        " damaged in the library.",
        count=len(lacking),
    )
    of_pictures = Message(
        "The copy lacks {count:,} {count:picture, which is|pictures, which are} missing or damaged"
        " in the library.",
        count=len(unseen),
    )
    problems = [total, *pdf_copies.named(lacking)] if lacking else []
    return [*problems, of_pictures, *pictures.named(unseen)] if unseen else problems


def _newest_of_ours(store: Store, copy: CopyFolder) -> Path | None:
    """The copy's newest intact database. Raises if this library must not follow it."""
    for database in copy.databases():
        try:
            with closing(backups.open_verified(database)) as theirs, store.reading():
                _check_fit(store.db, theirs, copy.folder)
        except DamagedLibraryError:
            store.read(connection.verify, store.paths.database)  # the damage may be the library's
        else:
            return database
    return None


def _check_fit(ours: Database, theirs: Database, folder: Path) -> None:
    if not theirs.table("papers").count and not theirs.table("operations").count:
        return
    if not lineage.are_one_library(ours, theirs):
        if lineage.are_in_one_group(ours, theirs):
            raise ReaderError(
                "{path} holds the copy of a library that this one syncs with, which was left as it"
                " is. Each has its own history, so choose another folder for this one.",
                path=str(folder),
            )
        raise ReaderError(
            "{path} holds a copy of another library, which was left as it is. Restore that one,"
            " or choose another folder for this one.",
            path=str(folder),
        )
    if theirs.table("papers").count and not ours.table("papers").count:
        raise ReaderError(
            "The library is empty and its copy in {path} is not, so that was left as it is.",
            path=str(folder),
        )


@contextmanager
def _snapshot(
    store: Store, copy: CopyFolder, newest: Path | None
) -> Iterator[tuple[Path | None, str, list[pdfs.Stored], pictures.Used]]:
    """A verified temporary database (None if the copy is current), its version and files."""
    temporary = temporary_beside(copy.next_database())
    try:
        with store.reading():
            version, listed = version_of(store.db), pdfs.listed(store.db)
            used, is_current = pictures.in_use(store.db), False
            if newest and newest == copy.databases()[0]:
                with connection.frozen(newest) as theirs:
                    is_current = version_of(theirs) == version
            if is_current:
                connection.verify(store.db, store.paths.database)
            else:
                _write(store, temporary, copy.folder)
        yield None if is_current else temporary, version, listed, used
    finally:
        for each in (temporary, Path(f"{temporary}-journal")):
            remove_unless_open(each)


def _write(store: Store, database: Path, folder: Path) -> None:
    try:
        with connection.explained(folder), closing(backups.copy_of(store.db, database)) as written:
            connection.verify(written, folder)
    except DamagedLibraryError as error:
        connection.verify(store.db, store.paths.database)  # raises if the damage is the library's
        raise connection.unusable(folder, Message("the disk is full or failing")) from error


def _sizes(library: LibraryPaths, listed: list[pdfs.Stored], used: Iterable[str]) -> dict[str, int]:
    """The files to copy, removed ones too, by name. A missing picture's size is not known."""
    stored = [p for p in library.files.glob("*.pdf") if pdf_copies.SHA256.fullmatch(p.stem)]
    found = (path for path in stored + pictures.on_disk(library) if path.is_file())
    sizes = dict.fromkeys(used, -1) | {path.name: path.stat().st_size for path in found}
    return sizes | {library.pdf(each.pdf.sha256).name: each.pdf.size for each in listed}


def _copy_files(
    library: LibraryPaths,
    copy: CopyFolder,
    sizes: dict[str, int],
    is_trusted: bool,
    progress: Progress,
) -> tuple[set[Path], set[Path]]:
    """Returns the files that the copy has, and those of them that are new."""
    had, new = set(), set()
    for done, name in enumerate(sorted(sizes)):
        progress(done, len(sizes))
        file = copy.files / name
        looks_whole = is_trusted and file.is_file() and file.stat().st_size == sizes[name]
        if looks_whole or stored_files.is_intact(file):
            had.add(file)
        elif stored_files.bring(name, [library], copy):
            new.add(file)
    return had | new, new


def _add_database(copy: CopyFolder, temporary: Path, newest: Path | None) -> list[str]:
    """Add the new database, and keep the last for good if it has much more. Returns notices."""
    notices: list[str] = []
    for damaged in takewhile(lambda each: each != newest, copy.databases()):
        damaged.rename(damaged.with_name(f"damaged-{damaged.name}"))  # or it would count as a spare
    if newest:
        with connection.frozen(temporary) as ours, connection.frozen(newest) as theirs:
            is_precious = _has_shrunk(ours, theirs) or not lineage.follows(ours, theirs)
        if is_precious:
            kept = newest.rename(as_kept(newest))
            notices.append(
                Message(
                    "The library lacks some of what its last copy had, so that one stays for good."
                    " To go back to it, restore {path}",
                    path=str(kept),
                )
            )
    settle(temporary, copy.next_database())
    for old in copy.outdated():
        remove_unless_open(old)
    return notices


def _has_shrunk(ours: Database, theirs: Database) -> bool:
    counts = ((ours.table(name).count, theirs.table(name).count) for name in _COUNTED)
    return any(2 * now < before and before - now >= _FEWEST_LOST for now, before in counts)
