"""Flags: what a library remembers of where a paper's contents came from, as "kind:value".

Unlike identifiers, they never help to find a paper. The two share one list only in stored forms
that release 2 wrote too: JSON, sync's facts and removed papers. `is_flag` parts them again.
"""

import hashlib
from dataclasses import replace

from reader.records.paper import PUBLIC_FLAGS, Record

MARKS = "marks:"  # before a digest of marks that came in once, or of a PDF and its edited version
WANTED = "marks:wanted"  # release 2's claim of an import on a paper that a follow had brought
WORDING = "note:"  # before the digest of a text that the note once held
PERSONAL_KEYWORDS = "personal-keywords:"  # before a digest of keywords that may be the user's own
# Each stands before a citation key: one that is the user's own or made up, although it does not
# look it, and one that a merged duplicate has lent to its survivor.
OWN_KEY, MADE_KEY, LENT_KEY = OF_CITATION_KEYS = ("own-key:", "made-key:", "lent-key:")

ALL = (*PUBLIC_FLAGS, MARKS, WORDING, PERSONAL_KEYWORDS, *OF_CITATION_KEYS)


def is_flag(key: str) -> bool:
    return key.startswith(ALL)


def set_apart(record: Record) -> Record:
    """The record with any flags among its identifiers moved to its `flags`."""
    if not (found := list(filter(is_flag, record.identifiers))):
        return record
    identifiers = [key for key in record.identifiers if not is_flag(key)]
    return replace(record, identifiers=identifiers, flags=record.flags + found)


def digested(prefix: str, text: str) -> str:
    """A flag that stands for a text. Libraries store these, so the digest must never change."""
    return prefix + hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def of_wording(text: str) -> str:
    return digested(WORDING, text.strip())


def of_personal_keywords(keywords: list[str]) -> str:
    """Each list has its own flag, so that undoing one import leaves that of another."""
    return digested(PERSONAL_KEYWORDS, ascii(keywords))
