"""A write counts only if it is in the file that the next launch will open."""

import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from reader import Library, ReaderError
from reader.search import whoosh_index
from reader.session import Session, perform, recovery
from reader.store import backups, checkpoints, restore
from reader.system.messages import no_progress
from reader.system.paths import LibraryPaths
from tests import samples
from tests.desktop import eventually
from tests.platforms import moves_open_files


@pytest.fixture
def paths(library, tmp_path):
    library.import_file(samples.write_jsonl(tmp_path / "papers.jsonl", samples.records(40)))
    library.set_note(1, "before")
    return LibraryPaths(tmp_path / "library")


def move_to_another_disk(folder):
    shutil.copytree(folder, folder.with_name("moved"))
    shutil.rmtree(folder)


def replace_with_another(folder):
    shutil.rmtree(folder)
    folder.with_name("other").mkdir()  # so that the new folder is not given the old one's number
    Library.open(folder.with_name("other")).close()
    folder.with_name("other").rename(folder)


DEPARTURES = [
    shutil.rmtree,
    move_to_another_disk,
    lambda folder: folder.rename(folder.with_name("moved")),
    lambda folder: (folder / "library.db").unlink(),
]


@moves_open_files
@pytest.mark.parametrize("leave", [*DEPARTURES, replace_with_another])
def test_every_write_raises_once_the_library_has_left(library, paths, leave):
    leave(paths.folder)
    for write in (
        lambda: library.set_note(1, "after"),
        lambda: library.set_starred([1], True),
        lambda: library.import_file(paths.folder.with_name("papers.jsonl")),
        library.undo,
        library.backup,
        library.update_index,
    ):
        with pytest.raises(ReaderError, match="moved, renamed or deleted"):
            write()
    assert library.paper(1).note == "before"


@moves_open_files
def test_writing_goes_on_when_the_folder_is_back(library, paths):
    moved = paths.folder.rename(paths.folder.with_name("moved"))
    with pytest.raises(ReaderError):
        library.set_note(1, "refused")
    moved.rename(paths.folder)
    library.set_note(1, "after")
    assert samples.read_all(paths.folder)[0].note == "after"


@moves_open_files
def test_a_write_survives_the_deletion_of_the_log(library, paths, tmp_path):
    paths.log.unlink()
    library.set_note(1, "after")
    (tmp_path / "next").mkdir()
    shutil.copy(paths.database, tmp_path / "next")
    assert samples.read_all(tmp_path / "next")[0].note == "after"


@pytest.mark.parametrize(
    "method", [Session.back_up, Session.check, Session.update_index, Session.update_model]
)
def test_no_job_creates_a_library(tmp_path, method):
    with pytest.raises(ReaderError, match="no longer in"):
        perform(tmp_path / "gone", method, progress=no_progress)
    assert not (tmp_path / "gone").exists()


def test_the_window_does_not_restore_into_a_folder_that_is_gone(library, tmp_path):
    with pytest.raises(ReaderError, match="no longer in"):
        recovery.restore(tmp_path / "gone", library.backup())
    assert not (tmp_path / "gone").exists()


@pytest.mark.slow
@moves_open_files
def test_a_program_follows_the_restore_of_a_damaged_library(library, paths):
    backup = library.backup()
    library.close()
    with Library.open(paths.folder) as program:
        with paths.database.open("r+b") as file:
            file.seek(paths.database.stat().st_size // 2)
            file.write(b"\xaa" * 20_000)
        assert "damaged-" in samples.run(paths.folder, "restore", backup, check=True).stdout
        program.set_note(2, "after")
    assert [paper.note for paper in samples.read_all(paths.folder)[:2]] == ["before", "after"]


@pytest.mark.slow
def test_each_write_during_a_restore_is_in_the_library_or_in_the_copy(library, paths):
    backup, acknowledged, is_done = library.backup(), [], threading.Event()

    def write():
        with Library.open(paths.folder) as program:
            while not is_done.is_set():
                program.add_tags([2], [f"t{len(acknowledged)}"])
                acknowledged.append(f"t{len(acknowledged)}")
                is_done.wait(0.001)

    writer = threading.Thread(target=write)
    writer.start()
    try:
        eventually(lambda: acknowledged)
        copies = [restore.restore(paths, backup) for _ in range(5)]
    finally:
        is_done.set()
        writer.join()
    found = set(library.paper(2).tags)
    for copy in copies:
        with closing(sqlite3.connect(copy)) as db:
            found.update(name for (name,) in db.execute("SELECT name FROM tags"))
    assert found == set(acknowledged)


def test_the_log_is_emptied_when_idle_so_that_its_damage_costs_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "_SECONDS", 0.05)
    paths = LibraryPaths(tmp_path / "library")
    with Library.open(paths.folder) as library:
        library.import_file(samples.write_jsonl(tmp_path / "papers.jsonl", samples.records(3)))
        library.set_note(1, "kept")
        eventually(lambda: paths.log.stat().st_size == 0)
        crashed = shutil.copytree(paths.folder, tmp_path / "crashed")
    (crashed / paths.log.name).write_bytes(b"junk" * 5000)
    assert samples.read_all(crashed)[0].note == "kept"


def test_a_program_makes_one_backup_a_day_before_it_writes(library, paths):
    library.set_note(1, "after")
    with Library.open(paths.folder) as other:
        other.set_starred([1], True)
    (daily,) = backups.listed(paths, "daily")
    restore.restore(paths, daily)
    assert (len(library.search()), library.paper(1).note) == (40, "")


@pytest.mark.parametrize("chore", [Session.update_index, Session.update_model])
@pytest.mark.parametrize("folders_made", [1, 2])
@moves_open_files
def test_a_chore_does_not_make_the_folder_again_after_a_move(
    paths, monkeypatch, chore, folders_made
):
    made, make = [], Path.mkdir

    def make_then_move(folder, *arguments, **options):
        make(folder, *arguments, **options)
        made.append(folder)
        if len(made) == folders_made:
            paths.folder.rename(paths.folder.with_name("moved"))

    monkeypatch.setattr(Path, "mkdir", make_then_move)
    with pytest.raises(ReaderError):
        perform(paths.folder, chore, progress=no_progress)
    assert not paths.folder.exists()


@moves_open_files
def test_writing_a_segment_does_not_make_the_folder_again(paths, monkeypatch):
    write = whoosh_index.write_segment

    def move_then_write(*arguments):
        paths.folder.rename(paths.folder.with_name("moved"))
        return write(*arguments)

    monkeypatch.setattr(whoosh_index, "write_segment", move_then_write)
    with pytest.raises(ReaderError):
        perform(paths.folder, Session.update_index, progress=no_progress)
    assert not paths.folder.exists()
