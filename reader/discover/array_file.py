"""Named arrays in one file, which is checked once and then mapped into memory.

A file is a line of JSON, the arrays' bytes, and a checksum of both.
"""

import json
import math
import mmap
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from reader.system.disk import replacing

FORMAT = 12
_ALIGNMENT = 64
_CHECKSUM_BYTES = 4
_BYTES_PER_READ = 2**18

Values = Mapping[str, Any]  # arrays, and what JSON can hold


class Stamp(NamedTuple):
    """A file's path, size and times, which differ once it was replaced or written to."""

    path: Path
    size: int
    modified: int
    changed: int


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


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
