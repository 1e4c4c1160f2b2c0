"""Keywords that may be the user's own labels.

Reference managers write the user's tags and the publisher's keywords into one field, and a list's
keywords are its headings. An export without marks leaves such keywords out.
"""

import re
from collections.abc import Collection

from reader.records.flags import of_personal_keywords
from reader.records.paper import Record

# Zotero's "tarsk_tidal_2025-1", and Better BibTeX's "tarskTidalSortingSlow2025a".
_MANAGERS_KEY = re.compile(r"[^_]*_.*_(?:\d{4}|nodate)(?:-\d+)?|[a-z][^\dA-Z]*[A-Z].*\d{4}[a-z]?")
_MANAGERS_FIELDS = re.compile(
    "file|owner|groups|date-(?:added|modified)|(?:creation|modification)date|ranking|priority"
    "|citeulike-article-id|(?:bdsk|mendeley)-.*"
)


def is_from_manager(citation_key: str, fields: Collection[str] = ()) -> bool:
    """Whether a BibTeX entry is a reference manager's, by its key or its fields.

    In other .bib files keywords are public, and biblatex may filter by them.
    """
    is_its_key = _MANAGERS_KEY.fullmatch(citation_key[:200])
    return bool(is_its_key) or any(map(_MANAGERS_FIELDS.fullmatch, fields))


def with_personal_keywords(record: Record) -> Record:
    if any(record.keywords):
        record.flags.append(of_personal_keywords(record.keywords))
    return record
