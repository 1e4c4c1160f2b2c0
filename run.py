#!/usr/bin/env python3
"""Set up Abstract Reader in .venv, then run it.

python3 run.py         open the window
python3 run.py test    run the tests on every core; further arguments go to pytest,
                       and --quick leaves out the slow tests
python3 run.py bundle  build and try dist/abstract-reader/, which needs no Python
python3 run.py ...     any other arguments go to `reader`
"""

# Old Pythons must get far enough to be told that they are too old.
from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# Each has a lock file of its own.
JOBS = {
    "test": ["pytest", "--numprocesses=logical", "--dist=worksteal"],
    "bundle": ["tools.bundle"],
}

# What Qt links against on Linux, by Debian package.
QT_LIBRARIES = {
    "libbrotli1": "libbrotlidec.so.1",
    "libdbus-1-3": "libdbus-1.so.3",
    "libegl1": "libEGL.so.1",
    "libfontconfig1": "libfontconfig.so.1",
    "libfreetype6": "libfreetype.so.6",
    "libgl1": "libGL.so.1",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libgssapi-krb5-2": "libgssapi_krb5.so.2",
    "libx11-6": "libX11.so.6",
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxcb-cursor0": "libxcb-cursor.so.0",
    "libxcb-icccm4": "libxcb-icccm.so.4",
    "libxcb-image0": "libxcb-image.so.0",
    "libxcb-keysyms1": "libxcb-keysyms.so.1",
    "libxcb-randr0": "libxcb-randr.so.0",
    "libxcb-render-util0": "libxcb-render-util.so.0",
    "libxcb-render0": "libxcb-render.so.0",
    "libxcb-shape0": "libxcb-shape.so.0",
    "libxcb-shm0": "libxcb-shm.so.0",
    "libxcb-sync1": "libxcb-sync.so.1",
    "libxcb-util1": "libxcb-util.so.1",
    "libxcb-xfixes0": "libxcb-xfixes.so.0",
    "libxcb-xkb1": "libxcb-xkb.so.1",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
    "libxkbcommon0": "libxkbcommon.so.0",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


class SetUpError(Exception):
    pass


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def call(command: list[str], failure: str) -> None:
    # Standard output is kept for the results of `reader`.
    if subprocess.call(command, stdout=sys.stderr, stdin=subprocess.DEVNULL) != 0:
        raise SetUpError(failure)


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_system_packages() -> list[str]:
    missing = [package for package, library in QT_LIBRARIES.items() if not can_load(library)]
    folders = [Path(folder).expanduser() for folder in FONT_FOLDERS]
    if not any(any(folder.rglob("*.[ot]t[fc]")) for folder in folders):
        missing += ["fonts-noto-core", "fonts-noto-cjk"]
    return missing


def install_system_packages(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        names = ", ".join(QT_LIBRARIES.get(package, package) for package in packages)
        raise SetUpError(f"These are missing. Install them with your package manager: {names}")
    by_hand = f"Run: sudo apt-get install {' '.join(packages)}"
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        tell(f"These system packages are missing: {' '.join(packages)}")
        if not (sys.stdin.isatty() and shutil.which("sudo")):
            raise SetUpError(by_hand)
        if input("Install them with sudo? [y/N] ").strip().lower() not in ("y", "yes"):
            raise SetUpError(by_hand)
        apt.insert(0, "sudo")
    tell("Installing system packages...")
    # One unreachable source fails the update, yet the install may still work.
    subprocess.call([*apt, "update"], stdout=sys.stderr)
    call([*apt, "install", "-y", "--no-install-recommends", *packages], f"apt failed. {by_hand}")


def create_environment() -> None:
    create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if subprocess.call(create, stdout=sys.stderr) != 0:
        # Debian and Ubuntu ship this part of Python on its own.
        if not (shutil.which("apt-get") and os.access(ROOT, os.W_OK)):
            raise SetUpError(f"Could not create {VENV}; the cause is above.")
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        call(create, f"Could not create {VENV}; the cause is above.")


def install(lock_name: str) -> None:
    """Install a lock file's packages and the project, unless nothing changed since last time."""
    lock = ROOT / lock_name
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    wanted = f"{ROOT}\n{hashlib.sha256(inputs).hexdigest()}"
    stamp = VENV / f"{lock_name}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    tell("Setting up .venv. This takes a minute or two, once.")
    # An environment that was moved, or never finished, cannot be trusted.
    homes = [path.read_text("utf-8").split("\n")[0] for path in VENV.glob("*.installed")]
    if not PYTHON.exists() or str(ROOT) not in homes:
        create_environment()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    failure = "Could not install the dependencies; the cause is above. Check the network and retry."
    call([*pip, "--no-deps", "--requirement", str(lock)], failure)
    call([*pip, "--no-deps", "--editable", str(ROOT)], failure)
    # Now rather than at each launch, where Python is set to write no bytecode.
    call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "reader")], "The source is damaged.")
    stamp.write_text(wanted, "utf-8")


def opens_window(arguments: list[str]) -> bool:
    if arguments[:1] == ["--library"]:
        return len(arguments) == 2
    return all(argument.startswith("--library=") for argument in arguments)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    job = arguments[0] if arguments and arguments[0] in JOBS else ""
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    needs_qt = job or (opens_window(arguments) and has_display)
    if sys.platform == "linux" and needs_qt and (missing := missing_system_packages()):
        install_system_packages(missing)
    install(f"requirements-{job}.lock" if job else "requirements.lock")
    if job:
        os.chdir(ROOT)
    module = [*JOBS[job], *arguments[1:]] if job else ["reader", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the app itself
    if opens_window(arguments):  # without a console
        subprocess.Popen([str(PYTHON.with_name("pythonw.exe")), *command[1:]])
        return 0
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetUpError, OSError) as error:
        sys.exit(f"run.py: {error}")
    except (KeyboardInterrupt, EOFError):
        sys.exit("run.py: Interrupted.")
