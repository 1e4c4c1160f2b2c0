"""A model's files: the one written when it was learnt, a small one of changes since, and the map.

No file is overwritten, which Windows forbids while it is mapped. Each takes the next number, and a
random name that it shares with the learnt file that it belongs to.
"""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from reader.discover import array_file
from reader.discover.array_file import Stamp, stamp
from reader.discover.model import FIXED, Floats, Model
from reader.system.paths import LibraryPaths

T = TypeVar("T")

_NAME = re.compile(r"([0-9]{9})-([0-9a-f]{8})\.(model|changes|map)")


class Files(NamedTuple):
    learnt: Stamp
    newest: Stamp  # the changes, or `learnt` again if there are none

    @property
    def map(self) -> Stamp | None:
        return stamp(_map_of(self.newest.path))


_in_use: WeakValueDictionary[Files, Model] = WeakValueDictionary()


def folder_of(paths: LibraryPaths) -> Path:
    return paths.cache / "discover"


def latest(folder: Path) -> Files | None:
    for _ in range(3):  # an update may remove a file between the listing and the look at it
        try:
            names = _names(folder)
        except OSError:
            return None
        if models := [name for name in names if name[3] == "model"]:
            own = [name for name in names if name[2] == models[-1][2] and name[3] != "map"]
            learnt, newest = (stamp(folder / each[-1][0]) for each in (models, own))
            if learnt and newest:
                return Files(learnt, newest)
    return None


def _names(folder: Path) -> list[re.Match[str]]:
    names = sorted(path.name for path in folder.iterdir())
    return list(filter(None, map(_NAME.fullmatch, names)))


def _map_of(path: Path) -> Path:
    return path.with_suffix(".map")


def load(files: Files | None) -> Model | None:
    """The model, unless a file is unusable. Threads share one, so that it is mapped once."""
    if files is None:
        return None
    if (model := _in_use.get(files)) is None:
        learnt, newest = map(array_file.read, files)
        if learnt and newest:
            model = _in_use[files] = _assembled(Model, {**learnt, **newest})
    return model


def load_map(files: Files | None) -> Floats | None:
    found = array_file.read(files.map) if files else None
    return found["xy"] if found else None


def save(model: Model, folder: Path) -> None:
    """Save a model that was learnt afresh."""
    path = folder / f"{_next_number(folder)}-{secrets.token_hex(4)}.model"
    array_file.write(path, {key: it for key, it, _ in _flattened(model)})


def save_changes(model: Model, files: Files, xy: Floats | None = None) -> None:
    """Save a model that was derived from the one in `files`, with its map if there is one."""
    folder, name = files.learnt.path.parent, files.learnt.path.stem.partition("-")[2]
    path = folder / f"{_next_number(folder)}-{name}.changes"
    if xy is not None:  # first, so that it never vanishes from the window
        save_map(path, xy)
    array_file.write(path, {key: it for key, it, is_fixed in _flattened(model) if not is_fixed})


def save_map(newest: Path, xy: Floats) -> None:
    array_file.write(_map_of(newest), {"xy": xy})


def _next_number(folder: Path) -> str:
    return f"{1 + max((int(name[1]) for name in _names(folder)), default=0):09}"


def remove_leftovers(folder: Path) -> None:
    """Remove all but the latest model's files."""
    files = latest(folder)
    kept = (files.learnt.path, files.newest.path, _map_of(files.newest.path)) if files else ()
    for path in folder.iterdir():
        if path not in kept:
            with suppress(OSError):  # mapped by a reader on Windows: see remove_before
                path.unlink()


def remove_before(files: Files) -> None:
    """Remove the older files, which an update on Windows could not while they were mapped."""
    for path in files.newest.path.parent.glob("[0-9]*"):
        if path.stem < files.newest.path.stem and path != files.learnt.path:
            with suppress(OSError):  # another reader has it too, and tries in its turn
                path.unlink()


def _flattened(
    whole: Any, prefix: str = "", is_fixed: bool = False
) -> Iterator[tuple[str, Any, bool]]:
    """Each value by its dotted name, and whether it is an array that no change touches."""
    for field in fields(whole):
        name, value = prefix + field.name, getattr(whole, field.name)
        stays = is_fixed or field.metadata == FIXED
        if is_dataclass(value):
            yield from _flattened(value, f"{name}.", stays)
        else:
            yield name, value, stays and isinstance(value, np.ndarray)


def _assembled(kind: Callable[..., T], values: array_file.Values, prefix: str = "") -> T:
    parts = {}
    for field in fields(cast(Any, kind)):
        name = prefix + field.name
        nested = cast(Any, field.type) if is_dataclass(field.type) else None
        parts[field.name] = _assembled(nested, values, f"{name}.") if nested else values[name]
    return kind(**parts)
