"""What the computer's other users can read."""

import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from reader import Library
from reader.system import current_library, log, paths
from tests import samples
from tests.releases.test_release_2 import RELEASE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has access lists")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def is_private(path):
    return not path.stat().st_mode & 0o077


def exposed(path):
    """The files with something in them that another user could reach and read."""
    if is_private(path):
        return []
    if path.is_dir():
        return [file for each in path.iterdir() for file in exposed(each)]
    return [path.name] if path.stat().st_size else []


def use(folder, tmp_path):
    with Library.open(folder) as library:
        library.import_file(samples.write_jsonl(tmp_path / "six.jsonl", samples.records(6)))
        library.set_note(1, "private")
        library.update_index()
        assert is_private(library.backup())
        return exposed(folder)


def test_a_new_library_and_the_apps_folder_are_private(tmp_path, monkeypatch):
    monkeypatch.setenv("READER_HOME", str(tmp_path / "share" / "home"))
    assert use(tmp_path / "library", tmp_path) == []
    assert all(
        map(is_private, (paths.home(), tmp_path / "library", tmp_path / "library/library.db"))
    )


def test_an_earlier_library_and_apps_folder_become_private(tmp_path, private_home):
    folder = shutil.copytree(RELEASE / "library", tmp_path / "library")
    (private_home / "settings.ini").write_text("[General]\n")
    for each in (folder, private_home):
        each.chmod(0o755)
    Library.open(folder).close()
    assert all(map(is_private, (private_home, folder, folder / "library.db")))


def test_a_folder_with_the_users_other_files_keeps_its_permissions(tmp_path, monkeypatch):
    (documents := tmp_path / "Documents").mkdir()
    (documents / "talk.txt").write_text("for everyone")
    monkeypatch.setenv("READER_HOME", str(documents))
    log.record(ValueError("with a note's text"))
    assert use(documents, tmp_path) == ["talk.txt"]
    assert stat.S_IMODE(documents.stat().st_mode) == 0o755


def test_an_export_has_the_usual_permissions(library, tmp_path):
    use(tmp_path / "library", tmp_path)
    library.export(tmp_path / "shared.bib")
    assert not is_private(tmp_path / "shared.bib")


def test_a_disk_without_permissions_still_works(tmp_path, monkeypatch):
    def refuse(path, mode, **options):
        raise PermissionError(1, "Operation not permitted")

    folder = shutil.copytree(RELEASE / "library", tmp_path / "library")
    folder.chmod(0o755)
    monkeypatch.setattr(Path, "chmod", refuse)
    monkeypatch.setattr(os, "chmod", refuse)
    with Library.open(folder) as library:
        assert library.set_note(1, "written")
        assert library.backup().is_file()
    for _ in range(2):  # the second replaces a file
        current_library.choose_library(folder)
