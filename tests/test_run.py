"""The launcher's decisions. Continuous integration runs the set-up itself."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Runs the launcher on a project in a scratch folder, and lists what it would execute."""
    made = []

    def call(command, **_):
        made.append(" ".join(command))
        if "venv" in command:
            run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            run.PYTHON.touch()
        return 0

    for name in ("pyproject.toml", "requirements.lock"):
        (tmp_path / name).write_text("first")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv/bin/python")
    monkeypatch.setattr(subprocess, "call", call)
    return made


def test_set_up_is_skipped_until_something_changes(calls):
    run.install("requirements.lock")
    assert ["-m venv" in calls[0], len(calls)] == [True, 4]
    run.install("requirements.lock")
    assert len(calls) == 4
    (run.ROOT / "requirements.lock").write_text("second")
    run.install("requirements.lock")
    assert ["-m pip" in call for call in calls[4:]] == [True, True, False]


@pytest.mark.parametrize(("answer", "installs"), [("y", True), ("", False)])
def test_system_packages_are_installed_only_after_asking(calls, monkeypatch, answer, installs):
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    if installs:
        run.install_system_packages(["libegl1"])
        assert calls[-1].startswith("sudo ")
        assert calls[-1].endswith(" libegl1")
    else:
        with pytest.raises(run.SetUpError, match="sudo apt-get install libegl1"):
            run.install_system_packages(["libegl1"])
        assert calls == []


def test_without_apt_the_missing_libraries_are_named(monkeypatch):
    monkeypatch.setattr(run.shutil, "which", lambda name: None)
    with pytest.raises(run.SetUpError, match=r"libEGL\.so\.1"):
        run.install_system_packages(["libegl1"])


def test_the_lock_files_agree_and_pin_every_dependency():
    root = Path(run.__file__).parent

    def pins(name):
        lines = (root / name).read_text().splitlines()
        return {line.split()[0] for line in lines if "==" in line}

    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]}
    assert needed <= {pin.partition("==")[0] for pin in pins("requirements.lock")}
    for job in run.JOBS:
        assert pins("requirements.lock") <= pins(f"requirements-{job}.lock")
