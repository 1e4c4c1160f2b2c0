"""The licences of everything in the bundle, a folder for each part."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from tools.bundle.contents import SYSTEM_FOLDERS, dependencies

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Licences that cover these packages, or a font or table in them, but whose text they lack.
_STANDARD_TEXTS = {
    "latex2mathml": ["MIT", "LPPL-1.3c"],
    "pyside6_essentials": ["LGPL-3.0", "GPL-3.0"],
    "shiboken6": ["LGPL-3.0", "GPL-3.0"],
    "whoosh": ["BSD-2-Clause"],
    "ziamath": ["OFL-1.1"],
}
_INTRODUCTION = """\
Abstract Reader is built on the work below. Each folder holds one part's licences.

Qt and PySide6 are used under the LGPL, version 3. They are unchanged, and are separate files in
the folder PySide6 that you may replace. Their source, with the notices of the code that Qt
includes, is at https://code.qt.io. The fonts in ziafont and ziamath carry their notices inside
them.

"""


def gather(folder: Path, binaries: list[Path]) -> None:
    packages = sorted(dependencies(), key=lambda package: package.name.lower())
    for package in packages:
        _copy_package(package, folder / package.name)
    others = _of_python() | _of_conda(binaries) | _of_debian(binaries)
    for name, files in others.items():
        (folder / name).mkdir(exist_ok=True)
        for file in files:
            shutil.copyfile(file, folder / name / file.name)
    names = [f"{package.name} {package.version}" for package in packages] + sorted(others)
    (folder / "README.txt").write_text(_INTRODUCTION + "\n".join(names) + "\n", "utf-8")


def _copy_package(package: metadata.Distribution, folder: Path) -> None:
    texts = {
        Path(*file.parts[1:]): file.read_binary()
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    }
    for name in _STANDARD_TEXTS.get(package.name.lower(), ()):
        standard = metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt")
        texts[Path(f"{name}.txt")] = Path(str(standard)).read_bytes()
    if not texts:
        sys.exit(f"{package.name} carries no licence. Name its licence in {__file__}.")
    # The metadata names the authors, which a standard text does not.
    texts[Path("METADATA")] = (package.read_text("METADATA") or "").encode()
    for place, text in texts.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(text)


def _of_python() -> dict[str, list[Path]]:
    """Python's licence, which in python.org's builds covers the libraries that come with it."""
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return {"Python": [file for folder in folders for file in folder.glob("LICENSE*.txt")]}


def _of_conda(binaries: list[Path]) -> dict[str, list[Path]]:
    prefix, found = Path(sys.base_prefix), {}
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if not set(binaries).isdisjoint(prefix / file for file in package["files"]):
            texts = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            found[package["name"]] = [file for file in texts if file.is_file()]
    return found


def _of_debian(binaries: list[Path]) -> dict[str, list[Path]]:
    names = [f"*/{file.name}" for file in binaries if str(file).startswith(SYSTEM_FOLDERS)]
    if not names:
        return {}
    if not shutil.which("dpkg-query"):
        print(f"Before you share the bundle, add the licences of: {' '.join(names)}")
        return {}
    owners = subprocess.run(["dpkg-query", "-S", *names], stdout=subprocess.PIPE, text=True).stdout
    packages = {line.partition(":")[0] for line in owners.splitlines()}
    return {name: [Path("/usr/share/doc", name, "copyright")] for name in packages}
