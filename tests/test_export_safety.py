"""An export replaces only what is the app's own, and holds only what was asked for."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from reader import Library, ReaderError
from reader.cli import main
from reader.records.export_options import ExportOptions
from reader.records.paper import Record
from reader.system import destination, receipts
from reader.system.paths import COPY_SIGN
from tests import pdfs, samples
from tests.platforms import IS_WINDOWS

only_posix = pytest.mark.skipif(IS_WINDOWS, reason="needs links and /dev")


@pytest.fixture
def library(library):
    samples.add(library._session.store, *samples.records(3))
    library.set_note(1, "a rude remark")
    library.add_tags([1, 2], ["thesis"])
    library.set_tag_note("thesis", "a secret plan")
    return library


@pytest.fixture
def export(library, capsys, tmp_path):
    """The command's status, output and complaints."""

    def run(*words):
        status = main(["--library", str(tmp_path / "library"), "export", *map(str, words)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", ["a.bib", "a.jsonl", "a.tex", "a.pdf"])
def test_an_export_of_nothing_replaces_nothing(export, tmp_path, name):
    (file := tmp_path / name).write_text("mine")
    status, _, said = export(file, "--query", "tag:thesiss", "--force")
    assert (status, "no papers" in said, file.read_text()) == (1, True, "mine")


def test_an_export_of_nothing_makes_no_folder_and_prints_an_empty_list(export, tmp_path):
    assert export(tmp_path / "vault", "--format", "obsidian", "--query", "tag:x")[0] == 1
    assert not (tmp_path / "vault").exists()
    assert export("-", "--query", "tag:x") == (0, "", "There are no papers to export.\n")


@pytest.mark.parametrize(
    ("query", "cause"), [("is:stared", "is:starred"), ("difusion", "no papers")]
)
def test_a_query_is_never_corrected(export, tmp_path, query, cause):
    status, _, said = export(tmp_path / "a.bib", "--query", query)
    assert (status, cause in said, (tmp_path / "a.bib").exists()) == (1, True, False)


def test_a_file_is_replaced_while_it_is_ours(library, export, tmp_path):
    (file := tmp_path / "thesis.bib").write_text("by hand")
    status, _, said = export(file)
    assert (status, file.read_text()) == (1, "by hand")
    assert all(words in said for words in (str(file), "not known to be an export", "--force"))
    assert export(file, "--force")[0] == export(file, "--query", "tag:thesis")[0] == 0
    assert file.read_text("utf-8").count("@") == 2
    file.write_bytes(edited := file.read_bytes() + b"% mine")
    with pytest.raises(ReaderError, match="was changed since it was exported"):
        library.export(file)
    assert (file.read_bytes(), list(tmp_path.glob(".*"))) == (edited, [])


def test_a_copy_of_an_export_is_the_users(library, tmp_path):
    library.export(tmp_path / "a.bib")
    with pytest.raises(ReaderError, match="left as it is"):
        library.export(shutil.copy(tmp_path / "a.bib", tmp_path / "submitted.bib"), [1])


def test_what_would_lose_nothing_is_replaced(library, tmp_path):
    (empty := tmp_path / "empty.bib").touch()
    library.export(empty)
    library.export(same := shutil.copy(empty, tmp_path / "same.bib"))
    library.export(same, [1])


def test_another_librarys_export_may_be_its_only_copy(tmp_path):
    with Library.open() as lost:
        lost.set_note(1, "all that is left")
        lost.export(file := tmp_path / "all.jsonl")
        folder = lost._session.store.paths.folder
    shutil.move(folder, tmp_path / "moved")
    with Library.open() as new, pytest.raises(ReaderError, match="another library"):
        new.export(file)
    with Library.open(tmp_path / "moved") as moved:
        moved.export(file, [1])


def test_an_export_of_the_untouched_starter_papers_is_nobodys(tmp_path):
    file = str(tmp_path / "all.jsonl")
    for command in (["export", file], ["export", file], ["star", "1"], ["export", file]):
        assert main(command) == 0


def test_consent_holds_only_for_what_was_shown(library, tmp_path):
    (file := tmp_path / "a.bib").write_text("shown")
    options = ExportOptions(agreed=receipts.digest(file))
    file.write_text("saved meanwhile")
    with pytest.raises(destination.NotOursError) as refusal:
        library._session.export(None, file, "bibtex", options)
    library._session.export(None, file, "bibtex", ExportOptions(agreed=refusal.value.sha256))
    assert file.read_text("utf-8").count("@") == 3


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_file_stays_ours_through_a_kill(
    library, tmp_path, private_home, monkeypatch, is_replaced
):
    def settle(temporary, path):
        shutil.copytree(private_home, tmp_path / "as killed")
        if is_replaced:
            temporary.replace(path)

    library.export(file := tmp_path / "a.bib")
    with monkeypatch.context() as patch:
        patch.setattr(destination, "settle", settle)
        library.export(file, [1])
    monkeypatch.setenv("READER_HOME", str(tmp_path / "as killed"))
    library.export(file, [2, 3])
    assert file.read_text("utf-8").count("@") == 2


def test_an_export_needs_no_room_in_the_apps_folder(library, tmp_path, private_home):
    (private_home / receipts.FOLDER).touch()
    (notice,) = library.export(tmp_path / "a.bib")
    assert ("could not keep a record" in notice, (tmp_path / "a.bib").exists()) == (True, True)


def test_the_oldest_receipts_are_forgotten(library, tmp_path, private_home, monkeypatch):
    monkeypatch.setattr(destination, "_MOST_RECEIPTS", 2)
    for number in range(4):
        library.export(tmp_path / f"{number}.bib")
    assert len(list((private_home / receipts.FOLDER).iterdir())) == 2


@pytest.mark.slow
def test_nothing_is_ever_written_among_the_apps_own_data(library, tmp_path, private_home):
    library.attach(1, pdfs.write(tmp_path / "a.pdf"))
    (tmp_path / "shared").mkdir()
    library.sync(tmp_path / "shared")
    with Library.open(tmp_path / "other") as other:
        other.attach(samples.add(other._session.store, pdfs.record()).added, tmp_path / "a.pdf")
        shutil.copy(other.backup(), tmp_path / "kept elsewhere")
    (private_home / "settings.ini").write_text("[General]")
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy" / COPY_SIGN).touch()
    folders = [private_home, *(tmp_path / name for name in ("library", "other", "shared", "copy"))]
    files = [f for folder in folders for f in folder.rglob("*") if f.is_file()]
    new = ["other/FILES/a.bib", "other/library.db-wal", "other/sync-folder.txt"]
    for path in (*files, tmp_path / "kept elsewhere", *(tmp_path / name for name in new)):
        with pytest.raises(ReaderError, match="no export is ever written there"):
            library.export(path, format="bibtex", force=True)
    for format in ("pdf", "obsidian"):
        with pytest.raises(ReaderError, match="belongs to a library"):
            library.export(tmp_path / "other/files", format=format, force=True)
    library.export(tmp_path / "other/beside.bib")


def test_another_programs_library_db_protects_nothing(library, tmp_path):
    with closing(sqlite3.connect(tmp_path / "library.db")) as db:
        db.execute("CREATE TABLE albums (name)")
    for name in ("files", "backups"):
        (tmp_path / name).mkdir()
        library.export(tmp_path / name / "a.bib")


@only_posix
def test_a_link_stands_for_its_file(library, tmp_path):
    (link := tmp_path / "link.bib").symlink_to(file := tmp_path / "file.bib")
    library.export(link)
    library.export(file, [1])
    file.write_text("mine")
    with pytest.raises(ReaderError, match="changed since"):
        library.export(link)
    assert (link.is_symlink(), file.read_text()) == (True, "mine")
    for target, cause in (("library/library.db", "belongs to a library"), ("link.bib", "link.bib")):
        link.unlink()
        link.symlink_to(tmp_path / target)
        with pytest.raises(ReaderError, match=cause):
            library.export(link, force=True)


@pytest.mark.slow
@only_posix
def test_standard_output_by_name_is_added_to(library, tmp_path):
    (file := tmp_path / "thesis.bib").write_text("% mine\n")
    command = samples.command(tmp_path / "library", "export", "/dev/stdout", "--format", "bibtex")
    with file.open("ab") as appended:
        subprocess.run(command, stdout=appended, check=True)
    assert file.read_text("utf-8").startswith("% mine\n@")
    assert library.export(os.devnull, format="ris") == []


@pytest.mark.parametrize(("format", "name"), [("bibtex", "a.bib"), ("csl-json", "a.json")])
def test_a_bibliography_holds_marks_only_if_asked(library, export, tmp_path, format, name):
    library.set_status([1], "read")
    file, query = tmp_path / name, ("--query", "tag:thesis")
    library.export(file, tag="thesis")
    texts = [file.read_text("utf-8"), export("-", "--format", format, *query)[1]]
    export(file, *query)
    for text in (*texts, file.read_text("utf-8")):
        assert "study" in text
        assert not any(word in text for word in ("rude", "thesis", "secret", "readstatus"))
    export(file, "--marks")
    assert "rude" in file.read_text("utf-8")


def test_obsidian_without_marks_leaves_no_tags_note(library, export, tmp_path):
    vault = tmp_path / "vault"
    library.export(vault, format="obsidian", tag="thesis")
    assert (vault / "thesis (tag).md").exists()
    assert export(vault, "--query", "tag:thesis", "--no-marks")[0] == 0
    assert library.export(vault, marks=False, tag="thesis") == []
    everything = "".join(file.name + file.read_text("utf-8") for file in vault.iterdir())
    assert not any(word in everything for word in ("rude", "thesis", "secret"))


def test_obsidian_without_marks_names_the_marks_that_it_must_leave(library, tmp_path):
    library.export(vault := tmp_path / "vault", format="obsidian", tag="thesis")
    (note := vault / "thesis (tag).md").write_bytes(note.read_bytes() + b"and my own words")
    notices = library.export(vault, [2, 3], marks=False)
    assert [note.name in each for each in notices] == [False, True]
    assert b"my own words" in note.read_bytes()


def test_force_writes_an_obsidian_file_afresh(export, tmp_path):
    export(vault := tmp_path / "vault", "--format", "obsidian")
    (file := min(vault.iterdir())).write_bytes(file.read_bytes() + b"mine")
    status, _, said = export(vault)
    assert (status, file.name in said, "Exported 2 papers" in said) == (0, True, True)
    export(vault, "--force")
    assert b"mine" not in file.read_bytes()


def test_a_paper_keeps_its_obsidian_file_under_a_new_key(library, tmp_path):
    library.export(vault := tmp_path / "vault", [1], format="obsidian")
    library._session.edit(1, {"citation_key": "ours:1"})
    library.export(vault, [1])
    (file,) = vault.iterdir()
    assert "citekey: ours:1" in file.read_text("utf-8")


@pytest.mark.parametrize("own", ["", "other words"])
def test_obsidian_keeps_the_notes_of_another_library(tmp_path, own):
    for name, note in (("lost", "all that is left"), ("new", own)):
        with Library.open(tmp_path / name) as library:
            samples.add(library._session.store, Record(title="Tides", doi="10.1/a", note=note))
            notices = library.export(tmp_path / "vault", format="obsidian")
    (file,) = (tmp_path / "vault").iterdir()
    assert (file.name in notices[0], "all that is left" in file.read_text("utf-8")) == (True, True)
