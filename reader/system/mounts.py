"""Telling the empty folder that stands for an absent disk from one that is on a disk."""

import os
from pathlib import Path

_PLACES_FOR_DISKS = tuple(map(Path, ("/mnt", "/media", "/run/media", "/Volumes")))
_TABLE = Path("/etc/fstab")


def is_bare_mount_point(folder: Path) -> bool:
    """For a folder that was never used, of which no more than its place is known."""
    folder = folder.resolve()
    if any(folder.iterdir()) or os.path.ismount(folder):
        return False
    for place in _PLACES_FOR_DISKS:
        if folder.is_relative_to(place):
            above = (each for each in folder.parents if each.is_relative_to(place))
            return not any(map(os.path.ismount, above))
    rows = _TABLE.read_bytes().splitlines() if os.access(_TABLE, os.R_OK) else []
    wanted = os.fsencode(folder).replace(b" ", rb"\040")
    return any(row.split()[1:2] == [wanted] for row in rows if not row.startswith(b"#"))
