"""The record of an entry in a PDF's bibliography."""

from contextlib import suppress

from reader.formats.fields.cleaning import RecordError
from reader.formats.references.pointers import pointers_in
from reader.formats.references.reference import add_ids, citation_in, record_of, words_of
from reader.records.paper import Record
from reader.system import limits


def record_in(text: str) -> Record:
    """An entry's second-hand record. Its title is empty if none can be read."""
    text = text[: limits.REFERENCE_CHARACTERS]
    pointers = list(pointers_in(text))
    if citation := citation_in(words_of(text, pointers)):
        with suppress(RecordError):  # what an import would refuse counts as unread
            return record_of(citation, pointers)
    record = Record(second_hand=True)
    add_ids(record, pointers)
    return record
