"""Build the self-contained app in dist/ and an archive of it, and test the archive.

Run as: python3 run.py bundle
"""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from reader import __version__
from tools import check_install
from tools.bundle.contents import APP, NAME, ROOT

_MOST_BYTES_PACKED = 170_000_000


def build(dist: Path) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
        command += ["--workpath", scratch, "--distpath", str(dist)]
        if subprocess.call([*command, str(Path(__file__).with_name("app.spec"))]) != 0:
            sys.exit("The bundle could not be built; the cause is above.")
    name = f"{NAME}-{__version__}-{platform.system()}-{platform.machine()}".lower()
    # A zip would lose the links and permissions that the other systems need.
    format = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(dist / name), format, dist, APP))


if __name__ == "__main__":
    archive = build(ROOT / "dist")
    size = archive.stat().st_size
    print(f"Built {archive.with_name(APP)}, and packed it as {archive.name} ({size / 1e6:.0f} MB)")
    if size > _MOST_BYTES_PACKED:
        sys.exit(f"That is over the {_MOST_BYTES_PACKED / 1e6:.0f} MB that a download may take.")
    check_install.check(archive)
