"""Which library is meant when none is named, and who may create one."""

import json

import pytest
from PySide6.QtCore import QSettings

from reader import Library, ReaderError
from reader.cli import main
from reader.system import current_library, paths
from tests import samples

READING = ("search graph", "show 1", "note 1", "history", "pdfs", "follow --list", "export -")
NEEDING_PAPERS = ("note 1 x", "star 1", "undo", "backup", "check", "reindex", "sync", "refresh")


@pytest.fixture
def chosen(store):
    samples.add(store, *samples.records(3))
    current_library.choose_library(store.paths.folder)
    return store


def test_commands_and_programs_act_on_the_chosen_library(chosen):
    assert main(["note", "1", "mine"]) == 0
    with Library.open() as library:
        assert (library.search(), library.paper(1).note) == ([1, 2, 3], "mine")
    assert not paths.default_library().exists()


def test_naming_a_library_holds_for_one_run(chosen, tmp_path, monkeypatch):
    assert main(["--library", str(tmp_path / "by flag"), "follow", "cs.LG"]) == 0
    monkeypatch.setenv("READER_LIBRARY", str(tmp_path / "by variable"))
    assert main(["follow", "cs.LG"]) == 0
    assert (tmp_path / "by variable" / "library.db").exists()
    assert current_library.current_library() == chosen.paths.folder


@pytest.mark.parametrize("name", ["plain", "a, b; c=d ", "论文 \U0001f30a", 'back\\slash "x"'])
def test_the_choice_made_in_release_2_holds_until_the_next(private_home, tmp_path, name):
    settings = QSettings(str(private_home / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("library", json.dumps(str(tmp_path / name)))
    settings.setValue("library-0123/place", json.dumps("other"))
    settings.sync()
    assert current_library.current_library() == tmp_path / name
    current_library.choose_library(paths.default_library())
    assert current_library.current_library() == paths.default_library()


def test_a_current_library_that_is_gone_is_not_made_again(tmp_path, capsys):
    (tmp_path / "disk").mkdir()
    current_library.choose_library(gone := tmp_path / "disk" / "library")
    for command in ("search", "note 1 x", "follow cs.LG"):
        assert main(command.split()) == 1
        assert f"no longer in {gone}" in capsys.readouterr().err
    with pytest.raises(ReaderError, match="no longer in"):
        Library.open()
    assert not (gone.exists() or paths.default_library().exists())


@pytest.mark.parametrize("command", READING + NEEDING_PAPERS)
def test_a_mistyped_library_is_not_created(tmp_path, capsys, command):
    assert main(["--library", str(tmp_path / "typo" / "library"), *command.split()]) == 1
    assert "holds no library" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_new_computer_reads_the_starter_papers_and_creates_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("READER_HOME", str(tmp_path / "home"))
    for command in READING:
        assert main(command.split()) == 0
    assert not list(tmp_path.iterdir())
    capsys.readouterr()
    main(["show", "4", "--json"])
    seen = json.loads(capsys.readouterr().out)
    assert main(["star", "4"]) == 0
    with Library.open() as library:
        assert [each.title for each in library.papers(library.search("is:starred"))] == [
            seen["title"]
        ]
