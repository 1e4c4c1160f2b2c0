"""Files that release 2 wrote. They are never made again.

- `library` has every field and kind of mark, and a history. It was in step with a second library,
  and `shared` is the folder that the two synced through. `papers.json` lists its papers.
- `exports` are of that library. `exports-as-read.json` is what release 2 read in each, without the
  empty fields.
"""

import gzip
import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from reader import Library, ReaderError
from reader.formats.input_files import read_file
from reader.store import Store, views
from tests.releases.test_release_1 import as_known_then
from tests.samples import earlier_notes, read_all, run

RELEASE = Path(__file__).with_name("2")
PAPERS = json.loads((RELEASE / "papers.json").read_bytes())
READINGS = json.loads((RELEASE / "exports-as-read.json").read_bytes())
FOUND = {
    "is:starred": ["Quiet", "Slow", "Tidal"],
    "is:reading is:read has:pdf tag:深度": ["Tidal"],
    "is:finished venue:COLT": ["Quiet"],
    "is:dismissed": ["Heard"],
    "is:new": ["Fresh"],
    "is:trashed": ["Idle", "Slow"],
    "is:to-read has:note has:tag year:2024": ["Slow"],
    "is:oral has:code has:highlight author:Tarsk title:tidal abstract:pebbles": ["Tidal"],
    "has:conflict": ["Slow"],
    "pdf:zebrafish": ["Tidal"],
    "really proof 值得再读": ["Tidal"],
    "潮汐排序": ["Tidal"],
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE / "library", tmp_path / "library")


@pytest.fixture
def shared(tmp_path):
    return shutil.copytree(RELEASE / "shared", tmp_path / "shared")


def as_stored(value):
    return json.loads(json.dumps(value))


def check_papers(folder, papers, queries, own_ids):
    """A library that was filled by sync gives the papers ids of its own."""
    assert run(folder, "check").returncode == 0
    now = {paper.citation_key: as_stored(paper.as_json()) for paper in read_all(folder)}
    local = () if own_ids else ("id", "uid", "added_at")
    then = {p["citation_key"]: {k: v for k, v in p.items() if k not in local} for p in papers}
    assert (now.keys(), as_known_then(now, then)) == (then.keys(), then)
    with Library.open(folder) as library:
        library.update_index()
        for query, titles in queries.items():
            found = library.papers(library.search(query))
            assert sorted(paper.title.split()[0] for paper in found) == titles, query


def check_whole(folder, own_ids=True):
    check_papers(folder, PAPERS, FOUND, own_ids)
    with Library.open(folder) as library, Store.open(folder) as store:
        assert ("To read", "pink", 2) in views.tags(store)
        assert library.tag_note("To read") == "For Friday’s meeting."
        assert views.saved_searches(store) == {"Bandits": "bandit -survey"}
        assert views.watch_words(store) == ["regret"]
        assert [(f.query, bool(f.refreshed_at)) for f in library.follows()] == [("cat:cs.LG", True)]


@pytest.mark.slow
def test_its_library_opens_whole(folder):
    check_whole(folder)
    with Store.open(folder) as store:
        assert earlier_notes(store, 1) == ["first thoughts"]


@pytest.mark.slow
def test_its_database_is_restored_whole_as_a_backup(folder, tmp_path):
    run(folder, "restore", shutil.move(folder / "library.db", tmp_path / "backup.db"), check=True)
    check_whole(folder)


def test_its_history_can_be_undone(folder):
    with Library.open(folder) as library:
        history = {operation.label: operation for operation in library.history()}
        assert library.undo().ids == [3]
        assert library.paper(3).tags == []
        library.undo(history["Empty the Trash"].id)
        assert library.paper(6).title == "Gone for Good"


def test_a_paper_comes_back_that_it_removed_under_a_newer_sqlite(folder):
    def with_lists_as_strings(batch):
        papers = json.loads(zlib.decompress(batch))
        papers = [it | {n: json.dumps(it[n]) for n in ("keys", "versions")} for it in papers]
        return zlib.compress(json.dumps(papers).encode())

    with closing(sqlite3.connect(folder / "library.db")) as db, db:
        db.create_function("as_strings", 1, with_lists_as_strings)
        db.execute("UPDATE remains SET papers = as_strings(papers)")
    with Library.open(folder) as library:
        library.undo(next(it.id for it in library.history() if it.label == "Empty the Trash"))
        assert any(key.startswith("title:") for key in library.paper(6).identifiers)


@pytest.mark.slow
def test_its_sync_folder_fills_a_new_library(shared, tmp_path):
    with Library.open(tmp_path / "new") as library:
        report = library.sync(shared)
    assert (report.computers, report.conflicts, report.problems) == (["desktop", "laptop"], 1, [])
    check_whole(tmp_path / "new", own_ids=False)


def test_its_library_goes_on_syncing(folder, shared, tmp_path):
    with Library.open(folder) as library:
        report = library.sync(shared)
        assert (report.added, report.updated, report.removed) == (0, 0, 0)
        assert report.sent == 4  # `mine`, for three papers, of which one has two uids
        library.set_note(3, "later")
        library.sync()
    with Library.open(tmp_path / "new") as library:
        library.sync(shared)
        assert library.paper(*library.search("note:later")).title == "Quiet Diffusion"


def test_its_computers_are_a_group_already_and_meet_a_newer_format(folder, shared):
    old = set(shared.rglob("*.batch"))
    (folder / "sync-folder.txt").write_bytes(os.fsencode(shared))
    with Library.open(folder) as library:
        library.set_note(3, "later")
        report = library.sync()
    assert (report.computers, report.strangers) == (["desktop", "laptop"], [])
    (new,) = set(shared.rglob("*.batch")) - old
    # Release 2 leaves out any batch with a higher format, and says that it needs updating.
    assert json.loads(gzip.decompress(new.read_bytes()).splitlines()[0])["format"] > 1


def test_a_library_with_papers_is_asked_before_it_joins_its_computers(shared, library):
    library.follow("cs.CL")
    with pytest.raises(ReaderError, match="on desktop, laptop"):
        library.sync(shared)


def test_undo_passes_over_what_its_command_received(folder):
    with Library.open(folder) as library:
        assert [library.undo().label for _ in range(2)] == ["Tag “last”", "Edit the note"]


def test_undoing_its_first_sync_leaves_the_group(folder, shared):
    (folder / "sync-folder.txt").write_bytes(os.fsencode(shared))
    with Library.open(folder) as library:
        library.undo(next(each.id for each in library.history() if "from desktop" in each.label))
        with pytest.raises(ReaderError, match="Sync is off"):
            library.sync()


@pytest.mark.slow
def test_a_restored_state_can_be_kept_right_after_upgrading(folder, shared):
    (folder / "sync-folder.txt").write_bytes(os.fsencode(shared))
    run(folder, "restore", shutil.copy(folder / "library.db", shared.parent / "b.db"), check=True)
    assert "--keep-restored" in run(folder, "sync").stderr


def test_what_both_its_computers_imported_outlasts_the_undo_of_one(folder):
    with Library.open(folder) as library:
        while library.undo():
            pass
        assert 3 in library.search("")


@pytest.mark.parametrize("name", READINGS)
def test_its_exports_read_the_same(name):
    now = as_stored([asdict(each) for each in read_file(RELEASE / "exports" / name).records])
    assert as_known_then(now, READINGS[name]) == READINGS[name]
