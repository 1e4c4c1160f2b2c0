"""The record of an entry in a PDF's bibliography."""

from reader.formats.lists.citations import Citation
from reader.formats.lists.facts import Title
from reader.formats.lists.phrases import Publication
from reader.formats.references.pointers import pointers_in
from reader.formats.references.reference import citation_in, record_of, words_of
from reader.records.paper import Record
from reader.system import limits

_UNREAD = Citation([], Title("", True, None), Publication(), "")


def record_in(text: str) -> Record:
    """An entry's second-hand record. Its title is empty if none can be read."""
    text = text[: limits.REFERENCE_CHARACTERS]
    pointers = list(pointers_in(text))
    return record_of(citation_in(words_of(text, pointers)) or _UNREAD, pointers)
