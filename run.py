#!/usr/bin/env python3
"""Set up Abstract Reader in .venv, then run it.

python3 run.py         open the window
python3 run.py test    run the tests on every core; further arguments go to pytest,
                       and --quick leaves out the slow tests
python3 run.py bundle  build and try the app that needs no Python, in dist/
python3 run.py ...     any other arguments go to `reader`
"""

# Old Pythons must get far enough to be told that they are too old.
from __future__ import annotations

import ctypes
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
# What Qt's wheels need.
OLDEST_MACOS = 14
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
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
WAYLAND_LIBRARIES = {
    "libwayland-client0": "libwayland-client.so.0",
    "libwayland-cursor0": "libwayland-cursor.so.0",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

# Words in pip's output, and what they mean. A bad connection also ends in "No matching
# distribution", so that comes last.
PIP_FAILURES = (
    (("No space left", "not enough space", "quota exceeded"), "The disk is full. Free 2 GB."),
    (
        ("Long Path",),
        "A path is too long for Windows. Move this folder nearer the top of the drive.",
    ),
    (
        ("Permission denied", "Access is denied", "Read-only file system", "used by another"),
        "A file could not be written. Close the app, and check that this folder is yours.",
    ),
    (
        ("CERTIFICATE_VERIFY_FAILED",),
        "The package index's certificate is not trusted. Behind a proxy, name its certificate"
        " in PIP_CERT.",
    ),
    (
        ("Retrying (", "ConnectionError", "ProxyError", "timed out", "HTTP error"),
        "The package index could not be reached. Check the network and pip's proxy or mirror.",
    ),
    (
        ("No matching distribution",),
        "The package index lacks the package named above for this Python and system. If pip is"
        " set to use a mirror, that may be out of date.",
    ),
)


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
    needed = QT_LIBRARIES | (WAYLAND_LIBRARIES if os.environ.get("WAYLAND_DISPLAY") else {})
    missing = [package for package, library in needed.items() if not can_load(library)]
    folders = [Path(folder).expanduser() for folder in FONT_FOLDERS]
    if not any(any(folder.rglob("*.[ot]t[fc]")) for folder in folders):
        missing += ["fonts-noto-core", "fonts-noto-cjk"]
    return missing


def install_system_packages(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        names = ", ".join((QT_LIBRARIES | WAYLAND_LIBRARIES).get(each, each) for each in packages)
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


def prepare_linux() -> None:
    missing = missing_system_packages()
    if missing:
        install_system_packages(missing)


def create_environment() -> None:
    create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    if subprocess.call(create, stdout=sys.stderr) != 0:
        # Debian and Ubuntu ship this part of Python on its own.
        if not (shutil.which("apt-get") and os.access(ROOT, os.W_OK)):
            raise SetUpError(f"Could not create {VENV}; the cause is above.")
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        call(create, f"Could not create {VENV}; the cause is above.")


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def unsupported_python() -> str:
    """Why this Python cannot run the app, or nothing."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        found = platform.python_version()
    elif sys.maxsize < 2**32:
        found = "a 32-bit one"
    elif sysconfig.get_config_var("Py_GIL_DISABLED"):
        found = "a free-threaded one"
    elif platform.python_implementation() != "CPython":
        found = platform.python_implementation()
    else:
        return ""
    return "Python {}.{} to {}.{} is needed, and this is {}.".format(
        *OLDEST_PYTHON, *NEWEST_PYTHON, found
    )


def unsupported_system() -> str:
    """Why there are no wheels for this system, or nothing."""
    system, machine = platform.system(), platform.machine()
    if system == "Darwin":
        version = platform.mac_ver()[0]
        # A Python that was built for an old macOS calls every newer one 10.16.
        if version != "10.16" and numbers(version) < (OLDEST_MACOS,):
            return f"macOS {OLDEST_MACOS} or later is needed, and this is {version}."
    elif system == "Linux" and machine in OLDEST_GLIBC:
        library, version = platform.libc_ver()
        if library != "glibc" or numbers(version) < OLDEST_GLIBC[machine]:
            found = f"glibc {version}" if library == "glibc" else "another C library"
            needed = "glibc {}.{}".format(*OLDEST_GLIBC[machine])
            return f"A Linux with {needed} or later is needed, and this has {found}."
    elif system != "Windows":
        return f"The app does not run on {system} with a processor of the kind {machine}."
    return ""


def cause_of_failure(output: str) -> str:
    known = (cause for signs, cause in PIP_FAILURES if any(sign in output for sign in signs))
    return unsupported_system() or next(known, "The cause is above.")


def pip_install(*arguments: str) -> None:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    lines = []
    with subprocess.Popen(
        [*command, "--no-deps", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            tell(line.rstrip())
            lines.append(line)
    if pip.returncode != 0:
        raise SetUpError(f"Could not install the dependencies. {cause_of_failure(''.join(lines))}")


def install(lock_name: str) -> None:
    """Install a lock file's packages and the project, unless nothing changed since last time."""
    lock = ROOT / lock_name
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    home = "{} {}.{}".format(ROOT, *sys.version_info)
    wanted = f"{home}\n{hashlib.sha256(inputs).hexdigest()}"
    stamp = VENV / f"{lock_name}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    tell("Setting up .venv. This takes a minute or two, once.")
    # An environment that was moved, is of another Python or was never finished cannot be trusted.
    homes = [path.read_text("utf-8").split("\n")[0] for path in VENV.glob("*.installed")]
    if not PYTHON.exists() or home not in homes:
        create_environment()
    pip_install("--only-binary=:all:", "--requirement", str(lock))
    pip_install("--editable", str(ROOT))
    # Now rather than at each launch, where Python is set to write no bytecode.
    call([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "reader")], "The source is damaged.")
    stamp.write_text(wanted, "utf-8")


def opens_window(arguments: list[str]) -> bool:
    if arguments[:1] == ["--library"]:
        return len(arguments) == 2
    return all(argument.startswith("--library=") for argument in arguments)


def main(arguments: list[str]) -> int:
    cause = unsupported_python()
    if cause:
        raise SetUpError(cause)
    job = arguments[0] if arguments and arguments[0] in JOBS else ""
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    needs_qt = job or (opens_window(arguments) and has_display)
    if sys.platform == "linux" and needs_qt:
        prepare_linux()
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
