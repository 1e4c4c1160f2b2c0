"""The orders in which results are listed."""

import hashlib
import re
import time
from contextlib import suppress
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from reader.markup import plain_text
from reader.search import sql
from reader.search.catalogue import Catalogue
from reader.search.sql import Ids
from reader.search.words import fold
from reader.store import Store
from reader.system.disk import replacing

Order = Literal["relevance", "title", "year", "added", "changed"]
ORDERS: tuple[Order, ...] = get_args(Order)

_KEY_BYTES = 80
_TITLES_AT_ONCE = 1_000
_MAY_BE_MARKUP = re.compile(r"[\\${*_`\[]")
_LEADING_PUNCTUATION = re.compile(r"^\W+")


def by_score(ids: Ids, scores: NDArray[np.float32]) -> Ids:
    """Sort ids by score, highest first, and equal ones in import order."""
    # A positive float sorts as its bits do, and sorting numbers is far faster than argsort.
    keys = (~scores.view(np.int32)).astype(np.int64)
    keys <<= 32
    keys |= ids
    keys.sort()
    keys &= 2**32 - 1
    return keys.astype(np.intp, copy=False)


def descending(ids: Ids, values: NDArray[np.int64]) -> Ids:
    """Sort ids by their entries in `values`, highest first. Equal ones keep their order."""
    return ids[(-values[ids]).argsort(kind="stable")]


class TitleOrder:
    """Sorts papers by their shown titles, ignoring case, accents and opening quotes.

    The order is kept in the cache folder, so that a launch need not read every title.
    """

    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self._store, self._catalogue = store, catalogue
        self._file = store.paths.cache / "title-order"
        self._keys, self._keys_revision = np.zeros(0, f"S{_KEY_BYTES}"), -1
        self._sorted_ids, self._sorted_revision = np.zeros(0, np.intp), -1

    def sort(self, ids: Ids) -> Ids:
        if self._sorted_revision != self._catalogue.state.papers_revision:
            if not self._load():
                self._read_changes()
                self._save()
            self._sorted_revision = self._catalogue.state.papers_revision
        return self._sorted_ids[self._catalogue.mask_of(ids)[self._sorted_ids]]

    def _read_changes(self) -> None:
        keys = np.zeros(self._catalogue.size, self._keys.dtype)
        keys[: len(self._keys)] = self._keys
        changed = np.sort(self._catalogue.changed_since(self._keys_revision))
        for start in range(0, len(changed), _TITLES_AT_ONCE):
            rows = sql.titles(self._store, changed[start : start + _TITLES_AT_ONCE])
            keys[[paper_id for paper_id, _ in rows]] = [_key(title) for _, title in rows]
            time.sleep(0)  # lets the window's thread have the interpreter
        self._keys, self._sorted_ids = keys, keys.argsort(kind="stable")
        self._keys_revision = self._catalogue.state.revision

    def _checksum(self, data: bytes) -> bytes:
        state = self._catalogue.state
        return hashlib.sha256(f"{state.epoch} {state.papers_revision} ".encode() + data).digest()

    def _load(self) -> bool:
        size = 4 * self._catalogue.size
        with suppress(OSError), self._file.open("rb") as file:
            data = file.read(size)
            if len(data) == size and file.read(32) == self._checksum(data):
                self._sorted_ids = np.frombuffer(data, "<u4").astype(np.intp)
                return True
        return False

    def _save(self) -> None:
        data = self._sorted_ids.astype("<u4").tobytes()
        with suppress(OSError):  # without the file, the next launch is only slower
            self._file.parent.mkdir(exist_ok=True)
            with replacing(self._file) as temporary:
                temporary.write_bytes(data + self._checksum(data))


def _key(title: str) -> bytes:
    if _MAY_BE_MARKUP.search(title):
        title = plain_text(title)
    title = fold(title)
    return (title if title[:1].isalnum() else _LEADING_PUNCTUATION.sub("", title)).encode()
