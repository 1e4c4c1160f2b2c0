"""Telling a database from a copy of it that went its own way, and was put in its place by hand.

The two have one epoch and count their revisions alike. So the index and the model each note the
latest change that they know of: its revision, its paper and a checksum of that paper's text.
"""

from zlib import crc32

from reader.store import Store

NONE = "0 0 0"
_CHANGES = """SELECT revision, paper_id, title, keywords, abstract
              FROM revisions LEFT JOIN papers ON id = paper_id"""


def latest(store: Store) -> str:
    return _landmark(store, "ORDER BY revision DESC LIMIT 1")


def is_passed(store: Store, landmark: str) -> bool:
    """False if the database has come as far as the landmark by another way."""
    revision, paper_id, _ = map(int, landmark.split())
    own = _landmark(store, "WHERE paper_id = ?", paper_id)
    return own == landmark or int(own.split()[0]) > revision or store.state().revision < revision


def _landmark(store: Store, which: str, *values: int) -> str:
    for revision, paper_id, *texts in store.select(f"{_CHANGES} {which}", *values):
        return f"{revision} {paper_id} {crc32(' '.join(map(str, texts)).encode())}"
    return NONE
