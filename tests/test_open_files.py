"""Windows replaces and deletes no file that is open, in this program or in any other."""

import threading

import pytest

from reader import Library, ReaderError
from reader.store import backups
from reader.system.paths import LibraryPaths
from tests import pdfs, samples
from tests.platforms import only_windows

pytestmark = only_windows


@pytest.fixture(autouse=True)
def paths(library, tmp_path):
    library.import_file(samples.write_jsonl(tmp_path / "papers.jsonl", samples.records(40)))
    return LibraryPaths(tmp_path / "library")


def test_an_export_over_an_open_file_says_so_and_leaves_it_whole(library, tmp_path):
    (table := tmp_path / "out" / "table.csv").parent.mkdir()
    table.write_text("in Excel")
    with table.open(), pytest.raises(ReaderError, match=r"table\.csv.*open in another program"):
        library.export(table, force=True)
    assert [file.read_text() for file in table.parent.iterdir()] == ["in Excel"]


def test_a_scanner_that_lets_go_is_waited_for(library, tmp_path):
    (table := tmp_path / "table.csv").touch()
    threading.Timer(0.1, table.open().close).start()
    library.export(table)
    assert "Graph" in table.read_text("utf-8")


def test_an_open_backup_is_rotated_out_later(library, store, paths):
    made = [backups.make(store.db, paths, "daily") for _ in range(2)]  # a week's first is kept
    with made[1].open():
        for _ in range(9):
            backups.make(store.db, paths, "daily")
    assert made[1].exists()
    backups.make(store.db, paths, "daily")
    assert not made[1].exists()


def test_an_open_pdf_is_purged_later(library, paths, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdfs.data())
    library.attach(1, tmp_path / "a.pdf")
    library.detach([1])
    (stored,) = paths.files.iterdir()
    with stored.open():
        samples.run(paths.folder, "pdfs", "--purge", "--yes", check=True)
    assert stored.exists()
    samples.run(paths.folder, "pdfs", "--purge", "--yes", check=True)
    assert not stored.exists()


def test_a_sync_goes_on_after_a_tool_held_its_batches(library, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    library.sync(shared)
    (first,) = shared.rglob("*.batch")
    with first.open():
        for paper_id in range(1, 21):
            library.set_starred([paper_id], True)
            assert library.sync().problems == []
    for paper_id in range(21, 41):
        library.set_starred([paper_id], True)
        library.sync()
    assert not first.exists()
    with Library.open(tmp_path / "other") as other:
        other.sync(shared)
        assert len(other.search("is:starred")) == 40


def test_a_damaged_library_is_restored_once_no_program_has_it_open(library, paths):
    backup = library.backup()
    library.close()
    with Library.open(paths.folder):
        with paths.database.open("r+b") as file:
            file.seek(paths.database.stat().st_size // 2)
            file.write(b"\xaa" * 20_000)
        assert "open in another program" in samples.run(paths.folder, "restore", backup).stderr
    assert "damaged-" in samples.run(paths.folder, "restore", backup, check=True).stdout
    assert len(samples.read_all(paths.folder)) == 40
