"""The launcher's decisions. Continuous integration runs the set-up itself."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.specifiers import SpecifierSet

import run
from tests.server import raw, serving

HANGING_UP = {"/tide-tables/": raw(b"")}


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
    monkeypatch.setattr(run, "pip_install", lambda *words: call(["-m pip", *words]))
    return made


def test_set_up_is_skipped_until_something_changes(calls):
    run.install("requirements.lock")
    assert ["-m venv" in calls[0], len(calls)] == [True, 4]
    run.install("requirements.lock")
    assert len(calls) == 4
    (run.ROOT / "requirements.lock").write_text("second")
    run.install("requirements.lock")
    assert ["-m pip" in call for call in calls[4:]] == [True, True, False]


def test_another_python_gets_a_new_environment(calls, monkeypatch):
    run.install("requirements.lock")
    monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(sys) | {"version_info": (3, 99)}))
    run.install("requirements.lock")
    assert "-m venv" in calls[4]


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 16, 0)])
def test_a_python_without_wheels_is_refused_before_anything_is_installed(
    calls, monkeypatch, version
):
    monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(sys) | {"version_info": version}))
    with pytest.raises(run.SetUpError, match=r"Python 3\.11 to 3\.15 is needed"):
        run.main(["--version"])
    assert calls == []


@pytest.mark.parametrize(
    ("system", "machine", "version", "cause"),
    [
        ("Darwin", "x86_64", ("13.6.1",), "macOS 14 or later is needed, and this is 13.6.1"),
        ("Darwin", "x86_64", ("10.16",), "lacks the package"),
        ("Darwin", "arm64", ("26.0",), "lacks the package"),
        ("Linux", "x86_64", ("glibc", "2.31"), "2.34 or later is needed, and this has glibc 2.31"),
        ("Linux", "aarch64", ("glibc", "2.36"), "glibc 2.39 or later"),
        ("Linux", "x86_64", ("musl", "1"), "another C library"),
        ("Linux", "x86_64", ("glibc", "2.100"), "lacks the package"),
        ("FreeBSD", "amd64", (), "does not run on FreeBSD"),
        ("Windows", "AMD64", (), "lacks the package"),
    ],
)
def test_a_system_without_wheels_is_named(monkeypatch, system, machine, version, cause):
    found = {"system": system, "machine": machine, "mac_ver": version, "libc_ver": version}
    for name, answer in found.items():
        monkeypatch.setattr(run.platform, name, lambda answer=answer: answer)
    assert cause in run.cause_of_failure("ERROR: No matching distribution found for pyside6")


@pytest.mark.slow
@pytest.mark.parametrize(("routes", "cause"), [({}, "lacks the"), (HANGING_UP, "not be reached")])
def test_the_network_is_blamed_only_when_it_fails(monkeypatch, routes, cause):
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    with serving(routes) as index, pytest.raises(run.SetUpError, match=cause):
        index.use(monkeypatch)
        run.pip_install("--isolated", "--retries=1", f"--index-url={index.url}", "tide-tables==1")


def test_the_project_names_the_pythons_that_the_launcher_takes():
    project = tomllib.loads(Path(run.__file__).with_name("pyproject.toml").read_text())["project"]
    named = SpecifierSet(project["requires-python"])
    taken = range(run.OLDEST_PYTHON[1], run.NEWEST_PYTHON[1] + 1)
    assert [minor for minor in range(30) if f"3.{minor}" in named] == list(taken)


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
