"""A cache of NumPy arrays within a budget of memory. The least recently used go first."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

A = TypeVar("A", bound=NDArray[Any])

_ENTRY_BYTES = 1_000  # charged for each entry, so that tiny arrays cannot pile up


class ArrayCache:
    def __init__(self, megabytes: int) -> None:
        self._budget = megabytes * 2**20
        self._used = 0
        self._arrays: dict[Hashable, NDArray[Any]] = {}  # the least recently used first

    def get(self, key: Hashable, make: Callable[[], A]) -> A:
        array = self._arrays.pop(key, None)
        if array is None:
            array = make()
            self._used += array.nbytes + _ENTRY_BYTES
            while self._used > self._budget and self._arrays:
                self._used -= self._arrays.pop(next(iter(self._arrays))).nbytes + _ENTRY_BYTES
        self._arrays[key] = array
        return cast(A, array)

    def clear(self) -> None:
        self._arrays.clear()
        self._used = 0
