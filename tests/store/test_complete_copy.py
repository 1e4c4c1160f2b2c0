"""A complete copy: making it, keeping it, and getting everything back from it."""

import errno
import json
import shutil
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from reader import Library, ReaderError
from reader.cli import main
from reader.records.paper import Pdf
from reader.session import Session
from reader.store import complete_copy, journal, notes
from reader.store import pdfs as stored
from reader.store.copy_record import CopyRecord, version_of
from reader.system import current_library, disk, paths
from reader.system.errors import DamagedLibraryError
from tests import pdfs, samples
from tests.releases.test_release_1 import RELEASE as RELEASE_1
from tests.releases.test_release_2 import RELEASE as RELEASE_2
from tests.sync.computers import Computer


def give_pdf(session, paper_id):
    """Without the PDF process, as only the bytes matter here."""
    data = f"%PDF of paper {paper_id}".encode()
    pdf = Pdf(sha256(data).hexdigest(), f"{paper_id}.pdf", len(data), 1)
    session.store.paths.files.mkdir(exist_ok=True)
    session.store.paths.pdf(pdf.sha256).write_bytes(data)
    session.store.write(lambda transaction: stored.attach(transaction, paper_id, pdf), "Attach")
    return session.store.paths.pdf(pdf.sha256)


@pytest.fixture
def session(store):
    samples.add(store, *samples.records(8))
    opened = Session(store)
    opened.set_note(1, "mine")
    give_pdf(opened, 1)
    return opened


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "disk").mkdir()
    return tmp_path / "disk" / "copy"


@pytest.fixture
def restored(tmp_path):
    """Restores into a new library, and gives that with the notices."""
    sessions = []

    def restore(source):
        sessions.append(Session.open(tmp_path / f"new {len(sessions)}"))
        return sessions[-1], sessions[-1].restore(source).notices

    yield restore
    for each in sessions:
        each.close()


def note_in(session):
    return session.store.papers([1])[0].note


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}


def spoil(file):
    file.write_bytes(b"\xaa" * file.stat().st_size)


@pytest.mark.slow
def test_the_commands_bring_everything_back_on_another_computer(
    store, folder, tmp_path, monkeypatch, capsys
):
    samples.add(store, *samples.records(3))
    first = store.paths.folder
    with Library.open(first) as library:
        library.attach(
            2, pdfs.write(tmp_path / "a.pdf", [pdfs.body().mark("deepest channel", "?")])
        )
        library.set_note(2, "mine")
    before = samples.read_all(first)
    store.paths.sync_setting.write_text(str(tmp_path / "shared"))
    assert main(["--library", str(first), "backup", str(folder), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["new_pdfs"] == 1
    store.close()
    shutil.rmtree(first)
    monkeypatch.setenv("READER_HOME", str(tmp_path / "new computer"))
    assert main(["restore", str(folder)]) == 0
    assert samples.read_all(None) == before
    with Library.open() as library:
        assert (library.search("pdf:barges"), library.search("mine")) == ([2], [2])
    assert main(["check"]) == 0
    assert not list(tmp_path.rglob("sync-folder.txt"))


def test_later_runs_add_only_what_is_new(session, folder):
    session.make_copy(folder)
    first = contents(folder)
    assert session.make_copy(folder).new_pdfs == 0
    assert contents(folder) == first
    give_pdf(session, 2)
    assert session.make_copy(folder)[1:] == (2, 1, [], [])
    assert first.items() <= contents(folder).items()
    for text in "abc":
        session.set_note(1, text)
        session.make_copy(folder)
    assert len(list(folder.rglob("*.db"))) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists")
def test_a_copy_is_private(session, folder):
    folder.mkdir(0o755)
    session.make_copy(folder)
    private = (folder, *folder.rglob("*.db"), *folder.rglob("*.pdf"))
    assert [path.stat().st_mode & 0o077 for path in private] == [0, 0, 0]


def test_a_removed_pdf_comes_back_with_its_undo(session, folder, restored):
    session.detach_all([1])
    session.make_copy(folder)
    new, _ = restored(folder)
    assert new.undo().notices == []
    assert "1 PDF" in new.check()


def test_among_other_files_it_takes_a_subfolder(session, folder, restored):
    (folder / "files").mkdir(parents=True)
    (folder / "files" / "tax.pdf").write_text("theirs")
    before, mode = contents(folder), folder.stat().st_mode
    assert session.make_copy(folder).path.parent == folder
    assert (before.items() <= contents(folder).items(), folder.stat().st_mode) == (True, mode)
    assert note_in(restored(folder)[0]) == "mine"


@pytest.mark.parametrize(
    "name",
    ["library", "library/copy", "other", "other/files", "abstract-reader-sync", "no/such", "file"],
)
def test_unfit_folders_are_refused(session, tmp_path, name):
    Library.open(tmp_path / "other").close()
    (tmp_path / "abstract-reader-sync").mkdir()
    (tmp_path / "file").write_text("")
    before = set(tmp_path.rglob("*"))
    with pytest.raises(ReaderError):
        session.make_copy(tmp_path / name)
    assert set(tmp_path.rglob("*")) == before


def test_a_copy_is_never_opened_as_a_library(session, folder, capsys):
    session.make_copy(folder)
    before = contents(folder)
    for command in (["search"], ["follow", "cs.LG"], ["restore", str(folder)]):
        assert main(["--library", str(folder), *command]) == 1
        assert "is a complete copy" in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("below", ["", "copy"])
def test_nothing_is_written_where_a_disk_was(session, tmp_path, below):
    (disk := tmp_path / "disk").mkdir()
    session.keep_copy(disk / below)
    disk.rename(tmp_path / "unplugged")
    disk.mkdir()
    for run in (session.update_copy, lambda: session.make_copy(disk / below)):
        with pytest.raises(ReaderError, match="connected"):
            run()
    assert not list(disk.iterdir())


def test_another_library_does_not_replace_a_copy(session, folder, tmp_path):
    session.make_copy(folder)
    before = contents(folder)
    with Session.open(tmp_path / "other") as other:
        samples.add(other.store, *samples.records(8))
        for run in (other.make_copy, other.keep_copy):
            with pytest.raises(ReaderError, match="another library"):
                run(folder)
        assert not CopyRecord.of(other.store.paths).kept
    assert contents(folder) == before


@pytest.mark.slow
def test_a_computer_of_the_same_group_is_not_told_to_restore_it(session, folder, tmp_path):
    with closing(Computer(tmp_path, "desktop", tmp_path / "shared")) as desktop:
        session.sync(desktop.shared)
        desktop.sync()
        session.make_copy(folder)
        with pytest.raises(ReaderError, match="a library that this one syncs with"):
            desktop.make_copy(folder)


@pytest.mark.slow
def test_a_restored_library_goes_on_with_its_copy(session, folder, restored):
    session.make_copy(folder)
    new, _ = restored(folder)
    new.set_note(1, "later")
    assert new.make_copy(folder).notices == []
    assert note_in(restored(folder)[0]) == "later"


def test_an_emptied_library_does_not_replace_a_copy(session, folder, restored):
    session.make_copy(folder)
    session.set_trashed(range(1, 9), True)
    session.empty_trash(range(1, 9))
    with pytest.raises(ReaderError, match="is empty"):
        session.make_copy(folder)
    assert note_in(restored(folder)[0]) == "mine"


@pytest.mark.slow
@pytest.mark.parametrize("loss", ["most papers", "an old backup"])
def test_a_copy_that_has_more_stays_for_good(session, folder, restored, loss):
    old = session.back_up()
    session.set_note(1, "precious")
    session.make_copy(folder)
    if loss == "an old backup":
        session.restore(old)
    else:
        session.set_trashed(range(1, 8), True)
        session.empty_trash(range(1, 8))
    (notice,) = session.make_copy(folder).notices
    for text in "abc":
        session.set_note(8, text)
        assert session.make_copy(folder).notices == []
    kept = notice.values["path"]
    assert kept in restored(folder)[1][0]
    new, notices = restored(Path(kept))
    assert (note_in(new), notices) == ("precious", [])


def test_a_damaged_library_does_not_replace_a_copy(session, folder):
    session.make_copy(folder)
    before, database = contents(folder), session.store.paths.database
    session.set_note(2, "a needle")
    session.close()
    database.write_bytes(database.read_bytes().replace(b"a needle", b"a n\xffedle"))
    with Session.open(database.parent) as damaged, pytest.raises(DamagedLibraryError):
        damaged.make_copy(folder)
    assert contents(folder) == before


@pytest.mark.slow
def test_damage_in_the_copy_is_passed_over_and_then_mended(session, folder, restored):
    session.make_copy(folder)
    session.set_note(1, "newer")
    session.make_copy(folder)
    spoil(max(folder.rglob("*.db")))
    spoil(next(folder.glob("files/*.pdf")))
    new, notices = restored(folder)
    assert note_in(new) == "mine"
    assert ["is damaged" in notices[0], "1 PDF is missing" in notices[1]] == [True, True]
    assert session.make_copy(folder).new_pdfs == 1
    new, notices = restored(folder)
    assert (note_in(new), notices) == ("newer", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("good", "bad"), [(b"bibtex TEXT", b"bibtax TEXT"), (b"CASCADE, tag", b"CASCA\xc4E, tag")]
)
def test_a_bad_byte_in_the_schema_is_damage_too(session, folder, restored, good, bad):
    session.make_copy(folder)
    session.set_note(1, "newer")
    session.make_copy(folder)
    newest = max(folder.rglob("*.db"))
    newest.write_bytes(newest.read_bytes().replace(good, bad))
    library, (notice,) = restored(folder)
    assert (note_in(library), "is damaged" in notice) == ("mine", True)


def test_a_damaged_pdf_stays_out_of_the_copy_and_is_mended_from_it(session, folder):
    session.make_copy(folder)
    spoil(next(session.store.paths.files.iterdir()))
    spoil(give_pdf(session, 2))
    copied = session.make_copy(folder)
    assert (copied.pdfs, len(copied.problems)) == (1, 2)
    assert copied.problems[1].startswith("2.pdf, of paper 2")
    assert session.restore(folder).pdfs == 1
    assert len(list(session.store.paths.folder.glob("damaged-*.pdf"))) == 1


@pytest.mark.parametrize("failing", [disk, complete_copy], ids=["a PDF", "the database"])
def test_a_full_disk_leaves_the_copy_as_good_as_it_was(
    session, folder, restored, monkeypatch, failing
):
    def full(temporary, path):
        raise OSError(errno.ENOSPC, "No space left", str(path))

    session.make_copy(folder)
    session.set_note(1, "newer")
    give_pdf(session, 2)
    with monkeypatch.context() as patch:
        patch.setattr(failing, "settle", full)
        with pytest.raises(ReaderError, match="the disk is full"):
            session.make_copy(folder)
    assert not list(folder.rglob("*.partial*"))
    new, notices = restored(folder)
    assert (note_in(new), notices) == ("mine", [])


def test_a_duplicate_of_the_library_leaves_the_copy_to_the_original(session, folder, tmp_path):
    session.keep_copy(folder)
    session.close()
    original = session.store.paths.folder
    duplicate = paths.LibraryPaths(shutil.copytree(original, tmp_path / "duplicate"))
    assert CopyRecord.of(duplicate).kept == ""
    shutil.rmtree(original)  # so it was moved
    assert CopyRecord.of(duplicate).kept == str(folder)


def test_only_a_copy_that_lacks_something_is_old(session, folder):
    session.keep_copy(folder)
    record = CopyRecord.of(session.store.paths)
    record.made[str(folder)] = record.last._replace(at=record.last.at - 30 * 24 * 3600)
    assert not record.is_old(version_of(session.store.db))
    session.set_starred([1], True)
    assert record.is_old(version_of(session.store.db))


@pytest.mark.slow
def test_a_backup_takes_its_pdfs_from_beside_it_or_names_them(session, restored, tmp_path):
    backup = session.back_up()
    for source in (backup, session.store.paths.folder):
        new, notices = restored(source)
        assert (notices, "1 PDF" in new.check()) == ([], True)
    total, line = restored(Path(shutil.copy(backup, tmp_path / "alone.db")))[1]
    assert total.startswith("1 PDF is missing")
    assert line.startswith("1.pdf, of paper 1")


@pytest.mark.parametrize("old", [RELEASE_1 / "every-field", RELEASE_2 / "library"])
def test_the_library_of_an_earlier_release_is_restored_whole(old, restored, tmp_path):
    source = shutil.copytree(old, tmp_path / "old")
    new, notices = restored(source)
    assert notices == []
    assert [p.note for p in samples.read_all(new.store.paths.folder)] == [
        p.note for p in samples.read_all(source)
    ]


def test_a_wrong_source_creates_no_library(tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    (tmp_path / "text.db").write_text("no database")
    for name in ("empty", "text.db", "typo"):
        assert main(["--library", str(tmp_path / "new"), "restore", str(tmp_path / name)]) == 1
        assert name in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


@pytest.mark.slow
def test_a_deleted_current_library_is_restored_but_not_on_an_absent_disk(session, folder, tmp_path):
    session.make_copy(folder)
    current_library.choose_library(tmp_path / "unplugged" / "library")
    assert main(["restore", str(folder)]) == 1
    assert not (tmp_path / "unplugged").exists()
    current_library.choose_library(tmp_path / "deleted")
    assert main(["restore", str(folder)]) == 0
    assert samples.read_all(tmp_path / "deleted")[0].note == "mine"


def purge(session, *flags):
    return main(["--library", str(session.store.paths.folder), "pdfs", "--purge", *flags])


def test_a_purge_asks_first_and_the_undo_names_what_is_gone(session, capsys):
    (file,) = session.store.paths.files.iterdir()
    session.detach_all([1])
    assert (purge(session), file.exists()) == (1, True)
    assert "An undo could no longer bring back 1 PDF" in capsys.readouterr().err
    assert (purge(session, "--yes"), file.exists()) == (0, False)
    total, line = session.undo().notices
    assert (total[:16], line[:5]) == ("1 PDF is missing", "1.pdf")
    session.set_starred([1], True)
    assert session.undo().notices == []


def test_a_purge_after_a_restore_spares_the_backup_made_before_it(session, capsys):
    backup = session.back_up()
    file = give_pdf(session, 2)
    session.restore(backup)
    assert (purge(session), file.exists()) == (1, True)
    assert "1 backup would lack 1 PDF" in capsys.readouterr().err


def test_a_purged_pdf_comes_back_from_the_complete_copy(session, folder):
    backup = session.back_up()
    session.make_copy(folder)
    session.detach_all([1])
    session.purge_pdfs()
    assert session.restore(backup)[2:] == (1, [])


def test_a_damaged_library_is_offered_its_copy_if_that_is_newer(session, folder, capsys):
    session.set_note(1, "after the daily backup")
    copy = session.make_copy(folder).path
    session.close()
    spoil(session.store.paths.database)
    assert main(["--library", str(session.store.paths.folder), "search"]) == 1
    assert f'restore "{copy}' in capsys.readouterr().err


def test_the_last_database_of_an_earlier_day_stays(session, folder):
    session.make_copy(folder)
    (first,) = folder.rglob("*.db")
    yesterdays = first.rename(first.with_name("0001-2001-02-03.db"))
    for text in "abcd":
        session.set_note(1, text)
        session.make_copy(folder)
    assert (yesterdays.exists(), len(list(folder.rglob("*.db")))) == (True, 3)


def test_typing_on_in_a_note_is_no_going_back(session, folder):
    paper = session.store.papers([1])[0]
    for text in ("a", "ab"):
        with session.store.writing("Edit the note") as transaction:
            journal.resume(transaction, journal.latest(session.store.db))
            notes.save(transaction, paper.id, text)
        assert session.make_copy(folder).notices == []


KILLED = """
import itertools, os, sys
from reader.cli import main
turns, replace = itertools.count(1), os.replace
os.replace = lambda *names: os._exit(9) if next(turns) == int(sys.argv[1]) else replace(*names)
main(sys.argv[2:])
"""


@pytest.mark.slow
@pytest.mark.parametrize("turn", [1, 2])
def test_a_run_that_is_killed_leaves_a_good_copy_and_the_next_ends_it(
    session, folder, restored, turn
):
    session.make_copy(folder)
    give_pdf(session, 2)
    words = [turn, "--library", session.store.paths.folder, "backup", folder]
    assert subprocess.run([sys.executable, "-c", KILLED, *map(str, words)]).returncode == 9
    assert "1 PDF" in restored(folder)[0].check()
    session.make_copy(folder)
    assert "2 PDFs" in restored(folder)[0].check()
    assert not list(folder.rglob("*.partial*"))
