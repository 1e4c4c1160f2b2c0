"""Check that the project installs with no compiler, on each system and Python that it names.

Run as: python -m tools.check_wheels

It needs uv, and asks the package index.
"""

import os
import shutil
import subprocess
import sys
from itertools import product

import run

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_34",
    "aarch64-manylinux_2_39",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
)


class UnresolvedError(Exception):
    pass


def _resolve(system: str, python: str, *words: str, given: str = "") -> str:
    command = ["uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", *words]
    command += ["--python-platform", system, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": str(run.OLDEST_MACOS)}
    done = subprocess.run(
        command, input=given, capture_output=True, text=True, cwd=run.ROOT, env=environment
    )
    if done.returncode:
        raise UnresolvedError(done.stderr.strip())
    return done.stdout


def check(system: str, python: str) -> None:
    pinned = [lock.read_text("utf-8") for lock in run.ROOT.glob("requirements*.lock")]
    # Without a lock file, pip takes the newest version even if it has to compile it.
    newest = _resolve(system, python, "pyproject.toml")
    for pins in (*pinned, newest):
        _resolve(system, python, "--no-deps", "--only-binary", ":all:", "-", given=pins)


def main() -> int:
    if not shutil.which("uv"):
        sys.exit("Install uv first.")
    minors = range(run.OLDEST_PYTHON[1], run.NEWEST_PYTHON[1] + 1)
    status = 0
    for system, minor in product(SYSTEMS, minors):
        try:
            check(system, f"3.{minor}")
            print(f"{system}, Python 3.{minor}: every package has a wheel")
        except UnresolvedError as error:
            print(f"{system}, Python 3.{minor}:\n{error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
