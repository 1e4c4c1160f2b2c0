"""The library's paper that an entry in a list of references means."""

from collections.abc import Sequence
from functools import lru_cache

from sqlite_utils import Database

from reader.formats.identifiers import keys_of, record_key
from reader.formats.references.entry import record_in
from reader.records.paper import Record
from reader.store.importing.resolver import look_up


def keys_in(text: str) -> set[str]:
    """The identifiers under which the library may hold an entry's paper."""
    return set(_sought(text)[1])


def papers_cited(db: Database, entries: Sequence[str]) -> list[int | None]:
    """Each entry's paper. It holds one of the entry's keys, or a duplicate merged into it does."""
    return look_up(db, list(map(_sought, entries)))


@lru_cache(maxsize=4096)  # reading an entry takes far longer than finding it
def _sought(text: str) -> tuple[Record, set[str]]:
    record = record_in(text)
    # The record's own key finds the paper that was added from this entry, however little it says.
    return record, keys_of(record) | ({record_key(record)} if record.title else set())
