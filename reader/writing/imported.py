"""Which papers came into the library from a bibliography, as far as the history tells."""

import re
from collections.abc import Callable

from sqlite_utils import Database

from reader.store import journal
from reader.system import Message

_BIBLIOGRAPHY = re.compile(r"\.(?:bib|bibtex|bbl|tex)(?:\.gz)?$", re.IGNORECASE)


def added_from(db: Database, is_meant: Callable[[str], object] = _BIBLIOGRAPHY.search) -> set[int]:
    """The papers that imports added from the files whose names `is_meant` accepts."""
    added: set[int] = set()
    for operation in journal.entries(db, "listed IS NOT NULL"):
        label = operation.label
        if isinstance(label, Message) and is_meant(str(label.values.get("name", ""))):
            added |= journal.ids(db, "added", "id = ?", operation.id)
    return added
