"""Getting a whole library back, files too, from a backup, a complete copy or another library."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from reader.store import backups, connection, pdf_copies, pictures, restore, stored_files
from reader.store.copy_folder import CopyFolder, is_kept
from reader.store.copy_record import CopyRecord, CopyRun, version_of
from reader.store.store import Store, make_folder
from reader.system import (
    DamagedLibraryError,
    Message,
    Progress,
    ReaderError,
    StorageError,
    no_progress,
)
from reader.system.disk import locked, remove_unless_open
from reader.system.paths import LibraryPaths, complete_copy_around, make_home
from reader.system.permissions import PRIVATE_FOLDER


class Restored(NamedTuple):
    database: Path
    kept: Path | None  # the library as it was, if there was one
    pdfs: int  # that were copied in
    notices: list[str]


def recover(paths: LibraryPaths, source: Path, progress: Progress = no_progress) -> Restored:
    """Restore a library. The files come first, so a failure or a kill leaves it as it was."""
    with connection.explained(source):
        candidates = _databases_in(paths, source)
        database, wanted = _first_good(candidates)
        notices = _passed_over(candidates, database)
    beside = [LibraryPaths(folder) for folder in database.resolve().parents[:2]]
    record = CopyRecord.of(paths)
    with connection.explained(paths.folder):
        if not paths.exists:
            make_home()
            make_folder(paths)
        paths.protect()
        copies = filter(None, map(_reachable, record.made))
        # An undo or a note's earlier version may name any picture that was kept with the database.
        wanted.update(file.name for each in beside for file in pictures.on_disk(each))
        count = _bring_files(paths, wanted, [*beside, *copies], progress)
    kept = restore.restore(paths, database)
    with Store(paths.folder) as store, store.reading():
        notices += pdf_copies.missing(paths, pdf_copies.attached(store.db))
        notices += pictures.missing(paths, pictures.in_use(store.db))
        if not record.made and (copy := complete_copy_around(database)):
            # So that the window says when this, the library's last copy, has grown old.
            record.made[str(copy)] = CopyRun(database.stat().st_mtime, 0, version_of(store.db))
            with suppress(StorageError):
                record.save(paths)
    return Restored(database, kept, count, notices)


def newest_good(paths: LibraryPaths) -> Path | None:
    """The newest intact database among a library's backups and its reachable complete copies."""
    found = [backup] if (backup := backups.newest_good(paths)) else []
    for copy in filter(None, map(_reachable, CopyRecord.of(paths).made)):
        with suppress(ReaderError):
            found += [_first_good(databases)[0]] if (databases := copy.databases()) else []
    return max(found, key=backups.clock_of, default=None)


def _reachable(folder: str) -> CopyFolder | None:
    try:
        return CopyFolder.found_in(Path(folder))
    except OSError:
        return None


def _databases_in(paths: LibraryPaths, source: Path) -> list[Path]:
    """The databases that a file, a complete copy or another library offers, newest first."""
    if not source.is_dir():
        return [source]
    copy = CopyFolder.found_in(complete_copy_around(source) or source)
    if copy and (found := copy.databases()):
        return found
    if copy:
        raise ReaderError("The copy in {path} was never finished.", path=str(source))
    other = LibraryPaths(source)
    if other.exists and source.resolve() != paths.folder.resolve():
        return [other.database] * other.database.exists() + backups.listed(other)
    raise ReaderError(
        "{path} holds no complete copy. Name the folder of one, or a backup’s file.",
        path=str(source),
    )


def _first_good(candidates: list[Path]) -> tuple[Path, set[str]]:
    """The first intact database, with the files that it has or that an undo in it could need."""
    failures = []
    for database in candidates:
        try:
            with closing(backups.open_verified(database)) as db:
                wanted = {each.pdf.sha256 for each in pdf_copies.attached(db)}
                wanted |= pdf_copies.in_history(db)
                names = {f"{each}.pdf" for each in wanted if pdf_copies.SHA256.fullmatch(each)}
                return database, names.union(pictures.in_use(db))
        except DamagedLibraryError as error:
            failures.append(error)
    raise ReaderError(failures[0].message)  # the backup's fault, which the library does not share


def _passed_over(candidates: list[Path], database: Path) -> list[str]:
    place = candidates.index(database)
    notices: list[str] = [
        Message("{path} is damaged, so an earlier one was restored.", path=str(damaged))
        for damaged in candidates[:place]
    ]
    if kept := next(filter(is_kept, candidates[place + 1 :]), None):
        notices.append(
            Message(
                "An earlier state has some things that this one lacks. To go back to it, restore"
                " {path}",
                path=str(kept),
            )
        )
    return notices


def _bring_files(
    paths: LibraryPaths, wanted: set[str], sources: list[LibraryPaths], progress: Progress
) -> int:
    """Copy in the wanted files that are missing or damaged here, and count the PDFs that came."""
    sources = [each for each in sources if each.files.resolve() != paths.files.resolve()]
    offered = [name for name in sorted(wanted) if any((s.files / name).is_file() for s in sources)]
    if not offered:
        return 0
    count = 0
    with locked(paths.files_lock):
        paths.files.mkdir(PRIVATE_FOLDER, exist_ok=True)
        for left in paths.files.glob(".*.partial"):
            remove_unless_open(left)
        for done, name in enumerate(offered):
            progress(done, len(offered))
            if not stored_files.is_intact(paths.files / name):
                count += stored_files.bring(name, sources, paths) and name.endswith(".pdf")
    return count
