"""Which papers came into the library from a bibliography, as far as the history tells."""

import re
from collections import defaultdict

from sqlite_utils import Database

from reader.store import journal
from reader.system import Message

_BIBLIOGRAPHY = re.compile(r"\.(?:bib|bibtex|bbl|tex)(?:\.gz)?$", re.IGNORECASE)


def added_from_bibliographies(db: Database, also: str | None = None) -> dict[str, set[int]]:
    """The papers that imports added, by the names of the bibliographies and of the file `also`."""
    added: dict[str, set[int]] = defaultdict(set)
    for operation in journal.entries(db, "listed IS NOT NULL"):
        label = operation.label
        name = str(label.values.get("name", "")) if isinstance(label, Message) else ""
        if name == also or _BIBLIOGRAPHY.search(name):
            added[name] |= journal.ids(db, "added", "id = ?", operation.id)
    return added
