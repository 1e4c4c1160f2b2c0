"""Release 1, as the baseline of a benchmark. It comes from this clone's git history."""

import compileall
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_COMMIT = "333b4ff"


def unpack_release_1(scratch):
    archive, folder = Path(scratch, "release-1.zip"), Path(scratch, "release-1")
    subprocess.check_call(["git", "archive", "-o", archive, _COMMIT], cwd=ROOT)
    shutil.unpack_archive(archive, folder)
    for source in (folder, ROOT):  # as any install does, so that neither starts slower
        compileall.compile_dir(source / "reader", quiet=1)
    return folder
