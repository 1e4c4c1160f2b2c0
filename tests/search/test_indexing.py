import os
import shutil
import subprocess
import sys

import pytest

from reader.records.paper import Record
from reader.search import full_text, index_backlog, indexing, seal, update_index, whoosh_index
from reader.store import backups, notes, paper_edits, restore
from reader.system.errors import StorageError
from reader.system.paths import LibraryPaths
from reader.system.processes import Child
from tests.platforms import moves_open_files
from tests.search.helpers import open_shelf

EVEN, ODD = list(range(2, 31, 2)), list(range(1, 31, 2))


@pytest.fixture
def filled(shelf):
    shelf.add_all([Record(title=f"{['Even', 'Odd'][n % 2]} Paper {n}") for n in range(1, 31)])
    return shelf


def segment_count(shelf):
    return len(list(shelf.store.paths.index.glob("*.trm")))


def assert_right_and_rebuilds(shelf):
    assert shelf.find("even") == EVEN
    assert index_backlog(shelf.store) == 30
    shelf.index()
    assert index_backlog(shelf.store) == 0
    assert shelf.find("odd") == ODD


def test_backlog_and_progress(filled):
    reports = []
    assert index_backlog(filled.store) == 30
    update_index(filled.folder, progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1], index_backlog(filled.store)) == ((0, 30), (30, 30), 0)
    filled.write(notes.save, 1, "zebra")
    filled.add("New")
    assert index_backlog(filled.store) == 2


def test_indexed_papers_are_not_read_from_the_store(filled, monkeypatch):
    assert filled.find("even") == EVEN
    filled.index()
    filled.reopen()
    monkeypatch.delattr(full_text, "MemorySegment")
    filled.searcher.warm_up()
    assert filled.find("odd") == ODD


def test_the_ranking_is_the_same_before_and_after_indexing(shelf, monkeypatch):
    monkeypatch.setattr(full_text, "_PAPERS_AT_ONCE", 60)
    shelf.add_all(
        [
            Record(title=f"Paper {n}", abstract="ant " * (n % 7) + "bee " * (n % 11))
            for n in range(150)
        ]
    )
    waiting = shelf.find("ant OR bee")
    shelf.index()
    assert shelf.find("ant OR bee") == waiting != sorted(waiting)


def flip_a_byte(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "garbage": lambda path: path.write_bytes(b"\xff" * path.stat().st_size),
    "flipped": lambda path: path.write_bytes(flip_a_byte(path.read_bytes())),
}


@pytest.mark.parametrize("pattern", ["seal-*", "*.toc", "*.trm", "*.pst", "*.paper.col"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index(filled, pattern, damage):
    filled.index()
    (path,) = filled.store.paths.index.glob(pattern)
    DAMAGE[damage](path)
    assert index_backlog(filled.store) == 30
    assert_right_and_rebuilds(filled)


@pytest.mark.parametrize("pattern", ["*.trm", "*.pst"])
def test_damage_while_the_index_is_open(filled, pattern):
    filled.index()
    filled.searcher.warm_up()
    DAMAGE["garbage"](next(filled.store.paths.index.glob(pattern)))
    assert_right_and_rebuilds(filled)


def test_damage_that_leaves_the_files_time_as_it_was(filled):
    filled.index()
    (path,) = filled.store.paths.index.glob("*.pst")
    status = path.stat()
    DAMAGE["garbage"](path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert_right_and_rebuilds(filled)


def test_a_file_in_place_of_the_folder(filled):
    filled.store.paths.index.write_text("not a folder")
    assert_right_and_rebuilds(filled)


def test_an_index_of_another_version(filled, monkeypatch):
    filled.index()
    monkeypatch.setattr(seal, "FORMAT", seal.FORMAT + 1)
    assert_right_and_rebuilds(filled)


@pytest.mark.parametrize("origin", ["another folder", "another user"])
def test_an_index_from_elsewhere_is_never_opened(filled, tmp_path, monkeypatch, origin):
    filled.index()
    folder = filled.folder
    if origin == "another folder":
        folder = shutil.copytree(folder, tmp_path / "copy")
    else:
        monkeypatch.setenv("READER_HOME", str(tmp_path / "their home"))
    with open_shelf(folder) as copy:
        with monkeypatch.context() as patch:
            patch.delattr(whoosh_index, "open_segments")
            assert (copy.find("even"), index_backlog(copy.store)) == (EVEN, 30)
            copy.index()
        assert (copy.find("odd"), index_backlog(copy.store)) == (ODD, 0)


def test_a_restored_backup_outdates_the_index_and_the_caches(filled):
    backup = backups.make(filled.store.db, filled.store.paths, "manual")
    filled.write(paper_edits.edit, 2, {"title": "Zebra"})
    filled.add("Even Later")
    filled.index()
    assert filled.find("even") != EVEN
    restore.restore(filled.store.paths, backup)
    assert filled.find("zebra") == []
    assert_right_and_rebuilds(filled)


@pytest.mark.parametrize("older", ["index", "library.db"])
def test_an_older_copy_of_the_index_or_the_database(tmp_path, older):
    folder, saved = tmp_path / "library", tmp_path / "saved"
    with open_shelf(folder) as shelf:
        paper = shelf.add("Before")
        shelf.index()
    shutil.copytree(folder, saved)
    with open_shelf(folder) as shelf:
        shelf.write(paper_edits.edit, paper, {"title": "After"})
        shelf.index()
    (folder / older).rename(tmp_path / "newer")
    (saved / older).rename(folder / older)
    with open_shelf(folder) as shelf:
        assert index_backlog(shelf.store) == 1
        assert shelf.find("after" if older == "index" else "before") == [paper]


@pytest.mark.slow
def test_small_updates_do_not_pile_up(filled, monkeypatch):
    monkeypatch.setattr(indexing, "_SMALL_SEGMENT", 1)
    most = 0
    for paper in range(1, 31):
        filled.write(notes.save, paper, "zebra")
        filled.index()
        most = max(most, segment_count(filled))
    assert 1 < most <= 5
    assert len(filled.find("zebra")) == 30


def test_a_change_during_an_update_stays_queued(filled):
    def progress(done, total):
        if not done:
            filled.write(notes.save, 30, "zebra")

    update_index(filled.folder, progress=progress)
    assert (index_backlog(filled.store), filled.find("zebra")) == (1, [30])


@moves_open_files
def test_the_folder_may_be_deleted_during_an_update(filled, monkeypatch):
    monkeypatch.setattr(indexing, "MOST_PAPERS", 10)
    deletions = [10]

    def progress(done, total):
        if done in deletions:
            shutil.rmtree(filled.store.paths.index)
            deletions.clear()

    update_index(filled.folder, progress=progress)
    assert (deletions, index_backlog(filled.store), filled.find("even")) == ([], 0, EVEN)


def test_a_refused_write_is_explained(filled, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("READER_HOME", str(tmp_path / "file"))
    with pytest.raises(StorageError, match="search index could not be written"):
        filled.index()
    assert filled.find("even") == EVEN


DIES_AFTER = """
import os, pkgutil, sys
from reader.search import indexing
owner, name = pkgutil.resolve_name(sys.argv[2]), sys.argv[3]
step = getattr(owner, name)
setattr(owner, name, lambda *arguments: (step(*arguments), os._exit(9)))
indexing.MOST_PAPERS = 10
indexing.update_index(sys.argv[1])
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "step",
    [
        ("reader.search.whoosh_index", "_terms"),
        ("reader.search.whoosh_index", "write_segment"),
        ("reader.search.whoosh_index", "commit"),
        ("reader.search.seal", "write_seal"),
        ("reader.store:Store", "dequeue"),
    ],
    ids=lambda step: step[1],
)
def test_an_update_that_dies_after_any_step(filled, step):
    filled.index()
    for paper in EVEN:
        filled.write(notes.save, paper, "zebra")
    assert subprocess.run([sys.executable, "-c", DIES_AFTER, filled.folder, *step]).returncode == 9
    assert (filled.find("zebra"), filled.find("odd")) == (EVEN, ODD)
    filled.index()
    filled.reopen()
    assert (filled.find("zebra"), index_backlog(filled.store)) == (EVEN, 0)
    assert (segment_count(filled), len(list(filled.store.paths.index.glob("*.toc")))) == (1, 1)


@pytest.mark.slow
def test_updates_from_several_processes_while_searching(filled):
    children = [Child(update_index, filled.folder, True) for _ in range(3)]
    for paper in EVEN:
        filled.write(notes.save, paper, "zebra")
        filled.index()
        assert filled.find("zebra") == EVEN[: EVEN.index(paper) + 1]
    for child in children:
        child.result()
    assert (filled.find("zebra"), index_backlog(filled.store)) == (EVEN, 0)


def test_a_copy_that_went_its_own_way_and_was_put_back_gets_a_new_index(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    with open_shelf(here) as shelf:
        shelf.add("Tidal Sorting")
        shelf.index()
    shutil.copytree(here, there)
    for folder, title in ((here, "Lunar Sorting"), (there, "Solar Sorting")):
        with open_shelf(folder) as shelf:
            shelf.write(paper_edits.edit, 1, {"title": title})
            shelf.index()
    shutil.copy(LibraryPaths(there).database, LibraryPaths(here).database)
    with open_shelf(here) as shelf:
        assert (shelf.find("solar"), shelf.find("lunar")) == ([1], [])
