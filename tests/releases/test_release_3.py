"""Files that release 3 wrote. They are never made again.

- `library` has every field and kind of mark, a PDF, two pictures and a history. `papers.json` lists
  its papers, and `copy` is its complete copy.
- It was in step with a second library, and `shared` is the folder that the two synced through.
- `exports` are of that library, with its marks. `exports-as-read.json` is what release 3 read in
  each, without the empty fields.
"""

import json
import os
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from reader import Library, ReaderError
from reader.formats.input_files import read_file
from reader.store import Store, views
from tests.releases.test_release_1 import as_known_then
from tests.releases.test_release_2 import as_stored, check_papers
from tests.samples import earlier_notes, papers_of, run

RELEASE = Path(__file__).with_name("3")
PAPERS = json.loads((RELEASE / "papers.json").read_bytes())
READINGS = json.loads((RELEASE / "exports-as-read.json").read_bytes())
DRAFT = "Thesis/Related work"
FOUND = {
    "is:mine": ["An", "Dull", "Slow", "Sounding", "Tidal"],
    "is:starred -is:mine is:finished venue:COLT": ["Quiet"],
    "is:unread has:note": ["Sounding"],
    "tag:thesis": ["Slow", "Tidal"],
    "is:dismissed tag:last": ["Dull"],
    "is:new": ["Fresh"],
    "is:trashed": ["Idle", "Slow"],
    "has:conflict": ["Slow"],
    "is:reading is:oral has:code has:highlight pdf:barge tag:深度": ["Tidal"],
    "really proof depth 值得再读 潮汐排序": ["Tidal"],
    "cited-by:Tarsk:tides": ["Sounding"],
    "cites:Quill:critics": ["Tidal"],
}


@pytest.fixture
def written(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "written")


def files_of(folder):
    return {file.name: file.read_bytes() for file in (folder / "files").glob("[!.]*")}


def check_whole(folder, own_ids=True):
    check_papers(folder, PAPERS, FOUND, own_ids)
    assert files_of(folder) == files_of(RELEASE / "library")
    with Library.open(folder) as library, Store.open(folder) as store:
        assert library.tag_note(DRAFT) == "Tides sort gradients [[Tarsk:tides]]."
        assert library.tag_note("renamed") == "Soon renamed."
        assert library.terms() == ["tidal sorting = 潮汐排序"]
        assert [follow.query for follow in library.follows()] == ["cat:cs.LG"]
        assert ("深度", "pink", 2) in views.tags(store)
        assert views.saved_searches(store) == {"Bandits": "bandit -survey"}
        assert views.watch_words(store) == ["regret"]
        library.export(shared := folder.parent / "shared.bib")
    assert "Quill:critics" in shared.read_text("utf-8")
    assert "to cite" not in shared.read_text("utf-8")  # the user's own label, from a manager's file


@pytest.mark.slow
def test_its_library_opens_whole(written):
    check_whole(written / "library")
    with Store.open(written / "library") as store:
        assert earlier_notes(store, 1) == ["first thoughts"]
        assert earlier_notes(store, DRAFT.casefold()) == ["A first draft."]


@pytest.mark.slow
def test_its_complete_copy_is_restored_whole_on_a_new_computer(written, tmp_path):
    run(tmp_path / "new", "restore", written / "copy", check=True)
    check_whole(tmp_path / "new")


@pytest.mark.slow
def test_its_sync_folder_fills_a_new_library(written, tmp_path):
    with Library.open(tmp_path / "new") as library:
        report = library.sync(written / "shared")
    assert (report.computers, report.conflicts, report.problems) == (["desktop", "laptop"], 1, [])
    check_whole(tmp_path / "new", own_ids=False)


def test_its_library_goes_on_syncing_once_told_that_it_was_moved(written, tmp_path):
    (written / "library/sync-folder.txt").write_bytes(os.fsencode(written / "shared"))
    with Library.open(written / "library") as library:
        with pytest.raises(ReaderError, match="cop"):
            library.sync()
        report = library.sync(join=True)
        assert (report.added, report.updated, report.removed, report.sent) == (0, 0, 0, 0)
        library.set_note(3, "later")
        library.sync()
    with Library.open(tmp_path / "new") as library:
        library.sync(written / "shared")
        assert library.paper(*library.search("note:later")).title == "Quiet Diffusion"


def test_its_history_can_be_undone(written):
    with Library.open(written / "library") as library:
        history = {operation.label: operation.id for operation in library.history()}
        for label in ("Tag “last”", "Remove from My papers", "Empty the Trash", "Highlight"):
            library.undo(history[label])
        assert (library.paper(7).tags, library.paper(3).mine) == ([], True)
        assert library.paper(6).title == "Gone for Good"
        assert [each.in_pdf for each in library.paper(1).highlights] == [True, True]


def test_the_key_of_a_paper_that_it_deleted_goes_to_no_other(written, tmp_path):
    (new := tmp_path / "new.jsonl").write_text(
        json.dumps({"title": "Gone Fishing", "authors": ["Oda Vell"], "year": 2024})
    )
    with Library.open(written / "library") as library:
        library.import_file(new)
        assert papers_of(library)[-1].citation_key == "vell2024gone-2"


@pytest.mark.parametrize("name", READINGS)
def test_its_exports_read_the_same(name):
    now = as_stored([asdict(each) for each in read_file(RELEASE / "exports" / name).records])
    assert as_known_then(now, READINGS[name]) == READINGS[name]
