"""Tell the empty mount point of an absent disk from an ordinary empty folder."""

import os
from pathlib import Path

_PLACES_FOR_DISKS = tuple(map(Path, ("/mnt", "/media", "/run/media", "/Volumes")))
_TABLE = Path("/etc/fstab")


def is_bare_mount_point(folder: Path) -> bool:
    """Whether a folder is empty, and lies where a disk is usually mounted but none is."""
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
