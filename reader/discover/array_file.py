"""Named arrays in one file, which is checked once and then mapped into memory.

A file is a line of JSON, the arrays' bytes, and a checksum of both. It is never overwritten,
which Windows forbids while it is mapped: a new model takes a new name.
"""

import json
import math
import mmap
import re
import secrets
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from reader.system.disk import replacing
from reader.system.paths import LibraryPaths

FORMAT = 10
_MODEL_NAME = re.compile(r"([0-9]{9})-[0-9a-f]{8}\.model")
_ALIGNMENT = 64
_CHECKSUM_BYTES = 4
_BYTES_PER_READ = 2**22

Values = Mapping[str, Any]  # arrays, and what JSON can hold


class Stamp(NamedTuple):
    """A file's path, size and times, which differ once it was replaced or written to."""

    path: Path
    size: int
    modified: int
    changed: int


def folder_of(paths: LibraryPaths) -> Path:
    return paths.cache / "discover"


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def latest_model(folder: Path) -> Stamp | None:
    for _ in range(3):  # an update may remove the file between the listing and the look at it
        try:
            names = [path.name for path in folder.iterdir() if _MODEL_NAME.fullmatch(path.name)]
        except OSError:
            return None
        if names and (found := stamp(folder / max(names))):
            return found
    return None


def next_model(folder: Path) -> Path:
    found = (_MODEL_NAME.fullmatch(path.name) for path in folder.iterdir())
    number = 1 + max((int(match[1]) for match in found if match), default=0)
    return folder / f"{number:09}-{secrets.token_hex(4)}.model"


def map_of(model: Path) -> Path:
    return model.with_suffix(".map")


def map_stamp(model: Stamp | None) -> Stamp | None:
    return stamp(map_of(model.path)) if model else None


def remove_leftovers(folder: Path) -> None:
    """Remove all but the latest model and its map."""
    latest = latest_model(folder)
    kept = (latest.path, map_of(latest.path)) if latest else ()
    for path in folder.iterdir():
        if path not in kept:
            with suppress(OSError):  # mapped by a reader on Windows: see remove_before
                path.unlink()


def remove_before(model: Path) -> None:
    """Remove the older models, which an update on Windows could not while they were mapped."""
    for path in model.parent.glob("[0-9]*"):
        if path.stem < model.stem:
            with suppress(OSError):  # another reader has it too, and tries in its turn
                path.unlink()


def write(path: Path, values: Values) -> None:
    arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    facts = {name: value for name, value in values.items() if name not in arrays}
    layout = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    header = json.dumps({"format": FORMAT, "facts": facts, "arrays": layout}).encode() + b"\n"
    parts = [np.frombuffer(header, np.uint8), *arrays.values()]
    checksum = 0
    with replacing(path) as temporary, temporary.open("wb") as file:
        for part in parts:
            for data in (part.ravel().view(np.uint8).data, bytes(-part.nbytes % _ALIGNMENT)):
                file.write(data)
                checksum = zlib.crc32(data, checksum)
        file.write(checksum.to_bytes(_CHECKSUM_BYTES))


@lru_cache(maxsize=16)
def _is_intact(file: Stamp) -> bool:
    checksum, left = 0, file.size - _CHECKSUM_BYTES
    with file.path.open("rb") as opened:
        while left > 0 and (data := opened.read(min(left, _BYTES_PER_READ))):
            checksum, left = zlib.crc32(data, checksum), left - len(data)
        return file.size > _ALIGNMENT and opened.read() == checksum.to_bytes(_CHECKSUM_BYTES)


def read(file: Stamp | None) -> Values | None:
    """The values in a file, or None if it is missing, damaged or of another format."""
    try:
        if file is None or not _is_intact(file):
            return None
        with file.path.open("rb") as opened:
            line = opened.readline()
            header = json.loads(line)
            if header["format"] != FORMAT:
                return None
            mapped = mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
        arrays, offset = {}, len(line)
        for name, (dtype, shape) in header["arrays"].items():
            offset += -offset % _ALIGNMENT
            arrays[name] = np.frombuffer(mapped, dtype, math.prod(shape), offset).reshape(shape)
            offset += arrays[name].nbytes
        return {**header["facts"], **arrays}
    except (OSError, ValueError):
        return None
