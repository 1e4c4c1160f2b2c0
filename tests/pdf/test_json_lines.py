"""PDFs that a JSON Lines export names."""

import json
import shutil

import pytest

from reader import Library
from reader.cli import main
from tests import pdfs


@pytest.fixture
def export(library, add, tmp_path):
    add(pdfs.record())
    library.attach(1, pdfs.write(tmp_path / "a.pdf", [pdfs.body()]))
    library.export(tmp_path / "all.jsonl")
    return tmp_path / "all.jsonl"


@pytest.mark.slow
@pytest.mark.parametrize("files_first", [True, False])
def test_they_are_attached_by_their_hashes(library, export, tmp_path, files_first):
    def copy_files_and_purge():
        shutil.copytree(tmp_path / "library" / "files", tmp_path / "new" / "files")
        main(["--library", str(tmp_path / "new"), "pdfs", "--purge"])

    with Library.open(tmp_path / "new") as new:
        if files_first:
            copy_files_and_purge()
        notices = new.import_file(export).notices
        assert any("1 PDF is missing" in notice for notice in notices) != files_first
        if not files_first:
            copy_files_and_purge()
        assert new.paper(1).pdfs == library.paper(1).pdfs
        assert new.search("pdf:barges") == [1]
        new.detach([1])
        assert (new.import_file(export).updated, new.paper(1).pdfs) == (0, [])


@pytest.mark.slow
def test_they_join_a_paper_whose_marks_came_earlier(library, export, tmp_path):
    paper = json.loads(export.read_text("utf-8")) | {"starred": True}
    with Library.open(tmp_path / "new") as new:
        for files in ([], paper["pdfs"]):
            export.write_text(json.dumps(paper | {"pdfs": files}))
            new.import_file(export)
        assert new.paper(1).pdfs == library.paper(1).pdfs
        new.undo()
        assert new.paper(1).pdfs == []


@pytest.mark.slow
def test_only_a_hash_names_a_file(export, tmp_path):
    paper = json.loads(export.read_text("utf-8"))
    (good,) = paper["pdfs"]
    changes = [{"sha256": "../../a"}, {"sha256": "a" * 64 + "\n"}, {"size": 10**30}, {"pages": "1"}]
    paper["pdfs"] = [*(good | each for each in changes), None, good | {"name": "../\ud800b.pdf"}]
    export.write_text(json.dumps(paper))
    with Library.open(tmp_path / "new") as new:
        new.import_file(export)
        assert [(each.sha256, each.name) for each in new.paper(1).pdfs] == [
            (good["sha256"], "b.pdf")
        ]
